"""A Point Up face: the open circles, their symbols and the label."""

from functools import partial

from deckgen.core.colours import SLOTS
from deckgen.core.shapes import Shape
from deckgen.draw import paths
from deckgen.draw.fonts import HEAVY, Type
from deckgen.draw.pen import Pen, Stroke
from deckgen.draw.sides import Side
from deckgen.games.pointup.cards import PUZZLE_DECKS, Card
from deckgen.games.pointup.geometry import OPENING, Label, lay_out
from deckgen.palette.tones import BLACK, WHITE, legible
from deckgen.theme.theme import Look

SYMBOLS = dict(zip(SLOTS, ("dot", "ring", "cross", "square", "clover"), strict=True))

_OUTLINE = 0.25
_HOLE = 0.56  # A ring's hole, as a share of its radius.
_PIP = 0.55


def puzzle_face(card: Card, shape: Shape, look: Look, labelled: bool = True) -> Side:
    def draw(pen: Pen) -> None:
        face = lay_out(card, shape)
        for disc, circle in zip(face.discs, card.circles, strict=True):
            draw_circle(pen, (disc.x, disc.y), disc.radius, disc.heading, circle.colour, look)
        if labelled:
            _draw_label(pen, card, face.label, look)

    return Side(look.palette["background"], draw)


def draw_circle(
    pen: Pen, centre: paths.Point, radius: float, heading: float, slot: str, look: Look
) -> None:
    x, y = centre
    pen.stamp(("circle", slot, radius), partial(_body, radius, slot, look), x, y, -heading)
    if look.palette.symbols:
        # In a wedge, the only room is behind the opening. The symbol itself never turns.
        right, down = paths.polar(0 if look.style == "ring" else -0.53 * radius, heading)
        pen.stamp(
            ("symbol", slot, radius), partial(_symbol, radius, slot, look), x + right, y + down
        )


def open_circle(radius: float, hole: float = 0) -> paths.Path:
    """The outline of a circle that opens to the right."""
    return paths.sector(radius, OPENING / 2, 360 - OPENING / 2, hole)


def draw_deck_mark(pen: Pen, deck: str, colour: str) -> None:
    """Four diamonds leading right from the origin, of which a harder deck fills more."""
    rank = list(PUZZLE_DECKS).index(deck)
    for step in range(len(PUZZLE_DECKS)):
        with pen.at((2.9 * step + 1.1) * _PIP):
            pen.paint(
                paths.star(2, _PIP, _PIP), colour if step <= rank else None, Stroke(colour, 0.13)
            )


def _body(radius: float, slot: str, look: Look, pen: Pen) -> None:
    colour = look.palette[slot]
    # The outline stays within the radius that the audit measured.
    body = open_circle(radius - _OUTLINE / 2, _HOLE * radius if look.style == "ring" else 0)
    pen.paint(body, colour, Stroke(look.edge(colour), _OUTLINE))


def _symbol(radius: float, slot: str, look: Look, pen: Pen) -> None:
    """Each symbol is the same after a quarter turn, so it cannot point, and reads from any seat."""
    colour = (
        look.ink if look.style == "ring" else legible(look.palette[slot], WHITE, BLACK, ratio=3.5)
    )
    with pen.at(scale=(0.36 if look.style == "ring" else 0.32) * radius):
        match SYMBOLS[slot]:
            case "dot":
                pen.paint(paths.circle(0, 0, 0.62), colour)
            case "ring":
                pen.paint(paths.circle(0, 0, 0.8), stroke=Stroke(colour, 0.36))
            case "cross":
                pen.paint(paths.joined((paths.centred(2, 0.5), paths.centred(0.5, 2))), colour)
            case "square":
                pen.paint(paths.centred(1.3, 1.3), stroke=Stroke(colour, 0.3))
            case _:
                leaves = (
                    paths.circle(*paths.polar(0.66, turn), 0.36) for turn in range(45, 360, 90)
                )
                pen.paint(paths.joined(leaves), colour)


def _draw_label(pen: Pen, card: Card, box: Label, look: Look) -> None:
    mark_width, gap = 11 * _PIP, 1.2
    style = Type(5.5, look.quiet, HEAVY).fitted(card.id, box.right - box.left - mark_width - gap)
    left = -(style.width(card.id) + gap + mark_width) / 2
    middle = (box.top + box.bottom) / 2
    pen.text(left, middle + style.cap_height / 2, card.id, style)
    mark = partial(draw_deck_mark, deck=card.deck, colour=look.quiet)
    pen.stamp(("deck mark", card.deck), mark, -left - mark_width, middle)
