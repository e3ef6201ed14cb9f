"""Worksheets: a different sheet for each child, and an answer key."""

from collections import Counter
from collections.abc import Iterator, Sequence

from deckgen.commands.handout import Contents
from deckgen.commands.lessons import file_name, lessons
from deckgen.core.english import plural
from deckgen.core.errors import DeckgenError, blame
from deckgen.core.fixes import Fix
from deckgen.core.notes import Notes, Remark
from deckgen.core.shapes import paper_title
from deckgen.draw.sides import Page
from deckgen.options.table import MOST_CARDS
from deckgen.pipeline.booklet import captions_of
from deckgen.pipeline.class_list import Child, read_class
from deckgen.pipeline.request import Request
from deckgen.pipeline.theme import playable_theme
from deckgen.press.blocks import Block, Heading, Text
from deckgen.press.document import About
from deckgen.press.leaflet import leaflet_pages
from deckgen.press.marking import key_entries
from deckgen.press.worksheet import Worksheet, worksheet_pages
from deckgen.record.strangers import WORKSHEETS
from deckgen.theme.theme import Theme


def compose_worksheets(request: Request, notes: Notes) -> Contents:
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
    about = About(request.title or name, WORKSHEETS, theme.words.code)
    return Contents(name, [*pages, *keys], about, advice)


def _children(request: Request, theme: Theme, notes: Notes) -> Sequence[Child]:
    level = request.deal.difficulty
    children = [Child("", level)] * request.copies
    if file := request.file("class_list"):
        with blame("class_list"):
            children = read_class(file.data, level, notes)
            for child in children:
                if theme.typeface.unprintable(child.name):
                    cause = f"The font lacks letters of the name in line {child.line}."
                    raise DeckgenError(cause, fixes=[Fix("font", kind="one that has them as")])
        if request.copies > 1:
            cause = "The class list says how many sheets there are, so the copies do not count."
            notes.add(Remark(cause, Fix("copies")))
    if len(children) * (request.puzzles or 0) > MOST_CARDS:
        cause = f"That makes more than {MOST_CARDS} puzzles in all."
        raise DeckgenError(cause, "puzzles", [Fix("puzzles", MOST_CARDS // len(children))])
    return children


def _sheets(request: Request, children: Sequence[Child], theme: Theme) -> Iterator[list[Worksheet]]:
    """Game by game, in the order of the class."""
    copies = Counter(child.level for child in children)
    for title, by_level in lessons("worksheets", request, copies, request.puzzles, theme):
        piles = {level: iter(lesson.sheets) for level, lesson in by_level.items()}
        yield [
            Worksheet(
                title,
                theme.words("worksheet.sheet", number=number),
                child.name,
                by_level[child.level],
                next(piles[child.level]),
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
