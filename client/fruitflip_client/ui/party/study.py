"""The study before a round: its pairs face up, side by side."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from fruitflip_client.session.flips import Card
from fruitflip_client.session.pictures import Pictures
from fruitflip_client.ui.state.host_faces import HostCards
from fruitflip_client.ui.state.preferences import Preferences
from fruitflip_client.ui.views.cards import draw_card, side_showing
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.devices import Sound
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.sheets import draw_sheet
from fruitflip_shared.protocol.deck_messages import CardPair

PAIR_GAP = (24, 10)  # Between pairs: across, and down.
TWIN_GAP = 2  # Between the two cards of a pair.
NARROWEST = 1  # The least width of a card with words, as a multiple of its height.
WIDEST = 1.7  # Its greatest width.
STAGGER_SECONDS = 0.06  # Each pair turns up so long after the last.


class PairSize(NamedTuple):
    """The size of a pair's two cards."""

    front: float
    """The front's width."""
    back: float
    """The back's width."""
    height: float
    """The height of both."""


class Study:
    """The pairs to study. Each turns up once its pictures have come."""

    def __init__(self, pictures: Pictures, preferences: Preferences) -> None:
        """Create a study with no pairs."""
        self.pairs: tuple[CardPair, ...] = ()  # The pairs that are shown.
        self._cards = HostCards(pictures)  # What each card shows.
        self._preferences = preferences  # Says whether cards may move, and plays sounds.
        self._flips: list[Card] = []  # How far each pair has turned.
        self._age = 0.0  # Seconds since the pairs were laid out.

    def advance(self, pairs: tuple[CardPair, ...], seconds: float) -> bool:
        """Take in the pairs to show, advance by one frame, and tell whether more frames must be drawn."""
        if pairs != self.pairs:
            self.pairs, self._flips, self._age, seconds = pairs, [Card() for _ in pairs], 0, 0
            if pairs:
                self._preferences.play_sound(Sound.FLIP)
        self._age += seconds
        before = [flip.turn for flip in self._flips]
        for position, (pair, flip) in enumerate(zip(pairs, self._flips, strict=True)):
            is_loading = any(map(self._cards.pictures.is_awaited, (pair.front, pair.back)))
            if self._age >= position * STAGGER_SECONDS and not is_loading:
                flip.server_face = position
            flip.advance(seconds)
        return self._age < len(pairs) * STAGGER_SECONDS or before != [flip.turn for flip in self._flips]

    def draw(self, canvas: Canvas, sheet: Rect) -> None:
        """Draw every pair on a sheet."""
        draw_sheet(canvas, sheet)
        are_wide = [
            not all(pair.front.picture for pair in self.pairs),
            not all(pair.back.picture for pair in self.pairs),
        ]
        places = lay_out_pairs(len(self.pairs), sheet.grown(-theme.RADIUS), are_wide)
        for position, (pair, flip, rects) in enumerate(zip(self.pairs, self._flips, places, strict=True)):
            for side, rect in enumerate(rects):
                art = side_showing(self._cards.of_pair(pair, side, position), flip.turn, are_wide[side])
                draw_card(canvas, art, rect, flip.turn, self._preferences.reduced_motion)


def lay_out_pairs(count: int, area: Rect, are_wide: Sequence[bool]) -> list[tuple[Rect, Rect]]:
    """Place some pairs in the middle of an area, in the grid that makes their cards largest.

    `are_wide` says whether any front has words, and whether any back has.
    """
    sizes = {
        columns: _pair_size(area, columns, ceil(count / columns), are_wide) for columns in range(1, count + 1)
    }
    columns = max(
        sizes, key=lambda columns: (sizes[columns].front + sizes[columns].back) * sizes[columns].height
    )
    (front, back, height), rows = sizes[columns], ceil(count / columns)
    width, places = front + TWIN_GAP + back, []
    for position in range(count):
        row, column = divmod(position, columns)
        in_row = min(columns, count - row * columns)
        across = (column - (in_row - 1) / 2) * (width + PAIR_GAP[0])
        down = (row - (rows - 1) / 2) * (height + PAIR_GAP[1])
        both = Rect.around(area.centre, width, height).moved(across, down)
        places.append((both._replace(width=front), both._replace(x=both.right - back, width=back)))
    return places


def _pair_size(area: Rect, columns: int, rows: int, are_wide: Sequence[bool]) -> PairSize:
    """Give the size of a pair in a grid. A picture keeps its shape, and words take the width that is left."""
    width = (area.width + PAIR_GAP[0]) / columns - PAIR_GAP[0] - TWIN_GAP
    narrowest = sum(NARROWEST if is_wide else 1 / theme.CARD_ASPECT for is_wide in are_wide)
    height = min((area.height + PAIR_GAP[1]) / rows - PAIR_GAP[1], width / narrowest) // 2 * 2
    spare = (width - height * narrowest) / max(1, sum(are_wide))
    for_words = min(height * NARROWEST + spare, height * WIDEST)
    front, back = ((for_words if is_wide else height / theme.CARD_ASPECT) // 2 * 2 for is_wide in are_wide)
    return PairSize(front, back, height)
