"""The languages that the person has asked their operating system for."""

import locale
import os
import re
import subprocess
import sys

VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")  # In gettext's order. The first that is set counts.
MACOS_COMMAND = ("defaults", "read", "-g", "AppleLanguages")  # It prints a list, such as ("de-DE", en).
COMMAND_SECONDS = 2


def system_languages() -> list[str]:
    """Give the wanted languages, best first. A program started by a click may have no variables."""
    if wanted := next(filter(None, map(os.environ.get, VARIABLES)), None):
        return wanted.split(":")
    if sys.platform == "win32":
        import ctypes

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    return _macos_languages() if sys.platform == "darwin" else []


def _macos_languages() -> list[str]:
    """Give the list in the Language & Region settings. This has not been run on macOS."""
    try:
        listed = subprocess.check_output(
            MACOS_COMMAND, stderr=subprocess.DEVNULL, text=True, timeout=COMMAND_SECONDS
        )
    except (OSError, subprocess.SubprocessError):
        return []
    return re.findall(r"[\w-]+", listed)
