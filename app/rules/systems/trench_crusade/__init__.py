"""A skirmish of alternating activations, two rolls, and blasts in three dimensions."""
