"""Translates messages with gettext. Only the studio chooses a language other than English.

The printed pages have their own texts, in `templates/text/`.
"""

from collections.abc import Iterable
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from io import BytesIO
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from babel.messages import Catalog

LANGUAGES = {"en": "English", "de": "Deutsch", "hu": "Magyar"}

language = ContextVar("language", default="en")  # A cache of messages needs it in its key.


def _(text: str, /, **values: object) -> str:
    """Translate a text, and fill in its {placeholders}. The values are never translated."""
    return _translations(language.get()).gettext(text).format(**values)


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    """Translate a text that depends on a number, which fills its {count}."""
    text = _translations(language.get()).ngettext(singular, plural, count)
    return text.format(count=count, **values)


def pgettext(context: str, text: str, /, **values: object) -> str:
    """Translate a text that means something else in another context."""
    return _translations(language.get()).pgettext(context, text).format(**values)


def N_(text: str) -> str:  # noqa: N802
    """Mark a constant for extraction. `_` translates it where it is used."""
    return text


def join_and(items: Iterable[str]) -> str:
    return f" {_('and')} ".join(items)


@cache
def catalogue(code: str) -> "Catalog":
    from babel.messages.pofile import read_po  # Slow to import, and English does without it.

    path = files("deckgen.templates") / "locale" / code / "LC_MESSAGES" / "messages.po"
    return read_po(BytesIO(path.read_bytes()))


@cache
def _translations(code: str) -> NullTranslations:
    """Compile a catalogue in memory, so that there is no .mo file to go stale."""
    if code == "en":
        return NullTranslations()
    from babel.messages.mofile import write_mo

    compiled = BytesIO()
    write_mo(compiled, catalogue(code))
    return GNUTranslations(BytesIO(compiled.getvalue()))
