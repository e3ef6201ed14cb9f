"""How an option is declared, and the readers that tidy what people give for one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import field
from functools import partial
from os import PathLike, fspath
from typing import Any, Literal, NamedTuple, TypeGuard

from deckgen.core.errors import DeckgenError, choose, quote
from deckgen.core.reading import MEGABYTE, composed

Reader = Callable[[Any], Any]


# They are added up, as `commands`.
BUILD, WORKSHEET, SLIDES, CALIBRATE = ("build",), ("worksheet",), ("slides",), ("calibrate",)


class Spec(NamedTuple):
    """All that the command line, the settings file, a record and the studio know about an option.

    An option without a `metavar` is a switch. One that `repeats` holds a tuple. A path counts from
    a settings file's folder, and never comes from the studio's page. With a `limit` in bytes, it
    names a file that is read for the build. `recorded` says as what a record keeps it.
    """

    help: str
    read: Reader
    group: str
    metavar: str = ""
    choices: tuple[str, ...] = ()
    repeats: bool = False
    aliases: tuple[str, ...] = ()
    commands: tuple[str, ...] = BUILD
    is_path: bool = False
    limit: int = 0
    recorded: Literal["", "deal", "look", "printing", "file"] = ""


class Usual(str):
    """A default that nobody chose. It equals the plain text, but a record may overrule it."""


class UsuallyOff(int):
    """The same for a switch that is off for one command and on for another. It equals False."""

    def __repr__(self) -> str:
        return "False"


def option(
    default: object, help: str, read: Reader, group: str, metavar: str = "", **more: Any
) -> Any:
    spec = Spec(help, read, group, metavar, **more)
    return field(
        default=Usual(default) if isinstance(default, str) else default, metadata={"spec": spec}
    )


def choice(
    default: str | None, help: str, kind: str, names: Iterable[str], group: str, **more: Any
) -> Any:
    choices = tuple(names)
    read = partial(choose, kind, valid=choices)
    return option(default, help, read, group, "|".join(choices), choices=choices, **more)


def user_file(help: str, group: str, megabytes: int, repeats: bool = False, **more: Any) -> Any:
    """A file that goes into the pages. Unless `more` says otherwise, the record names it."""
    more = {"is_path": True, "limit": megabytes * MEGABYTE, "recorded": "file", **more}
    if repeats:
        return option((), help, several(str, commas=False), group, "FILE", repeats=True, **more)
    return option(None, help, as_text, group, "FILE", **more)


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
