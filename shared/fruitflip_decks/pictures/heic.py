"""HEIC, in which iPhones save photographs. Its reader is the optional extra `heic`."""

import re
import sys
from subprocess import list2cmdline
from typing import IO

SIGNATURE = re.compile(rb"....ftyp(?:hei[cmsx]|hev[cmsx]|mif1|msf1)", re.DOTALL)
SIGNATURE_BYTES = 12


class NoReaderError(ValueError):
    """A HEIC picture was met, and the reader is not installed."""


def formats() -> tuple[str, ...]:
    """Give the reader to Pillow and name its format, or name none if it is not installed."""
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
    """Say what to do about such a picture. Nothing can be installed into a bundle."""
    convert = "it is a HEIC picture. Save it as JPEG"
    if getattr(sys, "frozen", False):
        return convert
    return f"{convert}, or run `{list2cmdline([sys.executable])} -m pip install pillow-heif`"
