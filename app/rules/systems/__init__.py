"""One folder for each rule system: rules.toml, scenarios/, and system.py if it needs any Python."""
