"""Kill a real server at random moments, while bots play on it. Is any saved result lost, or doubled?"""

import argparse
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, nullcontext
from pathlib import Path
from random import Random
from time import perf_counter

from tqdm import tqdm

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))  # The server's harness lives with the tests.

from crowd import HANG_SECONDS, Guest, Surroundings, step_all

from fruitflip_client.session.match_state import MatchState
from fruitflip_client.session.session import Session
from fruitflip_shared.errors import ErrorCode
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.settings import DUEL, MIN_SECONDS, MatchOptions
from fruitflip_shared.game.ticks import TICKS_PER_SECOND
from fruitflip_shared.protocol.client_messages import (
    AnswerChallenge,
    Browse,
    ChallengePlayer,
    Join,
    StartRound,
)
from fruitflip_shared.protocol.listings import PartyState
from fruitflip_shared.protocol.party_commands import PartySwitch, RestartParty, SetPartySwitch
from fruitflip_shared.protocol.server_messages import SaveStatus
from fruitflip_shared.replay import read_replay
from tests.end_to_end.processes import Process, serving

ROOMS = 10
PARTY_PLAYERS = 4
PARTY_ROUNDS = 3
PARTY_SWITCHES = (PartySwitch.LOCKED, PartySwitch.MADE_UP_NAMES)
SECONDS_UP = (0, 9)  # From the moment that it listens. Reconnecting and the countdown take about five.
RETURN_SECONDS = 20
HANG_EVERY = 5  # One kill in so many comes while the store hangs.
CHORE_SECONDS = 0.5  # How often the host and the challengers act.
SHORT_MATCHES = [MatchOptions(mode, DUEL, MIN_SECONDS) for mode in MODES]


class Trial:
    """The players, and all that they have been told."""

    def __init__(self, url: str) -> None:
        """Fill the rooms, whose matches differ in length so that they end apart, a party and the lobby."""
        each_room = [
            MatchOptions(list(MODES)[room % len(MODES)], DUEL, MIN_SECONDS + room // len(MODES))
            for room in range(ROOMS)
        ]
        self._seated = [  # Two for each room.
            Guest(url, Join(options, f"ROOM{room}"))
            for room, options in enumerate(each_room)
            for _ in range(DUEL)
        ]
        party = Join(MatchOptions("table", DUEL, MIN_SECONDS), "PARTY", rounds=PARTY_ROUNDS)
        self._party = [Guest(url, party) for _ in range(PARTY_PLAYERS)]  # The first to arrive leads it.
        self._challengers = [Guest(url, Browse()) for _ in range(DUEL)]  # They meet in the lobby.
        self.saved: dict[str, bytes] = {}  # By match, each replay that was announced as saved.
        self.setbacks: list[int] = []  # The ticks of play that each returning player found undone.
        self._unstored: set[MatchState | None] = set()  # What was on screen at a kill during a hang.
        self.rounds: set[tuple[int, int]] = set()  # The party's that were played out, with its restarts.
        self.challenged: set[str] = set()  # The matches that came of a challenge.
        self.faults: set[str] = set()  # What else was wrong.
        self._matches: dict[Guest, MatchState | None] = {}  # The one that each guest had at the last look.
        self.deck: str | None = None  # The id of a deck that the rooms have yet to be given.
        self._chores_at = 0.0  # When the host and the challengers act next.

    def run(self, seconds: float) -> None:
        """Play, and go on to another match after each result that is saved."""
        guests, end = [*self._seated, *self._party, *self._challengers], perf_counter() + seconds
        while (now := perf_counter()) < end:
            step_all(guests)
            for guest in guests:
                self._follow(guest)
            if now >= self._chores_at:
                self._chores_at = now + CHORE_SECONDS
                self._do_chores(now)

    def excuse_setbacks(self) -> None:
        """Count no setback of the matches as they are now, since a store that hangs has not taken them."""
        self._unstored.update(self._matches.values())

    def _follow(self, guest: Guest) -> None:
        """Note what one player has been told. A kill may rightly take a challenge back."""
        session, before = guest.session, self._matches.get(guest)
        match = self._matches[guest] = session.state.match
        if session.error or (_is_turned_away(session) and guest in self._seated):
            sys.exit(f"A player was turned away: {session.error or 'their seat is gone'}")
        if match and before and match is not before and match.started.match_id == before.started.match_id:
            if before not in self._unstored:
                self.setbacks.append(max(0, before.latest.played - match.latest.played))
            if match.started.pairs != before.started.pairs:
                self.faults.add("A match came back with other cards.")
        if match and match.finished and _is_saved(guest):
            self.saved[match.started.match_id] = match.finished.replay

    def _do_chores(self, now: float) -> None:
        """Ask for rematches, lead the party, and make and accept a challenge."""
        self._hand_out_deck(now)
        for guest in filter(_is_saved, self._seated):
            guest.pilot.ask_for_rematch(now)
        for session in (guest.session for guest in self._party):
            if session.state.online and (party := session.state.party) and party.in_control:
                self._lead(session, party, now)
        for guest in filter(_is_saved, self._challengers):
            self.challenged.add(guest.session.state.result.replay.match_id)
            guest.session.ask(Browse(), now)
        sender, receiver = (guest.session for guest in self._challengers)
        if offer := receiver.state.offers.received:
            receiver.say(AnswerChallenge(offer.number, accepts=True), now)
        elif sender.state.lobby and receiver.state.lobby:
            options = SHORT_MATCHES[len(self.challenged) % len(SHORT_MATCHES)]
            sender.say(ChallengePlayer(receiver.state.name, options), now)

    def _hand_out_deck(self, now: float) -> None:
        """Give a new deck to the party and to every room with cards, once their players are all back."""
        sessions = [guest.session for guest in (*self._seated, *self._party)]
        if self.deck is not None and all(session.state.online for session in sessions):
            for session in sessions:
                room, party = session.state.room, session.state.party
                if party.in_control if party else room and room.may_use_deck:
                    session.use_deck(self.deck, now)
            self.deck = None

    def _lead(self, host: Session, party: PartyState, now: float) -> None:
        """Set the switches once, and start each round when all are here. The standings must add up."""
        is_set = set(party.switches) == set(PARTY_SWITCHES)
        if party.round and not is_set:
            self.faults.add("The party lost what its host had set.")
        if party.is_round_live or sum(row.present for row in party.rows) < PARTY_PLAYERS:
            return
        if any(row.wins + row.draws + row.losses != party.round for row in party.rows):
            self.faults.add("The party's standings do not follow from its rounds.")
        self.rounds |= {(party.restarts, party.round)} if party.round else set()
        for switch in () if is_set or party.round else PARTY_SWITCHES:
            host.say(SetPartySwitch(switch, is_on=True), now)
        host.say(RestartParty() if party.is_over else StartRound(party.round + 1), now)


def _is_turned_away(session: Session) -> bool:
    """Tell whether a player has been refused. A store that hangs may rightly fail to load a deck."""
    refusal = session.take_refusal()
    return refusal is not None and refusal.code != ErrorCode.LIBRARY_FAILED


def _is_saved(guest: Guest) -> bool:
    """Tell whether a player is looking at a result that has been saved."""
    state = guest.session.state
    saved = state.match.saved if state.online and state.match else None
    return saved is not None and saved.save_status is SaveStatus.SAVED


def report(trial: Trial, around: Surroundings, kills: int) -> bool:
    """Compare the database with what was announced, and tell whether all is as it should be."""
    with closing(sqlite3.connect(around.database)) as connection:
        stored = dict(connection.execute("SELECT id, replay FROM matches"))
        [(counted,)] = connection.execute("SELECT sum(wins + draws + losses) FROM rivalries")
    lost = sum(stored.get(match) != file for match, file in trial.saved.items())
    doubled = counted // DUEL - len(stored)
    unfinished = sum(read_replay(file).outcome.ended in ("forfeit", "void") for file in stored.values())
    setback = max(trial.setbacks, default=0) / TICKS_PER_SECOND
    print(f"{kills} kills; {len(trial.saved)} announced as saved; {lost} lost; {doubled} doubled")
    print(f"{unfinished} of {len(stored)} stored matches were forfeited or void")
    print(
        f"{len(trial.setbacks)} returns after a kill with the store well; set back by up to {setback:.2f} s"
    )
    print(f"{around.hangs} kills while the store hung; /readyz hid {around.unreported_hangs} of those hangs")
    print(f"{len(trial.rounds)} party rounds; {len(trial.challenged)} challenges", *trial.faults, sep="\n")
    return not (lost or doubled or unfinished or around.unreported_hangs or trial.faults)


def kill(server: Process, trial: Trial, around: Surroundings, while_hung: bool) -> None:
    """Kill the server now, or once its store has hung for a while."""
    with around.hung_store() if while_hung else nullcontext():
        if while_hung:
            trial.run(HANG_SECONDS)
            around.check_hang_is_reported(server.url)
            trial.excuse_setbacks()
        server.kill()
        server.wait()


def main() -> None:
    """Run the trial, and fail if it does."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100, metavar="N", help="about 7 s each (%(default)s)")
    kills, random, trial, port = parser.parse_args().kills, Random(), None, 0
    with tempfile.TemporaryDirectory() as folder:
        around = Surroundings(folder)
        for life in tqdm(range(kills + 1), unit="kill"):
            with serving(port=port, stderr=subprocess.DEVNULL) as server:
                trial, port = trial or Trial(server.url), server.url.rpartition(":")[2]
                around.change_deck(server.url, random)
                trial.deck = around.deck
                trial.run(random.uniform(*SECONDS_UP) if 0 < life < kills else RETURN_SECONDS)
                if life < kills:
                    kill(server, trial, around, while_hung=(life + 1) % HANG_EVERY == 0)
        sys.exit(not report(trial, around, kills))


if __name__ == "__main__":
    main()
