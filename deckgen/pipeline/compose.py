"""Puts a job's pages in order: rules, card sheets, answers, boxes."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Any

from deckgen.core.lengths import read_length, read_offset
from deckgen.core.progress import Progress, tracked
from deckgen.core.shapes import read_paper
from deckgen.games.game import Game, Pack
from deckgen.pipeline.options import Options
from deckgen.pipeline.print_run import PrintRun
from deckgen.pipeline.record import Record
from deckgen.pipeline.record_writing import deck_file
from deckgen.press.blocks import Heading, Items, Together
from deckgen.press.box import Contents, box_pages
from deckgen.press.captions import Captions
from deckgen.press.document import Page, write_pdf
from deckgen.press.imposition import PageSetup
from deckgen.press.leaflet import leaflet_pages
from deckgen.press.sheets import Piece, Sheet, impose, placements, sheet_pages
from deckgen.theme.words import Words, load_words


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
        return self.setup.layout == "duplex"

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


def setup_of(options: Options) -> PageSetup:
    return PageSetup(
        read_paper(options.paper),
        options.layout,
        options.flip,
        read_length(str(options.bleed)),
        read_length(str(options.margin)),
        read_offset(str(options.back_offset)),
    )


def compose(run: PrintRun, with_cards: bool = True) -> Booklet:
    """Without cards, it is the booklet of rules and tokens that goes beside an export."""
    options, look = run.options, run.record.look
    setup, words = setup_of(options), load_words(options.lang)
    captions = _captions(run, setup, words)
    booklet = Booklet(options.title or f"deckgen {run.name}", setup, run.record)
    cards = chain.from_iterable(map(run.pieces, run.by_game)) if with_cards else ()
    booklet.sheets = impose(chain(cards, _tokens(run)), setup)
    # The backs' file goes onto sheets that are already printed, so it holds nothing else.
    games = {} if setup.layout == "backs" else run.by_game
    packs = {game: _pack(run, game, setup, words, with_cards) for game in games}

    for game, pack in packs.items():
        if options.rules and not options.only:
            booklet.add("rules", leaflet_pages(game.rules(pack), "rules", look, captions))
    booklet.add("cards", list(sheet_pages(booklet.sheets, captions)))
    for game, pack in packs.items():
        if options.answers and (key := game.answer_key(games[game], pack)):
            booklet.add("answers", leaflet_pages(key, "answers", look, captions))
    for game, pack in packs.items():
        if options.box:
            contents = Contents(pack.shape, len(games[game]), read_length(str(options.thickness)))
            for page in box_pages(game.cover(pack), contents, look, captions):
                booklet.add("box", [page])
    return booklet


def _captions(run: PrintRun, setup: PageSetup, words: Words) -> Captions:
    seed, deal = run.record.seed, run.record.deal
    if deal is None:
        return Captions(run.name, seed, (), setup, words)
    parts = [words("sheet.difficulty", level=deal.difficulty)]
    if deal.count is not None:
        parts.insert(0, words("sheet.count", count=deal.count))
    return Captions(",".join(deal.decks), seed, parts, setup, words)


def _tokens(run: PrintRun) -> list[Piece]:
    """One set serves all the games in a build, as they are played one at a time."""
    sets = [tokens for game in run.by_game if (tokens := game.tokens(run.record.look))]
    if not sets:
        return []
    piece, wanted = max(sets, key=lambda tokens: tokens.wanted)
    if run.options.tokens is not None:
        return [piece] * run.options.tokens
    return [] if run.options.only else [piece] * wanted


def _pack(run: PrintRun, game: Game[Any], setup: PageSetup, words: Words, with_cards: bool) -> Pack:
    shape = run.shape(game)
    counts = Counter(card.deck for card in run.by_game[game])
    layout = "by-hand" if setup.layout == "fronts" else setup.layout
    steps = (
        words("printing.scale"),
        words(f"printing.{layout}", flip=words(f"sheet.flip-{setup.flip}")),
        words("printing.cut-round" if shape.round else "printing.cut"),
    )
    printing = Together([Heading(words("printing.heading")), Items(steps, numbered=True)])
    return Pack(
        {deck: counts[deck] for deck in run.decks if deck in counts},
        shape,
        run.record.look,
        words,
        run.options.title,
        [printing] if with_cards else [],
    )
