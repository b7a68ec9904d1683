"""Outlines, coverage, sweeps and sight. Pure: inches and degrees in, answers out."""
