"""Where files live: in the platform's usual folders, or all under FRUITFLIP_HOME."""

import os
from pathlib import Path

import platformdirs

from fruitflip_shared.about import DISTRIBUTION

HOME_VARIABLE = "FRUITFLIP_HOME"


def data_folder() -> Path:
    """Give the folder for what the game keeps."""
    return _chosen() or platformdirs.user_data_path(DISTRIBUTION, appauthor=False)


def log_folder() -> Path:
    """Give the folder for logs."""
    home = _chosen()
    return home / "logs" if home else platformdirs.user_log_path(DISTRIBUTION, appauthor=False)


def _chosen() -> Path | None:
    """Give the folder that the environment names, if it names one."""
    chosen = os.environ.get(HOME_VARIABLE)
    return Path(chosen).expanduser() if chosen else None
