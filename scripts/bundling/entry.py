"""What every program in a bundle runs. Its own file name says which command it is."""

import io
import os
import sys
from pathlib import Path


def restore_library_path() -> None:
    """Keep the bundle's libraries from the system's programs that it starts, such as a file picker."""
    os.environ.pop("LD_LIBRARY_PATH", None)
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = original


def run_command() -> int:
    """Run the server or the game."""
    if Path(sys.executable).stem.lower() == "fruitflip-server":
        from fruitflip_server.cli import main as serve

        return serve()
    from fruitflip_client.cli import main as play

    return play()


def run_without_console() -> int:
    """Run the game where nobody can see what it prints, and show a failure in a message box."""
    from fruitflip_client.alert import alert

    sys.stdout, sys.stderr = io.StringIO(), (errors := io.StringIO())
    try:
        status = run_command()
    except SystemExit as stop:  # A bad argument.
        status = int(stop.code or 0)
    if status and errors.getvalue() and sys.argv[1:]:  # With no arguments, the game has shown it already.
        alert(errors.getvalue())
    return status


if __name__ == "__main__":
    if sys.platform == "linux":
        restore_library_path()
    sys.exit(run_without_console() if sys.stderr is None else run_command())
