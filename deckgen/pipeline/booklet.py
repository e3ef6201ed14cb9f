"""Puts a print run's pages in order: first all for card stock, and then all for plain paper."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import Any

from deckgen.core.fixes import Fix
from deckgen.core.notes import Note, Remark
from deckgen.core.progress import Progress, tracked
from deckgen.core.shapes import paper_title
from deckgen.games.game import Pack
from deckgen.games.table import title_of
from deckgen.pipeline.print_run import PrintRun
from deckgen.pipeline.request import Request
from deckgen.press.blocks import Block
from deckgen.press.captions import Captions
from deckgen.press.document import About, Page, write_pdf
from deckgen.press.imposition import PageSetup
from deckgen.press.leaflet import leaflet_pages
from deckgen.press.preflight import preflight
from deckgen.press.sheets import Piece, Sheet, impose, placements, sheet_pages
from deckgen.record.model import Record
from deckgen.record.write import deck_file
from deckgen.theme.theme import Theme
from deckgen.theme.words import Words

_ON_CARD, _ON_PAPER = ("rules", "cards", "box"), ("answers", "leaflet")

Runs = list[list[Page]]  # Each starts on a fresh sheet.


@dataclass(eq=False)
class Booklet:
    """The pages of one PDF. `parts` says which page numbers hold what."""

    title: str
    words: Words
    setup: PageSetup
    record: Record
    pages: list[Page] = field(default_factory=list)
    parts: dict[str, range] = field(default_factory=dict)
    sheets: list[Sheet] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)

    @property
    def two_sided(self) -> bool:
        return self.setup.backing == "duplex"

    @property
    def paper_used(self) -> int:
        return (len(self.pages) + 1) // 2 if self.two_sided else len(self.pages)

    @property
    def plain_from(self) -> int:
        """The first page that needs no card stock, or zero if all do."""
        return next((self.parts[part].start for part in _ON_PAPER if part in self.parts), 0)

    def fill(self, parts: dict[str, Runs]) -> None:
        self.pages, self.parts = [], {}
        for part, runs in parts.items():
            for pages in runs:
                self._add(part, pages)

    def _add(self, part: str, pages: list[Page]) -> None:
        """Start a fresh sheet, so that fronts fall on odd pages whatever came before."""
        if not pages:
            return
        if self.two_sided and len(self.pages) % 2:
            self.pages.append(Page(self.setup.paper, lambda pen: None))
        heading = self.words(f"parts.{part}")
        first = self.parts[part].start if part in self.parts else len(self.pages) + 1
        self.pages += [page.under(heading) for page in pages]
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
        about = About(
            self.title, language=self.words.code, flip=self.setup.flip if self.two_sided else ""
        )
        return write_pdf(pages, about, record=self.deck_file)


def compose(run: PrintRun, with_cards: bool = True) -> Booklet:
    """Without cards, it is the booklet of rules and tokens that goes beside an export."""
    request, options, setup = run.request, run.request.options, run.request.setup
    captions = captions_of(request, run.theme, run.name, run.code)
    booklet = Booklet(run.title, run.theme.words, setup, run.record)
    for _, group in groupby(run.packs, lambda pack: pack.cards[0].set):
        packs = list(group)
        cards = [piece for pack in packs for piece in pack.pieces()] if with_cards else []
        booklet.sheets += impose(cards, setup, _tokens(packs, request))
    booklet.notes += preflight(booklet.sheets, setup)
    # The backs' file goes onto sheets that are already printed, so it holds nothing else.
    packs = [] if setup.backing == "backs" else run.packs
    with_rules = options.rules and not options.only
    parts: dict[str, Runs] = {part: [] for part in (*_ON_CARD, *_ON_PAPER)}
    parts["cards"] = [list(sheet_pages(booklet.sheets, captions))]
    if options.answers and packs:
        parts["answers"] = _answers(packs, captions, booklet.notes)
    if options.box:
        parts["box"], parts["leaflet"] = _boxes(packs, request, captions, with_rules, booklet.notes)
    elif request.sleeves:
        booklet.notes.append(Remark("Sleeves only size the box. To get one,", Fix("box", True)))
    rules = list(_rules(packs, booklet)) if with_rules else []
    # The printing steps name pages, whose numbers their own length may change.
    while True:
        steps = _printing_steps(run, booklet) if with_cards and rules else []
        parts["rules"] = []
        for game, blocks in rules:
            pages = leaflet_pages(blocks, "rules", captions, [] if parts["rules"] else steps)
            parts["rules"].append([page.under(run.theme.words(f"{game}.title")) for page in pages])
        booklet.fill(parts)
        if not steps or steps == _printing_steps(run, booklet):
            break
    booklet.notes = list(dict.fromkeys(booklet.notes))  # Every set would say the same.
    return booklet


def _answers(packs: Sequence[Pack[Any]], captions: Captions, notes: list[Note]) -> Runs:
    runs = [
        [page.under(*pack.headings) for page in leaflet_pages(key, "answers", captions)]
        for pack in packs
        if (key := pack.game.answer_key(pack))
    ]
    if not runs:
        notes.append("These decks have no answer key.")
    return runs


def _boxes(
    packs: Sequence[Pack[Any]],
    request: Request,
    captions: Captions,
    with_rules: bool,
    notes: list[Note],
) -> tuple[Runs, Runs]:
    """The boxes, and their leaflets."""
    from deckgen.pipeline.box import boxed

    boxes: Runs = []
    leaflets: Runs = []
    for pack in packs:
        nets, sheets, remarks = boxed(pack, request, captions, with_rules)
        notes += remarks
        boxes += [[page.under(*pack.headings)] for page in nets]
        leaflets += [[page.under(*pack.headings) for page in pages] for pages in sheets]
    return boxes, leaflets


def _rules(packs: Sequence[Pack[Any]], booklet: Booklet) -> Iterator[tuple[str, list[Block]]]:
    """Each game's rules once, also of a game that is played with another one's cards."""
    present = {pack.game.name for pack in packs}
    for pack in {pack.game: pack for pack in packs}.values():
        yield pack.game.name, pack.game.rules(pack, brief=False)
        for name, blocks in pack.game.other_rules(pack, brief=False).items():
            booklet.notes.append(
                f"{title_of(name)} can be played with the {title_of(pack.game.name)} deck, "
                f"so you can skip the {title_of(name)} deck."
            )
            if name not in present:
                yield name, blocks


def captions_of(request: Request, theme: Theme, name: str, code: str = "") -> Captions:
    """`name` stands in for the decks as they were typed, if the record does not have those."""
    deal = request.deal
    parts = list(deal.caption_parts(theme.words))
    if code:
        parts.append(theme.words("sheet.code", code=code))
    return Captions(",".join(deal.decks) or name, deal.seed, parts, request.setup, theme)


def _tokens(packs: Sequence[Pack[Any]], request: Request) -> list[Piece]:
    """One lot serves all the games of a set, as they are played one at a time."""
    lots = [tokens for pack in packs if (tokens := pack.game.tokens(pack.theme))]
    if not lots:
        return []
    piece, wanted = max(lots, key=lambda tokens: tokens.wanted)
    piece = piece._replace(headings=(*filter(None, [packs[0].set_name]), *piece.headings))
    if request.options.tokens is not None:
        return [piece] * request.options.tokens
    return [] if request.options.only else [piece] * wanted


def _printing_steps(run: PrintRun, booklet: Booklet) -> list[str]:
    words, setup = run.theme.words, run.request.setup
    backing = "by-hand" if setup.backing == "fronts" else setup.backing
    cutting = "cut" if setup.marks in ("crosses", "edges", "lines") else "cut-by-tool"
    if cutting == "cut" and any(pack.shape.round for pack in run.packs):
        cutting = "cut-round"
    how = words(f"printing.{backing}", flip=words(f"sheet.flip-{setup.flip}"))
    scale = words("printing.scale", paper=paper_title(setup.paper))
    if "box" in booklet.parts:
        how += f" {words('printing.optional', page=booklet.parts['box'].start)}"
    if first := booklet.plain_from:
        how += f" {words('printing.plain', page=first)}"
    return [scale, how, words(f"printing.{cutting}")]
