"""The review of a match: a graph, each player's figures, and the moments to watch again."""

from functools import partial
from math import ceil

from fruitflip_client.training.ghost import can_be_raced
from fruitflip_client.training.review import Moment, Review
from fruitflip_client.training.wording import clock, describe_moment, figures
from fruitflip_client.ui.screen.base import Context, Screen
from fruitflip_client.ui.views.decorations import draw_named_seat, fruit_picture, fruit_rect
from fruitflip_client.ui.views.moments import draw_moment_mark
from fruitflip_client.ui.views.score_graph import ScoreGraph
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.controls import Action
from fruitflip_client.ui.widgets.geometry import Point, Rect
from fruitflip_client.ui.widgets.paging import draw_page_buttons
from fruitflip_client.ui.widgets.sheets import draw_sheet
from fruitflip_client.ui.widgets.theme import STAGE
from fruitflip_client.wording import describe, figure, headline
from fruitflip_shared.game.settings import SOLO
from fruitflip_shared.text.catalogue import tr

GRAPH_SHEET = Rect(theme.MARGIN, 88, 668, 346)
PLOT = Rect(100, 182, 560, 188)
HEADLINE = Rect(48, 104, 430, 28)
MEASURE_CHIPS = Rect(500, 104, 168, 34)
FIGURES_SHEET = Rect(theme.MARGIN, 448, 668, 124)
FIGURES_ROW = Rect(48, 460, 628, 33)
SOLO_FIGURES_ROW = FIGURES_ROW.moved(0, FIGURES_ROW.height / 2)  # Centres two rows where three fit.
NAME_WIDTH = 116
BUTTONS = Rect(theme.MARGIN, 588, 668, theme.BUTTON_HEIGHT)
LIST_SHEET = Rect(704, 88, 392, 546)
SEAT_CHIPS = Rect(720, 104, 360, 34)
FIRST_ROW = Rect(714, 148, 372, 52)
PAGING = Rect(720, 586, 360, 36)
ROWS = 8
ROW_GAP = 2
MARK_X, TEXT_X, PICTURE_X = 18, 36, 22
TITLE_DOWN, DETAIL_DOWN = 16, 37
FACE_WIDTH = 30
PROGRESS = Rect.around(STAGE.top_middle(380), 400, 8)


class ReviewScreen(Screen):
    """The review screen. A click on a moment or on the graph plays the replay from just before it."""

    is_animated = True

    def __init__(self, context: Context) -> None:
        """Create the screen. It shows a progress bar until the review is ready."""
        super().__init__(context)
        assert self.app.navigation.viewing is not None
        self._viewing = viewing = self.app.navigation.viewing  # The replay, its review, and the choices made.
        self._faces = self.app.decks.faces_for(viewing.player.started)  # What each face shows.
        self._graph: ScoreGraph | None = None  # The graph. It is laid out again after each choice.
        self._moments: list[Moment] = []  # The moments of the chosen seat.
        self._figures: list[dict[str, str]] = []  # Each seat's figures, by the key of their captions.

    def update(self, seconds: float, now: float) -> None:
        """Compute a little more of the review, and prepare the replay for seeking."""
        self.is_animated = self._viewing.prepare()

    def draw(self, canvas: Canvas) -> None:
        """Draw the three sheets, and the buttons."""
        self.draw_frame(canvas)
        reviewer = self._viewing.reviewer
        if reviewer.review is not None:
            self._draw_review(canvas, reviewer.review)
        elif reviewer.is_done:
            canvas.text(tr("review.altered"), STAGE.centre, colour=theme.INK, width=theme.LINE_WIDTH)
        else:
            canvas.text(tr("review.working"), STAGE.centre, colour=theme.INK, width=theme.LINE_WIDTH)
            canvas.panel(PROGRESS, theme.RAISED)
            canvas.panel(PROGRESS._replace(width=PROGRESS.width * reviewer.progress), theme.GOLD)
        self._draw_buttons(canvas)

    def _draw_review(self, canvas: Canvas, review: Review) -> None:
        """Draw a review that is ready."""
        graph = self._graph = self._graph or self._lay_out(review)
        for sheet in (GRAPH_SHEET, FIGURES_SHEET, LIST_SHEET):
            draw_sheet(canvas, sheet)
        canvas.cached(graph, graph.draw)
        self._draw_figures(canvas, review)
        self._draw_choices(canvas, review)
        pointed = self._draw_moments(canvas, review) or graph.marks.at(self.controls.pointer)
        self._draw_heading(canvas, review, graph, pointed)

    def _lay_out(self, review: Review) -> ScoreGraph:
        """Gather the chosen moments and the figures, and make the graph."""
        self._moments = self._viewing.listed(review)
        self._figures = [figures(review, seat) for seat in range(len(review.replay.players))]
        return ScoreGraph(PLOT, review, self._moments, self._viewing.shows_pairs)

    def _draw_heading(
        self, canvas: Canvas, review: Review, graph: ScoreGraph, pointed: Moment | None
    ) -> None:
        """Say how the match ended and what the pointer is on, and draw the graph's cursor."""
        replay, sample = review.replay, graph.sample_at(self.controls.pointer)
        if sample is not None:
            values = (
                f"{player.label} {figure(graph.value(sample, seat))}"
                for seat, player in enumerate(replay.players)
            )
            detail = " · ".join([clock(sample.played), *values])
        elif pointed is not None:
            detail = " · ".join([clock(pointed.played), *describe_moment(pointed, replay)])
        else:
            detail = f"{describe(replay.log.settings)} · {tr('review.hint')}"
        title = headline(replay, self._viewing.seat)
        canvas.text(
            title, (HEADLINE.x, HEADLINE.centre[1]), theme.HEADING, anchor="left", width=HEADLINE.width
        )
        at = (HEADLINE.x, HEADLINE.below(1, theme.GAP / 2).centre[1])
        canvas.text(detail, at, theme.SMALL, theme.MUTED, "left", FIGURES_ROW.width)
        if cursor := sample or pointed or review.deciding:
            graph.draw_cursor(canvas, cursor.played)

    def _draw_figures(self, canvas: Canvas, review: Review) -> None:
        """Draw a row of figures for each seat, under their captions."""
        top = SOLO_FIGURES_ROW if len(self._figures) == SOLO else FIGURES_ROW
        area = top._replace(x=top.x + NAME_WIDTH, width=top.width - NAME_WIDTH)
        for key, cell in zip(self._figures[0], area.columns(len(self._figures[0]), 0), strict=True):
            canvas.label(tr(key), cell.narrowed(theme.EDGE), theme.SMALL, theme.MUTED)
            for seat, row in enumerate(self._figures):
                canvas.text(row[key], cell.below(seat + 1).centre, theme.LABEL, theme.SEAT_COLOURS[seat])
        for seat, player in enumerate(review.replay.players):
            draw_named_seat(
                canvas, seat, player.label, (top.x, top.below(seat + 1).centre[1]), NAME_WIDTH, "left"
            )

    def _draw_choices(self, canvas: Canvas, review: Review) -> None:
        """Offer what the graph plots, and whose moments are listed."""
        viewing, replay = self._viewing, review.replay
        if replay.log.settings.cards:
            measures = {False: tr("breakdown.score"), True: tr("breakdown.pairs")}
            choose = partial(self._choose, seat=viewing.listed_seat)
            self.controls.chips(canvas, MEASURE_CHIPS, measures, viewing.shows_pairs, choose)
        if len(replay.players) == SOLO:
            canvas.text(tr("review.moments"), SEAT_CHIPS.centre, theme.LABEL, width=SEAT_CHIPS.width)
            return
        seats: dict[int | None, str] = {None: tr("review.both")}
        seats |= {seat: player.label for seat, player in enumerate(replay.players)}
        choose = partial(self._choose, viewing.shows_pairs)
        self.controls.chips(canvas, SEAT_CHIPS, seats, viewing.listed_seat, choose)

    def _choose(self, shows_pairs: bool, seat: int | None) -> None:
        """Change what the graph plots, or whose moments are listed."""
        self._viewing.choose(shows_pairs, seat)
        self._graph = None

    def _draw_moments(self, canvas: Canvas, review: Review) -> Moment | None:
        """List one page of moments, and give the one that the pointer or the keyboard is on."""
        page, pointed = self._viewing.page, None
        if not self._moments:
            canvas.text(
                tr("review.no-moments"),
                LIST_SHEET.centre,
                theme.SMALL,
                theme.MUTED,
                width=LIST_SHEET.width - theme.MARGIN,
            )
        for index, moment in enumerate(self._moments[page * ROWS : (page + 1) * ROWS]):
            row, (title, detail) = FIRST_ROW.below(index, ROW_GAP), describe_moment(moment, review.replay)
            hovered = self.controls.area(canvas, row, partial(self._viewing.watch, moment), title)
            if hovered or moment is review.deciding:
                canvas.panel(row, theme.RAISED)
            pointed = moment if hovered or row == self.controls.focus else pointed
            self._draw_row(canvas, row, moment, title, f"{clock(moment.played)} · {detail}")
        pages = ceil(len(self._moments) / ROWS)
        draw_page_buttons(canvas, self.controls, PAGING, page, pages, self._viewing.turn_to)
        return pointed

    def _draw_row(self, canvas: Canvas, row: Rect, moment: Moment, title: str, detail: str) -> None:
        """Draw a moment's mark, its words, and its card or fruit."""
        draw_moment_mark(canvas, moment.kind, (row.x + MARK_X, row.centre[1]))
        left, width, colour = (
            row.x + TEXT_X,
            row.width - TEXT_X - 2 * PICTURE_X,
            theme.SEAT_COLOURS[moment.seat],
        )
        canvas.text(title, (left, row.y + TITLE_DOWN), theme.SMALL_BOLD, colour, "left", width)
        canvas.text(detail, (left, row.y + DETAIL_DOWN), theme.SMALL, theme.MUTED, "left", width)
        centre = (row.right - PICTURE_X, row.centre[1])
        if moment.face is not None:
            card = Rect.around(centre, FACE_WIDTH, FACE_WIDTH * theme.CARD_ASPECT)
            canvas.picture(self._faces.of(moment.face, 0), card)
        elif moment.fruit is not None:
            canvas.picture(fruit_picture(moment.fruit), fruit_rect(centre, FACE_WIDTH))

    def _draw_buttons(self, canvas: Canvas) -> None:
        """Offer to close, to watch and to race. Racing would leave a shared server, so there it is hidden."""
        replay, connection = self._viewing.player.replay, self.app.connection
        buttons: dict[str, Action] = {tr("button.close"): self.back}
        if can_be_raced(replay) and (connection.session is None or connection.is_private):
            buttons[tr("review.race-ghost")] = partial(self.app.race, replay)
        buttons[tr("review.watch-all")] = partial(self._viewing.watch_from, 0)
        self.controls.buttons(canvas, BUTTONS, buttons, theme.GAP, has_primary=True)

    def click(self, point: Point) -> None:
        """Watch from a mark, or from a place on the graph."""
        if self._graph and (moment := self._graph.marks.at(point)):
            self._viewing.watch(moment)
        elif self._graph and (sample := self._graph.sample_at(point)):
            self._viewing.watch_from(sample.tick)

    def back(self) -> None:
        """Go back to whatever the review or its replay was opened from."""
        self.app.navigation.show_replay(None)
