"""Text, zip, XML, JSON and spreadsheets, opened within the limits. Nothing here knows about wargames."""
