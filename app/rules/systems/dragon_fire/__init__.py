"""A dragon's breath and a wizard's fire ball."""
