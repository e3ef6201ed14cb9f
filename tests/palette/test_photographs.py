"""A photograph as a palette."""

import re

import numpy
import pytest
from PIL import Image

from deckgen.core.notes import Notes
from deckgen.palette.check import check
from deckgen.palette.load import load_palette
from deckgen.palette.vision import distance

BRIGHT = ("#d02020", "#f5d520", "#2f6bd1", "#5c1274", "#43b581")


def photograph(name, colours, widths=None):
    """Stripes with a camera's grain."""
    stripes = [[*bytes.fromhex(colour[1:])] for colour in colours]
    row = numpy.repeat(stripes, widths or 80, axis=0)
    grain = numpy.random.default_rng(1).normal(0, 4, (300, len(row), 3))
    Image.fromarray(numpy.clip(row + grain, 0, 255).astype("uint8")).save(name)
    notes = Notes()
    return load_palette(name, notes), " ".join(notes)


@pytest.mark.parametrize("ending", ["jpg", "png", "webp"])
def test_its_own_colours_are_taken_even_where_they_are_small(ending):
    palette, notes = photograph(f"a.{ending}", ("#909090", *BRIGHT), [300, 20, 20, 20, 20, 20])
    assert max(map(distance, palette.slot_colours.values(), BRIGHT)) < 6
    assert "Moved" not in notes and "Added" not in notes


@pytest.mark.parametrize(
    ("colours", "said"),
    [
        (("#202020", "#808080", "#d0d0d0"), "Added #"),
        (("#1a4d1a", "#2e8b2e", "#7fc97f", "#4f7f2f"), "Added #"),
        ((*BRIGHT[:4], "#60a030"), "Moved the picture's #"),
    ],
)
def test_what_it_lacks_is_moved_or_added_until_the_check_calls_it_good(colours, said):
    palette, notes = photograph("a.png", colours, [104, 104, 104, 100, 100][: len(colours)])
    report = check(palette)
    assert (report.verdict, report.clash) == ("good", "")
    assert said in notes


def test_a_build_names_the_colour_that_it_moved_and_prints_the_new_one(make):
    photograph("a.png", (*BRIGHT[:4], "#60a030"))
    made = make(count=2, rules=False, palette="a.png")
    ((old, new),) = re.findall(r"Moved the picture's (#\w+) to (#\w+)", " ".join(made.built.notes))
    assert distance(old, "#60a030") < 2 and new == made.record["palette"]["green"]


def test_a_thing_on_a_plain_ground_is_a_photograph_and_no_swatch_sheet():
    photograph("a.png", BRIGHT)
    page = Image.new("RGB", (800, 600), "#ffffff")
    page.paste(Image.open("a.png"))
    page.save("a.png")
    assert check(load_palette("a.png", Notes())).verdict == "good"
