"""The solver: finds the play that wins the most tokens."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations
from typing import NamedTuple

from deckgen.core.errors import DeckgenError, quote
from deckgen.games.tipstop.cards import COPIES, HIGHEST
from deckgen.games.tipstop.expression import tidy

STOP_GOAL, EASY_STOP_GOAL = 100, 30
STOP_LIMIT, EASY_STOP_LIMIT = 200, 50  # Past this, a pile starts afresh.
LARGEST_HAND = {"tip": 8, "stop": 3}
HIGHEST_CALL = COPIES * sum(range(HIGHEST["stop"] + 1))  # The whole deck on one pile.

Numbers = tuple[int, ...]  # Sorted, so that equal hands are one key.
Value = int | Fraction

_MAX_ENUMERATED = 3


class Play(NamedTuple):
    """A calculation in ASCII, and the cards of the hand that it uses: one token each."""

    expression: str
    cards: tuple[int, ...]


def stop_goal(easy: bool) -> int:
    return EASY_STOP_GOAL if easy else STOP_GOAL


def solve_tip(
    target: int, hand: Sequence[int], *, whole: bool = False, easy: bool = False
) -> Play | None:
    """Return the best way to make `target`, or None. `whole` allows whole steps only."""
    _check_hand("tip", hand)
    _check_card("tip", target)
    return best_play(hand, (), target, whole, easy)


def solve_stop(
    call: int, hand: Sequence[int], *, whole: bool = False, easy: bool = False
) -> Play | None:
    """Return the best way to make the goal from the call number and the hand, or None."""
    _check_hand("stop", hand)
    if not 1 <= call <= HIGHEST_CALL:
        raise DeckgenError(
            f"No pile adds up to {quote(call)}. Give a call number from 1 to {HIGHEST_CALL}."
        )
    return best_play(hand, (call,), stop_goal(easy), whole, easy)


def best_play(
    hand: Sequence[int], required: tuple[int, ...], goal: int, whole: bool, easy: bool
) -> Play | None:
    searches = [Search(whole=True, easy=easy)]
    if not (whole or easy):
        searches.append(Search(whole=False))
    for size in range(len(hand), 0, -1):
        for search in searches:
            for cards in combinations(hand, size):
                if found := search.find(tuple(sorted((*cards, *required))), goal):
                    return Play(tidy(found), cards)
    return None


def _check_hand(game: str, hand: Sequence[int]) -> None:
    if not 1 <= len(hand) <= LARGEST_HAND[game]:
        raise DeckgenError(
            f"The referee cannot take {len(hand)} cards in {game.title()}. "
            f"Give 1 to {LARGEST_HAND[game]}."
        )
    for card, copies in Counter(hand).items():
        _check_card(game, card)
        if copies > COPIES:
            raise DeckgenError(
                f"The deck holds only {COPIES} cards of {card}, not {copies}. Check the hand."
            )


def _check_card(game: str, card: int) -> None:
    if card not in range(1, HIGHEST[game] + 1):
        raise DeckgenError(
            f"The {game.title()} deck holds no {quote(card)}. Use cards from 1 to {HIGHEST[game]}."
        )


class Search:
    """A cached search. `whole` allows only whole steps, zero or more, and `easy` bars × and ÷."""

    def __init__(self, whole: bool, easy: bool = False) -> None:
        self._excluded = {"*", "/"} if easy else set()
        self._whole = whole
        self._values = cache(self._list_values)
        self.find = cache(self._find)

    def _find(self, numbers: Numbers, goal: Value) -> str | None:
        """Return a fully bracketed expression, or None."""
        if len(numbers) <= _MAX_ENUMERATED:
            return self._values(numbers).get(goal)
        for few, rest in splits(numbers):
            for value, known in self._values(few).items():
                if value == 0 == goal and not self._excluded:
                    return f"({known} * ({' + '.join(map(str, rest))}))"
                for needed, form in self._backwards(value, goal):
                    if found := self.find(rest, needed):
                        return form.format(known=known, found=found)
        return None

    def _list_values(self, numbers: Numbers) -> dict[Value, str]:
        if len(numbers) == 1:
            return {numbers[0]: str(numbers[0])}
        values: dict[Value, str] = {}
        for few, rest in splits(numbers):
            for value, known in self._values(few).items():
                for other, found in self._values(rest).items():
                    for result, form in self._forwards(value, other):
                        if result not in values:
                            values[result] = form.format(known=known, found=found)
        return values

    def _forwards(self, known: Value, found: Value) -> Iterator[tuple[Value, str]]:
        return self._allowed(
            (found + known, "({found} + {known})"),
            (found - known, "({found} - {known})"),
            (known - found, "({known} - {found})"),
            (found * known, "({found} * {known})"),
            (self._divide(found, known), "({found} / {known})"),
            (self._divide(known, found), "({known} / {found})"),
        )

    def _backwards(self, known: Value, goal: Value) -> Iterator[tuple[Value, str]]:
        """Yield what the other half must make, for each way of joining it to `known`."""
        return self._allowed(
            (goal - known, "({found} + {known})"),
            (goal + known, "({found} - {known})"),
            (known - goal, "({known} - {found})"),
            (self._divide(goal, known), "({found} * {known})"),
            (goal * known if known else None, "({found} / {known})"),
            (self._divide(known, goal) if known else None, "({known} / {found})"),
        )

    def _allowed(self, *steps: tuple[Value | None, str]) -> Iterator[tuple[Value, str]]:
        for value, form in steps:
            if value is None or (value < 0 and self._whole):
                continue
            if self._excluded.isdisjoint(form):
                yield value, form

    def _divide(self, top: Value, bottom: Value) -> Value | None:
        if bottom == 0:
            return None
        if top % bottom == 0:
            return top // bottom
        return None if self._whole else Fraction(top) / bottom


@cache
def splits(numbers: Numbers) -> list[tuple[Numbers, Numbers]]:
    """List every way to split the numbers in two, the smaller part first."""
    splits = []
    for size in range(1, len(numbers) // 2 + 1):
        for few in dict.fromkeys(combinations(numbers, size)):
            rest = list(numbers)
            for number in few:
                rest.remove(number)
            splits.append((few, tuple(rest)))
    return splits
