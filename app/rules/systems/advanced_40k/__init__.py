"""Squads and tanks, by the fan-made 40k Advanced rules."""
