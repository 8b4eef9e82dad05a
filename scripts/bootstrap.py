"""Install what a command needs into .venv, and run it: the work behind the commands in this folder.

It needs only the standard library, and runs on old Pythons for long enough to say that they are too old.
"""

from __future__ import annotations

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from pip_failures import explain_failure
from system_packages import FOR_TESTS, FOR_VENV, FOR_WINDOW, provide

OLDEST_PYTHON = (3, 11)
PYTHON_VERSION = ".".join(map(str, sys.version_info[:3]))  # As venv records it, with no "rc1" or "+".
ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PINS = ROOT / "requirements-dev.txt"
NPM_LOCK = ROOT / "package-lock.json"
NODE_MODULES = ROOT / "node_modules"
SOURCE_FOLDERS = ("server", "client", "shared", "assets")
GAME, WITH_TOOLS = TARGETS = (".", ".[dev]")  # Each includes those before it.
WITH_PYINSTALLER = ".[bundle]"
NO_BYTECODE = "PYTHONDONTWRITEBYTECODE"
INTERRUPTED_EXIT = 130
NO_DISPLAY_EXIT = 3  # How `fruitflip` ends when there is no display.
DEMONSTRATION = ("bot", "--mode", "medley", "--level", "hard", "--seconds", "20", "--show")
IN_PARALLEL = ("--numprocesses", "6", "--dist", "worksteal")  # The slow tests mostly wait for matches to end.
USUAL_TESTS = ("-m", "not long")
CHECKS = (("ruff", "check"), ("ruff", "format", "--check"), ("mypy",), ("lint-imports",))


def say(message: str) -> None:
    """Tell the user something, apart from the command's own output."""
    print(message, file=sys.stderr, flush=True)


def stamp(target: str) -> Path:
    """Give the file whose presence says that this is installed, as the project's files now describe it."""
    recipe = b"".join([str(ROOT).encode(), (ROOT / "pyproject.toml").read_bytes(), PINS.read_bytes()])
    return VENV / f"installed-{hashlib.sha256(recipe + target.encode()).hexdigest()}"


def pip_install(python: Path, *arguments: str) -> None:
    """Install for a Python, at the pinned versions. Pip's words are shown only if it fails."""
    # Compiling every module takes time and room, and Python compiles those that it uses by itself.
    compiling = "--compile" if os.environ.get(NO_BYTECODE) else "--no-compile"
    # It is not run with --quiet, which would hide the name of a library that the index lacks.
    command = [str(python), "-m", "pip", "install", "--constraint", PINS.name, compiling, *arguments]
    done = subprocess.run(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
    )
    if done.returncode:
        sys.exit(f"{done.stdout}\n{explain_failure(done.stdout)}")


def make_venv(folder: Path) -> None:
    """Make an empty virtual environment."""
    if not provide(FOR_VENV):
        sys.exit(1)
    subprocess.run([sys.executable, "-m", "venv", "--clear", str(folder)], check=True)


def is_venv_current() -> bool:
    """Tell whether .venv is whole, and was made by a Python of this version that is still there."""
    record = VENV / "pyvenv.cfg"
    if not record.exists() or not all(shutil.which(program, path=BIN) for program in ("python", "pip")):
        return False
    lines = record.read_text(encoding="utf-8").splitlines()
    made_by = {key: value for key, _, value in (line.partition(" = ") for line in lines)}
    is_there = os.path.exists(made_by.get("executable", ""))
    return is_there and made_by.get("version") == PYTHON_VERSION


def ensure_venv() -> None:
    """Make .venv, or make it again if the Python has changed."""
    if is_venv_current():
        return
    if VENV.exists():
        say(f"Making .venv again, for Python {PYTHON_VERSION}.")
    make_venv(VENV)


def install(target: str) -> None:
    """Install one of the targets into .venv, unless it is there already."""
    ensure_venv()
    if any(stamp(larger).exists() for larger in TARGETS[TARGETS.index(target) :]):
        return
    say("Installing into .venv. This happens once.")
    pip_install(BIN / "python", "--editable", target)
    stamp(target).touch()


def check_scripts(is_wanted: bool) -> bool:
    """Install the browser client's tools, and if wanted run its checks. Tell whether nothing failed."""
    npm = shutil.which("npm")
    if npm is None:
        say("The browser client's checks need Node.js and npm, and are left out.")
        return not os.environ.get("CI")
    installed = NODE_MODULES / f"installed-{hashlib.sha256(NPM_LOCK.read_bytes()).hexdigest()}"
    if not installed.exists():
        if subprocess.call([npm, "ci", "--no-audit", "--no-fund", "--ignore-scripts"], cwd=ROOT):
            return False
        installed.touch()
    return not is_wanted or not subprocess.call([npm, "run", "--silent", "check"], cwd=ROOT)


def become(program: str, *arguments: str) -> int:
    """Run an installed program in place of this one, where the system can, so that signals reach it."""
    command = [str(BIN / program), *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    # Ctrl-C reaches the program too. Left to raise here, it would have the program killed while it stops.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def play(arguments: list[str]) -> int:
    """Open the game. Where there is no display, let two bots play in the terminal."""
    install(GAME)
    if sys.platform == "linux" and os.environ.get("DISPLAY"):
        provide(FOR_WINDOW)
    if sys.platform != "linux" or os.environ.get("DISPLAY") or "bot" in arguments:
        return become("fruitflip", *arguments)
    status = subprocess.call([str(BIN / "fruitflip"), *arguments])
    if status != NO_DISPLAY_EXIT:
        return status
    say("Here is such a match:")
    return become("fruitflip", *DEMONSTRATION)


def serve(arguments: list[str]) -> int:
    """Run a server."""
    install(GAME)
    return become("fruitflip-server", *arguments)


def test(arguments: list[str]) -> int:
    """Run the checks and the usual tests; or, given arguments, only pytest with those."""
    os.environ.pop(NO_BYTECODE, None)  # The tests start hundreds of processes, and each would compile anew.
    ensure_venv()  # First, since it may need apt, which runs only once at a time.
    os.chdir(ROOT)
    with ThreadPoolExecutor() as threads:
        system_packages = threads.submit(provide, FOR_WINDOW + FOR_TESTS)
        install(WITH_TOOLS)
        checks = [] if arguments else [[str(BIN / program), *flags] for program, *flags in CHECKS]
        statuses = threads.map(subprocess.call, checks)
        if not arguments:  # This compiles the tests once. Otherwise every worker would, all at the same time.
            subprocess.call([str(BIN / "pytest"), "--collect-only"], stdout=subprocess.DEVNULL)
        system_packages.result()  # They include npm.
        if not check_scripts(is_wanted=not arguments) or any(statuses):
            return 1
    return become("pytest", *(arguments or (*IN_PARALLEL, *USUAL_TESTS)))


def bundle(arguments: list[str]) -> int:
    """Build the download for this system. A venv of its own keeps the tools out of it."""
    if arguments:
        sys.exit("This builds the download for this system into dist, and takes no arguments.")
    os.environ.pop("PYTHONPATH", None)  # It is made of what pip installs.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as work:
        python = Path(work, "venv", BIN.name, "python")
        say("Building the bundle. This takes a few minutes.")
        make_venv(Path(work, "venv"))
        pip_install(python, WITH_PYINSTALLER)
        return subprocess.call([str(python), str(ROOT / "scripts" / "bundling" / "build.py"), work])


def wine(arguments: list[str]) -> int:
    """Test the Windows build under Wine; or, given arguments, run one of the .cmd files there."""
    if sys.platform != "linux":
        sys.exit("This runs on Linux. On Windows itself, run scripts\\test.cmd.")
    install(WITH_TOOLS)
    provide(FOR_WINDOW + FOR_TESTS)
    check_scripts(is_wanted=False)  # The match against a browser needs the page's tools.
    os.chdir(ROOT)
    return become("python", "-m", "tests.systems.wine", *arguments)


def main() -> int:
    """Run the command that the first argument names."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Fruitflip needs Python 3.11 or newer. Install one from python.org, and try again.")
    if os.name == "nt":  # There Python before 3.12 misreads an editable install whose path is not ASCII.
        os.environ["PYTHONPATH"] = os.pathsep.join(str(ROOT / folder) for folder in SOURCE_FOLDERS)
    commands = {"play": play, "serve": serve, "test": test, "bundle": bundle, "wine": wine}
    try:
        return commands[sys.argv[1]](sys.argv[2:])
    except KeyboardInterrupt:
        return INTERRUPTED_EXIT
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Setting up {VENV} failed: {error}. Delete that folder, and try again.")


if __name__ == "__main__":
    sys.exit(main())
