"""Solved cards for the rules, from a seed of their own, so that they spoil no card of the deck."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations, cycle

import shapely

from deckgen.core.colours import SLOTS
from deckgen.core.errors import DeckgenError
from deckgen.core.i18n import _
from deckgen.core.notes import Fix
from deckgen.core.sizes import Shape
from deckgen.draw import paths
from deckgen.draw.pen import Pen, Side, Stroke, draw_as_picture
from deckgen.games.deal import Deal
from deckgen.games.pointup.art import SYMBOLS, draw_circle, puzzle_face
from deckgen.games.pointup.audit import audit, solve
from deckgen.games.pointup.cards import PUZZLE_DECKS, PuzzleCard, PuzzleDeck, answer_slot
from deckgen.games.pointup.deal import deal_deck
from deckgen.games.pointup.geometry import Disc, lay_out
from deckgen.press.blocks import Picture
from deckgen.theme.theme import Theme

_EXAMPLE_SEED = "the rules' examples"
_MAX_TRIES = 2000
_ARROW_GAP = 2.8  # Between two arrows' lines, in their weights: each head is one wide, either side.


@cache
def example(deck: str, shape: Shape, arrangement: str, task: str = "colour") -> PuzzleCard:
    """Deal a card that shows the task clearly, with the answers that the audit found."""
    deal = Deal(f"{_EXAMPLE_SEED}, {task}", "normal", arrangement, shape)
    puzzle_deck = PUZZLE_DECKS[deck]._replace(avoids="")
    if arrangement == "grid":
        cards = _deal_singly(puzzle_deck, deal)
    else:
        cards = deal_deck(puzzle_deck, _MAX_TRIES, deal)
    card = next(card for card in cards if _is_clear(task, card, shape))
    if problems := audit(card, shape):
        cause = _("An example in the rules is illegal: {reason}.", reason=problems[0])
        raise DeckgenError(cause, "rules", [Fix("rules", False)])
    return card._replace(answers=solve(card, shape))


def _deal_singly(deck: PuzzleDeck, deal: Deal) -> Iterator[PuzzleCard]:
    """Deal decks of one card: a grid deck is planned as a whole, so a long one starts slowly."""
    for number in range(_MAX_TRIES):
        yield from deal_deck(deck, 1, replace(deal, seed=f"{deal.seed}, {number}"))


def _is_clear(task: str, card: PuzzleCard, shape: Shape) -> bool:
    """Return whether the task's arrows keep apart, or a trial card's answers differ in colour."""
    if task == "trial":
        return answer_slot(card, "none") != answer_slot(card, "two")
    discs = lay_out(card, shape).discs
    weight = _line_weight(discs)
    lines = []
    for disc, ends in arrows(task, card, discs):
        offsets = [paths.polar(distance, disc.heading) for distance in ends]
        lines.append(shapely.LineString([(disc.x + x, disc.y + y) for x, y in offsets]))
    return all(one.distance(other) > _ARROW_GAP * weight for one, other in combinations(lines, 2))


def _line_weight(discs: Sequence[Disc]) -> float:
    return max(disc.radius for disc in discs) / 8


def arrows(
    task: str, card: PuzzleCard, discs: Sequence[Disc]
) -> Iterator[tuple[Disc, tuple[float, float]]]:
    """Yield the circles whose sight lines matter, and where each one's arrow starts and ends."""
    for disc, circle in zip(discs, card.circles, strict=True):
        if task == "none" or (task == "two" and circle.points_at == card.answers.two):
            target = discs[circle.points_at]
            reach = math.hypot(target.x - disc.x, target.y - disc.y) - target.radius
            yield (
                disc,
                (0.45 * disc.radius, reach - _line_weight(discs) if task == "two" else reach),
            )


def draw_arrow(pen: Pen, start: float, end: float, width: float, colour: str) -> None:
    """Draw an arrow along the x axis."""
    neck = end - 2.2 * width
    pen.paint(
        paths.line((min(start, neck), 0), (neck, 0)), stroke=Stroke(colour, width, round_ends=True)
    )
    head = paths.polygon((end, 0), (neck, -1.4 * width), (neck, 1.4 * width))
    pen.paint(head, colour, Stroke(colour, 0.3 * width))


def draw_solved(task: str, card: PuzzleCard, shape: Shape, theme: Theme, pen: Pen) -> None:
    """Draw the face, with rings round the answer and arrows along the sight lines that matter."""
    draw_as_picture(pen, puzzle_face(card, shape, theme, labelled=False), shape)
    discs = lay_out(card, shape).discs
    weight = _line_weight(discs)
    for disc, (start, end) in arrows(task, card, discs):
        origin = discs.index(disc)
        facing = task == "none" and card.circles[card.circles[origin].points_at].points_at == origin
        # The arrows of a facing pair pass each other, each on its own side.
        with pen.at(disc.x, disc.y, turn=-disc.heading), pen.at(0, 1.1 * weight * facing):
            draw_arrow(pen, start, end, 0.75 * weight, theme.ink)
    for index, (disc, circle) in enumerate(zip(discs, card.circles, strict=True)):
        if getattr(card.answers, task) in (index, circle.colour):
            ring = paths.circle(disc.x, disc.y, disc.radius + 0.65 * weight)
            pen.paint(ring, stroke=Stroke(theme.ink, 0.6 * weight))


def pointing_diagram(theme: Theme) -> Picture:
    """Show circles that point sideways, up, down and diagonally, each with an arrow."""
    centres = [(-36, 12), (-12, 12), (12, -12), (36, -12), (36, 12), (12, 12), (-12, -12)]
    targets = (1, 2, 3, 4, 5, 1, 0)
    radius, shape = 7.0, Shape(94, 46)

    def draw(pen: Pen) -> None:
        for (x, y), target, slot in zip(centres, targets, cycle(SLOTS)):
            right, down = centres[target][0] - x, centres[target][1] - y
            heading = math.degrees(math.atan2(down, right))
            draw_circle(pen, (x, y), radius, heading, slot, theme)
            with pen.at(x, y, turn=-heading):
                draw_arrow(pen, 3.5, math.hypot(right, down) - radius - 0.8, 0.9, theme.ink)

    return Picture.of_card(Side(theme.palette["background"], draw), shape)


def swatch(slot: str, theme: Theme) -> Picture:
    """Show one circle on the faces' background."""

    def draw(pen: Pen) -> None:
        pen.paint(paths.circle(0, 0, 7.5), theme.palette["background"])
        draw_circle(pen, (0, 0), 6.5, 0, slot, theme)

    return Picture(15, 15, draw, 0.8)


def slot_names(slot: str, theme: Theme) -> list[str]:
    """Return what players may call the slot: its colour, and any symbol."""
    names = [theme.palette.names[slot], *([SYMBOLS[slot]] if theme.palette.symbols else [])]
    return [theme.words.colour(name) for name in dict.fromkeys(names)]
