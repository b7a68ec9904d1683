"""40k Advanced: house rules over the 4th edition of Warhammer 40,000."""
