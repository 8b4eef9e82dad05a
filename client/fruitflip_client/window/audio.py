"""Playing sounds. With no sound device the game is silent, and looks for a device now and then."""

import sys
import wave
from io import BytesIO
from time import perf_counter
from typing import Any

from fruitflip_assets import sound
from fruitflip_client.errors import UserError
from fruitflip_client.ui.widgets.devices import Sound
from fruitflip_client.window import sound_drivers

LOUDNESS_CURVE = 2  # The volume setting is squared, so that its steps sound even.
SHORTEST_SECONDS = 0.5  # PulseAudio never starts, and so never ends, a sound too short to fill its buffer.
RETRY_SECONDS = 3
NO_SOUND = "No sound device could be opened, so the game is silent. Plug one in."
LIBRARIES = " On Debian or Ubuntu it also needs libopenal1 or libpulse0." if sys.platform == "linux" else ""


class Audio:
    """The sound output. Opening the device is slow, so it is done after the first frame."""

    def __init__(self) -> None:
        """Create the output, without opening a device."""
        self._driver: Any = None  # Pyglet's sound driver, while a device is open.
        self._sources: dict[Sound, Any] = {}  # The decoded sounds.
        self._retry_at = 0.0  # When a device may next be looked for.

    def open(self) -> None:
        """Open a device and decode every sound. Do nothing if a device works, or the last try was recent."""
        if self._driver is not None and not sound_drivers.is_working(self._driver):
            self.close()
        if self._driver is None and perf_counter() >= self._retry_at:
            self._driver = sound_drivers.open_driver()
            self._retry_at = perf_counter() + RETRY_SECONDS
            if self._driver is not None and not self._sources:
                self._sources = {name: _decode(name) for name in Sound}

    def close(self) -> None:
        """Close the device, if it is open."""
        if self._driver is not None:
            sound_drivers.close_driver(self._driver)
        self._driver = None

    def play(self, name: Sound, volume: float) -> None:
        """Start a sound, at a volume from 0 to 1."""
        if not volume:
            return
        self.open()
        if self._driver is not None:
            try:
                self._sources[name].play().volume = volume**LOUDNESS_CURVE
            except Exception:  # Each system's driver has failures of its own.
                self.close()


def describe_sound() -> str:
    """Open the sound device, and name its driver. Raises UserError if there is none."""
    driver = sound_drivers.open_driver()
    if driver is None:
        raise UserError(NO_SOUND + LIBRARIES)
    sound_drivers.close_driver(driver)
    return f"A device is open, through {type(driver).__name__.removesuffix('Driver')}."


def _decode(name: Sound) -> Any:
    """Decode a sound, padded with silence. Pyglet's own WAV reader needs no system library."""
    from pyglet.media.codecs.wave import WaveDecoder

    padded = BytesIO()
    with wave.open(BytesIO(sound(name))) as short, wave.open(padded, "wb") as long:
        long.setparams(form := short.getparams())
        shortest_bytes = round(SHORTEST_SECONDS * form.framerate) * form.nchannels * form.sampwidth
        long.writeframes(short.readframes(form.nframes).ljust(shortest_bytes, b"\0"))
    padded.seek(0)
    return WaveDecoder().decode(f"{name}.wav", padded, streaming=False)
