"""Light mortars that borrow a friend's sight."""
