"""Turning lessons and visits into their stored records, and back."""

from fruitflip_server.core.deck import Board
from fruitflip_server.core.lesson.check import Check, Pupil
from fruitflip_server.core.lesson.lesson import Lesson
from fruitflip_server.core.lesson.questions import Item
from fruitflip_server.core.lesson.visit import Visit
from fruitflip_server.core.persistence import records
from fruitflip_shared.protocol.deck_messages import CardPair, CardSide

PairRecords = tuple[tuple[records.CardRecord, records.CardRecord], ...]


def card_record(side: CardSide) -> records.CardRecord:
    """Give the record of one card of a deck."""
    return records.CardRecord(side.text, side.picture, side.language)


def card_of(record: records.CardRecord) -> CardSide:
    """Make a card from its record."""
    return CardSide(record.text, record.picture, record.language)


def board_record(board: Board) -> PairRecords:
    """Give the records of some pairs."""
    return tuple((card_record(pair.front), card_record(pair.back)) for pair in board)


def board_of(record: PairRecords) -> Board:
    """Make some pairs from their records."""
    return tuple(CardPair(card_of(front), card_of(back)) for front, back in record)


def lesson_record(lesson: Lesson) -> records.LessonRecord:
    """Give a lesson's record."""
    return records.LessonRecord(
        words=board_record(tuple(lesson.words)),
        boards=tuple(tuple(lesson.words[pair] for pair in board) for board in lesson.boards),
        upcoming=tuple(lesson.words[pair] for pair in lesson.upcoming),
        is_studying=lesson.is_studying,
        check=_check_record(lesson.check) if lesson.check else None,
        pupils=tuple((key, _pupil_record(pupil)) for key, pupil in lesson.pupils.items()),
    )


def lesson_of(record: records.LessonRecord) -> Lesson:
    """Make a lesson from its record."""
    words = board_of(record.words)
    return Lesson(
        words={pair: word for word, pair in enumerate(words)},
        boards=[tuple(words[word] for word in board) for board in record.boards],
        upcoming=tuple(words[word] for word in record.upcoming),
        is_studying=record.is_studying,
        check=_check_of(record.check) if record.check else None,
        pupils={key: _pupil_of(pupil) for key, pupil in record.pupils},
    )


def visit_record(visit: Visit) -> records.VisitRecord:
    """Give a visit's record."""
    return records.VisitRecord(visit.code, _check_record(visit.check), _pupil_record(visit.pupil))


def visit_of(record: records.VisitRecord) -> Visit:
    """Make a visit from its record. Its last marks may not have reached the store before a crash."""
    pupil = _pupil_of(record.pupil)
    return Visit(record.code, _check_of(record.check), pupil, is_unsaved=bool(pupil.answers))


def _check_record(check: Check) -> records.CheckRecord:
    """Give a check's record."""
    items = (
        records.ItemRecord(
            item.word, item.side, card_record(item.card), tuple(map(card_record, item.choices))
        )
        for item in check.items
    )
    return records.CheckRecord(check.serial, tuple(items))


def _check_of(record: records.CheckRecord) -> Check:
    """Make a check from its record."""
    items = (
        Item(item.word, item.side, card_of(item.card), tuple(map(card_of, item.choices)))
        for item in record.items
    )
    return Check(record.serial, tuple(items))


def _pupil_record(pupil: Pupil) -> records.PupilRecord:
    """Give the record of a pupil's answers."""
    return records.PupilRecord(
        tuple(pupil.marks.items()), None if pupil.answers is None else tuple(pupil.answers)
    )


def _pupil_of(record: records.PupilRecord) -> Pupil:
    """Make a pupil's answers from their record."""
    return Pupil(dict(record.marks), None if record.answers is None else list(record.answers))
