"""Build the bundle for this system, try it, and pack it into dist/. `scripts/bundle` runs this."""

import os
import platform
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

HERE = Path(__file__).resolve().parent
DIST = HERE.parents[1] / "dist"
NAME = "Fruitflip"
SYSTEM, ARCHIVE, DOUBLE_CLICK, COMMANDS = {
    "win32": ("windows", "zip", "Play Fruitflip", "."),
    "darwin": ("macos", "gztar", "Fruitflip.app", "Fruitflip.app/Contents/MacOS"),
}.get(sys.platform, ("linux", "gztar", "fruitflip", "."))
TRIAL = ("bot", "--mode", "medley", "--seconds", "5")
READ_ME = f"""Fruitflip

Unpack this whole folder, and double-click {DOUBLE_CLICK}. To host, choose "A friend" and "Host", and let the
game through the firewall if you are asked. Your friend opens the link, or scans its QR code, in any browser.

For a terminal there are the commands fruitflip and fruitflip-server. Each has --help.
Your scores and settings are kept in your own user folders, so a newer download can replace this one.
The licences of the libraries that are included are in the folder "licences".
"""


def freeze(work: Path) -> Path:
    """Run PyInstaller, and give the folder that a player unpacks."""
    built, folder = work / "built", work / NAME
    flags = ["--log-level", "WARN", "--distpath", str(built), "--workpath", str(work / "parts")]
    subprocess.run([sys.executable, "-m", "PyInstaller", *flags, str(HERE / "fruitflip.spec")], check=True)
    if SYSTEM == "macos":
        folder.mkdir()
        (built / DOUBLE_CLICK).rename(folder / DOUBLE_CLICK)
    else:
        (built / NAME).rename(folder)
    (built / "licences").rename(folder / "licences")
    (folder / "README.txt").write_text(READ_ME, encoding="utf-8")
    return folder


def main(work: Path) -> None:
    """Build, see that two bots can play on the bundle's own server, and print the archive's path."""
    folder = freeze(work)
    apart = os.environ | {"FRUITFLIP_HOME": str(work / "home"), "FRUITFLIP_DISCOVERY": "off"}
    subprocess.run(
        [folder / COMMANDS / "fruitflip", *TRIAL], env=apart, stdout=subprocess.DEVNULL, check=True
    )
    name = f"fruitflip-{version('fruitflip')}-{SYSTEM}-{platform.machine().lower()}"
    archive = shutil.make_archive(str(DIST / name), ARCHIVE, work, NAME)
    print(Path(archive).relative_to(DIST.parent))


if __name__ == "__main__":
    try:
        main(Path(sys.argv[1]))
    except subprocess.CalledProcessError:
        sys.exit("The bundle could not be built, for the reason above.")
