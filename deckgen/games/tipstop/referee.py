"""Settles an argument: the play that wins the most tokens."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from deckgen.core.errors import DeckgenError, quote
from deckgen.games.tipstop.decks import COPIES, HIGHEST
from deckgen.games.tipstop.expression import tidy
from deckgen.games.tipstop.search import Search

STOP_GOAL, EASY_STOP_GOAL = 100, 30
STOP_LIMIT, EASY_STOP_LIMIT = 200, 50  # Past this, a pile starts afresh.
LARGEST_HAND = {"tip": 8, "stop": 3}
HIGHEST_CALL = COPIES * sum(range(HIGHEST["stop"] + 1))  # The whole deck on one pile.


class Play(NamedTuple):
    """A calculation in ASCII, and the cards of the hand that it uses: one token each."""

    expression: str
    cards: tuple[int, ...]


def stop_goal(easy: bool) -> int:
    return EASY_STOP_GOAL if easy else STOP_GOAL


def solve_tip(
    target: int, hand: Sequence[int], *, whole: bool = False, easy: bool = False
) -> Play | None:
    """The best way to make `target` from the hand, or None. `whole` allows whole steps only."""
    _check_hand("tip", hand)
    _check_card("tip", target)
    return best_play(hand, (), target, whole, easy)


def solve_stop(
    call: int, hand: Sequence[int], *, whole: bool = False, easy: bool = False
) -> Play | None:
    """The best way to make the goal from the call number and the hand, or None."""
    _check_hand("stop", hand)
    if not 1 <= call <= HIGHEST_CALL:
        raise DeckgenError(
            f"No pile adds up to {quote(call)}. Give a call number from 1 to {HIGHEST_CALL}."
        )
    return best_play(hand, (call,), stop_goal(easy), whole, easy)


def best_play(
    hand: Sequence[int], required: tuple[int, ...], goal: int, whole: bool, easy: bool
) -> Play | None:
    searches = (
        [Search(whole=True, easy=easy)]
        if whole or easy
        else [Search(whole=True), Search(whole=False)]
    )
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
