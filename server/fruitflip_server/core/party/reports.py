"""The messages that describe a party's matches: their live scores, and the report for its host."""

from fruitflip_server.core.party.missed_pairs import most_missed_first
from fruitflip_server.core.party.party import Party
from fruitflip_server.core.party.standings import REMOVED_PLAYER, MatchResult, result_of
from fruitflip_server.core.room.room import Room
from fruitflip_shared.bots.skill import Level
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.snapshot import Scorecard
from fruitflip_shared.names import Player
from fruitflip_shared.protocol import party_reports as reports
from fruitflip_shared.protocol.listings import LiveMatch, Verdict


def live_match(party: Party, room: Room) -> LiveMatch:
    """Describe a match that can be watched, with the names that its players have now."""
    assert room.runner is not None
    players = tuple(_player(party, seat.key, seat.level) or REMOVED_PLAYER for seat in room.runner.seats)
    return LiveMatch(room.code, room.settings, players)


def scores(party: Party) -> reports.PartyScores:
    """Give the present round's scores. The matches are sorted by id, so each keeps its place in the list."""
    pairings = {
        result.match_id: _finished_pairing(party, result)
        for result in party.results
        if result.round == party.round
    }
    pairings |= {room.runner.match_id: _pairing_at(party, room) for room in party.match_rooms if room.runner}
    return reports.PartyScores(party.round, tuple(pairings[match_id] for match_id in sorted(pairings)))


def _pairing_at(party: Party, room: Room) -> reports.Pairing:
    """Give the score in a match room, as its two players see it. A race's counts say nothing of its cards."""
    runner = room.runner
    assert runner is not None
    if not runner.is_live:
        return _finished_pairing(party, result_of(runner, party.round))
    match, (first, second) = runner.catch_up(), runner.seats
    snapshot = runner.snapshot(0)
    own, other = (_figure(party, seat.scorecard) for seat in snapshot.seats)
    players = (_player(party, first.key, first.level), _player(party, second.key, second.level))
    left = min(match.settings.limit_ticks - match.played, party.live.ticks_left if party.live else 0)
    absent = (not first.is_present and snapshot.decided != 0, not second.is_present and snapshot.decided != 1)
    return reports.Pairing(room.code, players, (own, other), snapshot.decided, left, absent)


def _finished_pairing(party: Party, result: MatchResult) -> reports.Pairing:
    """Describe a match that is over."""
    first, second = (_player(party, key, result.bot) for key in result.keys)
    own, other = (_figure(party, scorecard) for scorecard in result.scorecards)
    return reports.Pairing(None, (first, second), (own, other), result.winner)


def _figure(party: Party, scorecard: Scorecard) -> int:
    """Give the number that shows who is ahead. A race's score would only show the clock."""
    return scorecard.pairs if MODES[party.settings.mode].scores_time else scorecard.score


def _player(party: Party, key: bytes | None, bot: Level | None) -> Player | None:
    """Name whoever had a seat, unless they have been removed."""
    if key is None:
        return Player(bot.bot_name, is_bot=True) if bot else None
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
    pairs, size = most_missed_first(party.pairs), reports.PAIRS_PER_PAGE
    return reports.PartyReport(
        members, tuple(tuple(pairs[at : at + size]) for at in range(0, len(pairs), size))
    )


def _match_report(party: Party, result: MatchResult, seat: int) -> reports.MatchReport:
    """Describe one seat's side of a match."""
    own, other = result.scorecards[seat], result.scorecards[1 - seat]
    verdicts = {seat: Verdict.WON, 1 - seat: Verdict.LOST, None: Verdict.DREW}
    verdict = Verdict.NONE if result.stop is reports.StopReason.VOID else verdicts[result.winner]
    about = (
        result.round,
        result.match_id,
        _player(party, result.keys[1 - seat], result.bot),
        verdict,
        result.stop,
    )
    return reports.MatchReport(
        *about, (own.score, other.score), own.pairs, own.mismatches, result.missed[seat]
    )
