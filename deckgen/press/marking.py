"""A worksheet's answers, as a child would give them: in the key, and on a strip to fold back."""

import math
from collections.abc import Iterable, Mapping
from functools import partial

from deckgen.core.batching import batches
from deckgen.core.shapes import Shape
from deckgen.draw import paths
from deckgen.draw.fonts import HEAVY
from deckgen.draw.pen import Pen, Stroke
from deckgen.palette.tones import WHITE, mix
from deckgen.press.blocks import Block, Columns, Custom, Frame
from deckgen.press.lesson import Exercise, Grid
from deckgen.press.typesetting import fit, start_of

_HEADING = 7.0
_FOLD_NOTE = 6.0
_PICTURED, _WRITTEN = Shape(18.5, 18), Shape(42, 9)  # The room for one answer.
_RULE = Stroke("#a0a0a0", 0.2)


def key_entries(sheets: Iterable[tuple[str, Mapping[int, Exercise]]], grid: Grid) -> Block:
    """Each page in small, under its heading, with every answer where its exercise is."""
    cells, width = [], 0.0
    for heading, exercises in sheets:
        room = _room(exercises)
        width = max(width, grid.columns * room.width)
        for page in batches(list(exercises.items()), grid.cells):
            height = _HEADING + math.ceil(len(page) / grid.columns) * room.height
            draw = partial(_draw_entry, heading, dict(page), grid.columns, room)
            cells.append([Custom(height, draw, gap=4)])
    return Columns(cells, least=width)


def strip_height(exercises: Mapping[int, Exercise]) -> float:
    rows = math.ceil(len(exercises) / _across_strip(exercises))
    return _FOLD_NOTE + rows * _room(exercises).height


def draw_strip(pen: Pen, exercises: Mapping[int, Exercise], frame: Frame) -> None:
    pen.paint(paths.line((0, 0), (frame.width, 0)), stroke=Stroke("#000000", 0.3, (2, 1.5)))
    note, style = frame.theme.words("worksheet.fold"), frame.body._replace(size=9)
    fit(note, style, Shape(frame.width, _FOLD_NOTE)).draw_round(pen, frame.width / 2, 3)
    columns = _across_strip(exercises)
    with pen.at(0, _FOLD_NOTE):
        room = Shape(frame.width / columns, _room(exercises).height)
        _draw_answers(pen, exercises, columns, room, frame)


def _room(exercises: Mapping[int, Exercise]) -> Shape:
    return _PICTURED if any(each.emblem for each in exercises.values()) else _WRITTEN


def _across_strip(exercises: Mapping[int, Exercise]) -> int:
    return 6 if _room(exercises) == _PICTURED else 4


def _draw_entry(
    heading: str,
    exercises: Mapping[int, Exercise],
    columns: int,
    room: Shape,
    pen: Pen,
    frame: Frame,
) -> None:
    style = frame.theme.type(10, frame.accent, HEAVY)
    room = Shape(min(frame.width / columns, 1.3 * room.width), room.height)
    setting = fit(heading, style, Shape(columns * room.width, _HEADING), cut=False)
    setting.draw(pen, frame.across(0), _HEADING - 0.5 - setting.height, start_of(style))
    with pen.at(0, _HEADING):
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
    quiet = theme.type(7, mix(theme.page_ink, WHITE, 0.25))
    pen.paint(paths.rectangle(0, 0, cell.width, cell.height), stroke=_RULE)
    pen.text(cell.across(0.7), 2.7, f"{number})", quiet, start_of(quiet))
    middle, room = cell.across(cell.width / 2 + 1.5), Shape(cell.width - 4, cell.height - 2)
    if exercise.marked:
        exercise.marked.draw_within(pen, middle, cell.height / 2 + 0.5, room)
        return
    first, *others = exercise.answers
    answer = fit(
        first, theme.type(9.5, theme.page_ink, HEAVY), room if not others else Shape(room.width, 5)
    )
    answer.draw_round(pen, middle, cell.height / 2 - 1.7 * len(others))
    for other in others:
        text = theme.words("worksheet.or", answer=other)
        fit(text, quiet._replace(size=8), Shape(room.width, 4.5)).draw_round(
            pen, middle, cell.height - 2.3
        )
