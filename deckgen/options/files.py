"""The kinds of file that options name. Each place of a picture is a kind of its own."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from deckgen.core.i18n import N_, _, pgettext
from deckgen.options.parsers import FIGURES, PLACES
from deckgen.options.table import OPTIONS, Options


def kind_at(place: str) -> str:
    """Return a place's key in a record and in the studio. That of `back` is also an option."""
    return f"{place.replace('-', '_')}_picture"


PLACE_OF = {kind_at(place): place for place in PLACES}
# The option that names each kind of file.
OPTION_OF = dict.fromkeys(PLACE_OF, "picture") | {
    name: name for name, option in OPTIONS.items() if option.limit and name != "picture"
}
RECORDED_KINDS = [kind for kind, option in OPTION_OF.items() if OPTIONS[option].section]

_KIND_WORDS = {
    "font": N_("font"),
    "heading_font": N_("heading font"),
    "figure": N_("figure"),
    "logo": N_("logo"),
    "text": N_("text"),
}


def place_word(place: str) -> str:
    """Name a picture's place in a message."""
    if place.startswith("back-"):
        return _("back-{name}", name=pgettext("task", place.removeprefix("back-")))
    return _(place)


def kind_word(kind: str) -> str:
    """Name one of the recorded kinds of file in a message."""
    if kind in PLACE_OF:
        return _("{place} picture", place=place_word(PLACE_OF[kind]).replace("-", " "))
    return _(_KIND_WORDS[kind])


def by_place(items: Iterable[str]) -> dict[str, str]:
    """Read `PLACE=VALUE` items, of which a later one wins. A bare value has the place ""."""
    return dict(item.split("=", 1) if "=" in item else ("", item) for item in items)  # type: ignore[misc]


def paths_by_kind(options: Options) -> dict[str, list[str]]:
    paths = {}
    for kind, option in OPTION_OF.items():
        value = getattr(options, option) if kind == option else None
        value = None if kind == "figure" and value in FIGURES else value
        paths[kind] = list(value) if isinstance(value, tuple) else [value] if value else []
    for place, path in by_place(options.picture or ()).items():
        paths[kind_at(place)] = [path]
    return paths


def options_naming(paths: Mapping[str, Sequence[str]]) -> dict[str, Any]:
    """Return the options that name these files. It is the inverse of `paths_by_kind`."""
    values: dict[str, Any] = {}
    for kind, names in paths.items():
        if names and kind in OPTIONS:
            values[kind] = tuple(names) if OPTIONS[kind].repeats else names[0]
        elif names:
            values["picture"] = (*values.get("picture", ()), f"{PLACE_OF[kind]}={names[0]}")
    return values
