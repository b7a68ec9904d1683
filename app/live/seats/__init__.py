"""Taking, leaving and recovering seats."""
