"""Synthesises every sound in `fruitflip_assets`. Run as `python assets/make_sounds.py`."""

import wave
from array import array
from collections.abc import Iterator
from math import exp, sin, tau
from pathlib import Path
from random import Random
from typing import NamedTuple

SOUNDS = Path(__file__).parent / "fruitflip_assets" / "sounds"
SAMPLES_PER_SECOND = 22050
FULL_SCALE = 32767
SAMPLE_BYTES = 2
ATTACK_SECONDS = 0.004  # Long enough not to click.
DECAY = 5  # A note falls by this many e-folds in its length.
OVERTONE = 0.25  # Of the octave above, which makes a tone like a wooden bar's.
NOISE_SMOOTHING = 0.35
CONCERT_A = (69, 440.0)  # Its MIDI number and its frequency.
SEMITONES = 12
C5, E5, G5, A5, C6, E6, G6 = 72, 76, 79, 81, 84, 88, 91


class Note(NamedTuple):
    """One note of a sound."""

    start: float
    """When the note starts, in seconds from the start of the sound."""
    pitch: int | None
    """The pitch, as a MIDI number. None is a burst of noise."""
    seconds: float
    """The seconds until the note is silent."""
    loudness: float = 0.4
    """The loudness, from 0 to 1."""
    slide: float = 0
    """How many semitones the pitch changes by during the note."""


def run_of(pitches: tuple[int, ...], step: float, seconds: float) -> list[Note]:
    """Give notes one after another."""
    return [Note(index * step, pitch, seconds, 0.3) for index, pitch in enumerate(pitches)]


SCORES = {
    "flip": [Note(0, None, 0.07, 0.45), Note(0, 57, 0.05, 0.15)],
    "pair": run_of((E5, G5, C6), 0.06, 0.28),
    "mismatch": [Note(0, 55, 0.16, 0.3, slide=-3)],
    "hit": [Note(0, C5, 0.12, 0.5, slide=14), Note(0, None, 0.03, 0.25)],
    "rival": [Note(0, 60, 0.1, 0.2, slide=5)],
    "count": [Note(0, A5 - SEMITONES, 0.18)],
    "go": [Note(0, A5, 0.4)],
    "hurry": [Note(0, E6, 0.05, 0.22)],
    "win": run_of((C5, E5, G5, C6), 0.1, 0.55),
    "end": run_of((G5, E5, C5), 0.14, 0.45),
    "best": run_of((C5, E5, G5, C6, G5, C6, E6, G6), 0.085, 0.5),
}


def carrier(note: Note, count: int) -> Iterator[float]:
    """Give a note's wave at an even loudness."""
    random, phase, noise = Random(0), 0.0, 0.0
    for index in range(count):
        if note.pitch is None:
            noise += NOISE_SMOOTHING * (random.uniform(-1, 1) - noise)
            yield noise
        else:
            semitones = note.pitch + note.slide * index / count - CONCERT_A[0]
            phase += tau * CONCERT_A[1] * 2 ** (semitones / SEMITONES) / SAMPLES_PER_SECOND
            yield (sin(phase) + OVERTONE * sin(2 * phase)) / (1 + OVERTONE)


def mix(notes: list[Note]) -> "array[int]":
    """Add notes together, each struck and dying away to nothing."""
    samples = [0.0] * (round(max(note.start + note.seconds for note in notes) * SAMPLES_PER_SECOND) + 1)
    for note in notes:
        first, count = int(note.start * SAMPLES_PER_SECOND), int(note.seconds * SAMPLES_PER_SECOND)
        for index, value in enumerate(carrier(note, count)):
            attack, share = min(1, index / SAMPLES_PER_SECOND / ATTACK_SECONDS), index / count
            samples[first + index] += (
                value * note.loudness * attack * exp(-DECAY * share) * (1 - share**DECAY)
            )
    return array("h", (round(sample * FULL_SCALE) for sample in samples))


def main() -> None:
    """Write each sound as a WAV file, which pyglet can read on every system."""
    SOUNDS.mkdir(exist_ok=True)
    for name, notes in SCORES.items():
        with wave.open(str(SOUNDS / f"{name}.wav"), "wb") as file:
            file.setparams((1, SAMPLE_BYTES, SAMPLES_PER_SECOND, 0, "NONE", ""))
            file.writeframes(mix(notes).tobytes())


if __name__ == "__main__":
    main()
