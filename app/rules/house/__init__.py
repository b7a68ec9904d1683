"""House rules: a system's numbers as data that can be described, changed, checked, saved and tried out."""
