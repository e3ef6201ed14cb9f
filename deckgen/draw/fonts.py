"""A typeface, its measures, and which characters it can print."""

import unicodedata
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from deckgen.core.errors import DeckgenError, quote
from deckgen.core.fixes import Fix
from deckgen.core.lengths import POINT

if TYPE_CHECKING:
    from reportlab.pdfbase.ttfonts import TTFont

REGULAR = "Regular"
HEAVY = "Bold"
DISPLAY = "Black"

# Texts mark bold with **. It becomes this control character before any value is filled in, so that
# asterisks in a title stay asterisks.
BOLD = "\x01"


CAP_HEIGHT = 0.65  # Of capitals and digits, as a share of the size.


class Font(NamedTuple):
    """One weight of one family. `scale` brings its capitals to `CAP_HEIGHT`.

    `middles` has the height of the middle of each digit, for those that hang or rise.
    """

    glyphs: "TTFont"
    family: str
    weight: int
    scale: float = 1.0
    middles: Mapping[str, float] = {}


class Typeface:
    """For each weight, fonts in which to look for a character. They load when first used."""

    def __init__(self, load: Callable[[str], Sequence[Font]]) -> None:
        self.fonts = cache(load)
        self.runs = lru_cache(maxsize=4096)(self._runs)
        self.width = lru_cache(maxsize=4096)(self._width)

    def unprintable(self, text: str) -> list[str]:
        """The characters that would come out as boxes."""
        return [each for each in dict.fromkeys(text) if not self._font_for(each, REGULAR)]

    def require_printable(self, text: str) -> None:
        if missing := self.unprintable(text):
            raise _unprintable(missing, text)

    def _font_for(self, character: str, weight: str) -> Font | None:
        for font in self.fonts(weight):
            if ord(character) in font.glyphs.face.charToGlyph and character >= " ":
                return font
        return None

    def _runs(self, text: str, weight: str) -> list[tuple[str, Font]]:
        """The text in parts that one font each can set. Nothing is set that did not pass here."""
        first = self.fonts(weight)[0]
        if text.isprintable() and first.glyphs.face.charToGlyph.keys() >= set(map(ord, text)):
            return [(text, first)]  # Nearly all text, and a third quicker to lay out this way.
        runs = []
        for font, group in groupby(
            text.replace(BOLD, ""), lambda each: self._font_for(each, weight)
        ):
            run = "".join(group)
            if font is None:
                raise _unprintable(list(run), text)
            runs.append((run, font))
        return runs

    def _width(self, text: str, weight: str) -> float:
        return sum(
            [
                font.glyphs.stringWidth(run, font.scale * POINT)
                for run, font in self.runs(text, weight)
            ]
        )


def _unprintable(characters: list[str], text: str) -> DeckgenError:
    return DeckgenError(
        f"The font cannot print {describe(characters)} in {quote(text)}. Use other characters, or",
        fixes=[Fix("font", kind="another")],
    )


class Type(NamedTuple):
    """How text is set. The size is in points; all measures are in millimetres."""

    typeface: Typeface
    size: float
    colour: str
    weight: str = REGULAR

    @property
    def cap_height(self) -> float:
        return CAP_HEIGHT * self.size * POINT

    def middle(self, text: str) -> float:
        """How far the middle of a numeral or a capital lies above its baseline."""
        middles = self.typeface.fonts(self.weight)[0].middles
        shares = [middles.get(each, CAP_HEIGHT / 2) for each in text]
        return sum(shares) / max(len(shares), 1) * self.size * POINT

    def width(self, text: str) -> float:
        return self.typeface.width(text, self.weight) * self.size

    def fitted(self, text: str, width: float) -> "Type":
        """The same type, smaller if the text needs that to fit."""
        return self._replace(size=self.size * min(1, width / max(self.width(text), 0.01)))


def describe(characters: list[str]) -> str:
    names = [f"U+{ord(each):04X} {unicodedata.name(each, '')}".strip() for each in characters[:3]]
    return ", ".join(names) + (f" and {len(characters) - 3} more" if len(characters) > 3 else "")
