"""The current tables. Every page is read along an index, so its cost does not grow with the tables."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Float,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

metadata = MetaData()

players = Table(
    "players",
    metadata,
    Column("key", LargeBinary, primary_key=True, doc="The public key. Bots are not kept."),
    Column("name", Text, nullable=False, doc="As in their last public match, or else their last match."),
    Column("is_public", Boolean, doc="True once they have finished a public match."),
)

party_names = Table(
    "party_names",
    metadata,
    Column("key", LargeBinary, primary_key=True, doc="A person."),
    Column("name", Text, primary_key=True, doc="A name that they had at a party: their own, or a nickname."),
)

matches = Table(
    "matches",
    metadata,
    Column("serial", Integer, primary_key=True, doc="Goes up with each match."),
    Column("id", Text, nullable=False, unique=True, doc="Unique, so that a result is stored only once."),
    Column("ended_at", BigInteger, nullable=False, doc="In seconds since 1970."),
    Column("replay", LargeBinary, nullable=False, doc="The file, or nothing once it is pruned."),
    Column("summary", LargeBinary, doc="That file without its inputs; null if an older server stored it."),
    Column(
        "readers",
        LargeBinary,
        doc="The keys that may have the replay, joined. Empty for anyone; null from an older server.",
    ),
)

appearances = Table(
    "appearances",
    metadata,
    Column("key", LargeBinary, primary_key=True, doc="A person who played."),
    Column("serial", Integer, primary_key=True, autoincrement=False, doc="The match."),
    Column("seat", Integer, nullable=False, doc="Their seat in it."),
    Column("opponent", LargeBinary, doc="The other's key, if that was a person."),
)

rivalries = Table(
    "rivalries",
    metadata,
    Column("key", LargeBinary, primary_key=True, doc="A person."),
    Column("opponent", LargeBinary, primary_key=True, doc="Another."),
    Column("wins", Integer, nullable=False, doc="Of the first, in every mode."),
    Column("draws", Integer, nullable=False, doc="In every mode."),
    Column("losses", Integer, nullable=False, doc="Of the first, in every mode."),
)

standings = Table(
    "standings",
    metadata,
    Column("board", Text, primary_key=True, doc="A mode, for ratings; or the name of a best score."),
    Column("key", LargeBinary, primary_key=True, doc="A person."),
    Column("value", Integer, nullable=False, doc="The rating or the score, as shown."),
    Column("demerit", Integer, nullable=False, doc="The value, signed so that less is better."),
    Column("serial", Integer, nullable=False, doc="The match that set it. Of equals, the earlier is first."),
    Column("mu", Float, doc="For a rating, the estimate of skill."),
    Column("sigma", Float, doc="For a rating, its uncertainty."),
    Column("rated_matches", Integer, doc="For a rating, how many matches it has had."),
    Column("is_listed", Boolean, doc="Whether leaderboards show it: its person has played in public."),
    Index("standings_in_order", "board", "is_listed", "demerit", "serial"),
)

past_ratings = Table(
    "past_ratings",
    metadata,
    Column("key", LargeBinary, primary_key=True, doc="A person."),
    Column("board", Text, primary_key=True, doc="A mode."),
    Column("serial", Integer, primary_key=True, autoincrement=False, doc="A rated match."),
    Column("value", Integer, nullable=False, doc="Their rating after it, as shown."),
)

places = Table(
    "places",
    metadata,
    Column("code", Text, primary_key=True, doc="Of an open room or party. The row is its claim to the code."),
    Column("node", Text, nullable=False, doc="The lease that it is held under; empty on SQLite."),
    Column("kept", LargeBinary, doc="Its packed record; null while the code is only claimed."),
    Column("saved_at", Float, nullable=False, doc="In seconds since 1970."),
    Column("deck", Text, doc="The id of its uploaded deck, which is kept for as long as this row is."),
)

holders = Table(
    "holders",
    metadata,
    Column(
        "key", LargeBinary, primary_key=True, doc="Someone with a seat, or at a party. Not kept on SQLite."
    ),
    Column(
        "code",
        Text,
        ForeignKey("places.code", ondelete="CASCADE"),
        primary_key=True,
        index=True,
        doc="Where.",
    ),
)

batches = Table(
    "batches",
    metadata,
    Column(
        "serial", BigInteger().with_variant(Integer, "sqlite"), primary_key=True, doc="Goes up with each."
    ),
    Column("node", Text, nullable=False, index=True, doc="The lease that it was written under."),
    Column("moves", LargeBinary, nullable=False, doc="A packed InputBatch for each live match."),
    Column("saved_at", Float, nullable=False, doc="In seconds since 1970."),
)

nodes = Table(
    "nodes",
    metadata,
    Column("id", Text, primary_key=True, doc="Of a lease. A node takes a new one each time that it starts."),
    Column("url", Text, nullable=False, doc="How players dial the node."),
    Column("state", Integer, nullable=False, index=True, doc="A `leases.State`."),
    Column("renewed_at", Float, nullable=False, doc="In seconds since 1970, by PostgreSQL's clock."),
    Column("steady_since", Float, nullable=False, doc="Since when it has been renewed without a lapse."),
    Column("bulletin", LargeBinary, doc="Its last NodeStatus, packed."),
)

bans = Table(
    "bans",
    metadata,
    Column("key", LargeBinary, primary_key=True, doc="That is not let in."),
    Column("name", Text, nullable=False, doc="By which it was banned."),
)

decks = Table(
    "decks",
    metadata,
    Column("id", Text, primary_key=True, doc="Random. A deck never changes: an edited deck is a new one."),
    Column("host", LargeBinary, nullable=False, index=True, doc="The key of whoever uploaded it."),
    Column("name", Text, nullable=False, doc="As its host typed it."),
    Column("is_listed", Boolean, nullable=False, doc="Whether its host's library shows it."),
    Column("pairs", Integer, nullable=False, doc="How many it has."),
    Column("size", Integer, nullable=False, doc="The bytes of its words and pictures."),
    Column("saved_at", Float, nullable=False, doc="In seconds since 1970."),
    Column("expires_at", Float, doc="In seconds since 1970; null for never."),
    Column("record", LargeBinary, nullable=False, doc="A packed DeckRecord."),
)

pictures = Table(
    "pictures",
    metadata,
    Column("id", Text, primary_key=True, doc="The start of the hash of its bytes."),
    Column("data", LargeBinary, nullable=False, doc="A WebP of a whole card."),
)

deck_pictures = Table(
    "deck_pictures",
    metadata,
    Column("deck", Text, ForeignKey("decks.id"), primary_key=True, doc="A deck."),
    Column("picture", Text, ForeignKey("pictures.id"), primary_key=True, index=True, doc="One that it has."),
)

reports = Table(
    "reports",
    metadata,
    Column("host", LargeBinary, primary_key=True, doc="The key of the party's host."),
    Column("id", Text, primary_key=True, doc="The same for every round of a party."),
    Column("round", Integer, nullable=False, doc="How many rounds were played."),
    Column("ended_at", Float, nullable=False, doc="When the last of them ended, in seconds since 1970."),
    Column("expires_at", Float, doc="In seconds since 1970; null for never."),
    Column("summary", LargeBinary, nullable=False, doc="A packed ReportSummary, for the host's list."),
    Column("record", LargeBinary, nullable=False, doc="A packed StoredReport."),
)
practices = Table(
    "practices",
    metadata,
    Column("code", Text, primary_key=True, doc="That pupils join."),
    Column("id", Text, nullable=False, doc="Random. The host names the link by it."),
    Column("host", LargeBinary, nullable=False, index=True, doc="The key of whoever made the link."),
    Column("deck", Text, nullable=False, doc="The id of its deck, which is kept for as long as this row is."),
    Column("is_open", Boolean, nullable=False, doc="False once the host has closed it."),
    Column("saved_at", Float, nullable=False, doc="In seconds since 1970."),
    Column("expires_at", Float, doc="In seconds since 1970; null for never."),
)
practice_pupils = Table(
    "practice_pupils",
    metadata,
    Column("code", Text, primary_key=True, doc="A practice link."),
    Column("key", LargeBinary, primary_key=True, doc="A pupil who has answered a question on it."),
    Column("name", Text, nullable=False, doc="As at their latest visit."),
    Column("marks", LargeBinary, nullable=False, doc="Packed PracticeMarks."),
)
