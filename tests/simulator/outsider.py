"""Someone with no code, who asks for everything throughout a storm, and must learn nothing private."""

from itertools import cycle
from random import Random

from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol import client_messages as up
from fruitflip_shared.protocol.auth import Identity
from fruitflip_shared.protocol.deck_messages import AskPicture, Picture
from fruitflip_shared.protocol.listings import ReplayFile
from fruitflip_shared.protocol.party_commands import CloseParty
from fruitflip_shared.protocol.server_messages import Finished, RoomState, Started
from fruitflip_shared.replay import read_replay
from tests.simulator.decks import photos
from tests.simulator.network import Conditions
from tests.simulator.world import HERE, Client

NAME = "Outsider"
SECONDS_BETWEEN_REQUESTS = 0.7
WHOLE_BOARD = MatchOptions("memory", 1, cards=36)
GUESSED_SECRET = bytes(16)
PICTURE = next(iter(photos().pictures))


class Outsider:
    """It is given every match's id and every table's code, which are worth nothing without the party's."""

    def __init__(self, world):
        self.world = world
        random = Random(world.seed)  # Its own, so that it changes nothing in the storm.
        identity = Identity(NAME.encode().ljust(32), NAME)
        self.client = Client(world, identity, up.Browse(), Conditions(), None, HERE, random)
        self.key = self.client.identity.key
        self.front_pages = []
        self.told = set()  # The codes that it has typed itself, which a refusal may repeat.
        self._requests = self._everything()
        self._ask_later()

    def _ask_later(self):
        self.world.scheduler.at(self.world.now + SECONDS_BETWEEN_REQUESTS, self.ask)

    def ask(self):
        if self.client.is_running:
            if self.client.is_connected:
                self._say(next(self._requests))
                self.front_pages.append(repr(self.world.server.summary()))
            self._ask_later()

    def _say(self, request):
        """Ask, and get the allowance back, so that no request of a long storm is left unanswered."""
        self.client.say_at_once(request)
        throttle = self.world.server.dispatcher.throttle
        throttle.budgets = {name: budget for name, budget in throttle.budgets.items() if name[0] != self.key}

    def _everything(self):
        """Go round and round through every kind of request."""
        world = self.world
        for mode in cycle(MODES):
            yield from (up.Browse(), up.Watch(), AskPicture(PICTURE), up.Browse(), up.AskRanking(mode))
            yield from (up.AskReplay(match_id) for match_id in list(world.runners)[-2:])
            tables = [
                table.code for party in world.server.registry.parties.values() for table in party.match_rooms
            ]
            for code in tables[:1]:
                self.told.add(code)
                yield from (up.Watch(code), AskPicture(PICTURE))
            if world.is_personal:
                yield from (up.Join(WHOLE_BOARD), AskPicture(PICTURE), up.Leave())
            if world.server.registry.parties:
                yield from (up.Host(GUESSED_SECRET), AskPicture(PICTURE), CloseParty())

    def ask_once_more(self):
        """Ask for every leaderboard and every replay, now that all results are stored."""
        self.world.until(lambda: self.client.is_connected)
        for request in (*map(up.AskRanking, MODES), *map(up.AskReplay, self.world.runners)):
            self._say(request)
            self.world.run(0.05)

    def check(self):
        world, private, client = self.world, self.world.private, self.client
        replays = [message.replay for message in client.heard_of(Finished)]
        replays += [message.data for message in client.heard_of(ReplayFile)]
        learned = repr((client.messages(), [read_replay(file).players for file in replays], self.front_pages))
        for name in private.names:
            assert f"'{name}'" not in learned, "an outsider learned a private name"
        for code in private.codes | (
            world.codes - self._own_codes() if private.has_only_private_rooms else set()
        ):
            assert code in self.told or f"'{code}'" not in learned, "an outsider learned a private code"
        if world.is_personal:
            assert not any(started.pairs for started in client.heard_of(Started)), "an outsider saw a card"
            assert not any(state.sample for state in client.heard_of(RoomState)), "an outsider saw a card"
            assert not any(picture.data for picture in client.heard_of(Picture)), "an outsider saw a card"
        if private.has_only_private_rooms:
            assert all(started.seat is not None for started in client.heard_of(Started)), (
                "an outsider watched"
            )

    def _own_codes(self):
        return {state.code for state in self.client.heard_of(RoomState) if state.seat is not None}
