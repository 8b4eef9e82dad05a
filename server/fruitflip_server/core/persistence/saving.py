"""Making the record of an open room or party, so that it can be stored. `recovery` does the reverse."""

from fruitflip_server.core.match.runner import MatchRunner
from fruitflip_server.core.match.seat import Seat
from fruitflip_server.core.party.missed_pairs import PairCounts
from fruitflip_server.core.party.party import Party
from fruitflip_server.core.party.standings import MatchResult, Member
from fruitflip_server.core.persistence import records
from fruitflip_server.core.persistence.lessons import board_record, card_record, lesson_record, visit_record
from fruitflip_server.core.persistence.records import BOT_KEY
from fruitflip_server.core.persistence.terms import series_record, terms_record
from fruitflip_server.core.room.room import Room
from fruitflip_server.core.room.status import RoomKind
from fruitflip_shared.game.log import rules_version_for


def to_record(stored: Room | Party) -> records.RoomOrPartyRecord:
    """Give the record of a room or a party."""
    return _room_record(stored) if isinstance(stored, Room) else _party_record(stored)


def _room_record(room: Room) -> records.RoomRecord:
    """Give a room's record."""
    series = room.series
    return records.RoomRecord(
        code=room.code,
        settings=room.settings,
        visibility=records.StoredVisibility[room.visibility.name],
        is_party_match=room.kind is RoomKind.PARTY_MATCH,
        has_stand_in=room.seating.stand_in is not None,
        matches=series.matches,
        seats=tuple(_seat_record(seat) if seat else None for seat in room.seating.seats),
        match=_match_record(room.runner) if room.runner else None,
        earlier_tally=records.TallyRecord(series.earlier_tally.wins, series.earlier_tally.draws),
        earlier=series.earlier,
        is_practice=room.kind is RoomKind.PRACTICE,
        owner=room.owner,
        deck=room.own_deck.deck_id if room.own_deck else None,
        board=board_record(room.board),
        visit=visit_record(room.visit) if room.visit else None,
        terms=terms_record(room),
    )


def _match_record(runner: MatchRunner) -> records.MatchRecord:
    """Give the record of a room's match."""
    return records.MatchRecord(
        match_id=runner.match_id,
        rules_version=rules_version_for(runner.match.settings),
        seed=runner.match.seed,
        seats=tuple(map(_seat_record, runner.seats)),
        settings=runner.match.settings,
        pairs=tuple(
            (card_record(pair.front), card_record(pair.back)) if pair else None for pair in runner.deck.pairs
        ),
        has_high_ping=runner.ending.has_high_ping,
        has_own_deck=runner.deck.is_own,
        series=series_record(runner.ending.series),
    )


def _seat_record(seat: Seat) -> records.SeatRecord:
    """Give a seat's record."""
    key = seat.key or BOT_KEY
    return records.SeatRecord(
        key,
        seat.player,
        seat.level,
        seat.ready,
        seat.follows_match,
        seat.handicap,
        seat.says_ready,
        seat.is_invited,
        seat.is_by_quick_tunnel,
    )


def _party_record(party: Party) -> records.PartyRecord:
    """Give a party's record."""
    return records.PartyRecord(
        code=party.code,
        settings=party.settings,
        visibility=records.StoredVisibility[party.visibility.name],
        rounds=party.rounds,
        round=party.round,
        members=tuple(_member_record(key, member) for key, member in party.members.items()),
        match_rooms=tuple(room.code for room in party.match_rooms),
        owner=party.owner,
        switches=tuple(sorted(records.StoredSwitch[switch.name] for switch in party.switches)),
        is_cut_short=party.is_cut_short,
        restarts=party.restarts,
        removed=tuple(party.roster.removed),
        results=tuple(map(_result_record, party.results)),
        pairs=_pair_records(party.pairs),
        party_id=party.party_id,
        deck=party.own_deck.deck_id if party.own_deck else None,
        has_outside_host=party.has_outside_host,
        earlier_pairs=_pair_records(party.earlier_pairs) if party.can_replay else None,
        is_replayed=party.is_replayed,
        is_ended=party.is_ended,
        is_closed=party.is_closed,
        lesson=lesson_record(party.lesson),
        live=records.RoundRecord(party.live.ticks, tuple(party.live.admitted)) if party.live else None,
    )


def _pair_records(pairs: PairCounts) -> tuple[records.PairRecord, ...]:
    """Give the records of how a party's members did on each pair."""
    return tuple(
        records.PairRecord(pair.front, pair.back, pair.dealt, pair.missed) for pair in pairs.values()
    )


def _member_record(key: bytes, member: Member) -> records.MemberRecord:
    """Give a member's record."""
    return records.MemberRecord(
        key=key,
        player=member.player,
        is_here=not member.has_left,
        watching=member.watching,
        opponents=tuple(other or BOT_KEY for other in member.opponents),
        record=(member.wins, member.draws, member.losses),
        names=(member.typed_name, member.own_name),
        last_rank=member.last_rank,
        first_round=member.first_round,
    )


def _result_record(result: MatchResult) -> records.ResultRecord:
    """Give the record of one of a party's finished matches."""
    stop = records.StoredStop[result.stop.name]
    return records.ResultRecord(
        result.round,
        result.match_id,
        result.keys,
        stop,
        result.winner,
        result.scorecards,
        result.missed,
        result.bot,
        result.away,
    )
