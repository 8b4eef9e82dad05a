"""Alembic's migrations. A released migration is never edited: a change to the schema is a new file."""
