"""What the studio can make, and which options and views belong to each."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from deckgen.core.i18n import (
    N_,
)
from deckgen.core.notes import Notes
from deckgen.options.files import OPTION_OF
from deckgen.options.table import OPTIONS, options_for, stored_in
from deckgen.pipeline.handout import HandoutPages
from deckgen.pipeline.lessons import compose_slides, compose_worksheets
from deckgen.pipeline.request import Request


class Product(NamedTuple):
    """A thing to make, as `command` does. The first of the `views` is the default.

    Products share their choices, except those for which one has its `query_keys` in the query.
    """

    name: str
    title: str
    command: str
    options: Sequence[str]
    views: Sequence[str] = ("pages",)
    query_keys: Mapping[str, str] = {}
    compose: Callable[[Request, Notes], HandoutPages] | None = None  # For a handout.


def _options_of(command: str) -> list[str]:
    """Return a command's options, less any paths but those of files that can be uploaded."""
    return [
        name for name in options_for(command) if OPTIONS[name].limit or not OPTIONS[name].is_path
    ]


_CARD_VIEWS = ("faces", "backs", "sheets", "rules", "box", "try")
CARDS = Product("cards", N_("Cards"), "build", _options_of("build"), _CARD_VIEWS)
WORKSHEETS = Product(
    "worksheets",
    N_("Worksheets"),
    "worksheet",
    _options_of("worksheet"),
    compose=compose_worksheets,
)
SLIDES = Product(
    "slides",
    N_("Slides"),
    "slides",
    _options_of("slides"),
    query_keys={"puzzles": "slides"},
    compose=compose_slides,
)
# These start as in a lost deck's PDF. The offset belongs to the printer, and so is shared.
AS_PRINTED = [name for name in stored_in("printing") if name != "back_offset"]
# A replacement must match its deck, so only the printing can be chosen.
LOST = Product(
    "lost",
    N_("Lost cards"),
    "build",
    (*stored_in("printing", "files"), "figure", "from_file"),
    query_keys={name: f"lost_{name}" for name in ("file", "figure", *AS_PRINTED)},
)

PRODUCTS = {product.name: product for product in (CARDS, WORKSHEETS, SLIDES, LOST)}
_OFFERED = {name for product in PRODUCTS.values() for name in product.options}
FIELDS = {
    name: option for name, option in OPTIONS.items() if name in _OFFERED and not option.is_path
}
# The option of each kind of file that the page can send.
FILES = {"from_file": "from_file"} | OPTION_OF
