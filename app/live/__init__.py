"""Battles in play: one writer for each, and the seats that listen to it."""
