"""Open rooms, the logs of their matches, and bans."""

from alembic import op
from sqlalchemy import Column, Float, Integer, LargeBinary, Text

revision = "2"
down_revision = "1"


def upgrade() -> None:
    """Make the tables."""
    op.create_table(
        "places",
        Column("code", Text, primary_key=True),
        Column("kept", LargeBinary, nullable=False),
        Column("saved_at", Float, nullable=False),
    )
    op.create_table(
        "moves",
        *(Column(name, Text, primary_key=True) for name in ("code", "match_id")),
        Column("ticks", Integer, primary_key=True, autoincrement=False),
        Column("first", Integer, nullable=False),
        Column("inputs", LargeBinary, nullable=False),
        Column("saved_at", Float, nullable=False),
    )
    op.create_table(
        "bans", Column("key", LargeBinary, primary_key=True), Column("name", Text, nullable=False)
    )
