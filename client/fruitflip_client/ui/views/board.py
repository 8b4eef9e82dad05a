"""A board of cards on screen."""

from fruitflip_client.session.flips import DOWN, Card
from fruitflip_client.ui.state.deck_choice import DeckChoice
from fruitflip_client.ui.views.card_layout import fit_into, lay_out, widen
from fruitflip_client.ui.views.cards import (
    HOLD_LINE,
    HOVER_LIFT,
    draw_card,
    draw_outline,
    shaped,
    side_showing,
    sparkles,
)
from fruitflip_client.ui.views.decorations import draw_seat_mark
from fruitflip_client.ui.views.effects import Effects, FloatingText
from fruitflip_client.ui.views.scene import Scene
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Art, Canvas
from fruitflip_client.ui.widgets.controls import draw_focus, nearest
from fruitflip_client.ui.widgets.devices import Sound
from fruitflip_client.ui.widgets.geometry import Point, Rect
from fruitflip_shared.conclusions.figures import signed
from fruitflip_shared.conclusions.viewer import addressed_seat
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.modes.table import SHIELD_TICKS
from fruitflip_shared.game.prediction import CardAim
from fruitflip_shared.game.settings import DUEL, NO_HANDICAP, SOLO, Venue
from fruitflip_shared.game.snapshot import BoardView, CardUp, Snapshot
from fruitflip_shared.protocol.server_messages import Started

BADGE_SIZE = 24
BADGE_MARK_SIZE = 14
SHIELD_SIZE = 34
SHIELD_LINE = 5
CURSOR_MARGIN = 7


class BoardPanel:
    """One board on screen. It turns and draws the cards, and finds the card under a click."""

    def __init__(self, started: Started, area: Rect, effects: Effects, index: int, decks: DeckChoice) -> None:
        """Create a board in an area, with every card face down."""
        self._started = started  # The players and the settings of the match.
        self._index = index  # This board's index among a snapshot's boards.
        self._effects = effects  # Where pairs and mismatches are shown.
        settings = started.settings
        # Players on a network must see the same grid, so only a local game fills the area. Memory never does.
        is_local = settings.players == SOLO or settings.venue is not Venue.NETWORK
        fills = is_local and not MODES[settings.mode].has_private_boards
        self.rects = lay_out(settings.cards, area, fills)  # Each card's rectangle.
        self._faces = decks.faces_for(started)  # What each face shows.
        self._is_wide = self._faces.has_words  # Whether the cards are wider than their pictures.
        if self._is_wide:
            self.rects = widen(self.rects, area)
        self.cards = [Card() for _ in self.rects]  # How far each card has turned.
        self.cursor: int | None = None  # The card that the keyboard is on, once an arrow has been pressed.
        self._board: BoardView | None = None  # The board in the latest snapshot.
        # Whether two players share the board.
        self._is_shared = settings.players == DUEL and not MODES[settings.mode].has_private_boards

    def move_into(self, area: Rect) -> None:
        """Move the cards into an area, and hide the cursor."""
        self.rects, self.cursor = fit_into(self.rects, area), None

    def aim(self, point: Point) -> CardAim | None:
        """Give the card at a point."""
        card = next((card for card, rect in enumerate(self.rects) if rect.holds(point)), None)
        return None if card is None or self._board is None else CardAim(self._board.deal, card)

    def clicked(self, aim: CardAim, serial: int) -> None:
        """Start to turn a card."""
        if self.cards[aim.card].server_face is None:
            self._effects.preferences.play_sound(Sound.FLIP)
        self.cards[aim.card].click = serial

    def move_cursor(self, direction: tuple[int, int]) -> None:
        """Move the cursor as an arrow key says. The first press only makes the cursor appear."""
        rect = (
            self.rects[0] if self.cursor is None else nearest(self.rects, self.rects[self.cursor], direction)
        )
        self.cursor = self.rects.index(rect)

    def receive(self, snapshot: Snapshot) -> None:
        """Take in a snapshot, and show what is new in it."""
        before, board = self._board, snapshot.boards[self._index]
        self._board = board
        shown = {up.card: up for up in board.up}
        for index, card in enumerate(self.cards):
            card.receive(shown.get(index), snapshot.seats[self._started.seat or 0].answered)
        if before is None or before.deal != board.deal:
            return
        for up in board.up:
            if up.taker is not None and up not in before.up:
                self._show_pair(up, up.taker, is_second=up.card != before.open[up.taker])
        for seat, (held, holds) in enumerate(zip(before.open, board.open, strict=True)):
            if snapshot.turn is not None and held in snapshot.turn.mismatched:
                self._effects.preferences.play_sound(Sound.MISMATCH)
            if held is not None and holds is not None and held != holds:
                self._show_mismatch(holds, seat)

    def _show_pair(self, up: CardUp, seat: int, is_second: bool) -> None:
        """Draw sparkles round a matched card. The second card of the pair also shows the points."""
        rect, settings = self.rects[up.card], self._started.settings
        self._effects.add(sparkles(rect, theme.SEAT_COLOURS[seat]))
        if is_second:
            self._effects.preferences.play_sound(
                Sound.PAIR if addressed_seat(settings, self._started.seat) in (seat, None) else Sound.RIVAL
            )
        if is_second and not MODES[settings.mode].scores_time:
            owner = seat if self._is_shared else None
            points = signed(settings.prices.pair * settings.handicaps[seat] // NO_HANDICAP)
            self._effects.add(FloatingText(rect.top_middle(0), theme.MINT, points, owner))

    def _show_mismatch(self, card: int, seat: int) -> None:
        """Show the cost of a mismatch above the card, where it does not hide the face."""
        settings = self._started.settings
        if seat == self._started.seat:
            self._effects.preferences.play_sound(Sound.MISMATCH)
        cost = "+1" if MODES[settings.mode].scores_time else signed(settings.prices.mismatch)
        owner = seat if self._is_shared else None
        self._effects.add(
            FloatingText(self.rects[card].top_middle(0), theme.CORAL, cost, owner, theme.SMALL_BOLD)
        )

    def advance(self, seconds: float) -> None:
        """Advance the turning cards by one frame."""
        for card in self.cards:
            card.advance(seconds)

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        """Draw the cards, their shields and the keyboard's cursor."""
        board, preferences = self._board, self._effects.preferences
        lifted = self.aim(scene.pointer) if scene.can_click and not preferences.reduced_motion else None
        turns = tuple((card.turn, card.face) for card in self.cards)
        canvas.cached(
            (turns, board, lifted, scene.is_covered, self.rects[0], self._faces.is_loading),
            self._draw_cards,
            lifted,
            scene.is_covered,
        )
        if board is not None and not scene.is_covered:
            self._draw_shields(canvas, board, scene.prediction.played)
        if self.cursor is not None:
            draw_focus(canvas, self.rects[self.cursor].grown(CURSOR_MARGIN))

    def _draw_cards(self, canvas: Canvas, lifted: CardAim | None, is_covered: bool) -> None:
        """Draw the cards and the marks of their owners. The card under the pointer is lifted."""
        board = self._board
        for art in self._faces.all():
            canvas.preload(shaped(art, self._is_wide), self.rects[0])
        takers = {up.card: up.taker for up in board.up if up.taker is not None} if board else {}
        for index, (card, rect) in enumerate(zip(self.cards, self.rects, strict=True)):
            rise = HOVER_LIFT if lifted is not None and lifted.card == index and card.turn == DOWN else 0
            self._draw_card(canvas, Card() if is_covered else card, rect.moved(0, -rise), index in takers)
        if board is not None and not is_covered:
            self._draw_takers(canvas, takers)
            self._draw_holds(canvas, board)

    def _draw_card(self, canvas: Canvas, card: Card, rect: Rect, is_matched: bool) -> None:
        """Draw one card, as far as it has turned."""
        is_still = self._effects.preferences.reduced_motion
        draw_card(canvas, self._art_of(card), rect, card.turn, is_still, is_matched)

    def _art_of(self, card: Card) -> Art:
        """Give the picture or the words on the side of a card that is showing."""
        face = None if card.face is None else self._faces.of(card.face, card.side)
        return side_showing(face, card.turn, self._is_wide)

    def _draw_takers(self, canvas: Canvas, takers: dict[int, int]) -> None:
        """On a shared board, mark each matched card with the badge of the player who took it."""
        for card, seat in takers.items() if self._is_shared else ():
            rect = self.rects[card]
            draw_badge(canvas, seat, (rect.right - BADGE_SIZE / 3, rect.bottom - BADGE_SIZE / 3))

    def _draw_holds(self, canvas: Canvas, board: BoardView) -> None:
        """Outline each open card in its holder's colour. A card that both players hold has two outlines."""
        for seat, card in enumerate(board.open):
            if card is None:
                continue
            rect, nested = self.rects[card], card in board.open[:seat]
            draw_hold(canvas, rect.grown(-HOLD_LINE if nested else 0), seat)
            if self._is_shared:
                draw_badge(canvas, seat, _corner_of(rect, seat))

    def _draw_shields(self, canvas: Canvas, board: BoardView, now: int) -> None:
        """Draw a shrinking ring on each card that is still protected from the other player."""
        for shield in board.shields:
            share, seat = min(1, (shield.until - now) / SHIELD_TICKS), shield.finder
            if share > 0:
                draw_shield(canvas, self.rects[shield.card], seat, share)


def draw_hold(canvas: Canvas, rect: Rect, seat: int) -> None:
    """Outline a card in its holder's colour."""
    draw_outline(canvas, rect, theme.SEAT_COLOURS[seat])


def draw_shield(canvas: Canvas, rect: Rect, seat: int, share: float) -> None:
    """Draw a card's shield as a ring, which shows the share of its time that is left."""
    centre = _corner_of(rect, seat)
    canvas.mark(centre, SHIELD_SIZE + SHIELD_LINE, theme.INK)
    canvas.ring(centre, SHIELD_SIZE, SHIELD_LINE, theme.CREAM, share)
    draw_seat_mark(canvas, seat, centre, BADGE_MARK_SIZE)


def _corner_of(rect: Rect, seat: int) -> Point:
    """Give the upper corner of a card at which a seat's badge goes."""
    return rect.right - BADGE_SIZE / 4 if seat else rect.x + BADGE_SIZE / 4, rect.y + BADGE_SIZE / 4


def draw_badge(canvas: Canvas, seat: int, centre: Point) -> None:
    """Draw a seat's mark on a dark disc."""
    canvas.mark(centre, BADGE_SIZE, theme.INK)
    draw_seat_mark(canvas, seat, centre, BADGE_MARK_SIZE)
