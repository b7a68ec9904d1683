"""Batteries that share their dice between targets."""
