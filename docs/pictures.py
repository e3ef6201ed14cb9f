"""Redraws the manual's pictures from real output. Needs the test extra and Chromium."""

import sys
from pathlib import Path

from PIL import Image

from deckgen import Options
from deckgen.core.shapes import Shape
from deckgen.draw import paths
from deckgen.draw.fonts import HEAVY
from deckgen.draw.raster import rasterise
from deckgen.draw.sides import draw_as_picture
from deckgen.palette.native import built_in_names
from deckgen.pipeline.building import calibration_pdf
from deckgen.pipeline.compose import compose
from deckgen.pipeline.print_run import prepare
from deckgen.pipeline.request import request_of
from deckgen.pipeline.specimens import palette_preview
from deckgen.press.document import Page, write_pdf

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent))

from tests.support.studio import running_browser, running_studio  # noqa: E402
from tests.support.themes import theme_of  # noqa: E402

TABLE = "#eeece7"
GAP = 5


def save(name, image):
    (HERE / "images").mkdir(exist_ok=True)
    smaller = image.convert("RGB").quantize(
        256, Image.Quantize.MAXCOVERAGE, kmeans=2, dither=Image.Dither.NONE
    )
    smaller.save(HERE / "images" / f"{name}.png", optimize=True)


def pieces(**options):
    run = prepare(Options(deck="all", **options))
    return {piece.id: piece for pack in run.packs for piece in pack.pieces()}


def cards(rows, dpi):
    """Rows of (side, shape, label)."""
    foot = GAP + 6 * bool(rows[0][0][2])
    heights = [max(shape.height for _, shape, _ in row) + foot for row in rows]
    size = Shape(
        max(sum(shape.width + GAP for _, shape, _ in row) for row in rows) + GAP, sum(heights) + GAP
    )

    def draw(pen):
        pen.paint(paths.rectangle(0, 0, *size[:2]), TABLE)
        for index, row in enumerate(rows):
            left, top = GAP, GAP + sum(heights[:index])
            for side, shape, label in row:
                with pen.at(left + shape.width / 2, top + shape.height / 2):
                    draw_as_picture(pen, side, shape)
                    pen.text(
                        0,
                        shape.height / 2 + 6.5,
                        label,
                        theme_of().type(15, "#22252e", HEAVY),
                        "centre",
                    )
                left += shape.width + GAP

    return next(rasterise(write_pdf([Page(size, draw)]), dpi))


def page(number, **options):
    return next(rasterise(write_pdf([compose(prepare(Options(**options))).pages[number - 1]]), 56))


def side_by_side(images):
    width = sum(image.width + 14 for image in images) + 14
    joined = Image.new("RGB", (width, images[0].height + 28), TABLE)
    for index, image in enumerate(images):
        joined.paste(image, (14 + index * (image.width + 14), 14))
    return joined


def main():
    box = pieces()
    rows = [
        [
            ("9E-02", "front"),
            ("16V-02", "front"),
            ("16E-04", "front"),
            *((f"9E-0{each}", "back") for each in "123"),
        ],
        [
            *((f"STOP-{each:02}", "front") for each in (3, 13, 43, 58)),
            ("TIP-01", "back"),
            ("STOP-01", "back"),
        ],
    ]
    save(
        "cards",
        cards(
            [[(getattr(box[key], side), box[key].shape, "") for key, side in row] for row in rows],
            96,
        ),
    )

    looks = [{"palette": name} for name in built_in_names()] + [{"style": "ring", "symbols": True}]
    labels = [*built_in_names(), "rings, symbols"]
    faces = [pieces(**look)["9V-02"] for look in looks]
    # Each look gets a PDF of its own, since one PDF stores one version of each piece of art.
    save(
        "palettes",
        side_by_side(
            [
                cards([[(face.front, face.shape, label)]], 72)
                for face, label in zip(faces, labels, strict=True)
            ]
        ),
    )
    save("vision", next(rasterise(palette_preview(theme_of()), 60)))

    deck = {"deck": "16-varied"}
    save("sheets", side_by_side([page(1, **deck), page(5, **deck), page(6, **deck)]))
    calibration = next(rasterise(calibration_pdf(request_of(Options())), 56))
    save(
        "extras",
        side_by_side([calibration, page(3, layout="fold", **deck), page(7, box=True, **deck)]),
    )

    with running_studio() as address, running_browser() as browser:
        window = browser.new_page(viewport={"width": 1400, "height": 960})
        window.goto(f"{address}?deck=all")
        window.wait_for_selector("#verdict strong")
        window.screenshot(path=HERE / "images" / "studio.png")


if __name__ == "__main__":
    main()
