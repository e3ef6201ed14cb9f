"""Measures how fair legal cards are, and what hints they give, sharing no logic with the dealer."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import permutations, product
from math import fsum

from deckgen.core.colours import SLOTS
from deckgen.games.pointup.cards import PUZZLE_DECKS, TASKS, UNIQUE_PATTERNS_UP_TO, PuzzleCard
from deckgen.games.tally import Hint, Tally, spread

# The colours of the answers are evened out greedily, after a layout that is left to chance.
_ANSWER_COLOUR_SPREAD = 4

Score = Callable[[Sequence[float], Sequence[float]], float]  # Of a colour's sizes, among all sizes.

_SIZE_RULES: dict[str, Score] = {
    "the least area": lambda group, _: -fsum(size**2 for size in group),
    "the largest circles on average": lambda group, _: _mean(group),
    "the smallest circles on average": lambda group, _: -_mean(group),
    "the most of the largest circles": lambda group, every: group.count(max(every)),
    "the most of the smallest circles": lambda group, every: group.count(min(every)),
    "the most circles above average": lambda group, every: sum(x > _mean(every) for x in group),
    "the most circles below average": lambda group, every: sum(x < _mean(every) for x in group),
}


def fairness(cards: Sequence[PuzzleCard]) -> Iterator[Tally]:
    """Yield the tallies of one deck, or those that several decks must meet together."""
    yield Tally("spread of tasks", spread((card.task for card in cards), TASKS), 1)
    if len({card.deck for card in cards}) == 1:
        yield from _tally_answers(cards)
    yield from _tally_repeats(cards)


def _tally_answers(cards: Sequence[PuzzleCard]) -> Iterator[Tally]:
    deck = PUZZLE_DECKS[cards[0].deck]
    leaders = (card.answers.colour for card in cards)
    yield Tally("spread of the most frequent colour", spread(leaders, SLOTS), 1)
    if deck.is_first_deck:
        pairs = spread((card.answers[:2] for card in cards), permutations(range(deck.cells), 2))
        yield Tally("spread of the two answers' places together", pairs, 1)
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
    """Return which third of nine circles, or quarter of sixteen, the cell is in, centre first."""
    distances = [x * x + y * y for x, y in _centres(card)]
    nearer = sum((each, other) < (distances[cell], cell) for other, each in enumerate(distances))
    return nearer // math.isqrt(len(distances))


def _centres(card: PuzzleCard) -> tuple[tuple[float, float], ...]:
    scattered = tuple(circle.centre for circle in card.circles if circle.centre)
    return scattered or PUZZLE_DECKS[card.deck].layout.centres


def _tally_repeats(cards: Sequence[PuzzleCard]) -> Iterator[Tally]:
    forms = list(map(_canonical_form, cards))
    yield Tally("cards that repeat, turned or mirrored", len(cards) - len(set(forms)), 0)
    # Scattered cards have the same pattern only if their circles lie in the same places.
    patterns = [
        (pattern, _centres(card))
        for card, (pattern, _) in zip(cards, forms, strict=True)
        if not PUZZLE_DECKS[card.deck].is_first_deck
    ]
    if 0 < len(patterns) <= UNIQUE_PATTERNS_UP_TO:
        repeats = len(patterns) - len(set(patterns))
        yield Tally("patterns that repeat, turned or mirrored", repeats, 0)


def _canonical_form(card: PuzzleCard) -> tuple[bytes, tuple[tuple[str, float], ...]]:
    """Return the pattern and the circles, read from the side whose pattern sorts first."""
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
def _readings(
    centres: tuple[tuple[float, float], ...],
) -> list[tuple[list[int], dict[int, int]]]:
    """Return the eight orders in which to read a card: from any corner, by rows or by columns."""
    orders = []
    for across, down in product((1, -1), repeat=2):
        by_columns = [(across * x, down * y) for x, y in centres]
        for places in (by_columns, [(y, x) for x, y in by_columns]):
            orders.append(sorted(range(len(places)), key=places.__getitem__))
    return [(order, {cell: place for place, cell in enumerate(order)}) for order in orders]


def hints(cards: Sequence[PuzzleCard]) -> Iterator[Hint]:
    """Measure how well short cuts work on the legal cards of one deck."""
    facing = [
        (index == card.answers.two, 1 / len(card.circles))
        for card in cards
        for index, circle in enumerate(card.circles)
        if card.circles[circle.points_at].points_at == index
    ]
    times = sum(hit for hit, _ in facing) / fsum(odds for _, odds in facing) if facing else 0
    yield Hint(
        "a circle in a facing pair is the two circle", round(times, 2), "times as often as chance"
    )
    if PUZZLE_DECKS[cards[0].deck].mixed:
        share = _hit_rate(cards, lambda group, _: fsum(size**2 for size in group))
        yield Hint("the colour with the most area is the answer", share, "% of the time")
        share, rule = max((_hit_rate(cards, score), rule) for rule, score in _SIZE_RULES.items())
        yield Hint(f"the best other rule, the colour with {rule}, is right", share, "% of the time")


def _mean(values: Sequence[float]) -> float:
    return fsum(values) / len(values)


def _hit_rate(cards: Sequence[PuzzleCard], score: Score) -> float:
    """Return how often the rule is right, in per cent. A player guesses among colours that tie."""
    right = 0.0
    for card in cards:
        every = [circle.size for circle in card.circles]
        scores = {}
        for slot in SLOTS:
            sizes = [circle.size for circle in card.circles if circle.colour == slot]
            scores[slot] = round(score(sizes, every), 9)
        best = [slot for slot in SLOTS if scores[slot] == max(scores.values())]
        right += 1 / len(best) if card.answers.colour in best else 0
    return round(100 * right / len(cards), 1)
