"""Solved cards for the rules, from a seed of their own, so that they spoil no card of the deck."""

import math
from functools import cache

from deckgen.core.errors import DeckgenError
from deckgen.core.fixes import Fix
from deckgen.core.shapes import Shape
from deckgen.draw import paths
from deckgen.draw.pen import Pen, Stroke
from deckgen.draw.sides import draw_as_picture
from deckgen.games.pointup.audit import audit, solve
from deckgen.games.pointup.cards import PUZZLE_DECKS, Card
from deckgen.games.pointup.deal import deal
from deckgen.games.pointup.faces import puzzle_face
from deckgen.games.pointup.geometry import lay_out
from deckgen.games.terms import Terms
from deckgen.theme.theme import Theme

_EXAMPLE_SEED = "the rules' examples"


@cache
def examples(deck: str, shape: Shape, arrangement: str, count: int) -> list[Card]:
    """Cards with the answers that the audit found."""
    cards = list(
        deal(
            PUZZLE_DECKS[deck]._replace(avoids=""),
            count,
            Terms(_EXAMPLE_SEED, "normal", arrangement, shape),
        )
    )
    if faults := [fault for card in cards for fault in audit(card, shape)]:
        raise DeckgenError(
            f"An example in the rules is illegal: {faults[0]}.", "rules", [Fix("rules", False)]
        )
    return [card._replace(answers=solve(card, shape)) for card in cards]


def _draw_arrow(pen: Pen, start: float, end: float, width: float, colour: str) -> None:
    """An arrow along the x axis."""
    neck = end - 2.2 * width
    pen.paint(
        paths.line((min(start, neck), 0), (neck, 0)), stroke=Stroke(colour, width, round_ends=True)
    )
    head = paths.polygon((end, 0), (neck, -1.4 * width), (neck, 1.4 * width))
    pen.paint(head, colour, Stroke(colour, 0.3 * width))


def draw_solved(task: str, card: Card, shape: Shape, theme: Theme, pen: Pen) -> None:
    """The face, with rings round the answer and arrows along the sight lines that matter."""
    draw_as_picture(pen, puzzle_face(card, shape, theme, labelled=False), shape)
    discs = lay_out(card, shape).discs
    weight = max(disc.radius for disc in discs) / 8
    for index, (disc, circle) in enumerate(zip(discs, card.circles, strict=True)):
        if task == "none" or (task == "two" and circle.points_at == card.answers.two):
            target = discs[circle.points_at]
            reach = math.hypot(target.x - disc.x, target.y - disc.y) - target.radius
            with pen.at(disc.x, disc.y, turn=-disc.heading):
                _draw_arrow(
                    pen,
                    0.45 * disc.radius,
                    reach - weight if task == "two" else reach,
                    0.75 * weight,
                    theme.ink,
                )
        if getattr(card.answers, task) in (index, circle.colour):
            ring = paths.circle(disc.x, disc.y, disc.radius + 0.65 * weight)
            pen.paint(ring, stroke=Stroke(theme.ink, 0.6 * weight))
