"""Pages and the fragments that htmx swaps into them."""
