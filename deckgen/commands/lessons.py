"""Worksheets and slides: each game's exercises at a level, for a child or for a whole class."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from deckgen.class_list.read import Child, read_class
from deckgen.commands.handout import HandoutPages
from deckgen.core.errors import DeckgenError, error_context, plural
from deckgen.core.notes import Fix, Notes, Notice
from deckgen.core.sizes import paper_title
from deckgen.draw.pdf import SLIDES, WORKSHEETS, Metadata
from deckgen.draw.pen import Page
from deckgen.games.table import GAME_OF, deck_counts
from deckgen.options.table import MOST_CARDS
from deckgen.pipeline.booklet import captions_of
from deckgen.pipeline.cards import require_playable_size
from deckgen.pipeline.request import Request
from deckgen.pipeline.theme import playable_theme
from deckgen.press.blocks import Block, Heading, Text
from deckgen.press.content import Lesson
from deckgen.press.leaflet import leaflet_pages
from deckgen.press.slides import slide_pages
from deckgen.press.worksheet import Worksheet, key_entries, worksheet_pages
from deckgen.theme.theme import Theme


def compose_worksheets(request: Request, notes: Notes) -> HandoutPages:
    theme = playable_theme(request, notes)
    children = _children(request, theme, notes)
    for_teacher = captions_of(request, theme, "")
    level = theme.words("sheet.difficulty", level=request.deal.difficulty)  # No child is told it.
    for_child = for_teacher._replace(deal=[part for part in for_teacher.deal if part != level])
    pages: list[Page] = []
    keys: list[Page] = []
    games = list(_sheets(request, children, theme))
    for sheets in games:
        for sheet in sheets:
            pages += worksheet_pages(sheet, request.self_check, for_child)
        if request.answers:
            key = leaflet_pages(_key(sheets, children, theme), "answers", for_teacher)
            keys += [page.under(theme.words("worksheet.key"), sheets[0].title) for page in key]
    name = file_name("worksheets", request)
    answers = f", and the answers from page {len(pages) + 1} on" if keys else ""
    advice = [
        f"It has {plural(sum(map(len, games)), 'worksheet')}{answers}.",
        f"Print it on one side of {paper_title(request.setup.paper)} paper.",
    ]
    if request.self_check:
        advice.append("Fold each sheet's answers back along the dashed line.")
    metadata = Metadata(request.title or name, WORKSHEETS, theme.words.code)
    return HandoutPages(name, [*pages, *keys], metadata, advice)


def _children(request: Request, theme: Theme, notes: Notes) -> Sequence[Child]:
    level = request.deal.difficulty
    children = [Child("", level)] * request.copies
    if file := request.file("class_list"):
        with error_context("class_list"):
            children = read_class(file.data, level, notes)
            for child in children:
                if theme.typeface.unprintable(child.name):
                    cause = f"The font lacks letters of the name in line {child.line}."
                    raise DeckgenError(cause, fixes=[Fix("font", kind="another")])
        if request.copies > 1:
            cause = "The class list says how many sheets there are, so the copies do not count."
            notes.add(Notice(cause, Fix("copies")))
    if len(children) * (request.puzzles or 0) > MOST_CARDS:
        cause = f"That makes more than {MOST_CARDS} puzzles in all."
        raise DeckgenError(cause, "puzzles", [Fix("puzzles", MOST_CARDS // len(children))])
    return children


def _sheets(request: Request, children: Sequence[Child], theme: Theme) -> Iterator[list[Worksheet]]:
    """Yield each game's worksheets, in the order of the class."""
    copies = Counter(child.level for child in children)
    for title, by_level in lessons("worksheets", request, copies, request.puzzles, theme):
        remaining = {level: iter(lesson.sheets) for level, lesson in by_level.items()}
        yield [
            Worksheet(
                title,
                theme.words("worksheet.sheet", number=number),
                child.name,
                by_level[child.level],
                next(remaining[child.level]),
            )
            for number, child in enumerate(children, 1)
        ]


def _key(sheets: Sequence[Worksheet], children: Sequence[Child], theme: Theme) -> list[Block]:
    words, first = theme.words, sheets[0]
    levels_differ = len({child.level for child in children}) > 1
    entries = []
    for sheet, child in zip(sheets, children, strict=True):
        level = words(f"levels.{child.level}") if levels_differ else ""
        heading = " · ".join(filter(None, (sheet.label, sheet.name, level)))
        entries.append((heading, dict(enumerate(sheet.exercises, 1))))
    return [
        Heading(f"{first.title} · {words('worksheet.key')}"),
        *([Text(first.lesson.key_note)] if first.lesson.key_note else []),
        key_entries(entries, first.lesson.grid),
    ]


def compose_slides(request: Request, notes: Notes) -> HandoutPages:
    theme, level = playable_theme(request, notes), request.deal.difficulty
    pages: list[Page] = []
    for title, by_level in lessons("slides", request, {level: 1}, request.puzzles, theme):
        pages += slide_pages(title, by_level[level], theme)
    name = file_name("slides", request)
    advice = (
        f"It has {plural(len(pages), 'slide')}. Each puzzle's answer is on the next one.",
        "Show it in any PDF viewer's full-screen or presentation mode.",
    )
    metadata = Metadata(request.title or name, SLIDES, theme.words.code)
    return HandoutPages(name, pages, metadata, advice)


def lessons(
    purpose: str, request: Request, copies: Mapping[str, int], size: int | None, theme: Theme
) -> Iterator[tuple[str, dict[str, Lesson]]]:
    """Yield each game's title and its lessons. Both they and the `copies` are by level."""
    deal = request.deal
    counts = deck_counts(deal.decks, deal.count)
    require_playable_size(list(counts), request.card)
    games = [(game, list(decks)) for game, decks in groupby(counts, GAME_OF.__getitem__)]
    for game, decks in games:
        by_level = {}
        for level, count in copies.items():
            # A seed for each purpose, so that a slide spoils no sheet, and a sheet no card.
            seed = f"{deal.seed}\0{purpose}\0{level}"
            level_deal = replace(deal, seed=seed, difficulty=level, shape=request.card)
            if not (lesson := game.lesson(decks, count, size, level_deal, theme)):
                cause = f"The deck {decks[0]} has no {purpose}."
                raise DeckgenError(cause, "deck", [Fix("deck", kind="another")])
            by_level[level] = lesson
        title = theme.words(f"{game.name}.title")
        if user_title := request.title:
            title = user_title if len(games) == 1 else f"{user_title} · {title}"
        yield title, by_level


def file_name(purpose: str, request: Request) -> str:
    return "-".join(["+".join(request.deal.decks), *request.deal.name_parts(0), purpose])
