"""Players, results, ratings and best scores."""

from alembic import op
from sqlalchemy import BigInteger, Column, Float, Integer, LargeBinary, Text

revision = "1"
down_revision = None


def upgrade() -> None:
    """Make the first tables."""
    _add_results()
    _add_rankings()


def _add_results() -> None:
    """Make the tables of who played what."""
    op.create_table(
        "players", Column("key", LargeBinary, primary_key=True), Column("name", Text, nullable=False)
    )
    op.create_table(
        "matches",
        Column("serial", Integer, primary_key=True),
        Column("id", Text, nullable=False, unique=True),
        Column("ended_at", BigInteger, nullable=False),
        Column("replay", LargeBinary, nullable=False),
    )
    op.create_table(
        "appearances",
        Column("key", LargeBinary, primary_key=True),
        Column("serial", Integer, primary_key=True, autoincrement=False),
        Column("seat", Integer, nullable=False),
        Column("opponent", LargeBinary),
    )


def _add_rankings() -> None:
    """Make the tables of running totals."""
    op.create_table(
        "rivalries",
        *(Column(name, LargeBinary, primary_key=True) for name in ("key", "opponent")),
        *(Column(name, Integer, nullable=False) for name in ("wins", "draws", "losses")),
    )
    op.create_table(
        "standings",
        Column("board", Text, primary_key=True),
        Column("key", LargeBinary, primary_key=True),
        *(Column(name, Integer, nullable=False) for name in ("value", "demerit", "serial")),
        *(Column(name, Float) for name in ("mu", "sigma")),
    )
    op.create_index("standings_in_order", "standings", ["board", "demerit", "serial"])
