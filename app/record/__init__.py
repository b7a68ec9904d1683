"""A battle as one file: writing it, reading it back, and checking its dice. Pure."""
