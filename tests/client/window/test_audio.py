"""Sound comes and goes with its device, whose driver is a stand-in."""

from types import SimpleNamespace
from unittest.mock import MagicMock

import pyglet
import pytest

from fruitflip_client.ui.widgets.devices import Sound
from fruitflip_client.window import audio, sound_drivers


@pytest.fixture
def device(monkeypatch):
    def open_driver():
        made.looks += 1
        return SimpleNamespace(plugging=made.plugging) if made.plugging else None

    made = SimpleNamespace(plugging=None, looks=0, now=0, source=MagicMock(), closed=[])
    monkeypatch.setattr(sound_drivers, "open_driver", open_driver)
    monkeypatch.setattr(sound_drivers, "is_working", lambda driver: driver.plugging == made.plugging)
    monkeypatch.setattr(sound_drivers, "close_driver", made.closed.append)
    monkeypatch.setattr(audio, "perf_counter", lambda: made.now)
    monkeypatch.setattr(audio, "_decode", lambda name: made.source)
    return made


def test_a_device_is_used_when_it_is_plugged_in_late_or_again(device):
    def plays(after_seconds):
        device.now += after_seconds
        device.source.play.reset_mock()
        output.play(Sound.FLIP, 1)
        return device.source.play.called

    output = audio.Audio()
    assert not plays(0) and not plays(1) and device.looks == 1
    device.plugging = "first"
    assert plays(3) and plays(9) and device.looks == 2
    device.plugging = "second"
    assert plays(0) and len(device.closed) == 1
    device.source.play.side_effect = OSError
    plays(0)
    assert len(device.closed) == 2 and not plays(0) and plays(3)


def test_no_sound_is_too_short_for_pulseaudio_to_start(monkeypatch):
    monkeypatch.setattr(pyglet.options, "shadow_window", False)
    monkeypatch.setattr(pyglet.options, "audio", ("silent",))
    base = pytest.importorskip("pyglet.media.drivers.base", exc_type=ImportError)
    for name in Sound:
        assert audio._decode(name).duration >= base.AbstractAudioPlayer.audio_buffer_length / 2
