"""The API's deck: audited cards, which write themselves in any format."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, Any

from deckgen.core.errors import DeckgenError, choose, plural, quote
from deckgen.core.file_types import data_uri
from deckgen.core.i18n import N_, _
from deckgen.core.iteration import Progress
from deckgen.core.sizes import Shape
from deckgen.draw.pen import Side
from deckgen.games.table import Card
from deckgen.options.merging import resolve
from deckgen.options.table import OPTIONS
from deckgen.pipeline.build import Built, build
from deckgen.pipeline.cards import name_of
from deckgen.pipeline.request import Request
from deckgen.pipeline.selection import select

if TYPE_CHECKING:
    from deckgen.export.run import Exported

_NOTEBOOK_CARDS = 12


class Deck:
    """Audited cards with their look. `deckgen.deal` and `deckgen.load` make one."""

    def __init__(
        self, request: Request, progress: Progress | None = None, cards: Sequence[Card] = ()
    ) -> None:
        self._request, self._run = request, build(request, progress, cards)
        self.cards = self._run.cards

    @property
    def seed(self) -> str:
        return self._request.deal.seed

    @property
    def colour_names(self) -> dict[str, str]:
        """What the pages call each of the five colours that cards name."""
        words, names = self._run.theme.words, self._run.theme.palette.names
        return {slot: words.colour(name) for slot, name in names.items()}

    @property
    def notes(self) -> tuple[str, ...]:
        """Warnings, and choices that were made."""
        return tuple(self._run.notes)

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the request and the cards. Fonts and pages are made again from them."""
        return Deck, (self._request, None, self.cards)

    def __len__(self) -> int:
        return len(self.cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Deck) and self._request == other._request

    def __hash__(self) -> int:
        return hash(self.cards)

    def __contains__(self, card: object) -> bool:
        try:
            return bool(self[card]) if isinstance(card, str) else card in self.cards
        except DeckgenError:
            return False

    def __getitem__(self, card_id: str) -> Card:
        """Return a card by its id, which may be written in any way that `only` takes."""
        if not isinstance(card_id, str):
            raise TypeError("Give a card's id, such as card.id. deck.cards has them in order.")
        if card := self._by_id.get(card_id.upper()):
            return card
        found = select(self.cards, OPTIONS["only"].read(card_id), self._request.code)
        if len(found) != 1:
            raise DeckgenError(
                _("{id} names {count} cards. Give one id.", id=quote(card_id), count=len(found))
            )
        return found[0]

    def pdf(self) -> bytes:
        """Return the same bytes as a build writes."""
        return self._run.pdf()

    def svg(self, card_id: str, side: str = "front") -> str:
        from deckgen.export.images import side_svg

        art, shape = self._side(card_id, side)
        title = f"{self[card_id].id}-{side.lower()}"
        return side_svg(art, shape, self._request.setup.bleed, title).decode()

    def png(self, card_id: str, side: str = "front", dpi: int = 300) -> bytes:
        from deckgen.export.images import side_png

        return side_png(*self._side(card_id, side), self._request.setup.bleed, dpi)

    def save(self, output: str | PathLike[str] | None = None) -> Built:
        """Write the PDF and the deck file: to `output`, or else where the options say."""
        return self._run.save(output)

    def export(
        self, kind: str, folder: str | PathLike[str] | None = None, **choices: Any
    ) -> "Exported":
        """Export as `deckgen export KIND` does, by default to a folder in the options' output."""
        from deckgen.export.run import export, make_writer

        writer = make_writer(kind, choices)
        request = self._request
        if not request.record:  # Its finish was a build's, unless it was chosen.
            request = request.with_options(finish=resolve(writer.command, request.given).finish)
        return export(build(request, self._run.progress, self.cards), writer, folder)

    def __repr__(self) -> str:
        return f"<Deck {name_of(self.cards)}: {plural(len(self), 'card')}, seed {self.seed!r}>"

    def _repr_html_(self) -> str:
        """Show the first few faces in a notebook."""
        from html import escape

        pictures = (
            f'<img alt="{escape(card.id)}" height="160" style="height:160px;margin:4px" '
            f'src="{data_uri("png", self.png(card.id, dpi=100))}">'
            for card in self.cards[:_NOTEBOOK_CARDS]
        )
        return f"<p>{escape(repr(self).strip('<>'))}</p><div>{''.join(pictures)}</div>"

    @cached_property
    def _by_id(self) -> dict[str, Card]:
        return {card.id: card for card in self.cards}

    def _side(self, card_id: str, side: str) -> tuple[Side, Shape]:
        card = self[card_id]
        # Packs of one game differ only in their cards, so any of them draws this one.
        piece = next(pack for pack in self._run.packs if card.deck in pack.counts).piece(card)
        is_front = choose(N_("side"), side, ("front", "back")) == "front"
        return piece.front if is_front else piece.back, piece.shape
