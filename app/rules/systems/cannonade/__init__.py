"""Early gunpowder: more noise than harm, and none at all in the rain."""
