"""Toy soldiers and a gun that throws a shell."""
