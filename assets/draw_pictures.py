"""Redraws every picture in `fruitflip_assets`. Run as `python assets/draw_pictures.py`."""

from pathlib import Path

from PIL import Image

from drawing.avatars import AVATARS, avatar_picture
from drawing.backdrop import cloud_picture, hills_picture, ridge_picture, sun_picture
from drawing.cards import back_picture, face_picture
from drawing.deck import FACES
from drawing.fruit import apple_picture, melon_picture, orange_picture
from drawing.icon import icon_picture
from drawing.symbols import crown_picture, globe_picture, pointer_picture, star_picture

PICTURES = Path(__file__).parent / "fruitflip_assets" / "pictures"
"""The folder in which the client looks for pictures."""


def save(picture: Image.Image, name: str) -> None:
    """Write a PNG; `name` is its path among the pictures, without the suffix."""
    target = PICTURES / f"{name}.png"
    target.parent.mkdir(parents=True, exist_ok=True)
    picture.save(target, optimize=True)


def main() -> None:
    """Draw the cards, the fruit, the icon, the avatars, the backdrop and the symbols."""
    for face in FACES:
        save(face_picture(face), f"faces/{face.name}")
    save(back_picture(), "back")
    save(orange_picture(), "fruit/orange")
    save(apple_picture(), "fruit/apple")
    save(melon_picture(), "fruit/melon")
    save(icon_picture(), "icon")
    for name in AVATARS:
        save(avatar_picture(name), f"avatars/{name}")
    save(hills_picture(), "backdrop/hills")
    save(ridge_picture(), "backdrop/ridge")
    save(cloud_picture(), "backdrop/cloud")
    save(sun_picture(), "backdrop/sun")
    save(star_picture(), "symbols/star")
    save(crown_picture(), "symbols/crown")
    save(pointer_picture(), "symbols/pointer")
    save(globe_picture(), "symbols/globe")


if __name__ == "__main__":
    main()
