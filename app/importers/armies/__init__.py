"""Army lists: from list builders, spreadsheets and pasted text, and back to CSV."""
