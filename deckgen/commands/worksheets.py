"""Worksheets: a different page for each child, and an answer key."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from deckgen.core.errors import DeckgenError
from deckgen.core.fixes import Fix
from deckgen.core.notes import Note
from deckgen.core.progress import Progress, tracked
from deckgen.draw.fonts import BOLD
from deckgen.games.game import Worksheets
from deckgen.games.table import game_of
from deckgen.options.table import Options
from deckgen.palette.model import Palette
from deckgen.pipeline.booklet import captions_of
from deckgen.pipeline.cards import require_playable_size
from deckgen.pipeline.request import request_of
from deckgen.pipeline.theme import choose_theme
from deckgen.press.blocks import Block, Columns, Heading, Text, Together
from deckgen.press.captions import Captions
from deckgen.press.document import Page, write_pdf
from deckgen.press.leaflet import leaflet_pages
from deckgen.press.worksheet import Question, worksheet_page
from deckgen.theme.theme import Theme


class Handout(NamedTuple):
    """`pdf` has the worksheets first, and the key from the page `key` on."""

    stem: str
    pdf: bytes
    key: int
    notes: list[Note]


def handout(
    options: Options, base: Palette | None = None, progress: Progress | None = None
) -> Handout:
    # A copier makes greys of the colours, so symbols are on unless they are turned off.
    request = request_of(
        replace(
            options,
            symbols=options.symbols is not False,
            layout="fronts",
            from_file=None,
            count=None,
            set="A",
        )
    )
    theme, notes = choose_theme(request, base)
    decks = list(request.deal.counts)
    require_playable_size(decks, request.card)
    captions = captions_of(request, theme, "")
    pages: list[Page] = []
    keys: list[Page] = []
    for game, own in groupby(decks, game_of):
        terms = request.deal.terms(game)._replace(shape=request.card or game.shape)
        if worksheets := game.worksheets(list(own), request.copies, terms, theme):
            title = request.title or theme.words(f"{game.name}.title")
            pages += _pages(title, worksheets, captions)
            keys += leaflet_pages(list(_key(title, worksheets, theme)), "answers", captions)
    if not pages:
        raise DeckgenError("These decks have no worksheets.", "deck", [Fix("deck", kind="another")])
    drawn = tracked([*pages, *keys], "Drawing", len(pages) + len(keys), progress)
    stem = "-".join(["+".join(request.deal.decks), *request.deal.name_parts(0), "worksheets"])
    return Handout(
        stem, write_pdf(drawn, f"deckgen {stem}"), len(pages) + 1, [*request.notes, *notes]
    )


def _pages(title: str, worksheets: Worksheets, captions: Captions) -> Iterator[Page]:
    for number, sheet in enumerate(worksheets.sheets, 1):
        label = captions.theme.words("worksheet.sheet", number=number)
        questions = [Question(each.question, each.picture) for each in sheet]
        yield worksheet_page(
            f"{title} · {label}",
            label,
            worksheets.instructions,
            questions,
            worksheets.columns,
            captions,
        )


def _key(title: str, worksheets: Worksheets, theme: Theme) -> Iterator[Block]:
    words = theme.words
    yield Heading(f"{title} · {words('worksheet.key')}")
    yield Text(words("worksheet.key-note"))
    for number, sheet in enumerate(worksheets.sheets, 1):
        cells: list[list[Block]] = [
            [
                *([each.answer_picture] if each.answer_picture else []),
                Text(
                    f"{BOLD}{place}){BOLD} {each.answer}",
                    "centre" if each.answer_picture else "left",
                ),
            ]
            for place, each in enumerate(sheet, 1)
        ]
        yield Together(
            [
                Heading(words("worksheet.sheet", number=number)),
                Columns(cells, worksheets.answer_width),
            ]
        )
