"""Rectangles that are cleared to a colour: without a graphics card, far cheaper than a sprite."""

from typing import NamedTuple

from pyglet import gl
from pyglet.graphics import Group

from fruitflip_client.ui.widgets.theme import Colour
from fruitflip_client.window.images import OPAQUE


class Fill(NamedTuple):
    """A rectangle of the frame buffer, and its colour."""

    box: tuple[int, int, int, int]
    """Its left, bottom, width and height."""
    colour: Colour
    """Its colour, which is opaque."""

    def draw(self) -> None:
        """Fill the rectangle, over whatever has been drawn there."""
        red, green, blue = (part / OPAQUE for part in self.colour)
        gl.glClearColor(red, green, blue, 1)
        gl.glEnable(gl.GL_SCISSOR_TEST)
        gl.glScissor(*self.box)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        gl.glDisable(gl.GL_SCISSOR_TEST)


class FilledGroup(Group):
    """A group whose sprites may lie on a fill. Pyglet skips a group that has never had a sprite."""

    fill: Fill | None = None
    """What is drawn before the sprites."""

    def set_state(self) -> None:
        """Draw the fill. Pyglet calls this just before it draws the group's sprites."""
        if self.fill is not None:
            self.fill.draw()
