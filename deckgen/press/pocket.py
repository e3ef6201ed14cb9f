"""The rules as a leaflet of card-sized panels, which folds up to fit in the box."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

from deckgen.core.shapes import Shape
from deckgen.draw import paths
from deckgen.draw.pen import Pen, Stroke
from deckgen.draw.sides import Page
from deckgen.press.blocks import Block, Frame, draw_stack, stack_height
from deckgen.press.captions import Captions
from deckgen.press.imposition import PageSetup
from deckgen.press.panels import Panels, Stack
from deckgen.press.surround import CUT, centred_area, draw_surround
from deckgen.theme.theme import Theme

_SIZE = 9  # Points, before the zoom.
_ZOOMS = (8 / _SIZE, 7.5 / _SIZE, 7 / _SIZE, 6.5 / _SIZE)
_PADDING = 3.4
_NUMBER = 1.6  # Kept at a panel's foot.
_SMALLEST_PANEL = 36.0  # A narrower one holds hardly a word on each line.
_LARGEST_PANEL = Shape(75, 100)  # So that several fit on the paper.
_SMALLER = 1.0  # Than a card, so that the folded leaflet slides in beside the cards.
_MOST_PANELS = 200
_FOLD = Stroke("#b4b4b4", 0.2, (0.2, 1), round_ends=True)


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
    """Every panel of the fold has a stack."""

    stacks: Sequence[Stack]
    panel: Shape
    zoom: float
    fold: Fold
    theme: Theme

    def draw_panel(self, index: int, pen: Pen) -> None:
        """From its top left corner."""
        style, stack = self.theme.type(6, "#707070"), self.stacks[index]
        pen.text(
            self.panel.width / 2, self.panel.height - _PADDING + 1, str(index + 1), style, "centre"
        )
        spare = self.panel.height - 2 * _PADDING - _NUMBER - self.zoom * stack_height(stack)
        with pen.at(_PADDING, _PADDING + (spare / 2 if stack[0].leads else 0), scale=self.zoom):
            draw_stack(pen, stack)

    def sheets(self, captions: Captions) -> list[list[Page]]:
        paper = captions.setup.paper
        return [
            [
                Page(paper, partial(self._draw_page, sheet, side, captions))
                for side in range(self.fold.sides)
            ]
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
            for index, (row, column) in enumerate(
                product(range(fold.rows), range(fold.columns)), first
            ):
                place = fold.columns - 1 - column if words.backwards else column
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
    """Whole sections on the simplest fold, in the largest type for that. None if none fits."""
    area = centred_area(setup)
    panel = Shape(
        min(card.short_side - _SMALLER, _LARGEST_PANEL.width, area.width),
        min(card.long_side - _SMALLER, _LARGEST_PANEL.height, area.height),
    )
    if panel.short_side < _SMALLEST_PANEL:
        return None
    room = panel.inset(_PADDING)
    ways = []
    for zoom in _ZOOMS:
        frame = Frame(room.width / zoom, (room.height - _NUMBER) / zoom, _SIZE, theme)
        panels = Panels(blocks, frame)
        if fold := _simplest_fold(panels, panel, area, setup.layout == "duplex"):
            ways.append(((fold.sheets, panels.splits_a_section, fold.layers), panels, zoom, fold))
    if not ways:
        return None
    _, panels, zoom, fold = min(ways, key=lambda way: way[0])
    return PocketLeaflet(panels.shared_out(fold.panels), panel, zoom, fold, theme)


def _simplest_fold(panels: Panels, panel: Shape, area: Shape, two_sided: bool) -> Fold | None:
    """One that the text fills, with the fewest sheets, then layers, then rows."""
    fewest = panels.fewest
    if fewest is None or fewest > _MOST_PANELS:
        return None
    folds = []
    for turned, sides in product((False, True), (2, 1) if two_sided else (1,)):
        width, height = (area.height, area.width) if turned else area.size
        for rows, columns in product(
            range(1, int(height / panel.height) + 1), range(1, int(width / panel.width) + 1)
        ):
            sheets = math.ceil(fewest / (rows * columns * sides))
            folds.append(Fold(sheets, rows, columns, sides, turned))
    filled = (fold for fold in folds if fold.panels <= panels.most)
    return min(
        filled, key=lambda fold: (fold.sheets, fold.layers, fold.rows, fold.sides), default=None
    )
