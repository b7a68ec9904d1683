"""Danger Close. This package is internal: the README lists the interfaces that last."""
