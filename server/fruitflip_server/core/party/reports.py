"""Describing a party: its standings, its live scores, and the report for its host."""

from collections.abc import Iterator

from fruitflip_server.core.clients.connections import Client
from fruitflip_server.core.party.party import Party
from fruitflip_server.core.party.standings import REMOVED_PLAYER, MatchResult, Member, result_of
from fruitflip_server.core.room.room import Room
from fruitflip_shared.bots.skill import Level
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.snapshot import Scorecard
from fruitflip_shared.names import Player
from fruitflip_shared.protocol import party_reports as reports
from fruitflip_shared.protocol.listings import MAX_PARTY, LiveMatch, PartyRow, PartyState, Verdict
from fruitflip_shared.ratings import rating_in

PARTY_BOT = Level.MEDIUM  # Takes the odd seat.


def states(party: Party, in_rooms: set[bytes]) -> Iterator[tuple[Client, PartyState]]:
    """Give each connected member's view of the party."""
    host, rows = party.host, _rows(party)
    match_rooms = tuple(_live_match(party, room) for room in party.match_rooms if room.runner)
    progress = (tuple(sorted(party.switches)), party.is_cut_short, party.restarts)
    watchers = tuple(member.player for member in party.watchers())
    for key, member in party.members.items():
        if host is not None and member.client is not None:
            common = (party.code, party.settings, party.rounds, party.round, host.player, rows, match_rooms)
            own = (member.player, member.watching, key in in_rooms, key == party.owner)
            extras = (watchers if key == party.owner else (), party.is_unsaved)
            yield member.client, PartyState(*common, *own, *progress, *extras)


def _live_match(party: Party, room: Room) -> LiveMatch:
    """Give a match room's row, under the names that its players have now."""
    assert room.runner is not None
    players = tuple(_player(party, seat.key) or REMOVED_PLAYER for seat in room.runner.seats)
    return LiveMatch(room.code, room.settings, players)


def _rows(party: Party) -> tuple[PartyRow, ...]:
    """Give the standings. If they are too long, the lowest of those who have left are not shown."""
    ranks = party.ranks()
    shown = set(sorted(ranks, key=lambda key: party.members[key].has_left)[:MAX_PARTY])
    return tuple(
        _row(party.members[key], rank, party.settings.mode) for key, rank in ranks.items() if key in shown
    )


def _row(member: Member, rank: int, mode: str) -> PartyRow:
    """Give a member's row in the standings."""
    record, is_present = (member.wins, member.draws, member.losses), member.client is not None
    rating = rating_in(mode, member.client.ratings) if member.client else None
    return PartyRow(member.player, rank, member.points, *record, is_present, rating, member.last_rank)


def scores(party: Party) -> reports.PartyScores:
    """Give the present round's matches. They are in order of id, so that none moves as others end."""
    pairings = {
        result.match_id: _finished_pairing(party, result)
        for result in party.results
        if result.round == party.round
    }
    pairings |= {room.runner.match_id: _pairing_at(party, room) for room in party.match_rooms if room.runner}
    return reports.PartyScores(party.round, tuple(pairings[match_id] for match_id in sorted(pairings)))


def _pairing_at(party: Party, room: Room) -> reports.Pairing:
    """Describe a match room. It tells no more than a spectator would see."""
    runner = room.runner
    assert runner is not None
    if not runner.is_live:
        return _finished_pairing(party, result_of(runner, party.round))
    match, (first, second) = runner.catch_up(), runner.seats
    snapshot = runner.snapshot(None)
    own, other = (_figure(party, seat.scorecard) for seat in snapshot.seats)
    players = (_player(party, first.key), _player(party, second.key))
    left, absent = match.settings.limit_ticks - match.played, (not first.is_present, not second.is_present)
    return reports.Pairing(room.code, players, (own, other), snapshot.decided, left, absent)


def _finished_pairing(party: Party, result: MatchResult) -> reports.Pairing:
    """Describe a match that is over."""
    first, second = (_player(party, key) for key in result.keys)
    own, other = (_figure(party, scorecard) for scorecard in result.scorecards)
    return reports.Pairing(None, (first, second), (own, other), result.winner)


def _figure(party: Party, scorecard: Scorecard) -> int:
    """Give the number that shows who is ahead. A race's score would only show the clock."""
    return scorecard.pairs if MODES[party.settings.mode].scores_time else scorecard.score


def _player(party: Party, key: bytes | None) -> Player | None:
    """Name whoever had a seat, unless they have been removed."""
    if key is None:
        return Player(PARTY_BOT.bot_name, is_bot=True)
    return member.player if (member := party.members.get(key)) else None


def report(party: Party) -> reports.PartyReport:
    """Give every member's matches, and the pairs that were missed."""
    matches: dict[bytes | None, list[reports.MatchReport]] = {}
    for result in party.results:
        for seat, key in enumerate(result.keys):
            matches.setdefault(key, []).append(_match_report(party, result, seat))
    members = tuple(
        reports.MemberReport(party.members[key].player, party.members[key].own_name, tuple(matches[key]))
        for key in party.ranks()
        if key in matches
    )
    pairs, size = sorted(party.pairs.values(), key=lambda pair: -pair.missed), reports.PAIRS_PER_PAGE
    return reports.PartyReport(
        members, tuple(tuple(pairs[at : at + size]) for at in range(0, len(pairs), size))
    )


def _match_report(party: Party, result: MatchResult, seat: int) -> reports.MatchReport:
    """Describe one seat's side of a match."""
    own, other = result.scorecards[seat], result.scorecards[1 - seat]
    verdicts = {seat: Verdict.WON, 1 - seat: Verdict.LOST, None: Verdict.DREW}
    verdict = Verdict.NONE if result.stop is reports.StopReason.VOID else verdicts[result.winner]
    about = (result.round, result.match_id, _player(party, result.keys[1 - seat]), verdict, result.stop)
    return reports.MatchReport(
        *about, (own.score, other.score), own.pairs, own.mismatches, result.missed[seat]
    )
