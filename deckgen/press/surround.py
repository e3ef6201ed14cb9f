"""What stands round a box or a leaflet on its page: a caption, a legend and the ruler."""

from deckgen.core.shapes import Shape
from deckgen.draw.fonts import SMALLEST
from deckgen.draw.pen import Pen, Stroke
from deckgen.press.captions import Captions
from deckgen.press.imposition import PageSetup
from deckgen.press.marks import draw_ruler, small_type
from deckgen.press.typesetting import fit

CUT = Stroke("#000000", 0.25)

_LINE = 3.4
_HEAD, _FOOT = 8.0, 4.0


def plain_area(setup: PageSetup) -> Shape:
    """The room that the surround leaves."""
    margin = setup.margin + 0.5
    return Shape(setup.paper.width - 2 * margin, setup.paper.height - 2 * margin - _HEAD - _FOOT)


def centred_area(setup: PageSetup) -> Shape:
    """The part of that room which is centred on the paper, and so the same on both its sides.

    It stays on the paper when the back offset moves it.
    """
    area = plain_area(setup)
    right, down = (2 * max(0, abs(shift) - setup.margin) for shift in setup.back_offset)
    return Shape(area.width - right, area.height - (_HEAD - _FOOT) - down)


def draw_surround(pen: Pen, page: str, legend: str, captions: Captions) -> tuple[float, float]:
    """Returns the centre of the room that is left."""
    paper, margin = captions.setup.paper, captions.setup.margin + 0.5
    area, style = plain_area(captions.setup), small_type(captions.theme)
    page = f"{page} · {captions.theme.words('sheet.optional')}"
    caption = captions.fitting(page, style._replace(size=min(style.size, SMALLEST)), area.width)
    fit(caption, style, Shape(area.width, _LINE)).draw_round(pen, paper.width / 2, margin + 1.5)
    setting = fit(legend, style, Shape(area.width, _HEAD - 2.4))
    setting.draw(pen, paper.width / 2, margin + 2.9, "centre")
    with pen.at(paper.width / 2, paper.height - margin - 0.3):
        draw_ruler(pen, area.width, style)
    return paper.width / 2, margin + _HEAD + area.height / 2
