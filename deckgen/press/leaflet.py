"""Flows blocks onto pages, for the rules and the answer key."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, groupby, repeat

from deckgen.core.errors import DeckgenError
from deckgen.core.i18n import N_, _
from deckgen.core.notes import Fix
from deckgen.core.sizes import PAPERS, Shape
from deckgen.draw import paths
from deckgen.draw.pen import Page, Pen, Stroke
from deckgen.press.blocks import (
    Block,
    Frame,
    Items,
    PageBreak,
    Strip,
    draw_stack,
    stack_height,
    strips_of,
    text_strips,
)
from deckgen.press.imposition import PageSetup, more_room
from deckgen.press.marks import Captions, draw_ruler
from deckgen.text.paragraphs import Paragraph, set_text
from deckgen.theme.theme import LARGE_PRINT_SIZE

SIZES = (11.0, 10.5, 10.0, 9.5, 9.0)  # Points. Text never gets smaller; it takes more pages.

_MARGIN = 10.0
_MIN_WIDTH = 50.0
_RULER_HEIGHT = 6.0


def leaflet_pages(
    blocks: Sequence[Block], label: str, captions: Captions, steps: Sequence[str] = ()
) -> list[Page]:
    """Lay out the blocks in the largest type that needs no more sheets than the smallest.

    The printing `steps` stand above the first page's text, in a strip to cut away.
    """
    setup, theme = captions.setup, captions.theme
    paper, a4, small = setup.paper, PAPERS["a4"], theme.text_style(9, "#707070")
    # Large paper gets A4's page enlarged, since longer lines would be hard to read.
    zoom = max(1.0, min(paper.width / a4.width, paper.height / a4.height))
    margin = max(setup.margin + 0.5, min(_MARGIN, paper.width / 16) * zoom)
    if theme.large_print:
        zoom = max(zoom, LARGE_PRINT_SIZE / min(SIZES))
    area = Shape((paper.width - 2 * margin) / zoom, (paper.height - 2 * margin) / zoom)
    if area.width < _MIN_WIDTH:
        raise _too_small_error(label, captions)

    def caption(page: str) -> Paragraph:
        width = max(2 * area.width - 20, 220)
        return set_text(captions.fitting(page, small, width, printing=False), small, area.width)

    def footer(number: int) -> Paragraph:
        """Set the footer. A key says which deal it is for, as the rules do in their last line."""
        page = theme.words(f"sheet.{label}", number=number)
        return set_text(page, small, area.width) if label == "rules" else caption(page)

    foot = footer(888).height + 1
    strip = []
    if steps:
        strip = list(Items(steps, numbered=True).strips(Frame(area.width, area.height, 9, theme)))
        strip += text_strips(
            caption(theme.words(f"sheet.{label}", number=1)), area.width / 2, "centre"
        )
    # The strip's reverse stays bare too, so that cutting it away costs no word of the rules.
    depth = stack_height(strip) + _RULER_HEIGHT + 3.5 if strip else 0
    two_sided = setup.layout == "duplex"
    reserved = [depth, depth] if two_sided else [depth]
    frame = Frame(area.width, area.height - foot, SIZES[0], theme)
    stacks = _split_at_break(blocks, frame, reserved) or _paginate_best(blocks, frame, reserved)
    if not stacks and steps:  # The closing lines give the steps too.
        return leaflet_pages(blocks, label, captions)
    if not stacks:
        raise _too_small_error(label, captions)

    def draw(stack: list[Strip], number: int, pen: Pen) -> None:
        top, bottom = 0.0, area.height
        if number == 2 and two_sided and setup.flip == "short":
            bottom -= depth
        elif number <= len(reserved):
            top = depth
        with pen.at(margin, margin, scale=zoom):
            with pen.at(0, top):
                draw_stack(pen, stack)
            page = footer(number)
            page.draw(pen, area.width / 2, bottom - page.height, "centre")
            if strip and number == 1:
                draw_stack(pen, strip)
                _draw_cutting_line(pen, depth - 3, area.width)
        if strip and number == 1:
            # The ruler is outside the zoom, to keep its true size.
            with pen.at(paper.width / 2, margin + zoom * (depth - 5.5)):
                style = small._replace(size=zoom * small.size)
                draw_ruler(pen, paper.width - 2 * margin, style, theme.words)

    return [Page(paper, partial(draw, stack, number)) for number, stack in enumerate(stacks, 1)]


def _draw_cutting_line(pen: Pen, y: float, width: float) -> None:
    """Draw a dashed line that starts at a pair of scissors."""
    stroke = Stroke("#707070", 0.25)
    pen.paint(paths.line((7, y), (width, y)), stroke=stroke._replace(dashes=(1.6, 1.2)))
    for side in (-1, 1):
        blade = paths.line((1.7, y + 0.7 * side), (6, y - 1.2 * side))
        pen.paint(paths.joined((paths.circle(1, y + 1.1 * side, 0.8), blade)), stroke=stroke)


def _split_at_break(
    blocks: Sequence[Block], frame: Frame, reserved: Sequence[float]
) -> list[list[Strip]]:
    """Return a page for each part between page breaks, in its largest type, if all of them fit."""
    parts = groupby(blocks, lambda block: isinstance(block, PageBreak))
    sides = [list(part) for is_break, part in parts if not is_break]
    if not any(isinstance(block, PageBreak) for block in blocks):
        return []
    pages = []
    for side, depth in zip(sides, chain(reserved, repeat(0)), strict=False):
        height = frame.height - depth
        stacks = (list(strips_of(side, frame._replace(height=height, size=size))) for size in SIZES)
        if not (stack := next((each for each in stacks if stack_height(each) <= height), None)):
            return []
        pages.append(stack)
    return pages


def _paginate_best(
    blocks: Sequence[Block], frame: Frame, reserved: Sequence[float]
) -> list[list[Strip]]:
    """Paginate in the first size that no later one beats. Two full pages are always accepted.

    `reserved` is the depth to keep free on each side of the first sheet.
    """
    height, sides = frame.height, len(reserved)
    best: list[list[Strip]] = []

    def cost(pages: list[list[Strip]]) -> tuple[int, bool]:
        gap = any(stack_height(page) < 0.72 * (height - reserved[0]) for page in pages[:-1])
        return math.ceil(len(pages) / sides), gap

    for size in SIZES:
        frame = frame._replace(height=height - reserved[0], size=size)
        pages = paginate(blocks, frame, chain((height - each for each in reserved), repeat(height)))
        if pages and (not best or cost(pages) < cost(best)):
            best = pages
        if 0 < len(best) <= 2 and not cost(best)[1]:
            break
    return best


def _too_small_error(label: str, captions: Captions) -> DeckgenError:
    def is_wide_enough(setup: PageSetup) -> bool:
        return setup.paper.width - 2 * setup.margin >= 2 * _MIN_WIDTH

    setup = captions.setup
    causes = {
        "rules": N_("The rules do not fit on {paper} mm paper inside this margin."),
        "answers": N_("The answer key does not fit on {paper} mm paper inside this margin."),
    }
    return DeckgenError(
        _(causes[label], paper=setup.paper),
        "paper",
        [*(() if is_wide_enough(setup) else more_room(setup, is_wide_enough)), Fix(label, False)],
    )


def paginate(blocks: Sequence[Block], frame: Frame, heights: Iterator[float]) -> list[list[Strip]]:
    """Split strips into pages no shorter than the frame. Return none if a strip is too tall."""
    pages: list[list[Strip]] = [[]]
    height = next(heights)
    for group in _group_strips(strips_of(blocks, frame), frame.height):
        if stack_height(group) > frame.height:
            return []
        if pages[-1] and stack_height(pages[-1] + group) > height:
            pages.append([])
            height = next(heights)
        pages[-1] += group
    return pages


def _group_strips(strips: Iterator[Strip], height: float) -> Iterator[list[Strip]]:
    """Group the strips that stay together, as long as a page can hold them."""
    group: list[Strip] = []
    for strip in strips:
        if group and (not group[-1].keep_with_next or stack_height([*group, strip]) > height):
            yield group
            group = []
        group.append(strip)
    yield group
