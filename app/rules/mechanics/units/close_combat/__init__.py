"""Charges and fights, as the rules' data sets them out."""
