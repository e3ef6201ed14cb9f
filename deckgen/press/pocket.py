"""The rules as a leaflet of card-sized panels, which folds up to fit in the box."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import repeat

from deckgen.core.errors import DeckgenError
from deckgen.core.shapes import Shape
from deckgen.draw import paths
from deckgen.draw.pen import Pen, Stroke
from deckgen.press.blocks import Block, Frame, draw_stack
from deckgen.press.captions import Captions
from deckgen.press.document import Page
from deckgen.press.leaflet import paginate
from deckgen.press.surround import CUT, draw_surround, plain_area

_ZOOM = 0.78  # The leaflets' smallest type comes out at 7 pt.
_PADDING = 3.5
_SMALLER = 1.0  # Than a card, so that the folded leaflet slides in beside the cards.


class PocketLeaflet:
    def __init__(self, blocks: Sequence[Block], card: Shape, captions: Captions) -> None:
        self._captions, self._area = captions, plain_area(captions.setup)
        # A large card's leaflet need not be as large, and several panels must fit on the paper.
        self._panel = panel = Shape(
            min(card.short_side - _SMALLER, 75, self._area.width),
            min(max(card[:2]) - _SMALLER, 100),
        )
        width, height = ((side - 2 * _PADDING) / _ZOOM for side in panel[:2])
        frame = Frame(width, height - 2, 9, captions.theme)
        self.panels = paginate(blocks, frame, repeat(frame.height))
        self._columns, rows = (int(self._area[axis] // panel[axis]) for axis in (0, 1))
        self._per_page = self._columns * rows
        if not self.panels or not self._per_page:
            raise DeckgenError(
                f"No leaflet for {card} mm cards fits. Use larger cards or --paper, "
                "or add --no-rules.",
                "box",
            )

    def pages(self) -> list[Page]:
        starts = range(0, len(self.panels), self._per_page)
        return [Page(self._captions.setup.paper, partial(self._draw, start)) for start in starts]

    def _draw(self, start: int, pen: Pen) -> None:
        theme, panel = self._captions.theme, self._panel
        stacks = self.panels[start : start + self._per_page]
        rows = math.ceil(len(stacks) / self._columns)
        columns = math.ceil(len(stacks) / rows)
        width, height = columns * panel.width, rows * panel.height
        number_style = theme.type(6, "#707070")
        x, y = draw_surround(
            pen, theme.words("sheet.leaflet"), theme.words("box.leaflet"), self._captions
        )
        with pen.at(x - width / 2, y - height / 2):
            pen.paint(paths.rectangle(0, 0, width, height), stroke=CUT)
            folds = [
                paths.line((step * panel.width, 0), (step * panel.width, height))
                for step in range(1, columns)
            ]
            folds += [
                paths.line((0, step * panel.height), (width, step * panel.height))
                for step in range(1, rows)
            ]
            pen.paint(paths.joined(folds), stroke=Stroke("#b4b4b4", 0.2, (0.2, 1), round_ends=True))
            for index, stack in enumerate(stacks):
                row, column = divmod(index, columns)
                with pen.at(column * panel.width, row * panel.height):
                    pen.text(
                        panel.width / 2,
                        panel.height - 2,
                        str(start + index + 1),
                        number_style,
                        "centre",
                    )
                    with pen.at(_PADDING, _PADDING, scale=_ZOOM):
                        draw_stack(pen, stack)
