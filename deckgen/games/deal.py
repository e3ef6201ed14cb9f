"""A deal: all that decides which cards are dealt, and the names that tell deals apart."""

import hashlib
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import NamedTuple

from deckgen.core.errors import DeckgenError, quote
from deckgen.core.i18n import N_, _
from deckgen.core.seeded_random import SeededRandom
from deckgen.core.sizes import CARDS, Shape, card_name


class Sets(NamedTuple):
    first: str = "A"
    last: str = "A"

    @property
    def up_to_last(self) -> str:
        """The letters from A on."""
        return ascii_uppercase[: ascii_uppercase.index(self.last) + 1]

    def __str__(self) -> str:
        """Format the sets as `--set` takes them."""
        return self.first if self.first == self.last else f"{self.first}-{self.last}"


def read_sets(text: str) -> Sets:
    match = re.fullmatch(r"([A-Z])(?: *(?:-|–|\.\.) *([A-Z]))?", text.strip().upper())
    if not match:
        cause = N_("{text} names no set. Give a letter such as B, or a range such as A-G.")
        raise DeckgenError(_(cause, text=quote(text)))
    return Sets(*sorted((match[1], match[2] or match[1])))


_CODE_LETTERS = "23456789ABCDEFGHKMNPRSTUVWXYZ"  # No two look alike, and none has a tail.
_CODE_LENGTH = 4
CODE = re.compile(f"[{_CODE_LETTERS}]{{{_CODE_LENGTH}}}")
_FIRST_SET = Sets()


@dataclass(frozen=True)
class Deal:
    """What decides the cards: equal deals give equal ones.

    `shape` is the card that circles are scattered over, or None for their game's default. A record
    from release 1.0 names no `decks`, only its seed.
    """

    seed: str = "1"
    difficulty: str = "normal"
    arrangement: str = "grid"
    shape: Shape | None = None
    decks: tuple[str, ...] = ()
    count: int | None = None
    sets: Sets = _FIRST_SET

    @property
    def scattered(self) -> bool:
        return self.arrangement != Deal.arrangement

    def name_parts(self, cards: int) -> Iterator[str]:
        """Yield what a file's name says besides the decks, so that other cards get another name."""
        if self.seed != Deal.seed:
            digest = hashlib.sha256(self.seed.encode(errors="surrogatepass")).hexdigest()[:8]
            yield self.seed if re.fullmatch(r"[a-z0-9_-]{1,24}", self.seed) else digest
        if self.count is not None:
            yield "1-card" if cards == 1 else f"{cards}-cards"
        if self.difficulty != Deal.difficulty:
            yield self.difficulty
        if self.scattered:
            yield self.arrangement
        if self.shape:
            yield card_name(self.shape).replace(":", "-")
        if self.sets != Deal.sets:
            yield f"set-{self.sets}".lower()

    def caption_parts(self, words: Callable[..., str]) -> Iterator[str]:
        """Yield what a sheet says besides the decks and the seed, to deal its cards again."""
        if not self.decks:
            return
        if self.count is not None:
            yield words("sheet.count", count=self.count)
        yield self.level_caption(words)
        if self.scattered:
            scatter = words("sheet.scatter")
            yield f"{scatter} {_shape_caption(self.shape, words)}" if self.shape else scatter
        if self.sets != Deal.sets:
            yield words("sheet.set", set=self.sets)

    def level_caption(self, words: Callable[..., str]) -> str:
        return words("sheet.difficulty", level=words(f"levels.{self.difficulty}"))


def _shape_caption(shape: Shape, words: Callable[..., str]) -> str:
    name, colon, diameter = card_name(shape).partition(":")
    return words(f"shapes.{name}") + colon + diameter if name in CARDS else name


def make_code(labels: Sequence[str]) -> str:
    """Return a few characters that stand for the labels."""
    rng = SeededRandom("code", *labels)
    return "".join(_CODE_LETTERS[rng.below(len(_CODE_LETTERS))] for _place in range(_CODE_LENGTH))


def is_deal_code(seed: str) -> bool:
    """Return whether the seed looks like a card's code, with or without the id, and not a word."""
    *card_id, code = seed.split() or [""]
    if not CODE.fullmatch(code.upper()):
        return False
    if card_id:
        return bool(re.fullmatch(r"\S+-\d+", " ".join(card_id)))
    is_word = code.isalpha() and not code.isupper() and re.search("[aeuy]", code.lower())
    return not (is_word or code.isdigit())
