"""Ranging in, and fire that waits on a team until it is activated."""
