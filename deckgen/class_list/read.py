"""Makes the children from a class list, or else a proposal and the error that describes it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from deckgen.class_list import words
from deckgen.class_list.columns import Choice, Columns, choose_columns
from deckgen.class_list.rows import LONGEST_NAME, UNKNOWN_LEVEL, Entry, entries_in
from deckgen.class_list.table import UNSAVED, Row, clean_rows, split_text, wrong_format
from deckgen.core.errors import DeckgenError, abridge, quote
from deckgen.core.file_types import binary_kind, is_zip
from deckgen.core.i18n import N_, _, join_and, level_word, ngettext
from deckgen.core.notes import Fix, Note, Notes
from deckgen.core.reading import decode
from deckgen.games.table import DIFFICULTIES
from deckgen.options.fields import write_ranges

MOST_CHILDREN = 1000

_MOST_LISTED = 30


class Child(NamedTuple):
    name: str
    level: str
    row: int = 0
    ordinal: int = 1  # Among those of this name and level in the whole list.


def read_table(data: bytes, notes: Notes) -> list[Row]:
    """Return the rows that hold anything."""
    if is_zip(data):
        from deckgen.class_list.workbook import read_workbook  # openpyxl is slow to import.

        return read_workbook(data, notes)
    if kind := binary_kind(data):
        raise wrong_format(kind)
    return clean_rows(split_text(decode(data, _("the class list"), notes)))


class Reading:
    """A table as a choice reads it. If it has `doubts`, nothing may be printed."""

    def __init__(self, rows: Sequence[Row], choice: Choice) -> None:
        self.rows, self.choice = rows, choice
        self.columns = choose_columns(rows, choice)
        self.entries = list(entries_in(rows, self.columns))

    def is_chosen(self, entry: Entry) -> bool:
        if self.choice.rows is None:
            return entry.is_proposed
        return entry.may_be_child and entry.number in self.choice.rows

    @cached_property
    def rows_in_doubt(self) -> list[Entry]:
        doubtful = [entry for entry in self.entries if entry.doubt]
        if self.choice.rows is None:
            return doubtful
        # Choosing a row says that it is a child's, but not what its level is.
        levels = (entry for entry in doubtful if entry.doubt == UNKNOWN_LEVEL)
        return [] if self.choice.level_column else list(filter(self.is_chosen, levels))

    @cached_property
    def doubts(self) -> list[str]:
        doubts = [doubt for columns in self.columns for doubt in columns.doubts]
        for doubt in dict.fromkeys(entry.doubt for entry in self.rows_in_doubt):
            numbers = [entry.number for entry in self.rows_in_doubt if entry.doubt == doubt]
            values = {"rows": _list_rows(numbers), "doubt": _(doubt)}
            text = ngettext("Row {rows}: {doubt}.", "Rows {rows}: {doubt}.", len(numbers), **values)
            doubts.append(text)
        return list(dict.fromkeys(doubts))

    def proposal(self) -> "Reading":
        """Return the likeliest reading, under a choice that leaves no doubt."""
        reading, choice = self, self.choice
        if columns := next((each for each in self.columns if each.doubts), None):
            names = tuple(str(part[0] + 1) for part in columns.names)
            choice = choice._replace(name_column=choice.name_column or names)
            reading = Reading(self.rows, choice._replace(level_column=self.level_option(columns)))
        # Unknown headings read like a child, so the teacher must see that row among those chosen.
        if not (reading.rows_in_doubt or (columns and not columns.section.heading.cells)):
            return reading
        choice = reading.choice
        if any(entry.doubt == UNKNOWN_LEVEL for entry in reading.rows_in_doubt):
            columns = next(each for each in reading.columns if each.level is not None)
            choice = choice._replace(level_column=self.level_option(columns))
        rows = frozenset(entry.number for entry in reading.entries if reading.is_chosen(entry))
        return Reading(self.rows, choice._replace(rows=rows))

    def level_option(self, columns: Columns) -> str:
        found = "none" if columns.level is None else str(columns.level + 1)
        return self.choice.level_column or found

    @property
    def headings(self) -> Sequence[str]:
        """The first row of headings, or a first row that has a word such as "name"."""
        section = self.columns[0].section
        top = section.body[0].cells
        return section.heading.cells or (top if any(map(words.may_head_names, top)) else ())

    def children(self, default_level: str) -> list[Child]:
        """Return the chosen children. Each is as in the whole list, so their sheet is too."""
        children, counts = [], Counter[tuple[str, str]]()
        for entry in self.entries:
            level = entry.level or default_level
            counts[who := (entry.name.casefold(), level)] += entry.may_be_child
            if self.is_chosen(entry):
                children.append(Child(entry.name, level, entry.number, counts[who]))
        return children


class UnconfirmedListError(DeckgenError):
    """A class list that needs the teacher's word. Its fix is the proposal."""

    def __init__(self, reading: Reading, notes: Sequence[Note]) -> None:
        self.reading, self.notes = reading, notes
        labels = [f"{n} {quote(each)}" for n, each in enumerate(reading.headings, 1) if each]
        count = reading.columns[0].section.width
        columns = _("Its columns are {columns}.", columns=abridge(labels, _MOST_LISTED))
        if not labels:
            columns = ngettext(
                "It has {count} column. If its first row is a heading, leave that out.",
                "It has {count} columns. If its first row holds headings, leave that out.",
                count,
            )
        sentences = (_("The class list leaves a doubt."), *notes, columns, *reading.doubts)
        proposal = reading.proposal()
        fixes = [Fix("rows", kind="your own")]
        if proposal.children(""):
            first, *others = fixes_for(proposal.choice)
            fixes = [first._replace(also=tuple(others))]
            sentences += (_("The proposal: {reading}", reading=" ".join(describe(proposal, ""))),)
        super().__init__(" ".join(sentences), "class_list", fixes)


def fixes_for(choice: Choice) -> list[Fix]:
    values = tuple(choice.name_column), choice.level_column, write_ranges(choice.rows or ())
    return [Fix(*each) for each in zip(Choice._fields, values, strict=False) if each[1]]


def read_class(data: bytes, choice: Choice, default_level: str, notes: Notes) -> Reading:
    """Return a reading that is sure and can be printed."""
    file_notes = Notes()
    reading = Reading(read_table(data, file_notes), choice)
    if reading.doubts:
        raise UnconfirmedListError(reading, tuple(file_notes))
    children = reading.children(default_level)
    if choice.rows and not children:
        raise DeckgenError(_("No child is in those rows."), "rows", [Fix("rows", kind="your own")])
    _require_printable(children)
    notes.add(*file_notes, *describe(reading, default_level))
    return reading


def _require_printable(children: Sequence[Child]) -> None:
    if not 1 <= len(children) <= MOST_CHILDREN:
        cause = ngettext(
            "The list has {count} name. Give 1 to {most}, one in each line.",
            "The list has {count} names. Give 1 to {most}, one in each line.",
            len(children),
            most=MOST_CHILDREN,
        )
        raise DeckgenError(cause)
    for child in children:
        if UNSAVED in child.name:
            cause = N_("Row {number} has a formula with no value. Open the workbook, and save it.")
            raise DeckgenError(_(cause, number=child.row))
        if len(child.name) > LONGEST_NAME:
            cause = N_("The name in row {number} has over {most} characters. Shorten it.")
            raise DeckgenError(_(cause, number=child.row, most=LONGEST_NAME))


def describe(reading: Reading, default_level: str) -> Iterator[str]:
    """Say which columns and rows are used, and with a default level, how many have each level."""
    children = reading.children(default_level)
    if default_level:
        counts = Counter(child.level for child in children)
        levels = (f"{counts[each]} {level_word(each)}" for each in DIFFICULTIES if counts[each])
        yield ngettext(
            "The class list has {count} name: {levels}.",
            "The class list has {count} names: {levels}.",
            len(children),
            levels=", ".join(levels),
        )
    for columns in reading.columns:
        names = ("/".join(_label(columns, each) for each in part) for part in columns.names)
        text = N_("Names are from {names}, and levels from {level}.")
        yield _(text, names=join_and(names), level=_label(columns, columns.level))
    used = {child.row for child in children}
    used |= {columns.section.heading.number for columns in reading.columns}
    if left := [row.number for row in reading.rows if row.number not in used]:
        yield ngettext(
            "Row {rows} gets no sheet.",
            "Rows {rows} get no sheet.",
            len(left),
            rows=_list_rows(left),
        )


def _label(columns: Columns, column: int | None) -> str:
    if heading := columns.section.heading.cell(column):
        return quote(heading)
    return _("no column") if column is None else _("column {number}", number=column + 1)


def _list_rows(numbers: Sequence[int]) -> str:
    return abridge(write_ranges(numbers).split(","), _MOST_LISTED)
