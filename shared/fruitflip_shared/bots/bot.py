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
SWITCH_CHANCE = 0.2  # The chance, at each choice, of changing from cards to fruit or from fruit to cards.
SWITCH_COST = 1.4  # The first click after such a change takes this many times as long.


class Bot:
    """Plays any mode, from whatever boards and fruit its snapshots hold."""

    def __init__(self, skill: Skill, seat: int, settings: Settings, random: Random) -> None:
        """Create a bot for one seat of a new match."""
        self._skill = skill  # The bot's speed, aim and memory.
        self._seat = seat  # The bot's seat.
        self._has_turns = MODES[settings.mode].has_turns  # Whether a second card can end its turn.
        self._prices = settings.prices  # Valuable fruit are chosen more often.
        self._random = random  # Its own random numbers, which have nothing to do with the match's seed.
        self._recall = Recall(seat, settings.cards, skill.memory_seconds, random)  # Its memory of the board.
        self._target: CardAim | Fruit | None = None  # The card or the fruit that the bot will click next.
        self._awaited: int | None = None  # A card that was clicked, and has not shown its face.
        self._on_cards = random.choice((True, False))  # Whether it looks at the cards or at the fruit.
        self.wake_tick = 0  # It does nothing before this tick.

    def notice(self, snapshot: Snapshot) -> None:
        """Take in a snapshot. If the card that the bot clicked is now face up, the bot stops waiting."""
        for board in snapshot.boards:
            self._recall.notice(board, snapshot.played)
            if self._awaited is not None and any(up.card == self._awaited for up in board.up):
                self._awaited, self.wake_tick = None, snapshot.tick

    def act(self, prediction: Prediction) -> Aim | None:
        """Give a click if the bot's reaction time has passed, and choose its next target."""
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
        """Tell whether the bot may play. It waits while a mismatch shows, so that its opponent can look."""
        return snapshot.turn is None or (snapshot.turn.seat == self._seat and not snapshot.turn.mismatched)

    def _aim_at(self, target: Fruit, prediction: Prediction) -> FieldAim | None:
        """Click near where the fruit is now, unless it has been taken."""
        fruit = prediction.fruits()[target.kind]
        if fruit.appearance != target.appearance:
            return None
        x, y = (round(self._random.gauss(at, self._skill.aim_px * SUBPIXELS)) for at in (fruit.x, fruit.y))
        return FieldAim(min(max(x, 0), WIDTH), min(max(y, 0), HEIGHT))

    def _choose(self, prediction: Prediction, spent: Fruit | None) -> None:
        """Choose the next target. A known pair comes first. Otherwise it mostly keeps to cards or fruit."""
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
        """Give a card that is sure to lead to a pair, and a card whose face is not known."""
        return self._recall.sure_card(now, not self._has_turns), self._recall.new_card(now)

    def pick_fruit(self, prediction: Prediction, spent: Fruit | None) -> Fruit | None:
        """Choose a fruit at random, favouring high points. The fruit that was just clicked is left out."""
        fruits = [fruit for fruit in prediction.snapshot.fruits if spent is None or fruit.kind != spent.kind]
        weights = [max(1, self._prices.fruits[fruit.kind]) for fruit in fruits]
        return self._random.choices(fruits, weights)[0] if fruits else None
