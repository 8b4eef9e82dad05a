"""Checking that a server's messages agree with each other, so that no message can break a screen."""

from functools import lru_cache

from msgspec.structs import replace

from fruitflip_shared.game.board import CARDS_PER_FACE
from fruitflip_shared.game.match import Match
from fruitflip_shared.game.modes import is_playable
from fruitflip_shared.game.physics import keep_inside
from fruitflip_shared.game.rng import SEED_BYTES
from fruitflip_shared.game.settings import DUEL, Settings
from fruitflip_shared.game.snapshot import BoardView, Snapshot
from fruitflip_shared.protocol.conclusions import Conclusion
from fruitflip_shared.protocol.lessons import CheckState
from fruitflip_shared.protocol.listings import History, LobbyState, PartyState, Vacancies
from fruitflip_shared.protocol.server_messages import Finished, MatchOffers, RoomState, ServerMessage, Started
from fruitflip_shared.record import MalformedError

CACHED_SHAPES = 64


def validated(message: ServerMessage, started: Started | None) -> ServerMessage:
    """Give a message that is safe to show. Lists lose the modes that only a newer game has."""
    if isinstance(message, LobbyState):
        live = tuple(row for row in message.live if is_playable(row.settings))
        return replace(
            message, live=live, rooms=tuple(row for row in message.rooms if is_playable(row.settings))
        )
    if isinstance(message, Vacancies):
        return Vacancies(tuple(row for row in message.rooms if is_playable(row.settings)))
    if isinstance(message, History):
        return replace(message, rows=tuple(row for row in message.rows if is_playable(row.settings)))
    has_bad_check = isinstance(message, PartyState | RoomState) and not _marks_its_choices(message.check)
    if has_bad_check or not _is_sound(message, started):
        raise MalformedError("a message that contradicts itself, or its match")
    return message


def _is_sound(message: ServerMessage, started: Started | None) -> bool:
    """Tell whether a message's seats, boards and fruit agree with its settings."""
    if isinstance(message, Snapshot):
        return started is None or _fits(message, started)
    if isinstance(message, Finished):
        seats = len(message.outcome.scorecards)
        is_of_match = started is None or seats == started.settings.players
        return (
            is_of_match and _has_columns(message.conclusion, seats) and (seats == DUEL or not message.series)
        )
    if isinstance(message, RoomState) and not _has_sound_terms(message):
        return False
    if isinstance(message, Started) and not _has_whole_deck(message):
        return False
    if isinstance(message, Started | RoomState):
        seats = len(message.players if isinstance(message, Started) else message.occupants)
        return is_playable(message.settings) and seats == message.settings.players > (message.seat or 0)
    if isinstance(message, MatchOffers):
        return all(is_playable(offer.settings) for offer in (message.received, message.sent) if offer)
    return not isinstance(message, PartyState) or is_playable(message.settings)


def _has_columns(conclusion: Conclusion, seats: int) -> bool:
    """Tell whether each row of a breakdown has a figure for each seat."""
    return all(len(row.times) == len(row.points) == seats for row in conclusion.breakdown)


def _has_sound_terms(room: RoomState) -> bool:
    """Tell whether a room's proposal could be played there, and its early result is for its seats."""
    proposal, seats = room.proposal, len(room.occupants)
    if proposal and not (is_playable(proposal.settings) and proposal.settings.players == seats == DUEL):
        return False
    return room.early_result is None or _has_columns(room.early_result, seats)


def _marks_its_choices(check: CheckState | None) -> bool:
    """Tell whether a check's last answer names only choices that its question has."""
    last = None if check is None else check.last
    return last is None or max(last.chosen, last.right) < len(last.question.choices)


def _has_whole_deck(started: Started) -> bool:
    """Tell whether a match with the host's cards has a pair for each face."""
    return len(started.pairs) in (0, started.settings.cards // CARDS_PER_FACE)


@lru_cache(CACHED_SHAPES)
def _shape(settings: Settings, seat: int | None) -> tuple[int, int, list[int], bool]:
    """Give the shape of this viewer's snapshots, from a match that is made for the purpose."""
    return _shape_of(Match(settings, bytes(SEED_BYTES)).snapshot(seat, [(0, 0)] * settings.players))


def _shape_of(snapshot: Snapshot) -> tuple[int, int, list[int], bool]:
    """Give a snapshot's numbers of seats and boards, its kinds of fruit, and whether it has turns."""
    kinds = [fruit.kind for fruit in snapshot.fruits]
    return len(snapshot.seats), len(snapshot.boards), kinds, snapshot.turn is not None


def _fits(snapshot: Snapshot, started: Started) -> bool:
    """Tell whether a snapshot could be of this match."""
    settings = started.settings
    return (
        _shape_of(snapshot) == _shape(settings, started.seat)
        and max(snapshot.pauser or 0, snapshot.decided or 0, snapshot.waits_for or 0) < settings.players
        and snapshot.played <= settings.limit_ticks
        and (snapshot.turn is None or max(snapshot.turn.mismatched, default=0) < settings.cards)
        and all(_board_fits(board, settings) for board in snapshot.boards)
        and all(keep_inside(fruit)[0] == fruit for fruit in snapshot.fruits)
    )


def _board_fits(board: BoardView, settings: Settings) -> bool:
    """Tell whether every card and seat that a board names is there."""
    cards = [
        *(up.card for up in board.up),
        *(shield.card for shield in board.shields),
        *filter(None, board.open),
    ]
    seats = [*(up.taker or 0 for up in board.up), *(shield.finder for shield in board.shields)]
    return (
        len(board.open) == settings.players > max(seats, default=0) and max(cards, default=0) < settings.cards
    )
