"""Counting a party's matches, and taking back a table or a round that does not count."""

from fruitflip_server.core.match.runner import MatchRunner
from fruitflip_server.core.party.missed_pairs import count_pairs
from fruitflip_server.core.party.party import Party
from fruitflip_server.core.party.round import Round
from fruitflip_server.core.party.standings import (
    FORGOTTEN,
    PLAYED_OUT,
    result_of,
)
from fruitflip_server.core.room.room import Room
from fruitflip_shared.protocol.party_reports import (
    StopReason,
)


def count_table(party: Party, live: Round, room: Room) -> None:
    """Take a finished table out of the round, and count its result if it has one."""
    del live.tables[room]
    party.resend()
    if (runner := room.runner) is not None and runner.ending.replay is not None:
        _count_match(party, room, runner)


def _count_match(party: Party, room: Room, runner: MatchRunner) -> None:
    """Add a match to its players' records. After a void match, they count as not having met."""
    result = party.without_strangers(result_of(runner, party.round, party.is_cut_short))
    away = tuple(runner.seats.index(seat) for seat in room.seating.absent)
    party.results.append(result._replace(away=away if result.stop in PLAYED_OUT else runner.ending.absentees))
    for number, seat in enumerate(runner.seats):
        member = party.members.get(seat.key or FORGOTTEN)
        if member is None:
            continue
        if result.stop is StopReason.VOID:
            del member.opponents[-1:]
            continue
        member.count(number, result.winner)
        member.missed = (runner, number) if member.client is None and seat in room.seating.seats else None
        count_pairs(party.pairs, runner, number)


def call_off(party: Party, live: Round, room: Room) -> None:
    """Take back a table whose play never began. Its players count as not having met."""
    for key in filter(party.members.__contains__, live.call_off(room)):
        del party.members[key].opponents[-1:]
        party.lesson.set_asked(key, False)
    party.resend()


def finish_round(party: Party) -> None:
    """End a live round that has no table left. If no match of it counted, it is played again."""
    party.live = None
    if party.is_replayed or not party.has_counted_match():
        _drop_round(party)
    party.resend()


def replay_round(party: Party) -> None:
    """Have the latest round played again. If it is live, its matches are stopped first."""
    party.is_ended = False
    if party.live:
        party.is_replayed = True
        party.cut_short()
    else:
        _drop_round(party)


def _drop_round(party: Party) -> None:
    """Take back the latest round's results, so that it is the next round again."""
    for result in (result for result in party.results if result.round == party.round):
        for seat, key in enumerate(result.keys):
            if key in party.members and result.stop is not StopReason.VOID:
                party.members[key].take_back(seat, result.winner)
    party.results = [result for result in party.results if result.round != party.round]
    party.pairs = party.earlier_pairs if party.can_replay else party.pairs
    party.round, party.is_cut_short = party.round - 1, False
    party.can_replay = party.is_replayed = False
    party.lesson.drop_round()
    party.resend()
