"""Reads the page's query, which holds every choice. Nothing in it is ever opened as a path."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from werkzeug.datastructures import MultiDict

from deckgen.core.colours import WHITE
from deckgen.core.errors import DeckgenError, choose, error_context
from deckgen.core.i18n import (
    N_,
    _,
)
from deckgen.core.notes import Notes
from deckgen.games.table import ROLES, validate_roles
from deckgen.options.fields import integer
from deckgen.options.merging import overlay
from deckgen.options.parsers import FIGURES
from deckgen.options.table import OPTIONS, Options
from deckgen.palette.load import read_palette
from deckgen.palette.model import Palette
from deckgen.palette.native import DEFAULT, built_in_names, with_defaults
from deckgen.studio.products import AS_PRINTED, CARDS, FIELDS, PRODUCTS, Product

Query = MultiDict[str, str]

# Lower than on the command line, so that the page stays quick.
_LIMITS = {
    "count": integer(N_("number of cards"), 1, 1000),
    "copies": integer(N_("number of worksheets"), 1, 100),
}
_PATHS = {"config", *(name for name, option in OPTIONS.items() if option.is_path)}


class Mistake(NamedTuple):
    option: str
    value: str
    error: DeckgenError


def product_of(query: Query) -> Product:
    return PRODUCTS[choose(N_("thing to make"), query.get("make", CARDS.name), PRODUCTS)]


def normalise_query(query: Query) -> Query:
    """Put the product's own keys in place of the shared ones."""
    shared = {own: key for key, own in product_of(query).query_keys.items()}
    # Until it has its own choice of printing, a product takes the others'.
    replaced = {key for own, key in shared.items() if own in query or key not in AS_PRINTED}
    items = query.items(multi=True)
    return Query([(shared.get(key, key), value) for key, value in items if key not in replaced])


def step_of(query: Query) -> int:
    return int(integer(N_("page"), 0, 99_999)(query.get("page", 0)))


def with_values(query: Query, **values: str | None) -> Query:
    """Return the query with those keys replaced. None leaves a key out."""
    kept = [(name, value) for name, value in query.items(multi=True) if name not in values]
    return Query([*kept, *((name, value) for name, value in values.items() if value is not None)])


def parse_query(query: Query, names: Collection[str]) -> tuple[Options, list[Mistake]]:
    """Parse those options, each value by itself. Any other key is ignored."""
    options = Options()
    cause = _("The address names a file, which the studio never opens. Remove that part.")
    mistakes = [Mistake(name, "", DeckgenError(cause)) for name in query if name in _PATHS]
    # A palette's content comes first, since single colours override it.
    for name in sorted(FIELDS, key=lambda name: name != "palette"):
        repeats = FIELDS[name].repeats
        values = [value for value in query.getlist(name) if value.strip() and name in names]
        for value in values if repeats else values[-1:]:
            try:
                options = overlay(options, _parse(name, value), [name] if repeats else [])
            except DeckgenError as error:
                mistakes.append(Mistake(name, value, error))
    return options, mistakes


def require_within_limits(values: Mapping[str, Any]) -> None:
    for name in _LIMITS.keys() & values.keys():
        with error_context(name):
            _LIMITS[name](values[name])


def palette_in(data: bytes, name: str, notes: Notes, background: str = WHITE) -> Palette:
    """Read the palette in a file's content, playable or not."""
    with error_context("palette"):
        return validate_roles(read_palette(data, name, notes, background))


def _parse(name: str, value: str) -> Options:
    if (name, value) == ("deck", "none"):
        raise DeckgenError(_("Tick at least one game."), "deck")
    if name == "palette" and value.strip().lower() not in built_in_names():
        # Anything but a built-in's name is a palette's content, never the name of a file.
        content = palette_in(value.encode(errors="replace"), "", Notes())
        return Options(**as_options(with_defaults(content)))
    if name == "figure":  # The user's own is an upload, never a path.
        with error_context(name):
            return Options(figure=choose(N_("figure"), value, FIGURES))
    if name == "back_offset":
        with suppress(DeckgenError):
            return Options(**{name: value})
        raise DeckgenError(_("Type one number of millimetres in each field, such as -1.5."), name)
    require_within_limits({name: value})
    return Options(**{name: value})


def place_of(name: str, value: str) -> str:
    """Return the control that holds a value. Each colour has its own."""
    role = value.partition("=")[0]
    if name.startswith("colour"):
        return role if role in ROLES else "colour"
    return name


def as_options(palette: Palette) -> dict[str, Any]:
    """Express a palette as options that a query and a command can both hold."""
    return {
        "palette": DEFAULT,
        "colour": [f"{role}={value}" for role, value in palette.colours.items()],
        "colour_name": [f"{slot}={name}" for slot, name in palette.names.items()],
        "symbols": palette.symbols or None,
    }
