"""Crash recovery: opening stored rooms and parties again. A match is its log, played through."""

from fruitflip_server.core.deck import MatchDeck
from fruitflip_server.core.match.runner import MatchRunner
from fruitflip_server.core.match.seat import Seat
from fruitflip_server.core.party.missed_pairs import PairCounts
from fruitflip_server.core.party.party import UNATTENDED_SECONDS, Party
from fruitflip_server.core.party.round import Round
from fruitflip_server.core.party.standings import MatchResult, Member
from fruitflip_server.core.persistence.jobs import Recovered
from fruitflip_server.core.persistence.lessons import board_of, card_of, lesson_of, visit_of
from fruitflip_server.core.persistence.records import (
    MatchRecord,
    MemberRecord,
    PairRecord,
    PartyRecord,
    ResultRecord,
    RoomOrPartyRecord,
    RoomRecord,
    RoundRecord,
    SeatRecord,
)
from fruitflip_server.core.persistence.terms import restore_terms, series_of
from fruitflip_server.core.registry import RoomRegistry
from fruitflip_server.core.room.room import Room
from fruitflip_server.core.room.status import RoomKind
from fruitflip_shared.game.inputs import Act
from fruitflip_shared.game.pauses import HALT_GRACE_TICKS, START_COUNTDOWN_TICKS
from fruitflip_shared.game.ticks import NEVER
from fruitflip_shared.protocol.client_messages import Visibility
from fruitflip_shared.protocol.constants import LONG_ABSENCE_SECONDS
from fruitflip_shared.protocol.deck_messages import CardPair, MatchPairs
from fruitflip_shared.protocol.party_commands import PartySwitch
from fruitflip_shared.protocol.party_reports import PairReport, StopReason
from fruitflip_shared.protocol.server_messages import Saved, SaveStatus


def is_free(registry: RoomRegistry, record: RoomOrPartyRecord) -> bool:
    """Tell whether a record's code is unused here, and none of its players has found another seat."""
    locations = map(registry.location, record.holders())
    held = (location.room if isinstance(record, RoomRecord) else location.party for location in locations)
    return registry.get(record.code) is None and not any(held)


def reopen_room(registry: RoomRegistry, record: RoomRecord, recovered: Recovered, is_personal: bool) -> Room:
    """Open a stored room, with its seats held for their players."""
    visibility = _visibility_of(record, is_personal)
    room = registry.open_room(record.code, record.settings, visibility, record.owner, _kind_of(record))
    room.seating.restore([_seat(seat) if seat else None for seat in record.seats], record.has_stand_in)
    room.rematches.time_offer()
    room.own_deck, room.board = recovered.deck, board_of(record.board)
    restore_terms(room, record, recovered.proposed_deck)
    room.visit = visit_of(record.visit) if record.visit else None
    if record.match is not None:
        _resume_match(room, _reopen_match(room, record.match, recovered, is_personal), recovered)
    registry.hold_seats(room)
    return room


def _kind_of(record: RoomRecord) -> RoomKind:
    """Say which kind of room a record is of."""
    if record.is_party_match:
        return RoomKind.PARTY_MATCH
    if record.visit is not None:
        return RoomKind.VISIT
    return RoomKind.PRACTICE if record.is_practice else RoomKind.ORDINARY


def _visibility_of(record: RoomRecord, is_personal: bool) -> Visibility:
    """Say who may find a stored room. Older servers stored some rooms as public that must be private."""
    has_own_deck = record.match is not None and _has_own_deck(record.match, is_personal)
    return Visibility.PRIVATE if record.is_party_match or has_own_deck else Visibility[record.visibility.name]


def _has_own_deck(record: MatchRecord, is_personal: bool) -> bool:
    """Tell whether a stored match has a player's own cards."""
    return is_personal and bool(record.pairs) if record.has_own_deck is None else record.has_own_deck


def _reopen_match(room: Room, record: MatchRecord, recovered: Recovered, is_personal: bool) -> MatchRunner:
    """Make a stored match the room's current match. The match keeps the seat of a player who left."""
    assert recovered.match is not None
    seats = [
        now if now is not None and now.follows_match else _seat(then)
        for now, then in zip(room.seating.seats, record.seats, strict=True)
    ]
    pairs = _pairs_of(record)
    deck = MatchDeck(
        pairs, room.deck.pictures_of(pairs) | recovered.pictures, _has_own_deck(record, is_personal)
    )
    runner = room.run(record.match_id, recovered.match, seats, deck)
    runner.ending.has_high_ping, runner.ending.series = record.has_high_ping, series_of(record.series)
    return runner


def _pairs_of(record: MatchRecord) -> MatchPairs:
    """Give the host's cards in a stored match."""
    return tuple(CardPair(*map(card_of, pair)) if pair else None for pair in record.pairs)


def _seat(record: SeatRecord) -> Seat:
    """Make a seat whose player has yet to come back. They have been away, so any Ready is withdrawn."""
    seat = Seat(
        record.key or None,
        record.player,
        None,
        record.level,
        record.ready,
        record.follows_match,
        handicap=record.handicap,
        says_ready=record.says_ready,
        is_invited=record.is_invited,
        is_by_quick_tunnel=record.is_by_quick_tunnel,
    )
    seat.withdraw()
    return seat


def _resume_match(room: Room, runner: MatchRunner, recovered: Recovered) -> None:
    """Finish a match that was over or is too old. Any other match waits for its players."""
    if recovered.result is not None:
        runner.end(recovered.result)
        runner.audience.announce_result()
        runner.audience.announce_saved(Saved(runner.match_id, SaveStatus.SAVED))
    elif runner.match.outcome is not None:
        runner.end()
    elif recovered.age_seconds > LONG_ABSENCE_SECONDS:
        runner.report(Act.ABANDON, runner.seats[0])
    else:
        for seat in (seat for seat in runner.seats if seat.key):
            runner.report(Act.HALT if seat in room.seating.seats else Act.LEAVE, seat)


def reopen_party(registry: RoomRegistry, record: PartyRecord, recovered: Recovered) -> None:
    """Open a party with its standings and its match rooms, which are open already."""
    owner = record.owner or next((member.key for member in record.members if member.is_here), b"")
    party = Party(record.code, record.settings, record.rounds, owner, record.round)
    party.switches = {PartySwitch[switch.name] for switch in record.switches}
    party.roster.members = {member.key: _member(member) for member in record.members}
    party.roster.removed = list(record.removed)
    party.roster.has_nicknames = PartySwitch.MADE_UP_NAMES in party.switches
    party.is_cut_short, party.restarts, party.party_id = record.is_cut_short, record.restarts, record.party_id
    party.results = list(map(_result, record.results))
    party.live = _live_round(registry, record) if record.live or record.match_rooms else None
    party.pairs, party.earlier_pairs = _pair_counts(record.pairs), _pair_counts(record.earlier_pairs or ())
    party.can_replay, party.is_replayed = record.earlier_pairs is not None, record.is_replayed
    party.is_ended, party.is_closed = record.is_ended, record.is_closed
    party.has_outside_host = record.has_outside_host
    party.use_deck(recovered.deck)
    party.lesson = lesson_of(record.lesson)
    if party.has_outside_host and recovered.age_seconds > UNATTENDED_SECONDS:
        party.close()  # So that the host's next class does not find it.
    registry.add_party(party)


def _live_round(registry: RoomRegistry, record: PartyRecord) -> Round:
    """Make a party's live round. Its clock stands still while its players find the server again."""
    stored = record.live or RoundRecord()
    live = Round(record.settings, stored.ticks)
    live.hold(HALT_GRACE_TICKS + START_COUNTDOWN_TICKS)
    live.admitted = dict.fromkeys(stored.admitted, NEVER)
    live.placed = {key for result in record.results if result.round == record.round for key in result.keys}
    for room in filter(None, map(registry.rooms.get, record.match_rooms)):
        live.add_table(
            room, tuple(seat.key for seat in (room.runner.seats if room.runner else room.seating.taken))
        )
    return live


def _pair_counts(pairs: tuple[PairRecord, ...]) -> PairCounts:
    """Give how a party's members did on each pair."""
    return {
        (pair.front, pair.back): PairReport(pair.front, pair.back, pair.dealt, pair.missed) for pair in pairs
    }


def _member(record: MemberRecord) -> Member:
    """Make a member who has yet to come back."""
    opponents = [key or None for key in record.opponents]
    names, flags = (
        record.names or (record.player.name, record.player.name),
        (not record.is_here, record.watching),
    )
    return Member(
        record.player, *names, *flags, opponents, *record.record, record.last_rank, record.first_round
    )


def _result(record: ResultRecord) -> MatchResult:
    """Make one of a party's finished matches."""
    stop = StopReason[record.stop.name]
    outcome = (stop, record.winner, record.scorecards, record.missed)
    bot = record.bot if None in record.keys else None
    return MatchResult(record.round, record.match_id, record.keys, *outcome, bot, record.away)
