"""Redraws the manual's pictures from real output. Needs the test extra, Chromium and Noto fonts."""

import os
import re
import shutil
import sys
import tempfile
from importlib.resources import files
from pathlib import Path

from PIL import Image

from deckgen import Handout, Options, deal, slides, worksheets
from deckgen.core.iteration import batches
from deckgen.core.notes import Notes
from deckgen.core.sizes import Shape
from deckgen.draw import paths
from deckgen.draw.pdf import write_pdf
from deckgen.draw.pen import Page, draw_as_picture
from deckgen.draw.raster import rasterise
from deckgen.options.settings import read_settings
from deckgen.options.table import texts_of
from deckgen.pipeline.calibrate import compose_calibration
from deckgen.pipeline.palette_files import palette_preview
from deckgen.pipeline.request import read_request

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent))

from tests.support.studio import running_browser, running_studio, settled  # noqa: E402

TABLE = "#eeece7"
GAP = 5
PALETTES = (
    "default",
    "soft",
    "dark",
    "black-and-white",
    "#bf616a #ebcb8b #5e81ac #b48ead #a3be8c",  # Nord.
    "#e69f00 #f0e442 #0072b2 #56b4e9 #009e73",  # Okabe and Ito.
    "#264653 #2a9d8f #e9c46a #f4a261 #e76f51",
    "#ffbe0b #fb5607 #ff006e #8338ec #3a86ff",
    "#cdb4db #ffd6a5 #ffafcc #b9e4b1 #a2d2ff",
    "#606c38 #283618 #e9d8a6 #dda15e #9b2226",
)
TITLES = (
    ("لعبة الأرقام", "NotoNaskhArabic-Bold.ttf"),
    ("संख्याओं का खेल", "NotoSansDevanagari-Bold.ttf"),
    ("เกมตัวเลข", "NotoSansThai-Bold.ttf"),
    ("Trò chơi số học", "NotoSerif-Bold.ttf"),
)


def save(name, image):
    smaller = image.convert("RGB").quantize(
        256, Image.Quantize.MAXCOVERAGE, kmeans=2, dither=Image.Dither.NONE
    )
    smaller.save(HERE / "images" / f"{name}.png", optimize=True)


def sides(wanted, **options):
    """The fronts of the cards with those ids, and the backs of those that begin with a minus."""
    deck = deal(Options(**{"deck": "all", **options}))
    pieces = {piece.id: piece for pack in deck._run.packs for piece in pack.pieces()}
    chosen = [(pieces[name.lstrip("-")], name.startswith("-")) for name in wanted.split()]
    return [(piece.back if back else piece.front, piece.shape) for piece, back in chosen]


def laid_out(rows, dpi):
    heights = [max(shape.height for _, shape in row) + GAP for row in rows]
    widths = [sum(shape.width + GAP for _, shape in row) for row in rows]
    size = Shape(max(widths) + GAP, sum(heights) + GAP)

    def draw(pen):
        pen.paint(paths.rectangle(0, 0, *size[:2]), TABLE)
        for index, row in enumerate(rows):
            left, middle = (
                (size.width - widths[index] + GAP) / 2,
                sum(heights[:index]) + (heights[index] + GAP) / 2,
            )
            for side, shape in row:
                with pen.at(left + shape.width / 2, middle):
                    draw_as_picture(pen, side, shape)
                left += shape.width + GAP

    return next(rasterise(write_pdf([Page(size, draw)]), dpi))


def pages(wanted, dpi=56, **options):
    """Each is a page's number, from the end if it is negative, or else a part's name."""
    booklet = deal(Options(**options))._run.booklet()
    numbers = [booklet.parts[each][0] if each in booklet.parts else each for each in wanted]
    chosen = (booklet.pages[number - 1 if number > 0 else number] for number in numbers)
    return list(rasterise(write_pdf(chosen), dpi))


def side_by_side(images, columns=99):
    rows = list(batches(images, columns))
    height = max(image.height for image in images) + 14
    joined = Image.new(
        "RGB", (sum(image.width + 14 for image in rows[0]) + 14, len(rows) * height + 14), TABLE
    )
    for index, row in enumerate(rows):
        left = 14
        for image in row:
            joined.paste(image, (left, 14 + index * height))
            left += image.width + 14
    return joined


def palette_row(palette):
    cards = laid_out(
        [
            sides(
                "9V-02 -9E-01 -9E-02 -9E-03 TIP-12 -TIP-01 -STOP-01", palette=palette, card="square"
            )
        ],
        44,
    )
    rules, box = pages((1, "box"), 44, deck="9-equal", palette=palette, box=True)
    return side_by_side(
        [
            cards,
            rules.crop((0, 56, rules.width, 56 + cards.height)),
            box.crop((0, 190, box.width, 190 + cards.height)),
        ]
    )


def edition():
    """By the steps of its walk-through."""
    for name, text in re.findall(
        r"```toml title=(\S+)\n(.*?)```", (HERE / "your-own-edition.md").read_text("utf-8"), re.S
    ):
        Path(name).write_text(text, "utf-8")
    for name in ("owl.svg", "mouse.svg"):
        shutil.copy(HERE / "images" / name, ".")
    shutil.copy(files("font_fredoka_one") / "files" / "FredokaOne-Regular.ttf", ".")
    return side_by_side(
        pages((1, 3, 4, "box"), 60, **texts_of(read_settings(Path("deckgen.toml"), Notes())))
    )


def banner_in(title, font):
    """The head of the rules, with a font from Debian's Noto packages."""
    file = next(Path("/usr/share/fonts").rglob(font))
    (page,) = pages([1], 70, deck="tip", title=title, heading_font=file)
    return page.crop((0, 116, page.width, 236))


def main():
    scattered = {"card": "round", "arrangement": "scatter"}
    top = [
        *sides("16V-03", **scattered),
        *sides("9V-02", figure="fish", **scattered),
        *sides("9E-05", figure="monster", card="round"),
        *sides("-9E-02 -9E-03", card="round"),
    ]
    bottom = sides("16E-04 -9E-01 STOP-13 STOP-28 STOP-48 -TIP-01 -STOP-01")
    save("cards", laid_out([top, bottom], 80))
    own = {"figure": HERE / "images" / "mouse.svg", "facing": "left"}
    figures = [*({"figure": name} for name in ("fish", "monster", "ladybird")), own]
    save("figures", laid_out([[sides("9V-02", **each)[0] for each in figures]], 110))
    ids = "9V-02 16E-01 16V-03 16V-08"
    save("scatter", laid_out([sides(ids, card="round"), sides(ids, **scattered)], 80))
    ids = "-9E-01 -9E-02 -9E-03 STOP-13 STOP-33 -TIP-01 -STOP-01"
    save("finishes", laid_out([sides(ids), sides(ids, finish="bold")], 72))
    save("palettes", side_by_side(list(map(palette_row, PALETTES)), columns=1))
    save("vision", next(rasterise(palette_preview(deal(Options(count=2))._run.theme), 60)))
    save("scripts", side_by_side([banner_in(*each) for each in TITLES], columns=2))
    save("at-home", side_by_side(pages((1, 17, 18, "box"), box=True)))
    lining_up = next(rasterise(Handout(compose_calibration, read_request("calibrate")).pdf(), 56))
    save("extras", side_by_side([lining_up, *pages([3], layout="fold"), *pages([-2], deck="tip")]))
    puzzles, sums = (
        list(rasterise(worksheets(Options(deck=deck, copies=9)).pdf(), 56))
        for deck in ("9-equal", "tip")
    )
    cards = laid_out(
        [sides(f"9E-0{row} B-9E-0{row}", deck="9-equal", set="A-B") for row in "1234"], 59
    )
    save("class", side_by_side([cards, puzzles[0], sums[0], puzzles[9]]))
    shown = list(rasterise(slides(Options(deck="9-equal,stop", puzzles=2)).pdf(), 34))
    save("slides", side_by_side([shown[9], shown[10], shown[-1]]))

    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        with running_studio() as address, running_browser() as browser:
            window = browser.new_page(viewport={"width": 1500, "height": 780}, locale="en-GB")
            window.goto(f"{address}?deck=all")
            settled(window)
            window.screenshot(path=HERE / "images" / "studio.png")
        save("edition", edition())
        os.chdir(HERE)
    night = texts_of(read_settings(HERE / "images" / "night" / "deckgen.toml", Notes()))
    backs = laid_out([sides("-9E-01 -9E-02", **night), sides("-9E-03 -TIP-01", **night)], 124)
    save("night", side_by_side([*pages([1], 70, **night), backs, *pages(["box"], 70, **night)]))


if __name__ == "__main__":
    main()
