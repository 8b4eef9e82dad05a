"""Gathering parsed flags into a Launch, and refusing those that do not go together."""

import os
from typing import Any

from fruitflip_client.flags import DEFAULT_PARTNER, PARTY_MODE
from fruitflip_client.launch import DEFAULT_ROUNDS, Launch
from fruitflip_shared.game.modes import MODES, OptionsError, played_together, settings_for
from fruitflip_shared.game.settings import DUEL, NO_HANDICAP, SOLO, MatchOptions, options_for
from fruitflip_shared.protocol.client_messages import SINGLE_MATCHES
from fruitflip_shared.system.child_process import PASSWORD_VARIABLE


def read_launch(flags: dict[str, Any]) -> Launch:
    """Gather the parsed flags. Raises OptionsError if they do not go together."""
    address, options = flags.get("address"), _read_options(flags)
    code = flags.get("room") or (address and address.code)
    _check_sharing(flags, options, code)
    return Launch(
        command=flags["command"],
        options=options,
        handicap=_read_handicap(flags, options, code),
        best_of=_read_best_of(flags, options, code),
        rounds=_read_rounds(flags),
        opens_browser="no_browser" not in flags,
        partner=_read_partner(flags, options),
        bot_level=flags.get("bot"),
        address=address,
        code=code,
        name=flags.get("name"),
        language=flags.get("language"),
        in_json="json" in flags,
        host=flags.get("host"),
        port=flags.get("port"),
        database=flags.get("database"),
        password=flags.get("password") or os.environ.get(PASSWORD_VARIABLE, ""),
        watch="watch" in flags,
        replay=flags.get("file"),
        save_replay=flags.get("save_replay"),
        public_url=flags.get("public_url"),
        opens_tunnel="internet" in flags or bool(flags.get("tunnel")),
        tunnel=flags.get("tunnel", ""),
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


def _check_sharing(flags: dict[str, Any], options: MatchOptions | None, code: str | None) -> None:
    """Check that `join` or `bot` has a room to give a shared deck to."""
    if flags["command"] == "bot" and "deck" in flags and "share_deck" not in flags:
        raise OptionsError("A bot has no use for a deck of its own. Add --share-deck and --room.")
    if flags["command"] not in ("join", "bot") or "share_deck" not in flags:
        return
    if not code or "watch" in flags:
        raise OptionsError("--share-deck needs --room, with a code for the private room. Add that too.")
    if options is None or not MODES[options.mode].has_board:
        raise OptionsError("--share-deck needs a mode that has cards. Add --mode memory, for example.")
    if flags["command"] == "bot" and flags.get("address") is None:
        raise OptionsError("--share-deck needs a server. Give its address.")


def _read_handicap(flags: dict[str, Any], options: MatchOptions | None, code: str | None) -> int:
    """Give the handicap that was asked for, after checking that there will be an opponent."""
    handicap: int = flags.get("handicap", NO_HANDICAP)
    if handicap != NO_HANDICAP and not _has_opponent(flags, options, code):
        raise OptionsError("--handicap needs an opponent. Name a room, or a match for two.")
    return handicap


def _read_best_of(flags: dict[str, Any], options: MatchOptions | None, code: str | None) -> int:
    """Give the length of the series that was asked for, after checking that two players will play it."""
    if "best_of" not in flags:
        return SINGLE_MATCHES
    if "party" in flags:
        raise OptionsError("A party has rounds, and no series. Leave out --best-of.")
    if not _has_opponent(flags, options, code):
        raise OptionsError("--best-of needs an opponent. Name a room, or a match for two.")
    if "matches" in flags:
        raise OptionsError("--best-of plays until the series is decided. Leave out --matches.")
    return int(flags["best_of"])


def _has_opponent(flags: dict[str, Any], options: MatchOptions | None, code: str | None) -> bool:
    """Tell whether the command leads to a seat in a match for two."""
    return "watch" not in flags and (options.players == DUEL if options else bool(code))


def _read_rounds(flags: dict[str, Any]) -> int:
    """Give the length of the party to host, or 0 for none."""
    if "party" not in flags:
        if "rounds" in flags:
            raise OptionsError("--rounds needs --party. Add that too.")
        if "no_browser" in flags:
            raise OptionsError("--no-browser needs --party. Add that too.")
        return 0
    if "handicap" in flags:
        raise OptionsError("A party has no handicaps. Leave out --handicap.")
    return int(flags.get("rounds", DEFAULT_ROUNDS))


def _read_partner(flags: dict[str, Any], options: MatchOptions | None) -> str | None:
    """Name the second person in this window, if any, after checking that the mode allows two."""
    if "together" not in flags or options is None:
        if "partner" in flags:
            raise OptionsError("--partner needs --together. Add that too.")
        return None
    played_together(settings_for(options))
    if "seconds" in flags:
        raise OptionsError("--together has no clock. Leave out --seconds.")
    return str(flags.get("partner", DEFAULT_PARTNER))
