"""Modified clients that lie about the tick on their screen, to have their clicks count as earlier."""

from msgspec.structs import replace

from fruitflip_shared.game.fruit import fruit_at
from fruitflip_shared.game.prediction import FieldAim
from fruitflip_shared.protocol.client_messages import Heartbeat

MOST_TICKS = 30


class Honest:
    """Stands between a bot and its session, and changes nothing."""

    def __init__(self, client):
        self.client, self.session = client, client.session
        self.send_click, self.send = client.session.click, client.session.say
        client.session.say = self.say

    def backdating(self, aim, screen):
        """Give the ticks by which to backdate a click."""
        return 0

    def click(self, aim, screen, now):
        """Send a click, aimed again for the tick that it claims. Gives its serial, and whether it lied."""
        claimed = screen._replace(tick=screen.tick - self.backdating(aim, screen))
        if isinstance(aim, FieldAim) and claimed != screen:
            claimed = claimed._replace(tick=max(claimed.tick, screen.snapshot.tick))
            if fruit := fruit_at(screen.fruits(), *aim):
                aim = FieldAim(*(getattr(claimed.fruits()[fruit.kind], axis) for axis in "xy"))
        return self.send_click(aim, claimed, now), claimed != screen

    def say(self, message, now):
        self.send(message, now)


class Always(Honest):
    """Backdates every click as far as it can."""

    def backdating(self, aim, screen):
        return MOST_TICKS


class InBursts(Honest):
    """Backdates clicks and heartbeats for three seconds in every fifteen."""

    def backdating(self, aim, screen):
        return MOST_TICKS * (self.client.world.now % 15 > 12)

    def say(self, message, now):
        if isinstance(message, Heartbeat):
            message = replace(message, seen=max(0, message.seen - self.backdating(None, None)))
        self.send(message, now)


class WhenItMatters(Honest):
    """Backdates only one click in twelve, and only one that takes a fruit or may make a pair."""

    lied_at = 0

    def backdating(self, aim, screen):
        match = self.session.state.match
        matters = isinstance(aim, FieldAim) or match.latest.boards[0].open[match.started.seat] is not None
        answered = match.latest.seats[match.started.seat].answered
        if not matters or answered < self.lied_at + 12:
            return 0
        self.lied_at = answered
        return MOST_TICKS


class WithinItsPing(Honest):
    """Backdates only by as much as the margin that its ping has for jitter."""

    def backdating(self, aim, screen):
        match = self.session.state.match
        margin_ms = match.latest.seats[match.started.seat].ping_ms - self.client.conditions.round_trip_ms
        return max(0, int(margin_ms * 60 / 1000))


class Flooding(Always):
    """Raises the delay with stale heartbeats, backdates a click, and hides both under fresh heartbeats."""

    def click(self, aim, screen, now):
        number = self.session.state.match.started.match
        for _ in range(4):
            self.send(Heartbeat(number, max(0, screen.tick - MOST_TICKS)), now)
        answer = super().click(aim, screen, now)
        for _ in range(16):
            self.send(Heartbeat(number, screen.tick + MOST_TICKS), now)
        return answer


class Withholding(WhenItMatters):
    """Sends heartbeats that carry no tick, so that its clicks are all that can be measured."""

    def say(self, message, now):
        self.send(Heartbeat() if isinstance(message, Heartbeat) else message, now)


LIARS = (Always, InBursts, WhenItMatters, WithinItsPing, Flooding, Withholding)
