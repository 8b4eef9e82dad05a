"""What must hold after any run, however bad the network. Nothing here trusts the code's own arithmetic."""

from sqlalchemy import select

from fruitflip_server.store.schema import batches, matches, places
from fruitflip_shared.game.board import deal, deal_sides
from fruitflip_shared.game.inputs import Act
from fruitflip_shared.game.log import log_of, replay
from fruitflip_shared.game.match import Match
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.modes.turns import TURN_TICKS
from fruitflip_shared.game.rng import RandomStream
from fruitflip_shared.game.settings import Venue
from fruitflip_shared.game.snapshot import Phase, Snapshot
from fruitflip_shared.protocol.deck_messages import Picture
from fruitflip_shared.protocol.party_reports import PartyReport
from fruitflip_shared.protocol.server_messages import Finished, Saved, SaveStatus, Started
from fruitflip_shared.record import pack
from tests.shared.matches import read_log
from tests.simulator.decks import pixels_of

LONGEST_WAIT_SECONDS = 200  # For a silent connection, an absence and a round's end, one after another.
LONGEST_HOLD_MINUTES = 42  # For a match that waits for its only player, and then for its result.


def check_world(world):
    for runner in world.runners.values():
        check_replay(runner.catch_up())
        check_turns_alternate(runner.match)
        if runner.ending.finished:
            check_same_result(world, runner)
            check_forfeit(runner.match)
            check_scores_follow_from_counts(runner.catch_up())
    for client in world.clients:
        check_no_secret_was_sent(world, client)
    check_decks(world)
    check_nothing_is_left(world)
    if world.database is not None:
        check_store(world)


def check_store(world):
    """Every result that was announced as saved is there, as announced, and nothing of the rooms is."""
    world.run(2 + max(0, world.store_hangs_until - world.now, world.store_fails_until - world.now))
    with world.database.transaction() as connection:
        stored = dict(connection.execute(select(matches.c.id, matches.c.replay)).all())
        assert not connection.execute(select(places)).all() and not connection.execute(select(batches)).all()
    for client in world.clients:
        last_given = {result.replay.match_id: result.file for result in client.results}
        for message in client.heard_of(Saved):
            if message.save_status is SaveStatus.SAVED:
                assert last_given.get(message.match_id) in (None, stored[message.match_id]), (
                    "a saved result changed"
                )


def check_same_result(world, runner):
    for client in world.clients:
        results = [result for result in client.results if result.replay.match_id == runner.match_id]
        given = [result.file for result in results]
        played = [result for result in results if result.seat is not None]
        assert len(played) <= 1, f"{client.identity.name} was given a result twice"
        assert set(given) <= {runner.ending.finished.replay}, (
            f"{client.identity.name} was given a different result"
        )


def check_forfeit(match):
    """Only a player who leaves on purpose can lose a match in which play has not begun."""
    if match.outcome.ended == "forfeit" and not match.played:
        assert any(logged.act is Act.LEAVE for _, logged in match.inputs), "a match that never began was won"


def check_scores_follow_from_counts(match):
    settings, outcome = match.settings, match.outcome
    for seat, (scorecard, halves) in enumerate(zip(outcome.scorecards, settings.handicaps, strict=False)):
        if settings.mode == "memory":
            expected = (
                ((scorecard.cleared_at or outcome.played) // 6 + 10 * scorecard.mismatches) * 2 // halves
            )
        elif settings.mode == "turns":
            expected = scorecard.pairs * halves // 2
        elif settings.gentle:
            expected = gentle_score(match, seat, halves)
        else:
            expected = earned(scorecard, halves) - 40 * scorecard.mismatches
            expected -= 5 * scorecard.bounces + 10 * scorecard.collisions
        assert scorecard.score == expected, "a score does not follow from its counts"


def earned(scorecard, halves):
    orange, apple, melon = scorecard.hits
    return (75 * orange + 50 * apple + 25 * melon + 200 * scorecard.pairs) * halves // 2


def gentle_score(match, seat, halves):
    """The floor at zero makes order matter, so follow the seat's counts through the log, click by click."""
    again, by_tick = Match(match.settings, match.seed), log_of(match).by_tick()
    score = last_total = 0
    for tick in sorted(by_tick):
        while again.tick < tick:
            again.skip(min(again.quiet_ticks(), tick - again.tick - 1))
            again.advance(by_tick.get(again.tick + 1, ()))
        scorecard = again.snapshot(seat, [(0, 0)] * 2).seats[seat].scorecard
        total = earned(scorecard, halves) - 40 * scorecard.mismatches
        score, last_total = max(0, score + total - last_total), total
    return score


def check_replay(match):
    again = replay(read_log(pack(log_of(match))))
    if match.outcome and match.outcome.by_host:
        again.award_to_leader()
    assert (again.tick, again.outcome) == (match.tick, match.outcome), "the log replays to another result"


def check_turns_alternate(match):
    """A seat turns two cards, and goes again only after a pair."""
    if not MODES[match.settings.mode].has_turns or match.settings.venue is not Venue.NETWORK:
        return
    sequence, faces, opened = iter(deal(match.settings.cards, RandomStream(match.seed, "deal"))), {}, None
    seat, began_at = RandomStream(match.seed, "start").between(0, 1), 0
    for tick, flip in [(tick, logged) for tick, logged in match.inputs if logged.act is Act.FLIP]:
        if tick - began_at >= TURN_TICKS:  # A turn may have run out, and pauses hide how many.
            return
        assert flip.seat == seat, "a card was turned out of turn"
        faces[flip.target] = faces[flip.target] if flip.target in faces else next(sequence)
        if opened is None:
            opened = flip.target
        else:
            seat, opened, began_at = seat ^ (faces[opened] != faces[flip.target]), None, tick


def check_decks(world):
    """A match keeps its cards for everyone, whatever deck comes later, and each picture is the right one."""
    first_pairs = {}
    for client in world.clients:
        for started in client.heard_of(Started):
            assert first_pairs.setdefault(started.match_id, started.pairs) == started.pairs, (
                "the cards changed"
            )
        for sent in client.heard_of(Picture):
            assert sent.data in (b"", pixels_of(sent.picture)), "a picture is wrong"


def check_no_secret_was_sent(world, client):
    heard = list(zip(client.heard, client.messages(), strict=True))
    everything = b"".join(data for data, message in heard if not isinstance(message, Finished | PartyReport))
    assert b".jpg" not in everything, "the name of a host's file was sent"
    for runner in world.runners.values():
        assert runner.catch_up().seed not in everything, "a seed was sent"
    last = None
    for data, message in heard:
        assert pack(message) == data, "a message carried undeclared fields"
        if isinstance(message, Finished):
            assert last.phase is Phase.OVER, "a seed was sent"
        elif isinstance(message, Started):
            runs, seat = world.matches_named(message.match_id), message.seat
            turned_at = first_turns(runs, seat)
        elif isinstance(message, Snapshot):
            check_faces(last := message, turned_at)
            check_sides(message)
            if seat is None and len(message.boards) == 2 and message.phase is not Phase.OVER:
                assert any(is_held_back(message, run) for run in runs), "a spectator saw ahead of a racer"


def first_turns(runs, seat):
    """Give the tick at which each card of each deal was first turned in this seat's sight, crashes or not."""
    turns = [
        (tick, (logged.generation, logged.target))
        for match in runs
        for tick, logged in match.inputs
        if logged.act is Act.FLIP and (seat in (logged.seat, None) or match.settings.mode != "memory")
    ]
    return {card: tick for tick, card in sorted(turns, reverse=True)}


def check_faces(snapshot, turned_at):
    for board in snapshot.boards:
        pairs = sum(seat.scorecard.pairs for seat in snapshot.seats)
        assert sum(up.taker is not None for up in board.up) <= 2 * pairs, "a hidden face was sent"
        for up in board.up:
            was_turned = turned_at.get((board.deal, up.card), snapshot.tick + 1) <= snapshot.tick
            in_view = (*board.open, *(snapshot.turn.mismatched if snapshot.turn else ()))
            assert was_turned and (up.taker is not None or up.card in in_view), "a hidden face was sent"


def check_sides(snapshot):
    """A side travels only with its face, so `check_faces` covers its secrecy. No card may show twice."""
    for board in snapshot.boards:
        shown = [(up.face, up.side) for up in board.up]
        assert len(set(shown)) == len(shown) and all(side in (0, 1) for _, side in shown), "a side is wrong"


def is_held_back(snapshot, race):
    """Tell whether each face and side on a spectator's screen is one that both racers have come to."""
    sequence = deal(race.settings.cards, RandomStream(race.seed, "deal"))
    dealt = list(zip(sequence, deal_sides(sequence, RandomStream(race.seed, "sides")), strict=True))
    flips = [logged for tick, logged in race.inputs if logged.act is Act.FLIP and tick <= snapshot.tick]
    depth = min(len({flip.target for flip in flips if flip.seat == seat}) for seat in (0, 1))
    return all((up.face, up.side) in dealt[:depth] for board in snapshot.boards for up in board.up)


def check_nothing_is_left(world):
    server = world.server
    for client in world.clients:
        client.quit()
    registry, auth = server.registry, server.auth

    def leftovers():
        tables = (
            server.clients.by_connection,
            server.clients.by_key,
            auth.name_owners,
            auth.addresses,
            auth.pending,
            server.dispatcher.throttle.budgets,
            server.dispatcher.throttle.waiting,
            server.dispatcher.challenges.sent,
            server.dispatcher.challenges.received,
            server.persistence.reports.unanswered,
            registry.hosts.by_key,
        )
        rooms = (registry.rooms, registry.parties, registry.locations, registry.waiting, registry.live)
        return any((*tables, *rooms, server.summary().unsaved_results, server.health.troubles()))

    def is_only_waiting():
        is_playing = any(not runner.is_patient for runner in world.live_runners())
        return not (is_playing or any(party.live for party in registry.parties.values()))

    world.until(is_only_waiting, LONGEST_WAIT_SECONDS)
    for _ in range(LONGEST_HOLD_MINUTES):
        if leftovers():
            world.skip(60)
    assert not leftovers(), "something is left in the server"
