"""The referee of the number games."""

from collections.abc import Sequence
from typing import NamedTuple

from deckgen.core.errors import DeckgenError, choose
from deckgen.core.i18n import N_
from deckgen.games.tipstop.referee import LARGEST_HAND, solve_stop, solve_tip, stop_goal
from deckgen.options.fields import integer
from deckgen.options.table import Options

__all__ = ["LARGEST_HAND", "Ruling", "solve"]


class Ruling(NamedTuple):
    """The play that wins the most tokens, one for each of its `cards`. It is false if none does."""

    goal: int
    expression: str = ""
    cards: tuple[int, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.cards)


def solve(
    game: str,
    hand: Sequence[int],
    *,
    target: int | None = None,
    call: int | None = None,
    whole: bool = False,
    difficulty: str = "normal",
) -> Ruling:
    """Find the best play for Tip's `target` or Stop's `call`. `whole` allows only whole steps."""
    easy = Options(difficulty=difficulty).difficulty == "easy"
    is_tip = choose(N_("game"), game, LARGEST_HAND) == "tip"
    needed, number, other = ("target", target, call) if is_tip else ("call", call, target)
    if number is None or other is not None:
        raise DeckgenError(
            f"{game.title()} takes a number as `{needed}`, and no other. Give it so."
        )
    if not all(type(each) is int for each in (number, *hand)):
        read = integer(N_("number"), 1, 999)
        number, hand = read(number), [read(card) for card in hand]
    play = (solve_tip if is_tip else solve_stop)(number, hand, whole=whole, easy=easy)
    goal = number if is_tip else stop_goal(easy)
    return Ruling(goal, *play) if play else Ruling(goal)
