"""Rebuilds the ready-made PDFs in output/ready/, and the pictures of their shelf."""

from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import pypdfium2
from PIL import Image

import deckgen

ROOT = Path(__file__).resolve().parents[1]
ENGLISH = (("en", "a4"), ("en", "letter"))
EVERY = (*ENGLISH, ("de", "a4"), ("hu", "a4"))
HEIGHT, GAP, TABLE = 300, 8, "#eeece7"


class Ready(NamedTuple):
    """`shown` are the pages in its picture, counted from 0."""

    make: object
    options: dict
    prints: tuple
    shown: tuple


def game(prints, shown=(0, 2, 3, -4), **options):
    return Ready(deckgen.deal, {"box": True, **options}, prints, shown)


SHELF = {
    "point-up": game(EVERY),
    # Stop's cards play Tip too, and its PDF has the rules of both.
    "tip-and-stop": game(EVERY, (0, 6, 7, -4), deck="stop"),
    "point-up-starter": game(ENGLISH, (0, 2), deck="9-equal"),
    "point-up-starter-monster": game(ENGLISH, (0, 2), deck="9-equal", figure="monster"),
    "point-up-4-equal-fish": game(ENGLISH, (0, 2), deck="4-equal", figure="fish"),
    "point-up-4-equal": game(ENGLISH, (0, 2), deck="4-equal"),
    "point-up-large-print": game(ENGLISH, (0, 10, 11), large_print=True),
    "point-up-fold": game(ENGLISH, (0, 2), layout="fold"),
    "tip-and-stop-fold": game(ENGLISH, (0, 6), deck="stop", layout="fold"),
    "point-up-scatter": game(ENGLISH, (0, 30, 31, -4), arrangement="scatter", card="round"),
    "point-up-black-and-white": game(ENGLISH, (2, 3), palette="black-and-white"),
    "tip-and-stop-black-and-white": game(ENGLISH, (6, 7), deck="stop", palette="black-and-white"),
}
for deck in ("point-up", "tip", "stop"):
    sheets = {"deck": deck, "copies": 28}
    SHELF[f"{deck}-worksheets"] = Ready(deckgen.worksheets, sheets, ENGLISH, (0, 28))
    SHELF[f"{deck}-slides"] = Ready(deckgen.slides, {"deck": deck}, (("en", None),), (-1,))


def ready_pdfs():
    """Each one's name on the shelf, its file's name, and its bytes, which hold any record."""
    for name, (make, options, prints, _) in SHELF.items():
        for lang, paper in prints:
            pdf = make(deckgen.Options(**options, lang=lang, paper=paper)).pdf()
            yield name, "-".join(filter(None, (name, lang, paper))) + ".pdf", pdf


def picture(pdf, shown):
    with pypdfium2.PdfDocument(BytesIO(pdf)) as document:
        pages = [document[number % len(document)] for number in shown]
        large = [page.render(scale=3 * HEIGHT / page.get_height()).to_pil() for page in pages]
    images = [image.reduce(3) for image in large]
    width = sum(image.width + GAP for image in images) + GAP
    joined, left = Image.new("RGB", (width, HEIGHT + 2 * GAP), TABLE), GAP
    for image in images:
        joined.paste(image, (left, GAP))
        left += image.width + GAP
    return joined.quantize(128, Image.Quantize.MAXCOVERAGE, kmeans=2, dither=Image.Dither.NONE)


def main():
    pictured = set()
    for name, file_name, pdf in ready_pdfs():
        (ROOT / "output" / "ready" / file_name).write_bytes(pdf)
        if name not in pictured:
            pictured.add(name)
            image = picture(pdf, SHELF[name].shown)
            image.save(ROOT / "docs" / "images" / "shelf" / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
