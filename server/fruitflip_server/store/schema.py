"""The tables as they are now. Every page is read along an index, so its cost does not grow with them."""

from sqlalchemy import BigInteger, Column, Float, Index, Integer, LargeBinary, MetaData, Table, Text

metadata = MetaData()

players = Table(
    "players",
    metadata,
    Column("key", LargeBinary, primary_key=True, doc="The public key. Bots are not kept."),
    Column("name", Text, nullable=False, doc="As in their last finished match."),
)

matches = Table(
    "matches",
    metadata,
    Column("serial", Integer, primary_key=True, doc="Goes up with each match."),
    Column("id", Text, nullable=False, unique=True, doc="Unique, so that a result is stored only once."),
    Column("ended_at", BigInteger, nullable=False, doc="In seconds since 1970."),
    Column("replay", LargeBinary, nullable=False, doc="The file, which holds the whole result."),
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
    Index("standings_in_order", "board", "demerit", "serial"),
)

places = Table(
    "places",
    metadata,
    Column("code", Text, primary_key=True, doc="Of an open room or party."),
    Column("kept", LargeBinary, nullable=False, doc="Its packed record."),
    Column("saved_at", Float, nullable=False, doc="In seconds since 1970."),
)

moves = Table(
    "moves",
    metadata,
    Column("code", Text, primary_key=True, doc="The room."),
    Column("match_id", Text, primary_key=True, doc="Its match."),
    Column("ticks", Integer, primary_key=True, autoincrement=False, doc="How far that had run."),
    Column("first", Integer, nullable=False, doc="The place in the log of the first of these inputs."),
    Column("inputs", LargeBinary, nullable=False, doc="Packed, each with its tick."),
    Column("saved_at", Float, nullable=False, doc="In seconds since 1970."),
)

bans = Table(
    "bans",
    metadata,
    Column("key", LargeBinary, primary_key=True, doc="That is not let in."),
    Column("name", Text, nullable=False, doc="By which it was banned."),
)
