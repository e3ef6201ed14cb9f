"""Reads the page's address, which holds every choice. Nothing in it is ever opened as a path."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from werkzeug.datastructures import MultiDict

from deckgen.commands.palette import palette_in
from deckgen.core.errors import DeckgenError, blame, choose
from deckgen.games.roles import ROLES
from deckgen.options.fields import whole
from deckgen.options.settings import merged
from deckgen.options.table import SPECS, Options
from deckgen.palette.model import Palette
from deckgen.palette.native import DEFAULT, built_in_names, with_defaults
from deckgen.studio.products import CARDS, FIELDS, PRODUCTS, Product

Query = MultiDict[str, str]

# Lower than on the command line, so that the page stays quick.
_LIMITED = {
    "count": whole("number of cards", 1, 1000),
    "copies": whole("number of worksheets", 1, 100),
}
_PATHS = {"config", *(name for name, spec in SPECS.items() if spec.is_path)}


def product_of(query: Query) -> Product:
    return PRODUCTS[choose("thing to make", query.get("make", CARDS.name), PRODUCTS)]


def as_its_product_reads(query: Query) -> Query:
    """With the product's own keys in place of the shared ones."""
    shared = {own: key for key, own in product_of(query).own_keys.items()}
    items = query.items(multi=True)
    return Query(
        [(shared.get(key, key), value) for key, value in items if key not in shared.values()]
    )


def step_of(query: Query, key: str = "page") -> int:
    return int(whole("page", 0, 99_999)(query.get(key, 0)))


def changed(query: Query, **values: str | None) -> Query:
    """None leaves a key out."""
    kept = [(name, value) for name, value in query.items(multi=True) if name not in values]
    return Query([*kept, *((name, value) for name, value in values.items() if value is not None)])


def typed_options(query: Query, names: Collection[str]) -> dict[str, Any]:
    """Other keys, such as those that links gather on the web, are ignored."""
    if _PATHS & query.keys():
        raise DeckgenError(
            "The address names a file, which the studio never opens. Remove that part."
        )
    typed: dict[str, Any] = {}
    for name in (name for name in FIELDS if name in names and name in query):
        values = [value for value in query.getlist(name) if value.strip()]
        typed[name] = values if FIELDS[name].repeats else values[-1] if values else None
    if typed.get("deck") == ["none"]:
        raise DeckgenError("Tick at least one game.", "deck")
    palette = typed.get("palette")
    if palette and palette.strip().lower() not in built_in_names():
        # Anything but a built-in's name is a palette's content, never the name of a file.
        content = palette_in(palette.encode(errors="replace")).palette
        del typed["palette"]
        return merged(as_options(with_defaults(content)), typed)
    return typed


def checked_options(values: Mapping[str, Any]) -> Options:
    for name, read in _LIMITED.items():
        if values.get(name) is not None:
            with blame(name):
                read(values[name])
    return Options(**values)


def mistakes_in(query: Query, product: Product) -> Iterator[tuple[str, str, DeckgenError]]:
    """Each key and value that is wrong by itself."""
    for name, value in query.items(multi=True):
        try:
            checked_options(typed_options(Query([(name, value)]), product.options))
        except DeckgenError as error:
            yield name, value, error


def place_of(name: str, value: str) -> str:
    """The control that holds a value. Each colour has its own."""
    role = value.partition("=")[0]
    if name.startswith("colour"):
        return role if role in ROLES else "colour"
    return name


def as_options(palette: Palette) -> dict[str, Any]:
    """What a palette says, as options that an address and a command can both hold."""
    return {
        "palette": DEFAULT,
        "colour": [f"{role}={value}" for role, value in palette.colours.items()],
        "colour_name": [f"{slot}={name}" for slot, name in palette.names.items()],
        "symbols": palette.symbols or None,
    }
