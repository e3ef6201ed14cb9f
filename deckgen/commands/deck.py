"""A deck as a value: audited cards, which write themselves in any format."""

from collections.abc import Iterator
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, Any

from deckgen.commands.build import Built, build
from deckgen.core.english import plural
from deckgen.core.errors import DeckgenError, choose, quote
from deckgen.core.progress import Progress
from deckgen.core.shapes import Shape
from deckgen.draw.sides import Side
from deckgen.options.table import Options
from deckgen.pipeline.booklet import Booklet, compose
from deckgen.pipeline.only import select
from deckgen.pipeline.print_run import PrintRun, prepare
from deckgen.pipeline.request import NO_UPLOADS, Uploads, request_of

if TYPE_CHECKING:
    from deckgen.export.format import Exported

_SHOWN = 12  # Cards, in a notebook.


class Deck:
    """Audited cards with their look. `deckgen.deal` and `deckgen.load` make one."""

    def __init__(self, run: PrintRun, progress: Progress | None = None) -> None:
        self._run, self._progress = run, progress

    @cached_property
    def cards(self) -> tuple[Any, ...]:
        """Frozen values, with the deck file's names for their fields."""
        return tuple(self._run.cards)

    @property
    def seed(self) -> str:
        return self._run.request.deal.seed

    @property
    def colour_names(self) -> dict[str, str]:
        """What the pages call each of the five colours that cards name."""
        theme = self._run.theme
        return {slot: theme.words.colour(name) for slot, name in theme.palette.names.items()}

    @property
    def notes(self) -> tuple[str, ...]:
        """Warnings, and choices that were made."""
        return tuple(self._run.notes)

    def __len__(self) -> int:
        return len(self.cards)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.cards)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Deck) and self._run.request == other._run.request

    def __hash__(self) -> int:
        return hash(self.cards)

    def __contains__(self, card: object) -> bool:
        try:
            return bool(self[card]) if isinstance(card, str) else card in self.cards
        except DeckgenError:
            return False

    def __getitem__(self, card_id: str) -> Any:
        """The id may be written in any way that `only` takes."""
        if not isinstance(card_id, str):
            raise TypeError("Give a card's id, such as card.id. deck.cards has them in order.")
        if card := self._by_id.get(card_id.upper()):
            return card
        found = select(self.cards, Options(only=card_id).only)
        if len(found) != 1:
            raise DeckgenError(f"{quote(card_id)} names {len(found)} cards. Give one id.")
        return found[0]

    def pdf(self) -> bytes:
        """The same bytes as a build writes."""
        return self._booklet.pdf(self._progress)

    def svg(self, card_id: str, side: str = "front") -> str:
        from deckgen.export.images import side_svg

        title = f"{self[card_id].id}-{side.lower()}"
        return side_svg(*self._side(card_id, side), self._run.request.setup.bleed, title).decode()

    def png(self, card_id: str, side: str = "front", dpi: int = 300) -> bytes:
        from deckgen.commands.export import read_dpi
        from deckgen.export.images import side_png

        return side_png(*self._side(card_id, side), self._run.request.setup.bleed, read_dpi(dpi))

    def save(self, output: str | PathLike[str] | None = None) -> Built:
        """Write the PDF and the deck file: to `output`, or else where the options say."""
        output = self._run.request.options.output if output is None else output
        return build(self._run, self._booklet, output, self._progress)

    def export(
        self, kind: str, folder: str | PathLike[str] | None = None, **choices: Any
    ) -> "Exported":
        """As `deckgen export KIND` does. Without a folder, it makes one in the options' output."""
        from deckgen.commands.export import format_of
        from deckgen.export.format import export

        output = self._run.request.options.output if folder is None else folder
        return export(format_of(kind, choices), self._run, output, folder is None, self._progress)

    def __repr__(self) -> str:
        return f"<Deck {self._run.name}: {plural(len(self), 'card')}, seed {self.seed!r}>"

    def _repr_html_(self) -> str:
        """A notebook shows the first few faces."""
        import base64
        import html

        pictures = (
            f'<img alt="{html.escape(card.id)}" height="160" style="height:160px;margin:4px" '
            f'src="data:image/png;base64,{base64.b64encode(self.png(card.id, dpi=100)).decode()}">'
            for card in self.cards[:_SHOWN]
        )
        return f"<p>{html.escape(repr(self).strip('<>'))}</p><div>{''.join(pictures)}</div>"

    @cached_property
    def _booklet(self) -> Booklet:
        return compose(self._run)

    @cached_property
    def _by_id(self) -> dict[str, Any]:
        return {card.id: card for card in self.cards}

    def _side(self, card_id: str, side: str) -> tuple[Side, Shape]:
        card = self[card_id]
        # Packs of one game differ only in their cards, so any of them draws this one.
        piece = next(pack for pack in self._run.packs if card.deck in pack.counts).piece(card)
        is_front = choose("side", side, ("front", "back")) == "front"
        return piece.front if is_front else piece.back, piece.shape


def deal(options: Options, progress: Progress | None = None, uploads: Uploads = NO_UPLOADS) -> Deck:
    return Deck(prepare(request_of(options, uploads), progress), progress)
