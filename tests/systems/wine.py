"""Wine with a Windows Python and a copy of the checkout. Run as a module, it is the work behind scripts/wine.

All of it is kept in the user's cache folder, or in the one that FRUITFLIP_WINE names.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from threading import Thread

import platformdirs
from filelock import FileLock

from tests.end_to_end.desktop import Desktop

ROOT = Path(__file__).resolve().parents[2]
FOLDER = Path(
    os.environ.get("FRUITFLIP_WINE") or platformdirs.user_cache_path("fruitflip") / "wine"
).absolute()
PYTHON = FOLDER / "python"
CHECKOUT = FOLDER / "José's games"  # As awkward a name as a real one.
LINKER = "x86_64-w64-mingw32-ld"
# Libraries that are written in Rust ask Windows for random bytes through this DLL, which Wine 8 lacks.
RANDOM_DLL = "bcryptprimitives.dll"
RANDOM_EXPORTS = f"LIBRARY {RANDOM_DLL}\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
PROGRAMS = {
    "wine": "Wine for 64-bit programs (on Debian or Ubuntu: apt-get install wine wine64)",
    "micromamba": "micromamba, which fetches conda-forge's Python for Windows (see mamba.readthedocs.io)",
    "Xvfb": "Xvfb (on Debian or Ubuntu: apt-get install xvfb)",
    LINKER: "a linker for Windows (on Debian or Ubuntu: apt-get install binutils-mingw-w64-x86-64)",
    "git": "git, to list the files to copy",
}
COMMANDS = ("play", "serve", "test", "bundle")
SUITE = ("test", "--numprocesses", "3", "--dist", "worksteal")
PRINT_DATA_FOLDER = "from fruitflip_shared.system.paths import data_folder; print(data_folder())"
SETTINGS = {"WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree=;mshtml=;winealsa.drv=", "LC_ALL": "C.UTF-8"}
# Variables that would mislead a Windows Python, or have it compile its own library at every start.
LINUX_ONLY = ("PYTHON", "PYTHONPATH", "VIRTUAL_ENV", "PYTHONDONTWRITEBYTECODE")


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


def missing_programs():
    return [what for program, what in PROGRAMS.items() if not shutil.which(program)]


@contextmanager
def wine_prefix(folder, environment):
    """Give the environment of a Windows 10 with nothing installed. What still runs there is ended after."""
    environment = {name: value for name, value in environment.items() if name not in LINUX_ONLY}
    environment |= SETTINGS | {"WINEPREFIX": str(folder)}
    quietly = {"env": environment, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    folder.mkdir(parents=True, exist_ok=True)
    try:
        # Wine's services start here, or they would hold the first program's pipes open.
        subprocess.run(["wineserver", "--persistent"], check=True, **quietly)
        subprocess.run(["wine", "winecfg", "-v", "win10"], check=True, **quietly)
        add_random_dll(folder)
        yield environment
    finally:
        subprocess.run(["wineserver", "--kill"], check=False, **quietly)
        subprocess.run(["wineserver", "--wait"], check=False, **quietly)


def add_random_dll(prefix):
    """Give Wine the DLL if it has none. It only passes the call on to an older function of Windows."""
    dll, exports = prefix / "drive_c" / "windows" / "system32" / RANDOM_DLL, prefix / "random.def"
    if not dll.exists():
        exports.write_text(RANDOM_EXPORTS)
        subprocess.run([LINKER, "--shared", "--entry", "0", exports, "--output", dll], check=True)


@contextmanager
def wine_with_python(environment):
    """Give the environment of a Windows 10 that has Python on its path, and the checkout as it is now."""
    path = ";".join(map(windows_path, (PYTHON, PYTHON / "Library" / "bin")))
    FOLDER.mkdir(parents=True, exist_ok=True)
    with FileLock(FOLDER / "lock"):  # A second run waits its turn.
        fetch_python()
        copy_checkout()
        with wine_prefix(FOLDER / "prefix", environment) as prepared:
            yield prepared | {"WINEPATH": path}


def fetch_python():
    if not (PYTHON / "python.exe").exists():
        what = ("--platform", "win-64", "--override-channels", "--channel", "conda-forge", "python=3.11")
        subprocess.run(["micromamba", "create", "--yes", "--quiet", "--prefix", PYTHON, *what], check=True)
    shutil.rmtree(PYTHON / "lib", ignore_errors=True)  # Wine would find it in place of Lib.


def copy_checkout():
    """Copy all that git does not ignore. The copy keeps its own .venv."""
    for old in CHECKOUT.glob("*"):
        if old.name != ".venv":
            shutil.rmtree(old) if old.is_dir() else old.unlink()
    listing = ("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
        if (ROOT / name).is_file():
            (CHECKOUT / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(ROOT / name, CHECKOUT / name)


def script(name):
    """Give the command that runs one of the .cmd files, from the copy's folder."""
    return ("wine", "cmd", "/c", rf"scripts\{name}.cmd")


def pass_on(pipe):
    with pipe:
        while output := pipe.read1():
            os.write(sys.stdout.fileno(), output)


def run_script(environment, name, *arguments):
    """Run one to its end, and give its status. It gets a pipe, as Python there cannot write to a file."""
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    process = subprocess.Popen([*script(name), *arguments], cwd=CHECKOUT, env=environment, **streams)
    # A program that the script leaves running keeps the pipe open, so the script's own end is waited for.
    Thread(target=pass_on, args=(process.stdout,)).start()
    process.wait()
    if (CHECKOUT / "dist").exists():
        shutil.copytree(CHECKOUT / "dist", ROOT / "dist", dirs_exist_ok=True)
    return process.returncode


def main(arguments):
    """Run the one script that is named; or else the test suite, and then the tests across systems."""
    if missing := missing_programs():
        sys.exit(f"This needs {'; and '.join(missing)}.")
    if arguments and arguments[0] not in COMMANDS:
        sys.exit(f"Name one of {', '.join(COMMANDS)} with its arguments, or nothing to run every test.")
    with (
        tempfile.TemporaryDirectory() as folder,
        Desktop(folder) as desktop,
        wine_with_python(desktop.environment) as environment,
    ):
        status = run_script(environment, *(arguments or SUITE))
    if arguments:
        return status
    return subprocess.call([sys.executable, "-m", "pytest", "tests/systems/windows.py"], cwd=ROOT) or status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
