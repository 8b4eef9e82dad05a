"""An invite as a QR code: for a window, a web page or a terminal."""

from functools import lru_cache
from io import BytesIO, StringIO

import segno

_REMEMBERED_LINKS = 64
_PNG_SCALE = 12
_TERMINAL_BORDER = 2


def _code(link: str) -> segno.QRCode:
    """Make a link's QR code."""
    return segno.make_qr(link, error="m")


@lru_cache(_REMEMBERED_LINKS)
def qr_png(link: str) -> bytes:
    """Give a link's QR code as a PNG."""
    file = BytesIO()
    _code(link).save(file, kind="png", scale=_PNG_SCALE)
    return file.getvalue()


def qr_svg(link: str) -> bytes:
    """Give a link's QR code as an SVG that scales to fill its container."""
    file = BytesIO()
    _code(link).save(file, kind="svg", light="white", omitsize=True)
    return file.getvalue()


def qr_text(link: str) -> str:
    """Give a link's QR code in block characters, light on black whatever the terminal's own colours are."""
    file = StringIO()
    _code(link).terminal(file, border=_TERMINAL_BORDER, compact=True)
    return "\n".join(f"\x1b[97;40m{line}\x1b[0m" for line in file.getvalue().splitlines())
