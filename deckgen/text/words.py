"""Every word on the pages, in one language."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

from icu4py.messageformat import MessageFormat

from deckgen.core.errors import error_context
from deckgen.core.i18n import ngettext
from deckgen.core.notes import Note, Notes
from deckgen.core.reading import parse_toml, template_names, template_text, to_nfc
from deckgen.text.direction import has_rtl
from deckgen.text.typeface import BOLD

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
# ICU names a number's form. Babel's tables are slow to load, and every build needs a plural.
_PLURAL_FORM = "{count, plural, zero{zero} one{one} two{two} few{few} many{many} other{other}}"


@dataclass(frozen=True, eq=False)
class Words:
    """Looks texts up by dotted key, such as `sheet.seed`, and fills in their {placeholders}."""

    texts: dict[str, Any]
    code: str
    base_name: str  # Of the language that any user's texts override.
    rtl: bool
    source: str = ""  # The name of the user's file.
    given: frozenset[str] = frozenset()  # Its keys.
    on_lookup: Callable[[str], None] = lambda key: None

    @property
    def arrow(self) -> str:
        return "←" if self.rtl else "→"

    def with_notes(self, notes: Notes) -> "Words":
        """Return the same words, which now count the texts that a user's file leaves out."""
        if not self.given:
            return self
        return replace(self, on_lookup=partial(notes.gather, self._note_untranslated))

    def _note_untranslated(self, used: set[str]) -> Iterator[Note]:
        user_keys = {re.sub(r"^variants\.[^.]+\.", "", key) for key in self.given}
        # Plural forms are looked up together.
        tables = {key.rpartition(".")[0] for key in user_keys}
        if left := len(used - user_keys - tables):
            yield ngettext(
                "{file} gives {count} text. For {left} more, these pages use {language}.",
                "{file} gives {count} texts. For {left} more, these pages use {language}.",
                len(self.given),
                file=self.source,
                left=left,
                language=self.base_name,
            )

    def __call__(self, key: str, **values: object) -> str:
        return _substitute(self._find(key), values)

    def each(self, key: str, **values: object) -> list[str]:
        return [_substitute(text, values) for text in self._find(key)]

    def pluralise(self, key: str, count: int) -> str:
        forms = self._find(key)
        form = MessageFormat(_PLURAL_FORM, self.code).format({"count": count})
        return _substitute(forms.get(form, forms["other"]), {"count": count})

    def colour(self, name: str) -> str:
        """Translate a common colour word. Any other name is the designer's, and stays."""
        if name in self.texts["colours"]:
            self.on_lookup(f"colours.{name}")
        return str(self.texts["colours"].get(name, name))

    def variant(self, name: str) -> "Words":
        """Return the same words, with those under `[variants.NAME]` overriding the defaults."""
        return replace(self, texts=merge_texts(self.texts, self.texts["variants"].get(name, {})))

    def _find(self, key: str) -> Any:
        self.on_lookup(key)
        found = self.texts
        for part in key.split("."):
            found = found[part]
        return found


def _substitute(text: str, values: Mapping[str, object]) -> str:
    """Fill in placeholders. With `str.format`, a text could reach into its values."""
    return _PLACEHOLDER.sub(lambda name: str(values[name[1]]), text.replace("**", BOLD))


def leaves(
    texts: Mapping[str, Any], keys: tuple[str, ...] = ()
) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Yield each text or list of texts, with the keys that lead to it."""
    for key, value in texts.items():
        if isinstance(value, dict):
            yield from leaves(value, (*keys, key))
        else:
            yield (*keys, key), value


def is_mostly_rtl(texts: Mapping[str, Any]) -> bool:
    joined = ["".join(value) for _keys, value in leaves(texts)]
    return 2 * sum(map(has_rtl, joined)) > len(joined)


def merge_texts(texts: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    result = dict(texts)
    for key, value in changes.items():
        result[key] = merge_texts(texts.get(key, {}), value) if isinstance(value, dict) else value
    return result


def languages() -> list[str]:
    return template_names("text")


@cache
def load_words(language: str) -> Words:
    with error_context("lang", f"{language}.toml"):
        texts = parse_toml(to_nfc(template_text("text", language)))
        return Words(texts, str(language), texts["name"], is_mostly_rtl(texts))
