"""The answer key: each card in miniature, with its answers marked and their colours beside it."""

from functools import partial

from deckgen.core.colours import WHITE
from deckgen.core.sizes import Shape
from deckgen.draw import paths
from deckgen.draw.pen import Pen
from deckgen.games.figures import section
from deckgen.games.game import Pack
from deckgen.games.pointup.art import draw_circle, draw_majority_sign
from deckgen.games.pointup.cards import PuzzleCard
from deckgen.games.pointup.geometry import lay_out
from deckgen.press.blocks import Block, Columns, Custom, Frame
from deckgen.text.fonts import HEAVY
from deckgen.text.paragraphs import fit
from deckgen.theme.theme import Theme

_MAP_SIZE = 20.0
_ROW_HEIGHT = 4.5


def answer_key(pack: Pack[PuzzleCard]) -> list[Block]:
    words = pack.theme.words
    entries = [
        [Custom(_MAP_SIZE + 3.5, partial(_draw_entry, card, pack.shape))] for card in pack.cards
    ]
    heading = f"{pack.title or words('point-up.title')} · {words('point-up.answers-heading')}"
    heading = " · ".join(filter(None, (heading, pack.set_name, pack.code)))
    return [*section(heading, words("point-up.answers")), Columns(entries, least=41)]


def _draw_entry(card: PuzzleCard, shape: Shape, pen: Pen, frame: Frame) -> None:
    theme, (none, two, leader) = frame.theme, card.answers
    with pen.at(_MAP_SIZE / 2, 3 + _MAP_SIZE / 2):
        dots = draw_map(pen, card, shape, _MAP_SIZE)
        for sign, (x, y, _) in (("0", dots[none]), ("2", dots[two])):
            pen.stamp(_draw_sign, sign, theme, x=x, y=y)

    left, plain = _MAP_SIZE + 1.5, theme.text_style(9, theme.page_ink)
    pen.text(left, 6.6, card.id, plain._replace(role=HEAVY).fitted(card.id, frame.width - left))
    rows = (("0", card.circles[none].colour), ("2", card.circles[two].colour), ("", leader))
    for row, (sign, slot) in enumerate(rows):
        middle, name = 10.4 + _ROW_HEIGHT * row, theme.words.colour(theme.palette.names[slot])
        pen.stamp(_draw_sign, sign, theme, x=left + 1.9, y=middle)
        draw_circle(pen, (left + 6.4, middle), 2, 0, slot, theme)
        paragraph = fit(name, plain, Shape(frame.width - left - 4, _ROW_HEIGHT + 1.2))
        paragraph.draw_centred(pen, left + 9.2, middle, "left")


def draw_map(
    pen: Pen, card: PuzzleCard, shape: Shape, size: float
) -> list[tuple[float, float, float]]:
    """Draw the card's circles as grey dots round the origin. Return their centres and radii."""
    discs = lay_out(card, shape).discs
    scale = 0.46 * size / max(max(abs(disc.x), abs(disc.y)) + disc.radius for disc in discs)
    dots = [(scale * disc.x, scale * disc.y, 0.8 * scale * disc.radius) for disc in discs]
    pen.paint(paths.joined(paths.circle(*dot) for dot in dots), "#d5d7dc")
    return dots


def _draw_sign(pen: Pen, sign: str, theme: Theme) -> None:
    """Draw a task as its back shows it: a digit, or else three of a kind."""
    pen.paint(paths.circle(0, 0, 1.9), theme.page_ink)
    style = theme.text_style(8, WHITE, HEAVY)
    if sign:
        pen.text(0, style.middle(sign), sign, style, "centre")
    else:
        with pen.at(scale=0.55):
            draw_majority_sign(pen, WHITE)
