"""Where players want notices, and those that are waiting to be sent."""
