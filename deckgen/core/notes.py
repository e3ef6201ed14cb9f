"""Notes and fixes: what the user is told besides a result, and how to act on it."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, Self

from deckgen.core.shell import command_line


class Fix(NamedTuple):
    """A change that sets `option` to `value`. With neither a value nor a `kind`, it drops it.

    `kind` says what sort of value would do, such as "a smaller". `also` must change with it.
    """

    option: str
    value: object = None
    kind: str = ""
    also: tuple["Fix", ...] = ()


class Alternative(Fix):
    """A fix that follows one which the cause itself gives, and so begins with "Or"."""


class CommandFix(NamedTuple):
    """Another of deckgen's commands, which would help."""

    command: str
    purpose: str = ""


Suggestion = Fix | CommandFix


def key_of(option: str) -> str:
    """Spell an option's name as a flag or a settings key does. Python reserves `from`."""
    return "from" if option == "from_file" else option.replace("_", "-")


def flags_for(option: str, value: object) -> list[str]:
    key = key_of(option)
    if isinstance(value, bool):
        return [f"--{key}" if value else f"--no-{key}"]
    values: Iterable[object] = value if isinstance(value, tuple) else [value]
    return [word for each in values for word in (f"--{key}", str(each))]


def as_flags(suggestion: Suggestion) -> str:
    """Describe a suggestion in terms of the command line."""
    if isinstance(suggestion, CommandFix):
        return f"run deckgen {suggestion.command} {suggestion.purpose}".strip()
    flag = f"--{key_of(suggestion.option)}"
    if suggestion.kind:
        advice = f"use {suggestion.kind} {flag}"
        if suggestion.value is None:
            return advice
        return f"{advice}, such as {command_line([str(suggestion.value)])}"
    if suggestion.value is None:
        return f"drop {flag}"
    changes = (suggestion, *suggestion.also)
    words = [word for fix in changes for word in flags_for(fix.option, fix.value)]
    return f"add {command_line(words)}"


def format_message(
    cause: str,
    fixes: Sequence[Suggestion],
    describe: Callable[[Suggestion], str] = as_flags,
    conjunction: str = "or",
) -> str:
    """Append the fixes to the cause as one sentence. `describe` may leave some of them out."""
    advice = f", {conjunction} ".join(filter(None, map(describe, fixes)))
    if not advice:
        return cause
    if isinstance(fixes[0], Alternative):
        advice = f"{conjunction} {advice}"
    return f"{cause} {advice[0].upper()}{advice[1:]}."


class Notice(str):
    """A note, worded for the command line. `cause` and `fixes` let other interfaces reword it."""

    cause: str
    fixes: tuple[Suggestion, ...]
    _prefix = ""

    def __new__(cls, cause: str, *fixes: Suggestion) -> Self:
        notice = super().__new__(cls, cls._prefix + format_message(cause, fixes))
        notice.cause, notice.fixes = cause, fixes
        return notice

    def __getnewargs__(self) -> tuple[Any, ...]:
        return self.cause, *self.fixes


class WarningNote(Notice):
    """A warning: the work was done, but may not be what the user wants."""

    _prefix = "Warning: "


Note = str  # A `Notice` if it suggests an option, and a `WarningNote` if it warns.
Summary = Callable[[set[Any]], Iterable[Note]]


class Notes:
    """The notes of one build, in order and without duplicates."""

    def __init__(self, *notes: Note) -> None:
        self._notes = dict.fromkeys(notes)
        self._gathered: defaultdict[Summary, set[Any]] = defaultdict(set)

    def add(self, *notes: Note) -> None:
        self._notes |= dict.fromkeys(notes)

    def gather(self, summary: Summary, item: Hashable) -> None:
        """Add one of many like items, such as missing letters. `summary` words them together."""
        self._gathered[summary].add(item)

    def __iter__(self) -> Iterator[Note]:
        yield from self._notes
        for summary, items in self._gathered.items():
            yield from summary(items)
