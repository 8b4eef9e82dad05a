"""What the page must know about each mode. The server writes it into the page's script when it starts.

So a new mode needs no JavaScript, and no generated file changes.
"""

import json
from typing import Any

from msgspec.structs import asdict

from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.modes.base import Mode
from fruitflip_shared.how_to_play import emblem_cards, step_names
from fruitflip_shared.protocol.features import mode_features


def _facts_of(mode: type[Mode]) -> dict[str, Any]:
    """Describe one mode, as the page's type `ModeFacts` says."""
    return {
        "players": mode.players,
        "hasBoard": mode.has_board,
        "hasField": mode.has_field,
        "hasPrivateBoards": mode.has_private_boards,
        "hasTurns": mode.has_turns,
        "scoresTime": mode.scores_time,
        "prices": asdict(mode.prices),
        "emblemCards": emblem_cards(mode.name),
        "steps": {"usual": step_names(mode.name, False), "gentle": step_names(mode.name, True)},
        "features": sorted(mode_features(mode.name)),
    }


def mode_facts() -> dict[str, dict[str, Any]]:
    """Describe every mode, by its name."""
    return {name: _facts_of(mode) for name, mode in MODES.items()}


def modes_module() -> str:
    """Write the module that gives the page its modes. It must run before any screen is made."""
    facts = json.dumps(mode_facts(), separators=(",", ":"))
    return f'import {{ addModes }} from "./session/modes.js";\naddModes({facts});\n'
