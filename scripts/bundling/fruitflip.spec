"""PyInstaller's recipe: programs that share one folder of libraries. PyInstaller provides the names in capitals."""

import sys
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

sys.path.insert(0, SPECPATH)
from contents import data_files, hidden_modules
from licences import write_licences

ICON = str(files("fruitflip_assets") / "pictures" / "icon.png")
UNUSED = ["_distutils_hack", "curses", "pkg_resources", "readline", "setuptools", "tkinter"]
UNDER_THE_GPL = ["pillow_heif"]  # It would bind the whole bundle to that licence.
# Of a Linux system's own libraries, only those that Python needs. The graphics driver must find its own.
SYSTEM_LIBRARIES = ["libbz2*", "libcrypto*", "libexpat*", "libffi*", "liblzma*", "libsqlite3*", "libssl*"]

analysis = Analysis(
    [str(Path(SPECPATH, "entry.py"))],
    datas=data_files(),
    hiddenimports=hidden_modules(),
    excludes=UNUSED + UNDER_THE_GPL,
)
if sys.platform == "linux":
    analysis.exclude_system_libraries(SYSTEM_LIBRARIES)
modules = PYZ(analysis.pure)


def program(name, console):
    """Make one program. It reads and writes UTF-8, as the game expects of its server."""
    options = [("X utf8", None, "OPTION")]
    return EXE(
        modules, analysis.scripts, options, name=name, console=console, icon=ICON, exclude_binaries=True, upx=False
    )


programs = [program("fruitflip", console=True), program("fruitflip-server", console=True)]
if sys.platform != "linux":  # There a program with a console would open one on a double click.
    programs.append(program("Play Fruitflip", console=False))
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="Fruitflip", upx=False)
if sys.platform == "darwin":
    plist = {
        "CFBundleExecutable": "Play Fruitflip",
        "LSBackgroundOnly": False,
        "NSBonjourServices": ["_fruitflip._tcp"],
        "NSHighResolutionCapable": True,
        "NSLocalNetworkUsageDescription": "Fruitflip finds and hosts games on your network.",
    }
    BUNDLE(folder, name="Fruitflip.app", icon=ICON, version=version("fruitflip"), info_plist=plist)

entries = [*analysis.pure, *analysis.scripts, *analysis.binaries, *analysis.datas]
sources = [Path(source) for _, source, kind in entries if kind != "SYMLINK" and source not in (None, "-")]
made_here = (Path(SPECPATH), Path(workpath))
write_licences(
    [source for source in sources if not any(map(source.is_relative_to, made_here))], Path(DISTPATH, "licences")
)
