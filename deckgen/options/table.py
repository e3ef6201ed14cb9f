"""Every option of a build, defined once for the command line, settings, the API and the studio."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from itertools import chain
from os import PathLike
from typing import Any

from deckgen.core.colours import SLOTS
from deckgen.core.errors import DeckgenError, choose, error_context, quote
from deckgen.core.reading import LARGEST_PICTURE, MEGABYTE, normalise_key
from deckgen.core.sizes import (
    CARDS,
    PAPERS,
    Shape,
    read_card,
    read_length,
    read_offset,
    read_paper,
    read_size,
)
from deckgen.games.deal import Deal, read_sets
from deckgen.games.table import BACKS, BUNDLES, DECKS, DEFAULT_DECK, DIFFICULTIES, TASKS, read_role
from deckgen.options.fields import (
    BUILD,
    CALIBRATE,
    PALETTE_CHECK,
    SLIDES,
    WORKSHEET,
    Default,
    DefaultOff,
    Group,
    Parsed,
    Spec,
    as_text,
    free_text,
    integer,
    joined,
    list_of,
    parsed_by,
    switch,
)
from deckgen.palette.model import read_colour, read_name
from deckgen.text.words import languages

MOST_CARDS = 20_000
LONGEST_TITLE = 60
PLACES = ("back", *(f"back-{name}" for name in BACKS), "box-front", "box-back", "title", "token")
FITS = ("cover", "card", "tile")

_PICTURE_MEGABYTES = LARGEST_PICTURE // MEGABYTE
_PAGES = BUILD + WORKSHEET + SLIDES
_PRINTED = BUILD + WORKSHEET + CALIBRATE
_COLOURED = _PAGES + PALETTE_CHECK
CARDS_GROUP = Group("Cards", commands=_PAGES, section="deal")
LOOK = Group("Look", commands=_PAGES, section="look")
EDITION = Group("Your own edition", commands=_PAGES, section="files")
PAPER = Group("Paper", commands=BUILD + CALIBRATE, section="printing")
EXTRAS = Group("Rules, box and tokens")
CLASS = Group("For a class", commands=WORKSHEET)
FILES = Group("Files", is_path=True)


def _split_assignment(value: str, example: str) -> tuple[str, str]:
    slot, equals, rest = value.partition("=")
    if not equals:
        raise DeckgenError(f"{quote(value)} names no slot. Write it like {example}.")
    return slot, rest


def _read_colour(value: str) -> str:
    role, colour = _split_assignment(value, "red=#cc1122")
    return f"{read_role(role)}={read_colour(colour)}"


def _read_colour_name(value: str) -> str:
    slot, name = _split_assignment(value, "red=orange")
    return f"{choose('slot', slot, SLOTS)}={read_name(name)}"


def _read_picture(value: str) -> str:
    place, equals, path = value.partition("=")
    if not (equals and path):
        raise DeckgenError(f"{quote(value)} needs a place and a file, as in box-front=art.png.")
    return f"{choose('place', normalise_key(place), PLACES)}={path}"


def _read_fit(value: str) -> str:
    place, _, fit = value.rpartition("=")
    fit = choose("fit", fit, FITS)
    if place and choose("place", normalise_key(place), PLACES) == "title":
        raise DeckgenError("A title's picture is always shown whole, so it takes no fit.")
    return f"{normalise_key(place)}={fit}" if place else fit


def _read_title(value: object) -> str:
    title = " ".join(free_text(value).split())
    if len(title) > LONGEST_TITLE:
        raise DeckgenError(f"The title has {len(title)} characters. Use at most {LONGEST_TITLE}.")
    return title


def _read_thickness(value: str) -> float:
    if not 0.05 <= (thickness := read_length(value)) <= 3:
        raise DeckgenError(f"No card is {quote(value)} thick. Give 0.05mm to 3mm.")
    return thickness


def _read_sleeve(value: str) -> Shape:
    return Shape(*read_size(value))


def _read_ids(value: object) -> tuple[str, ...]:
    typed = list_of(lambda item: re.sub(r"\s*(\.\.+|…)\s*", "..", item), commas=False)(value)
    return tuple(list_of(str.upper)(typed))


def _read_sets(value: object) -> Parsed:
    sets = read_sets(as_text(value))
    return Parsed(str(sets), sets)


def _read_column(value: object) -> str:
    if not (column := " ".join(free_text(value).split())):
        raise DeckgenError("The column is empty. Give its heading, or its number from 1.")
    return column


def _read_task(value: str) -> str:
    return choose("task", normalise_key(value), TASKS)


def _read_operations(value: object) -> Parsed:
    """Parse signs as they are written in any country. The value has Python's."""
    typed = re.sub(r"[\s,]", "", joined(value)).translate(str.maketrans("−–xX×·:÷", "--****//"))
    if not typed or typed.strip("+-*/"):
        raise DeckgenError(f'{quote(value)} is no choice of signs. Give some of "+-x/".')
    signs = "".join(sign for sign in "+-*/" if sign in typed)
    return Parsed(signs.replace("*", "x"), signs)


def _read_language(value: object) -> str:
    return choose("language", value, languages())


def _read_deck(value: str) -> str:
    return choose("deck", value, (*DECKS, *BUNDLES))


@dataclass(frozen=True, kw_only=True, eq=False)
class Options:
    """What to build. Each field is the flag of that name, and takes the same text.

    A bad value raises `DeckgenError` at once. None is the same as leaving a field out: it then
    follows the record, if there is one, and otherwise has its default.
    """

    deck: str | Sequence[str] = CARDS_GROUP.option(
        (),
        f"A deck to build; repeat it for more. The default is {DEFAULT_DECK}.",
        list_of(_read_deck),
        "NAME",
        choices=(*BUNDLES, *DECKS),
        repeats=True,
        section="",  # Beside a record, it chooses among the saved decks.
    )
    seed: str = CARDS_GROUP.option(
        Deal.seed, "Any text; the same seed deals the same cards.", free_text, "TEXT|random"
    )
    count: int | None = CARDS_GROUP.option(
        None,
        f"Cards in each deck named; {' and '.join(BUNDLES)} share them out.",
        integer("count", 1, MOST_CARDS),
        "N",
        commands=BUILD,
    )
    difficulty: str = CARDS_GROUP.choice(
        Deal.difficulty, "How hard the game is.", "difficulty", "|".join(DIFFICULTIES)
    )
    arrangement: str = CARDS_GROUP.choice(
        Deal.arrangement, "Circles in rows, or all over the card.", "arrangement", "grid|scatter"
    )
    set: str = CARDS_GROUP.option(
        str(Deal.sets),
        "Other boxes of the same seed: B for the next, or A-G for seven.",
        _read_sets,
        "B|A-G",
        commands=BUILD,
    )
    from_file: str | PathLike[str] | None = FILES.option(
        None, "Print the cards of a PDF or a deck file again.", as_text, "FILE"
    )
    only: str | Sequence[str] = CARDS_GROUP.option(
        (),
        'Print just these cards, such as 16v-07, 16v-03..09 or "9E-07 ZXXY".',
        _read_ids,
        "ID,ID,...",
        repeats=True,
        commands=BUILD,
        section="",
    )
    card: str | None = LOOK.option(
        None,
        "A named shape, WxH or round:D. Each game has its own default.",
        parsed_by(read_card),
        "SHAPE",
        choices=tuple(CARDS),
    )
    palette: str | PathLike[str] | None = LOOK.option(
        None,
        "A built-in name, a file, a list of colours or a coolors.co URL.",
        joined,
        "NAME|FILE|LIST",
        commands=_COLOURED,
    )
    colour: Sequence[str] | Mapping[str, str] = LOOK.option(
        (),
        "Change one colour, as in red=#cc1122.",
        list_of(_read_colour, commas=False),
        "SLOT=VALUE",
        repeats=True,
        commands=_COLOURED,
    )
    colour_name: Sequence[str] | Mapping[str, str] = LOOK.option(
        (),
        "Change what the pages call a colour, as in red=orange.",
        list_of(_read_colour_name, commas=False),
        "SLOT=NAME",
        repeats=True,
        commands=_COLOURED,
    )
    style: str | None = LOOK.choice(
        None, "Rings save ink; the default is wedge.", "style", "wedge|ring", fallback="wedge"
    )
    finish: str | None = LOOK.choice(
        None,
        "Light saves ink, and is the default at home. Bold fills the backs with colour.",
        "finish",
        "light|bold",
        commands=BUILD,
        fallback="light",
        defaults={"export": "bold"},  # Somebody else pays for the ink.
    )
    symbols: bool | None = LOOK.option(
        None,
        "Give each colour a small mark of its own.",
        switch,
        commands=_COLOURED,
        defaults={"worksheet": True},  # A copier makes greys of the colours.
    )
    large_print: bool | None = LOOK.option(
        None,
        "Large cards and type, bold outlines and symbols, for players who see poorly.",
        switch,
        commands=BUILD + WORKSHEET,
        fallback=False,
    )
    ids: bool | None = LOOK.option(
        None,
        "Print each card's id at its foot; they are on by default.",
        switch,
        commands=BUILD,
        fallback=True,
    )
    lang: str = LOOK.option(
        "en",
        "The language of the pages, such as en, de or hu.",
        _read_language,
        "CODE",
        commands=_PAGES + CALIBRATE,
        section="printing",
    )
    title: str | None = LOOK.option(
        None, "Your own words on the rules and the box.", _read_title, "TEXT", section=""
    )
    font: str | PathLike[str] | Sequence[str | PathLike[str]] = EDITION.file(
        "Set all text in this typeface; repeat it for more weights.",
        megabytes=64,
        repeats=True,
        settings_only=CALIBRATE,
    )
    heading_font: str | PathLike[str] | Sequence[str | PathLike[str]] = EDITION.file(
        "Set titles, headings and numerals in this one.",
        megabytes=64,
        repeats=True,
        settings_only=CALIBRATE,
    )
    logo: str | PathLike[str] | None = EDITION.file(
        "A picture for the backs, the box and the rules.", megabytes=_PICTURE_MEGABYTES
    )
    back_picture: str | PathLike[str] | None = EDITION.file(
        "Short for --picture back=FILE.", megabytes=_PICTURE_MEGABYTES, commands=BUILD
    )
    picture: str | Sequence[str] | Mapping[str, str | PathLike[str]] = EDITION.option(
        (),
        f"Your own art for one of: {', '.join(PLACES)}.",
        list_of(_read_picture, commas=False),
        "PLACE=FILE",
        repeats=True,
        commands=BUILD,
        is_path=True,
        limit=LARGEST_PICTURE,
    )
    fit: str | Sequence[str] | Mapping[str, str] = EDITION.option(
        (),
        "Crop a picture to cover its place, keep art of the card's size whole, or repeat it.",
        list_of(_read_fit, commas=False),
        f"[PLACE=]{'|'.join(FITS)}",
        repeats=True,
        commands=BUILD,
        section="look",
    )
    text: str | PathLike[str] | None = EDITION.file(
        "Your own texts, which override the language's.", megabytes=1, settings_only=CALIBRATE
    )
    paper: str = PAPER.option(
        "a4",
        f"One of {', '.join(PAPERS)}, or WxH.",
        parsed_by(read_paper),
        "SIZE",
        choices=tuple(PAPERS),
        commands=_PRINTED,
    )
    layout: str = PAPER.choice(
        "duplex",
        "How backs get behind fronts.",
        "layout",
        "duplex|fold|fronts|backs",
        defaults={"worksheet": "fronts"},
    )
    flip: str = PAPER.choice(
        "long", "The edge that the sheet turns over.", "flip edge", "long|short"
    )
    marks: str = PAPER.choice(
        "crosses",
        "What shows where to cut.",
        "kind of marks",
        "crosses|edges|lines|none|silhouette",
        commands=BUILD,
    )
    back_offset: str | tuple[float, float] = PAPER.option(
        "0,0",
        "Move the backs right and down; see deckgen calibrate.",
        parsed_by(read_offset),
        "X,Y",
    )
    bleed: str | float = PAPER.option(
        "0",
        "Give each card its own bleed; at 0 they share edges.",
        parsed_by(read_length),
        "LENGTH",
        commands=BUILD,
    )
    margin: str | float = PAPER.option(
        "5mm",
        "The paper's rim that gets no ink.",
        parsed_by(read_length),
        "LENGTH",
        commands=_PRINTED,
    )
    rules: bool = EXTRAS.option(True, "Print the rules.", switch)
    answers: bool = EXTRAS.option(
        DefaultOff(),
        "Add an answer key for the puzzles; worksheets have one by default.",
        switch,
        commands=BUILD + WORKSHEET,
        defaults={"worksheet": True},
    )
    box: bool = EXTRAS.option(
        False, "Add a tuck box for each game, and a folding leaflet of its rules.", switch
    )
    thickness: str | float = EXTRAS.option(
        "0.3mm", "One card's thickness, which sizes the box.", parsed_by(_read_thickness), "LENGTH"
    )
    sleeves: str | None = EXTRAS.option(
        None, "Size the box for cards in sleeves, such as 66x91.", parsed_by(_read_sleeve), "WxH"
    )
    tokens: int | None = EXTRAS.option(
        None,
        "Tokens, for games that need them; the default serves a full table.",
        integer("number of tokens", 0, 2000),
        "N",
    )
    copies: int = CLASS.option(
        1, "How many different worksheets to write.", integer("number of copies", 1, 1000), "N"
    )
    class_list: str | PathLike[str] | None = CLASS.file(
        "A sheet for each name in this list, at any level beside it.", megabytes=5
    )
    name_column: str | Sequence[str] = CLASS.option(
        (),
        "The list's column of names, by heading or number; repeat it to join columns.",
        list_of(_read_column, commas=False),
        "COLUMN",
        repeats=True,
    )
    level_column: str | None = CLASS.option(
        None, "The list's column of levels, or none.", _read_column, "COLUMN"
    )
    task: str | Sequence[str] = CLASS.option(
        (),
        "Set only this task on the puzzles; repeat it for more.",
        list_of(_read_task),
        "|".join(TASKS),
        choices=TASKS,
        repeats=True,
        commands=WORKSHEET + SLIDES,
    )
    operations: str = CLASS.option(
        "+-x/",
        "The signs that a sum may need.",
        _read_operations,
        "SIGNS",
        commands=WORKSHEET + SLIDES,
    )
    puzzles: int | None = CLASS.option(
        None,
        "How many puzzles; the default is one page for each child, or 12 on slides.",
        integer("number of puzzles", 1, 100),
        "N",
        commands=WORKSHEET + SLIDES,
        defaults={"slides": 12},
    )
    self_check: bool = CLASS.option(False, "Print the answers on a strip to fold back.", switch)
    two_sided: bool = CLASS.option(
        False, "Print on both sides, and start each child on a new sheet of paper.", switch
    )
    output: str | PathLike[str] = FILES.option(
        "output",
        "A .pdf file, or a folder.",
        as_text,
        "PATH",
        aliases=("-o",),
        commands=_PAGES + CALIBRATE,
    )

    # A slot keeps the parsed values out of `vars()` and `dataclasses.fields()`.
    __slots__ = ("__dict__", "__weakref__", "_layer")

    def __post_init__(self) -> None:
        layer = parse_layer(vars(self))
        vars(self).update(DEFAULTS | texts_of(layer))
        object.__setattr__(self, "_layer", layer)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Options) and self._choices() == other._choices()

    def __hash__(self) -> int:
        return hash(self._choices())

    def __getstate__(self) -> dict[str, Any]:
        return vars(self)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.__post_init__()

    def _choices(self) -> frozenset[tuple[str, object]]:
        """Return the values that make a difference to some command."""
        texts = texts_of(layer_of(self))
        by_command = (non_default(texts, command).items() for command in _PAGES)
        return frozenset(chain.from_iterable(by_command))


SPECS: dict[str, Spec] = {field.name: field.metadata["spec"] for field in fields(Options)}
DEFAULTS = {field.name: field.default for field in fields(Options)}
Layer = dict[str, Parsed]  # The options that one source gives, such as the flags or a record.


def parse_layer(values: Mapping[str, Any]) -> Layer:
    """Parse the options that the caller set. Skip None, empty tuples and untouched defaults."""
    layer = {}
    for name, spec in SPECS.items():
        value = values.get(name)
        if not (value is None or value == () or isinstance(value, Default | DefaultOff)):
            with error_context(name):
                layer[name] = spec.parse(value)
    return {name: parsed for name, parsed in layer.items() if parsed.value != ()}


def layer_of(options: Options | None) -> Layer:
    if options and not isinstance(options, Options):
        raise TypeError(
            f'Give deckgen.Options(...), such as Options(deck="all"), not {quote(options)}.'
        )
    return options._layer if options else {}  # type: ignore[attr-defined]


def texts_of(layer: Layer) -> dict[str, Any]:
    return {name: parsed.text for name, parsed in layer.items()}


def options_for(command: str) -> list[str]:
    return [name for name, spec in SPECS.items() if command in spec.commands]


def stored_in(*sections: str) -> list[str]:
    """Return the options that a record keeps in those sections."""
    return [name for name, spec in SPECS.items() if spec.section in sections]


def non_default(texts: Mapping[str, Any], command: str) -> dict[str, Any]:
    """Return the options to pass to a command. Beside a record, defaults too, to override it."""
    return {
        name: texts[name]
        for name in options_for(command)
        if texts.get(name) not in (None, ())
        and (
            "from_file" in texts or texts[name] != SPECS[name].defaults.get(command, DEFAULTS[name])
        )
    }
