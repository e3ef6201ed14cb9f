"""Measures what a glance still tells about the answers, sharing no logic with the generator."""

from collections.abc import Callable, Iterator, Sequence
from math import fsum
from statistics import fmean

from deckgen.core.colours import SLOTS
from deckgen.core.tally import Hint
from deckgen.games.pointup.cards import PUZZLE_DECKS, PuzzleCard

Score = Callable[[Sequence[float], Sequence[float]], float]  # Of a colour's sizes, among all sizes.

_SIZE_RULES: dict[str, Score] = {
    "the least area": lambda own, _: -fsum(size**2 for size in own),
    "the largest circles on average": lambda own, _: fmean(own),
    "the smallest circles on average": lambda own, _: -fmean(own),
    "the most of the largest circles": lambda own, every: own.count(max(every)),
    "the most of the smallest circles": lambda own, every: own.count(min(every)),
    "the most circles above average": lambda own, every: sum(size > fmean(every) for size in own),
    "the most circles below average": lambda own, every: sum(size < fmean(every) for size in own),
}


def hints(cards: Sequence[PuzzleCard]) -> Iterator[Hint]:
    """Of legal cards of one deck."""
    facing = [
        (index == card.answers.two, 1 / len(card.circles))
        for card in cards
        for index, circle in enumerate(card.circles)
        if card.circles[circle.points_at].points_at == index
    ]
    times = sum(hit for hit, _ in facing) / fsum(chance for _, chance in facing) if facing else 0
    yield Hint(
        "a circle in a facing pair is the two circle", round(times, 2), "times as often as chance"
    )
    if PUZZLE_DECKS[cards[0].deck].mixed:
        share = _success(cards, lambda own, _: fsum(size**2 for size in own))
        yield Hint("the colour with the most area is the answer", share, "% of the time")
        share, rule = max((_success(cards, score), rule) for rule, score in _SIZE_RULES.items())
        yield Hint(f"the best other rule, the colour with {rule}, is right", share, "% of the time")


def _success(cards: Sequence[PuzzleCard], score: Score) -> float:
    """In per cent. Where colours tie, a player guesses among them."""
    right = 0.0
    for card in cards:
        every = [circle.size for circle in card.circles]
        scores = {
            slot: round(
                score([each.size for each in card.circles if each.colour == slot], every), 9
            )
            for slot in SLOTS
        }
        best = [slot for slot in SLOTS if scores[slot] == max(scores.values())]
        right += 1 / len(best) if card.answers.colour in best else 0
    return round(100 * right / len(cards), 1)
