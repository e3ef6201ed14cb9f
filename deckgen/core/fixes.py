"""How a mistake can be mended, as data. Each front end puts it in words of its own."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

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
