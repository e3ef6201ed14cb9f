"""The rules as a leaflet of card-sized panels, which folds up to fit in the box."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import accumulate, product
from operator import itemgetter
from typing import NamedTuple

from deckgen.core.sizes import Shape
from deckgen.draw import paths
from deckgen.draw.pen import Page, Pen, Stroke
from deckgen.press.blocks import Block, Frame, Strip, draw_stack, stack_height, strips_of
from deckgen.press.imposition import PageSetup
from deckgen.press.marks import CUT, Captions, centred_area, draw_surround
from deckgen.theme.theme import LARGE_PRINT_SIZE, Theme

_SIZE = 9  # Points, before the zoom.
_PRINTED_SIZES = (10, 9.5, 9, 8.75, 8.5, 8.25, 8, 7.75, 7.5, 7, 6.5)
_COMFORTABLE_SIZE = 8  # Points.
_FULL_ENOUGH = 0.7  # Of a page's height.
_PADDING = 3.4
_NUMBER_HEIGHT = 1.6  # Kept at a panel's foot.
_MIN_PANEL = 36.0  # A narrower one holds hardly a word on each line.
_MAX_PANEL, _MAX_LARGE_PANEL = Shape(75, 100), Shape(95, 130)  # So that several fit on the paper.
_CLEARANCE = 1.0  # Taken off a card's size, so that the folded leaflet slides in beside the cards.
_MAX_PANELS = 200
_FOLD = Stroke("#b4b4b4", 0.2, (0.2, 1), round_ends=True)

Stack = list[Strip]


class Panels:
    """Distributes the text among small panels, in whole sections or else whole paragraphs."""

    def __init__(self, blocks: Sequence[Block], frame: Frame) -> None:
        self._height = frame.height
        strips = list(strips_of(blocks, frame))
        sections = _split(strips, lambda strip: strip.starts_section)
        self.split_sections = sum(stack_height(each) > frame.height for each in sections)
        self._parts = [part for section in sections for part in self._split_section(section)]
        self._tops = [0, *accumulate(part[0].gap + stack_height(part) for part in self._parts)]

    @property
    def min_count(self) -> int | None:
        """The fewest panels that hold the text, or None if some part is taller than a panel."""
        if any(stack_height(part) > self._height for part in self._parts):
            return None
        count, start = 1, 0
        for end in range(2, len(self._parts) + 1):
            if not self._fits(start, end):
                count, start = count + 1, end - 1
        return count

    @property
    def max_count(self) -> int:
        return len(self._parts)

    def distribute(self, count: int) -> list[Stack]:
        """Spread the text evenly over `count` panels, from `min_count` to `max_count`."""

        @cache
        def best(start: int, panels: int) -> tuple[float, tuple[int, ...]]:
            """Return the least sum of squared heights for the rest, and where each panel ends."""
            if start == len(self._parts) or not panels:
                return (0 if start == len(self._parts) and not panels else math.inf), ()
            candidates: list[tuple[float, tuple[int, ...]]] = [(math.inf, ())]
            for end in range(start + 1, len(self._parts) + 1):
                if not self._fits(start, end):
                    break
                cost, ends = best(end, panels - 1)
                candidates.append((cost + self._depth(start, end) ** 2, (end, *ends)))
            return min(candidates)

        _, ends = best(0, count)
        return [self._stack(start, end) for start, end in zip((0, *ends), ends, strict=False)]

    def _stack(self, start: int, end: int) -> Stack:
        return [strip for part in self._parts[start:end] for strip in part]

    def _depth(self, start: int, end: int) -> float:
        return self._tops[end] - self._tops[start] - self._parts[start][0].gap

    def _fits(self, start: int, end: int) -> bool:
        """Return whether the parts fit one panel, on which a game's banner must come first."""
        has_late_banner = any(part[0].starts_game for part in self._parts[start + 1 : end])
        return not has_late_banner and self._depth(start, end) <= self._height + 1e-9

    def _split_section(self, section: Stack) -> list[Stack]:
        """Split a section that no panel holds between paragraphs, or else between lines."""
        if stack_height(section) <= self._height:
            return [section]
        parts = []
        for paragraph in _split(section, lambda strip: strip.gap > 0):
            if stack_height(paragraph) <= self._height:
                parts.append(paragraph)
            else:
                lines = _split(paragraph, lambda strip: True)
                fits = all(stack_height(each) <= self._height for each in lines)
                parts += lines if fits else [[strip] for strip in paragraph]
        return parts


def _split(strips: Stack, before: Callable[[Strip], bool]) -> list[Stack]:
    parts: list[Stack] = []
    for strip in strips:
        if not parts or (before(strip) and not parts[-1][-1].keep_with_next):
            parts.append([])
        parts[-1].append(strip)
    return parts


class Fold(NamedTuple):
    """The panels on each of `sheets` sheets. `turned` lays the rows along the paper's length."""

    sheets: int
    rows: int
    columns: int
    sides: int
    turned: bool

    @property
    def layers(self) -> int:
        return self.sheets * self.rows * self.columns

    @property
    def panels(self) -> int:
        return self.layers * self.sides


class PocketLeaflet(NamedTuple):
    """A laid-out leaflet, with a stack for every panel of the fold."""

    stacks: Sequence[Stack]
    panel: Shape
    zoom: float
    fold: Fold
    theme: Theme

    def draw_panel(self, index: int, pen: Pen) -> None:
        """Draw one panel from its top left corner."""
        style, stack = self.theme.text_style(6, "#707070"), self.stacks[index]
        pen.text(
            self.panel.width / 2, self.panel.height - _PADDING + 1, str(index + 1), style, "centre"
        )
        spare = self.panel.height - 2 * _PADDING - _NUMBER_HEIGHT - self.zoom * stack_height(stack)
        top = _PADDING + (spare / 2 if stack[0].starts_game else 0)
        with pen.at(_PADDING, top, scale=self.zoom):
            draw_stack(pen, stack)

    def sheets(self, captions: Captions) -> list[list[Page]]:
        paper, sides = captions.setup.paper, range(self.fold.sides)
        return [
            [Page(paper, partial(self._draw_page, sheet, side, captions)) for side in sides]
            for sheet in range(self.fold.sheets)
        ]

    def _draw_page(self, sheet: int, side: int, captions: Captions, pen: Pen) -> None:
        words, setup, fold, panel = self.theme.words, captions.setup, self.fold, self.panel
        legend = words("box.leaflet" if fold.rows > 1 else "box.zigzag")
        draw_surround(pen, words("sheet.leaflet"), legend, captions)
        right, down = setup.back_offset if side else (0, 0)
        # The back is the right way up when the leaflet is turned over from left to right.
        upside_down = side and (setup.flip == "long") == fold.turned
        turn = 90 * fold.turned + 180 * upside_down
        width, height = fold.columns * panel.width, fold.rows * panel.height
        first = (sheet * fold.sides + side) * fold.rows * fold.columns
        with (
            pen.at(setup.paper.width / 2 + right, setup.paper.height / 2 + down, turn),
            pen.at(-width / 2, -height / 2),
        ):
            if not side:  # Lines on the back would show any drift between the sides.
                self._draw_lines(pen, width, height)
            cells = product(range(fold.rows), range(fold.columns))
            for index, (row, column) in enumerate(cells, first):
                place = fold.columns - 1 - column if words.rtl else column
                with pen.at(place * panel.width, row * panel.height):
                    self.draw_panel(index, pen)

    def _draw_lines(self, pen: Pen, width: float, height: float) -> None:
        pen.paint(paths.rectangle(0, 0, width, height), stroke=CUT)
        across = (step * self.panel.width for step in range(1, self.fold.columns))
        down = (step * self.panel.height for step in range(1, self.fold.rows))
        folds = [paths.line((x, 0), (x, height)) for x in across]
        folds += [paths.line((0, y), (width, y)) for y in down]
        pen.paint(paths.joined(folds), stroke=_FOLD)


def pocket_leaflet(
    blocks: Sequence[Block], card: Shape, setup: PageSetup, theme: Theme
) -> PocketLeaflet | None:
    """Lay out the blocks on the fewest sheets, in the type that fills their panels best.

    Return None if they cannot fit.
    """
    area, fitting, candidates = centred_area(setup), [], []
    for panel, zoom, frame in _frames(card, area, theme):
        panels = Panels(blocks, frame)
        if fold := _simplest_fold(panels, panel, area, setup.layout == "duplex"):
            fitting.append((fold, panels, panel, zoom, frame))
    fewest = min((fold.sheets for fold, *_rest in fitting), default=0)
    for fold, panels, panel, zoom, frame in fitting:
        if fold.sheets == fewest:
            leaflet = PocketLeaflet(panels.distribute(fold.panels), panel, zoom, fold, theme)
            candidates.append((_flaws(leaflet, panels, frame), leaflet))
    return min(candidates, key=itemgetter(0))[1] if candidates else None


def bound_leaflet(blocks: Sequence[Block], card: Shape, theme: Theme) -> PocketLeaflet | None:
    """Lay out single pages for a shop to bind, in the type that fills the emptiest one best."""
    candidates = []
    for panel, zoom, frame in _frames(card, _MAX_LARGE_PANEL, theme):
        panels = Panels(blocks, frame)
        if count := panels.min_count:
            stacks = panels.distribute(min(count + count % 2, panels.max_count))
            leaflet = PocketLeaflet(stacks, panel, zoom, Fold(len(stacks), 1, 1, 1, False), theme)
            candidates.append((_flaws(leaflet, panels, frame), leaflet))
    return min(candidates, key=itemgetter(0))[1] if candidates else None


def _flaws(leaflet: PocketLeaflet, panels: Panels, frame: Frame) -> float:
    """Weigh panels that are far from full, sections that are split, and small type."""
    gaps = [max(0, _FULL_ENOUGH - stack_height(stack) / frame.height) for stack in leaflet.stacks]
    too_small = max(0, _COMFORTABLE_SIZE - leaflet.zoom * _SIZE)
    return 8 * max(gaps) + 3 * math.fsum(gaps) + 0.5 * panels.split_sections + 1.5 * too_small


def _frames(card: Shape, area: Shape, theme: Theme) -> Iterator[tuple[Shape, float, Frame]]:
    """Yield the panel, the zoom and the frame for each size of type, if the card has room."""
    largest = _MAX_LARGE_PANEL if theme.large_print else _MAX_PANEL
    panel = Shape(
        min(card.short_side - _CLEARANCE, largest.width, area.width),
        min(card.long_side - _CLEARANCE, largest.height, area.height),
    )
    room, sizes = panel.inset(_PADDING), [LARGE_PRINT_SIZE] if theme.large_print else _PRINTED_SIZES
    for size in sizes if panel.short_side >= _MIN_PANEL else ():
        zoom = size / _SIZE
        yield (
            panel,
            zoom,
            Frame(room.width / zoom, (room.height - _NUMBER_HEIGHT) / zoom, _SIZE, theme),
        )


def _simplest_fold(panels: Panels, panel: Shape, area: Shape, two_sided: bool) -> Fold | None:
    """Return a fold that the text fills, with the fewest sheets, then layers, then rows."""
    min_count = panels.min_count
    if min_count is None or min_count > _MAX_PANELS:
        return None
    folds = []
    for turned, sides in product((False, True), (2, 1) if two_sided else (1,)):
        width, height = (area.height, area.width) if turned else area.size
        for rows, columns in product(
            range(1, int(height / panel.height) + 1), range(1, int(width / panel.width) + 1)
        ):
            sheets = math.ceil(min_count / (rows * columns * sides))
            folds.append(Fold(sheets, rows, columns, sides, turned))
    filled = (fold for fold in folds if fold.panels <= panels.max_count)
    return min(
        filled, key=lambda fold: (fold.sheets, fold.layers, fold.rows, fold.sides), default=None
    )
