"""Numbers that any system may have, and house rules may change."""
