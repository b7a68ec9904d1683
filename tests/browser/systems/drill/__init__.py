"""A rule system for tests. Its orders write what the browser sent into the log."""
