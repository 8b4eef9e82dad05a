"""Redraws every picture in `fruitflip_assets`. Run as `python assets/draw_pictures.py`."""

from pathlib import Path

from PIL import Image

from drawing.cards import back_picture, face_picture, withheld_picture
from drawing.deck import FACES
from drawing.fruit import apple_picture, melon_picture, orange_picture
from drawing.icon import icon_picture

PICTURES = Path(__file__).parent / "fruitflip_assets" / "pictures"
"""Where the client looks for them."""


def save(picture: Image.Image, name: str) -> None:
    """Write a PNG; `name` is its path among the pictures, without the suffix."""
    target = PICTURES / f"{name}.png"
    target.parent.mkdir(parents=True, exist_ok=True)
    picture.save(target, optimize=True)


def main() -> None:
    """Draw the cards, the fruit and the icon."""
    for face in FACES:
        save(face_picture(face), f"faces/{face.name}")
    save(back_picture(), "back")
    save(withheld_picture(), "withheld")
    save(orange_picture(), "fruit/orange")
    save(apple_picture(), "fruit/apple")
    save(melon_picture(), "fruit/melon")
    save(icon_picture(), "icon")


if __name__ == "__main__":
    main()
