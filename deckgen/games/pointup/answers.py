"""The answer key: each card as a small grid with its answers marked."""

import math
from functools import partial

from deckgen.draw import paths
from deckgen.draw.fonts import HEAVY
from deckgen.draw.pen import Pen
from deckgen.games.figures import section
from deckgen.games.game import Pack
from deckgen.games.pointup.cards import Card
from deckgen.palette.tones import WHITE
from deckgen.press.blocks import Block, Columns, Custom, Frame

_GRID = 14.0


def answer_key(pack: Pack[Card]) -> list[Block]:
    words = pack.theme.words
    entries = [[Custom(_GRID + 3, partial(_draw_entry, card, pack))] for card in pack.cards]
    heading = f"{pack.title or words('point-up.title')} · {words('point-up.answers-heading')}"
    return [*section(heading, words("point-up.answers")), Columns(entries, least=31)]


def _draw_entry(card: Card, pack: Pack[Card], pen: Pen, frame: Frame) -> None:
    theme = frame.theme
    ink, side = theme.page_ink, math.isqrt(len(card.circles))
    pitch = _GRID / side
    none, two, leader = card.answers

    def place(cell: int) -> paths.Point:
        return (cell % side + 0.5) * pitch, 3 + (cell // side + 0.5) * pitch

    dots = paths.joined(paths.circle(*place(cell), 0.3 * pitch) for cell in range(side**2))
    pen.paint(dots, "#d5d7dc")
    digit = theme.type(8, WHITE, HEAVY)
    for cell, text in ((none, "0"), (two, "2")):
        x, y = place(cell)
        pen.paint(paths.circle(x, y, 1.75), ink)
        pen.text(x, y + digit.cap_height / 2, text, digit, "centre")

    left, plain = _GRID + 1.5, theme.type(9, ink)
    bold = plain._replace(weight=HEAVY)
    pen.text(left, 6, card.id, bold.fitted(card.id, frame.width - left))
    pen.text(left, 9.6, "0", bold)
    pen.text(left, 13.2, "2", bold)
    with pen.at(left + 0.9, 15.9):
        pen.paint(paths.star(5, 1.3, 0.55), ink)
    for row, slot in enumerate((card.circles[none].colour, card.circles[two].colour, leader)):
        name = pack.theme.words.colour(frame.theme.palette.names[slot])
        pen.text(left + 3, 9.6 + 3.6 * row, name, plain.fitted(name, frame.width - left))
