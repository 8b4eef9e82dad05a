"""The `fruitflip` command."""

import os
import signal
import sys
from dataclasses import replace
from typing import Any

from fruitflip_client.errors import UserError
from fruitflip_client.flags import DEFAULT_PARTNER, PARTY_MODE, build_parser
from fruitflip_client.launch import DEFAULT_ROUNDS, Launch
from fruitflip_shared.bots.skill import Level
from fruitflip_shared.game.modes import MODES, OptionsError, played_together, settings_for
from fruitflip_shared.game.settings import DUEL, NO_HANDICAP, SOLO, MatchOptions, options_for
from fruitflip_shared.system.child_process import PASSWORD_VARIABLE
from fruitflip_shared.system.command_line import INTERRUPTED_EXIT, allow_any_name
from fruitflip_shared.text import printable


def main() -> int:
    """Run a command, and give the exit status. A failure is a sentence or two, never a traceback."""
    parser = build_parser()
    flags = vars(parser.parse_args())
    _prepare_process()
    try:
        return _run(flags)
    except OptionsError as error:
        parser.error(str(error))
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

    print(printable(str(error)), file=sys.stderr, flush=True)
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

        print_deck(flags["path"], flags.get("cards"), "with_names" in flags)
        return 0
    launch = _read_launch(flags)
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

        run_bot(launch, flags.get("level", Level.MEDIUM), "show" in flags, flags.get("matches", 1))
    elif "verify" in flags:
        from fruitflip_client.terminal.verify import verify_replay

        verify_replay(flags["file"], launch.in_json)
    elif "review" in flags:
        from fruitflip_client.terminal.review import print_review

        print_review(flags["file"], launch.in_json)
    else:
        from fruitflip_client.window.startup import run_window

        launch = _with_ghost(launch, flags) if "ghost" in flags else launch
        run_window(_with_deck(launch, flags))
    return 0


def _with_ghost(launch: Launch, flags: dict[str, Any]) -> Launch:
    """Find the run to race, and take its settings."""
    from fruitflip_client.terminal.ghost import find_ghost
    from fruitflip_client.training.ghost import options_to_race

    asked = MatchOptions(flags["mode"], SOLO, flags.get("seconds"), flags.get("cards"), "gentle" in flags)
    run = find_ghost(flags["ghost"], asked, launch.name)
    return replace(launch, ghost=run, options=options_to_race(run))


def _with_deck(launch: Launch, flags: dict[str, Any]) -> Launch:
    """Load a deck before the window opens, since a command's match starts at once."""
    if "deck" not in flags and "with_names" in flags:
        raise OptionsError("--with-names needs --deck, with a folder or a zip of pictures.")
    if not flags.keys() & {"deck", "share_deck"}:
        return launch
    from fruitflip_client.terminal.deck import load_chosen_deck, load_with_progress

    deck = load_with_progress(flags["deck"], "with_names" in flags) if "deck" in flags else load_chosen_deck()
    if deck is None:
        raise OptionsError("--share-deck needs a deck. Add --deck PATH, or choose one in the window first.")
    return replace(launch, deck=deck, shares_deck="share_deck" in flags)


def _read_launch(flags: dict[str, Any]) -> Launch:
    """Gather the parsed flags."""
    address, options = flags.get("address"), _read_options(flags)
    code = flags.get("room") or (address and address.code)
    return Launch(
        command=flags["command"],
        options=options,
        handicap=_read_handicap(flags, options, code),
        rounds=_read_rounds(flags),
        partner=_read_partner(flags, options),
        bot_level=flags.get("bot"),
        address=address,
        code=code,
        name=flags.get("name"),
        in_json="json" in flags,
        host=flags.get("host"),
        port=flags.get("port"),
        database=flags.get("database"),
        password=flags.get("password") or os.environ.get(PASSWORD_VARIABLE, ""),
        watch="watch" in flags,
        replay=flags.get("file"),
        save_replay=flags.get("save_replay"),
        public_url=flags.get("public_url"),
    )


def _read_options(flags: dict[str, Any]) -> MatchOptions | None:
    """Give the match that was asked for, after checking that it can be played."""
    mode = flags.get("mode") or (PARTY_MODE if "party" in flags else None)
    if mode is None:
        if "seconds" in flags or "cards" in flags:
            raise OptionsError("--seconds and --cards need a mode. Name one too.")
        if "gentle" in flags:
            raise OptionsError("--gentle needs a mode. Name one too.")
        return None
    alone = "solo" in flags or (flags["command"] == "play" and not {"bot", "together"} & flags.keys())
    if alone and flags["command"] == "play" and MODES[mode].has_turns:
        raise OptionsError(f"The {mode} mode is for two. Add --together, or --bot easy.")
    options = MatchOptions(
        mode, SOLO if alone else DUEL, flags.get("seconds"), flags.get("cards"), "gentle" in flags
    )
    return options_for(settings_for(options))


def _read_handicap(flags: dict[str, Any], options: MatchOptions | None, code: str | None) -> int:
    """Give the handicap that was asked for, after checking that there will be an opponent."""
    handicap: int = flags.get("handicap", NO_HANDICAP)
    has_opponent = options.players == DUEL if options else bool(code)
    if handicap != NO_HANDICAP and (not has_opponent or "watch" in flags):
        raise OptionsError("--handicap needs an opponent. Name a room, or a match for two.")
    return handicap


def _read_rounds(flags: dict[str, Any]) -> int:
    """Give the length of the party to host, or 0 for none."""
    if "party" not in flags:
        if "rounds" in flags:
            raise OptionsError("--rounds needs --party. Add that too.")
        return 0
    if "handicap" in flags:
        raise OptionsError("A party has no handicaps. Leave out --handicap.")
    return int(flags.get("rounds", DEFAULT_ROUNDS))


def _read_partner(flags: dict[str, Any], options: MatchOptions | None) -> str | None:
    """Name the second person in this window, if there is one, after checking that two can play so."""
    if "together" not in flags or options is None:
        if "partner" in flags:
            raise OptionsError("--partner needs --together. Add that too.")
        return None
    played_together(settings_for(options))
    if "seconds" in flags:
        raise OptionsError("--together has no clock. Leave out --seconds.")
    return str(flags.get("partner", DEFAULT_PARTNER))
