"""Slides for a projector: a few that teach, and then each puzzle and its answer."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from deckgen.core.colours import WHITE, mix
from deckgen.core.sizes import Shape
from deckgen.draw import paths
from deckgen.draw.pen import Page, Pen
from deckgen.press.blocks import Frame, Picture
from deckgen.press.content import Exercise, Lesson
from deckgen.text.paragraphs import fit, start_align
from deckgen.theme.theme import Theme

SLIDE_SIZE = Shape(338.67, 190.5)  # 16:9, in the size that presentation programs use.
_MARGIN = 10.0
_COLUMN_WIDTH = 138.0  # For the words beside a tall picture.
_MIN_SIZE = 24.0  # Points, to be read from the back of a room.
_LOGO = Shape(46, 20)


class Slide(NamedTuple):
    heading: str
    text: str
    picture: Picture
    emblem: Picture | None = None
    answer: str = ""
    aside: str = ""


def slide_pages(
    title: str, lesson: Lesson, puzzles: Sequence[Exercise], theme: Theme
) -> Iterator[Page]:
    words = theme.words
    frame = Frame(*SLIDE_SIZE.size, 32, theme)

    def page(slide: Slide) -> Page:
        return Page(SLIDE_SIZE, partial(_draw_slide, slide, frame))

    yield page(Slide(title, lesson.rule, lesson.picture)).under(title)
    headings = [words("worksheet.example")] * len(lesson.examples)
    for number in range(1, len(puzzles) + 1):
        headings.append(words("slides.puzzle", number=number, total=len(puzzles)))
    for heading, exercise in zip(headings, (*lesson.examples, *puzzles), strict=True):
        question = Slide(heading, exercise.task, exercise.picture, exercise.emblem)
        aside = " ".join(words("worksheet.or", answer=other) for other in exercise.answers[1:])
        answer = question._replace(picture=exercise.solved, answer=exercise.reason, aside=aside)
        for slide in (question, answer):
            yield page(slide).under(title, heading)


def _draw_slide(slide: Slide, frame: Frame, pen: Pen) -> None:
    theme = frame.theme
    is_wide = slide.picture.width > 2 * slide.picture.height
    width = SLIDE_SIZE.width - 2 * _MARGIN if is_wide else _COLUMN_WIDTH
    band = (
        (SLIDE_SIZE.width, 30) if is_wide else (_COLUMN_WIDTH + 2 * _MARGIN - 4, SLIDE_SIZE.height)
    )
    pen.paint(paths.rectangle(frame.across(0, band[0]), 0, *band), mix(theme.accent, WHITE, 0.93))
    room = width
    if logo := theme.logo:
        plaque = logo.plaque_within(_LOGO).width
        room -= plaque + 4
        with pen.at(frame.across(_MARGIN + width - plaque / 2), 15):
            logo.draw(pen, _LOGO)
    style = theme.heading(36, theme.accent)
    heading = fit(slide.heading, style, Shape(room, 26), _MIN_SIZE / 2)
    heading.draw_centred(pen, frame.across(_MARGIN), 15, start_align(style))
    (_draw_stacked if is_wide else _draw_side_by_side)(pen, slide, frame)


def _draw_stacked(pen: Pen, slide: Slide, frame: Frame) -> None:
    theme, middle, width = frame.theme, SLIDE_SIZE.width / 2, SLIDE_SIZE.width - 2 * _MARGIN
    text = fit(slide.text, frame.body._replace(size=44), Shape(width, 28), _MIN_SIZE, cut=False)
    text.draw_centred(pen, middle, 47)
    slide.picture.draw_within(pen, middle, 106, Shape(width, 82))
    if slide.answer:
        answer = fit(slide.answer, theme.heading(60, theme.accent), Shape(width, 26), _MIN_SIZE)
        answer.draw_centred(pen, middle, 163)
    if slide.aside:
        fit(slide.aside, frame.body, Shape(width, 16), _MIN_SIZE).draw_centred(pen, middle, 181)


def _draw_side_by_side(pen: Pen, slide: Slide, frame: Frame) -> None:
    theme, middle = frame.theme, frame.across(_MARGIN + _COLUMN_WIDTH / 2 - 2)
    side = SLIDE_SIZE.width - _COLUMN_WIDTH - 3 * _MARGIN + 4
    room = Shape(side, SLIDE_SIZE.height - 16)
    slide.picture.draw_within(pen, frame.across(SLIDE_SIZE.width - 5 - (side + 5) / 2), 95.25, room)
    if slide.emblem:
        slide.emblem.draw_within(pen, middle, 59, Shape(58, 58))
    y, height = (118, 54) if slide.emblem else (105, 130)
    text = fit(slide.text, frame.body, Shape(_COLUMN_WIDTH, height), _MIN_SIZE, cut=False)
    text.draw_centred(pen, middle, y)
    if slide.answer:
        pen.paint(
            paths.rectangle(middle - _COLUMN_WIDTH / 2, 148, _COLUMN_WIDTH, 35, 5), theme.accent
        )
        answer = fit(
            slide.answer,
            theme.text_style(32, WHITE),
            Shape(_COLUMN_WIDTH - 8, 33),
            _MIN_SIZE,
            cut=False,
        )
        answer.draw_centred(pen, middle, 165.5)
