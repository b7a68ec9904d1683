"""Weapons that any system can use."""
