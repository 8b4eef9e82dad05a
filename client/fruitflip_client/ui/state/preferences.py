"""The player's settings."""

from typing import Any

from msgspec.structs import replace

from fruitflip_client.files.preferences import PreferenceValues, read_preferences, write_preferences
from fruitflip_client.ui.state.toasts import Toasts
from fruitflip_client.ui.widgets.devices import Devices, Sound
from fruitflip_shared.system.paths import settings_file


class Preferences:
    """The owner of the settings. A change takes effect at once, even if it cannot be saved."""

    def __init__(self, toasts: Toasts, devices: Devices) -> None:
        """Read the settings."""
        self.values = PreferenceValues()  # The current settings.
        self._devices = devices  # Plays the sounds.
        self._toasts = toasts  # Shows any problem with the settings file.
        with toasts.catching():
            self.values, remarks = read_preferences(settings_file())
            if remarks:
                toasts.warn(remarks[0])

    @property
    def reduced_motion(self) -> bool:
        """Whether the player has turned off decorative movement."""
        return self.values.reduced_motion

    def change(self, **changes: Any) -> None:
        """Change some settings, and save them."""
        self.values = replace(self.values, **changes)
        with self._toasts.catching():
            write_preferences(settings_file(), changes)

    def toggle(self, name: str) -> None:
        """Switch a setting on or off."""
        self.change(**{name: not getattr(self.values, name)})

    def mark_explained(self, mode: str) -> None:
        """Note that the player knows a mode, and needs no lesson in it."""
        if mode not in self.values.explained:
            self.change(explained=(*self.values.explained, mode))

    def play_sound(self, name: Sound) -> None:
        """Play a sound at the chosen volume, unless sound is muted."""
        self._devices.play_sound(name, 0 if self.values.muted else self.values.volume)
