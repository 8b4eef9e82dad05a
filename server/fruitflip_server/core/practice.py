"""Practice links: opening a visit for a pupil, starting its check, and storing the pupil's marks."""

from weakref import WeakValueDictionary

from fruitflip_server.core.clients.connections import Client
from fruitflip_server.core.deck import PlayableDeck
from fruitflip_server.core.errors import RefusalError, faults_of
from fruitflip_server.core.lesson.check import Pupil
from fruitflip_server.core.lesson.questions import SEED_BYTES
from fruitflip_server.core.lesson.visit import Visit, board_for, cards_for, check_for
from fruitflip_server.core.parts import CoreParts
from fruitflip_server.core.practice_jobs import (
    PRACTICE_CODE_LENGTH,
    FindEnded,
    FindPractice,
    FoundVisit,
    SaveMarks,
)
from fruitflip_server.core.room.room import Room
from fruitflip_server.core.room.status import RoomKind, RoomStatus
from fruitflip_shared.errors import CodedError, ErrorCode, Problem
from fruitflip_shared.game.modes import settings_for
from fruitflip_shared.game.settings import NO_HANDICAP, SOLO, MatchOptions
from fruitflip_shared.game.ticks import ticks_in
from fruitflip_shared.protocol.client_messages import Destination, Join, Visibility, code_of
from fruitflip_shared.protocol.features import LESSONS
from fruitflip_shared.protocol.lessons import AnswerQuestion

RESULT_TICKS = ticks_in(3)  # How long the board's result is shown before the check begins.
RECHECK_TICKS = ticks_in(5)  # How often the store is asked whether the links that have visitors are open.


class PracticeLinks:
    """Serves the pupils who come by a practice link. The links are in the store, so any node can do it."""

    def __init__(self, parts: CoreParts) -> None:
        """Create the handler, with no visit open."""
        self._parts = parts  # The rest of the core.
        self._decks = WeakValueDictionary[str, PlayableDeck]()  # The decks of open visits, by code.
        self._recheck_at = 0  # The tick at which the store is next asked which links have ended.

    def looks_up(self, client: Client, request: Destination) -> bool:
        """Ask the store about a code that may be a practice link's, and tell whether the request waits.

        A link comes before a room with the same code, which someone could open while the store fails.
        """
        context, code = self._parts.context, code_of(request) or ""
        has_links = context.has_store and not context.limits.is_personal
        if not (has_links and isinstance(request, Join) and len(code) == PRACTICE_CODE_LENGTH):
            return False
        client.awaited_job = FindPractice(code, client.key, self._decks.get(code), client.connection, request)
        context.store.submit(client.awaited_job)
        return True

    def opens_visit(self, client: Client, job: FindPractice, answer: object) -> bool:
        """Act on the store's answer. False means that the request is to be handled like any other."""
        room = self._parts.registry.location(client.key).room
        if isinstance(answer, Problem):
            raise CodedError(answer)
        if answer is None and job.request.options is None and self._parts.registry.get(job.code) is None:
            raise RefusalError(ErrorCode.LIBRARY_FAILED)
        if not isinstance(answer, FoundVisit):
            return False
        if room is not None and (room.status is RoomStatus.PLAYING or _is_unfinished(room, client, job.code)):
            self._parts.registry.reconnect(client)
        else:
            self._open(client, job.code, answer)
        return True

    def _open(self, client: Client, code: str, found: FoundVisit) -> None:
        """Seat a pupil at a board of the pairs that they most need to learn."""
        registry, deck = self._parts.registry, self._decks.setdefault(code, found.deck)
        last = _visit_to(code, registry.location(client.key).room)  # Its marks may be newer than the store's.
        marks = last.pupil.marks if last else found.marks
        board = board_for(deck, marks)
        settings = settings_for(MatchOptions("memory", SOLO, cards=cards_for(board)))
        if LESSONS not in client.features or not client.can_play(settings, deck):
            raise RefusalError(ErrorCode.UPDATE_NEEDED)
        registry.check_space()
        registry.leave_all(client)
        room = registry.open_room(None, settings, Visibility.PRIVATE, None, RoomKind.VISIT)
        room.own_deck, room.board = deck, board
        check = check_for(deck, board, self._parts.context.entropy(SEED_BYTES))
        room.visit = Visit(code, check, Pupil(marks), is_unsaved=bool(marks) and marks != found.marks)
        registry.seat(client, room, NO_HANDICAP)

    def update(self, room: Room) -> None:
        """In a room with no live match, begin the check when it is due, and store any unsaved marks."""
        if (visit := room.visit) is None or not room.seating.keys:
            return
        has_seen_result = room.runner and not room.seating.absent and room.idle_ticks >= RESULT_TICKS
        if visit.pupil.answers is None and has_seen_result:
            visit.pupil.answers = []
            self._show(room)
        if visit.is_unsaved and not self._parts.context.store.has_failed_lately:
            self._save(room, visit)

    def recheck(self) -> None:
        """Now and then, ask whether the visited links are still open. Any node may have closed one."""
        context, rooms = self._parts.context, self._parts.registry.rooms.values()
        if context.clock.now >= self._recheck_at and not context.store.is_hung:
            self._recheck_at = context.clock.now + RECHECK_TICKS
            if codes := frozenset(room.visit.code for room in rooms if room.visit):
                context.store.submit(FindEnded(codes))

    def _end_visits(self, codes: set[str]) -> None:
        """Take the visitors of some links that have ended to the lobby, and tell them why."""
        registry = self._parts.registry
        rooms = (room for room in registry.rooms.values() if room.visit and room.visit.code in codes)
        for key, client in [(seat.key, seat.client) for room in rooms for seat in room.seating.taken]:
            assert key is not None
            registry.unseat(key)
            if client is not None:
                self._parts.lobby.enter(client, ErrorCode.PRACTICE_CLOSED)

    def answer(self, client: Client, answer: AnswerQuestion) -> None:
        """Judge a visitor's answer, store their marks, and tell them at once."""
        room = self._parts.registry.room_of(client)
        if room is not None and (visit := room.visit) is not None:
            with faults_of(room.code):
                marks = list(visit.pupil.marks.items())
                visit.check.judge(client.key, visit.pupil, answer)
                if list(visit.pupil.marks.items()) != marks:
                    self._save(room, visit)
                self._show(room)

    def _show(self, room: Room) -> None:
        """Send a room's state, and have the room stored again."""
        room.viewers.send_state()
        self._parts.registry.mark_changed(room.code)

    def _save(self, room: Room, visit: Visit) -> None:
        """Send the store all of a pupil's marks."""
        [key], visit.is_unsaved = room.seating.keys, False
        name = room.seating.seat_of(key).player.name
        self._parts.context.store.submit(SaveMarks(visit.code, key, name, tuple(visit.pupil.marks.items())))

    def answered(self, job: SaveMarks | FindEnded, answer: object) -> None:
        """End the visits of the links that have closed. Have marks that were not stored sent again."""
        if isinstance(answer, set):
            self._end_visits(answer)
        elif isinstance(job, SaveMarks) and answer is None:
            room = self._parts.registry.location(job.key).room
            if room is not None and room.visit is not None:
                room.visit.is_unsaved = True


def _visit_to(code: str, room: Room | None) -> Visit | None:
    """Give a room's visit, if it is to the link with a code."""
    return room.visit if room and room.visit and room.visit.code == code else None


def _is_unfinished(room: Room, client: Client, code: str) -> bool:
    """Tell whether a room has a visit to a link whose check the pupil has yet to finish."""
    visit = _visit_to(code, room)
    return visit is not None and not visit.check.is_done(client.key, visit.pupil)
