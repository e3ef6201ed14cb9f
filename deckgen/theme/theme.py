"""The theme: all that decides how things look, apart from what they show."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from deckgen.core.colours import BLACK, WHITE, legible, mix
from deckgen.core.sizes import Shape
from deckgen.palette.model import Palette
from deckgen.text.fonts import DISPLAY, REGULAR
from deckgen.text.typeface import TextStyle, Typeface
from deckgen.text.words import Words

if TYPE_CHECKING:
    from deckgen.theme.artwork import Artwork
    from deckgen.theme.figure import Figure
    from deckgen.theme.pictures import Logo

LARGE_PRINT_SIZE = 16.0  # Points. In large print, no text to read is smaller.


@dataclass(frozen=True, eq=False)
class Theme:
    """Colours, type, words and pictures. Themes compare by identity, which makes cheap keys."""

    palette: Palette
    typeface: Typeface
    words: Words
    style: str
    finish: str
    ids: bool = True
    large_print: bool = False
    logo: "Logo | None" = None
    figure: "Figure | None" = None
    title_picture: "Logo | None" = None
    pictures: "Mapping[str, Artwork]" = field(default_factory=dict)  # By place.

    def picture(self, *places: str) -> "Artwork | None":
        """Return the user's art for the first of those places that has any."""
        return next(filter(None, map(self.pictures.get, places)), None)

    def text_style(self, size: float, colour: str, role: str = REGULAR) -> TextStyle:
        return TextStyle(self.typeface, size, colour, role)

    def heading(self, size: float, colour: str) -> TextStyle:
        return self.text_style(size * self.typeface.fonts(DISPLAY)[0].boost, colour, DISPLAY)

    @cached_property
    def ink(self) -> str:
        """The colour for marks on a face."""
        return legible(self.palette["background"], self.palette["ink"])

    @cached_property
    def page_ink(self) -> str:
        """The colour for text on bare paper, where a dark palette's light ink would vanish."""
        return legible(WHITE, self.palette["ink"], self.palette["back-dark"], ratio=4.5)

    @cached_property
    def accent(self) -> str:
        """The colour for headings on bare paper."""
        return legible(WHITE, self.palette["back-dark"], self.page_ink, ratio=7)

    @property
    def light(self) -> bool:
        return self.finish == "light"

    def ink_on(self, ground: str, ratio: float = 3.0) -> str:
        return legible(ground, WHITE, self.palette["ink"], self.palette["back-ground"], ratio=ratio)

    def edge(self, colour: str) -> str:
        return mix(colour, BLACK, 0.3)


def logo_room_on(shape: Shape) -> Shape:
    """Return the room for the logo on a card's back."""
    return Shape((0.46 if shape.round else 0.62) * shape.short_side, 0.18 * shape.short_side)
