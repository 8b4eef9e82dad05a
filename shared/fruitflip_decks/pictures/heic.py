"""HEIC, in which iPhones save photographs. Its reader is the optional extra `heic`."""

import re
import sys
from subprocess import list2cmdline
from typing import IO

from fruitflip_shared.system.about import is_bundle
from fruitflip_shared.text.catalogue import tr

SIGNATURE = re.compile(rb"....ftyp(?:hei[cmsx]|hev[cmsx]|mif1|msf1)", re.DOTALL)
SIGNATURE_BYTES = 12


def formats() -> tuple[str, ...]:
    """Register the HEIC reader with Pillow, and list its format. The list is empty without the reader."""
    try:
        import pillow_heif
    except ImportError:
        return ()
    pillow_heif.register_heif_opener()
    return ("HEIF",)


def needs_reader(file: IO[bytes]) -> bool:
    """Tell whether a file is a HEIC picture, and the reader is not installed."""
    file.seek(0)
    return bool(SIGNATURE.match(file.read(SIGNATURE_BYTES))) and not formats()


def advice() -> str:
    """Say what to do about a HEIC picture. The reader cannot be installed into the bundled game."""
    if is_bundle():
        return tr("pictures.heic")
    return tr(
        "pictures.heic-or-install", command=f"{list2cmdline([sys.executable])} -m pip install pillow-heif"
    )
