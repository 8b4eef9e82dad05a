"""No text is cut short, broken or out of its place, in any language, in the smallest window."""

import pytest

from fruitflip_client.languages.drawable import window_languages
from fruitflip_client.ui.widgets import fitting, theme
from fruitflip_client.ui.widgets.geometry import Rect
from tests.client.ui.measuring import SMALLEST_SCALE, MeasuringCanvas, measure_at
from tests.client.ui.tours import tour_every_screen, tour_more_states

USUAL = ("de", "uk")  # The usual run has time for two: one with long words, and one with wide letters.
MEASURE = measure_at(1)


def faults_on(tour, open_ui, code, scale):
    faults = set()

    def start(world=None, **options):
        return open_ui(MeasuringCanvas(faults, scale), world, language=code, **options)

    assert list(tour(start))
    return sorted(faults)


@pytest.mark.parametrize(
    "code",
    [pytest.param(code, marks=[] if code in USUAL else pytest.mark.long) for code in window_languages()],
)
def test_every_screen_fits(open_ui, store, code):
    assert not faults_on(lambda start: tour_every_screen(start, store), open_ui, code, SMALLEST_SCALE)


@pytest.mark.long
@pytest.mark.parametrize("scale", [SMALLEST_SCALE, 1], ids=["smallest", "usual"])
@pytest.mark.parametrize("code", window_languages())
def test_every_mode_result_and_dialog_fits(open_ui, code, scale):
    """Letters are fitted to whole pixels, so a text can be longer at either size."""
    assert not faults_on(tour_more_states, open_ui, code, scale)


@pytest.mark.parametrize(
    ("draw", "fault"),
    [
        (lambda canvas: canvas.text("Einstellungen", (500, 50), width=40), "is cut short"),
        (lambda canvas: canvas.text("Einstellungen", (100, 200)), "crosses the edge"),
        (lambda canvas: canvas.text("Einstellungen", (1100, 50)), "crosses the edge"),
        (lambda canvas: [canvas.text("Einstellungen", (x, 50)) for x in (500, 560)], "overlaps"),
        (lambda canvas: canvas.paragraph("Einstellungen", (500, 50), 60), "is broken"),
    ],
)
def test_each_kind_of_fault_is_found(draw, fault):
    canvas = MeasuringCanvas(set())
    canvas.compose(lambda _: (canvas.panel(Rect(60, 180, 80, 40), theme.SURFACE), draw(canvas)))
    [found] = canvas.faults
    assert fault in found


def test_a_long_label_is_made_a_little_smaller_then_takes_two_lines_and_is_cut_only_at_last():
    label = "Gegen einen Bot spielen"
    whole = MEASURE(label, theme.LABEL)
    assert fitting.fill(label, theme.LABEL, whole, 47, MEASURE) == ((label,), theme.LABEL)
    lines, style = fitting.fill(label, theme.LABEL, 0.9 * whole, 47, MEASURE)
    assert lines == (label,) and style.size < theme.LABEL.size
    lines, style = fitting.fill(label, theme.LABEL, 0.6 * whole, 60, MEASURE)
    assert len(lines) == 2 and style == theme.LABEL
    lines, style = fitting.fill(label, theme.LABEL, 0.1 * whole, 47, MEASURE)
    assert lines == (label,) and style.size == theme.SMALLEST_SIZE


@pytest.mark.parametrize("space", ["\N{NO-BREAK SPACE}", "\N{NARROW NO-BREAK SPACE}"])
def test_a_line_is_not_broken_at_a_no_break_space(space):
    width = MEASURE("Alors, qui joue", theme.BODY)
    assert fitting.wrap(f"Alors, qui joue{space}?", theme.BODY, width, MEASURE) == (
        "Alors, qui",
        f"joue{space}?",
    )
