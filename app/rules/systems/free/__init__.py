"""Templates, scatter and dice, with no automatic effects."""
