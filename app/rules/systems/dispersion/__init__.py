"""A teardrop whose damage runs from its tip outward."""
