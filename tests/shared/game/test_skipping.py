"""The short cuts that make a match cheap change nothing: skipped ticks and short frames."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.frames import Frame, Opcode
from websockets.protocol import Protocol, Side

from fruitflip_shared.game.handicap import with_handicaps
from fruitflip_shared.game.inputs import Act, Input
from fruitflip_shared.game.match import Match
from fruitflip_shared.game.modes import MODES, settings_for
from fruitflip_shared.game.modes.base import News
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.frames import Shortcut, short_frame
from tests.shared.matches import playing

LINKS = [(0, 0)] * 2


def seen(match):
    return [match.snapshot(viewer, LINKS) for viewer in (0, 1, None)], match.outcome


def any_input(match, random):
    """Mostly clicks that count, in an order that clears boards; now and then a stop."""
    seat, snapshot = random.randrange(2), match.snapshot(0, LINKS)
    if random.random() < 0.03:
        return Input(random.choice((Act.PAUSE, Act.RESUME, Act.DROP, Act.HALT, Act.RETURN, Act.RETURN)), seat)
    if snapshot.fruits and random.random() < 0.3:
        fruit = random.choice(snapshot.fruits)
        return Input(Act.HIT, seat, fruit.kind, fruit.appearance)
    deal = snapshot.boards[0].deal if snapshot.boards else 0
    return Input(Act.FLIP, seat, random.randrange(20), deal)


@pytest.mark.parametrize("mode", MODES)
@given(
    seed=st.integers(0, 2**32),
    seconds=st.integers(5, 40),
    gentle=st.booleans(),
    handicap=st.sampled_from((2, 3, 9)),
)
def test_skipping_quiet_ticks_gives_exactly_the_match_that_stepping_does(
    mode, seed, seconds, gentle, handicap
):
    random, skipped = Random(seed), 0
    secret = random.randbytes(32)
    settings = with_handicaps(settings_for(MatchOptions(mode, 2, seconds, gentle=gentle)), (handicap, 2))
    stepping, skipping = (Match(settings, secret) for _ in range(2))
    for _ in range(150):
        ticks = min(skipping.quiet_ticks(), random.choice((0, 3, 70, 3000)))
        skipping.skip(ticks)
        skipped += ticks
        assert News.CHANGE not in [stepping.advance() for _ in range(ticks)], "a change was slept through"
        assert seen(skipping) == seen(stepping)
        inputs = [any_input(stepping, random) for _ in range(random.choice((0, 1, 1, 8)))]
        assert skipping.advance(inputs) == stepping.advance(inputs)
    assert skipping.inputs == stepping.inputs and (skipped or stepping.inputs)


@pytest.mark.parametrize(("stop", "ticks"), [(Act.PAUSE, 600), (Act.DROP, 1800), (Act.HALT, 2700)])
def test_a_stop_is_skipped_to_the_very_tick_on_which_it_runs_out(stop, ticks):
    match = playing("fruit")
    match.advance([Input(stop, 0)])
    phase = match.phase
    assert match.quiet_ticks() == ticks - 1
    match.skip(ticks - 1)
    assert match.phase is phase and match.advance() is News.CHANGE and match.phase is not phase


@given(st.binary(max_size=125), st.sampled_from((b"", b"\x00\xfe\x17\x80")))
def test_the_library_reads_a_short_frame(message, mask):
    reader = Protocol(Side.SERVER if mask else Side.CLIENT)
    reader.receive_data(short_frame(message, mask))
    assert reader.events_received() == [Frame(Opcode.BINARY, message)]


@given(st.integers(0, 2**32), st.booleans())
def test_the_shortcut_and_the_library_between_them_read_every_message_however_it_is_cut(seed, is_masked):
    random, shortcut, got, short_cuts = Random(seed), Shortcut(is_masked), [], 0
    library = Protocol(Side.SERVER if is_masked else Side.CLIENT)
    decoy = short_frame(b"decoy", b"mask" * is_masked)
    sent = [
        random.choice((b"", decoy, decoy * 30, random.randbytes(125), bytes(126), bytes(70_000)))
        for _ in range(20)
    ]
    for message in [*sent, b"last"]:
        frame = Frame(Opcode.BINARY, message).serialize(mask=is_masked)
        cut = random.choice((0, 0, 1, len(frame) - len(decoy))) if message != b"last" else 0
        for data in filter(None, (frame[:cut], frame[cut:])):
            if (short := shortcut.read(data)) is not None:
                got.append(short)
                short_cuts += short == b"last"
                continue
            library.receive_data(data)
            for event in library.events_received():
                shortcut.note_frame(len(event.data))
                got.append(event.data)
    assert got == [*sent, b"last"] and short_cuts == 1
