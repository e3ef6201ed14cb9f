"""Chooses a class list's columns: as the teacher says, or else for sure, or else as a proposal."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from deckgen.class_list import words
from deckgen.class_list.table import UNSAVED, Row
from deckgen.class_list.words import NAME_PARTS, is_word, is_words, level_of, meaning_of
from deckgen.core.errors import DeckgenError, quote
from deckgen.core.i18n import N_, _

NameColumns = list[list[int]]  # For each part of a name, the columns to try in turn.


class Choice(NamedTuple):
    """The teacher's options, and the language's order of names."""

    name_column: Sequence[str] = ()
    level_column: str | None = None
    rows: frozenset[int] | None = None
    surname_first: bool = False


class Section(NamedTuple):
    """The rows below one row of headings, or those of a list that has none."""

    heading: Row
    body: Sequence[Row]
    width: int

    def cells(self, column: int) -> list[str]:
        return [cell for row in self.body if (cell := row.cell(column))]

    def mostly(self, column: int, test: Callable[[str], object]) -> bool:
        """Return whether the column has filled cells, and at least half of them pass the test."""
        cells = self.cells(column)
        return 0 < len(cells) <= 2 * sum(bool(test(cell)) for cell in cells)

    def part_in(self, column: int) -> str:
        return meaning_of(self.heading.cell(column)).part


class Columns(NamedTuple):
    """What is read from a section. With any `doubts`, it is only a proposal."""

    section: Section
    names: NameColumns
    level: int | None
    doubts: Sequence[str]


NO_HEADING = Row(0, ())


def choose_columns(rows: Sequence[Row], choice: Choice) -> list[Columns]:
    chosen = []
    for section in _sections(rows, choice):
        given = [[_find(column, section, "name_column")] for column in choice.name_column]
        level, level_doubt = _level_column(section, choice, given)
        names, doubt = (given, "") if given else _name_columns(section, level, choice.surname_first)
        chosen.append(Columns(section, names, level, [*filter(None, (doubt, level_doubt))]))
    return chosen


def name_in(row: Row, names: NameColumns) -> str:
    first, *others = [next(filter(None, map(row.cell, part)), "") for part in names] or [""]
    # A preferred name may already end with the surname.
    parts = (first, *(part for part in others if not first.endswith(f" {part}")))
    return words.bare_name(" ".join(filter(None, parts)))


def _sections(rows: Sequence[Row], choice: Choice) -> list[Section]:
    """Split the rows at each row of headings. What stands above the first is in no section."""
    given = (*choice.name_column, choice.level_column or "none")
    wanted = {each.casefold() for each in given if not each.isdecimal()} - {"none"}
    starts: list[int] = []
    for index, row in enumerate(rows):
        if wanted:
            is_heading = not wanted.isdisjoint(map(str.casefold, row.cells))
        else:
            is_heading = _is_heading(index, rows, rows[starts[-1]] if starts else None)
        if is_heading:
            starts.append(index)
    blocks = [(rows[start], rows[start + 1 : end]) for start, end in pairwise([*starts, len(rows)])]
    return [
        Section(heading, body, max(len(row.cells) for row in (heading, *body)))
        for heading, body in blocks or [(NO_HEADING, rows)]
        if body
    ]


def _is_heading(index: int, rows: Sequence[Row], earlier: Row | None) -> bool:
    """Detect a row of headings. A word that may be a name or a role needs more evidence."""
    row = rows[index]
    known = [cell for cell in row.filled if meaning_of(cell).part]
    named = [cell for cell in known if meaning_of(cell).part in NAME_PARTS]
    if not named or any(map(words.is_difficulty, row.cells)):
        return False
    column = row.cells.index(named[0])
    is_certain = not all(
        is_word(cell, "child") or (cell.isascii() and is_word(cell, "also-names")) for cell in named
    )
    if earlier and (len(earlier.filled) > 1 or earlier.number < rows[index - 1].number):
        return named[0] == earlier.cell(column) or (is_certain and len(known) > 1)
    if is_certain:
        return True
    if any(other.cell(column) == named[0] and other.cells != row.cells for other in rows):
        return False  # Many rows say "student".
    below = rows[index + 1].cells[:column] if index + 1 < len(rows) else ()
    is_first = not any(map(is_words, below)) and (index == 0 or is_word(named[0], "child"))
    return len(known) > 1 or is_first


def _find(column: str, section: Section, option: str) -> int:
    """Return the index of a column that the teacher names."""
    headings = [heading.casefold() for heading in section.heading.cells]
    if column.isdecimal() and int(column[:9]) - 1 in range(section.width):
        return int(column) - 1
    if headings.count(column.casefold()) == 1:
        return headings.index(column.casefold())
    cause = N_("The list has no column {name}. Give a heading, or a number from 1 to {most}.")
    if column.casefold() in headings:
        cause = N_(
            "The list has several columns {name}. Give a heading, or a number from 1 to {most}."
        )
    raise DeckgenError(_(cause, name=quote(column), most=section.width), option)


def _level_column(section: Section, choice: Choice, names: NameColumns) -> tuple[int | None, str]:
    """Return the column of levels, and any doubt about it."""
    if given := choice.level_column:
        return None if given.lower() == "none" else _find(given, section, "level_column"), ""
    others = [each for each in range(section.width) if [each] not in names and section.width > 1]
    headed = [each for each in others if section.part_in(each) == "level" and section.cells(each)]
    found = headed or [each for each in others if _may_hold_levels(section, each)]
    if not found:
        return None, ""
    column, cells = found[0], section.cells(found[0])
    doubt = _("Column {number} may hold levels, or something else.", number=column + 1)
    if len(found) > 1:
        return column, _("Several columns may hold the levels.")
    if not any(level_of(cell, numbers=True) for cell in cells):
        return None, doubt if len(set(cells)) > 1 or is_words(cells[0]) else ""
    if len(cells) > 1 and len(set(cells)) == 1 and not is_words(cells[0]):
        return None, doubt  # One number for everyone may be the school year.
    has_own_words = any(words.is_difficulty(cell) or cell == "normal" for cell in cells)
    if section.heading.cell(column) or has_own_words:
        return column, ""
    return column if section.mostly(column, str.isdecimal) else None, doubt


def _may_hold_levels(section: Section, column: int) -> bool:
    """Judge a column by its values. One that comes first may number the rows."""
    heading, cells = section.heading.cell(column), section.cells(column)
    if not heading and column and cells and all(level_of(cell, numbers=True) for cell in cells):
        return True
    is_ours = not heading or words.is_about_ability(heading) or any(map(words.is_difficulty, cells))
    return is_ours and not section.part_in(column) and section.mostly(column, level_of)


def _name_columns(
    section: Section, level: int | None, surname_first: bool
) -> tuple[NameColumns, str]:
    """Return the columns of names, and any doubt about them."""
    texts = [
        column
        for column in range(section.width)
        if column != level
        and any(is_words(words.bare_name(cell)) for cell in section.cells(column))
    ]
    by_part, doubt = _parts_by_heading(section)
    if not by_part:
        doubt = _("No known heading says which column holds the names.") if texts[1:] else ""
        return [[column] for column in _likely_names(section, texts)], doubt
    given = ["first", "middle"] if "first" in by_part else ["name", "middle"]
    family = [part for part in ("particle", "name", "last", "second-last") if part not in given]
    order = family + given if surname_first else given + family
    names = [by_part[part] for part in order if part in by_part]
    if given[0] not in by_part:
        doubt = _("The headings give only a surname.")
    others = [column for column in texts if not section.part_in(column)]
    if not doubt and (rest := _rest_of_names(section, names, others)):
        doubt = _("Column {number} may hold the rest of the names.", number=rest[0] + 1)
        names += [[column] for column in rest[:1] if _looks_like_names(section, column)]
    return names, doubt


def _parts_by_heading(section: Section) -> tuple[dict[str, list[int]], str]:
    """Return the columns for each part of the name, the best first, and any doubt about them."""
    meanings = list(map(meaning_of, section.heading.cells))
    by_part: dict[str, list[int]] = {}
    doubt = ""
    for column, (part, rank) in sorted(enumerate(meanings), key=lambda each: each[1].rank):
        if part in NAME_PARTS and section.mostly(column, _may_be_text):
            best = by_part.setdefault(part, [column])[0]
            if meanings[best].rank < rank:
                by_part[part].append(column)
            elif section.cells(best) != section.cells(column):
                text = N_("Columns {first} and {second} have headings that mean the same.")
                doubt = _(text, first=best + 1, second=column + 1)
    others = [by_part[part][0] for part in ("first", "last") if part in by_part]
    if len(others) == 2:
        by_part.pop("name", None)
    elif whole := by_part.get("name"):
        is_nickname = others and meanings[others[0]] in words.NICKNAMES
        if is_nickname and not section.mostly(whole[0], lambda cell: " " in cell):
            whole = others + whole
        # Beside "Vorname", a "Name" that does not contain it is the surname.
        if is_nickname or all(_contains(row, whole[0], others) for row in section.body):
            by_part = {"name": whole}
    return by_part, doubt


def _may_be_text(cell: str) -> bool:
    return cell == UNSAVED or any(map(str.isalpha, cell))


def _contains(row: Row, whole: int, parts: Sequence[int]) -> bool:
    name = set(row.cell(whole).replace(",", " ").split())
    return all(set(row.cell(part).split()) <= name for part in parts)


def _rest_of_names(section: Section, names: NameColumns, others: Sequence[int]) -> list[int]:
    """Return the columns that may complete names of one word."""
    short = [row for row in section.body if len(name_in(row, names).split()) == 1]
    repeats = len({name_in(row, names) for row in short}) < len(short)

    def may_complete(column: int) -> bool:
        if heading := section.heading.cell(column):
            is_likely = repeats or words.may_head_names(heading)
            return is_likely and 2 * len(short) >= len(section.body)
        return any(row.cell(column)[:1].isupper() for row in short)

    return list(filter(may_complete, others))


def _looks_like_names(section: Section, column: int) -> bool:
    """Return whether its words mostly differ, and are neither all small nor all capitals."""
    names = {cell for cell in section.cells(column) if is_words(cell)}
    return 2 * sum(not (name.islower() or name.isupper()) for name in names) > len(section.body)


def _likely_names(section: Section, texts: Sequence[int]) -> Sequence[int]:
    """Propose the first column of whole names, or else the first two of single ones."""
    top = section.body[0]
    labelled = [column for column in texts if words.may_head_names(top.cell(column))]
    likely = labelled or [column for column in texts if _looks_like_names(section, column)]
    if likely and not section.mostly(likely[0], lambda cell: " " in cell):
        return likely[:2]
    return (likely or texts or [0])[:1]
