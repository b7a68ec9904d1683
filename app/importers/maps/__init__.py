"""Maps: pictures and Universal VTT."""
