"""A deck's pages in order, first for card stock and then for plain paper."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby
from typing import Any

from deckgen.core.i18n import N_, _
from deckgen.core.iteration import Progress, with_progress
from deckgen.core.notes import Fix, Notes, Notice
from deckgen.core.sizes import paper_title
from deckgen.draw.pdf import Metadata, write_pdf
from deckgen.draw.pen import Page
from deckgen.games.game import Pack
from deckgen.games.table import GAME_OF, Card
from deckgen.options.fields import write_ranges
from deckgen.pipeline.cards import name_of
from deckgen.pipeline.deal_command import deal_command
from deckgen.pipeline.preflight import preflight
from deckgen.pipeline.request import Request, file_refs
from deckgen.press.blocks import Block, Command
from deckgen.press.leaflet import leaflet_pages
from deckgen.press.marks import Captions
from deckgen.press.sheets import Piece, Sheet, impose, placements, sheet_pages
from deckgen.record.model import Record
from deckgen.record.write import deck_file
from deckgen.theme.theme import Theme

_ON_CARD, _ON_PAPER = ("rules", "cards", "box"), ("answers", "leaflet")

Section = list[Page]  # It starts on a fresh sheet.


class Booklet:
    """The pages of one PDF. Without cards, it has the rules and tokens that go beside an export."""

    def __init__(
        self,
        request: Request,
        cards: Sequence[Card],
        packs: Sequence[Pack[Any]],
        notes: Notes,
        with_cards: bool = True,
    ) -> None:
        self.request, self._cards, self._packs, self._notes = request, cards, packs, notes
        self._theme = packs[0].theme
        self._captions = captions_of(request, self._theme, name_of(cards), request.code)
        self.pages: list[Page] = []
        self.parts: dict[str, range] = {}  # Which page numbers hold what.
        self.sheets = list(self._impose(with_cards))
        notes.add(*preflight(self.sheets, request.setup))
        self._compose(with_cards)

    @property
    def two_sided(self) -> bool:
        return self.request.setup.layout == "duplex"

    @property
    def paper_used(self) -> int:
        return (len(self.pages) + 1) // 2 if self.two_sided else len(self.pages)

    @property
    def plain_from(self) -> int:
        """The first page that needs no card stock, or zero if all do."""
        return next((self.parts[part].start for part in _ON_PAPER if part in self.parts), 0)

    @property
    def token_pages(self) -> list[int]:
        """The pages that hold only tokens."""
        pages = self.parts.get("cards", range(0))
        sheets = (sheet for sheet in self.sheets for _side in range(len(pages) // len(self.sheets)))
        return [page for page, sheet in zip(pages, sheets, strict=True) if sheet.is_optional]

    @cached_property
    def deck_file(self) -> bytes:
        """The deck file. Tokens are no cards, so it leaves their places out."""
        request, cards, palette = self.request, self._cards, self._theme.palette
        files = file_refs(request.files)
        record = Record(request.deal, request.code, cards, palette, request.options, files)
        ids = {card.id for card in cards}
        first = self.parts["cards"].start if self.sheets else 1
        placed = placements(self.sheets, request.setup, first)
        return deck_file(record, (each for each in placed if each.id in ids))

    def pdf(self, progress: Progress | None = None) -> bytes:
        words = self._theme.words
        games = dict.fromkeys(words(f"{pack.game.name}.title") for pack in self._packs)
        flip = self.request.setup.flip if self.two_sided else ""
        title = self.request.options.title or ", ".join(games)
        metadata = Metadata(title, words("subjects.cards"), words.code, flip)
        pages = with_progress(self.pages, "Drawing", len(self.pages), progress)
        return write_pdf(pages, metadata, record=self.deck_file)

    def _impose(self, with_cards: bool) -> Iterator[Sheet]:
        for _letter, group in groupby(self._packs, lambda pack: pack.cards[0].set):
            packs = list(group)
            cards = [piece for pack in packs for piece in pack.pieces()] if with_cards else []
            yield from impose(cards, self.request.setup, _tokens(packs, self.request))

    def _compose(self, with_cards: bool) -> None:
        request, captions, words = self.request, self._captions, self._theme.words
        # The backs' file goes onto sheets that are already printed, so it holds nothing else.
        packs = [] if request.setup.layout == "backs" else self._packs
        with_rules = request.options.rules and not request.options.only
        parts: dict[str, list[Section]] = {part: [] for part in (*_ON_CARD, *_ON_PAPER)}
        parts["cards"] = [list(sheet_pages(self.sheets, captions))]
        if request.options.answers and packs:
            parts["answers"] = self._answer_keys()
        if request.options.box:
            from deckgen.pipeline.box import box_and_leaflet_pages

            for pack in packs:
                boxes, leaflets = box_and_leaflet_pages(
                    pack, request, captions, with_rules, self._notes
                )
                parts["box"] += [_with_bookmarks([page], *pack.headings) for page in boxes]
                parts["leaflet"] += [_with_bookmarks(pages, *pack.headings) for pages in leaflets]
        elif request.options.sleeves:
            self._notes.add(
                Notice(_("Sleeves only size the box, if there is one."), Fix("box", True))
            )

        rules = list(self._rules(packs)) if with_rules else []
        command = Command(deal_command(request, self._theme) if rules else ())
        # The printing steps name pages, whose numbers their own length may change.
        self._paginate(parts)
        while True:
            steps = self._printing_steps() if with_cards and rules else []
            parts["rules"] = []
            for game, blocks in rules:
                above = [] if parts["rules"] else steps
                pages = leaflet_pages([*blocks, command], "rules", captions, above)
                parts["rules"].append(_with_bookmarks(pages, words(f"{game}.title")))
            self._paginate(parts)
            if not steps or steps == self._printing_steps():
                break

    def _paginate(self, parts: dict[str, list[Section]]) -> None:
        """Start each section on a fresh sheet, so that fronts fall on odd pages."""
        self.pages, self.parts = [], {}
        for part, sections in parts.items():
            for pages in filter(None, sections):
                if self.two_sided and len(self.pages) % 2:
                    self.pages.append(Page(self.request.setup.paper, lambda pen: None))
                first = self.parts[part].start if part in self.parts else len(self.pages) + 1
                self.pages += _with_bookmarks(pages, self._theme.words(f"parts.{part}"))
                self.parts[part] = range(first, len(self.pages) + 1)

    def _answer_keys(self) -> list[Section]:
        keys = [
            _with_bookmarks(leaflet_pages(key, "answers", self._captions), *pack.headings)
            for pack in self._packs
            if (key := pack.game.answer_key(pack))
        ]
        if not keys:
            self._notes.add(_("These decks have no answer key."))
        return keys

    def _rules(self, packs: Sequence[Pack[Any]]) -> Iterator[tuple[str, list[Block]]]:
        """Yield each game's rules once, also of a game that is played with another's cards."""
        present = {pack.game.name for pack in packs}
        for game, pack in {pack.game: pack for pack in packs}.items():
            yield game.name, game.rules(pack, brief=False)
            for name, blocks in game.other_rules(pack, brief=False).items():
                if name not in present:
                    yield name, blocks
                    continue
                cause = N_(
                    "{other} can be played with the {game} deck, so you can skip the {other} deck."
                )
                self._notes.add(_(cause, other=GAME_OF[name].title, game=game.title))

    def _printing_steps(self) -> list[str]:
        words, setup = self._theme.words, self.request.setup
        layout = "by-hand" if setup.layout == "fronts" else setup.layout
        cutting = "cut" if setup.marks in ("crosses", "edges", "lines") else "cut-by-tool"
        if cutting == "cut" and any(pack.shape.round for pack in self._packs):
            cutting = "cut-round"
        flip = words(f"sheet.flip-{setup.flip}")
        how = words(f"printing.{layout}", flip=flip, pages=write_ranges(self.parts["cards"]))
        if self.two_sided:
            how += f" {words('printing.one-sided')}"
        scale = words("printing.scale", paper=paper_title(setup.paper))
        if "box" in self.parts:
            how += f" {words('printing.optional', page=self.parts['box'].start)}"
        if first := self.plain_from:
            how += f" {words('printing.plain', page=first)}"
        cut = words(f"printing.{cutting}")
        if pages := self.token_pages:
            cut += f" {words('printing.token-pages', pages=write_ranges(pages))}"
        elif any(sheet.tokens for sheet in self.sheets):
            cut += f" {words('printing.tokens')}"
        return [scale, how, cut]


def _with_bookmarks(pages: Sequence[Page], *headings: str) -> Section:
    return [page.under(*headings) for page in pages]


def captions_of(request: Request, theme: Theme, name: str, code: str = "") -> Captions:
    """Return the sheets' captions. `name` stands in for the decks if the record lacks them."""
    deal = request.deal
    parts = list(deal.caption_parts(theme.words))
    if code:
        parts.append(theme.words("sheet.code", code=code))
    return Captions(",".join(deal.decks) or name, deal.seed, parts, request.setup, theme)


def _tokens(packs: Sequence[Pack[Any]], request: Request) -> list[Piece]:
    """Return one lot of tokens for all the games of a set, as they are played one at a time."""
    lots = [tokens for pack in packs if (tokens := pack.game.tokens(pack.theme))]
    if not lots:
        return []
    piece, wanted = max(lots, key=lambda tokens: tokens.wanted)
    piece = piece._replace(headings=(*filter(None, [packs[0].set_name]), *piece.headings))
    if request.options.tokens is not None:
        return [piece] * request.options.tokens
    return [] if request.options.only else [piece] * wanted
