"""A board of cards on screen."""

from fruitflip_client.session.flips import DOWN, UP, Card
from fruitflip_client.ui.state.deck_choice import DeckChoice
from fruitflip_client.ui.views.awards import Awards
from fruitflip_client.ui.views.card_layout import fit_into, lay_out, widen
from fruitflip_client.ui.views.card_marks import corner_of, draw_hold, draw_shield, draw_taker
from fruitflip_client.ui.views.cards import HOVER_LIFT, draw_card, shaped, side_showing, sparkles
from fruitflip_client.ui.views.decorations import draw_badge
from fruitflip_client.ui.views.effects import Effects
from fruitflip_client.ui.views.gestures import MATCHED_ZOOM, Gesture, Shake, Swell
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
from fruitflip_shared.game.settings import DUEL, SOLO, Venue
from fruitflip_shared.game.snapshot import BoardView, CardUp, Snapshot
from fruitflip_shared.protocol.server_messages import Started

TURN_UP_SECONDS = 0.2  # A card's gesture waits this long after the server's answer, for the card to be up.
TAG_UP = 20  # From the top of a card to the middle of its tag.
SECOND_HOLD = 6  # A second holder's outline goes this far outside the first's.
OUTLINE_STEP = 2  # A swelling card's outline grows in steps, since each height needs an image of its own.
CURSOR_MARGIN = 7


class BoardPanel:
    """One board on screen. It turns and draws the cards, and finds the card under a click."""

    def __init__(
        self, started: Started, area: Rect, effects: Effects, awards: Awards, index: int, decks: DeckChoice
    ) -> None:
        """Create a board in an area, with every card face down."""
        self._started = started  # The players and the settings of the match.
        self._index = index  # This board's index among a snapshot's boards.
        self._effects = effects  # Where pairs and mismatches are shown.
        self._awards = awards  # Sends pairs and points to their owners.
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
        self._gestures: dict[int, Gesture] = {}  # By card: how it is moving, apart from turning.
        self._takers: dict[int, int] = {}  # By card: the seat that matched it.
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
        self._takers = {up.card: up.taker for up in board.up if up.taker is not None}
        if before is None or before.deal != board.deal:
            self._gestures = {}
        else:
            self._show_pairs(before, board)
            self._show_mismatches(before, board, snapshot.turn.mismatched if snapshot.turn else ())

    def _show_pairs(self, before: BoardView, board: BoardView) -> None:
        """Show the pairs that are new since an earlier board, each with its second card last."""
        pairs: dict[tuple[int, int], list[CardUp]] = {}
        for up in sorted(board.up, key=lambda up: up.card not in before.open):
            if up.taker is not None and up not in before.up:
                pairs.setdefault((up.taker, up.face), []).append(up)
        for (seat, _), pair in pairs.items():
            self._show_pair(pair, seat)

    def _show_pair(self, pair: list[CardUp], seat: int) -> None:
        """Swell a pair's cards among sparkles, and send it and its points to its owner."""
        settings = self._started.settings
        is_own = addressed_seat(settings, self._started.seat) in (seat, None)
        self._effects.preferences.play_sound(Sound.PAIR if is_own else Sound.RIVAL)
        for up in pair:
            self._gestures[up.card] = Swell(-TURN_UP_SECONDS)
            self._effects.add(sparkles(self.rects[up.card], theme.SEAT_COLOURS[seat]), TURN_UP_SECONDS)
        cards = [
            (shaped(self._faces.of(up.face, up.side), self._is_wide), self.rects[up.card]) for up in pair
        ]
        self._awards.take_pair(seat, cards, 2 * TURN_UP_SECONDS)
        if not MODES[settings.mode].scores_time:
            self._awards.earn(seat, self.rects[pair[-1].card].top_middle(-TAG_UP), settings.prices.pair)

    def _show_mismatches(self, before: BoardView, board: BoardView, in_view: tuple[int, ...]) -> None:
        """Show each new mismatch. In Turns it costs nothing, and both its cards stay in view."""
        for seat, (held, holds) in enumerate(zip(before.open, board.open, strict=True)):
            if held in in_view:
                self._effects.preferences.play_sound(Sound.MISMATCH)
                self._gestures |= {card: Shake(-TURN_UP_SECONDS) for card in in_view}
            if held is not None and holds is not None and held != holds:
                self._show_mismatch(holds, seat)

    def _show_mismatch(self, card: int, seat: int) -> None:
        """Shake a card, and show the cost of its mismatch above it."""
        settings = self._started.settings
        if seat == self._started.seat:
            self._effects.preferences.play_sound(Sound.MISMATCH)
        self._gestures[card] = Shake(-TURN_UP_SECONDS)
        cost = "+1" if MODES[settings.mode].scores_time else signed(settings.prices.mismatch)
        self._awards.lose(seat, self.rects[card].top_middle(-TAG_UP), cost)

    def advance(self, seconds: float) -> None:
        """Advance the turning cards and their gestures by one frame."""
        for card in self.cards:
            card.advance(seconds)
        for gesture in self._gestures.values():
            gesture.age += seconds
        self._gestures = {card: each for card, each in self._gestures.items() if each.age < each.seconds}

    def _is_resting(self, index: int) -> bool:
        """Tell whether a card lies still and is out of play: face down, or matched a while ago."""
        resting_turn = UP if index in self._takers else DOWN
        return self.cards[index].turn == resting_turn and index not in self._gestures

    def draw_ground(self, canvas: Canvas, scene: Scene) -> None:
        """Draw the resting cards, which effects may pass over. In a pause that is every card, face down."""
        may_lift = scene.can_click and not self._effects.preferences.reduced_motion
        lifted = self.aim(scene.pointer) if may_lift else None
        resting = tuple(
            index for index in range(len(self.cards)) if scene.is_covered or self._is_resting(index)
        )
        takers = () if scene.is_covered else tuple(self._takers.items())
        key = (resting, takers, lifted, self.rects[0], self._faces.is_loading)
        canvas.cached(key, self._draw_resting, resting, dict(takers), lifted)

    def _draw_resting(
        self, canvas: Canvas, resting: tuple[int, ...], takers: dict[int, int], lifted: CardAim | None
    ) -> None:
        """Draw some cards at rest. A matched card is smaller, and the card under the pointer is lifted."""
        for art in self._faces.all():
            canvas.preload(shaped(art, self._is_wide), self.rects[0])
        for index in resting:
            rect = self.rects[index]
            if index not in takers:
                rise = HOVER_LIFT if lifted is not None and lifted.card == index else 0
                canvas.picture(self._art_of(Card()), rect.moved(0, -rise))
                continue
            canvas.picture(self._art_of(self.cards[index]), rect, (MATCHED_ZOOM, MATCHED_ZOOM))
            if self._is_shared:
                draw_taker(canvas, rect, takers[index])

    def draw_pieces(self, canvas: Canvas, scene: Scene) -> None:
        """Draw the cards that are in play and the keyboard's cursor, which no effect may cover."""
        if self._board is not None and not scene.is_covered:
            for index in range(len(self.cards)):
                if not self._is_resting(index):
                    self._draw_in_play(canvas, index, self._board)
            self._draw_holders(canvas, self._board, scene.prediction.played)
        if self.cursor is not None:
            draw_focus(canvas, self.rects[self.cursor].grown(CURSOR_MARGIN))

    def _draw_in_play(self, canvas: Canvas, index: int, board: BoardView) -> None:
        """Draw a card as it turns or moves, outlined for whoever holds it or has just taken it."""
        card, rect, is_still = self.cards[index], self.rects[index], self._effects.preferences.reduced_motion
        gesture = None if is_still else self._gestures.get(index)
        zoom, rect = (gesture.zoom(rect), rect.moved(gesture.shift(), 0)) if gesture else (1, rect)
        owners = [
            seat for seat, held in enumerate(board.open) if seat == self._takers.get(index) or held == index
        ]
        height = round(rect.height * (zoom - 1) / OUTLINE_STEP) * OUTLINE_STEP + rect.height
        for rank, seat in reversed(list(enumerate(owners))):
            draw_hold(
                canvas, Rect.around(rect.centre, rect.width * zoom, height).grown(rank * SECOND_HOLD), seat
            )
        draw_card(canvas, self._art_of(card), rect, card.turn, is_still, zoom=zoom)

    def _art_of(self, card: Card) -> Art:
        """Give the picture or the words on the side of a card that is showing."""
        face = None if card.face is None else self._faces.of(card.face, card.side)
        return side_showing(face, card.turn, self._is_wide)

    def _draw_holders(self, canvas: Canvas, board: BoardView, now: int) -> None:
        """On a shared board, badge each open card, and ring any that is still shielded."""
        for seat, card in enumerate(board.open):
            if card is not None and self._is_shared:
                draw_badge(canvas, seat, corner_of(self.rects[card], seat))
        for shield in board.shields:
            share = min(1, (shield.until - now) / SHIELD_TICKS)
            if share > 0:
                draw_shield(canvas, self.rects[shield.card], shield.finder, share)
