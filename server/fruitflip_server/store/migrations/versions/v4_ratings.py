"""How many matches each rating has had, and its past values. No rating changes."""

from alembic import op
from sqlalchemy import Column, Integer, LargeBinary, Text

revision = "4"
down_revision = "3"

# Matches were not counted, so this estimates: each of the first ten takes about 0.2 off a sigma of 8.33.
ESTIMATE_MATCHES = """
    UPDATE standings SET rated_matches = CASE WHEN sigma > 8.1 THEN 1 ELSE round((8.33 - sigma) / 0.2) END
    WHERE sigma IS NOT NULL
"""
KEEP_PRESENT_VALUES = """
    INSERT INTO past_ratings (key, board, serial, value)
    SELECT key, board, serial, value FROM standings WHERE sigma IS NOT NULL
"""


def upgrade() -> None:
    """Add the column and the table, and fill them from the ratings so far."""
    op.add_column("standings", Column("rated_matches", Integer))
    op.create_table(
        "past_ratings",
        Column("key", LargeBinary, primary_key=True),
        Column("board", Text, primary_key=True),
        Column("serial", Integer, primary_key=True, autoincrement=False),
        Column("value", Integer, nullable=False),
    )
    op.execute(ESTIMATE_MATCHES)
    op.execute(KEEP_PRESENT_VALUES)
