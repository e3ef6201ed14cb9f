"""How an option is declared, and the readers that tidy what people give for one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import field
from os import PathLike, fspath
from typing import Any, NamedTuple, TypeGuard

from deckgen.core.errors import DeckgenError, choose, quote
from deckgen.core.reading import composed

Reader = Callable[[Any], Any]


class Spec(NamedTuple):
    """All that the command line, the settings file and the studio know about an option.

    An option without a `metavar` is a switch. One that `repeats` holds a tuple.
    """

    help: str
    read: Reader
    group: str
    metavar: str = ""
    choices: tuple[str, ...] = ()
    repeats: bool = False
    aliases: tuple[str, ...] = ()


class Usual(str):
    """A default that nobody chose. It equals the plain text, but a deck file may overrule it."""


def option(default: object, spec: Spec) -> Any:
    if isinstance(default, str):
        default = Usual(default)
    return field(default=default, metadata={"spec": spec})


def choice(default: str | None, kind: str, names: Iterable[str], group: str, help: str) -> Any:
    choices = tuple(names)
    return option(
        default,
        Spec(help, lambda value: choose(kind, value, choices), group, "|".join(choices), choices),
    )


def as_text(value: object) -> str:
    """Text, or a bare number or path as its text."""
    if isinstance(value, PathLike):
        return str(fspath(value))
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise DeckgenError(f"{quote(value)} is not text. Write the value in quotes.")
    return str(value)


def prose(value: object) -> str:
    """Text to print. A path is not, as it must stay exactly as the file system has it."""
    return composed(as_text(value))


def switch(value: object) -> bool:
    spelled = str(value).strip().lower()
    if spelled not in ("true", "false", "yes", "no", "on", "off", "1", "0"):
        raise DeckgenError(f"{quote(value)} is not a switch's value. Write true or false.")
    return spelled in ("true", "yes", "on", "1")


def whole(what: str, least: int, most: int) -> Reader:
    def read(value: object) -> int:
        spelled = str(value).strip().removesuffix(".0")
        if not (spelled.isdecimal() and len(spelled) < 10 and least <= int(spelled) <= most):
            raise DeckgenError(
                f"The {what} cannot be {quote(value)}. Give a whole number from {least} to {most}."
            )
        return int(spelled)

    return read


def checked(parse: Callable[[str], object]) -> Reader:
    """Keeps the text as it was typed, once `parse` accepts it. A list counts as its items."""

    def read(value: object) -> str:
        parse(spelled := joined(value).strip())
        return spelled

    return read


def _is_list(value: object) -> TypeGuard[Iterable[object]]:
    return isinstance(value, Sequence) and not isinstance(value, str | bytes)


def joined(value: object) -> str:
    return ", ".join(map(as_text, value)) if _is_list(value) else as_text(value)


def several(read: Reader, commas: bool = True) -> Reader:
    """One value, a list, or a table whose entries become `key=value`."""

    def read_all(value: object) -> tuple[Any, ...]:
        if isinstance(value, Mapping):
            value = [f"{key}={as_text(entry)}" for key, entry in value.items()]
        items = [as_text(item) for item in (value if _is_list(value) else [value])]
        if commas:
            items = [part for item in items for part in item.replace(",", " ").split() or [""]]
        return tuple(map(read, items))

    return read_all
