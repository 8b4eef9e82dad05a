"""The yardstick: pyglet alone, drawing sprites of given sizes at given places, three of them moving."""

import json
import sys
from pathlib import Path
from time import perf_counter

import pyglet

pyglet.options.shadow_window = False
pyglet.options.debug_gl = False

SIZE = (1120, 700)
MOVING = 3
RATE = 60
GREY = (128, 128, 128, 200)


def main() -> None:
    """Draw for so many seconds, and print each frame's time; or, with none, say when the first is up."""
    rects, seconds = json.loads(Path(sys.argv[1]).read_text()), float(sys.argv[2])
    window, batch, times = pyglet.window.Window(*SIZE), pyglet.graphics.Batch(), []
    image = pyglet.image.SolidColorImagePattern(GREY).create_image(RATE, RATE)
    sprites = [pyglet.sprite.Sprite(image, x, y, batch=batch, subpixel=True) for x, y, _, _ in rects]
    for sprite, (_, _, width, height) in zip(sprites, rects, strict=True):
        sprite.update(scale_x=width / RATE, scale_y=height / RATE)

    def frame(_: float) -> None:
        """Draw one frame, and wait until it is done."""
        start = perf_counter()
        for sprite in sprites[-MOVING:]:
            sprite.x = (sprite.x + 1) % SIZE[0]
        window.switch_to()
        window.clear()
        batch.draw()
        window.flip()
        pyglet.gl.glFinish()
        times.append(perf_counter() - start)

    frame(0)
    if seconds:
        pyglet.clock.schedule_interval(frame, 1 / RATE)
        pyglet.clock.schedule_once(lambda _: pyglet.app.exit(), seconds)
        pyglet.app.run(None)
    print(json.dumps({"frames": times[1:]}), flush=True)


if __name__ == "__main__":
    main()
