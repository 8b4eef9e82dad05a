"""The licences of all that went into a bundle, found by asking whose each file is."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path
from typing import NamedTuple

LICENCE_NAME = re.compile(r"licen[cs]e|copying|notice|^ofl", re.IGNORECASE)
PYTHON = Path(sys.base_prefix).resolve()
UNKNOWN = "NOT FOUND"
DEBIAN_LICENCES = Path("/usr/share/common-licenses")


class Component(NamedTuple):
    """A library, or Python itself."""

    name: str
    """With its version, where that is known."""
    terms: str
    """Its licence's short name, where it gives one."""
    texts: tuple[Path, ...]
    """The files that have its licence."""


def _from_pip(found: Distribution) -> Component:
    """Describe a distribution. One that has no licence file states its terms in its metadata."""
    files = [file for file in found.files or () if file.suffix not in (".py", ".pyc")]
    texts = [file for file in files if any(map(LICENCE_NAME.search, file.parts))]
    fields = found.metadata
    classes = [line.rpartition(":: ")[2] for line in fields.get_all("Classifier", []) if "License ::" in line]
    stated = fields.get_all("License-Expression") or classes or fields.get_all("License") or [""]
    terms = stated[0].partition("\n")[0]
    texts = texts or [file for file in files if file.name == "METADATA"]
    return Component(
        f"{found.name} {found.version}", terms, tuple(Path(str(file.locate())) for file in texts)
    )


def _pip_owners() -> Iterator[tuple[Path, Component]]:
    """Give every file that pip installed, with its distribution."""
    for found in distributions():
        component = _from_pip(found)
        yield from ((Path(str(file.locate())).resolve(), component) for file in found.files or ())


def _conda_owners() -> Iterator[tuple[Path, Component]]:
    """Give every file of a Python that came from conda, with its package."""
    for record in PYTHON.glob("conda-meta/*.json"):
        package = json.loads(record.read_bytes())
        found = Path(package["extracted_package_dir"], "info", "licenses").rglob("*")
        texts = tuple(filter(Path.is_file, found))
        component = Component(f"{package['name']} {package['version']}", package["license"], texts)
        yield from ((PYTHON / file, component) for file in package["files"])


def _system_owner(file: Path) -> Component:
    """Describe a file that is neither pip's nor conda's: a Debian package's, or else Python's own."""
    if file.is_relative_to(PYTHON) and not (shutil.which("dpkg") and Path("/usr") == PYTHON):
        folders = (PYTHON, Path(sysconfig.get_path("stdlib")))
        texts = tuple(text for folder in folders for text in folder.glob("LICENSE*.txt"))
        return Component(f"python {sys.version.split()[0]}", "Python-2.0", texts)
    if shutil.which("dpkg"):
        pattern = f"*/{file.parent.name}/{file.name}"  # It may know /usr/lib as /lib.
        search = subprocess.run(["dpkg", "--search", pattern], capture_output=True, text=True, check=False)
        if package := search.stdout.partition(":")[0]:
            notice = Path("/usr/share/doc", package, "copyright")
            cited = [text for text in DEBIAN_LICENCES.glob("*") if str(text).encode() in notice.read_bytes()]
            return Component(package, "", (notice, *cited))
    return Component(file.name, UNKNOWN, ())


def write_licences(sources: Iterable[Path], folder: Path) -> None:
    """Copy the licences of these files' owners into a folder, with a list of them."""
    owners = dict(_conda_owners()) | dict(_pip_owners())
    components = {owners.get(file) or _system_owner(file) for file in map(Path.resolve, sources)}
    lines = []
    for component in sorted(components, key=lambda one: one.name.lower()):
        if component.name.startswith("fruitflip "):
            continue
        lines.append(f"{component.name}\t{component.terms}".strip())
        for text in component.texts:  # SQLite has none, being in the public domain.
            (folder / component.name).mkdir(parents=True, exist_ok=True)
            target = folder / component.name / text.name
            shutil.copyfile(
                text, target.with_name(f"{text.parent.name}-{text.name}") if target.exists() else target
            )
        if component.terms == UNKNOWN:
            print(
                f"No licence was found for {component.name}. Add it before you share this.", file=sys.stderr
            )
    (folder / "CONTENTS.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")
