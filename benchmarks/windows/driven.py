"""The real game, with a script at its controls. Each script prints its findings as one line of JSON."""

import json
import resource
import subprocess
import sys
from collections.abc import Callable, Iterator
from random import Random
from time import perf_counter, process_time
from typing import Any

import pyglet

pyglet.options.shadow_window = False
pyglet.options.debug_gl = False

from fruitflip_client import cli  # noqa: E402
from fruitflip_client.window.app import App  # noqa: E402

CLICK_SECONDS = 0.5
WARM_UP_SECONDS = 2
WARM_UP_MATCHES = 5
RESULT_SECONDS = 1
KILOBYTES_PER_MEGABYTE = 1024

Script = Iterator[None]  # It yields once for each frame.


def report(**findings: Any) -> None:
    """Print the findings."""
    print(json.dumps(findings), flush=True)


def wait(seconds: float) -> Script:
    """Let frames go by."""
    end = perf_counter() + seconds
    while perf_counter() < end:
        yield


def until(condition: Callable[[], object]) -> Script:
    """Let frames go by until something is true."""
    while not condition():
        yield


def is_playing(app: App) -> bool:
    """Tell whether the screen shows play."""
    return hasattr(app.screens.screen, "_scene") and app.screens.screen._scene.prediction.playing


def click(app: App, point: tuple[float, float]) -> None:
    """Click a point of the stage, through the window's own handler."""
    app.on_mouse_press(point[0], app._window.height - point[1], pyglet.window.mouse.LEFT, 0)


def click_something(app: App, random: Random) -> None:
    """Click a card or a fruit."""
    view, fruit = app.screens.screen.view, random.choice(app.screens.screen._scene.prediction.fruits())
    click(
        app,
        random.choice((random.choice(view.boards[0].rects).centre, view.field.to_stage(fruit.x, fruit.y))),
    )


def drawn_rects(app: App) -> list[list[float]]:
    """List the place and size of every fill, sprite and label on screen."""
    layers = app._canvas._layers
    sprites = [slot.sprite for layer in layers for slot in layer._slots if slot.pose]
    labels = [label for layer in layers for alike in layer._spare.values() for label in alike]
    fills = [list(layer._sprite_group.fill.box) for layer in layers if layer._sprite_group.fill]
    return (
        fills
        + [[drawn.left, drawn.bottom, drawn.content_width, drawn.content_height] for drawn in labels]
        + [
            [drawn.x - drawn.image.anchor_x, drawn.y - drawn.image.anchor_y, drawn.width, drawn.height]
            for drawn in sprites
        ]
    )


def frames(app: App, times: list[float], seconds: float) -> Script:
    """Play Medley against a bot, and report the time of each frame."""
    yield from until(lambda: is_playing(app))
    yield from wait(WARM_UP_SECONDS)
    random, end, scenes = Random(0), perf_counter() + seconds, []
    times.clear()
    while perf_counter() < end:
        click_something(app, random)
        yield from wait(CLICK_SECONDS)
        scenes.append(drawn_rects(app))
    report(frames=times, rects=sorted(scenes, key=len)[len(scenes) // 2])


def launch(app: App, times: list[float], seconds: float) -> Script:
    """Report that the first frame is up."""
    report()
    yield


def answers(app: App, times: list[float], seconds: float) -> Script:
    """Count the clicks on cards whose very next frame had different pixels there."""
    yield from until(lambda: is_playing(app))
    rects, answered = app.screens.screen.view.boards[0].rects[::2], 0
    for rect in rects:
        app.screens.controls.move_pointer(rect.centre)
        yield from wait(CLICK_SECONDS * 2)
        before = pixels_of(app, rect)
        click(app, rect.centre)
        yield
        answered += pixels_of(app, rect) != before
    report(clicks=len(rects), answered=answered)


def pixels_of(app: App, rect: Any) -> bytes:
    """Read a part of the screen back."""
    from PIL import ImageGrab

    left, top = app._window.get_location()
    box = (left + rect.x, top + rect.y, left + rect.right, top + rect.bottom)
    return ImageGrab.grab(tuple(map(round, box))).tobytes()


def idle(app: App, times: list[float], seconds: float) -> Script:
    """Report the share of a core that is used. In a match, the window is minimised first."""
    if app.state.launch.command is not None:
        yield from until(lambda: is_playing(app))
        subprocess.run(["xdotool", "windowunmap", str(app._window._window)], check=True)
    yield from wait(WARM_UP_SECONDS)
    start, used = perf_counter(), process_time()
    yield from wait(seconds)
    report(share=(process_time() - used) / (perf_counter() - start))


def rematches(app: App, times: list[float], count: float) -> Script:
    """Play match after match to its result, and report the peak memory after a few and after all."""
    random, peaks = Random(0), []
    for _ in range(WARM_UP_MATCHES + int(count)):
        yield from until(lambda: is_playing(app))
        while is_playing(app):
            click_something(app, random)
            yield from wait(CLICK_SECONDS)
        yield from wait(RESULT_SECONDS)
        times.clear()
        peaks.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / KILOBYTES_PER_MEGABYTE)
        app.on_key_press(pyglet.window.key.R, 0)
    report(before=peaks[WARM_UP_MATCHES - 1], after=peaks[-1])


def main() -> None:
    """Run `SCRIPT AMOUNT` with the game's own arguments after them."""
    script, amount = globals()[sys.argv.pop(1)], float(sys.argv.pop(1))
    frame, times, running = App.frame, [], []

    def timed_frame(app: App, seconds: float) -> None:
        """Make a frame, wait until it is done, and take one step of the script."""
        start = perf_counter()
        frame(app, seconds)
        pyglet.gl.glFinish()
        times.append(perf_counter() - start)
        running[:] = running or [script(app, times, amount)]
        if next(running[0], True):
            app.state.quit()

    timed_frame.__name__ = "frame"
    App.frame = timed_frame
    sys.exit(cli.main())


if __name__ == "__main__":
    main()
