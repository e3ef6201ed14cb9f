"""Hands for worksheets, each vouched for by the solver and graded by its simplest solution."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from deckgen.core.chance import Chance
from deckgen.games.tipstop.decks import HIGHEST
from deckgen.games.tipstop.expression import tidy
from deckgen.games.tipstop.referee import stop_goal
from deckgen.games.tipstop.search import Search

PER_SHEET = 8

_SAMPLE = 600  # Hands to grade. It is plenty for every grade, and takes under a second.


class Sum(NamedTuple):
    """`number` is the target or the call number, and `expression` makes `goal`."""

    number: int
    hand: tuple[int, ...]
    goal: int
    expression: str


def sheets_of_sums(game: str, difficulty: str, chance: Chance) -> Iterator[list[Sum]]:
    """Different sheets without end, each from easy to hard."""
    grades = _graded(game, difficulty == "easy", chance)
    order = sorted(grade for grade, sums in grades.items() if len(sums) >= PER_SHEET)
    if difficulty in ("hard", "expert"):
        order = order[len(order) // 2 :]
    ladder = [order[place * len(order) // PER_SHEET] for place in range(PER_SHEET)]
    streams = {grade: chance.evenly(grades[grade]) for grade in order}
    seen = set()
    while True:
        sheet = tuple(next(streams[grade]) for grade in ladder)
        if sheet not in seen and len(set(sheet)) == PER_SHEET:
            seen.add(sheet)
            yield list(sheet)


def _graded(game: str, easy: bool, chance: Chance) -> dict[tuple[int, bool], list[Sum]]:
    """By the fewest cards that it takes, and by whether those need × or ÷."""
    searches = [Search(whole=True, easy=True)] + ([] if easy else [Search(whole=True)])
    highest = HIGHEST[game] if game == "tip" else stop_goal(easy) * 5 // 4
    cases = {
        (1 + chance.below(highest), tuple(1 + chance.below(HIGHEST[game]) for _ in range(3))): None
        for _ in range(_SAMPLE)
    }
    grades: defaultdict[tuple[int, bool], list[Sum]] = defaultdict(list)
    for number, hand in cases:
        goal, given = (number, ()) if game == "tip" else (stop_goal(easy), (number,))
        solutions = (
            ((size, search is not searches[0]), found)
            for size in (1, 2, 3)
            for search in searches
            for cards in combinations(hand, size)
            if (found := search.find(tuple(sorted((*cards, *given))), goal))
        )
        # A card that equals the target, or a call number that is the goal, leaves no sum to do.
        if goal not in (*given, *hand) and (simplest := next(solutions, None)):
            grade, found = simplest
            grades[grade].append(Sum(number, hand, goal, tidy(found)))
    return grades
