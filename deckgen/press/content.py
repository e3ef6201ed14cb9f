"""What a game gives the press: the cover of its box, and lessons for worksheets and slides."""

from collections.abc import Sequence
from typing import NamedTuple

from deckgen.press.blocks import Picture


class Cover(NamedTuple):
    """What a box shows. Beside a user's `title`, the game's `name` still tells the boxes apart.

    The box is in `colour`. `front` shows the cards, and `play` a moment of the game, which `about`
    explains. The narrow sides carry the `frieze`, a row of small pictures, and any set's `letter`.
    The back ends with the parts of the `command` that deals the cards again.
    """

    name: str
    title: str
    facts: str
    about: str
    small_print: str
    colour: str
    front: Picture
    play: Picture
    frieze: Picture
    letter: str = ""
    command: Sequence[str] = ()


class Exercise(NamedTuple):
    """One puzzle. `solved` is the `picture` with the answer shown, and `reason` says why.

    A child either writes one of the `answers`, or draws on the picture what `marked` shows.
    `task` is the question for a class that calls the answer out.
    """

    question: str
    task: str
    picture: Picture
    solved: Picture
    reason: str
    answers: tuple[str, ...] = ()
    marked: Picture | None = None
    emblem: Picture | None = None


class PuzzleGrid(NamedTuple):
    columns: int
    rows: int

    @property
    def cells(self) -> int:
        return self.columns * self.rows


class Lesson(NamedTuple):
    """One level of a game. A sheet has the `instructions`, and a slide the `rule`'s `picture`."""

    instructions: str
    rule: str
    picture: Picture
    examples: Sequence[Exercise]
    sheets: Sequence[Sequence[Exercise]]
    grid: PuzzleGrid
    key_note: str = ""
