"""Hosts' uploaded decks, their parties' reports, and their practice links."""

from alembic import op
from sqlalchemy import Boolean, Column, Float, ForeignKey, Integer, LargeBinary, Text

revision = "7"
down_revision = "6"


def upgrade() -> None:
    """Add the tables, and the column that keeps an open room's deck."""
    op.add_column("places", Column("deck", Text))
    _add_decks()
    _add_practices()
    op.create_table(
        "reports",
        Column("host", LargeBinary, primary_key=True),
        Column("id", Text, primary_key=True),
        Column("round", Integer, nullable=False),
        Column("ended_at", Float, nullable=False),
        Column("expires_at", Float),
        Column("summary", LargeBinary, nullable=False),
        Column("record", LargeBinary, nullable=False),
    )


def _add_decks() -> None:
    """Add the tables of decks and their pictures."""
    op.create_table(
        "decks",
        Column("id", Text, primary_key=True),
        Column("host", LargeBinary, nullable=False, index=True),
        Column("name", Text, nullable=False),
        Column("is_listed", Boolean, nullable=False),
        Column("pairs", Integer, nullable=False),
        Column("size", Integer, nullable=False),
        Column("saved_at", Float, nullable=False),
        Column("expires_at", Float),
        Column("record", LargeBinary, nullable=False),
    )
    op.create_table(
        "pictures", Column("id", Text, primary_key=True), Column("data", LargeBinary, nullable=False)
    )
    op.create_table(
        "deck_pictures",
        Column("deck", Text, ForeignKey("decks.id"), primary_key=True),
        Column("picture", Text, ForeignKey("pictures.id"), primary_key=True, index=True),
    )


def _add_practices() -> None:
    """Add the tables of practice links and their pupils."""
    op.create_table(
        "practices",
        Column("code", Text, primary_key=True),
        Column("id", Text, nullable=False),
        Column("host", LargeBinary, nullable=False, index=True),
        Column("deck", Text, nullable=False),
        Column("is_open", Boolean, nullable=False),
        Column("saved_at", Float, nullable=False),
        Column("expires_at", Float),
    )
    op.create_table(
        "practice_pupils",
        Column("code", Text, primary_key=True),
        Column("key", LargeBinary, primary_key=True),
        Column("name", Text, nullable=False),
        Column("marks", LargeBinary, nullable=False),
    )
