import numpy
import pytest
from scipy import ndimage

from deckgen.text.words import languages
from tests.support.pages import crop, ink_reaches, letters, overlapping_words, pixels, texts

PER_MM = 20


def against_the_light(flip, drift):
    """The front, and the back as it shows through, from a printer with that drift."""
    front, back = (pixels("sheet.pdf", page, PER_MM)[..., 0] < 100 for page in (1, 2))
    back = numpy.roll(back, [round(PER_MM * by) for by in reversed(drift)], axis=(0, 1))
    return front, numpy.flip(back, axis=int(flip == "long"))


def words_on_front():
    words = []
    for character, _, (left, top, right, bottom) in letters("sheet.pdf", 1):
        if (
            words
            and 0 < left - words[-1][1][0] < 9
            and left - words[-1][1][2] < 0.9
            and abs(top - words[-1][1][1]) < 3
        ):
            text, box = words.pop()
            character, left, top, bottom = (
                text + character,
                box[0],
                min(top, box[1]),
                max(bottom, box[3]),
            )
        words.append((character, (left, top, right, bottom)))
    return words


def read_off(front, back, axis):
    """The label of the one step that the long line covers."""
    run = (1, 70) if axis else (70, 1)
    steps, _ = ndimage.label(ndimage.grey_opening(front, run))
    blots = ndimage.maximum_filter(ndimage.minimum_filter(back, 11), 25)
    long_line = ndimage.grey_opening(back, run) & ~blots
    covered = [
        box
        for label, box in enumerate(ndimage.find_objects(steps), 1)
        if box[axis].stop - box[axis].start < 10 * PER_MM
        and long_line[box][steps[box] == label].mean() > 0.5
    ]
    (box,) = covered
    place = [(span.start + span.stop) / 2 / PER_MM for span in reversed(box)]
    in_line = [
        (edges[axis] - place[axis], text)
        for text, edges in words_on_front()
        if edges[1 - axis] < place[1 - axis] < edges[3 - axis] and edges[axis] > place[axis]
    ]
    return float(min(in_line)[1])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flip", "paper", "in_use", "drift"),
    [
        ("long", "a5", "0,0", (2, -3.5)),
        ("short", "a5", "0,0", (-1.5, 4)),
        ("long", "a4", "1,-2", (-3, 0.5)),
    ],
)
def test_the_reading_cancels_a_known_drift(cli, make, flip, paper, in_use, drift):
    cli("calibrate", "--flip", flip, "--paper", paper, "--back-offset", in_use, "-o", "sheet.pdf")
    front, back = against_the_light(flip, drift)
    offset = (read_off(front, back, 0), read_off(front, back, 1))

    made = make(deck="9-equal", count=1, flip=flip, paper=paper, back_offset=offset)
    face, rear = made.record["placements"]
    width, height = (148, 210) if paper == "a5" else (210, 297)
    x, y = rear["x"] + drift[0], rear["y"] + drift[1]
    landed = (width - x - 63.5, y) if flip == "long" else (x, height - y - 63.5)
    assert landed == pytest.approx((face["x"], face["y"]))


@pytest.mark.parametrize(("printer", "verdict"), [("long", "right."), ("short", "wrong")])
def test_the_dot_shows_a_wrong_flip(cli, printer, verdict):
    cli("calibrate", "--paper", "a5", "-o", "sheet.pdf")
    _, back = against_the_light(printer, (0, 0))
    y, x = (
        each / PER_MM
        for each in ndimage.center_of_mass(ndimage.binary_erosion(back, iterations=20))
    )
    below = "".join(
        text for text, box in words_on_front() if abs(box[0] - x) < 20 and 8 < box[1] - y < 22
    )
    assert verdict in below


@pytest.mark.parametrize("language", languages())
def test_the_front_keeps_its_margin_and_no_text_overlaps(cli, language):
    cli("calibrate", "--paper", "a5", "--margin", 10, "--lang", language, "-o", "sheet.pdf")
    assert ink_reaches(pixels("sheet.pdf", 1)) >= 10
    assert overlapping_words("sheet.pdf") == []


def test_the_back_measures_the_printers_reach_at_every_edge(cli):
    cli("calibrate", "-o", "sheet.pdf")
    for turn in range(4):
        edge = numpy.rot90(pixels("sheet.pdf", 2, 10)[..., 0] < 128, turn)[:180]
        bars, _ = ndimage.label(ndimage.binary_opening(edge, numpy.ones((3, 30), bool)))
        tops = [round(box[0].start / 10) for box in ndimage.find_objects(bars)]
        assert tops == [2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16]
    assert "1.5,-0.5" in texts("sheet.pdf")[1]


def test_the_ruler_is_true(cli):
    cli("calibrate", "-o", "sheet.pdf")
    assert "100 mm" in texts("sheet.pdf")[0]
    foot = crop(pixels("sheet.pdf", 1, PER_MM), 0, 280, 210, 17, PER_MM)[..., 0] < 128
    line = ndimage.binary_opening(foot, numpy.ones((1, 200), bool))
    lengths = [
        (box[1].stop - box[1].start) / PER_MM
        for box in ndimage.find_objects(ndimage.label(line)[0])
    ]
    assert lengths == pytest.approx([100, 50.8], abs=0.3)
