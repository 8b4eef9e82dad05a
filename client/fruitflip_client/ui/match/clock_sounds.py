"""The sounds of a match's clock: the countdown, the start, and the last ten seconds."""

from fruitflip_client.ui.state.preferences import Preferences
from fruitflip_client.ui.views.header import is_hurried
from fruitflip_client.ui.views.scene import Scene
from fruitflip_client.ui.widgets.devices import Sound
from fruitflip_shared.game.snapshot import Phase
from fruitflip_shared.game.ticks import whole_seconds

Cue = tuple[Sound, int] | None  # The sound that belongs to a second, with that second.


def sound_clock(scene: Scene, last: Cue, preferences: Preferences) -> Cue:
    """Play this frame's cue if it differs from the last frame's, and give it."""
    cue, was_counting = _cue(scene), last is not None and last[0] is Sound.COUNTDOWN
    if was_counting and scene.latest.phase is Phase.PLAYING:
        preferences.play_sound(Sound.GO)
    elif cue is not None and cue != last:
        preferences.play_sound(cue[0])
    return cue


def _cue(scene: Scene) -> Cue:
    """Give the sound that belongs to this second, with the second."""
    if scene.latest.phase is Phase.COUNTDOWN:
        return Sound.COUNTDOWN, scene.seconds_left(scene.latest.wait)
    if is_hurried(scene):
        return Sound.HURRY, whole_seconds(scene.match_ticks_left)
    return None
