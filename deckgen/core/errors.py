"""The one exception for a user's mistake, and help in wording it."""

import traceback
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain

from deckgen.core.i18n import N_, _
from deckgen.core.notes import Suggestion, format_message

_LONGEST_QUOTE = 60
_LEAST_LIKENESS = 0.75  # Below it, "print" would pass for a slip of "init".


class DeckgenError(Exception):
    """A mistake that the user can fix. As text it is one line, with the cause and the fix.

    `option` names the field of `Options` at fault, where there is one. `cause` names no flag, and
    `fixes` are the changes of options that would fix it.
    """

    def __init__(
        self, message: str, option: str | None = None, fixes: Iterable[Suggestion] = ()
    ) -> None:
        self.cause = " ".join(message.splitlines())
        self.option = option
        self.fixes = tuple(fixes)
        super().__init__(" ".join(format_message(self.cause, self.fixes).splitlines()))


@contextmanager
def error_context(option: str | None = None, place: str = "") -> Iterator[None]:
    """Tag errors with the option they concern, and prefix them with a place such as a file."""
    try:
        yield
    except DeckgenError as error:
        error.option = error.option or option
        if not place:
            raise
        raise DeckgenError(f"{place}: {error.cause}", error.option, error.fixes) from None


def quote(value: object) -> str:
    """Show a user's value on one line, however long or odd it is."""
    shown = repr(value)
    return shown if len(shown) <= _LONGEST_QUOTE else f"{shown[: _LONGEST_QUOTE - 3]}..."


def abridge(items: Sequence[str], limit: int = 3, separator: str = ", ") -> str:
    """List the first few items, and count the rest."""
    shown, left = separator.join(items[:limit]), len(items) - limit
    return _("{items} and {count} more", items=shown, count=left) if left > 0 else shown


def nearest_name(value: object, valid: Iterable[str]) -> str:
    """Return the valid name of which `value` is a slip, a short form or a long one, or else ""."""
    from difflib import get_close_matches  # Only a mistake needs it.

    word, names = str(value).lower()[:100], list(valid)
    alike = (
        name
        for name in names
        if sorted(name) == sorted(word)
        or (min(len(name), len(word)) > 2 and (name.startswith(word) or word.startswith(name)))
    )
    return next(chain(get_close_matches(word, names, n=1, cutoff=_LEAST_LIKENESS), alike), "")


def did_you_mean(value: object, valid: Iterable[str]) -> str:
    """Return a question that names the nearest valid name, with a space after it, or nothing."""
    nearest = nearest_name(value, valid)
    return _("Did you mean {name}?", name=repr(nearest)) + " " if nearest else ""


def unknown_name(kind: str, value: object, valid: Iterable[str]) -> DeckgenError:
    """Return the error for a name that is not among the valid ones. Mark `kind` with `N_`."""
    names = list(valid)
    cause = _("Unknown {kind} {value}.", kind=_(kind), value=quote(value))
    choices = _("Choose from: {names}.", names=", ".join(names))
    return DeckgenError(f"{cause} {did_you_mean(value, names)}{choices}")


def choose(kind: str, value: object, valid: Iterable[str]) -> str:
    """Return the valid name that `value` spells, in any letter case."""
    names = list(valid)
    for name in names:
        if name.lower() == str(value).strip().lower():
            return name
    raise unknown_name(kind, value, names)


def describe_import_error(error: BaseException) -> str:
    """Describe a missing or broken library in one line. Return "" for any other error."""
    frames = (frame for frame, _line in traceback.walk_tb(error.__traceback__))
    importing = [each.f_globals["__name__"] for each in frames if each.f_code.co_name == "<module>"]
    if isinstance(error, ImportError) and error.name:
        importing.append(error.name)
    for library in (name.partition(".")[0] for name in importing):
        if library not in ("deckgen", "__main__"):
            reason = " ".join(str(error).split())[:200]
            text = N_("The library {library} cannot be loaded ({reason}). Install deckgen again.")
            return _(text, library=library, reason=reason)
    return ""


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
