"""Faces from people's own pictures."""

import sys
import zipfile
from io import BytesIO
from pathlib import Path
from random import Random

import pytest
from PIL import Image, ImageDraw

from fruitflip_decks import sources
from fruitflip_decks.deck import DeckError
from fruitflip_decks.loading import load_deck
from fruitflip_decks.pictures import faces, repeats
from fruitflip_decks.pictures import reading as pictures
from tests.end_to_end.processes import fruitflip

RED, BLUE, PAPER = (220, 20, 20), (20, 20, 220), (255, 248, 234)
HEIC = Path(__file__).parents[1] / "fixtures" / "sideways.heic"


def blotches(seed, size=(100, 150)):
    return Image.frombytes("RGB", (4, 6), Random(seed).randbytes(72)).resize(size, Image.Resampling.BICUBIC)


def encoded(image, kind="JPEG", **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return path


def classic(path, count=12):
    return zipped(
        path / "classic.zip",
        {f"p{number}.jpg": encoded(blotches(number)) for number in reversed(range(count))},
    )


def names(deck):
    return [pair.front.text for pair in deck.pairs]


def face_of(tmp_path, data):
    [pair] = load_deck(zipped(tmp_path / "one.zip", {"picture": data})).pairs
    return Image.open(BytesIO(pair.front.picture))


def near(colour):
    return pytest.approx((*colour, 255), abs=14)


def test_the_classic_zip_gives_its_twelve_faces_in_natural_order(tmp_path):
    done = fruitflip("deck", classic(tmp_path))
    assert (done.returncode, done.stdout.split()) == (0, [f"p{number}.jpg" for number in range(12)])


@pytest.mark.parametrize("as_zip", [True, False])
def test_what_people_really_have_is_taken_and_what_systems_leave_behind_is_not(tmp_path, as_zip):
    kinds = {
        "A.JPEG": "JPEG",
        "b.Png": "PNG",
        "c.webp": "WEBP",
        "D.GIF": "GIF",
        "e.bmp": "BMP",
        "e2.avif": "AVIF",
        "e3.tif": "TIFF",
        "f really a png.jpg": "PNG",
    }
    files = {f"Holiday/{name}": encoded(blotches(name), kind) for name, kind in kinds.items()}
    files |= dict.fromkeys(["__MACOSX/Holiday/._A.JPEG", "Holiday/.DS_Store", "Holiday/Thumbs.db"], b"junk")
    path = zipped(tmp_path / "deck.zip", files)
    if not as_zip:
        zipfile.ZipFile(path).extractall(path := tmp_path / "folder")
    deck = load_deck(path)
    assert (names(deck), deck.skipped) == (list(kinds), [])


def test_a_photograph_is_turned_as_its_exif_says(tmp_path):
    sideways, exif = Image.new("RGB", (150, 100), BLUE), Image.Exif()
    sideways.paste(RED, (0, 0, 75, 100))
    exif[0x0112] = 6
    face = face_of(tmp_path, encoded(sideways, exif=exif))
    assert (
        face.size == (300, 450)
        and face.getpixel((150, 40)) == near(RED)
        and face.getpixel((150, 410)) == near(BLUE)
    )


@pytest.mark.parametrize(
    ("image", "kind", "colour"),
    [
        (Image.new("RGB", (100, 150), RED).convert("CMYK"), "JPEG", RED),
        (Image.new("L", (100, 150), 90), "JPEG", (90, 90, 90)),
        (Image.new("I;16", (100, 150), 90 * 257), "PNG", (90, 90, 90)),
        (Image.new("RGBA", (100, 150), (0, 0, 0, 0)), "PNG", PAPER),
        (Image.new("LA", (100, 150), (0, 0)), "PNG", PAPER),
        (Image.new("RGB", (1, 1), BLUE), "BMP", BLUE),
    ],
    ids=["CMYK", "grey", "16-bit grey", "transparent", "transparent grey", "one pixel"],
)
def test_every_kind_of_pixel_keeps_its_colour(tmp_path, image, kind, colour):
    assert face_of(tmp_path, encoded(image, kind)).getpixel((150, 225)) == near(colour)


def test_a_landscape_drawing_of_48_megapixels_loses_nothing_but_background(tmp_path):
    wide = Image.new("RGB", (8000, 6000), BLUE)
    wide.paste(RED, (0, 0, 600, 6000))
    assert face_of(tmp_path, encoded(wide)).getpixel((20, 225)) == near(RED)


def test_a_landscape_photograph_fills_the_card(tmp_path):
    photograph = blotches(1, (900, 600))
    face = face_of(tmp_path, encoded(photograph, "PNG"))
    for down in (20, 225, 430):
        assert face.getpixel((150, down)) == near(photograph.getpixel((450, (down - 12) * 600 // 426)))


def test_an_iphones_photograph_is_read_and_turned():
    # A picture of 96x64, red on the left and blue on the right, marked as turned by a quarter.
    with HEIC.open("rb") as file:
        face = Image.open(BytesIO(faces.as_card(faces.read_picture(file))))
    assert (face.getpixel((150, 40)), face.getpixel((150, 410))) == (near(RED), near(BLUE))


@pytest.fixture
def without_heic(monkeypatch):
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    monkeypatch.delitem(Image.OPEN, "HEIF", raising=False)


def test_without_its_reader_a_heic_picture_is_named_with_what_to_do(tmp_path, without_heic):
    files = {"a.png": encoded(blotches(1), "PNG"), "b.jpg": HEIC.read_bytes(), "c.heic": b"damaged"}
    deck = load_deck(zipped(tmp_path / "deck.zip", files))
    assert names(deck) == ["a.png"]
    assert deck.skipped[0].startswith("Skipped b.jpg. It is a HEIC picture. Save it as JPEG, or run")
    assert sys.executable in deck.skipped[0] and "-m pip install pillow-heif" in deck.skipped[0]
    assert deck.skipped[1].startswith("Skipped c.heic. It cannot be read")


def test_a_bundle_given_only_heic_pictures_asks_for_jpeg_and_not_for_pip(tmp_path, without_heic, monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    with pytest.raises(DeckError, match=r"a\.heic\. It is a HEIC picture\. Save it as JPEG\.$"):
        load_deck(zipped(tmp_path / "deck.zip", {"a.heic": HEIC.read_bytes()}))


def slide(number):
    image = Image.new("RGB", (1920, 1080), "white")
    ImageDraw.Draw(image).text((300, 200), str(number), "black", font_size=44)
    return image


def test_numbered_slides_are_all_faces_that_can_be_read_and_a_copy_at_another_size_is_not_one(tmp_path):
    files = {f"{number}.jpg": encoded(slide(number)) for number in range(12)}
    files["half.png"] = encoded(slide(8).resize((960, 540)), "PNG")
    files["photo.jpg"] = encoded(blotches(1, (1200, 800)))
    files["photo small.jpg"] = encoded(blotches(1, (1200, 800)).resize((150, 100)), quality=90)
    deck = load_deck(zipped(tmp_path / "slides.zip", files))
    assert names(deck) == [*(f"{number}.jpg" for number in range(12)), "photo.jpg"]
    assert deck.skipped[0] == "Skipped half.png. It is the same picture as 8.jpg."
    ink = Image.open(BytesIO(deck.pairs[8].front.picture)).convert("L").point(lambda level: level < 128)
    _, top, _, bottom = ink.getbbox()
    assert bottom - top > 60


def test_few_pictures_of_a_large_deck_are_compared_in_full(monkeypatch):
    compared, difference, seen = [], repeats.ImageChops.difference, repeats.SeenPictures()
    monkeypatch.setattr(repeats.ImageChops, "difference", lambda *two: compared.append(1) or difference(*two))
    assert not any(seen.add(str(seed), blotches(seed)) for seed in range(100))
    assert len(compared) < 20


def test_a_picture_is_paired_with_its_name_even_from_a_zip_that_does_not_say_that_it_is_utf8(tmp_path):
    path = zipped(
        tmp_path / "a.zip", {"cafXX.png": encoded(blotches(1)), "ice_cream.JPG": encoded(blotches(2))}
    )
    path.write_bytes(path.read_bytes().replace(b"cafXX", "café".encode()))
    done = fruitflip("deck", path, "--with-names")
    assert done.stdout == "café.png\tcafé\nice_cream.JPG\tice cream\n"


def test_two_pictures_with_one_name_are_named(tmp_path):
    deck = load_deck(
        zipped(tmp_path / "a.zip", {"cat.png": encoded(blotches(1)), "cat.jpg": encoded(blotches(2))})
    )
    with pytest.raises(DeckError, match=r'cat\.jpg and cat\.png would both be "cat"'):
        deck.with_names()


def test_one_picture_is_one_face_in_whatever_file_but_flash_cards_that_differ_by_a_digit_are_two(tmp_path):
    files = {
        "1.png": encoded(blotches(1), "PNG"),
        "2.bmp": encoded(blotches(1), "BMP"),
        "3.jpg": encoded(blotches(1), quality=95),
    }
    for sum_ in ("3 + 8", "3 + 9"):
        card = Image.new("RGB", (600, 400), "white")
        ImageDraw.Draw(card).text((240, 180), sum_, "black", font_size=40)
        files[f"sum {sum_}.png"] = encoded(card, "PNG")
    deck = load_deck(zipped(tmp_path / "deck.zip", files))
    assert names(deck) == ["1.png", "sum 3 + 8.png", "sum 3 + 9.png"]
    assert deck.skipped[0] == "Skipped 2.bmp. It is the same picture as 1.png."


def test_a_file_that_cannot_be_read_is_named_and_too_few_is_a_message_with_the_number(tmp_path):
    with zipfile.ZipFile(path := classic(tmp_path, 9), "a") as archive:
        archive.writestr("cut\x1b.jpg", encoded(blotches(20))[:700])
    done = fruitflip("deck", path, "--cards", "20")
    assert done.returncode == 1 and not done.stdout and "\x1b" not in done.stderr
    assert (
        "Skipped cut.jpg" in done.stderr
        and "needs 10 different pictures" in done.stderr
        and "Add 1 more" in done.stderr
    )


def test_a_picture_past_the_limits_is_refused_before_it_is_decoded(tmp_path, monkeypatch):
    opaque = faces._opaque
    monkeypatch.setattr(faces, "_opaque", lambda image: opaque(image) if image.width == 100 else None)
    monkeypatch.setattr(pictures, "MAX_PICTURE_BYTES", 100_000)
    files = {"huge.png": encoded(Image.new("1", (11000, 11000)), "PNG"), "long.bmp": bytes(200_000)}
    files["small.png"] = encoded(blotches(1), "PNG")
    assert [line.split(". ")[1][:12] for line in load_deck(zipped(tmp_path / "deck.zip", files)).skipped] == [
        "It is over 1",
        "It is over 0",
    ]


def test_a_zip_past_the_limits_is_refused(tmp_path, monkeypatch):
    with pytest.raises(DeckError, match="more than 500 files"):
        load_deck(zipped(tmp_path / "many.zip", dict.fromkeys(map(str, range(501)), b"")))
    monkeypatch.setattr(sources, "MAX_ZIP_BYTES", 1000)
    with pytest.raises(DeckError, match="is over"):
        load_deck(classic(tmp_path))


def test_something_that_is_no_deck_is_explained(tmp_path):
    (tmp_path / "half.zip").write_bytes(classic(tmp_path).read_bytes()[:5000])
    with pytest.raises(DeckError, match="not a folder or a whole zip"):
        load_deck(tmp_path / "half.zip")
    with pytest.raises(DeckError, match=r"no such file|file not found|cannot find"):
        load_deck(tmp_path / "missing")
