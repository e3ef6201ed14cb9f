"""The rules' worked examples, which the solver verifies."""

import re
from typing import NamedTuple

from deckgen.core.errors import DeckgenError
from deckgen.core.i18n import _
from deckgen.core.notes import Fix
from deckgen.games.tipstop.expression import steps
from deckgen.games.tipstop.referee import solve_stop, solve_tip, stop_goal


class Example(NamedTuple):
    """A worked example. `key` finds its caption, and `number` is the target or the call number."""

    key: str
    number: int
    hand: tuple[int, ...]
    expression: str = ""


EXAMPLES = {
    "tip": (
        Example("two", 8, (2, 4, 9), "2 * 4"),
        Example("three", 7, (2, 3, 1), "2 * 3 + 1"),
        Example("brackets", 6, (9, 7, 3), "(9 - 7) * 3"),
        Example("division", 5, (10, 4, 8), "10 * 4 / 8"),
        Example("single", 10, (10, 2, 7), "10"),
        Example("miss", 7, (1, 1, 2)),
    ),
    "stop": (
        Example("one", 25, (4, 3, 10), "25 * 4"),
        Example("two", 12, (8, 4, 6), "12 * 8 + 4"),
        Example("combined", 20, (2, 3, 8), "20 * (2 + 3)"),
        Example("above", 137, (5, 7, 2), "137 - 5 * 7 - 2"),
        Example("fraction", 40, (3, 2, 1), "40 * (3 / 2 + 1)"),
        Example("miss", 13, (1, 2, 3)),
    ),
}
EASY_EXAMPLES = {
    "tip": (
        Example("two", 6, (2, 4, 9), "2 + 4"),
        Example("minus", 5, (9, 4, 7), "9 - 4"),
        Example("three", 7, (5, 3, 1), "5 + 3 - 1"),
        Example("miss", 7, (1, 1, 2)),
    ),
    "stop": (
        Example("one", 26, (4, 9, 11), "26 + 4"),
        Example("two", 19, (8, 3, 12), "19 + 8 + 3"),
        Example("three", 21, (6, 5, 2), "21 + 6 + 5 - 2"),
        Example("miss", 13, (1, 2, 3)),
    ),
}
# By whether it is the easy game. Each step starts from the one before it.
TURN_OF_TIP = {
    easy: (
        (EASY_EXAMPLES if easy else EXAMPLES)["tip"][0]._replace(key="first"),
        Example("again", 4, (9, 5), "9 - 5"),
        Example("last", 9, (3,)),
    )
    for easy in (False, True)
}


def goal_of(game: str, example: Example, easy: bool) -> int:
    return example.number if game == "tip" else stop_goal(easy)


def verify_example(game: str, example: Example, easy: bool = False) -> tuple[int, ...]:
    """Return the cards that the example plays, if the solver agrees that it is the best play."""
    play = (solve_tip if game == "tip" else solve_stop)(example.number, example.hand, easy=easy)
    if not play and not example.expression:
        return ()
    written = sorted(map(int, re.findall(r"\d+", example.expression)))
    call = [example.number] if game == "stop" else []
    if (
        play
        and written == sorted((*play.cards, *call))
        and steps(example.expression)[-1] == goal_of(game, example, easy)
    ):
        return play.cards
    cause = _("The solver rejects the rules' example {key}.", key=repr(example.key))
    raise DeckgenError(cause, "rules", [Fix("rules", False)])
