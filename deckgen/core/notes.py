"""Notes and fixes: what the user is told besides a result, and how to act on it."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, Self

from deckgen.core.shell import command_line


class Fix(NamedTuple):
    """Give `option` that `value`. With neither a value nor a `kind`, leave the option out.

    `kind` says what sort of value would do, such as "a smaller". `also` must change with it.
    """

    option: str
    value: object = None
    kind: str = ""
    also: tuple["Fix", ...] = ()


class Run(NamedTuple):
    """Another of deckgen's commands, which would help."""

    command: str
    purpose: str = ""


Remedy = Fix | Run


def key_of(option: str) -> str:
    """An option's name as a flag or a settings key spells it. Python reserves `from`."""
    return "from" if option == "from_file" else option.replace("_", "-")


def flags_for(option: str, value: object) -> list[str]:
    key = key_of(option)
    if isinstance(value, bool):
        return [f"--{key}" if value else f"--no-{key}"]
    values: Iterable[object] = value if isinstance(value, tuple) else [value]
    return [word for each in values for word in (f"--{key}", str(each))]


def in_flags(remedy: Remedy) -> str:
    """As the command line says it."""
    if isinstance(remedy, Run):
        return f"run deckgen {remedy.command} {remedy.purpose}".strip()
    flag = f"--{key_of(remedy.option)}"
    if remedy.kind:
        example = "" if remedy.value is None else f", such as {command_line([str(remedy.value)])}"
        return f"use {remedy.kind} {flag}{example}"
    if remedy.value is None:
        return f"drop {flag}"
    changes = (remedy, *remedy.also)
    words = [word for fix in changes for word in flags_for(fix.option, fix.value)]
    return f"add {command_line(words)}"


def worded(cause: str, remedies: Sequence[Remedy], word: Callable[[Remedy], str] = in_flags) -> str:
    """The remedies are alternatives. They finish a cause that has no full stop of its own."""
    advice = ", or ".join(filter(None, map(word, remedies)))
    if not advice:
        return _finished(cause) if remedies else cause
    if cause.endswith((".", "?")):
        advice = advice[0].upper() + advice[1:]
    return f"{cause} {advice}."


def _finished(cause: str) -> str:
    """Without the words that led into remedies which a front end cannot offer."""
    if cause.endswith(", or"):
        return f"{cause.removesuffix(', or')}."
    whole, stop, _ = cause.rpartition(". ")
    return f"{whole}." if stop and not cause.endswith((".", "?")) else cause


class Remark(str):
    """Something worth knowing, as the command line says it. Its parts let others say it anew."""

    cause: str
    fixes: tuple[Remedy, ...]
    _lead = ""

    def __new__(cls, cause: str, *fixes: Remedy) -> Self:
        remark = super().__new__(cls, cls._lead + worded(cause, fixes, in_flags))
        remark.cause, remark.fixes = cause, fixes
        return remark

    def __getnewargs__(self) -> tuple[Any, ...]:
        return self.cause, *self.fixes

    def worded(self, word: Callable[[Remedy], str]) -> str:
        return self._lead + worded(self.cause, self.fixes, word)


class Caution(Remark):
    """A warning: the work was done, but may not be what the user wants."""

    _lead = "Warning: "


Note = str  # A `Remark` if it suggests an option, and a `Caution` if it warns.
Summary = Callable[[set[Any]], Iterable[Note]]


class Notes:
    """Collects what one build tells the user, in order. A note added twice is told once."""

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
