"""The earlier release that benchmarks compare with."""

import subprocess
import tarfile
from io import BytesIO
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RELEASE = "5458a42"


def unpack(commit: str, folder: Path) -> Path:
    """Write a commit's files into a folder."""
    with tarfile.open(
        fileobj=BytesIO(subprocess.check_output(["git", "archive", commit], cwd=ROOT))
    ) as files:
        for member in files:
            if content := member.isfile() and files.extractfile(member):
                (folder / member.name).parent.mkdir(parents=True, exist_ok=True)
                (folder / member.name).write_bytes(content.read())
    return folder
