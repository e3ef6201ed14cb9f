"""Breaks text into lines. Not reportlab's Paragraph: that reads markup in users' text."""

import re
from collections.abc import Iterator

from deckgen.core.lengths import POINT
from deckgen.draw.fonts import BOLD, HEAVY, Type
from deckgen.draw.pen import Align, Pen

Line = list[tuple[str, Type]]


def leading(style: Type) -> float:
    return 1.3 * style.size * POINT


def wrap(text: str, style: Type, width: float) -> list[Line]:
    """Lines no wider than `width`. A no-break space holds two words together."""
    lines: list[Line] = [[]]
    used = 0.0
    for word in _words(text, style, width):
        needed = line_width(word)
        if lines[-1] and used + style.width(" ") + needed > width:
            lines.append([])
            used = 0.0
        if lines[-1]:
            word = [(" ", lines[-1][-1][1]), *word]
            needed = line_width(word)
        for run, run_style in word:
            if lines[-1] and lines[-1][-1][1] == run_style:
                run = lines[-1].pop()[0] + run
            lines[-1].append((run, run_style))
        used += needed
    return lines


def line_width(line: Line) -> float:
    return sum([style.width(run) for run, style in line])


def draw_line(pen: Pen, x: float, baseline: float, line: Line, align: Align = "left") -> None:
    if align == "centre":
        x -= line_width(line) / 2
    for run, style in line:
        pen.text(x, baseline, run.replace("\N{NO-BREAK SPACE}", " "), style)
        x += style.width(run)


def draw_paragraph(
    pen: Pen, corner: tuple[float, float], width: float, text: str, style: Type
) -> float:
    """Set text from its top left corner, and return where it ends."""
    left, top = corner
    for line in wrap(text, style, width):
        top += leading(style)
        draw_line(pen, left, top - 0.28 * leading(style), line)
    return top


def _words(text: str, style: Type, width: float) -> Iterator[Line]:
    styles, bold = (style, style._replace(weight=HEAVY)), False
    for word in re.findall(r"[^ \n]+", text):
        runs = []
        for index, run in enumerate(word.split(BOLD)):
            bold ^= index > 0
            if run:
                runs.append((run, styles[bold]))
        if line_width(runs) <= width:
            yield runs
        else:
            yield from _broken(runs, width)


def _broken(runs: Line, width: float) -> Iterator[Line]:
    """A word too long for any line, in parts that fit."""
    part: Line = []
    for letter in ((character, style) for run, style in runs for character in run):
        if part and line_width([*part, letter]) > width:
            yield part
            part = []
        part.append(letter)
    yield part
