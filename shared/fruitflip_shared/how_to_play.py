"""What introduces a mode to a player: the steps of its "How to play", and the pictures of its emblem.

Both follow from what the mode says about itself, so a new mode needs no entry here. Each client draws them.
"""

from collections.abc import Iterator

from fruitflip_shared.game.modes import MODES, prices_of
from fruitflip_shared.game.modes.base import Mode
from fruitflip_shared.game.settings import Prices

TURN_STEPS = ("first-card", "second-card", "other-turn", "go-again")
# Each mode that has a board takes the next of these faces for its emblem.
EMBLEM_FACES = ("cat", "fish", "owl", "sun", "turtle", "crown", "mushroom", "key")
RIVALS_CARD = "faces/rocket"
FACE_DOWN = "back"


def step_names(name: str, gentle: bool) -> tuple[str, ...]:
    """Name the steps that explain a mode. A step's sentence is `lesson.STEP` in the catalogue."""
    mode = MODES[name]
    prices = prices_of(mode, gentle)
    cards = _card_steps(mode, prices) if mode.has_board else ()
    return (*cards, *(_fruit_steps(mode, prices) if mode.has_field else ()))


def _card_steps(mode: type[Mode], prices: Prices) -> Iterator[str]:
    """Name the steps that explain a board."""
    if mode.has_turns:
        yield from TURN_STEPS
        return
    yield "open"
    yield "mismatch" if mode.scores_time or prices.mismatch >= 0 else "priced-mismatch"
    yield "pair" if mode.scores_time or prices.pair <= 0 else "priced-pair"
    if is_contested_board(mode):
        yield "shield"


def _fruit_steps(mode: type[Mode], prices: Prices) -> Iterator[str]:
    """Name the steps that explain a field. Beside a board, there is room for only the most important."""
    smallest, *others = prices.fruits
    yield "fruit"
    if not mode.has_board and smallest > max(others):
        yield "small-fruit"
    if prices.bounce < 0 or prices.collision < 0:
        yield "penalties"


def is_contested_board(mode: type[Mode]) -> bool:
    """Tell whether a mode is only a board, on which both players click at the same time."""
    return mode.has_board and not (mode.has_field or mode.has_turns or mode.has_private_boards)


def emblem_cards(name: str) -> tuple[str, ...]:
    """Name the pictures of the cards in a mode's emblem. If the mode has a field, fruit go beside them."""
    mode = MODES[name]
    if not mode.has_board:
        return ()
    place = [each for each in MODES.values() if each.has_board].index(mode)
    face = f"faces/{EMBLEM_FACES[place % len(EMBLEM_FACES)]}"
    if mode.has_field:
        return (face,)
    if mode.has_turns:
        return (face, face)
    return (face, FACE_DOWN, face if mode.has_private_boards else RIVALS_CARD)
