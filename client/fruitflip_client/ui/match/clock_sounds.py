"""The sounds of a match's clock: the countdown, the start, and the last ten seconds."""

from fruitflip_client.ui.state.preferences import Preferences
from fruitflip_client.ui.views.header import is_hurried
from fruitflip_client.ui.views.scene import Scene
from fruitflip_client.ui.widgets.devices import Sound
from fruitflip_shared.game.snapshot import Phase
from fruitflip_shared.game.ticks import whole_seconds


class ClockSounds:
    """The player of the clock's sounds, one for each second."""

    def __init__(self, preferences: Preferences) -> None:
        """Start silent."""
        self._preferences = preferences  # Plays the sounds.
        self._last: tuple[Sound, int] | None = None  # The cue of the last frame, with its second.

    def follow(self, scene: Scene) -> None:
        """Sound the cue of this frame, if it is a new one."""
        cue, was_counting = _cue(scene), self._last is not None and self._last[0] is Sound.COUNTDOWN
        if was_counting and scene.latest.phase is Phase.PLAYING:
            self._preferences.play_sound(Sound.GO)
        elif cue is not None and cue != self._last:
            self._preferences.play_sound(cue[0])
        self._last = cue


def _cue(scene: Scene) -> tuple[Sound, int] | None:
    """Give the sound that belongs to this second, with the second."""
    if scene.latest.phase is Phase.COUNTDOWN:
        return Sound.COUNTDOWN, scene.seconds_left(scene.latest.wait)
    if is_hurried(scene):
        return Sound.HURRY, whole_seconds(scene.match_ticks_left)
    return None
