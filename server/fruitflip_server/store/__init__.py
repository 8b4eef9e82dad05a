"""The store: one set of code for SQLite and PostgreSQL, run off the tick's thread."""
