"""Events: what happened, as facts. Applying one never rolls, measures or refuses."""
