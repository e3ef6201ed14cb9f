"""How an option is declared, and the readers that tidy what people give for one."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from os import PathLike, fspath
from typing import Any, Generic, Literal, TypeGuard, TypeVar

from deckgen.core.errors import DeckgenError, choose, error_context, quote
from deckgen.core.i18n import _
from deckgen.core.reading import MEGABYTE, to_nfc

Value = TypeVar("Value")
ValueParser = Callable[[Any], Any]
# The commands that may take an option. They are added up, as `commands`.
BUILD, WORKSHEET, SLIDES = ("build", "export"), ("worksheet",), ("slides",)
CALIBRATE, PALETTE_CHECK = ("calibrate",), ("palette check",)


@dataclass(eq=False)
class Option(Generic[Value]):
    """A field of `Options`, with all that the flags, settings, records and the studio know of it.

    It is a descriptor that parses what it is given, and keeps it in the instance's `vars()`.
    """

    default: object
    help: str
    read: ValueParser  # It also takes its own results, so that `dataclasses.replace` works.
    group: str  # Its heading in --help.
    metavar: str = ""  # A switch has none.
    write: Callable[[Any], Any] = lambda value: value  # As a flag or a settings file spells it.
    choices: tuple[str, ...] = ()
    repeats: bool = False  # If so, it holds a tuple.
    aliases: tuple[str, ...] = ()
    commands: tuple[str, ...] = BUILD  # Those that have a flag for it.
    settings_only: tuple[str, ...] = ()  # Those that have none, but take it from the settings.
    defaults: Mapping[str, object] = field(default_factory=dict)  # Of commands that differ.
    is_path: bool = False  # A path counts from the settings' folder, and never comes from a page.
    limit: int = 0  # In bytes, if it names a file that goes into the pages.
    section: Literal["", "deal", "look", "printing", "files"] = ""  # Of the deck file.

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, options: object, owner: type | None = None) -> Value:
        return None if options is None else vars(options).get(self.name)  # type: ignore[return-value]

    def __set__(self, options: object, given: object) -> None:
        if given is not None:
            with error_context(self.name):
                vars(options)[self.name] = self.read(given)

    def default_for(self, command: str) -> Any:
        default = self.defaults.get(command, self.default)
        return None if default is None else self.read(default)


class Group:
    """Declares the options under one heading of --help. `shared` holds what they have in common."""

    def __init__(self, heading: str, **shared: Any) -> None:
        self.heading, self._shared = heading, shared

    def option(
        self, default: object, help: str, read: ValueParser, metavar: str = "", **extra: Any
    ) -> Option[Any]:
        return Option(default, help, read, self.heading, metavar, **self._shared | extra)

    def choice(self, default: str, help: str, kind: str, names: str, **extra: Any) -> Option[str]:
        """Declare an option that takes one of the `names`, which are separated by bars."""
        choices = tuple(names.split("|"))
        read = partial(choose, kind, valid=choices)
        return self.option(default, help, read, names, choices=choices, **extra)

    def length(
        self, default: str, help: str, read: Callable[[str], float], **extra: Any
    ) -> Option[float]:
        write = "{:.10g}mm".format
        return self.option(default, help, parsed_by(read), "LENGTH", write=write, **extra)

    def file(self, help: str, megabytes: int, repeats: bool = False, **extra: Any) -> Option[Any]:
        """Declare an option that names a file which goes into the pages."""
        extra |= {"is_path": True, "limit": megabytes * MEGABYTE, "repeats": repeats}
        if repeats:
            return self.option((), help, list_of(str, commas=False), "FILE", **extra)
        return self.option(None, help, as_text, "FILE", **extra)


def as_text(value: object) -> str:
    """Return text as it is, and a bare number or path as its text."""
    if isinstance(value, PathLike):
        return str(fspath(value))
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise DeckgenError(_("{value} is not text. Write the value in quotes.", value=quote(value)))
    return str(value)


def free_text(value: object) -> str:
    """Normalise text to print. Not for a path, which must stay as the file system has it."""
    return to_nfc(as_text(value))


def switch(value: object) -> bool:
    text = str(value).strip().lower()
    if text not in ("true", "false", "yes", "no", "on", "off", "1", "0"):
        raise DeckgenError(
            _("{value} is not a switch's value. Write true or false.", value=quote(value))
        )
    return text in ("true", "yes", "on", "1")


def integer(what: str, least: int, most: int) -> ValueParser:
    """Make a reader of a whole number. Mark `what` with `N_`."""

    def read(value: object) -> int:
        text = str(value).strip().removesuffix(".0")
        if not (text.isdecimal() and len(text) < 10 and least <= int(text) <= most):
            cause = _(
                "The {what} cannot be {value}. Give a whole number from {least} to {most}.",
                what=_(what),
                value=quote(value),
                least=least,
                most=most,
            )
            raise DeckgenError(cause)
        return int(text)

    return read


def parsed_by(parse: Callable[[str], object], *parsed: type) -> ValueParser:
    """Make a reader of typed text. A list counts as its items, and a `parsed` type as it is."""
    return lambda value: value if isinstance(value, parsed) else parse(joined(value).strip())


def _is_list(value: object) -> TypeGuard[Iterable[object]]:
    return isinstance(value, Sequence) and not isinstance(value, str | bytes)


def joined(value: object) -> str:
    return ", ".join(map(as_text, value)) if _is_list(value) else as_text(value)


def list_of(read: ValueParser, commas: bool = True) -> ValueParser:
    """Make a reader of one value, a list, or a table whose entries become `key=value`."""

    def read_all(value: object) -> tuple[Any, ...]:
        if isinstance(value, Mapping):
            value = [f"{key}={as_text(entry)}" for key, entry in value.items()]
        items = [as_text(item) for item in (value if _is_list(value) else [value])]
        if commas:
            items = [part for item in items for part in item.replace(",", " ").split() or [""]]
        return tuple(map(read, items))

    return read_all


def read_ranges(text: str) -> frozenset[int]:
    """Read numbers and ranges of them, such as 2-29,31."""
    numbers: set[int] = set()
    for part in re.split(r"[,;\s]+", re.sub(r"\s*(-|–|\.\.)\s*", "-", text).strip(", ")):
        ends = re.fullmatch(r"([0-9]{1,4})(?:-([0-9]{1,4}))?", part)
        if not ends or not 0 < int(ends[1]) <= int(ends[2] or ends[1]):
            raise DeckgenError(
                _("{value} gives no rows. Write it like 2-29,31.", value=quote(part))
            )
        numbers.update(range(int(ends[1]), int(ends[2] or ends[1]) + 1))
    return frozenset(numbers)


def write_ranges(numbers: Iterable[int]) -> str:
    runs = groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0])
    ends = ([number for _index, number in run] for _offset, run in runs)
    return ",".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in ends)
