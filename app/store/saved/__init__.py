"""What a browser keeps between battles."""
