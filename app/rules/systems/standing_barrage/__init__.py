"""Barrages that stay on the table for a turn."""
