"""A battle as commands, events and what each seat knows. Pure, and blind to any one rule system."""
