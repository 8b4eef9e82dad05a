"""The `fruitflip` command."""

import os
import signal
import sys
from dataclasses import replace
from typing import Any

from fruitflip_client.errors import UserError
from fruitflip_client.flag_checks import read_launch
from fruitflip_client.flags import build_parser
from fruitflip_client.languages.english import in_english
from fruitflip_client.launch import Launch
from fruitflip_client.terminal_hints import for_terminal
from fruitflip_shared.bots.skill import Level
from fruitflip_shared.game.modes import OptionsError
from fruitflip_shared.game.settings import SOLO, MatchOptions
from fruitflip_shared.system.command_line import INTERRUPTED_EXIT, allow_any_name
from fruitflip_shared.text.printable import printable


def main() -> int:
    """Run a command, and give the exit status. A failure is a sentence or two, never a traceback."""
    parser = build_parser()
    flags = vars(parser.parse_args())
    _prepare_process()
    try:
        return _run(flags)
    except OptionsError as error:
        parser.error(for_terminal(error.problem))
    except UserError as error:
        return _fail(error, flags)
    except KeyboardInterrupt:
        return INTERRUPTED_EXIT
    except BrokenPipeError:  # Whatever read the output has had enough, as `head` does.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except Exception as error:
        from fruitflip_client.files.logs import ErrorLog

        return _fail(UserError(ErrorLog().record(error)), flags)


def _fail(error: UserError, flags: dict[str, Any]) -> int:
    """Say why the program ends: after a double click, which names no command, in a message box too."""
    from fruitflip_client.alert import alert, has_console

    print(printable(in_english(str(error))), file=sys.stderr, flush=True)
    if flags["command"] is None and not has_console():
        alert(printable(str(error)))
    return error.exit_status


def _prepare_process() -> None:
    """Treat SIGTERM as Ctrl-C, and let any name be printed on any terminal."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    allow_any_name()


def _run(flags: dict[str, Any]) -> int:
    """Do what was asked. Each command is imported only when it runs, so that all start quickly."""
    if flags["command"] == "best":
        from fruitflip_client.terminal.best import print_best

        return print_best()
    if flags["command"] == "deck":
        from fruitflip_client.terminal.deck import print_deck

        print_deck(flags["path"], flags)
        return 0
    return _run_launch(read_launch(flags), flags)


def _run_launch(launch: Launch, flags: dict[str, Any]) -> int:
    """Run a command that has a server or a replay, and give the exit status."""
    if launch.command == "loadtest":
        from fruitflip_client.terminal.loadtest import run_loadtest

        return run_loadtest(
            flags["address"], flags["matches"], flags["duration"], launch.password, launch.in_json
        )
    if launch.command == "doctor":
        from fruitflip_client.doctor.report import run_doctor

        return run_doctor(launch)
    if launch.command == "bot":
        from fruitflip_client.terminal.bot import run_bot

        run_bot(
            _with_deck(launch, flags),
            flags.get("level", Level.MEDIUM),
            "show" in flags,
            flags.get("matches"),
        )
    elif flags.keys() & {"verify", "review"}:
        from fruitflip_client.terminal.replay import print_review, verify_replay

        (verify_replay if "verify" in flags else print_review)(flags["file"], launch.in_json)
    else:
        from fruitflip_client.window.startup import run_window

        if launch.opens_tunnel:
            _check_tunnel(launch)
        launch = _with_ghost(launch, flags) if "ghost" in flags else launch
        run_window(_with_deck(launch, flags))
    return 0


def _check_tunnel(launch: Launch) -> None:
    """Refuse a tunnel that cannot be opened, before there is a window."""
    from fruitflip_client.files.preferences import read_preferences
    from fruitflip_client.hosting.tunnel_choice import choose_tunnel
    from fruitflip_shared.system.paths import settings_file

    choose_tunnel(launch, read_preferences(settings_file())[0])


def _with_ghost(launch: Launch, flags: dict[str, Any]) -> Launch:
    """Find the run to race, and take its settings."""
    from fruitflip_client.terminal.ghost import find_ghost
    from fruitflip_client.training.ghost import options_to_race

    asked = MatchOptions(flags["mode"], SOLO, flags.get("seconds"), flags.get("cards"), "gentle" in flags)
    run = find_ghost(flags["ghost"], asked, launch.name)
    return replace(launch, ghost=run, options=options_to_race(run))


def _with_deck(launch: Launch, flags: dict[str, Any]) -> Launch:
    """Load any deck first, since a command's match starts at once."""
    if "deck" not in flags and "with_names" in flags:
        raise OptionsError("--with-names needs --deck, with a folder or a zip of pictures.")
    if "deck" not in flags and flags.keys() & {"columns", "encoding"}:
        raise OptionsError("--columns and --encoding need --deck, with a list.")
    if not flags.keys() & {"deck", "share_deck"}:
        return launch
    from fruitflip_client.terminal.deck import load_chosen_deck, load_with_progress

    deck = load_with_progress(flags["deck"], flags) if "deck" in flags else load_chosen_deck()
    if deck is None:
        raise OptionsError("--share-deck needs a deck. Add --deck PATH, or choose one in the window first.")
    return replace(launch, deck=deck, shares_deck="share_deck" in flags)
