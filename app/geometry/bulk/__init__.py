"""Sight for many pairs of figures at once."""
