"""Opening and closing pyglet's sound drivers. By default, pyglet opens a driver only once, at import."""

import ctypes
import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any

import pyglet

DRIVERS = ("xaudio2", "directsound") if sys.platform == "win32" else ("openal", "pulse")
STANDARD_ERROR = 2
ALC_CONNECTED = 0x313  # Of OpenAL's extension ALC_EXT_disconnect.


def open_driver() -> Any:
    """Make pyglet use the first driver that has a device. Give that driver, or None if there is none."""
    pyglet.options.shadow_window = False  # Sound needs no display.
    pyglet.options.audio = ("silent",)
    for name in DRIVERS:
        with suppress(Exception):  # A missing library, or no device: each has errors of its own.
            driver = OPENERS[name]() if name in OPENERS else _drivers(f".{name}").create_audio_driver()
            _drivers()._audio_driver = driver
            return driver
    return None


def _drivers(part: str = "") -> Any:
    """Import pyglet's package of drivers, or one driver from that package."""
    return import_module(f"pyglet.media.drivers{part}")


def _open_openal() -> Any:
    """Open OpenAL, with standard error shut: with no device, ALSA writes eight lines there at every try."""
    kept = os.dup(STANDARD_ERROR)
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), STANDARD_ERROR)
        return _drivers(".openal").create_audio_driver()
    finally:
        os.dup2(kept, STANDARD_ERROR)
        os.close(kept)


def _open_pulse() -> Any:
    """Connect to PulseAudio. Pyglet's own function leaves two threads behind each time that it fails."""
    driver = _drivers(".pulse").PulseAudioDriver()
    try:
        driver.connect()
    except Exception:
        driver.delete()
        raise
    return driver


OPENERS = {"openal": _open_openal, "pulse": _open_pulse}


def is_working(driver: Any) -> bool:
    """Tell whether a driver still has its thread and its device. OpenAL plays on after losing a device."""
    if not driver.worker.is_alive():
        return False
    if type(driver).__name__ != "OpenALDriver" or not driver.have_extension("ALC_EXT_disconnect"):
        return True
    connected = ctypes.c_int()
    _drivers(".openal.lib_alc").alcGetIntegerv(driver.device._al_device, ALC_CONNECTED, 1, connected)
    return bool(connected)


def close_driver(driver: Any) -> None:
    """Close a driver and its sounds, any of which may fail if the device has gone."""
    playing: list[Any] = pyglet.media.Source._players
    while playing:
        player = playing.pop()
        player.on_player_eos = None
        with suppress(Exception):
            player.delete()
    with suppress(Exception):
        driver.delete()
    _drivers()._audio_driver = _drivers(".silent").create_audio_driver()
