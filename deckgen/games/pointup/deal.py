"""Deals a fair deck. A longer deck begins with the cards of a shorter one."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache

from deckgen.core.chance import Chance
from deckgen.games.pointup.cards import (
    LEVELS,
    UNIQUE_PATTERNS_UP_TO,
    Answers,
    Card,
    Circle,
    Level,
    PuzzleDeck,
)
from deckgen.games.pointup.colouring import Colouring
from deckgen.games.pointup.layout import Layout, inverse, moved
from deckgen.games.pointup.planning import Planned, plan_patterns, plan_tasks

_circle = cache(Circle)  # A few hundred distinct circles serve a deck of any size.


def deal_decks(counts: Mapping[PuzzleDeck, int], seed: str, difficulty: str) -> Iterator[Card]:
    """Decks that are fair together too. Each is as it would be alone, wherever that allows."""
    level = LEVELS[difficulty]
    patterns = plan_patterns(counts, seed, level.straight, level.diagonal)
    tasks = plan_tasks(counts)
    for deck in counts:
        yield from _cards(deck, seed, level, patterns[deck], tasks[deck])


def deal(deck: PuzzleDeck, seed: str, count: int, difficulty: str) -> Iterator[Card]:
    return deal_decks({deck: count}, seed, difficulty)


def _cards(
    deck: PuzzleDeck, seed: str, level: Level, patterns: Iterable[Planned], tasks: Sequence[str]
) -> Iterator[Card]:
    chance = Chance(seed, deck.name, "looks")
    colouring = Colouring(deck.cells, level.leads, chance)
    none_steps, two_steps = chance.evenly(deck.steps), chance.evenly(deck.steps)
    seen: set[tuple[Circle, ...]] = set()

    for number, (task, (pair, pattern)) in enumerate(zip(tasks, patterns, strict=True), 1):
        sizes = _sizes(deck, {pair.none: next(none_steps), pair.two: next(two_steps)}, chance)
        proposals = (
            (leader, tuple(map(_circle, colours, pattern, sizes)))
            for leader, colours in colouring.proposals(*pair)
        )
        leader, circles = next(
            each
            for each in proposals
            if len(tasks) <= UNIQUE_PATTERNS_UP_TO or _is_new(deck.layout, each[1], seen)
        )
        colouring.accept(leader, circles[pair.none].colour, circles[pair.two].colour)
        yield Card(f"{deck.prefix}-{number:02}", deck.name, task, circles, Answers(*pair, leader))


def _sizes(deck: PuzzleDeck, planned: dict[int, float], chance: Chance) -> list[float]:
    rest = list(deck.steps) * (deck.cells // len(deck.steps))
    for step in planned.values():
        rest.remove(step)
    rest = chance.shuffled(rest)
    return [planned[cell] if cell in planned else rest.pop() for cell in range(deck.cells)]


def _is_new(layout: Layout, circles: Sequence[Circle], seen: set[tuple[Circle, ...]]) -> bool:
    """Record the card, unless a turn or a mirror of it has been seen."""
    pattern = tuple(circle.points_at for circle in circles)
    images = [(moved(pattern, move), move) for move in layout.symmetries]
    least = min(images)[0]
    look = min(
        tuple(
            _circle(circles[source].colour, target, circles[source].size)
            for source, target in zip(inverse(move), image, strict=True)
        )
        for image, move in images
        if image == least
    )
    known = len(seen)
    seen.add(look)
    return len(seen) > known
