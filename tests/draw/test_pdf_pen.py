import math

import pikepdf
import pytest

from deckgen.core.sizes import Shape
from deckgen.draw import paths
from deckgen.draw.pdf import write_pdf
from deckgen.draw.pen import Page
from tests.support.pages import pixels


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
    with pikepdf.open(make(deck="all", count=8, box=True).pdf) as pdf:
        streams = (each for each in pdf.objects if isinstance(each, pikepdf.Stream))
        forms = [each for each in streams if each.get("/Subtype") == "/Form"]
        for group in (forms, pdf.pages):
            listed = {
                operands[0] in each.Resources.get(kind, {})
                for each in group
                for operands, _ in pikepdf.parse_content_stream(each, operator)
            }
            assert listed == {True}
