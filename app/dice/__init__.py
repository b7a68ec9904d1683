"""Dice notation, verifiable rolls and exact chances. Pure: it holds no source of randomness."""
