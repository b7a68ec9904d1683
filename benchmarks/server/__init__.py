"""Benchmarks that start a real server on loopback."""
