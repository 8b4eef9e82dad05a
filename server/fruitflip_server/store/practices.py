"""Practice links, and the marks of the pupils who have used them."""

import secrets
from collections.abc import Iterator, Set

import msgspec
from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from fruitflip_server.core.lesson.visit import board_for, check_for
from fruitflip_server.core.lesson.word_report import word_report
from fruitflip_server.core.library_jobs import FoundPractice
from fruitflip_server.core.practice_jobs import (
    AddPractice,
    EndPractice,
    FindEnded,
    FindPractice,
    FoundVisit,
    SaveMarks,
)
from fruitflip_server.core.report_records import PracticeMarks
from fruitflip_server.store.decks import read_pairs, read_playable
from fruitflip_server.store.expiry import expiry_for
from fruitflip_server.store.schema import decks, practice_pupils, practices
from fruitflip_server.store.statements import read_clock, upsert
from fruitflip_shared.errors import ErrorCode, Problem, problem
from fruitflip_shared.names import likeness
from fruitflip_shared.protocol.library import ITEM_ID_BYTES, MAX_PRACTICES, KeptPractice
from fruitflip_shared.record import pack

MAX_PUPILS = 300  # For one link: a whole year of a large school.


def add_practice(connection: Connection, job: AddPractice) -> bool | Problem:
    """Make a link for one of a host's decks, unless that deck has an open link."""
    is_own = connection.scalar(
        select(decks.c.id).where(decks.c.id == job.deck_id, decks.c.host == job.host.key)
    )
    if not is_own or (deck := read_playable(connection, job.deck_id)) is None:
        return problem(ErrorCode.NO_SUCH_ITEM)
    if not check_for(deck, board_for(deck, {}), job.code.encode()).items:
        return problem(ErrorCode.NOTHING_TO_ASK)
    links = list(list_practices(connection, job.host.key))
    if any(link.deck == job.deck_id and link.is_open for link in links):
        return True
    if len(links) >= MAX_PRACTICES:
        return problem(ErrorCode.TOO_MANY_PRACTICES, MAX_PRACTICES)
    now = read_clock(connection)
    names = {
        "code": job.code,
        "id": secrets.token_hex(ITEM_ID_BYTES),
        "host": job.host.key,
        "deck": job.deck_id,
    }
    connection.execute(
        insert(practices).values(is_open=True, saved_at=now, expires_at=expiry_for(job.host, now), **names)
    )
    return True


def end_practice(connection: Connection, job: EndPractice) -> bool | Problem:
    """Close one of a host's links."""
    closing = update(practices).where(own_practice(job.host, job.practice_id)).values(is_open=False)
    return connection.execute(closing).rowcount > 0 or problem(ErrorCode.NO_SUCH_ITEM)


def own_practice(host: bytes, practice_id: str) -> ColumnElement[bool]:
    """Choose one of a host's links."""
    return (practices.c.host == host) & (practices.c.id == practice_id)


def list_practices(connection: Connection, host: bytes) -> Iterator[KeptPractice]:
    """Go through a host's links, newest first."""
    pupils = select(func.count()).where(practice_pupils.c.code == practices.c.code).scalar_subquery()
    columns = (*practices.c["id", "code", "deck"], decks.c.name, pupils, practices.c.is_open)
    own = select(*columns).join(decks, decks.c.id == practices.c.deck).where(practices.c.host == host)
    rows = connection.execute(own.order_by(practices.c.saved_at.desc()).limit(MAX_PRACTICES))
    return (KeptPractice(*row) for row in rows)


def find_visit(connection: Connection, job: FindPractice) -> FoundVisit | Problem | bool:
    """Give a link's deck and a pupil's marks, if the pupil may use the link."""
    link = connection.execute(select(practices).where(practices.c.code == job.code)).first()
    if link is None:
        return False
    if not link.is_open or (deck := job.deck or read_playable(connection, link.deck)) is None:
        return problem(ErrorCode.PRACTICE_CLOSED)
    on_link = practice_pupils.c.code == job.code
    marks = connection.scalar(
        select(practice_pupils.c.marks).where(on_link, practice_pupils.c.key == job.key)
    )
    if marks is None and connection.execute(select(func.count()).where(on_link)).scalar_one() >= MAX_PUPILS:
        return problem(ErrorCode.PRACTICE_FULL, MAX_PUPILS)
    return FoundVisit(deck, {} if marks is None else _marks_in(marks))


def find_ended(connection: Connection, job: FindEnded) -> set[str]:
    """Give those of some codes that have no open link."""
    still_open = select(practices.c.code).where(practices.c.code.in_(job.codes), practices.c.is_open)
    return set(job.codes).difference(connection.scalars(still_open))


def _marks_in(packed: bytes) -> dict[int, bool]:
    """Read a pupil's stored marks."""
    return dict(msgspec.msgpack.decode(packed, type=PracticeMarks).marks)


def save_marks(connection: Connection, job: SaveMarks) -> bool:
    """Store a pupil's marks, unless the link has been closed or deleted since their visit began."""
    is_open = select(practices.c.is_open).where(practices.c.code == job.code).with_for_update(read=True)
    if connection.scalar(is_open):
        row = {"code": job.code, "key": job.key, "name": job.name, "marks": pack(PracticeMarks(job.marks))}
        upsert(connection, practice_pupils, [row])
    return True


def find_practice(connection: Connection, host: bytes, practice_id: str) -> FoundPractice | None:
    """Read who knows which words on one of a host's links, if they have such a link."""
    link = connection.execute(select(practices).where(own_practice(host, practice_id))).first()
    if link is None:
        return None
    words = [(pair.front.text, pair.back.text) for pair in read_pairs(connection, link.deck)]
    pupils = connection.execute(select(practice_pupils).where(practice_pupils.c.code == link.code))
    return FoundPractice(link.code, word_report(words, ((row.name, _marks_in(row.marks)) for row in pupils)))


def remove_practices(connection: Connection, chosen: ColumnElement[bool]) -> int:
    """Delete some links with their pupils' marks, and count the links."""
    codes = connection.scalars(delete(practices).where(chosen).returning(practices.c.code)).all()
    connection.execute(delete(practice_pupils).where(practice_pupils.c.code.in_(codes)))
    return len(codes)


def pupils_named(connection: Connection, name: str) -> set[bytes]:
    """Find the keys of the pupils who have used a link under a name."""
    wanted, pupils = likeness(name), connection.execute(select(*practice_pupils.c["key", "name"]))
    return {row.key for row in pupils if likeness(row.name) == wanted}


def forget_pupils(connection: Connection, keys: Set[bytes]) -> int:
    """Delete some pupils' marks on every link, and count the rows."""
    return connection.execute(delete(practice_pupils).where(practice_pupils.c.key.in_(keys))).rowcount
