"""Worksheets and slides: each game's exercises at a level, for a child or for a whole class."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count, groupby
from pathlib import PurePath

from deckgen.class_list.columns import Choice
from deckgen.class_list.read import Child, read_class
from deckgen.core.errors import DeckgenError, error_context
from deckgen.core.i18n import N_, _, ngettext
from deckgen.core.notes import Fix, Notes, Notice
from deckgen.core.sizes import paper_title
from deckgen.draw.pdf import Metadata
from deckgen.draw.pen import Page
from deckgen.games.deal import Deal, make_code
from deckgen.games.game import LessonPlan
from deckgen.games.table import GAME_OF, GAMES, deck_counts
from deckgen.options.fields import write_ranges
from deckgen.options.table import MOST_CARDS, Options, non_default
from deckgen.pipeline.booklet import captions_of
from deckgen.pipeline.cards import require_playable_size
from deckgen.pipeline.handout import HandoutPages
from deckgen.pipeline.request import Request
from deckgen.pipeline.theme import playable_theme
from deckgen.press.blocks import Block, Heading, Text
from deckgen.press.content import Exercise, Lesson
from deckgen.press.leaflet import leaflet_pages
from deckgen.press.slides import slide_pages
from deckgen.press.worksheet import Worksheet, worksheet_pages
from deckgen.press.worksheet_key import key_entries
from deckgen.theme.theme import Theme

_TRIES = 20  # For a sheet that no namesake has.
_LONGEST_PART = 40  # Of a file's name.
_SURNAME_FIRST = ("hu", "ja", "ko", "vi", "zh")
_NO_LESSON = {
    "worksheets": N_("The deck {deck} has no worksheets."),
    "slides": N_("The deck {deck} has no slides."),
}


def compose_worksheets(request: Request, notes: Notes) -> HandoutPages:
    theme = playable_theme(request, notes)
    children, name_parts = _children(request, theme, notes)
    levels = list(dict.fromkeys(child.level for child in children))
    for_teacher = captions_of(request, theme, "")
    level = request.deal.level_caption(theme.words)  # No child is told it.
    for_child = for_teacher._replace(deal=[part for part in for_teacher.deal if part != level])
    deal = request.deal
    if deal.difficulty not in levels:
        for_teacher, deal = for_child, replace(deal, difficulty=Deal.difficulty)
    games = [
        list(_deal_sheets(title, by_level, children, request.deal.seed, theme))
        for title, by_level in _lessons("worksheets", request, levels, theme, notes)
    ]
    pages: list[Page] = []
    # On both sides, a child's games share paper. Otherwise each game is a pile of its own.
    for pile in zip(*games, strict=True) if request.options.two_sided else games:
        for sheet in pile:
            pages += worksheet_pages(sheet, request.options.self_check, for_child)
        if request.options.two_sided and len(pages) % 2:
            pages.append(Page(request.setup.paper, lambda pen: None))
    first_answers = len(pages) + 1
    for sheets in games if request.options.answers else ():
        key = leaflet_pages(_key(sheets, children, theme), "answers", for_teacher)
        pages += [page.under(theme.words("worksheet.key"), sheets[0].title) for page in key]
    advice = list(_worksheet_advice(request, len(games) * len(children), first_answers))
    name, flip = _file_name("worksheets", deal), "long" if request.options.two_sided else ""
    metadata = _metadata("worksheets", name, request, theme, flip)
    return HandoutPages("-".join([name, *name_parts]), pages, metadata, advice)


def _worksheet_advice(request: Request, sheets: int, first_answers: int) -> Iterator[str]:
    options, paper = request.options, paper_title(request.setup.paper)
    if options.answers:
        yield ngettext(
            "It has {count} worksheet, and the answers from page {number} on.",
            "It has {count} worksheets, and the answers from page {number} on.",
            sheets,
            number=first_answers,
        )
    else:
        yield ngettext("It has {count} worksheet.", "It has {count} worksheets.", sheets)
    if options.two_sided:
        yield _("Print it on both sides of {paper} paper.", paper=paper)
    else:
        yield _("Print it on one side of {paper} paper.", paper=paper)
    if options.self_check:
        yield _("Fold each sheet's answers back along the dashed line.")


def class_choice(options: Options, language: str) -> Choice:
    surname_first = language.partition("-")[0] in _SURNAME_FIRST
    return Choice(options.name_column, options.level_column, options.rows, surname_first)


def _children(request: Request, theme: Theme, notes: Notes) -> tuple[Sequence[Child], list[str]]:
    """Return the children, and what the file's name must say to tell them from others."""
    options, level = request.options, request.deal.difficulty
    children = [Child("", level, ordinal=number + 1) for number in range(options.copies)]
    name_parts = []
    if file := request.file("class_list"):
        with error_context("class_list"):
            reading = read_class(file.data, class_choice(options, theme.words.code), level, notes)
        children, name_parts = reading.children(level), [PurePath(file.name).stem[:_LONGEST_PART]]
        if any(each.is_proposed and not reading.is_chosen(each) for each in reading.entries):
            name_parts += ["rows", write_ranges(child.row for child in children)[:_LONGEST_PART]]
        for child in children:
            if theme.typeface.unprintable(child.name):
                cause = _("The font lacks letters of the name in row {number}.", number=child.row)
                raise DeckgenError(cause, "class_list", [Fix("font", kind="another")])
        if options.copies > 1:
            cause = _("The class list says how many sheets there are, so the copies do not count.")
            notes.add(Notice(cause, Fix("copies")))
    elif options.rows:
        raise DeckgenError(_("There is no class list to choose rows from."), "rows", [Fix("rows")])
    elif options.name_column or options.level_column:
        notes.add(_("There is no class list, so its columns do not count."))
    if len(children) * (options.puzzles or 0) > MOST_CARDS:
        cause = _("That makes more than {most} puzzles in all.", most=MOST_CARDS)
        raise DeckgenError(cause, "puzzles", [Fix("puzzles", MOST_CARDS // len(children))])
    return children, name_parts


def _deal_sheets(
    title: str, by_level: Mapping[str, Lesson], children: Sequence[Child], seed: str, theme: Theme
) -> Iterator[Worksheet]:
    """Yield each child's sheet. No classmate changes it, except a namesake earlier in the list."""
    streams: dict[tuple[str, str], Iterator[tuple[int, Sequence[Exercise]]]] = {}
    for number, child in enumerate(children, 1):
        lesson, who = by_level[child.level], (child.name.casefold(), child.level)
        sheets = streams.setdefault(who, _different_sheets(lesson, "\0".join((seed, *who))))
        exercises = next(sheet for ordinal, sheet in sheets if ordinal == child.ordinal)
        code = make_code([repr((each.key, each.kind)) for each in exercises])
        label = theme.words("worksheet.sheet", number=number)
        yield Worksheet(title, label, child.name, child.ordinal, lesson, exercises, code)


def _different_sheets(lesson: Lesson, seed: str) -> Iterator[tuple[int, Sequence[Exercise]]]:
    """Yield the numbered sheets for the children of one name and level."""
    dealt = set()
    for ordinal in count(1):
        for attempt in range(_TRIES):
            exercises = lesson.deal_sheet(f"{seed}\0{ordinal}.{attempt}")
            content = frozenset(exercise.key for exercise in exercises)
            if content not in dealt:
                break
        dealt.add(content)
        yield ordinal, exercises


def _key(sheets: Sequence[Worksheet], children: Sequence[Child], theme: Theme) -> list[Block]:
    words, first = theme.words, sheets[0]
    levels_differ = len({child.level for child in children}) > 1
    entries = []
    for sheet, child in zip(sheets, children, strict=True):
        level = words(f"levels.{child.level}") if levels_differ else ""
        parts = (sheet.label, sheet.name and sheet.name + sheet.suffix, level, sheet.code)
        heading = " · ".join(filter(None, parts))
        entries.append((heading, dict(enumerate(sheet.exercises, 1))))
    return [
        Heading(f"{first.title} · {words('worksheet.key')}"),
        *([Text(first.lesson.key_note)] if first.lesson.key_note else []),
        key_entries(entries, first.lesson.grid),
    ]


def compose_slides(request: Request, notes: Notes) -> HandoutPages:
    theme, level = playable_theme(request, notes), request.deal.difficulty
    pages: list[Page] = []
    for title, by_level in _lessons("slides", request, [level], theme, notes):
        puzzles = by_level[level].deal_sheet(f"{request.deal.seed}\0{level} slides")
        pages += slide_pages(title, by_level[level], puzzles, theme)
    name = _file_name("slides", request.deal)
    advice = (
        ngettext(
            "It has {count} slide. Each puzzle's answer is on the next one.",
            "It has {count} slides. Each puzzle's answer is on the next one.",
            len(pages),
        ),
        _("Show it in any PDF viewer's full-screen or presentation mode."),
    )
    metadata = _metadata("slides", name, request, theme)._replace(may_scale=True)
    return HandoutPages(name, pages, metadata, advice)


def _lessons(
    purpose: str, request: Request, levels: Sequence[str], theme: Theme, notes: Notes
) -> Iterator[tuple[str, dict[str, Lesson]]]:
    """Yield each game's title and its lessons, by level."""
    deal = request.deal
    counts = deck_counts(deal.decks, deal.count)
    require_playable_size(list(counts), request.options.card)
    games = [(game, list(decks)) for game, decks in groupby(counts, GAME_OF.__getitem__)]
    idle = {game.lesson_option for game in GAMES} - {game.lesson_option for game, _decks in games}
    for option in sorted(idle & non_default(request.given, "slides").keys()):
        notes.add(
            Notice(_("The choice of {option} is for another game.", option=_(option)), Fix(option))
        )
    for game, decks in games:
        by_level = {}
        for level in levels:
            # A seed for each purpose, so that a slide spoils no sheet, and a sheet no card.
            seed = f"{deal.seed}\0{purpose}\0{level}"
            level_deal = replace(deal, seed=seed, difficulty=level, shape=request.options.card)
            plan = LessonPlan(
                decks,
                level_deal,
                request.options.puzzles,
                request.options.task,
                request.options.operations,
            )
            if not (lesson := game.lesson(plan, theme, notes)):
                cause = _(_NO_LESSON[purpose], deck=decks[0])
                raise DeckgenError(cause, "deck", [Fix("deck", kind="another")])
            by_level[level] = lesson
        title = theme.words(f"{game.name}.title")
        if user_title := request.options.title:
            title = user_title if len(games) == 1 else f"{user_title} · {title}"
        yield title, by_level


def _metadata(purpose: str, name: str, request: Request, theme: Theme, flip: str = "") -> Metadata:
    """The file's `name` is in English, so it is no title for pages in another language."""
    subject, code = theme.words(f"subjects.{purpose}"), theme.words.code
    title = request.options.title or (name if code == "en" else subject)
    return Metadata(title, subject, code, flip)


def _file_name(purpose: str, deal: Deal) -> str:
    return "-".join(["+".join(deal.decks), *deal.name_parts(0), purpose])
