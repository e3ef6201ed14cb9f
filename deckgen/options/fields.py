"""How an option is declared, and the readers that tidy what people give for one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import field
from functools import partial
from os import PathLike, fspath
from typing import Any, Literal, NamedTuple, TypeGuard

from deckgen.core.errors import DeckgenError, choose, quote
from deckgen.core.reading import MEGABYTE, to_nfc

ValueParser = Callable[[Any], Any]
# The commands that may take an option. They are added up, as `commands`.
BUILD, WORKSHEET, SLIDES = ("build", "export"), ("worksheet",), ("slides",)
CALIBRATE, PALETTE_CHECK = ("calibrate",), ("palette check",)


class Parsed(NamedTuple):
    """An option's `value` for the code, and its `text` for `Options`, a flag or a settings file."""

    text: Any
    value: Any


class Spec(NamedTuple):
    """All that the command line, the settings file, a record and the studio know of an option."""

    help: str
    read: ValueParser
    group: str  # Its heading in --help.
    metavar: str = ""  # A switch has none.
    choices: tuple[str, ...] = ()
    repeats: bool = False  # If so, it holds a tuple.
    aliases: tuple[str, ...] = ()
    commands: tuple[str, ...] = BUILD  # Those that have a flag for it.
    settings_only: tuple[str, ...] = ()  # Those that have none, but take it from the settings.
    defaults: Mapping[str, object] = {}  # For commands that have a default of their own.
    fallback: object = None  # The value if the default is None, and nothing else gives one.
    is_path: bool = False  # A path counts from the settings' folder, and never comes from a page.
    limit: int = 0  # In bytes, if it names a file that goes into the pages.
    section: Literal["", "deal", "look", "printing", "files"] = ""  # Of the deck file.

    def parse(self, given: object) -> Parsed:
        result = self.read(given)
        return result if isinstance(result, Parsed) else Parsed(result, result)


class Default(str):
    """A default that nobody chose. It equals the plain text, but a record may override it."""


class DefaultOff(int):
    """A `Default` for a switch that is off for one command and on for another. It equals False."""

    def __repr__(self) -> str:
        return "False"


class Group:
    """Declares the options under one heading of --help. `shared` holds what their specs share."""

    def __init__(self, heading: str, **shared: Any) -> None:
        self.heading, self._shared = heading, shared

    def option(
        self, default: object, help: str, read: ValueParser, metavar: str = "", **extra: Any
    ) -> Any:
        spec = Spec(help, read, self.heading, metavar, **self._shared | extra)
        default = Default(default) if isinstance(default, str) else default
        return field(default=default, metadata={"spec": spec})

    def choice(self, default: str | None, help: str, kind: str, names: str, **extra: Any) -> Any:
        """Declare an option that takes one of the `names`, which are separated by bars."""
        choices = tuple(names.split("|"))
        read = partial(choose, kind, valid=choices)
        return self.option(default, help, read, names, choices=choices, **extra)

    def file(self, help: str, megabytes: int, repeats: bool = False, **extra: Any) -> Any:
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
        raise DeckgenError(f"{quote(value)} is not text. Write the value in quotes.")
    return str(value)


def free_text(value: object) -> str:
    """Normalise text to print. Not for a path, which must stay as the file system has it."""
    return to_nfc(as_text(value))


def switch(value: object) -> bool:
    text = str(value).strip().lower()
    if text not in ("true", "false", "yes", "no", "on", "off", "1", "0"):
        raise DeckgenError(f"{quote(value)} is not a switch's value. Write true or false.")
    return text in ("true", "yes", "on", "1")


def integer(what: str, least: int, most: int) -> ValueParser:
    def read(value: object) -> int:
        text = str(value).strip().removesuffix(".0")
        if not (text.isdecimal() and len(text) < 10 and least <= int(text) <= most):
            raise DeckgenError(
                f"The {what} cannot be {quote(value)}. Give a whole number from {least} to {most}."
            )
        return int(text)

    return read


def parsed_by(parse: Callable[[str], object]) -> ValueParser:
    """Make a reader that keeps the typed text beside its value. A list counts as its items."""

    def read(value: object) -> Parsed:
        text = joined(value).strip()
        return Parsed(text, parse(text))

    return read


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
