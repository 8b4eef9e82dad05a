"""A bot player. It chooses a target, takes its time, clicks, and chooses again."""

from random import Random

from fruitflip_shared.bots.recall import Recall
from fruitflip_shared.bots.skill import Skill
from fruitflip_shared.game.fruit import HEIGHT, SUBPIXELS, WIDTH, Fruit
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.prediction import Aim, CardAim, FieldAim, Prediction
from fruitflip_shared.game.settings import Settings
from fruitflip_shared.game.snapshot import Snapshot
from fruitflip_shared.game.ticks import ticks_in

TIME_SPREAD = 0.25  # The standard deviation of the logarithm of a reaction time.
IDLE_TICKS = ticks_in(0.1)  # How soon to look again when there is nothing to do.
PATIENCE_TICKS = ticks_in(0.6)  # How long to wait for a face that may never come.
SWITCH_CHANCE = 0.2  # Of looking over to the cards from the fruit or back, at each choice.
SWITCH_COST = 1.4  # A first click over there takes this many times as long.


class Bot:
    """Plays any mode, from whatever boards and fruit its snapshots hold."""

    def __init__(self, skill: Skill, seat: int, settings: Settings, random: Random) -> None:
        """Prepare for a new match."""
        self._skill = skill  # How quick, accurate and retentive it is.
        self._seat = seat  # Its own.
        self._has_turns = MODES[settings.mode].has_turns  # If so, a second card ends its turn.
        self._prices = settings.prices  # Valuable fruit are chosen more often.
        self._random = random  # Its own random numbers, which have nothing to do with the match's seed.
        self._recall = Recall(seat, settings.cards, skill.memory_seconds, random)  # Its memory of the board.
        self._target: CardAim | Fruit | None = None  # What the hand is moving to.
        self._awaited: int | None = None  # A card that was clicked, and has not shown its face.
        self._on_cards = random.choice((True, False))  # Whether it looks at the cards or at the fruit.
        self.wake_tick = 0  # It does nothing before this tick.

    def notice(self, snapshot: Snapshot) -> None:
        """Take in a snapshot. The face that it waited for ends its wait."""
        for board in snapshot.boards:
            self._recall.notice(board, snapshot.played)
            if self._awaited is not None and any(up.card == self._awaited for up in board.up):
                self._awaited, self.wake_tick = None, snapshot.tick

    def act(self, prediction: Prediction) -> Aim | None:
        """Click if the hand has arrived, and choose what comes next."""
        if prediction.tick < self.wake_tick:
            return None
        target, self._target, self._awaited = self._target, None, None
        if not prediction.playing or not self._is_its_turn(prediction.snapshot):
            self.wake_tick = prediction.tick + IDLE_TICKS
            return None
        if isinstance(target, CardAim):
            self._awaited, self.wake_tick = target.card, prediction.tick + PATIENCE_TICKS
            return target
        if target is not None and (rest := prediction.snapshot.rest_left(self._seat, prediction.played)):
            self._target, self.wake_tick = target, prediction.tick + rest
            return None
        aim = None if target is None else self._aim_at(target, prediction)
        self._choose(prediction, spent=target)
        return aim

    def _is_its_turn(self, snapshot: Snapshot) -> bool:
        """Tell whether it may play. It leaves a mismatch in view, so that the other player can learn it."""
        return snapshot.turn is None or (snapshot.turn.seat == self._seat and not snapshot.turn.mismatched)

    def _aim_at(self, target: Fruit, prediction: Prediction) -> FieldAim | None:
        """Click near where the fruit is now, unless it has been taken."""
        fruit = prediction.fruits()[target.kind]
        if fruit.appearance != target.appearance:
            return None
        x, y = (round(self._random.gauss(at, self._skill.aim_px * SUBPIXELS)) for at in (fruit.x, fruit.y))
        return FieldAim(min(max(x, 0), WIDTH), min(max(y, 0), HEIGHT))

    def _choose(self, prediction: Prediction, spent: Fruit | None) -> None:
        """Set the hand moving. A sure pair comes first; otherwise it mostly stays with cards or fruit."""
        sure, new = self.pick_cards(prediction.played) if prediction.snapshot.boards else (None, None)
        card, fruit = new if sure is None else sure, self.pick_fruit(prediction, spent)
        was_on_cards = self._on_cards
        wants_cards = sure is not None or was_on_cards != (self._random.random() < SWITCH_CHANCE)
        self._on_cards = fruit is None or (card is not None and wants_cards)
        if self._on_cards and card is None:
            self.wake_tick = prediction.tick + IDLE_TICKS
            return
        self._target = (
            CardAim(self._recall.board.deal, card) if self._on_cards and card is not None else fruit
        )
        seconds = self._skill.card_seconds if self._on_cards else self._skill.fruit_seconds
        if card is not None and fruit is not None and self._on_cards != was_on_cards:
            seconds *= SWITCH_COST
        self.wake_tick = prediction.tick + ticks_in(seconds * self._random.lognormvariate(0, TIME_SPREAD))

    def pick_cards(self, now: int) -> tuple[int | None, int | None]:
        """Give a card that is sure to lead to a pair, and one worth exploring."""
        return self._recall.sure_card(now, not self._has_turns), self._recall.new_card(now)

    def pick_fruit(self, prediction: Prediction, spent: Fruit | None) -> Fruit | None:
        """Choose by price, among the fruit other than the one that it has just gone for."""
        fruits = [fruit for fruit in prediction.snapshot.fruits if spent is None or fruit.kind != spent.kind]
        weights = [max(1, self._prices.fruits[fruit.kind]) for fruit in fruits]
        return self._random.choices(fruits, weights)[0] if fruits else None
