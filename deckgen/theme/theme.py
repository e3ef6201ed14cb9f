"""The look of a deck, and the sides that are drawn in it."""

from dataclasses import dataclass
from functools import cached_property

from deckgen.palette.model import Palette
from deckgen.palette.tones import BLACK, WHITE, legible, mix


@dataclass(frozen=True)
class Look:
    """The palette and style, and the colours that follow from them."""

    palette: Palette
    style: str = "wedge"

    @cached_property
    def ink(self) -> str:
        """For marks on a face."""
        return self.ink_on(self.palette["background"], ratio=4.5)

    @cached_property
    def quiet(self) -> str:
        """For ids and cutting lines: a neutral grey, which is none of the five colours."""
        light_ground = legible(self.palette["background"]) == BLACK
        return legible(self.palette["background"], "#808080" if light_ground else "#8c8c8c")

    @cached_property
    def page_ink(self) -> str:
        """For text on bare paper, where a dark palette's light ink would vanish."""
        return self.ink_on(WHITE, ratio=7)

    def ink_on(self, ground: str, ratio: float = 3.0) -> str:
        return legible(ground, WHITE, self.palette["ink"], self.palette["back-ground"], ratio=ratio)

    def edge(self, colour: str) -> str:
        return mix(colour, BLACK, 0.3)
