"""What the pipeline asks of a game."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from deckgen.core.shapes import Shape
from deckgen.core.tally import Tally
from deckgen.draw.sides import Side
from deckgen.press.blocks import Block
from deckgen.press.box import Cover
from deckgen.press.sheets import Piece
from deckgen.theme.theme import Theme


class AnyCard(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def deck(self) -> str: ...


CardType = TypeVar("CardType", bound=AnyCard)


@dataclass(frozen=True)
class Pack(Generic[CardType]):
    """One game's cards as they are printed, which its rules and its box describe."""

    game: "Game[CardType]"
    cards: Sequence[CardType]
    shape: Shape
    theme: Theme
    title: str | None

    @cached_property
    def counts(self) -> Mapping[str, int]:
        return Counter(card.deck for card in self.cards)

    def piece(self, card: CardType) -> Piece:
        face = self.game.face(card, self.shape, self.theme)
        return Piece(card.id, self.shape, face, self.game.back(card, self.shape, self.theme))

    def pieces(self) -> list[Piece]:
        return list(map(self.piece, self.cards))


class Spot(NamedTuple):
    """Something to click on a face. Measures are shares of the card's width and height."""

    x: float
    y: float
    size: float
    name: str
    points_at: int
    right: bool


class Trial(NamedTuple):
    """A puzzle to try on screen: the back that sets the task, and the face to search."""

    task: str
    prompt: str
    back: Side
    face: Side
    spots: Sequence[Spot]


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
    def face(self, card: CardType, shape: Shape, theme: Theme) -> Side: ...

    @abstractmethod
    def back(self, card: CardType, shape: Shape, theme: Theme) -> Side: ...

    @abstractmethod
    def rules(self, pack: Pack[CardType], brief: bool) -> list[Block]:
        """`brief` rules are for the small leaflet in the box."""

    def other_rules(self, pack: Pack[CardType], brief: bool) -> dict[str, list[Block]]:
        """The rules of other games that these cards can play, by the games' names."""
        return {}

    @abstractmethod
    def cover(self, pack: Pack[CardType]) -> Cover: ...

    @abstractmethod
    def specimens(self, theme: Theme) -> list[Side]:
        """A few sides of the usual shape that show a palette off."""

    def trial(self, pack: Pack[CardType], index: int) -> Trial | None:
        return None

    def answer_key(self, pack: Pack[CardType]) -> list[Block]:
        return []

    def tokens(self, theme: Theme) -> Tokens | None:
        return None
