"""Leases for several nodes, and moves in batches. The rooms that were open are not carried over."""

from alembic import op
from sqlalchemy import BigInteger, Column, Float, ForeignKey, Integer, LargeBinary, Text

revision = "3"
down_revision = "2"


def upgrade() -> None:
    """Make the tables."""
    op.drop_table("moves")
    op.drop_table("places")
    op.create_table(
        "places",
        Column("code", Text, primary_key=True),
        Column("node", Text, nullable=False),
        Column("kept", LargeBinary),
        Column("saved_at", Float, nullable=False),
    )
    op.create_table(
        "holders",
        Column("key", LargeBinary, primary_key=True),
        Column("code", Text, ForeignKey("places.code", ondelete="CASCADE"), primary_key=True, index=True),
    )
    op.create_table(
        "batches",
        Column("serial", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
        Column("node", Text, nullable=False, index=True),
        Column("moves", LargeBinary, nullable=False),
        Column("saved_at", Float, nullable=False),
    )
    op.create_table(
        "nodes",
        Column("id", Text, primary_key=True),
        Column("url", Text, nullable=False),
        Column("state", Integer, nullable=False, index=True),
        *(Column(name, Float, nullable=False) for name in ("renewed_at", "steady_since")),
        Column("bulletin", LargeBinary),
    )
