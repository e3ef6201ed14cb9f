"""The task backs, ids, and a user's picture on the backs."""

import math
from pathlib import Path

import numpy
import pytest
from PIL import Image
from pypdf import PdfReader
from scipy import ndimage

from deckgen.core.sizes import SQUARE
from deckgen.draw.pdf import write_pdf
from deckgen.draw.pen import side_page
from deckgen.games.backdrop import functional_back
from tests.support.pages import crop, images, pixels, sides, texts, where
from tests.support.pictures import BLUE, RED, assert_upright_ell, ell
from tests.support.player import _measure
from tests.support.themes import theme_of

THREE = {"deck": "9-equal", "count": 3, "rules": False}
GREEN = "#20a040"


def ell_on_green():
    """A wide picture, with the L and its round dot in the middle."""
    picture = Image.new("RGB", (1800, 1200), GREEN)
    picture.paste(ell(GREEN).resize((450, 300)), (675, 450))
    return picture


def openings_on(image, reach):
    """For each dark open circle of the emblem, whether it aims at the middle."""
    middle, radius = len(image) / 2, reach * len(image)
    away = numpy.hypot(*(numpy.indices(image.shape[:2]) - middle))
    dark = ndimage.binary_opening(image.min(axis=2) < 125, iterations=2) & (away < 0.87 * radius)
    labels, _ = ndimage.label(dark)
    found = []
    for label, box in enumerate(ndimage.find_objects(labels), 1):
        mask = labels[box] == label
        if 0.08 * radius**2 < mask.sum() and (ndimage.binary_fill_holes(mask) == mask).all():
            circle = _measure("", numpy.pad(mask, 40))
            inwards = math.atan2(
                middle - (box[0].start - 40 + circle.y), middle - (box[1].start - 40 + circle.x)
            )
            found.append(math.cos(circle.heading - inwards) > 0.9)
    return found


def task_read_from(image, reach=0.385):
    """By what the circles do, and with no help from colour or the digit."""
    aims = openings_on(image, reach)
    if aims == [True, True]:
        return "two"
    middle, far = len(image) // 2, round(0.6 * reach * len(image))
    # Only the ring round the 0 has a circle on either side, and a gap above and below.
    ring = [
        image[middle + y, middle + x].min() < 125
        for x, y in ((far - 9, 0), (9 - far, 0), (0, far), (0, -far))
    ]
    if len(aims) == 6 and not any(aims) and ring == [True, True, False, False]:
        return "none"
    # The heap is of seven white discs in dark rims, each an eighth as wide as the emblem.
    light, _ = ndimage.label(image.min(axis=2) > 125)
    sizes = [
        numpy.array(light[box].shape) / (2 * reach * len(image))
        for box in ndimage.find_objects(light)
    ]
    return "colour" if sum((abs(size - 0.132) < 0.008).all() for size in sizes) == 7 else None


@pytest.mark.slow
@pytest.mark.parametrize(
    "options", [{}, {"finish": "bold"}, {"palette": "black-and-white"}, {"card": "round"}], ids=str
)
def test_the_tasks_are_told_apart_by_their_circles(make, options):
    backs = list(sides(make(**THREE, **options), "back", 12))
    assert [task_read_from(image) for _, image in backs] == [card["task"] for card, _ in backs]


@pytest.mark.slow
def test_the_tasks_can_be_read_on_the_smallest_card(make):
    backs = list(sides(make(**THREE, card="28x28", palette="black-and-white"), "back", 30))
    reach = (14 - 5.2) / 28
    assert [task_read_from(image, reach) for _, image in backs] == [
        card["task"] for card, _ in backs
    ]


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["light", "dark", "busy"])
def test_the_tasks_stay_clear_on_any_picture(make, kind):
    noise = numpy.random.default_rng(1).integers(0, 256, (60, 80, 3), "uint8")
    levels = {"light": 215 + noise // 7, "dark": noise // 7, "busy": noise}[kind]
    Image.fromarray(levels).resize((1200, 900), Image.NEAREST).save("a.png")
    backs = list(sides(make(**THREE, back_picture="a.png"), "back", 16))
    assert [task_read_from(image, 0.29) for _, image in backs] == [
        card["task"] for card, _ in backs
    ]
    assert all(abs(image[:150, :150].mean() - levels.mean()) < 20 for _, image in backs)


def test_task_backs_take_no_more_ink_than_they_did(make):
    assert (
        numpy.mean([1 - image.mean() / 255 for _, image in sides(make(**THREE), "back", 4)]) < 0.165
    )


@pytest.mark.parametrize("card", ["square", "round", "poker"])
def test_with_a_logo_the_emblem_stays_central_and_no_dot_is_sliced(make, card):
    ell().save("a.png")
    made = make(**THREE | {"count": 1}, logo="a.png", finish="bold", card=card)
    ((_, image),) = sides(made, "back", 16)
    rows, columns = numpy.nonzero(where(image, "#0f9fb0"))
    middle = ((rows.min() + rows.max()) / 2, (columns.min() + columns.max()) / 2)
    assert middle == pytest.approx(numpy.divide(image.shape[:2], 2), abs=2)
    dots = ndimage.binary_opening(where(image, "#424a66", 3), iterations=2)
    assert ndimage.label(dots)[1] > 50
    assert not (ndimage.binary_dilation(dots, iterations=4) & where(image, "#ffffff")).any()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("card", "bleed"), [("poker", 0), ("square", 2), ("90x60", 5), ("round", 0)]
)
def test_a_picture_covers_the_bleed_unstretched_and_is_stored_once(make, card, bleed):
    ell_on_green().save("a.webp", lossless=True)
    made = make(
        deck="tip", count=8, tokens=0, back_picture="a.webp", card=card, bleed=bleed, box=True
    )
    for _, image in sides(made, "back"):
        rows, columns = numpy.nonzero(where(image, BLUE))
        assert numpy.ptp(rows) == pytest.approx(numpy.ptp(columns), abs=2)
        letter_y, letter_x = ndimage.center_of_mass(where(image, RED))
        assert (rows.mean() < letter_y, columns.mean() > letter_x) == (True, True)
    for place in (each for each in made.record["placements"] if each["side"] == "back"):
        grown = max(bleed, 1) - 0.3
        box = (
            place["x"] - grown,
            place["y"] - grown,
            place["width"] + 2 * grown,
            place["height"] + 2 * grown,
        )
        assert not where(crop(pixels(made.pdf, place["page"]), *box), "#ffffff", 30).any()
    box = next(page for page, text in enumerate(texts(made.pdf), 1) if "glue" in text)
    assert where(pixels(made.pdf, box), GREEN).mean() > 0.02
    assert len(images(PdfReader(made.pdf))) == 1


def test_a_picture_is_recorded_and_found_again_and_a_coarse_one_is_told(make, refused):
    ell().convert("RGB").save("a.jpg")
    first = make(**THREE, back_picture="a.jpg")
    assert "the back picture will print at 145 dpi" in " ".join(first.built.notes)
    assert make(from_file=first.pdf, rules=False).pdf.read_bytes() == first.pdf.read_bytes()
    Path("a.jpg").unlink()
    assert "--back-picture" in refused("build", "--from", first.pdf)


def test_the_template_prints_its_art_and_not_its_guides(cli, make):
    cli("init", "mine")
    assert all(
        f'id="{name}"' in Path("mine/back.svg").read_text() for name in ("trim", "safe-area")
    )
    made = make(deck="tip", count=8, rules=False, tokens=0, back_picture="mine/back.svg")
    assert "Warning" not in " ".join(note for note in made.built.notes if "svg" in note)
    assert all(where(image[2:-2, 2:-2], "#f6e7c8").all() for _, image in sides(made, "back"))


def test_ids_can_be_left_off_also_in_a_reprint(make):
    first = make(deck="9-equal,9-varied,tip", count=8, ids=False, seed="2")
    for made in (first, make(from_file=first.pdf)):
        assert not any(mark in " ".join(texts(made.pdf)) for mark in ("9E", "TIP-"))
    assert "9E-01" in " ".join(texts(make(from_file=first.pdf, ids=True).pdf))


def test_the_id_keeps_its_distance_from_the_circles(make):
    for _, image in sides(make(**THREE), "front", 10):
        assert where(image[575:586, 40:-40], "#ffffff", 30).all()
        assert not where(image[586:604, 40:-40], "#ffffff", 30).all()


@pytest.mark.slow
@pytest.mark.parametrize("card", ["square", "poker"])
def test_the_logo_on_a_task_back_is_upright_from_either_end(make, card):
    ell().save("a.png")
    ((_, image),) = sides(make(**THREE | {"count": 1}, logo="a.png", card=card), "back", 24)
    for seen in (image, numpy.rot90(image, 2)):
        assert_upright_ell(seen[len(seen) // 2 :])


def test_a_card_shows_the_same_part_of_a_picture_whatever_the_bleed(make):
    ell_on_green().save("a.png")
    dots = []
    for bleed in (0, 2, 6):
        made = make(deck="tip", only="1", back_picture="a.png", bleed=bleed)
        ((_, image),) = sides(made, "back", 10)
        rows, columns = numpy.nonzero(where(image, BLUE))
        dots.append((rows.min(), rows.max(), columns.min(), columns.max()))
    assert numpy.ptp(dots, axis=0).max() <= 2


def test_a_picture_on_the_box_is_upright_and_unstretched(make):
    ell_on_green().save("a.png")
    made = make(deck="tip", count=8, rules=False, tokens=0, back_picture="a.png", box=True)
    page = pixels(made.pdf, made.built.pages, 12)
    labels, _ = ndimage.label(where(page, GREEN))
    front = max((page[box] for box in ndimage.find_objects(labels)), key=numpy.size)
    rows, columns = numpy.nonzero(where(front, BLUE))
    assert numpy.ptp(rows) == pytest.approx(numpy.ptp(columns), abs=2)
    assert_upright_ell(front)


def test_the_winding_lines_stop_just_short_of_the_emblem():
    bare = functional_back(lambda pen, role, theme: None, "none", SQUARE, theme_of())
    image = pixels(write_pdf([side_page(bare, SQUARE, 0)]), 1, 10)
    rows, columns = numpy.nonzero(~where(image[:630, :630], bare.ground, 20))
    nearest = numpy.hypot(rows - 317.5, columns - 317.5).min() / 10
    emblem = 0.385 * SQUARE.width
    assert emblem < nearest < emblem + 1
