"""Commands: what a seat asks for. Deciding one may refuse, and otherwise gives events."""
