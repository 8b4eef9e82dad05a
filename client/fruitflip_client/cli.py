"""The `fruitflip` command."""

import os
import signal
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from fruitflip_client.errors import UserError
from fruitflip_client.flags import build_parser
from fruitflip_client.launch import Launch
from fruitflip_shared.bots.skill import Level
from fruitflip_shared.game.modes import OptionsError, settings_for
from fruitflip_shared.game.settings import DUEL, SOLO, MatchOptions, options_for
from fruitflip_shared.system.child_process import PASSWORD_VARIABLE
from fruitflip_shared.system.command_line import INTERRUPTED_EXIT, allow_any_name
from fruitflip_shared.text import printable


def main() -> int:
    """Run a command, and give the exit status. A failure is a sentence or two, never a traceback."""
    parser = build_parser()
    options = vars(parser.parse_args())
    _prepare_process()
    try:
        return _run(options)
    except OptionsError as error:
        parser.error(str(error))
    except UserError as error:
        print(printable(str(error)), file=sys.stderr)
        return error.exit_status
    except KeyboardInterrupt:
        return INTERRUPTED_EXIT


def _prepare_process() -> None:
    """Let SIGTERM leave as politely as Ctrl-C, and let any name be printed on any terminal."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    allow_any_name()


def _run(options: dict[str, Any]) -> int:
    """Do what was asked. Each command is imported only when it runs, so that all start quickly."""
    if options["command"] == "best":
        from fruitflip_client.terminal.best import print_best

        return print_best()
    if options["command"] == "deck":
        from fruitflip_client.terminal.deck import print_deck

        print_deck(options["path"], options.get("cards"))
        return 0
    launch = _read_launch(options)
    if launch.command == "loadtest":
        from fruitflip_client.terminal.loadtest import run_loadtest

        return run_loadtest(
            options["address"], options["matches"], options["duration"], launch.password, launch.in_json
        )
    if launch.command == "bot":
        from fruitflip_client.terminal.bot import run_bot

        run_bot(launch, options.get("level", Level.MEDIUM), "show" in options)
    elif "verify" in options:
        from fruitflip_client.terminal.verify import verify_replay

        verify_replay(options["file"], launch.in_json)
    else:
        from fruitflip_client.window.opening import run_window

        run_window(_with_deck(launch, options["deck"]) if "deck" in options else launch)
    return 0


def _with_deck(launch: Launch, path: Path) -> Launch:
    """Load a deck before the window opens, since a command's match starts at once."""
    from fruitflip_client.terminal.deck import load_aloud

    return replace(launch, deck=load_aloud(path, launch.wish.cards if launch.wish else None))


def _read_launch(options: dict[str, Any]) -> Launch:
    """Gather the parsed flags."""
    address = options.get("address")
    return Launch(
        command=options["command"],
        wish=_read_wish(options),
        rival=options.get("bot"),
        address=address,
        code=options.get("room") or (address and address.code),
        name=options.get("name"),
        in_json="json" in options,
        host=options.get("host"),
        port=options.get("port"),
        database=options.get("database"),
        password=options.get("password") or os.environ.get(PASSWORD_VARIABLE, ""),
        watch="watch" in options,
        replay=options.get("file"),
        save_replay=options.get("save_replay"),
        public_url=options.get("public_url"),
    )


def _read_wish(options: dict[str, Any]) -> MatchOptions | None:
    """Give the match that was asked for, after checking that it can be played."""
    if options.get("mode") is None:
        if "seconds" in options or "cards" in options:
            raise OptionsError("--seconds and --cards need a mode. Name one too.")
        return None
    alone = "solo" in options or (options["command"] == "play" and "bot" not in options)
    wish = MatchOptions(
        options["mode"], SOLO if alone else DUEL, options.get("seconds"), options.get("cards")
    )
    return options_for(settings_for(wish))
