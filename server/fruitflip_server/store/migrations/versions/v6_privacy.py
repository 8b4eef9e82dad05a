"""Who may see what. The ratings so far may be a class's, so each is kept but not listed."""

from alembic import op
from sqlalchemy import Boolean, Column, LargeBinary, Text

revision = "6"
down_revision = "5"

LIST_ONLY_SOLO_BESTS = "UPDATE standings SET is_listed = (sigma IS NULL)"


def upgrade() -> None:
    """Add the columns, and the table of the names that people have had at parties."""
    op.add_column("players", Column("is_public", Boolean))
    op.add_column("matches", Column("readers", LargeBinary))
    op.add_column("standings", Column("is_listed", Boolean))
    op.create_table(
        "party_names", Column("key", LargeBinary, primary_key=True), Column("name", Text, primary_key=True)
    )
    op.execute(LIST_ONLY_SOLO_BESTS)
    op.drop_index("standings_in_order", "standings")
    op.create_index("standings_in_order", "standings", ["board", "is_listed", "demerit", "serial"])
