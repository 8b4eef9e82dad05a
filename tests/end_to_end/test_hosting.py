"""Hosting, being found, and a party."""

import asyncio
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from itertools import cycle
from random import Random
from time import perf_counter

import pytest

from fruitflip_client.hosting.child_server import ChildServer
from fruitflip_client.network.client import Client
from fruitflip_client.session.autopilot import Autopilot
from fruitflip_shared.bots.bot import Bot
from fruitflip_shared.bots.skill import SKILLS
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.address import read_address
from fruitflip_shared.protocol.auth import Identity
from fruitflip_shared.protocol.client_messages import Join, StartRound
from tests.end_to_end.hosting import Guests
from tests.end_to_end.processes import SERVER, fruitflip, running, serving, wait_for
from tests.server.core.test_party_control import COMMANDS as HOST_COMMANDS

SEARCH = """
from fruitflip_client.network.discovery import find_server
from fruitflip_client.errors import UserError
try:
    print(find_server().url)
except UserError as error:
    print(error)
"""
LOAD_PAGE = """
import http.client, sys
connection = http.client.HTTPConnection(sys.argv[1], 8765)
connection.request("GET", "/")
print(ascii(connection.getresponse().read()))
"""
NOT_FOUND = "No game was found on this computer or the local network"


@pytest.mark.parametrize(
    ("environment", "flags", "found"),
    [
        ((), (), "ws://192.168.77.1:8765"),
        (("FRUITFLIP_DISCOVERY=off",), (), NOT_FOUND),
        ((), ("--host", "127.0.0.1"), NOT_FOUND),
    ],
    ids=["announced", "switched off", "on loopback"],
)
@pytest.mark.long
def test_another_computer_finds_a_server_only_if_it_announces_itself(lan, home, environment, flags, found):
    host, guest = lan.computer(home), lan.computer(home)
    with running(*host, *environment, *SERVER, "--database", "none", *flags) as server:
        assert "0.0.0.0" not in server.stdout.readline()
        assert fruitflip("-c", SEARCH, command=(*guest, sys.executable)).stdout.startswith(found)


def test_a_host_hears_of_the_first_visit_from_another_computer_and_of_a_new_network(lan, home):
    def load_page(computer, address):
        return fruitflip("-c", LOAD_PAGE, address, command=(*computer, sys.executable)).stdout

    host, guest = lan.computer(home), lan.computer(home)
    with running(*host, *SERVER, "--child", "--database", "none", stdin=subprocess.PIPE) as server:
        server.stdout.readline()
        assert server.stdout.readline().startswith("reachable home ws://192.168.77.1:8765 loopback")
        assert load_page(host, "192.168.77.1")  # Which is no visit, so the next line is of the change.
        for verb, address in (("delete", "192.168.77.1/24"), ("add", "192.168.77.9/24")):
            subprocess.run([*host, "ip", "address", verb, address, "dev", "wlan0"], check=True)
        while "192.168.77.9" not in (line := server.stdout.readline()):
            assert line.startswith("reachable loopback")
        assert "http://192.168.77.9:8765/" in load_page(host, "127.0.0.1")
        assert load_page(guest, "192.168.77.9") and server.stdout.readline() == "reached\n"
        assert fruitflip("-c", SEARCH, command=(*guest, sys.executable)).stdout == "ws://192.168.77.9:8765\n"


@pytest.mark.long
def test_a_newcomer_hosts_is_found_and_played_and_watches_the_replay(lan, desktop, home):
    host, guest = (desktop.open(prefix=lan.computer(home)) for _ in range(2))
    for window, name in ((host, "Ann"), (guest, "Bo")):
        window.sees("What is your name?")
        window.type(name)
        window.key("Return")
    host.press("A friend", "Host")
    host.press("Got it")
    host.sees("http://192.168.77.1:8765/#")
    assert "same Wi-Fi" in host.text and "another window on this computer" in host.text
    assert "Nobody has reached this computer yet" in host.text
    guest.press("A friend", "Join")
    guest.sees("Ann's game")
    guest.press("Join")
    guest.sees("Ann (1000?) is waiting")
    host.sees("Someone has reached this computer")
    guest.press("Join")
    guest.press("Got it", "Ready")
    host.press("Ready")
    guest.reaches("PLAYING")
    guest.turn(0)
    guest.key("Escape")
    guest.press("Leave")
    host.sees("Your rating is now")
    host.press("More", "Lobby")
    host.sees("Quick match")
    host.press("More", "History")
    host.sees("Beat Bo")
    host.press("Replay")
    host.sees("The end of the replay")
    assert "Ann wins by forfeit" in host.text
    guest.press("A friend", "Join")
    guest.wait(lambda: guest.text.count("Ann's game") == 2, "the game among the recent ones too")


@pytest.mark.long
def test_a_second_host_is_told_of_the_database_and_of_the_port(lan, desktop, home):
    computer = lan.computer(home)
    desktop.open("host", "fruit", prefix=computer).sees("Waiting for a player")
    second = desktop.open("host", "fruit", prefix=computer)
    second.press("Host without saving")
    second.sees("was taken, so this game is on 8766")
    assert "192.168.77.1:8766/#" in second.text


@pytest.mark.long
async def test_a_party_of_31_clients_from_one_address_of_whom_only_the_host_is_obeyed():
    def connect(number, request):
        return Client(Identity(os.urandom(32), f"Pupil {number}"), lambda: read_address(server.url), request)

    def new_bot(started):
        return Bot(SKILLS["hard"], started.seat, started.settings, Random())

    async def play_until(condition):
        while not condition():
            for client, pilot in zip(clients, pilots, strict=True):
                client.pump()
                pilot.drive(perf_counter())
            await asyncio.sleep(0.01)

    with serving() as server:
        clients = [
            connect(number, Join(MatchOptions("medley", 2, 5), "CLASS", rounds=1)) for number in range(31)
        ]
        pilots, sessions = (
            [Autopilot(client.session, new_bot) for client in clients],
            [client.session for client in clients],
        )
        async with asyncio.timeout(60):
            await play_until(
                lambda: all(
                    session.state.party and len(session.state.party.rows) == 31 for session in sessions
                )
            )
            pupils = [session for session in sessions if not session.state.party.in_control]
            for session, command in zip(pupils, cycle(HOST_COMMANDS)):
                session.say(command, perf_counter())
            await play_until(lambda: all(session.refusal for session in pupils))
            assert [session.refusal.code for session in pupils] == ["not-the-host"] * 30
            for session in sessions:
                session.say(StartRound(1), perf_counter())
            await play_until(
                lambda: all(
                    session.state.party.round == 1 and not session.state.party.match_rooms
                    for session in sessions
                )
            )
        for client in clients:
            client.end()
    assert [row.wins + row.draws + row.losses for row in sessions[0].state.party.rows] == [1] * 31
    assert {session.state.result.replay.outcome.ended for session in sessions} == {"time"}


def test_a_hosted_server_that_is_killed_comes_back_on_its_port_until_it_is_stopped():
    child = ChildServer(host="127.0.0.1", port=0)
    try:
        url, killed = child.locate().url, child._process
        with Guests() as guests:
            ann = guests.arrive(url, "Ann")
            killed.kill()
            guests.until(lambda: not ann.state.online, "the loss")
            guests.until(lambda: ann.state.online, "the return")
        assert child.is_running and child.locate().url == url
    finally:
        child.stop()
    wait_for(lambda: not child.is_running, "the end")


def test_a_result_that_was_seen_survives_a_kill_at_that_moment(tmp_path):
    database = ("--database", tmp_path / "server.db")
    with Guests() as guests:
        with serving(*database) as server:
            ann, _ = guests.duel(server.url, seconds=5)
            guests.until(lambda: ann.state.match.finished, "the result")
            server.kill()
        seen = ann.state.match.finished.replay
    with closing(sqlite3.connect(tmp_path / "server.db")) as connection:
        assert connection.execute("SELECT replay FROM matches").fetchall() == [(seen,)]
