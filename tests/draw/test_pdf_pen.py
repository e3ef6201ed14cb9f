import math

import pytest

from deckgen.core.shapes import Shape
from deckgen.draw import paths
from deckgen.press.document import Page, write_pdf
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
