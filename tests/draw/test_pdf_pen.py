import math

import pytest
from pypdf import PdfReader

from deckgen.core.sizes import Shape
from deckgen.draw import paths
from deckgen.draw.pdf import write_pdf
from deckgen.draw.pen import Page
from tests.support.pages import forms, operations_of, pixels


@pytest.mark.parametrize(
    ("path", "area"),
    [
        (paths.circle(3, -2, 10), math.pi * 100),
        (paths.centred(30, 20, 5), 600 - (4 - math.pi) * 25),
        (paths.sector(20, 30, 300), 0.75 * math.pi * 400),
        (paths.sector(20, 0, 180, hole=10), 0.5 * math.pi * 300),
        (paths.polygon((0, 0), (20, 0), (0, -10)), 100),
    ],
)
def test_a_path_covers_its_area(path, area):
    def draw(pen):
        with pen.at(50, 50, turn=20):
            pen.paint(path, "#000000")

    ink = 1 - pixels(write_pdf([Page(Shape(100, 100), draw)]), 1, 10) / 255
    assert ink.mean() * 100 * 100 == pytest.approx(area, rel=0.01)


@pytest.mark.parametrize(("operator", "kind"), [("Tf", "/Font"), ("Do", "/XObject")])
def test_each_page_and_form_lists_what_it_uses(make, operator, kind):
    """A lenient viewer would hide a gap, and a printer might not."""
    pdf = PdfReader(make(deck="all", count=8, box=True).pdf)
    for group in (forms(pdf), pdf.pages):
        listed = {
            kind in each["/Resources"] and operands[0] in each["/Resources"][kind]
            for each in group
            for used, operands in operations_of(each)
            if used == operator
        }
        assert listed == {True}
