"""Each match's result apart from its inputs, so that history is cheap and a replay can be pruned."""

from alembic import op
from sqlalchemy import Column, LargeBinary

revision = "5"
down_revision = "4"


def upgrade() -> None:
    """Add the column. The matches so far go on being read from their replays."""
    op.add_column("matches", Column("summary", LargeBinary))
