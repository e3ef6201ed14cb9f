"""What makes a deal: one value, which gives the cards' code, file name and caption."""

import hashlib
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from deckgen.core.chance import Chance
from deckgen.core.english import plural
from deckgen.core.sets import Sets
from deckgen.core.shapes import Shape, card_name
from deckgen.games.table import DECKS, game_of, is_shuffled, members
from deckgen.games.terms import Terms

if TYPE_CHECKING:
    from deckgen.games.game import Game

_CODE_LETTERS = "23456789ABCDEFGHKMNPRSTUVWXYZ"  # No two look alike, and none has a tail.
_CODE_LENGTH = 4
_FIRST_SET = Sets()


@dataclass(frozen=True)
class Deal:
    """Equal deals give equal cards. A record from release 1.0 names no `decks`, only its seed.

    `shape` is the card that circles are scattered over, unless that is their game's usual one.
    """

    seed: str = "1"
    decks: tuple[str, ...] = ()
    count: int | None = None
    difficulty: str = "normal"
    arrangement: str = "grid"
    sets: Sets = _FIRST_SET
    shape: Shape | None = None

    def __post_init__(self) -> None:
        """A choice that changes no card is dropped, so that nothing names it."""
        if not self._shuffled(self.counts):
            object.__setattr__(self, "arrangement", Deal.arrangement)
        if not self.scattered or self.shape == self._usual_shape:
            object.__setattr__(self, "shape", None)

    @property
    def counts(self) -> dict[str, int]:
        return deck_counts(self.decks, self.count)

    @property
    def scattered(self) -> bool:
        return self.arrangement != Deal.arrangement

    @property
    def scattered_on(self) -> Shape | None:
        return (self.shape or self._usual_shape) if self.scattered else None

    def terms(self, game: "Game[Any]") -> Terms:
        return Terms(self.seed, self.difficulty, self.arrangement, self.shape or game.shape)

    @property
    def code(self) -> str:
        """A few characters that tell these cards from others with the same ids.

        The usual cards have none. What goes into it is printed on released cards, and must stay.
        """
        counts = self._shuffled(self.counts)
        unusual = [
            f"{name} {getattr(self, name)}"
            for name in ("seed", "difficulty", "arrangement")
            if getattr(self, name) != getattr(Deal, name)
        ]
        if self.shape:
            unusual.append(str(self.shape))
        # A later set avoids the patterns of those before it, so their size counts.
        resized = any(count != DECKS[deck].cards for deck, count in counts.items())
        if resized and self.sets != Deal.sets:
            unusual.append(str(self.counts))
        if not (counts and unusual):
            return ""
        chance = Chance("code", *unusual)
        return "".join(_CODE_LETTERS[chance.below(len(_CODE_LETTERS))] for _ in range(_CODE_LENGTH))

    def name_parts(self, cards: int) -> Iterator[str]:
        """What a file's name says besides the decks, so that other cards get another name."""
        if self.seed != Deal.seed:
            digest = hashlib.sha256(self.seed.encode(errors="surrogatepass")).hexdigest()[:8]
            yield self.seed if re.fullmatch(r"[a-z0-9_-]{1,24}", self.seed) else digest
        if self.count is not None:
            yield plural(cards, "card").replace(" ", "-")
        if self.difficulty != Deal.difficulty:
            yield self.difficulty
        if self.scattered:
            yield self.arrangement
        if self.shape:
            yield card_name(self.shape).replace(":", "-")
        if self.sets != Deal.sets:
            yield f"set-{self.sets}".lower()

    def caption_parts(self, words: Callable[..., str]) -> Iterator[str]:
        """What a sheet says besides the decks and the seed, to deal its cards again."""
        if not self.decks:
            return
        if self.count is not None:
            yield words("sheet.count", count=self.count)
        yield words("sheet.difficulty", level=self.difficulty)
        if self.scattered:
            yield f"{self.arrangement} {card_name(self.shape)}" if self.shape else self.arrangement
        if self.sets != Deal.sets:
            yield words("sheet.set", set=self.sets)

    @property
    def _usual_shape(self) -> Shape:
        return game_of(next(iter(self._shuffled(self.counts)))).shape

    @staticmethod
    def _shuffled(counts: dict[str, int]) -> dict[str, int]:
        return {deck: count for deck, count in counts.items() if is_shuffled(deck)}


def deck_counts(names: Sequence[str], count: int | None) -> dict[str, int]:
    """How many cards each deck gets."""
    counts: dict[str, int] = {}
    for name in names:
        for deck, share in _shared_out(members(name), count).items():
            counts[deck] = max(counts.get(deck, 0), share)
    return {deck: counts[deck] for deck in DECKS if counts.get(deck)}


def _shared_out(decks: Sequence[str], count: int | None) -> dict[str, int]:
    """In the decks' usual proportions. The largest remainders are rounded up."""
    usual = {deck: DECKS[deck].cards for deck in decks}
    if count is None:
        return usual
    whole = sum(usual.values())
    shares = {deck: size * count // whole for deck, size in usual.items()}
    by_remainder = sorted(decks, key=lambda deck: -(usual[deck] * count % whole))
    for deck in by_remainder[: count - sum(shares.values())]:
        shares[deck] += 1
    return shares


def looks_like_a_code(seed: str) -> bool:
    """Whether it may have been copied from a card, with or without the id. A word is not."""
    *card_id, code = seed.split() or [""]
    if not re.fullmatch(f"[{_CODE_LETTERS}]{{{_CODE_LENGTH}}}", code.upper()):
        return False
    if card_id:
        return bool(re.fullmatch(r"\S+-\d+", " ".join(card_id)))
    is_word = code.isalpha() and not code.isupper() and re.search("[aeuy]", code.lower())
    return not (is_word or code.isdigit())
