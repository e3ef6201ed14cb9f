"""Lays exercises out on one page, with a line for a name and room to answer."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from deckgen.core.errors import DeckgenError
from deckgen.core.shapes import Shape
from deckgen.draw import paths
from deckgen.draw.fonts import DISPLAY, HEAVY
from deckgen.draw.pen import Pen, Stroke
from deckgen.palette.tones import WHITE
from deckgen.press.blocks import Picture
from deckgen.press.captions import Captions
from deckgen.press.document import Page
from deckgen.press.imposition import PageSetup, more_room
from deckgen.press.typesetting import draw_paragraph, fit
from deckgen.theme.theme import Theme

_AREA = Shape(186, 270)  # The page is laid out at this size, and scaled to the paper.
_SMALLEST_ZOOM = 0.6
_LINE = Stroke("#000000", 0.25)


class Question(NamedTuple):
    text: str
    picture: Picture


def worksheet_page(
    heading: str,
    label: str,
    instructions: str,
    questions: Sequence[Question],
    columns: int,
    captions: Captions,
) -> Page:
    theme, paper = captions.theme, captions.setup.paper
    zoom = _zoom(captions.setup)
    if zoom < _SMALLEST_ZOOM:
        fixes = more_room(captions.setup, lambda eased: _zoom(eased) >= _SMALLEST_ZOOM)
        raise DeckgenError("A worksheet needs about A5.", "paper", fixes)

    def draw(pen: Pen) -> None:
        ink, words = theme.page_ink, theme.words
        body, small = theme.type(12, ink), theme.type(8, ink)
        with pen.at(
            (paper.width - zoom * _AREA.width) / 2,
            (paper.height - zoom * _AREA.height) / 2,
            scale=zoom,
        ):
            fit(heading, theme.type(24, theme.accent, DISPLAY), Shape(95, 12)).draw_round(
                pen, 0, 6, "left"
            )
            name = fit(words("worksheet.name"), body, Shape(40, 11), 9)
            name.draw_round(pen, 102, 7.6, "left")
            pen.paint(paths.line((104 + name.width, 9.6), (_AREA.width, 9.6)), stroke=_LINE)
            top = (
                draw_paragraph(pen, (0, 13), _AREA.width, instructions, body._replace(size=11)) + 4
            )
            rows = math.ceil(len(questions) / columns)
            cell = Shape((_AREA.width + 4) / columns - 4, (_AREA.height - 2 - top) / rows - 4)
            for index, question in enumerate(questions):
                row, column = divmod(index, columns)
                with pen.at(column * (cell.width + 4), top + row * (cell.height + 4)):
                    _draw_question(pen, index + 1, question, cell, theme)
            caption = captions.fitting(label, small._replace(size=6), _AREA.width, printing=False)
            pen.text(
                _AREA.width / 2,
                _AREA.height - 1,
                caption,
                small.fitted(caption, _AREA.width),
                "centre",
            )

    return Page(paper, draw)


def _zoom(setup: PageSetup) -> float:
    rim = max(setup.margin + 0.5, setup.paper.width / 18)
    return _AREA.scale_to_fit(setup.paper.inset(rim))


def _draw_question(pen: Pen, number: int, question: Question, cell: Shape, theme: Theme) -> None:
    ink = theme.page_ink
    pen.paint(paths.rectangle(0, 0, cell.width, cell.height, 3), stroke=Stroke("#808080", 0.25))
    digit, body = theme.type(11, WHITE, HEAVY), theme.type(11, ink)
    pen.paint(paths.circle(6, 6, 3), ink)
    pen.text(6, 6 + digit.middle(str(number)), str(number), digit, "centre")
    top = max(draw_paragraph(pen, (11, 3.6), cell.width - 14, question.text, body), 9) + 1.5
    bottom = cell.height - 11
    width, height, draw, most = question.picture
    with pen.at(
        cell.width / 2,
        (top + bottom) / 2,
        scale=min(most, (bottom - top) / height, (cell.width - 6) / width),
    ):
        draw(pen)
    answer = theme.words("worksheet.answer")
    label = fit(answer, body, Shape(cell.width / 2, 9), 8)
    label.draw_round(pen, 4, cell.height - 5, "left")
    pen.paint(
        paths.line((6 + label.width, cell.height - 3), (cell.width - 4, cell.height - 3)),
        stroke=_LINE,
    )
