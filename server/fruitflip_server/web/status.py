"""The status page. Everything that anyone has typed passes through `escape`."""

from collections.abc import Iterable
from html import escape
from itertools import count

from fruitflip_server.core.admin.summary import Summary
from fruitflip_server.web.page_language import direction_of
from fruitflip_shared.game.modes import MODES, settings_for
from fruitflip_shared.game.settings import SOLO, MatchOptions
from fruitflip_shared.game.ticks import TENTHS_PER_SECOND, TICKS_PER_SECOND
from fruitflip_shared.leaderboards import best_name, lowest_wins
from fruitflip_shared.names import Player
from fruitflip_shared.protocol.listings import Ranking
from fruitflip_shared.text.catalogue import language
from fruitflip_shared.text.languages import is_right_to_left

SOLO_BOARDS = [
    best_name(settings_for(MatchOptions(name, SOLO))) for name, mode in MODES.items() if SOLO in mode.players
]
BOARDS = [*MODES, *filter(None, SOLO_BOARDS)]
ISOLATE, END_ISOLATE = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"
GAME = "Fruitflip"
SHOWN_RANKS = 10
REFRESH_SECONDS = 10
STATUS_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
STYLE = """
body { background: #221c3f; color: #fff8ea; font: 18px system-ui, sans-serif }
body { margin: 2em auto; max-width: 62em; padding: 0 1em }
h1, a { color: #ffc857 } h2 { font-size: 1.1em; margin: 0 0 .5em } p, th { color: #c8bfe6 }
main { display: grid; gap: 1em; grid-template-columns: repeat(auto-fill, minmax(min(17em, 100%), 1fr)) }
section { background: #342c5c; border-radius: .8em; padding: 1em }
main > p, section:first-of-type { grid-column: 1 / -1 }
table { width: 100%; border-collapse: collapse } th, td { text-align: start; padding: .15em .4em }
th:last-child, td:last-child { text-align: end } td { unicode-bidi: isolate }
td:nth-child(2) { overflow-wrap: anywhere }
"""


def page_title(server: Summary) -> str:
    """Give the title of a browser's tab, which names the game once."""
    return server.title if server.title == GAME else f"{server.title} - {GAME}"


def plain_page(language_code: str, title: str, content: str, head: str = "") -> str:
    """Give a whole page that needs no other file. The content and the head are HTML."""
    return (
        f'<!doctype html><html lang="{language_code}" dir="{direction_of(language_code)}">'
        f'<meta charset="utf-8">{head}'
        '<meta name="viewport" content="width=device-width">'
        f"<title>{escape(title)}</title><style>{STYLE}</style>{content}</html>"
    )


class StatusPage:
    """The HTML that says what is going on at a server, in one language."""

    def __init__(self, server: Summary, rankings: list[Ranking] | None, language_code: str) -> None:
        """Make the page for one request."""
        self._server = server  # The counts and the public matches.
        self._rankings = rankings  # The leaderboards. None means that no names may be shown.
        self._code = language_code  # The page's language.
        self._tr = language(language_code).tr  # Gives a sentence in that language.
        self._figure = language(language_code).figure  # Writes a number in that language.

    def content(self) -> str:
        """Give the counts and the tables, which the browser client's page shows too."""
        counts = self._tr("status.counts", players=self._server.players, matches=self._server.live_matches)
        html = f"<p>{escape(counts)}</p>"
        if self._rankings is None:
            return html
        return html + self._live() + "".join(self._ranking(board) for board in self._rankings if board.rows)

    def whole(self, public_url: str | None) -> str:
        """Give the whole page, for a server whose browser client is turned off."""
        way_in = self._tr(
            "status.join-at" if public_url else "status.join-here", address=self._isolated(public_url)
        )
        content = f"<h1>{escape(self._server.title)}</h1><p>{escape(way_in)}</p><main>{self.content()}</main>"
        refresh = f'<meta http-equiv="refresh" content="{REFRESH_SECONDS}">'
        return plain_page(self._code, page_title(self._server), content, refresh)

    def _isolated(self, value: object) -> str:
        """Keep a name, an address or a figure in its own direction, on a page that runs from the right."""
        return f"{ISOLATE}{value}{END_ISOLATE}" if is_right_to_left(self._code) else str(value)

    def _live(self) -> str:
        """List the public matches."""
        rows = (
            (self._versus(live.players), self._tr(f"mode.{live.settings.mode}"), played // TICKS_PER_SECOND)
            for live, played in self._server.public_matches
        )
        heads = map(self._tr, ("players.title", "options.game", "status.seconds-played"))
        return self._section(self._tr("status.live"), heads, rows)

    def _versus(self, players: tuple[Player, ...]) -> str:
        """Name a match by its players."""
        names = [self._isolated(player.label_in(language(self._code))) for player in players]
        return self._tr("players.versus", first=names[0], second=names[1]) if names[1:] else names[0]

    def _ranking(self, ranking: Ranking) -> str:
        """List the top of a leaderboard."""
        is_rating = ranking.board in MODES
        in_tenths = not is_rating and lowest_wins(ranking.board)
        rows = (
            (
                rank,
                name,
                self._isolated(self._figure(row.value / TENTHS_PER_SECOND) if in_tenths else row.figure),
            )
            for rank, row, name in zip(count(1), ranking.rows[:SHOWN_RANKS], ranking.names())
        )
        mode = self._tr(f"mode.{ranking.board.partition('-')[0]}")
        title = self._tr("lobby.best-at" if is_rating else "status.solo-bests", mode=mode)
        heads = ("#", self._tr("column.name"), self._tr("column.rating" if is_rating else "column.score"))
        return self._section(title, heads, rows)

    def _section(self, title: str, heads: Iterable[str], rows: Iterable[tuple[object, ...]]) -> str:
        """Give a table under a title."""
        body = "".join(_row("td", row) for row in rows)
        empty = f"<p>{escape(self._tr('status.empty'))}</p>"
        table = f"<table>{_row('th', heads)}{body}</table>" if body else empty
        return f"<section><h2>{escape(title)}</h2>{table}</section>"


def _row(tag: str, cells: Iterable[object]) -> str:
    """Give one row of a table, whose cells have a tag."""
    return f"<tr>{''.join(f'<{tag}>{escape(str(cell))}</{tag}>' for cell in cells)}</tr>"
