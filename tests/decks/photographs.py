"""Made-up photographs, as large and as hard to compress as a phone's."""

from random import Random

from PIL import Image, ImageDraw, ImageFilter


def photograph(number, size=(4000, 3000)):
    """Give coloured discs under fine grain. No two numbers give the same picture."""
    random, small = Random(number), Image.new("RGB", (400, 300), (number * 37 % 256, 140, 200))
    draw = ImageDraw.Draw(small)
    for _ in range(25):
        draw.circle(
            (random.randrange(400), random.randrange(300)),
            random.randrange(10, 70),
            tuple(random.randbytes(3)),
        )
    grain = Image.effect_noise(size, 40).convert("RGB")
    return Image.blend(small.filter(ImageFilter.GaussianBlur(1)).resize(size), grain, 0.15)


def photograph_files(folder, count, size=(4000, 3000)):
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / f"{number}.jpg" for number in range(count)]
    for number, path in enumerate(paths):
        photograph(number, size).save(path, quality=92)
    return paths
