"""Parses the values of those options that need more than a choice, a number or a length."""

import re

from deckgen.core.colours import SLOTS
from deckgen.core.errors import DeckgenError, choose, quote
from deckgen.core.i18n import N_, _
from deckgen.core.reading import normalise_key
from deckgen.core.sizes import (
    Shape,
    read_length,
    read_size,
)
from deckgen.games.table import (
    BACKS,
    BUNDLES,
    DECKS,
    SHELF_NAMES,
    TASKS,
    read_role,
)
from deckgen.options.fields import (
    as_text,
    free_text,
    joined,
    list_of,
)
from deckgen.palette.model import read_colour, read_name
from deckgen.text.words import languages

LONGEST_TITLE = 60
PLACES = (
    N_("back"),
    *(f"back-{name}" for name in BACKS),
    N_("box-front"),
    N_("box-back"),
    N_("title"),
    N_("token"),
)
FIGURES = ("circle", "fish", "monster", "ladybird")
FITS = ("cover", "card", "tile")
ONE_SIDED = ("simplex", "single", "single-sided", "one-sided")  # What people call such a printer.
LAYOUTS = ("duplex", "fold", "fronts", "backs")


def _split_assignment(value: str, example: str) -> tuple[str, str]:
    slot, equals, rest = value.partition("=")
    if not equals:
        cause = _(
            "{value} names no slot. Write it like {example}.", value=quote(value), example=example
        )
        raise DeckgenError(cause)
    return slot, rest


def parse_colour(value: str) -> str:
    role, colour = _split_assignment(value, "red=#cc1122")
    return f"{read_role(role)}={read_colour(colour)}"


def parse_colour_name(value: str) -> str:
    slot, name = _split_assignment(value, "red=orange")
    slot = choose(N_("slot"), slot, SLOTS)
    return f"{slot}={read_name(name)}"


def parse_picture(value: str) -> str:
    place, equals, path = value.partition("=")
    if not (equals and path):
        raise DeckgenError(
            _("{value} needs a place and a file, as in box-front=art.png.", value=quote(value))
        )
    place = choose(N_("place"), normalise_key(place), PLACES)
    return f"{place}={path}"


def parse_fit(value: str) -> str:
    place, _equals, fit = value.rpartition("=")
    fit = choose(N_("fit"), fit, FITS)
    if place and choose(N_("place"), normalise_key(place), PLACES) == "title":
        raise DeckgenError(_("A title's picture is always shown whole, so it takes no fit."))
    return f"{normalise_key(place)}={fit}" if place else fit


def parse_title(value: object) -> str:
    title = " ".join(free_text(value).split())
    if len(title) > LONGEST_TITLE:
        cause = _(
            "The title has {count} characters. Use at most {most}.",
            count=len(title),
            most=LONGEST_TITLE,
        )
        raise DeckgenError(cause)
    return title


def parse_thickness(value: str) -> float:
    if not 0.05 <= (thickness := read_length(value)) <= 3:
        raise DeckgenError(_("No card is {value} thick. Give 0.05mm to 3mm.", value=quote(value)))
    return thickness


def parse_sleeve(value: str) -> Shape:
    return Shape(*read_size(value))


def parse_ids(value: object) -> tuple[str, ...]:
    typed = list_of(lambda item: re.sub(r"\s*(\.\.+|…)\s*", "..", item), commas=False)(value)
    return tuple(list_of(str.upper)(typed))


def parse_column(value: object) -> str:
    if not (column := " ".join(free_text(value).split())):
        raise DeckgenError(_("The column is empty. Give its heading, or its number from 1."))
    return column


def parse_figure(value: object) -> str:
    """Read a built-in figure's name, or else a path, which has an ending or a folder."""
    text = as_text(value)
    return text if set(text) & set("./\\") else choose(N_("figure"), text, FIGURES)


def parse_task(value: str) -> str:
    return choose(N_("task"), normalise_key(value), TASKS)


def parse_operations(value: object) -> str:
    """Parse signs as they are written in any country. The value has Python's."""
    typed = re.sub(r"[\s,]", "", joined(value)).translate(str.maketrans("−–xX×·:÷", "--****//"))
    if not typed or typed.strip("+-*/"):
        raise DeckgenError(
            _('{value} is no choice of signs. Give some of "+-x/".', value=quote(value))
        )
    return "".join(sign for sign in "+-*/" if sign in typed)


def parse_language(value: object) -> str:
    return choose(N_("language"), value, languages())


def parse_deck(value: str) -> str:
    name = choose(N_("deck"), value, (*DECKS, *BUNDLES, *SHELF_NAMES))
    return SHELF_NAMES.get(name, name)


def parse_layout(value: object) -> str:
    if str(value).lower() in ONE_SIDED:
        cause = _("For one side, choose fold and glue the sheets, or fronts and feed them twice.")
        raise DeckgenError(cause)
    return choose(N_("layout"), value, LAYOUTS)
