"""Single matches between chosen bots on chosen links, for the tests and the fairness benchmark."""

from dataclasses import dataclass

from fruitflip_server.core.limits import MAX_DELAY_TICKS
from fruitflip_shared.bots.bot import Bot
from fruitflip_shared.game.fruit import HEIGHT, WIDTH, fruit_at
from fruitflip_shared.game.prediction import CardAim, FieldAim
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import ClickField, Join
from fruitflip_shared.protocol.codec import read_client_message
from tests.simulator.network import Conditions
from tests.simulator.world import World, bots_of

TICKS_PER_CLICK_AT_THE_LIMIT = 6


class Blind(Bot):
    """Clicks anywhere, as fast as the rate limit allows."""

    def notice(self, snapshot):
        pass

    def act(self, prediction):
        if prediction.tick < self.wake_tick:
            return None
        self.wake_tick = prediction.tick + TICKS_PER_CLICK_AT_THE_LIMIT
        aims = [FieldAim(self._random.randrange(WIDTH), self._random.randrange(HEIGHT))] * bool(
            prediction.fruits()
        )
        for board in prediction.snapshot.boards:  # It does see which cards are face down.
            down = sorted(set(range(prediction.settings.cards)) - {up.card for up in board.up})
            aims += [CardAim(board.deal, self._random.choice(down))] if down else []
        return self._random.choice(aims) if aims else None


class Pouncer(Bot):
    """Turns no card that it does not know to be half of a pair."""

    def pick_cards(self, now):
        return super().pick_cards(now)[0], None


class CardsOnly(Bot):
    """Never looks at the field."""

    def pick_fruit(self, prediction, spent):
        return None


class FruitOnly(Bot):
    """Never looks at the board."""

    def pick_cards(self, now):
        return None, None


@dataclass
class Entrant:
    """One side of a trial."""

    level: str = "hard"
    kind: type = Bot
    conditions: tuple = ()
    """The arguments of its link's Weather."""


class WatchedWorld(World):
    """Also counts the clicks that were on a fruit on screen, and those not judged to be on that fruit."""

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.true_hits = self.lost_hits = 0
        self._on_fruit = {}  # By client and serial, the fruit that was under the pointer.

    def add(self, *arguments):
        client = super().add(*arguments)
        click = client.session.click

        def watched_click(aim, prediction, now):
            serial = click(aim, prediction, now)
            if serial and isinstance(aim, FieldAim) and (fruit := fruit_at(prediction.fruits(), *aim)):
                self._on_fruit[client, serial] = fruit
            return serial

        client.session.click = watched_click
        return client

    def receive(self, number, data):
        message, wire = read_client_message(data), self.wires.get(number)
        if not (wire and isinstance(message, ClickField) and (wire.client, message.serial) in self._on_fruit):
            return super().receive(number, data)
        compensator = self.runner.compensator
        queued = len(compensator._queue)
        super().receive(number, data)
        self.true_hits += 1
        shown = self._on_fruit[wire.client, message.serial]
        judged = [(pending.input.target, pending.input.generation) for pending in compensator._queue[queued:]]
        self.lost_hits += judged != [(shown.kind, shown.appearance)]
        return None


@dataclass
class Verdict:
    """What a trial came to, for its first entrant."""

    win: float
    """1, or a half for a draw, or 0."""
    standing: object
    true_hits: int
    """Of both sides."""
    lost_hits: int


def run_trial(mode, entrants, seed, equal_delay=True, seconds=None):
    """Play one match. The first entrant has the first seat on even seeds, and the second on odd ones."""
    world = WatchedWorld(seed, max_delay=MAX_DELAY_TICKS if equal_delay else 0)
    join, seat = Join(MatchOptions(mode, len(entrants), seconds)), seed % len(entrants)
    for number, entrant in enumerate(entrants[::-1] if seat else entrants):
        client = world.add(
            f"Bot {number}", join, Conditions(*entrant.conditions), bots_of(entrant.level, entrant.kind)
        )
        world.until(lambda client=client: client.session.state.room)
    match = world.match
    world.until(lambda: match.outcome, seconds=3700)
    win = 0.5 if match.outcome.winner is None else float(match.outcome.winner == seat)
    return Verdict(win, match.outcome.standings[seat], world.true_hits, world.lost_hits)
