"""What the pipeline asks of a game."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from deckgen.core.shapes import Shape
from deckgen.core.tally import Tally
from deckgen.draw.sides import Side
from deckgen.press.blocks import Block
from deckgen.press.box import Cover
from deckgen.press.sheets import Piece
from deckgen.theme.theme import Look
from deckgen.theme.words import Words


class AnyCard(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def deck(self) -> str: ...


CardType = TypeVar("CardType", bound=AnyCard)


@dataclass(frozen=True)
class Pack:
    """What one game's rules and box need to know about the cards being printed."""

    counts: Mapping[str, int]
    shape: Shape
    look: Look
    words: Words
    title: str | None
    printing: Sequence[Block]


class Tokens(NamedTuple):
    piece: Piece
    wanted: int


class Game(ABC, Generic[CardType]):
    """`name` is the game's key in the language files, and `shape` its usual card."""

    name: str
    shape: Shape
    fewest_cards: int  # For two players to play at all.

    @abstractmethod
    def deal(self, counts: Mapping[str, int], seed: str, difficulty: str) -> Iterable[CardType]:
        """All of the game's decks in one build, from the number of cards that each gets."""

    @abstractmethod
    def fits(self, deck: str, shape: Shape) -> bool:
        """Whether the deck can be played on cards of this size."""

    @abstractmethod
    def audit(self, card: CardType, shape: Shape) -> list[str]:
        """Every reason why the card is illegal."""

    @abstractmethod
    def fairness(self, cards: Sequence[CardType]) -> Iterable[Tally]:
        """The measures of legal cards: of one deck, or of all the game's decks together."""

    @abstractmethod
    def to_record(self, card: CardType) -> dict[str, Any]:
        """What the deck file holds for the card, besides its id and deck."""

    @abstractmethod
    def from_record(self, card_id: str, deck: str, record: object) -> CardType: ...

    @abstractmethod
    def face(self, card: CardType, shape: Shape, look: Look) -> Side: ...

    @abstractmethod
    def back(self, card: CardType, shape: Shape, look: Look) -> Side: ...

    @abstractmethod
    def rules(self, pack: Pack) -> list[Block]: ...

    @abstractmethod
    def cover(self, pack: Pack) -> Cover: ...

    def answer_key(self, cards: Sequence[CardType], pack: Pack) -> list[Block]:
        return []

    def tokens(self, look: Look) -> Tokens | None:
        return None
