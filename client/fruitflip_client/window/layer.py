"""Layers: they turn each frame's drawing calls into changes to pyglet's long-lived sprites and labels."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import NamedTuple

from pyglet.graphics import Batch, Group
from pyglet.image import TextureRegion
from pyglet.sprite import Sprite
from pyglet.text import Label

from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Anchor, Tint
from fruitflip_client.window.fills import Fill, FilledGroup

POINTS_PER_PIXEL = 0.75


class Pose(NamedTuple):
    """Where a sprite is, in pixels of the frame buffer."""

    x: float
    """The distance from the left."""
    y: float
    """The distance from the bottom."""
    scale_x: float = 1
    """The sprite's horizontal scale."""
    scale_y: float = 1
    """The sprite's vertical scale."""
    rotation: float = 0
    """The sprite's rotation in degrees, clockwise."""


class LabelKey(NamedTuple):
    """The properties of a label that cannot change without laying it out again."""

    text: str
    """The text, with no markup."""
    size: float
    """The font's size, in pixels of the frame buffer."""
    bold: bool
    """Whether the text is bold."""
    anchor: Anchor
    """Which part of the label is placed at the label's position."""


@dataclass(slots=True)
class Slot:
    """A sprite and its last properties, so that only changes reach pyglet."""

    sprite: Sprite
    """Pyglet's sprite."""
    region: TextureRegion
    """The sprite's picture."""
    pose: Pose | None = None
    """The sprite's position; None while it is hidden."""
    tint: Tint | None = None
    """The sprite's colour and opacity."""


class CachedRun(NamedTuple):
    """A run of sprites and labels that the next frame may reuse unchanged."""

    key: Hashable
    """Every value that the run was drawn from."""
    sprites: int
    """How many slots the run uses."""
    labels: list[tuple[LabelKey, Label]]
    """The run's labels."""


class Layer:
    """One layer of a frame: sprites in the order given, and text above them."""

    def __init__(self, batch: Batch, order: int) -> None:
        """Create an empty layer in a batch."""
        self._batch = batch  # Draws every layer.
        self._sprite_group = FilledGroup(2 * order)  # Above the text of the layer below.
        self._text_group = Group(2 * order + 1)  # Above this layer's sprites.
        self.fill: Fill | None = None  # What the sprites of this frame lie on.
        self._slots: list[Slot] = []  # The n-th sprite of a frame takes the n-th slot.
        self._used = 0  # Slots taken in this frame.
        self._spare: dict[LabelKey, list[Label]] = {}  # The last frame's labels, until they are reused.
        self._labels: list[tuple[LabelKey, Label]] = []  # This frame's labels.
        self._old_runs: dict[int, CachedRun] = {}  # The last frame's cached runs, by first slot.
        self._runs: dict[int, CachedRun] = {}  # This frame's cached runs.

    def cached(self, key: Hashable, draw: Callable[[], None]) -> None:
        """Call a drawing function, unless the last frame drew the same key in the same slots."""
        first_slot, first_label = self._used, len(self._labels)
        old = self._old_runs.get(first_slot)
        if (
            old is not None
            and old.key == key
            and all(label in self._spare[label_key] for label_key, label in old.labels)
        ):
            self._used += old.sprites
            self._labels += old.labels
            for label_key, label in old.labels:
                self._spare[label_key].remove(label)
        else:
            draw()
        self._runs[first_slot] = CachedRun(key, self._used - first_slot, self._labels[first_label:])

    def sprite(self, region: TextureRegion, pose: Pose, tint: Tint) -> None:
        """Show a picture in this frame."""
        if self._used == len(self._slots):
            sprite = Sprite(region, batch=self._batch, group=self._sprite_group, subpixel=True)
            self._slots.append(Slot(sprite, region))
        slot = self._slots[self._used]
        self._used += 1
        if slot.pose is None:
            slot.sprite.visible = True
        if slot.region is not region:
            slot.region = slot.sprite.image = region
        if slot.pose != pose:
            slot.pose = pose
            slot.sprite.update(pose.x, pose.y, None, pose.rotation, None, pose.scale_x, pose.scale_y)
        if slot.tint != tint:
            slot.tint = slot.sprite.color = tint

    def label(self, label_key: LabelKey, x: int, y: int, tint: Tint) -> None:
        """Show a line of text in this frame, with its baseline at y."""
        spare = self._spare.get(label_key)
        label = spare.pop(0) if spare else self._new_label(label_key, x, y, tint)
        self._labels.append((label_key, label))
        if (label.x, label.y) != (x, y):
            label.position = (x, y, 0)
        if label.color != tint:
            label.color = tint

    def _new_label(self, label_key: LabelKey, x: int, y: int, tint: Tint) -> Label:
        """Lay out a line of text."""
        return Label(
            label_key.text,
            x,
            y,
            anchor_x=label_key.anchor,
            font_name=theme.FONT,
            font_size=label_key.size * POINTS_PER_PIXEL,
            weight="bold" if label_key.bold else "normal",
            color=tint,
            batch=self._batch,
            group=self._text_group,
        )

    def finish(self) -> None:
        """Hide the sprites and delete the labels that this frame did not use."""
        self._sprite_group.fill, self.fill = self.fill, None
        for slot in self._slots[self._used :]:
            if slot.pose is not None:
                slot.pose, slot.sprite.visible = None, False
        for labels in self._spare.values():
            for label in labels:
                label.delete()
        self._spare = {}
        for label_key, label in self._labels:
            self._spare.setdefault(label_key, []).append(label)
        self._used, self._labels, self._old_runs, self._runs = 0, [], self._runs, {}

    def delete(self) -> None:
        """Free everything. The first `finish` makes the last labels spare, and the second deletes them."""
        self.finish()
        self.finish()
        for slot in self._slots:
            slot.sprite.delete()
