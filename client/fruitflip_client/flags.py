"""The commands and flags of `fruitflip`."""

from argparse import SUPPRESS, ArgumentParser
from pathlib import Path
from typing import Any

from fruitflip_client.languages.drawable import read_language
from fruitflip_client.launch import DEFAULT_ROUNDS
from fruitflip_decks.choices import COLUMNS_HELP, ENCODING_HELP, read_columns, read_encoding
from fruitflip_shared.bots.skill import Level
from fruitflip_shared.conclusions.figures import factor_of
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.settings import (
    AUTO_HANDICAP,
    BOARD_SIZES,
    MAX_HANDICAP,
    MAX_SECONDS,
    MIN_SECONDS,
    NO_HANDICAP,
)
from fruitflip_shared.names import check_new_name
from fruitflip_shared.protocol.address import read_address, read_code, read_invite
from fruitflip_shared.protocol.client_messages import SERIES_LENGTHS
from fruitflip_shared.protocol.constants import DEFAULT_PORT
from fruitflip_shared.protocol.party_commands import MAX_ROUNDS
from fruitflip_shared.system.command_line import Parser, at_least_one, checked, port_number
from fruitflip_shared.system.tunnels import INTERNET_HELP, TUNNEL_HELP
from fruitflip_shared.text.printable import one_of


def _mode(text: str) -> str:
    """Read a mode, in any case."""
    if text.lower() not in MODES:
        raise ValueError(f"There is no mode called {text!r}. Choose {one_of(MODES)}.")
    return text.lower()


def _level(text: str) -> Level:
    """Read a level, in any case."""
    if text.lower() not in list(Level):
        raise ValueError(f"There is no level called {text!r}. Choose {one_of(Level)}.")
    return Level(text.lower())


def _handicap(text: str) -> int:
    """Read a factor, and give it in halves; or `auto`."""
    choices = {factor_of(halves): halves for halves in range(NO_HANDICAP, MAX_HANDICAP + 1)}
    if text.lower() == "auto":
        return AUTO_HANDICAP
    try:
        return choices[float(text)]
    except (ValueError, KeyError):
        raise ValueError(f"A handicap cannot be {text!r}. Choose {FACTORS}, or auto.") from None


def _rounds(text: str) -> int:
    """Read the length of a party."""
    if text not in map(str, range(1, MAX_ROUNDS + 1)):
        raise ValueError(f"A party cannot have {text!r} rounds. Choose 1 to {MAX_ROUNDS}.")
    return int(text)


def _best_of(text: str) -> int:
    """Read the length of a series."""
    if text not in map(str, SERIES_LENGTHS):
        raise ValueError(f"A series cannot have {text!r} matches. Choose {one_of(SERIES_LENGTHS)}.")
    return int(text)


def _name(text: str) -> str:
    """Read a player's name."""
    return check_new_name(text.strip())


FACTORS = f"{factor_of(NO_HANDICAP + 1)} to {factor_of(MAX_HANDICAP)}, in halves"
DEFAULT_PARTNER = "Player 2"
PARTY_MODE = "memory"
SHARING_HELP = "with --room, upload the deck for the private room that this opens"
MODE: dict[str, Any] = {"type": checked(_mode), "metavar": "MODE", "help": one_of(MODES)}
LEVEL: dict[str, Any] = {"type": checked(_level), "metavar": "LEVEL"}
DECK: dict[str, Any] = {
    "type": Path,
    "metavar": "PATH",
    "help": "a list of pairs, or a folder or zip of pictures",
}
ADDRESS: dict[str, Any] = {"type": checked(read_invite), "metavar": "ADDRESS", "nargs": "?", "default": None}


def build_parser() -> Parser:
    """Declare every command. Flags have no defaults, so that a flag before the command also counts."""
    parser = Parser(
        prog="fruitflip",
        description="Memory cards and bouncing fruit, head to head. With no command, opens the menu.",
        argument_default=SUPPRESS,
    )
    _add_player_flags(parser)
    _add_hosting_flags(parser)
    _add_window_flags(parser)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, (summary, declare) in COMMANDS.items():
        declare(commands.add_parser(name, help=summary, description=summary, argument_default=SUPPRESS))
    return parser


def _add_player_flags(parser: ArgumentParser) -> None:
    """Declare what every command that plays takes."""
    parser.add_argument("--name", type=checked(_name), help="what others see")
    parser.add_argument("--password", metavar="P", help="of the server that is joined or hosted")
    parser.add_argument("--json", action="store_true", help="print each result as one line of JSON")
    parser.add_argument("--save-replay", type=Path, metavar="FILE", help="write the last match's replay here")


def _add_window_flags(parser: ArgumentParser) -> None:
    """Declare what every command that opens the window takes."""
    summary = "the window's language, such as de (default: the one last chosen, or the system's)"
    parser.add_argument("--language", type=checked(read_language), metavar="CODE", help=summary)
    _add_deck_flags(parser)


def _add_deck_flags(parser: ArgumentParser) -> None:
    """Declare the choice of cards."""
    parser.add_argument("--deck", **DECK)
    _add_reading_flags(parser)


def _add_reading_flags(parser: ArgumentParser) -> None:
    """Declare how a deck is read."""
    parser.add_argument("--with-names", action="store_true", help="pair each picture with its file's name")
    parser.add_argument("--columns", type=checked(read_columns), metavar="A,B", help=COLUMNS_HELP)
    parser.add_argument("--encoding", type=checked(read_encoding), metavar="NAME", help=ENCODING_HELP)


def _add_match_flags(parser: ArgumentParser) -> None:
    """Declare the settings of a match."""
    _add_player_flags(parser)
    length = f"the length, {MIN_SECONDS} to {MAX_SECONDS}; 0 is endless, for solo play"
    parser.add_argument("--seconds", type=int, metavar="N", help=length)
    parser.add_argument(
        "--cards", type=int, metavar="N", help=f"the size of the board: {one_of(BOARD_SIZES)}"
    )
    parser.add_argument(
        "--gentle", action="store_true", help="free bounces, a wider aim, no score below zero"
    )
    handicap = f"multiply what you earn by {FACTORS}; auto evens out each rematch"
    parser.add_argument("--handicap", type=checked(_handicap), metavar="N", help=handicap)
    series = f"play a series of {one_of(SERIES_LENGTHS)} matches, until one player has won more than half"
    parser.add_argument("--best-of", type=checked(_best_of), metavar="N", help=series)


def _add_hosting_flags(parser: ArgumentParser) -> None:
    """Declare how a server for friends listens."""
    parser.add_argument("--host", metavar="H", help="when hosting, listen on this address only")
    parser.add_argument("--database", metavar="URL", help="when hosting, keep the records here, or `none`")
    _add_sharing_flag(parser, "when hosting, your rooms play with your deck, and need their code")
    parser.add_argument("--port", type=port_number, metavar="P", help=f"the port to host on ({DEFAULT_PORT})")
    parser.add_argument(
        "--public-url", type=checked(read_address), metavar="URL", help="the address to put in invites"
    )
    parser.add_argument("--internet", action="store_true", help=INTERNET_HELP)
    parser.add_argument("--tunnel", metavar="COMMAND", help=TUNNEL_HELP)


def _add_sharing_flag(parser: ArgumentParser, summary: str = SHARING_HELP) -> None:
    """Declare the flag that gives a deck to a room."""
    parser.add_argument("--share-deck", action="store_true", help=summary)


def _declare_play(parser: ArgumentParser) -> None:
    """Declare `play`."""
    _add_window_flags(parser)
    parser.add_argument("mode", **MODE)
    rival = parser.add_mutually_exclusive_group()
    rival.add_argument("--bot", help=f"play against a bot: {one_of(Level)}", **LEVEL)
    rival.add_argument(
        "--ghost", metavar="FILE", help="race a replay's file, or `best` for your own best run"
    )
    rival.add_argument("--together", action="store_true", help="two people take turns with one mouse")
    partner = f"with --together, the second person's name (default: {DEFAULT_PARTNER})"
    parser.add_argument("--partner", type=checked(_name), metavar="NAME", help=partner)
    _add_match_flags(parser)


def _declare_host(parser: ArgumentParser) -> None:
    """Declare `host`."""
    _add_window_flags(parser)
    parser.add_argument("mode", nargs="?", default=None, **MODE)
    parser.add_argument(
        "--party", action="store_true", help=f"run a party in the browser, of {PARTY_MODE} unless named"
    )
    rounds = f"with --party, how many: 1 to {MAX_ROUNDS} (default: {DEFAULT_ROUNDS})"
    parser.add_argument("--rounds", type=checked(_rounds), metavar="N", help=rounds)
    parser.add_argument("--no-browser", action="store_true", help="with --party, only print the host's page")
    _add_hosting_flags(parser)
    _add_match_flags(parser)


def _declare_join(parser: ArgumentParser) -> None:
    """Declare `join`."""
    _add_window_flags(parser)
    parser.add_argument("address", help="an address or an invite (default: look for one)", **ADDRESS)
    _add_sharing_flag(parser)
    parser.add_argument("--watch", action="store_true", help="watch that room, or any live match")
    parser.add_argument("--mode", **MODE)
    parser.add_argument(
        "--room", type=checked(read_code), metavar="CODE", help="with --mode, opens a free code"
    )
    _add_match_flags(parser)


def _declare_bot(parser: ArgumentParser) -> None:
    """Declare `bot`."""
    _add_deck_flags(parser)
    _add_sharing_flag(parser)
    parser.add_argument("address", help="an address or an invite (default: a second bot, here)", **ADDRESS)
    parser.add_argument("--mode", required=True, **MODE)
    parser.add_argument("--room", type=checked(read_code), metavar="CODE", help="join or open this room")
    parser.add_argument("--level", help=f"{one_of(Level)} (default: {Level.MEDIUM})", **LEVEL)
    parser.add_argument("--solo", action="store_true", help="play alone")
    matches = "how many to play: rematches, or a party's rounds (default: one match, or one series)"
    parser.add_argument("--matches", type=at_least_one, metavar="N", help=matches)
    parser.add_argument("--show", action="store_true", help="draw the match in the terminal")
    _add_match_flags(parser)


def _declare_replay(parser: ArgumentParser) -> None:
    """Declare `replay`."""
    _add_window_flags(parser)
    parser.add_argument("file", type=Path, metavar="FILE", help="a .fruitflip file")
    job = parser.add_mutually_exclusive_group()
    job.add_argument("--verify", action="store_true", help="with no window, recompute and check the result")
    job.add_argument("--review", action="store_true", help="with no window, print the review")
    parser.add_argument("--json", action="store_true", help="print the result or review as one line of JSON")


def _declare_deck(parser: ArgumentParser) -> None:
    """Declare `deck`."""
    parser.add_argument("path", **DECK)
    _add_reading_flags(parser)
    parser.add_argument("--cards", type=int, choices=BOARD_SIZES, help="fail if there are too few for it")


def _declare_loadtest(parser: ArgumentParser) -> None:
    """Declare `loadtest`."""
    parser.add_argument(
        "address", type=checked(read_address), metavar="ADDRESS", help="of a server of your own"
    )
    parser.add_argument("--matches", type=at_least_one, required=True, metavar="N", help="how many at once")
    parser.add_argument(
        "--duration", type=at_least_one, required=True, metavar="S", help="seconds, once all have connected"
    )
    parser.add_argument("--password", metavar="P", help="of the server")
    parser.add_argument("--json", action="store_true", help="print the summary as one line of JSON")


def _declare_doctor(parser: ArgumentParser) -> None:
    """Declare `doctor`."""
    parser.add_argument("address", help="a server or an invite to try too, step by step", **ADDRESS)
    parser.add_argument("--password", metavar="P", help="of that server")
    parser.add_argument("--port", type=port_number, metavar="P", help=f"the port to host on ({DEFAULT_PORT})")
    parser.add_argument("--json", action="store_true", help="print each finding as one line of JSON")


COMMANDS = {
    "play": ("play at once, solo, against a bot, or two in one window", _declare_play),
    "host": ("start a server for friends, join it and show the invite", _declare_host),
    "join": (
        "join a server: a quick match with --mode, a room with --room, or else its lobby",
        _declare_join,
    ),
    "bot": ("play with no window, and print each result", _declare_bot),
    "replay": ("show a replay, check it or review it", _declare_replay),
    "deck": ("print the pairs that a list, a folder or a zip gives", _declare_deck),
    "best": ("print the best scores", lambda parser: None),
    "doctor": ("check this computer, and the way to a server, and print a report", _declare_doctor),
    "loadtest": ("keep many matches going on a server, and say how it copes", _declare_loadtest),
}
