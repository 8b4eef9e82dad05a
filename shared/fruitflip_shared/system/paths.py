"""Where files are kept: in the usual folders, or under FRUITFLIP_HOME. Also whether discovery is on."""

import os
from pathlib import Path

import platformdirs

from fruitflip_shared.system.about import DISTRIBUTION

HOME_VARIABLE = "FRUITFLIP_HOME"
DISCOVERY_VARIABLE = "FRUITFLIP_DISCOVERY"
LAST_PARTY_FILE = "last-party.json"  # In a profile's folder. Version 0.2.0 kept its last party there.


def data_folder() -> Path:
    """Give the folder for what the game keeps."""
    return _chosen() or platformdirs.user_data_path(DISTRIBUTION, appauthor=False)


def best_folder() -> Path:
    """Give the folder of the best scores."""
    return data_folder() / "best"


def profile_folder() -> Path:
    """Give the folder of the profiles."""
    return data_folder() / "profiles"


def replay_folder() -> Path:
    """Give the folder in which the window keeps every finished match."""
    return data_folder() / "replays"


def settings_file() -> Path:
    """Give the file of the player's settings."""
    return (_chosen() or platformdirs.user_config_path(DISTRIBUTION, appauthor=False)) / "settings.toml"


def log_folder() -> Path:
    """Give the folder for logs."""
    home = _chosen()
    return home / "logs" if home else platformdirs.user_log_path(DISTRIBUTION, appauthor=False)


def discovery_is_on() -> bool:
    """Tell whether servers may be announced and looked for on the local network."""
    return os.environ.get(DISCOVERY_VARIABLE, "").strip().lower() != "off"


def _chosen() -> Path | None:
    """Give the folder that FRUITFLIP_HOME names, if it is set."""
    chosen = os.environ.get(HOME_VARIABLE)
    return Path(chosen).expanduser() if chosen else None
