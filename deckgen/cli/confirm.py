"""Asks at a terminal whether a class list was read rightly. Only here are its names shown."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from shutil import get_terminal_size
from typing import Any

import click

from deckgen.class_list.read import Reading, UnconfirmedListError, fixes_for
from deckgen.core.errors import DeckgenError, plural
from deckgen.core.notes import flags_for
from deckgen.core.shell import command_line
from deckgen.options.fields import read_ranges, write_ranges

_ROWS_SHOWN = 6
_CELL_WIDTH = 18

# A redirected standard output may be a log, which must get no names.
_say = partial(click.echo, err=True)
_ask = partial(click.prompt, err=True)


def confirm_class(question: UnconfirmedListError, default_level: str) -> dict[str, Any]:
    """Return the options that the teacher confirms."""
    first = question.reading
    _say("\n".join(("The class list leaves a doubt.", *question.notes, *first.doubts, "")))
    _say("\n".join(_table(first)))
    reading = first.proposal()
    while True:
        children = reading.children(default_level)
        _say("\nThese get a sheet:" if children else "\nNo row gets a sheet.")
        for child in children:
            _say(f"{child.row:>5}  {child.name}  ({child.level})")
        for entry in (each for each in reading.entries if each.doubt):
            outcome = "gets a sheet" if reading.is_chosen(entry) else "left out"
            _say(f"In doubt: row {entry.number}, {entry.name!r}: {entry.doubt}; {outcome}.")
        prompt = f"\nPrint {plural(len(children), 'sheet')}? Yes, change or no"
        answer = _ask(prompt, "yes" if children else "change").strip().lower()[:1]
        if answer == "y" and children:
            break
        if answer == "n":
            raise DeckgenError("Nothing was printed.")
        if answer == "c":
            try:
                reading = _changed(reading, first)
            except DeckgenError as error:
                _say(error.cause)
    fixes = fixes_for(reading.choice)
    flags = [word for fix in fixes for word in flags_for(fix.option, fix.value)]
    _say(f"For the same again with no question, add {command_line(flags)}")
    return {fix.option: fix.value for fix in fixes}


def _changed(reading: Reading, first: Reading) -> Reading:
    """Ask for the columns, and then for the rows that they suggest."""
    columns = reading.columns[0]
    names = _ask("Columns of names, in order", " ".join(str(part[0] + 1) for part in columns.names))
    level = _ask("Column of levels, or none", reading.level_option(columns))
    choice = first.choice._replace(name_column=names.replace(",", " ").split(), level_column=level)
    suggested = Reading(reading.rows, choice).proposal().children("")
    rows = _ask("Rows", write_ranges(child.row for child in suggested) or None)
    return Reading(reading.rows, choice._replace(rows=read_ranges(rows))).proposal()


def _table(reading: Reading) -> Iterator[str]:
    """Yield the first rows under numbered columns, in as many blocks as the terminal needs."""
    top = reading.columns[0].section.heading.number
    rows = list(islice((row for row in reading.rows if row.number >= top), _ROWS_SHOWN))
    filled = sorted({column for row in rows for column, cell in enumerate(row.cells) if cell})
    across = max(1, (get_terminal_size().columns - 7) // (_CELL_WIDTH + 2))
    for start in range(0, len(filled), across):
        block = filled[start : start + across]
        yield _line("Row", (f"Column {column + 1}" for column in block))
        yield from (_line(row.number, map(row.cell, block)) for row in rows)


def _line(label: object, cells: Iterable[str]) -> str:
    padded = (f"{cell[:_CELL_WIDTH]:<{_CELL_WIDTH}}" for cell in cells)
    return "  ".join((f"{label:>5}", *padded)).rstrip()
