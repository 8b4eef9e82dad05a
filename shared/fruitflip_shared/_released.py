"""Aliases that keep programs written against release 0.1.0 importing. No code of ours uses them.

The tables give the present home of each old module, name and class member. An import hook serves them.
"""

import codecs
import sys
from collections.abc import Sequence
from functools import cache, partial
from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

PACKAGE = "fruitflip_shared"
MODULES = {
    "about": ("system.about",),
    "address": ("protocol.address",),
    "arguments": ("system.command_line",),
    "bests": ("leaderboards",),
    "child_terms": ("system.child_process",),
    "draws": ("game.rng",),
    "edited": ("system.toml_files",),
    "home": ("system.paths",),
    "inputs": ("game.inputs",),
    "knock": ("protocol.old_messages",),
    "log": ("game.log",),
    "match": ("game.match",),
    "modes": ("game.modes",),
    "modes.base": ("game.modes.base",),
    "modes.fruit": ("game.modes.fruit",),
    "modes.medley": ("game.modes.medley",),
    "modes.memory": ("game.modes.memory",),
    "modes.table": ("game.modes.table",),
    "outcome": ("game.outcome",),
    "player": ("names",),
    "protocol.downward": ("protocol.server_messages",),
    "protocol.identity": ("protocol.auth",),
    "protocol.listings": ("protocol.listings",),
    "protocol.terms": ("protocol.constants",),
    "protocol.upward": ("protocol.client_messages",),
    "protocol.wire": ("protocol.codec",),
    "settings": ("game.settings",),
    "sight": ("game.prediction",),
    "snapshot": ("game.snapshot",),
    "stoppage": ("game.pauses",),
    "storage": ("system.files",),
    "system": ("system.event_loop",),
    "text": ("text", "names"),
    "ticks": ("game.ticks",),
    "toys": (),
    "toys.board": ("game.board",),
    "toys.field": ("game.field",),
    "toys.fruit": ("game.fruit",),
    "toys.physics": ("game.physics",),
}
NAMES = {
    "Beat": "Heartbeat",
    "DOWNWARD_BY_TAG": "SERVER_MESSAGES",
    "DRAW_BYTES": "NUMBER_BYTES",
    "Door": "Visibility",
    "Downward": "ServerMessage",
    "Draws": "RandomStream",
    "Elsewhere": "Redirect",
    "Errand": "Destination",
    "Goodbye": "CloseCode",
    "IDLE_BEAT_SECONDS": "IDLE_HEARTBEAT_SECONDS",
    "Keeping": "SaveStatus",
    "Known": "KnownServer",
    "MATCH_BEAT_SECONDS": "MATCH_HEARTBEAT_SECONDS",
    "MAX_DOWNWARD_BYTES": "MAX_SERVER_MESSAGE_BYTES",
    "MAX_GUESS_TICKS": "MAX_PREDICTED_TICKS",
    "MAX_UPWARD_BYTES": "MAX_CLIENT_MESSAGE_BYTES",
    "Move": "MatchMessage",
    "Overview": "LobbyState",
    "PLAY_BEAT_SECONDS": "PLAY_HEARTBEAT_SECONDS",
    "Place": "Coordinate",
    "RESUME_COUNT_TICKS": "RESUME_COUNTDOWN_TICKS",
    "Ready": "RequestRematch",
    "START_COUNT_TICKS": "START_COUNTDOWN_TICKS",
    "Seated": "RoomState",
    "Sight": "Prediction",
    "Stoppage": "Pauses",
    "UPWARD_BY_TAG": "CLIENT_MESSAGES",
    "Upward": "ClientMessage",
    "WORTH_REDIALLING": "WORTH_RECONNECTING",
    "Wish": "MatchOptions",
    "WishError": "OptionsError",
    "beat_seconds": "heartbeat_seconds",
    "draw": "random_number",
    "is_race": "lowest_wins",
    "read_downward": "read_server_message",
    "read_upward": "read_client_message",
    "settle": "settings_for",
    "wish_for": "options_for",
}
CONSTANTS = {"storage": {"WIDE_MARKS": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)}}  # With no new home.


def _look_up(old_module: str, name: str) -> Any:
    """Find what an old module offered under a name. This is that module's `__getattr__`."""
    homes = () if name.startswith("_") and name != "__all__" else MODULES[old_module]
    offered = {
        key: value
        for home in homes
        for key, value in vars(import_module(f"{PACKAGE}.{home}")).items()
        if not key.startswith("_") and not isinstance(value, ModuleType)
    }
    offered |= {old: offered[new] for old, new in NAMES.items() if new in offered}
    offered |= CONSTANTS.get(old_module, {})
    if name == "__all__":
        return list(offered)
    if name not in offered:
        raise AttributeError(f"module '{PACKAGE}.{old_module}' has no attribute {name!r}")
    return offered[name]


@cache
def _restore_members() -> None:
    """Give back to their classes the members that they have lost."""
    from fruitflip_shared.game.match import Match
    from fruitflip_shared.game.modes.base import Mode, News
    from fruitflip_shared.game.modes.memory import Memory
    from fruitflip_shared.protocol.old_messages import Knock

    def knock(self: Match) -> Knock:
        """Give the present tick as a Knock."""
        seats = self.snapshot(None, [(0, 0)] * self.settings.players).seats
        scores = tuple(seat.standing.score for seat in seats)
        return Knock(self.tick, seats[0].standing.bounces, seats[0].standing.collisions, scores)

    members = (
        (Match, "knock", knock),
        (News, "KNOCK", News.PENALTY),
        (Mode, "is_race", False),
        (Memory, "is_race", True),
    )
    for kind, name, value in members:
        setattr(kind, name, value)


class _AliasLoader(Loader):
    """Loads an old module: the present one of that name if there is one, with the aliases on top."""

    def __init__(self, present: Loader | None) -> None:
        """Wrap the present module's own loader."""
        self._present = present  # None if the module has moved.

    def exec_module(self, module: ModuleType) -> None:
        """Fill the module."""
        if self._present is not None:
            self._present.exec_module(module)
        else:
            _restore_members()
        vars(module)["__getattr__"] = partial(_look_up, module.__name__.removeprefix(f"{PACKAGE}."))


class AliasFinder:
    """The import hook, for `sys.meta_path`. It ignores every module that is not in the table."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        """Give the way to load an old module."""
        package, _, old_module = name.partition(".")
        if package != PACKAGE or old_module not in MODULES:
            return None
        found = (finder.find_spec(name, path) for finder in sys.meta_path if finder is not self)
        spec = next((spec for spec in found if spec and spec.origin), None)
        if spec is None:
            is_package = any(other.startswith(f"{old_module}.") for other in MODULES)
            return ModuleSpec(name, _AliasLoader(None), is_package=is_package)
        spec.loader = _AliasLoader(spec.loader)
        return spec
