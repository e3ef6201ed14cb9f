"""Measures how fair a deck of legal cards is, sharing no logic with the generator."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product

from deckgen.core.colours import SLOTS
from deckgen.core.tally import Tally, spread
from deckgen.games.pointup.cards import PUZZLE_DECKS, TASKS, UNIQUE_PATTERNS_UP_TO, PuzzleCard

# The colours of the answers are evened out greedily, after a layout that is left to chance.
_ANSWER_COLOUR_SPREAD = 4


def fairness(cards: Sequence[PuzzleCard]) -> Iterator[Tally]:
    """The tallies of one deck, or those that several decks must meet together."""
    yield Tally("spread of tasks", spread((card.task for card in cards), TASKS), 1)
    if len({card.deck for card in cards}) == 1:
        yield from _answers(cards)
    yield from _repeats(cards)


def _answers(cards: Sequence[PuzzleCard]) -> Iterator[Tally]:
    deck = PUZZLE_DECKS[cards[0].deck]
    leaders = (card.answers.colour for card in cards)
    yield Tally("spread of the most frequent colour", spread(leaders, SLOTS), 1)
    steps = {circle.size for card in cards for circle in card.circles}
    for task, cells in (
        ("none", [card.answers.none for card in cards]),
        ("two", [card.answers.two for card in cards]),
    ):
        circles = [card.circles[cell] for card, cell in zip(cards, cells, strict=True)]
        if any(card.radius for card in cards):
            rings = spread(map(_ring, cards, cells), range(math.isqrt(deck.cells)))
            yield Tally(f"spread of the {task} circle's nearness", rings, 1)
        else:
            yield Tally(f"spread of the {task} circle's place", spread(cells, range(deck.cells)), 1)
        colours = spread((circle.colour for circle in circles), SLOTS)
        yield Tally(f"spread of the {task} circle's colour", colours, _ANSWER_COLOUR_SPREAD)
        if deck.mixed:
            sizes = spread((circle.size for circle in circles), steps)
            yield Tally(f"spread of the {task} circle's size", sizes, 1)
    if deck.mixed:
        worst = max(spread((circle.size for circle in card.circles), steps) for card in cards)
        yield Tally("spread of sizes on one card", worst, 1)


def _ring(card: PuzzleCard, cell: int) -> int:
    """Which third of nine circles, or quarter of sixteen, the cell is in from the centre out."""
    away = [x * x + y * y for x, y in _centres(card)]
    nearer = sum((distance, other) < (away[cell], cell) for other, distance in enumerate(away))
    return nearer // math.isqrt(len(away))


def _centres(card: PuzzleCard) -> tuple[tuple[float, float], ...]:
    scattered = tuple(circle.centre for circle in card.circles if circle.centre)
    return scattered or PUZZLE_DECKS[card.deck].layout.centres


def _repeats(cards: Sequence[PuzzleCard]) -> Iterator[Tally]:
    looks = list(map(_look, cards))
    yield Tally("cards that repeat, turned or mirrored", len(cards) - len(set(looks)), 0)
    if len(cards) <= UNIQUE_PATTERNS_UP_TO:
        # Scattered cards have the same pattern only if their circles lie in the same places.
        patterns = {
            (pattern, _centres(card)) for card, (pattern, _) in zip(cards, looks, strict=True)
        }
        yield Tally("patterns that repeat, turned or mirrored", len(cards) - len(patterns), 0)


def _look(card: PuzzleCard) -> tuple[bytes, tuple[tuple[str, float], ...]]:
    """The pattern and the circles, read from the side that puts the pattern first in order."""
    patterns = [
        (bytes([place[card.circles[cell].points_at] for cell in order]), order)
        for order, place in _readings(_centres(card))
    ]
    least = min(patterns)[0]
    return least, min(
        tuple((card.circles[cell].colour, card.circles[cell].size) for cell in order)
        for pattern, order in patterns
        if pattern == least
    )


@lru_cache(maxsize=8)
def _readings(centres: tuple[tuple[float, float], ...]) -> list[tuple[list[int], dict[int, int]]]:
    """The eight orders in which to read a card: from any corner, by rows or by columns."""
    orders = []
    for across, down in product((1, -1), repeat=2):
        by_columns = [(across * x, down * y) for x, y in centres]
        for places in (by_columns, [(y, x) for x, y in by_columns]):
            orders.append(sorted(range(len(places)), key=places.__getitem__))
    return [(order, {cell: place for place, cell in enumerate(order)}) for order in orders]
