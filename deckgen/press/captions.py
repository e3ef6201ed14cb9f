"""The line that says what a page is, how to deal its cards again, and how to print it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deckgen.draw.fonts import Type, Typeface
from deckgen.press.imposition import PageSetup
from deckgen.theme.theme import Theme

LONG_SEED = 60  # Characters as shown. A longer seed may be cut short on small paper.

_FEWEST_LETTERS = 8
_INVISIBLE = r"[\xad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]"
_UNSEEN = rf"^ | $| (?= )|(?<= ) |[^\S ]|{_INVISIBLE}|<(?=U\+)"


class Captions(NamedTuple):
    """`deal` holds what else it takes to deal the cards again, already in words."""

    decks: str
    seed: str
    deal: Sequence[str]
    setup: PageSetup
    theme: Theme

    def fitting(self, page: str, style: Type, width: float, printing: bool = True) -> str:
        """The fullest caption for the page that is no wider, or else the briefest."""
        for caption in self._wordings(page, printing):
            if style.width(caption) <= width:
                break
        return caption

    def _wordings(self, page: str, printing: bool) -> Iterator[str]:
        how = "fold" if self.setup.layout == "fold" else f"flip-{self.setup.flip}"
        steps = (self.theme.words(f"sheet.{how}"), self.theme.words("sheet.scale"))

        def caption(seed: str, *rest: str) -> str:
            parts = (self.decks, self.theme.words("sheet.seed", seed=seed), *self.deal, page, *rest)
            return " · ".join(parts)

        seed = shown_seed(self.seed[:400], self.theme.typeface)
        if printing:
            yield caption(seed, *steps)
        yield caption(seed)
        for letters in reversed(range(_FEWEST_LETTERS, len(seed) - 1, _FEWEST_LETTERS)):
            yield caption(f"{seed[:letters]}…")


def shown_seed(seed: str, typeface: Typeface) -> str:
    """The seed so that it can be typed again: what cannot be seen or printed is a code."""
    if re.fullmatch(r"[A-Za-z0-9_-]+", seed):
        return seed
    coded = re.sub(_UNSEEN, lambda match: _code(match[0]), seed)
    coded = coded.translate({ord(each): _code(each) for each in typeface.unprintable(coded)})
    return f"“{coded}”"


def _code(character: str) -> str:
    return f"<U+{ord(character):04X}>"
