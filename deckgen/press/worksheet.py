"""Lays out a child's worksheet, and its answers in the key and on a strip to fold back."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from deckgen.core.colours import WHITE, mix
from deckgen.core.errors import DeckgenError
from deckgen.core.iteration import batches
from deckgen.core.sizes import Shape
from deckgen.draw import paths
from deckgen.draw.pen import Page, Pen, Stroke
from deckgen.press.blocks import Block, Columns, Custom, Frame
from deckgen.press.content import Exercise, Lesson, PuzzleGrid
from deckgen.press.imposition import PageSetup, more_room
from deckgen.press.marks import Captions
from deckgen.text.fonts import HEAVY
from deckgen.text.paragraphs import draw_paragraph, fit, start_align

_AREA = Shape(186, 270)  # The page is laid out at this size, and scaled to the paper.
_MIN_ZOOM = 0.6
_LINE = Stroke("#000000", 0.25)
_GAP = 3.5
_LOGO = Shape(40, 14)
_DATE_X = 128.0

_HEADING_HEIGHT = 7.0
_FOLD_NOTE_HEIGHT = 6.0
_PICTURE_CELL, _TEXT_CELL = Shape(18.5, 18), Shape(42, 9)  # The room for one answer.
_RULE = Stroke("#a0a0a0", 0.2)


class Worksheet(NamedTuple):
    """One child's sheet. `name` may be empty, and `label` is the sheet's number in words."""

    title: str
    label: str
    name: str
    lesson: Lesson
    exercises: Sequence[Exercise]


def worksheet_pages(sheet: Worksheet, self_check: bool, captions: Captions) -> Iterator[Page]:
    if _zoom(captions.setup) < _MIN_ZOOM:
        fixes = more_room(captions.setup, lambda candidate: _zoom(candidate) >= _MIN_ZOOM)
        raise DeckgenError("A worksheet needs about A5.", "paper", fixes)
    for numbered in batches(list(enumerate(sheet.exercises, 1)), sheet.lesson.grid.cells):
        draw = partial(_draw_page, sheet, dict(numbered), self_check, captions)
        yield Page(captions.setup.paper, draw).under(sheet.title, sheet.label)


def _zoom(setup: PageSetup) -> float:
    margin = max(setup.margin + 0.5, setup.paper.width / 18)
    return _AREA.scale_to_fit(setup.paper.inset(margin))


def _draw_page(
    sheet: Worksheet, exercises: dict[int, Exercise], self_check: bool, captions: Captions, pen: Pen
) -> None:
    paper, lesson = captions.setup.paper, sheet.lesson
    frame = Frame(*_AREA.size, 11, captions.theme)
    with (
        pen.at(paper.width / 2, paper.height / 2, scale=_zoom(captions.setup)),
        pen.at(-_AREA.width / 2, -_AREA.height / 2),
    ):
        _draw_header(pen, sheet, frame)
        top = draw_paragraph(pen, (0, 26), _AREA.width, lesson.instructions, frame.body) + 1.5
        band = 50 if len(lesson.examples) > 1 else 25
        with pen.at(0, top):
            # Every sheet of a level has the same examples, so they are stored once.
            pen.stamp(_draw_examples, tuple(lesson.examples), frame._replace(height=band))
        top, bottom = top + band + _GAP, _AREA.height - 5
        if self_check:
            bottom -= _strip_height(exercises) + _GAP
            with pen.at(0, bottom + _GAP):
                _draw_strip(pen, exercises, frame)
        columns, rows = lesson.grid
        across, down = (_AREA.width + _GAP) / columns, (bottom - top + _GAP) / rows
        cell = frame._replace(width=across - _GAP, height=down - _GAP)
        for index, (number, exercise) in enumerate(exercises.items()):
            row, column = divmod(index, columns)
            with pen.at(frame.across(column * across, cell.width), top + row * down):
                _draw_exercise(pen, number, exercise, cell)
        small = frame.body._replace(size=8)
        caption = captions.fitting(sheet.label, small._replace(size=6), _AREA.width, printing=False)
        pen.text(
            _AREA.width / 2, _AREA.height - 1, caption, small.fitted(caption, _AREA.width), "centre"
        )


def _draw_header(pen: Pen, sheet: Worksheet, frame: Frame) -> None:
    theme, room = frame.theme, frame.width
    if logo := theme.logo:
        width = logo.plaque_within(_LOGO).width
        room -= width + _GAP
        with pen.at(frame.across(frame.width - width / 2), _LOGO.height / 2):
            logo.draw(pen, _LOGO)
    style = theme.heading(24, theme.accent)
    title = fit(f"{sheet.title} · {sheet.label}", style, Shape(room, 13))
    title.draw_centred(pen, frame.across(0), 6, start_align(style))
    start = _draw_blank(pen, theme.words("worksheet.name"), 0, _DATE_X - 6, 22, frame)
    _draw_blank(pen, theme.words("worksheet.date"), _DATE_X, frame.width, 22, frame)
    if sheet.name:
        style = theme.text_style(16, theme.page_ink, HEAVY)
        name = fit(sheet.name, style, Shape(_DATE_X - 8 - start, 9), cut=False)
        name.draw(pen, frame.across(start + 2), 22.6 - name.height, start_align(style))


def _draw_blank(pen: Pen, label: str, start: float, end: float, y: float, frame: Frame) -> float:
    """Draw a label and a line to write on, and return where the line starts."""
    paragraph = fit(label, frame.body, Shape((end - start) / 2, 9), 8)
    paragraph.draw_centred(pen, frame.across(start), y - 2, start_align(frame.body))
    start += paragraph.width + 2
    pen.paint(paths.line((frame.across(start), y), (frame.across(end), y)), stroke=_LINE)
    return start


def _draw_examples(pen: Pen, examples: Sequence[Exercise], frame: Frame) -> None:
    """Draw each example above its own column, or a single one with its words beside it."""
    theme, pitch = frame.theme, (frame.width + _GAP) / len(examples)
    pen.paint(paths.rectangle(0, 0, frame.width, frame.height, 3), mix(theme.accent, WHITE, 0.94))
    style = theme.heading(13, theme.accent)
    heading = fit(theme.words("worksheet.example"), style, Shape(17.5, 9))
    heading.draw_centred(pen, frame.across(3), 6, start_align(style))
    if len(examples) == 1:
        (example,) = examples
        example.solved.draw_within(pen, frame.across(68), frame.height / 2, Shape(84, 20))
        fit(example.question, frame.body, Shape(70, 9)).draw_centred(pen, frame.across(144), 7)
        reason = fit(example.reason, theme.heading(19, theme.accent), Shape(74, 11))
        reason.draw_centred(pen, frame.across(144), 16.5)
        return
    for index, example in enumerate(examples):
        left, room = index * pitch, Shape(pitch - _GAP - 23, frame.height - 11)
        if example.emblem:
            example.emblem.draw_within(pen, frame.across(left + 11), 21.5, Shape(16, 16))
        example.solved.draw_within(pen, frame.across(left + 21 + room.width / 2), 21.5, room)
        reason = fit(example.reason, frame.body._replace(size=10), Shape(pitch - 8, 8))
        reason.draw_centred(pen, frame.across(left + (pitch - _GAP) / 2), frame.height - 5)


def _draw_exercise(pen: Pen, number: int, exercise: Exercise, cell: Frame) -> None:
    theme, end = cell.theme, cell.width - 3
    pen.paint(paths.rectangle(0, 0, cell.width, cell.height, 3), stroke=Stroke("#808080", 0.25))
    start, middle, top = 10.5, 5.5, 9.5
    digit = theme.text_style(11, WHITE, HEAVY).fitted(str(number), 4.8)
    pen.paint(paths.circle(cell.across(5.5), 5.5, 3), theme.page_ink)
    pen.text(cell.across(5.5), 5.5 + digit.middle(str(number)), str(number), digit, "centre")
    if exercise.emblem:
        exercise.emblem.draw_within(pen, cell.across(end - 6), 9, Shape(13, 13))
        end, middle, top = end - 13.5, 9.5, 18.5
    question = fit(exercise.question, cell.body, Shape(end - start, 2 * middle - 2))
    question.draw_centred(pen, cell.across(start), middle, start_align(cell.body))
    bottom = cell.height - (10 if exercise.answers else 2)
    room = Shape(cell.width - 4, bottom - top)
    exercise.picture.draw_within(pen, cell.width / 2, (top + bottom) / 2, room)
    if exercise.answers:
        _draw_blank(pen, theme.words("worksheet.answer"), 4, cell.width - 4, cell.height - 3, cell)


def key_entries(sheets: Iterable[tuple[str, Mapping[int, Exercise]]], grid: PuzzleGrid) -> Block:
    """Return each page in miniature, under its heading, with every answer where its exercise is."""
    cells, width = [], 0.0
    for heading, exercises in sheets:
        room = _answer_cell(exercises)
        width = max(width, grid.columns * room.width)
        for page in batches(list(exercises.items()), grid.cells):
            height = _HEADING_HEIGHT + math.ceil(len(page) / grid.columns) * room.height
            draw = partial(_draw_entry, heading, dict(page), grid.columns, room)
            cells.append([Custom(height, draw, gap=4)])
    return Columns(cells, least=width)


def _strip_height(exercises: Mapping[int, Exercise]) -> float:
    rows = math.ceil(len(exercises) / _strip_columns(exercises))
    return _FOLD_NOTE_HEIGHT + rows * _answer_cell(exercises).height


def _draw_strip(pen: Pen, exercises: Mapping[int, Exercise], frame: Frame) -> None:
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
    return 6 if _answer_cell(exercises) == _PICTURE_CELL else 4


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
    paragraph = fit(heading, style, Shape(columns * room.width, _HEADING_HEIGHT), cut=False)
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
