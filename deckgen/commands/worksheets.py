"""Worksheets: a different page for each child, and an answer key."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from deckgen.commands.handout import Handout
from deckgen.core.english import plural
from deckgen.core.errors import DeckgenError
from deckgen.core.fixes import Fix
from deckgen.core.shapes import paper_title
from deckgen.draw.fonts import BOLD
from deckgen.games.game import Worksheets
from deckgen.games.table import game_of
from deckgen.options.table import Options
from deckgen.pipeline.booklet import captions_of
from deckgen.pipeline.cards import require_playable_size
from deckgen.pipeline.request import NO_UPLOADS, Uploads, request_of
from deckgen.pipeline.theme import choose_theme
from deckgen.pipeline.type_notes import type_notes
from deckgen.press.blocks import Block, Columns, Heading, Text, Together
from deckgen.press.captions import Captions
from deckgen.press.document import About, Page
from deckgen.press.leaflet import leaflet_pages
from deckgen.press.worksheet import Question, worksheet_page
from deckgen.record.strangers import WORKSHEETS
from deckgen.theme.theme import Theme


def worksheets(options: Options, uploads: Uploads = NO_UPLOADS) -> Handout:
    # A copier makes greys of the colours, so symbols are on unless they are turned off.
    request = request_of(
        replace(
            options,
            symbols=options.symbols is not False,
            layout="fronts",
            from_file=None,
            count=None,
            set="A",
        ),
        uploads,
    )
    theme, notes = choose_theme(request)
    decks = list(request.deal.counts)
    require_playable_size(decks, request.card)
    captions = captions_of(request, theme, "")
    pages: list[Page] = []
    keys: list[Page] = []
    for game, own in groupby(decks, game_of):
        terms = request.deal.terms(game)._replace(shape=request.card or game.shape)
        if sheets := game.worksheets(list(own), request.options.copies, terms, theme):
            title = request.options.title or theme.words(f"{game.name}.title")
            pages += _pages(title, sheets, captions)
            keys += leaflet_pages(list(_key(title, sheets, theme)), "answers", captions)
    if not pages:
        raise DeckgenError("These decks have no worksheets.", "deck", [Fix("deck", kind="another")])
    name = "-".join(["+".join(request.deal.decks), *request.deal.name_parts(0), "worksheets"])
    advice = (
        f"It has {plural(len(pages), 'worksheet')}, and the answers from page {len(pages) + 1} on.",
        f"Print it on one side of {paper_title(request.setup.paper)} paper.",
    )
    about = About(request.options.title or name, WORKSHEETS, theme.words.code)
    return Handout(
        name,
        [*pages, *keys],
        about,
        options.output,
        advice,
        lambda: [*request.notes, *notes, *type_notes(request, theme)],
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
                    "centre" if each.answer_picture else "start",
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
