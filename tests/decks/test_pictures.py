"""Faces from people's own pictures."""

import sys
import zipfile
from io import BytesIO
from itertools import product
from pathlib import Path
from random import Random
from struct import pack
from unittest.mock import Mock
from zlib import crc32

import pyglet
import pytest
from PIL import Image, ImageChops, ImageDraw

from fruitflip_decks import sources
from fruitflip_decks.deck import DeckError
from fruitflip_decks.loading import load_deck
from fruitflip_decks.pictures import decoding, faces
from fruitflip_decks.pictures import reading as pictures
from fruitflip_decks.sharing import to_share
from tests.end_to_end.processes import fruitflip

RED, GREEN, BLUE, PAPER = (220, 20, 20), (0, 255, 0), (20, 20, 220), (255, 248, 234)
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


def marked(size):
    """A photograph with a green mark in each corner."""
    photograph, side = blotches(1, size).convert("L").convert("RGB"), max(size) // 20
    for left, top in product((0, size[0] - side), (0, size[1] - side)):
        photograph.paste(GREEN, (left, top, left + side, top + side))
    return photograph


def marks_of(card):
    """A mask of a card's green marks, cropped to them."""
    red, green, *_ = card.split()
    marks = ImageChops.subtract(green, red).point(lambda level: level > 128)
    return marks.crop(marks.getbbox())


def has_four_corners(card):
    marks = marks_of(card)
    return all(map(marks.getpixel, product((1, marks.width - 2), (1, marks.height - 2))))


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


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", "AVIF"])
def test_a_photograph_is_turned_as_its_exif_says(tmp_path, kind):
    sideways, exif = Image.new("RGB", (150, 100), BLUE), Image.Exif()
    sideways.paste(RED, (0, 0, 75, 100))
    exif[0x0112] = 6
    face = face_of(tmp_path, encoded(sideways, kind, exif=exif))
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


@pytest.mark.parametrize("size", [(900, 600), (600, 900), (600, 800), (700, 700), (4200, 700), (300, 1500)])
def test_a_photograph_of_any_shape_is_whole_and_keeps_its_shape(tmp_path, size):
    face = face_of(tmp_path, encoded(marked(size), "PNG"))
    width, height = marks_of(face).size
    scale = min(258 / size[0], 408 / size[1])
    assert (width, height) == pytest.approx((size[0] * scale, size[1] * scale), abs=2)
    assert has_four_corners(face)


@pytest.mark.parametrize("size", [(300, 240), (220, 300), (202, 300)])
@pytest.mark.parametrize("shape", [(900, 600), (600, 949)])
def test_a_wide_card_of_the_window_shows_the_whole_photograph(tmp_path, monkeypatch, size, shape):
    monkeypatch.setattr(pyglet.options, "shadow_window", False)  # Then the import needs no display.
    from fruitflip_client.window.cards import wide_card

    [pair] = load_deck(zipped(tmp_path / "one.zip", {"a": encoded(marked(shape), "PNG")})).pairs
    card = wide_card(pair.front.picture, False, *size)
    width, height = marks_of(card).size
    assert width / height == pytest.approx(shape[0] / shape[1], rel=0.03) and has_four_corners(card)


@pytest.mark.parametrize(
    ("paper", "ink", "background"),
    [
        ((255, 255, 255, 255), RED, (255, 255, 255)),
        ((*BLUE, 255), RED, BLUE),
        ((0, 0, 0, 0), RED, PAPER),
        ((0, 0, 0, 0), (255, 255, 255), faces.GREY_PAPER),
    ],
    ids=["on white", "a slide", "transparent", "white on transparent"],
)
@pytest.mark.parametrize("mode", ["RGBA", "P"])
def test_a_drawing_is_on_a_background_that_suits_it(tmp_path, paper, ink, background, mode):
    drawing = Image.new("RGBA", (400, 200), paper)
    drawing.paste(ink, (50, 20, 350, 180))
    face = face_of(tmp_path, encoded(drawing.convert(mode), "PNG"))
    assert (face.getpixel((150, 30)), face.getpixel((150, 225))) == (near(background), near(ink))


def test_an_iphones_photograph_is_read_and_turned(tmp_path):
    # A picture of 96x64, red on the left and blue on the right, marked as turned by a quarter.
    face = face_of(tmp_path, HEIC.read_bytes())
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


def page(text):
    """An A4 page at 150 dots to the inch, with a line in 12 pt."""
    image = Image.new("L", (1240, 1754), "white")
    ImageDraw.Draw(image).text((150, 150), text, "black", font_size=25)
    return image


def test_twelve_pages_with_one_small_sum_each_are_twelve_cards_that_can_be_read(tmp_path):
    files = {f"{number}.jpg": encoded(page(f"{number} + 8 = ?")) for number in range(12)}
    deck = load_deck(zipped(tmp_path / "sums.zip", files))
    assert (names(deck), deck.skipped, len(to_share(deck).pictures)) == (list(files), [], 12)
    for pair in deck.pairs:
        ink = Image.open(BytesIO(pair.front.picture)).convert("L").point(lambda level: level < 128)
        _, top, _, bottom = ink.getbbox()
        assert bottom - top >= 36


def test_pictures_that_differ_only_in_colour_size_position_or_one_digit_are_different_cards(tmp_path):
    images = [Image.new("RGB", (60, 40), colour) for colour in (RED, (220, 26, 20), (80, 80, 80))]
    for box in ((20, 20, 180, 180), (60, 60, 140, 140), (10, 60, 90, 140)):
        images.append(Image.new("RGB", (200, 200), "white"))
        images[-1].paste(RED, box)
    images += [page("A long worksheet, with many lines of sums\n" * 40 + digit) for digit in "68"]
    files = {f"{number}.png": encoded(image, "PNG") for number, image in enumerate(images)}
    deck = load_deck(zipped(tmp_path / "deck.zip", files))
    assert (names(deck), len(to_share(deck).pictures)) == (list(files), len(files))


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


def test_a_picture_is_named_and_skipped_only_if_its_card_would_be_exactly_like_another(tmp_path):
    large = Image.new("RGB", (2100, 1400), RED)
    files = {"1.png": encoded(blotches(1), "PNG"), "2.bmp": encoded(blotches(1), "BMP")}
    files |= {"3.jpg": encoded(blotches(1)), "4.png": encoded(large, "PNG")}
    large.putpixel((9, 9), (221, 20, 20))
    deck = load_deck(zipped(tmp_path / "deck.zip", files | {"5.png": encoded(large, "PNG")}))
    assert names(deck) == ["1.png", "3.jpg", "4.png"]
    assert deck.skipped == [
        "Skipped 2.bmp. Its card would look exactly like the card of 1.png.",
        "Skipped 5.png. Its card would look exactly like the card of 4.png.",
    ]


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


def png_header(width, height):
    """The start of a PNG. Reading its pixels would fail, with another message."""
    data, header = encoded(Image.new("1", (1, 1)), "PNG"), b"IHDR" + pack(">IIB4x", width, height, 1)
    return data[:12] + header + pack(">I", crc32(header)) + data[33:]


def jpeg_header(width, height, **options):
    data = encoded(Image.new("L", (77, 99)), **options)
    return data.replace(pack(">HH", 99, 77), pack(">HH", height, width))[:-10]


PAST_THE_LIMITS = {
    "PNG": (lambda: png_header(12000, 9100), "over 52 megapixels"),
    "vast PNG": (lambda: png_header(60000, 60000), "over 52 megapixels"),
    "thin PNG": (lambda: png_header(1, 50_000_000), "over 65,?535 pixels long"),
    "JPEG": (lambda: jpeg_header(20000, 11000), "over 210 megapixels"),
    "progressive JPEG": (lambda: jpeg_header(12000, 9000, progressive=True), "over 52 megapixels"),
    "WebP": (lambda: encoded(Image.new("RGB", (5100, 5000)), "WEBP", method=0), "over 25 megapixels"),
    "long file": (lambda: bytes(2_000_000), "over 1 MB"),
}


@pytest.mark.parametrize(("make", "limit"), PAST_THE_LIMITS.values(), ids=PAST_THE_LIMITS)
def test_a_picture_past_a_limit_is_named_with_the_limit(tmp_path, monkeypatch, make, limit):
    monkeypatch.setattr(pictures, "MAX_PICTURE_BYTES", 1_000_000)
    with pytest.raises(DeckError, match=f"Skipped picture. It is {limit}"):
        face_of(tmp_path, make())


def test_a_jpeg_of_200_megapixels_is_decoded_at_an_eighth_of_its_size(tmp_path, monkeypatch):
    sizes, reduced = [], decoding._reduced
    monkeypatch.setattr(decoding, "_reduced", lambda image: sizes.append(image.size) or reduced(image))
    face = face_of(tmp_path, encoded(Image.new("L", (16320, 12240), 90)))
    assert (sizes, face.getpixel((150, 225))) == ([(2040, 1530)], near((90, 90, 90)))


def test_a_lack_of_memory_is_not_blamed_on_the_file(tmp_path, monkeypatch):
    monkeypatch.setattr(decoding, "_reduced", Mock(side_effect=MemoryError))
    with pytest.raises(DeckError, match="too little free memory"):
        face_of(tmp_path, encoded(blotches(1)))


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
