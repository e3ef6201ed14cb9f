"""Draws on a reportlab canvas in millimetres, with y downwards."""

import copy
import math
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Literal, NamedTuple

from reportlab.pdfgen.canvas import Canvas

from deckgen.core.lengths import POINT
from deckgen.draw.fonts import Type, font
from deckgen.draw.paths import Path
from deckgen.palette.tones import channels

Align = Literal["left", "centre", "right"]
Drawing = Callable[["Pen"], None]
Inks = Callable[[str], tuple[float, ...]]  # From `#rrggbb` to three RGB or four CMYK values.

_ANCHORS = {"left": 0.0, "centre": 0.5, "right": 1.0}
_FORM_REACH = 5000  # Forms clip to their box, so it is larger than any art.


class Stroke(NamedTuple):
    colour: str
    width: float = 0.2
    dashes: tuple[float, ...] = ()
    round_ends: bool = False


class Pen:
    def __init__(self, canvas: Canvas, inks: Inks = channels) -> None:
        self._canvas = canvas
        self._inks = inks
        self._changes: tuple[Callable[[str], str], ...] = ()
        self._forms: dict[Hashable, str] = {}

    def recoloured(self, change: Callable[[str], str]) -> "Pen":
        """A pen on the same canvas that changes each colour before it draws."""
        other = copy.copy(self)
        other._changes = (change, *self._changes)
        return other

    @contextmanager
    def at(self, x: float = 0, y: float = 0, turn: float = 0, scale: float = 1) -> Iterator[None]:
        """Move the origin for a while. `turn` is anticlockwise, as in the deck file."""
        self._canvas.addLiteral(f"q {_matrix(turn, scale)} {x:.3f} {y:.3f} cm")
        yield
        self._canvas.addLiteral("Q")

    @contextmanager
    def inside(self, path: Path) -> Iterator[None]:
        self._canvas.addLiteral(f"q {path}W n")
        yield
        self._canvas.addLiteral("Q")

    def paint(self, path: Path, fill: str | None = None, stroke: Stroke | None = None) -> None:
        state = f"{self._colour(fill)} " if fill else ""
        if stroke:
            dashes = " ".join(f"{dash:.2f}" for dash in stroke.dashes)
            state += f"{self._colour(stroke.colour).upper()} {stroke.width:.3f} w "
            state += f"[{dashes}] 0 d {int(stroke.round_ends)} J 1 j "
        if path:
            self._canvas.addLiteral(
                state + path + ("B" if fill and stroke else "f" if fill else "S")
            )

    def text(self, x: float, y: float, text: str, style: Type, align: Align = "left") -> None:
        """One line, with its baseline at `y`. It is never read as markup."""
        x -= style.width(text) * _ANCHORS[align]
        line = self._canvas.beginText()
        line.setFont(font(style.weight).fontName, style.size)
        line.setTextTransform(POINT, 0, 0, -POINT, x, y)
        line.textLine(text)
        self._canvas.addLiteral(self._colour(style.colour))
        self._canvas.drawText(line)

    def stamp(
        self, key: Hashable, draw: Drawing, x: float = 0, y: float = 0, turn: float = 0
    ) -> None:
        """Draw art that repeats. The PDF stores it once for each key."""
        name = self._forms.get((key, self._changes))
        if name is None:
            name = self._forms[key, self._changes] = str(len(self._forms))
            self._canvas.beginForm(name, -_FORM_REACH, -_FORM_REACH, _FORM_REACH, _FORM_REACH)
            draw(self)
            self._canvas.endForm()
        self._canvas.addLiteral(f"q {_matrix(turn, 1)} {x:.3f} {y:.3f} cm")
        self._canvas.doForm(name)
        self._canvas.addLiteral("Q")

    def _colour(self, colour: str) -> str:
        for change in self._changes:
            colour = change(colour)
        return _operator(self._inks(colour))


@lru_cache(maxsize=512)
def _operator(values: tuple[float, ...]) -> str:
    return " ".join(f"{value:.5g}" for value in (round(each, 4) for each in values)) + (
        " k" if len(values) == 4 else " rg"
    )


@lru_cache(maxsize=512)
def _matrix(turn: float, scale: float) -> str:
    cosine, sine = scale * math.cos(math.radians(turn)), scale * math.sin(math.radians(turn))
    return " ".join(
        f"{value:.5f}".rstrip("0").rstrip(".") for value in (cosine, -sine, sine, cosine)
    )
