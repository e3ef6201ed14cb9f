"""Lays out a child's worksheet."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from deckgen.core.colours import WHITE, mix
from deckgen.core.errors import DeckgenError
from deckgen.core.i18n import _
from deckgen.core.iteration import batches
from deckgen.core.sizes import Shape
from deckgen.draw import paths
from deckgen.draw.pen import Page, Pen, Stroke
from deckgen.press.blocks import Frame, Picture
from deckgen.press.content import Exercise, Lesson, PuzzleGrid
from deckgen.press.imposition import PageSetup, more_room
from deckgen.press.marks import Captions
from deckgen.press.worksheet_key import draw_strip, strip_height
from deckgen.text.fonts import HEAVY
from deckgen.text.paragraphs import draw_paragraph, fit, start_align

_AREA = Shape(186, 270)  # The page is laid out at this size, and scaled to the paper.
_LARGE_AREA = Shape(120, 174)  # Scaled to A4 or Letter, its 11 pt become 16 pt or more.
_LARGE_GRID = PuzzleGrid(1, 2)
_MIN_ZOOM = 0.6
_LINE = Stroke("#000000", 0.25)
_GAP = 3.5
_LOGO = Shape(40, 14)
_HEADER_HEIGHT = 26.0
_LEGEND_HEIGHT = 10.0


class Worksheet(NamedTuple):
    """One child's sheet. `name` may be empty, and `label` is the sheet's number in words.

    `ordinal` counts the children of one name and level, and `code` stands for the exercises.
    """

    title: str
    label: str
    name: str
    ordinal: int
    lesson: Lesson
    exercises: Sequence[Exercise]
    code: str

    @property
    def suffix(self) -> str:
        return f" ({self.ordinal})" if self.ordinal > 1 else ""


def worksheet_pages(sheet: Worksheet, self_check: bool, captions: Captions) -> Iterator[Page]:
    setup, theme = captions.setup, captions.theme
    if _zoom(setup, _AREA) < _MIN_ZOOM:
        fixes = more_room(setup, lambda candidate: _zoom(candidate, _AREA) >= _MIN_ZOOM)
        raise DeckgenError(_("A worksheet needs about A5."), "paper", fixes)
    numbered = list(enumerate(sheet.exercises, 1))
    first = later = sheet.lesson.grid.cells
    if theme.large_print:  # Only the first page has the examples, which leave little room.
        first, later = 0 if sheet.lesson.legend else 1, _LARGE_GRID.cells
    # A child's name is no bookmark, since those are read by search tools and shown by viewers.
    label = sheet.name and sheet.name + sheet.suffix
    for index, exercises in enumerate([numbered[:first], *batches(numbered[first:], later)]):
        with_examples = not (theme.large_print and index)
        draw = partial(_draw_page, sheet, dict(exercises), with_examples, self_check, captions)
        yield Page(setup.paper, draw, label).under(sheet.title, sheet.label)


def _zoom(setup: PageSetup, area: Shape) -> float:
    margin = max(setup.margin + 0.5, setup.paper.width / 18)
    return area.scale_to_fit(setup.paper.inset(margin))


def _draw_page(
    sheet: Worksheet,
    exercises: dict[int, Exercise],
    with_examples: bool,
    self_check: bool,
    captions: Captions,
    pen: Pen,
) -> None:
    paper, theme = captions.setup.paper, captions.theme
    area = _LARGE_AREA if theme.large_print else _AREA
    frame = Frame(*area.size, 11, theme)
    with (
        pen.at(paper.width / 2, paper.height / 2, scale=_zoom(captions.setup, area)),
        pen.at(-area.width / 2, -area.height / 2),
    ):
        _draw_header(pen, sheet, frame)
        top = _draw_introduction(pen, sheet.lesson, frame) if with_examples else _HEADER_HEIGHT
        bottom = area.height - 5
        if self_check and exercises:
            bottom -= strip_height(exercises) + _GAP
            with pen.at(0, bottom + _GAP):
                draw_strip(pen, exercises, frame)
        if exercises:
            full_page = _LARGE_GRID if theme.large_print else sheet.lesson.grid
            grid = full_page.for_count(len(exercises))
            with pen.at(0, top):
                _draw_exercises(pen, exercises, grid, frame._replace(height=bottom - top))
        # A named sheet has no number, which another child's arrival would change.
        small, label = frame.body._replace(size=8), "" if sheet.name else f"{sheet.label} · "
        label += theme.words("worksheet.code", code=sheet.code)
        caption = captions.fitting(label, small._replace(size=6), area.width, printing=False)
        style = small.fitted(caption, area.width)
        pen.text(area.width / 2, area.height - 1, caption, style, "centre")


def _draw_header(pen: Pen, sheet: Worksheet, frame: Frame) -> None:
    theme, room, date_x = frame.theme, frame.width, 0.69 * frame.width
    if logo := theme.logo:
        width = logo.plaque_within(_LOGO).width
        room -= width + _GAP
        with pen.at(frame.across(frame.width - width / 2), _LOGO.height / 2):
            logo.draw(pen, _LOGO)
    style = theme.heading(24, theme.accent)
    text = sheet.title + (sheet.suffix if sheet.name else f" · {sheet.label}")
    fit(text, style, Shape(room, 13)).draw_centred(pen, frame.across(0), 6, start_align(style))
    start = _draw_blank(pen, theme.words("worksheet.name"), 0, date_x - 6, 22, frame)
    _draw_blank(pen, theme.words("worksheet.date"), date_x, frame.width, 22, frame)
    if sheet.name:
        style = theme.text_style(16, theme.page_ink, HEAVY)
        name = fit(sheet.name, style, Shape(date_x - 8 - start, 9), cut=False)
        name.draw(pen, frame.across(start + 2), 22.6 - name.height, start_align(style))


def _draw_blank(pen: Pen, label: str, start: float, end: float, y: float, frame: Frame) -> float:
    """Draw a label and a line to write on, and return where the line starts."""
    paragraph = fit(label, frame.body, Shape((end - start) / 2, 9), 8)
    paragraph.draw_centred(pen, frame.across(start), y - 2, start_align(frame.body))
    start += paragraph.width + 2
    pen.paint(paths.line((frame.across(start), y), (frame.across(end), y)), stroke=_LINE)
    return start


def _draw_introduction(pen: Pen, lesson: Lesson, frame: Frame) -> float:
    """Draw the instructions, the examples and any legend, and return where they end."""
    top = draw_paragraph(pen, (0, _HEADER_HEIGHT), frame.width, lesson.instructions, frame.body)
    examples, top = tuple(lesson.examples), top + 1.5
    in_columns = len(examples) > 1 and not frame.theme.large_print
    height = 44.0 if in_columns else len(examples) * (35 if lesson.legend else 25)
    box = paths.rectangle(0, top, frame.width, height + _LEGEND_HEIGHT * bool(lesson.legend), 3)
    pen.paint(box, mix(frame.accent, WHITE, 0.94))
    # Every sheet of a level has the same examples, so they are stored once.
    draw = _draw_example_columns if in_columns else _draw_example_rows
    pen.stamp(draw, examples, frame._replace(height=height), y=top)
    style = frame.theme.heading(13, frame.accent)
    heading = fit(frame.theme.words("worksheet.example"), style, Shape(19, 9))
    heading.draw_centred(pen, frame.across(2.5), top + 5, start_align(style))
    if lesson.legend:
        pen.stamp(_draw_legend, tuple(lesson.legend), frame, y=top + height)
        height += _LEGEND_HEIGHT
    return top + height + _GAP


def _draw_example_columns(pen: Pen, examples: Sequence[Exercise], frame: Frame) -> None:
    """Draw the examples side by side, each above its words."""
    pitch, side = (frame.width + _GAP) / len(examples), frame.height - 9
    for index, example in enumerate(examples):
        middle = index * pitch + (pitch - _GAP) / 2
        if example.emblem:
            example.emblem.draw_within(pen, frame.across(middle - 19), 19.5, Shape(15, 15))
        example.solved.draw_within(pen, frame.across(middle + 9.5), 19.5, Shape(side, side))
        reason = fit(example.reason, frame.body._replace(size=10), Shape(pitch - 6, 7), cut=False)
        reason.draw_centred(pen, frame.across(middle), frame.height - 3.5)


def _draw_example_rows(pen: Pen, examples: Sequence[Exercise], frame: Frame) -> None:
    """Draw the examples one below the other, each with its words beside it."""
    pitch = frame.height / len(examples)
    for index, example in enumerate(examples):
        middle, size = (index + 0.5) * pitch, example.solved.shape
        width = size.width * size.scale_to_fit(Shape(0.42 * frame.width, pitch - 4))
        if example.emblem:
            example.emblem.draw_within(pen, frame.across(11.5), middle + 2, Shape(15, 15))
        example.solved.draw_within(pen, frame.across(23 + width / 2), middle, Shape(width, pitch))
        room = Shape(frame.width - width - 28, pitch / 2 - 2)
        x = frame.across(frame.width - room.width / 2 - 2.5)
        fit(example.question, frame.body, room).draw_centred(pen, x, middle - pitch / 5)
        style = frame.body if example.emblem else frame.theme.heading(19, frame.accent)
        fit(example.reason, style, room).draw_centred(pen, x, middle + pitch / 5)


def _draw_legend(pen: Pen, legend: Sequence[tuple[Picture, str]], frame: Frame) -> None:
    pitch, middle = (frame.width - 2) / len(legend), _LEGEND_HEIGHT / 2
    pen.paint(paths.line((0, 0), (frame.width, 0)), stroke=Stroke(WHITE, 0.6))
    side = min(8.0, pitch / 4)
    for index, (picture, name) in enumerate(legend):
        left = 2 + index * pitch
        picture.draw_within(pen, frame.across(left + side / 2), middle, Shape(side, side))
        label = fit(name, frame.body, Shape(pitch - side - 2, _LEGEND_HEIGHT + 0.5))
        label.draw_centred(pen, frame.across(left + side + 0.8), middle, start_align(frame.body))


def _draw_exercises(
    pen: Pen, exercises: dict[int, Exercise], grid: PuzzleGrid, frame: Frame
) -> None:
    across, down = (frame.width + _GAP) / grid.columns, (frame.height + _GAP) / grid.rows
    cell = frame._replace(width=across - _GAP, height=down - _GAP)
    for row, numbered in enumerate(batches(list(exercises.items()), grid.columns)):
        indent = (grid.columns - len(numbered)) / 2  # A short row is centred.
        for column, (number, exercise) in enumerate(numbered):
            with pen.at(frame.across((indent + column) * across, cell.width), row * down):
                _draw_exercise(pen, number, exercise, cell)


def _draw_exercise(pen: Pen, number: int, exercise: Exercise, cell: Frame) -> None:
    theme, picture = cell.theme, exercise.picture
    pen.paint(paths.rectangle(0, 0, cell.width, cell.height, 3), stroke=Stroke("#808080", 0.25))
    digit = theme.text_style(11, WHITE, HEAVY).fitted(str(number), 4.8)
    pen.paint(paths.circle(cell.across(5.5), 5.5, 3), theme.page_ink)
    pen.text(cell.across(5.5), 5.5 + digit.middle(str(number)), str(number), digit, "centre")
    # A square puzzle in a wide cell is larger beside its words than below them.
    is_beside = exercise.emblem and cell.width > 1.5 * cell.height
    width = cell.width - cell.height if is_beside else cell.width
    start, end, middle, top = 10.5, width - 3, 5.5, 9.5
    if exercise.emblem:
        exercise.emblem.draw_within(pen, cell.across(end - 5.5), 8, Shape(12, 12))
        start, end, middle, top = (3, end, 27, 39) if is_beside else (start, end - 12.5, 8.5, 16.5)
    question = fit(exercise.question, cell.body, Shape(end - start, 2 * (top - middle)))
    question.draw_centred(pen, cell.across(start), middle, start_align(cell.body))
    choices = Shape(width - 3, min(18, (width - 3) / 6))
    answer_height = choices.height + 3 if exercise.choices else 10 if exercise.answers else 2
    bottom = cell.height - answer_height
    if is_beside:
        middle, room = width + cell.height / 2, Shape(cell.height - 4, cell.height - 4)
        picture.draw_within(pen, cell.across(middle), cell.height / 2, room)
    else:
        picture.draw_within(pen, width / 2, (top + bottom) / 2, Shape(width - 4, bottom - top))
    if exercise.choices:
        y = cell.height - 2 - choices.height / 2
        exercise.choices.draw_within(pen, cell.across(width / 2), y, choices)
    elif exercise.answers:
        _draw_blank(pen, theme.words("worksheet.answer"), 4, width - 4, cell.height - 3, cell)
