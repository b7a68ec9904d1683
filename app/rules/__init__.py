"""The steps of an attack, and one folder for each rule system. Pure; the numbers are in TOML."""
