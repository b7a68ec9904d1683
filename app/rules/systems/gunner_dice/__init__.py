"""Guns that roll dice for each live gunner."""
