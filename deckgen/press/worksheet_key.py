"""A worksheet's answers: in the teacher's key, and on a strip for the child to fold back."""

import math
from collections.abc import Iterable, Mapping
from functools import partial

from deckgen.core.colours import WHITE, mix
from deckgen.core.iteration import batches
from deckgen.core.sizes import Shape
from deckgen.draw import paths
from deckgen.draw.pen import Pen, Stroke
from deckgen.press.blocks import Block, Columns, Custom, Frame
from deckgen.press.content import Exercise, PuzzleGrid
from deckgen.text.fonts import HEAVY
from deckgen.text.paragraphs import fit, start_align

_HEADING_HEIGHT = 7.0
_FOLD_NOTE_HEIGHT = 6.0
_PICTURE_CELL, _TEXT_CELL = Shape(18.5, 18), Shape(42, 9)  # The room for one answer.
_RULE = Stroke("#a0a0a0", 0.2)


def key_entries(sheets: Iterable[tuple[str, Mapping[int, Exercise]]], grid: PuzzleGrid) -> Block:
    """Return each page in miniature, under its heading, with every answer where its exercise is."""
    cells, width = [], 0.0
    for heading, exercises in sheets:
        room = _answer_cell(exercises)
        width = max(width, grid.columns * room.width, _TEXT_CELL.width)
        for page in batches(list(exercises.items()), grid.cells):
            columns, rows = grid.for_count(len(page))
            draw = partial(_draw_entry, heading, dict(page), columns, room)
            cells.append([Custom(_HEADING_HEIGHT + rows * room.height, draw, gap=4)])
    return Columns(cells, least=width)


def strip_height(exercises: Mapping[int, Exercise]) -> float:
    rows = math.ceil(len(exercises) / _strip_columns(exercises))
    return _FOLD_NOTE_HEIGHT + rows * _answer_cell(exercises).height


def draw_strip(pen: Pen, exercises: Mapping[int, Exercise], frame: Frame) -> None:
    pen.paint(paths.line((0, 0), (frame.width, 0)), stroke=Stroke("#000000", 0.3, (2, 1.5)))
    note, style = frame.theme.words("worksheet.fold"), frame.body._replace(size=9)
    fit(note, style, Shape(frame.width, _FOLD_NOTE_HEIGHT)).draw_centred(pen, frame.width / 2, 3)
    columns = _strip_columns(exercises)
    with pen.at(0, _FOLD_NOTE_HEIGHT):
        room = Shape(frame.width / columns, _answer_cell(exercises).height)
        _draw_answers(pen, exercises, columns, room, frame)


def _answer_cell(exercises: Mapping[int, Exercise]) -> Shape:
    return _PICTURE_CELL if any(each.emblem for each in exercises.values()) else _TEXT_CELL


def _strip_columns(exercises: Mapping[int, Exercise]) -> int:
    return min(len(exercises), 6 if _answer_cell(exercises) == _PICTURE_CELL else 4)


def _draw_entry(
    heading: str,
    exercises: Mapping[int, Exercise],
    columns: int,
    room: Shape,
    pen: Pen,
    frame: Frame,
) -> None:
    style = frame.theme.text_style(10, frame.accent, HEAVY)
    room = Shape(min(frame.width / columns, 1.3 * room.width), room.height)
    paragraph = fit(heading, style, Shape(frame.width, _HEADING_HEIGHT), cut=False)
    paragraph.draw(
        pen, frame.across(0), _HEADING_HEIGHT - 0.5 - paragraph.height, start_align(style)
    )
    with pen.at(0, _HEADING_HEIGHT):
        _draw_answers(pen, exercises, columns, room, frame)


def _draw_answers(
    pen: Pen, exercises: Mapping[int, Exercise], columns: int, room: Shape, frame: Frame
) -> None:
    cell = frame._replace(width=room.width, height=room.height)
    for index, (number, exercise) in enumerate(exercises.items()):
        row, column = divmod(index, columns)
        with pen.at(frame.across(column * room.width, room.width), row * room.height):
            _draw_answer(pen, number, exercise, cell)


def _draw_answer(pen: Pen, number: int, exercise: Exercise, cell: Frame) -> None:
    theme = cell.theme
    muted = theme.text_style(7, mix(theme.page_ink, WHITE, 0.25))
    pen.paint(paths.rectangle(0, 0, cell.width, cell.height), stroke=_RULE)
    pen.text(cell.across(0.7), 2.7, f"{number})", muted, start_align(muted))
    middle, room = cell.across(cell.width / 2 + 1.5), Shape(cell.width - 4, cell.height - 2)
    if exercise.marked:
        exercise.marked.draw_within(pen, middle, cell.height / 2 + 0.5, room)
        return
    first, *others = exercise.answers
    style = theme.text_style(9.5, theme.page_ink, HEAVY)
    answer = fit(first, style, Shape(room.width, 5) if others else room)
    answer.draw_centred(pen, middle, cell.height / 2 - 1.7 * len(others))
    for other in others:
        text = theme.words("worksheet.or", answer=other)
        alternative = fit(text, muted._replace(size=8), Shape(room.width, 4.5))
        alternative.draw_centred(pen, middle, cell.height - 2.3)
