"""The Settings screen."""

from functools import partial

from fruitflip_client.ui.screen.base import Screen
from fruitflip_client.ui.state.faces import art_of
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.devices import Sound
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.sheets import button_row, draw_titled
from fruitflip_decks.deck import usual_deck

SHEET = Rect(190, 112, 740, 486)
CAPTION_WIDTH = 210
ROW_GAP = 10
VOLUMES = {0.25: "Quiet", 0.5: "Soft", 0.75: "Usual", 1.0: "Loud"}
SWITCHES = {
    "muted": ("Sound (M)", {False: "On", True: "Muted"}),
    "reduced_motion": ("Motion", {False: "Lively", True: "Reduced"}),
    "full_screen": ("Screen (F11)", {False: "Window", True: "Full screen"}),
    "phrases_muted": ("Players' phrases", {False: "Shown", True: "Hidden"}),
}
SAMPLES = 6
SAMPLE_WIDTH = 56


class SettingsScreen(Screen):
    """The Settings screen. A setting takes effect, and is saved, when it is chosen."""

    def draw(self, canvas: Canvas) -> None:
        """Draw a row for each."""
        self.draw_frame(canvas)
        preferences = self.app.preferences
        row = draw_titled(canvas, SHEET, "Settings")._replace(height=theme.CHIP_HEIGHT)
        self.controls.chips(
            canvas, _captioned(canvas, row, "Volume"), VOLUMES, preferences.values.volume, self._set_volume
        )
        for index, (name, (caption, options)) in enumerate(SWITCHES.items(), 1):
            chips = _captioned(canvas, row.below(index, ROW_GAP), caption)
            self.controls.chips(
                canvas, chips, options, getattr(preferences.values, name), partial(self._set, name)
            )
        self._draw_cards(canvas, row.below(len(SWITCHES) + 1, ROW_GAP))
        self.controls.button(canvas, button_row(SHEET, 1)[0], "Done", self.back, primary=True)

    def _set(self, name: str, value: object) -> None:
        """Change one setting."""
        self.app.preferences.change(**{name: value})

    def _set_volume(self, volume: float) -> None:
        """Change the volume, and let it be heard."""
        self.app.preferences.change(volume=volume, muted=False)
        self.app.preferences.play_sound(Sound.PAIR)

    def _draw_cards(self, canvas: Canvas, row: Rect) -> None:
        """Show a few of the faces in use, and how to change them."""
        area = _captioned(canvas, row, "Cards")
        first = area._replace(width=SAMPLE_WIDTH, height=SAMPLE_WIDTH * theme.CARD_ASPECT)
        for index, pair in enumerate((self.app.decks.deck or usual_deck()).pairs[:SAMPLES]):
            canvas.picture(
                art_of(pair, 0), first.moved(index * (area.width - SAMPLE_WIDTH) / (SAMPLES - 1), 0)
            )
        button = row.below(1)._replace(width=CAPTION_WIDTH - theme.MARGIN)
        self.controls.button(canvas, button, "Choose a deck", self.app.navigation.show_decks)


def _captioned(canvas: Canvas, row: Rect, caption: str) -> Rect:
    """Write a setting's name, and give the rest of its row."""
    canvas.text(caption, (row.x, row.centre[1]), theme.LABEL, anchor="left")
    return row._replace(x=row.x + CAPTION_WIDTH, width=row.width - CAPTION_WIDTH)
