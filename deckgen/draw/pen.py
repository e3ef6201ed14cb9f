"""What art asks of a pen. It draws in millimetres, with y downwards."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Literal, NamedTuple, Self

from deckgen.draw.fonts import Type
from deckgen.draw.paths import Path

if TYPE_CHECKING:
    from deckgen.draw.pictures import Bitmap

Align = Literal["left", "centre", "right"]
ALIGNED = {"left": 0.0, "centre": 0.5, "right": 1.0}  # How much of a line lies left of its anchor.
Drawing = Callable[["Pen"], None]


class Stroke(NamedTuple):
    colour: str
    width: float = 0.2
    dashes: tuple[float, ...] = ()
    round_ends: bool = False


class Pen(ABC):
    _changes: tuple[Callable[[str], str], ...] = ()

    @abstractmethod
    def at(
        self, x: float = 0, y: float = 0, turn: float = 0, scale: float = 1
    ) -> AbstractContextManager[None]:
        """Move the origin for a while. `turn` is anticlockwise, as in the deck file."""

    @abstractmethod
    def inside(self, path: Path) -> AbstractContextManager[None]:
        """Draw only within the path for a while."""

    @abstractmethod
    def paint(self, path: Path, fill: str | None = None, stroke: Stroke | None = None) -> None: ...

    @abstractmethod
    def text(self, x: float, y: float, text: str, style: Type, align: Align = "left") -> None:
        """One line, with its baseline at `y`. It is never read as markup."""

    @abstractmethod
    def picture(self, bitmap: "Bitmap", width: float, height: float) -> None:
        """Round the origin."""

    def layer(self, name: str) -> AbstractContextManager[None]:
        """Name what is drawn for a while, for a format in which people go on to edit it."""
        return nullcontext()

    def stamp(
        self,
        draw: Callable[..., None],
        *arguments: Hashable,
        x: float = 0,
        y: float = 0,
        turn: float = 0,
    ) -> None:
        """Call `draw(pen, *arguments)` for art that repeats, which a pen may store once.

        The function and its arguments are the key, so it cannot leave out what the art depends on.
        """
        with self.at(x, y, turn):
            draw(self, *arguments)

    def recoloured(self, change: Callable[[str], str]) -> Self:
        """A pen on the same page that changes each colour before it draws."""
        other = copy.copy(self)
        other._changes = (change, *self._changes)
        return other

    def _changed(self, colour: str) -> str:
        for change in self._changes:
            colour = change(colour)
        return colour
