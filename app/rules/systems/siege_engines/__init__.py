"""Ballistae and catapults that shoot along with the archers."""
