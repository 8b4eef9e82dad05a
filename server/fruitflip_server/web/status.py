"""The status page. Everything that anyone has typed passes through `escape`."""

from collections.abc import Iterable
from html import escape

from fruitflip_server.core.admin.summary import Summary
from fruitflip_shared.game.modes import MODES, settings_for
from fruitflip_shared.game.settings import SOLO, MatchOptions
from fruitflip_shared.game.ticks import TENTHS_PER_SECOND, TICKS_PER_SECOND
from fruitflip_shared.leaderboards import best_name, lowest_wins
from fruitflip_shared.protocol.listings import Ranking

SOLO_BOARDS = [
    best_name(settings_for(MatchOptions(name, SOLO))) for name, mode in MODES.items() if SOLO in mode.players
]
BOARDS = [*MODES, *filter(None, SOLO_BOARDS)]
GAME = "Fruitflip"
SHOWN_RANKS = 10
REFRESH_SECONDS = 10
STYLE = """
body { background: #221c3f; color: #fff8ea; font: 18px system-ui, sans-serif }
body { margin: 2em auto; max-width: 62em; padding: 0 1em }
h1 { color: #ffc857 } h2 { font-size: 1.1em; margin: 0 0 .5em } p, th { color: #c8bfe6 }
main { display: grid; gap: 1em; grid-template-columns: repeat(auto-fill, minmax(17em, 1fr)) }
section { background: #342c5c; border-radius: .8em; padding: 1em }
main > p, section:first-of-type { grid-column: 1 / -1 }
table { width: 100%; border-collapse: collapse } th, td { text-align: left; padding: .15em .4em }
th:last-child, td:last-child { text-align: right } td { unicode-bidi: isolate }
td:nth-child(2) { overflow-wrap: anywhere }
"""


def page_title(server: Summary) -> str:
    """Give the title of a browser's tab, which names the game once."""
    return server.title if server.title == GAME else f"{server.title} - {GAME}"


def status_content(server: Summary, rankings: list[Ranking] | None) -> str:
    """Give the counts and the tables.

    Without rankings, as on a server with a password, there are no names.
    """
    counts = f"<p>Players here: {server.players}. Live matches: {server.live_matches}.</p>"
    if rankings is None:
        return counts
    return counts + _live(server) + "".join(_ranking(board) for board in rankings if board.rows)


def status_page(server: Summary, rankings: list[Ranking] | None, public_url: str | None) -> str:
    """Give the whole page of a server that has no browser client."""
    way_in = f"To play, choose Join in Fruitflip, and enter {public_url or 'the address of this page'}."
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        f'<meta http-equiv="refresh" content="{REFRESH_SECONDS}">'
        '<meta name="viewport" content="width=device-width">'
        f"<title>{escape(page_title(server))}</title><style>{STYLE}</style>"
        f"<h1>{escape(server.title)}</h1><p>{escape(way_in)}</p>"
        f"<main>{status_content(server, rankings)}</main></html>"
    )


def _live(server: Summary) -> str:
    """List the public matches."""
    rows = (
        (" v ".join(player.label for player in live.players), live.settings.mode, played // TICKS_PER_SECOND)
        for live, played in server.public_matches
    )
    return _section("Live matches", ("Players", "Mode", "Seconds played"), rows)


def _ranking(ranking: Ranking) -> str:
    """List the top of a leaderboard."""
    is_rating = ranking.board in MODES
    in_tenths = not is_rating and lowest_wins(ranking.board)
    rows = (
        (rank, name, row.value / TENTHS_PER_SECOND if in_tenths else row.figure)
        for rank, (row, name) in enumerate(zip(ranking.rows[:SHOWN_RANKS], ranking.names(), strict=False), 1)
    )
    title = f"{ranking.board.capitalize()}: {'ratings' if is_rating else 'solo bests'}"
    return _section(title, ("#", "Name", "Rating" if is_rating else "Score"), rows)


def _section(title: str, heads: tuple[str, ...], rows: Iterable[tuple[object, ...]]) -> str:
    """Give a titled table."""
    body = "".join(_row("td", row) for row in rows)
    table = f"<table>{_row('th', heads)}{body}</table>" if body else "<p>None just now.</p>"
    return f"<section><h2>{escape(title)}</h2>{table}</section>"


def _row(tag: str, cells: Iterable[object]) -> str:
    """Give one row."""
    return f"<tr>{''.join(f'<{tag}>{escape(str(cell))}</{tag}>' for cell in cells)}</tr>"
