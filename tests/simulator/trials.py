"""Single matches between chosen bots on chosen links, for the tests and the fairness benchmark."""

from collections import deque
from dataclasses import dataclass
from statistics import mean

from fruitflip_server.core.limits import MAX_DELAY_TICKS
from fruitflip_shared.bots.bot import Bot
from fruitflip_shared.game.fruit import HEIGHT, WIDTH, fruit_at
from fruitflip_shared.game.prediction import CardAim, FieldAim
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.game.snapshot import Scorecard
from fruitflip_shared.protocol.client_messages import Join
from fruitflip_shared.protocol.codec import read_client_message
from tests.simulator.liars import Honest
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
    """The arguments of its Conditions."""
    liar: type = Honest
    """What it tells the server of its ticks."""


@dataclass
class Click:
    """One click, as its player made it and as the server took it."""

    client: object
    aim: object
    screen: object
    """What was really on the screen."""
    made_at: float
    is_lie: bool = False
    judged: object = None
    gained_ticks: int = 0
    """How much sooner it took effect than if it had quoted that screen."""
    wait: float | None = None
    """The seconds until its answer came."""
    shown_ms: int | None = None
    """Its seat's ping in the snapshot that answered it."""


class WatchedWorld(World):
    """Also follows every click, from the screen to the server and back."""

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.clicks = {}  # By client and serial.

    def enter(self, name, request, entrant):
        client = self.add(
            name, request, Conditions(*entrant.conditions), bots_of(entrant.level, entrant.kind)
        )
        liar, handle, unanswered = entrant.liar(client), client.session.handle, deque()

        def watched_click(aim, screen, now):
            serial, is_lie = liar.click(aim, screen, now)
            if serial:
                self.clicks[client, serial] = Click(client, aim, screen, now, is_lie)
                unanswered.append(serial)
            return serial

        def watched_handle(event):
            handle(event)
            while unanswered and unanswered[0] <= (own := own_seat(client)).answered:
                click = self.clicks[client, unanswered.popleft()]
                click.wait, click.shown_ms = self.now - click.made_at, own.ping_ms

        client.session.click, client.session.handle = watched_click, watched_handle
        return client

    def receive(self, number, data):
        message, wire = read_client_message(data), self.wires.get(number)
        click = wire and self.clicks.get((wire.client, getattr(message, "serial", None)))
        if not click or not self.runner.is_live:
            return super().receive(number, data)
        compensator, queued = self.runner.compensator, len(self.runner.compensator._queue)
        super().receive(number, data)
        for pending in compensator._queue[queued:]:
            honest_due = max(click.screen.played + compensator.delay, compensator._clock + 1)
            click.judged, click.gained_ticks = pending.input, honest_due - pending.due
        return None


def own_seat(client):
    match = client.session.state.match
    return match.latest.seats[match.started.seat]


@dataclass
class Verdict:
    """What a trial came to, for its first entrant."""

    win: float
    """1, or a half for a draw, or 0."""
    scorecard: Scorecard
    true_hits: int
    """Clicks of both sides that were on a fruit on screen."""
    lost_hits: int
    """Those that were not judged to be on that fruit."""
    rivals_waits: list
    """For each card that the other entrant clicked, the seconds until its face came."""
    timings: list
    """For each of its own clicks: whether it was a lie, the ticks that it gained, and its shown ping."""
    result_ping_ms: int


def run_trial(mode, entrants, seed, equal_delay=True, seconds=None):
    """Play one match. The first entrant has the first seat on even seeds, and the second on odd ones."""
    world = WatchedWorld(seed, max_delay=MAX_DELAY_TICKS if equal_delay else 0)
    join, seat = Join(MatchOptions(mode, len(entrants), seconds)), seed % len(entrants)
    for number, entrant in enumerate(entrants[::-1] if seat else entrants):
        client = world.enter(f"Bot {number}", join, entrant)
        world.until(lambda client=client: client.session.state.room)
    match, first = world.match, world.clients[seat]
    world.until(lambda: match.outcome, seconds=3700)
    world.run(1)
    win = 0.5 if match.outcome.winner is None else float(match.outcome.winner == seat)
    answered = [click for click in world.clicks.values() if click.judged and click.wait is not None]
    return Verdict(
        win,
        match.outcome.scorecards[seat],
        *count_hits(world.clicks.values()),
        [click.wait for click in answered if click.client is not first and isinstance(click.aim, CardAim)],
        [(click.is_lie, click.gained_ticks, click.shown_ms) for click in answered if click.client is first],
        world.runner.ending.finished.pings_ms[seat],
    )


def count_hits(clicks):
    """Count the clicks that were on a fruit on screen, and those not judged to be on that very fruit."""
    on_field = [click for click in clicks if isinstance(click.aim, FieldAim)]
    hits = [
        (click.judged, fruit) for click in on_field if (fruit := fruit_at(click.screen.fruits(), *click.aim))
    ]
    lost = [not hit or (hit.target, hit.generation) != (fruit.kind, fruit.appearance) for hit, fruit in hits]
    return len(hits), sum(lost)


def gain_of_lies(lying, honest):
    """Give in ms a lie's mean gain, the lesser rise in ping, in play or in the result, and the rest."""
    lies = [
        (gain, shown, verdict.result_ping_ms)
        for verdict in lying
        for is_lie, gain, shown in verdict.timings
        if is_lie
    ]
    gain, shown, in_result = map(mean, zip(*lies, strict=True))
    usual = mean(shown for verdict in honest for _, _, shown in verdict.timings)
    rise = min(shown - usual, in_result - mean(verdict.result_ping_ms for verdict in honest))
    return gain * 1000 / 60, rise, gain * 1000 / 60 - max(0, rise)
