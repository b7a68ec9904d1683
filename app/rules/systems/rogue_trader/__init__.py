"""Area fire that deviates, in three wordings, with wounds and saves."""
