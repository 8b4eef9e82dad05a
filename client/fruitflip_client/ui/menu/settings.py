"""The Settings screen."""

from functools import partial

from fruitflip_client.ui.screen.base import Screen
from fruitflip_client.ui.screen.languages import draw_language_button
from fruitflip_client.ui.state.faces import art_of
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.controls import CHIP_GAP
from fruitflip_client.ui.widgets.devices import Sound
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.sheets import button_row, draw_label, draw_titled
from fruitflip_decks.deck import usual_deck
from fruitflip_shared.text.catalogue import tr

SHEET = Rect(190, 96, 740, 534)
CAPTION_WIDTH = 210
ROW_GAP = 10
VOLUMES = {
    0.25: "preferences.quiet",
    0.5: "preferences.soft",
    0.75: "preferences.usual-volume",
    1.0: "preferences.loud",
}
# For each setting that is on or off: the keys of its caption, of its label when off, and when on.
SWITCHES = {
    "muted": ("preferences.sound", "preferences.sound-on", "footer.muted"),
    "reduced_motion": ("preferences.motion", "preferences.lively", "preferences.reduced"),
    "full_screen": ("preferences.screen", "preferences.window", "preferences.full-screen"),
    "phrases_muted": ("preferences.phrases", "preferences.shown", "preferences.hidden"),
}
SAMPLES = 6
SAMPLE_WIDTH = 56


class SettingsScreen(Screen):
    """The Settings screen. A setting takes effect, and is saved, when it is chosen."""

    def draw(self, canvas: Canvas) -> None:
        """Draw a row for each setting."""
        self.draw_frame(canvas)
        preferences = self.app.preferences
        row = draw_titled(canvas, SHEET, tr("preferences.title"))._replace(height=theme.CHIP_HEIGHT)
        volumes = {volume: tr(key) for volume, key in VOLUMES.items()}
        chips = draw_label(canvas, row, tr("preferences.volume"), CAPTION_WIDTH)
        self.controls.chips(canvas, chips, volumes, preferences.values.volume, self._set_volume)
        for index, (name, (caption, off, on)) in enumerate(SWITCHES.items(), 1):
            chips = draw_label(canvas, row.below(index, ROW_GAP), tr(caption), CAPTION_WIDTH)
            options = {False: tr(off), True: tr(on)}
            self.controls.chips(
                canvas, chips, options, getattr(preferences.values, name), partial(self._set, name)
            )
        row = row.below(len(SWITCHES) + 1, ROW_GAP)
        beside = draw_label(canvas, row, tr("window-language.title"), CAPTION_WIDTH)
        draw_language_button(canvas, self.context, beside.columns(2, CHIP_GAP)[0])
        self._draw_cards(canvas, row.below(1, ROW_GAP))
        self.controls.button(canvas, button_row(SHEET, 1)[0], tr("button.done"), self.back, primary=True)

    def _set(self, name: str, value: object) -> None:
        """Change one setting."""
        self.app.preferences.change(**{name: value})

    def _set_volume(self, volume: float) -> None:
        """Change the volume, and play a sound at the new volume."""
        self.app.preferences.change(volume=volume, muted=False)
        self.app.preferences.play_sound(Sound.PAIR)

    def _draw_cards(self, canvas: Canvas, row: Rect) -> None:
        """Draw a few cards of the deck in use, and the button for choosing another deck."""
        area = draw_label(canvas, row, tr("options.cards"), CAPTION_WIDTH)
        first = area._replace(width=SAMPLE_WIDTH, height=SAMPLE_WIDTH * theme.CARD_ASPECT)
        for index, pair in enumerate((self.app.decks.deck or usual_deck()).pairs[:SAMPLES]):
            canvas.picture(
                art_of(pair, 0), first.moved(index * (area.width - SAMPLE_WIDTH) / (SAMPLES - 1), 0)
            )
        button = row.below(1)._replace(width=CAPTION_WIDTH - theme.MARGIN)
        self.controls.button(canvas, button, tr("preferences.choose-deck"), self.app.navigation.show_decks)
