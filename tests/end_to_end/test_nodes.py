"""Two real nodes on one PostgreSQL look like one server, and either can take over from the other."""

import sys
from time import perf_counter

import pytest

from fruitflip_server.cluster.leases import LEASE_SECONDS
from fruitflip_shared.game.prediction import FieldAim
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import AskRanking, Browse, Join, StartRound, Visibility, Watch
from fruitflip_shared.protocol.server_messages import SaveStatus
from tests.end_to_end.hosting import get, metrics, stop
from tests.end_to_end.nodes import Site, frozen
from tests.end_to_end.processes import SERVER, fruitflip
from tests.postgres import postgres_programs

FRUIT = MatchOptions("fruit")

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot signal a child")


@pytest.fixture
def site(needs, postgres_cluster, tmp_path):
    needs(postgres_programs(), "the system package postgresql")
    with Site(postgres_cluster(), tmp_path) as made:
        yield made


def playing(site, node, seconds):
    """Give two sessions a second into a match, and that match's name."""
    ann, bo = site.guests.duel(node.url, seconds=seconds)
    site.guests.until(lambda: ann.state.match.latest.played > 90, "some play")
    return ann, bo, ann.state.match.started.match_id


def finish(site, ann, bo, match_id):
    """See a match played out, with one result that is stored once."""
    site.guests.until(
        lambda: all(
            one.state.match.saved and one.state.match.saved.save_status is SaveStatus.SAVED
            for one in (ann, bo)
        ),
        "a result",
    )
    assert (
        ann.state.result == bo.state.result._replace(seat=ann.state.result.seat)
        and ann.state.result.replay.match_id == match_id
    )
    assert ann.state.result.replay.outcome.ended == "time" and site.stored() == [ann.state.result.file]


def hits_a_fruit(session):
    """Tell whether a session has scored, and if not click a fruit."""
    match, now = session.state.match, perf_counter()
    if not (has_hit := any(match.latest.seats[match.started.seat].scorecard.hits)):
        prediction = match.prediction(now)
        session.click(FieldAim(prediction.fruits()[2].x, prediction.fruits()[2].y), prediction, now)
    return has_hit


@pytest.mark.long
def test_codes_the_lobby_quick_matches_spectators_ratings_and_bans_span_the_nodes(site):
    (one, two), guests = site.start_two(), site.guests
    host = guests.arrive(one.url, "Host", Join(MatchOptions("memory"), "SECRET"))
    friend = guests.arrive(two.url, "Friend", Join(MatchOptions("table"), "secret"))
    guests.until(lambda: host.state.match and friend.state.match, "the code to bring them together")
    assert friend.url == one.url and friend.state.match.started.settings.mode == "memory"

    ann, bo = guests.arrive(one.url, "Ann", Join(FRUIT)), guests.arrive(two.url, "Bo", Join(FRUIT))
    guests.until(lambda: ann.state.match and bo.state.match, "a quick match")
    assert ann.state.match.started.match_id == bo.state.match.started.match_id
    other = two if ann.url == one.url else one
    idler = guests.arrive(other.url, "Idler")
    guests.until(
        lambda: idler.state.lobby.crowd == 5 and idler.state.lobby.live, "the lobby to show both nodes"
    )
    assert [live.code for live in idler.state.lobby.live] == [ann.state.room.code]
    assert sorted(player.name for player in idler.state.lobby.people) == ["Ann", "Bo", "Idler"]
    for fan in (
        guests.arrive(other.url, "Fan", Watch(ann.state.room.code)),
        guests.arrive(other.url, "Anyone", Watch()),
    ):
        guests.until(lambda fan=fan: fan.state.match, "a spectator's first snapshot")
        assert fan.state.match.started.match_id == ann.state.match.started.match_id

    guests.until(lambda: hits_a_fruit(ann), "some play, without which a match is not rated")
    banned = fruitflip("admin", "--port", other.port, "ban", "Bo", command=SERVER)
    guests.until(lambda: bo.error and ann.state.match.saved, f"the ban to end the match: {banned}")
    assert "banned" in bo.error.sentence and "banned" in guests.arrive(other.url, "Bo").error
    idler.say(AskRanking("fruit"), 0)
    assert [row.player.name for row in guests.until(lambda: idler.take_page(), "a page").rows] == [
        "Ann",
        "Bo",
    ]


@pytest.mark.long
def test_a_full_node_sends_newcomers_on_and_the_last_says_that_it_is_full(site):
    (one, two), guests = site.start_two("max_rooms = 1\nmax_players = 3", "max_players = 2"), site.guests
    first, second = (
        guests.arrive(one.url, code, Join(FRUIT, code, visibility=Visibility.PRIVATE))
        for code in ("FIRST", "SECOND")
    )
    assert (first.url, second.url, second.state.room.code) == (one.url, two.url, "SECOND")
    assert [guests.arrive(one.url, name).url for name in ("Cy", "Di", "Ed")] == [one.url, one.url, two.url]
    last = guests.arrive(one.url, "Flo")
    assert "full" in last.error.sentence


@pytest.mark.long
def test_the_matches_and_parties_of_a_killed_node_go_on_at_another_even_a_full_one(site):
    (one, two), guests = site.start_two(second="max_rooms = 1\nmax_players = 3"), site.guests
    guests.arrive(two.url, "Resident", Join(MatchOptions("memory"), "FULL"))
    host, guest = (guests.arrive(one.url, name, Join(FRUIT, "PARTY", rounds=2)) for name in ("Host", "Guest"))
    host.say(StartRound(1), 0)
    ann, bo, match_id = playing(site, one, seconds=5)
    everyone, table = (ann, bo, host, guest), host.state.match.started.match_id
    one.kill()
    guests.until(
        lambda: all(who.state.online and who.url == two.url for who in everyone), "them to find the other"
    )
    assert ann.state.match.latest.played > 30
    assert (guest.state.party.code, guest.state.party.round, guest.state.match.started.match_id) == (
        "PARTY",
        1,
        table,
    )
    finish(site, ann, bo, match_id)


@pytest.mark.logs_error("lease ran out", "the store failed")
@pytest.mark.long
def test_a_node_that_wakes_after_its_lease_gives_its_match_up_and_serves_again(site):
    (one, two), guests = site.start_two(), site.guests
    ann, bo, match_id = playing(site, one, seconds=5)
    with frozen(one):
        guests.until(
            lambda: all(who.state.online and who.url == two.url for who in (ann, bo)), "the takeover"
        )
    guests.until(lambda: "lease ran out" in one.log.read_text(), "it to notice")
    assert metrics(one)["fruitflip_rooms"] == 0
    assert guests.arrive(one.url, "Fan", Watch(ann.state.room.code)).url == two.url
    finish(site, ann, bo, match_id)
    guests.until(lambda: metrics(two)["fruitflip_other_nodes"] == 1, "it to take a new lease")


@pytest.mark.long
def test_sigterm_hands_a_match_over_to_the_tick_and_so_nodes_can_be_restarted_in_turn(site):
    (one, two), guests = site.start_two(), site.guests
    ann, bo, match_id = playing(site, one, seconds=5)
    fan = guests.arrive(one.url, "Fan", Watch(ann.state.room.code))
    played = ann.state.match.latest.played
    stop(one)
    guests.until(
        lambda: all(who.state.online and who.url == two.url for who in (ann, bo, fan)), "the handover"
    )
    assert ann.state.match.latest.played >= played and fan.state.match.started.match_id == match_id
    stop(two)
    again = site.start(port=one.port)
    guests.until(lambda: all(who.state.online and who.url == again.url for who in (ann, bo)), "the way back")
    finish(site, ann, bo, match_id)


@pytest.mark.logs_error("the store failed")
@pytest.mark.long
def test_while_postgresql_is_down_play_goes_on_and_no_lease_or_result_is_lost(site):
    (one, two), guests = site.start_two(), site.guests
    ann, bo, match_id = playing(site, one, seconds=8)
    cy, di = guests.duel(two.url, ("Cy", "Di"))
    line = ann.state.match, cy.state.match
    site.postgres.stop()
    try:
        guests.until(lambda: ann.state.match.saved, "the match to end")
        assert (
            ann.state.match.saved.save_status is SaveStatus.DELAYED
            and guests.arrive(two.url, "Ed", Browse()).state.lobby
        )
    finally:
        site.postgres.start()
    finish(site, ann, bo, match_id)
    site.seconds_pass(LEASE_SECONDS + 1)
    assert (ann.state.match, cy.state.match) == line and cy.state.match.is_live and di.url == two.url
    assert not any("lease ran out" in node.log.read_text() for node in (one, two))


@pytest.mark.logs_error("the store failed")
@pytest.mark.long
def test_a_node_says_so_and_lets_newcomers_play_while_postgresql_hangs_or_is_locked(site):
    node, guests = site.start(), site.guests
    with site.postgres.frozen():
        guests.duel(node.url)
        assert get(node.port, "/readyz") == (503, "the store is failing\n")
        assert metrics(node)["fruitflip_store_failing"] == 1
        guests.until(lambda: "not ready: the store is failing" in node.log.read_text(), "the log")
    guests.until(lambda: get(node.port, "/readyz")[0] == 200, "the store to be well")
    with site.locked("nodes"):
        guests.duel(node.url, ("Cy", "Di"))
        guests.until(lambda: get(node.port, "/readyz")[0] == 503, "the lock to show")
