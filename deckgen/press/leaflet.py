"""Flows blocks onto pages, for the rules and the answer key."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from deckgen.core.errors import DeckgenError
from deckgen.core.shapes import PAPERS, Shape
from deckgen.draw.pen import Pen
from deckgen.press.blocks import Block, Frame, Strip, draw_stack, stack_height, strips_of
from deckgen.press.captions import Captions
from deckgen.press.document import Page
from deckgen.press.marks import draw_ruler
from deckgen.press.typesetting import draw_line, leading, wrap

SIZES = (11.0, 10.5, 10.0, 9.5, 9.0)  # Points. Text never gets smaller; it takes more pages.

_RIM = 11.0
_NARROWEST = 50.0
_RULER = 5.0


def leaflet_pages(blocks: Sequence[Block], label: str, captions: Captions) -> list[Page]:
    """The largest type that needs no more sheets than the smallest would."""
    theme = captions.theme
    small = theme.type(9, "#707070")
    paper, a4 = captions.setup.paper, PAPERS["a4"]
    # Large paper gets A4's page enlarged, since longer lines would be hard to read.
    zoom = max(1.0, min(paper.width / a4.width, paper.height / a4.height))
    rim = max(captions.setup.margin + 0.5, min(_RIM, paper.width / 16) * zoom)
    area = Shape((paper.width - 2 * rim) / zoom, (paper.height - 2 * rim) / zoom)

    def footer(number: int) -> str:
        page = captions.theme.words(f"sheet.{label}", number=number)
        return captions.fitting(page, small, max(2 * area.width - 20, 220))

    if area.width < _NARROWEST:
        raise _too_small(paper)
    foot = len(wrap(footer(888), small, area.width)) * leading(small) + _RULER + 2
    sides = 2 if captions.setup.backing == "duplex" else 1
    frames = (Frame(area.width, area.height - foot, size, theme) for size in SIZES)
    stacks = _fewest_sheets(blocks, frames, sides)
    if not stacks:
        raise _too_small(paper)

    def draw(stack: list[Strip], number: int, pen: Pen) -> None:
        with pen.at(rim, rim, scale=zoom):
            draw_stack(pen, stack)
            for row, line in enumerate(reversed(wrap(footer(number), small, area.width))):
                baseline = area.height - _RULER - row * leading(small)
                draw_line(pen, area.width / 2, baseline, line, "centre")
        # The ruler is outside the zoom, to keep its true size.
        with pen.at(paper.width / 2, paper.height - rim - 0.3):
            draw_ruler(pen, paper.width - 2 * rim, small)

    return [Page(paper, partial(draw, stack, number)) for number, stack in enumerate(stacks, 1)]


def _fewest_sheets(
    blocks: Sequence[Block], frames: Iterable[Frame], sides: int
) -> list[list[Strip]]:
    """Each page's strips, in the first frame that no later one beats. Two pages always do."""
    best: list[list[Strip]] = []
    for frame in frames:
        pages = list(_paginate(strips_of(blocks, frame), frame.height))
        fits = all(stack_height(page) <= frame.height for page in pages)
        if fits and (not best or math.ceil(len(pages) / sides) < math.ceil(len(best) / sides)):
            best = pages
        if 0 < len(best) <= 2:
            break
    return best


def _too_small(paper: Shape) -> DeckgenError:
    return DeckgenError(
        f"The text does not fit on {paper} mm paper inside this margin. "
        "Use larger --paper or a smaller --margin, or leave the text out with --no-rules.",
        "paper",
    )


def _paginate(strips: Iterator[Strip], height: float) -> Iterator[list[Strip]]:
    page: list[Strip] = []
    for group in _groups(strips, height):
        if page and stack_height(page + group) > height:
            yield page
            page = []
        page += group
    yield page


def _groups(strips: Iterator[Strip], height: float) -> Iterator[list[Strip]]:
    """Strips that stay together, as long as a page can hold them."""
    group: list[Strip] = []
    for strip in strips:
        if group and (not group[-1].sticks or stack_height([*group, strip]) > height):
            yield group
            group = []
        group.append(strip)
    yield group
