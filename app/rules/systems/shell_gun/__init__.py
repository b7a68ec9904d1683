"""Howitzers and mortars among cannon that fire solid shot."""
