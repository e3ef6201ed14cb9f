"""Puts a print run's pages in order: rules, card sheets, answers, boxes."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from deckgen.core.progress import Progress, tracked
from deckgen.games.game import Pack
from deckgen.pipeline.print_run import PrintRun
from deckgen.pipeline.record import Record
from deckgen.pipeline.record_writing import deck_file
from deckgen.press.blocks import Block, Heading, Items, Together
from deckgen.press.box import Contents, box_pages
from deckgen.press.captions import Captions
from deckgen.press.document import Page, write_pdf
from deckgen.press.imposition import PageSetup
from deckgen.press.leaflet import leaflet_pages
from deckgen.press.sheets import Piece, Sheet, impose, placements, sheet_pages


@dataclass
class Booklet:
    """The pages of one PDF. `parts` says which page numbers hold what."""

    title: str
    setup: PageSetup
    record: Record
    pages: list[Page] = field(default_factory=list)
    parts: dict[str, range] = field(default_factory=dict)
    sheets: list[Sheet] = field(default_factory=list)

    @property
    def two_sided(self) -> bool:
        return self.setup.backing == "duplex"

    @property
    def paper_used(self) -> int:
        return (len(self.pages) + 1) // 2 if self.two_sided else len(self.pages)

    def add(self, part: str, pages: list[Page]) -> None:
        """Start a fresh sheet, so that fronts fall on odd pages whatever came before."""
        if not pages:
            return
        if self.two_sided and len(self.pages) % 2:
            self.pages.append(Page(self.setup.paper, lambda pen: None))
        first = self.parts[part].start if part in self.parts else len(self.pages) + 1
        self.pages += pages
        self.parts[part] = range(first, len(self.pages) + 1)

    @cached_property
    def deck_file(self) -> bytes:
        """The deck file. Tokens are no cards, so it leaves their places out."""
        ids = {card.id for card in self.record.cards}
        first = self.parts["cards"].start if self.sheets else 1
        placed = placements(self.sheets, self.setup, first)
        return deck_file(self.record, (each for each in placed if each.id in ids))

    def pdf(self, progress: Progress | None = None) -> bytes:
        pages = tracked(self.pages, "Drawing", len(self.pages), progress)
        return write_pdf(
            pages, self.title, self.setup.flip if self.two_sided else "", record=self.deck_file
        )


def compose(run: PrintRun, with_cards: bool = True) -> Booklet:
    """Without cards, it is the booklet of rules and tokens that goes beside an export."""
    request, setup, captions = run.request, run.request.setup, _captions(run)
    booklet = Booklet(request.title or f"deckgen {run.name}", setup, run.record)
    cards = [piece for pack in run.packs for piece in pack.pieces()] if with_cards else []
    booklet.sheets = impose([*cards, *_tokens(run)], setup)
    # The backs' file goes onto sheets that are already printed, so it holds nothing else.
    packs = [] if setup.backing == "backs" else run.packs

    for pack in packs if request.rules and not request.only else ():
        blocks = pack.game.rules(pack, [_printing_steps(pack, setup)] if with_cards else [])
        booklet.add("rules", leaflet_pages(blocks, "rules", captions))
    booklet.add("cards", list(sheet_pages(booklet.sheets, captions)))
    for pack in packs if request.answers else ():
        if key := pack.game.answer_key(pack):
            booklet.add("answers", leaflet_pages(key, "answers", captions))
    for pack in packs if request.box else ():
        contents = Contents(pack.shape, len(pack.cards), request.thickness)
        for page in box_pages(pack.game.cover(pack), contents, captions):
            booklet.add("box", [page])
    return booklet


def _captions(run: PrintRun) -> Captions:
    request, deal, words = run.request, run.request.deal, run.theme.words
    if deal is None:
        return Captions(run.name, request.seed, (), request.setup, run.theme)
    parts = [words("sheet.difficulty", level=deal.difficulty)]
    if deal.count is not None:
        parts.insert(0, words("sheet.count", count=deal.count))
    return Captions(",".join(deal.decks), request.seed, parts, request.setup, run.theme)


def _tokens(run: PrintRun) -> list[Piece]:
    """One lot serves all the games in a build, as they are played one at a time."""
    lots = [tokens for pack in run.packs if (tokens := pack.game.tokens(run.theme))]
    if not lots:
        return []
    piece, wanted = max(lots, key=lambda tokens: tokens.wanted)
    if run.request.tokens is not None:
        return [piece] * run.request.tokens
    return [] if run.request.only else [piece] * wanted


def _printing_steps(pack: Pack[Any], setup: PageSetup) -> Block:
    words = pack.theme.words
    backing = "by-hand" if setup.backing == "fronts" else setup.backing
    steps = (
        words("printing.scale"),
        words(f"printing.{backing}", flip=words(f"sheet.flip-{setup.flip}")),
        words("printing.cut-round" if pack.shape.round else "printing.cut"),
    )
    return Together([Heading(words("printing.heading")), Items(steps, numbered=True)])
