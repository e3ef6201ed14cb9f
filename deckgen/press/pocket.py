"""The rules as a leaflet of card-sized panels, which folds up to fit in the box."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import repeat

from deckgen.core.batching import batches
from deckgen.core.shapes import Shape
from deckgen.draw import paths
from deckgen.draw.pen import Pen, Stroke
from deckgen.press.blocks import Block, Frame, Strip, draw_stack
from deckgen.press.captions import Captions
from deckgen.press.document import Page
from deckgen.press.leaflet import paginate
from deckgen.press.surround import CUT, centred_area, draw_surround

_ZOOM = 0.78  # The leaflets' smallest type comes out at 7 pt.
_PADDING = 3.5
_SMALLEST_PANEL = 36.0  # A narrower one holds hardly a word on each line.
_SMALLER = 1.0  # Than a card, so that the folded leaflet slides in beside the cards.


def pocket_leaflet(
    blocks: Sequence[Block], card: Shape, captions: Captions
) -> "PocketLeaflet | None":
    """None if the text cannot be set on panels that fit both the box and the paper."""
    area = centred_area(captions.setup)
    # A large card's leaflet need not be as large, and several panels must fit on the paper.
    panel = Shape(
        min(card.short_side - _SMALLER, 75, area.width),
        min(card.long_side - _SMALLER, 100, area.height),
    )
    if panel.short_side < _SMALLEST_PANEL:
        return None
    width, height = ((side - 2 * _PADDING) / _ZOOM for side in panel.size)
    frame = Frame(width, height - 2, 9, captions.theme)
    stacks = paginate(blocks, frame, repeat(frame.height))
    return PocketLeaflet(stacks, panel, captions) if stacks else None


class PocketLeaflet:
    """It uses both sides of the paper where that saves a sheet."""

    def __init__(self, stacks: list[list[Strip]], panel: Shape, captions: Captions) -> None:
        self._stacks, self._panel, self._captions = stacks, panel, captions
        area = centred_area(captions.setup)
        columns, rows = int(area.width // panel.width), int(area.height // panel.height)
        pages = math.ceil(len(self._stacks) / (columns * rows))
        self._sides = 2 if pages > 1 and captions.setup.backing == "duplex" else 1
        # The panels are shared out evenly, so that no page is left with just one.
        each = math.ceil(len(self._stacks) / pages)
        self._rows = math.ceil(each / columns)
        self._columns = math.ceil(each / self._rows)

    @property
    def layers(self) -> int:
        """How many layers of paper it has when folded."""
        return len(self.sheets()) * self._columns * self._rows

    def sheets(self) -> list[list[Page]]:
        heading = ((self._captions.theme.words("parts.leaflet"),),)
        starts = range(0, len(self._stacks), self._columns * self._rows)
        return [
            [
                Page(
                    self._captions.setup.paper,
                    partial(self._draw, start, is_back=side > 0),
                    "leaflet",
                    heading,
                )
                for side, start in enumerate(sheet)
            ]
            for sheet in batches(starts, self._sides)
        ]

    def _draw(self, start: int, pen: Pen, is_back: bool) -> None:
        theme, setup, panel = self._captions.theme, self._captions.setup, self._panel
        width, height = self._columns * panel.width, self._rows * panel.height
        draw_surround(pen, theme.words("sheet.leaflet"), theme.words("box.leaflet"), self._captions)
        right, down = setup.back_offset if is_back else (0, 0)
        with pen.at(
            (setup.paper.width - width) / 2 + right, (setup.paper.height - height) / 2 + down
        ):
            if not is_back:  # Lines on the back would show any drift between the sides.
                self._draw_lines(pen, width, height)
            for index, stack in enumerate(self._stacks[start : start + self._columns * self._rows]):
                row, column = divmod(index, self._columns)
                with pen.at(column * panel.width, row * panel.height):
                    number, style = str(start + index + 1), theme.type(6, "#707070")
                    pen.text(panel.width / 2, panel.height - 2, number, style, "centre")
                    with pen.at(_PADDING, _PADDING, scale=_ZOOM):
                        draw_stack(pen, stack)

    def _draw_lines(self, pen: Pen, width: float, height: float) -> None:
        pen.paint(paths.rectangle(0, 0, width, height), stroke=CUT)
        across = (step * self._panel.width for step in range(1, self._columns))
        down = (step * self._panel.height for step in range(1, self._rows))
        folds = [paths.line((x, 0), (x, height)) for x in across]
        folds += [paths.line((0, y), (width, y)) for y in down]
        pen.paint(paths.joined(folds), stroke=Stroke("#b4b4b4", 0.2, (0.2, 1), round_ends=True))
