"""Battles in a database, SQLite or Postgres. Every call blocks, and takes a connection from `Database`."""
