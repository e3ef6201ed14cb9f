"""Translates messages with gettext. Only the studio chooses a language other than English.

The printed pages have their own texts, in `templates/text/`.
"""

import tomllib
from collections.abc import Iterable
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from io import BytesIO
from typing import TYPE_CHECKING, Any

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
    conjunction = _("and")  # Babel cannot see into an f-string before Python 3.12.
    return f" {conjunction} ".join(items)


def colour_word(name: str) -> str:
    """Name a colour as the printed pages do. Any other name is the user's, and stays."""
    return str(_page_texts(language.get())["colours"].get(name, name))


def level_word(level: str) -> str:
    """Name a difficulty as the printed pages do."""
    return str(_page_texts(language.get())["levels"][level])


@cache
def _page_texts(code: str) -> dict[str, Any]:
    return tomllib.loads((files("deckgen.templates") / "text" / f"{code}.toml").read_text("utf-8"))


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
