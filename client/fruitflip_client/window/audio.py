"""Playing sounds. With no sound device, or one that fails, the game is simply silent."""

from collections.abc import Iterable
from io import BytesIO
from typing import Any

import pyglet

from fruitflip_assets import sound
from fruitflip_client.ui.devices import Sound

LOUDNESS_CURVE = 2  # The ear hears the square of the setting as even steps.


class Audio:
    """The sound output. Opening the device is slow, so that waits until the first screen is up."""

    def __init__(self) -> None:
        """Open nothing yet."""
        self._sources: dict[Sound, Any] | None = None  # The decoded sounds; empty if there is no device.

    def open(self) -> None:
        """Open the device, and decode every sound."""
        if self._sources is not None:
            return
        self._sources = {}
        try:
            if "Silent" not in type(pyglet.media.get_audio_driver()).__name__:
                self._sources = dict(_decode(Sound))
        except Exception:  # Each system's driver has failures of its own.
            return

    def play(self, name: Sound, volume: float) -> None:
        """Start a sound, at a volume from 0 to 1."""
        if not volume:
            return
        self.open()
        if self._sources:
            try:
                self._sources[name].play().volume = volume**LOUDNESS_CURVE
            except Exception:  # The device has been unplugged.
                self._sources = {}


def _decode(names: Iterable[Sound]) -> Iterable[tuple[Sound, Any]]:
    """Decode sounds with pyglet's own WAV reader, which needs no system library."""
    from pyglet.media.codecs.wave import WaveDecoder

    for name in names:
        yield name, WaveDecoder().decode(f"{name}.wav", BytesIO(sound(name)), streaming=False)
