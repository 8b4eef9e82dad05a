"""Alembic's migrations. A released one is never edited: a change to the schema is a new file."""
