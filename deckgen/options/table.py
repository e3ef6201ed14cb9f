"""Every option of a build, defined once for the command line, settings, the API and the studio."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from os import PathLike
from typing import Any

from deckgen.core.colours import SLOTS
from deckgen.core.errors import DeckgenError, blame, choose, quote
from deckgen.core.fixes import flags_for
from deckgen.core.lengths import read_length, read_offset, read_size
from deckgen.core.sets import read_sets
from deckgen.core.shapes import CARDS, PAPERS, read_card, read_paper
from deckgen.games.deal import Deal
from deckgen.games.roles import read_role
from deckgen.games.table import BUNDLES, DECKS, DEFAULT_DECK, DIFFICULTIES
from deckgen.options.fields import (
    BUILD,
    CALIBRATE,
    SLIDES,
    WORKSHEET,
    Spec,
    Usual,
    UsuallyOff,
    as_text,
    checked,
    choice,
    joined,
    option,
    prose,
    several,
    switch,
    user_file,
    whole,
)
from deckgen.palette.model import read_name
from deckgen.palette.values import read_colour
from deckgen.theme.words import languages

MOST_CARDS = 20_000
LONGEST_TITLE = 60
USUAL_STYLE = "wedge"

# The headings of --help.
CARDS_GROUP = "Cards"
LOOK = "Look"
OWN = "Your own edition"
PAPER = "Paper"
EXTRAS = "Rules, box and tokens"
CLASS = "For a class"
FILES = "Files"

_PAGES = BUILD + WORKSHEET + SLIDES
_PRINTED = BUILD + WORKSHEET + CALIBRATE


def _assignment(value: str, example: str) -> tuple[str, str]:
    slot, equals, rest = value.partition("=")
    if not equals:
        raise DeckgenError(f"{quote(value)} names no slot. Write it like {example}.")
    return slot, rest


def _colour(value: str) -> str:
    role, colour = _assignment(value, "red=#cc1122")
    return f"{read_role(role)}={read_colour(colour)}"


def _colour_name(value: str) -> str:
    slot, name = _assignment(value, "red=orange")
    return f"{choose('slot', slot, SLOTS)}={read_name(name)}"


def _title(value: object) -> str:
    title = " ".join(prose(value).split())
    if len(title) > LONGEST_TITLE:
        raise DeckgenError(f"The title has {len(title)} characters. Use at most {LONGEST_TITLE}.")
    return title


def _thickness(value: str) -> None:
    if not 0.05 <= read_length(value) <= 3:
        raise DeckgenError(f"No card is {quote(value)} thick. Give 0.05mm to 3mm.")


def _ids(value: object) -> tuple[str, ...]:
    typed = several(lambda item: re.sub(r"\s*(\.\.+|…)\s*", "..", item), commas=False)(value)
    return tuple(several(str.upper)(typed))


def _sets(value: object) -> str:
    return str(read_sets(as_text(value)))


def _language(value: object) -> str:
    return choose("language", value, languages())


def _deck(value: str) -> str:
    return choose("deck", value, (*DECKS, *BUNDLES))


@dataclass(frozen=True, kw_only=True, eq=False)
class Options:
    """What to build. Each field is the flag of that name, and takes the same text.

    A bad value raises `DeckgenError` at once. None is the same as leaving a field out: it then
    follows the record, if there is one, and is otherwise as usual.
    """

    deck: str | Sequence[str] = option(
        (),
        f"A deck to build; repeat it for more. The default is {DEFAULT_DECK}.",
        several(_deck),
        CARDS_GROUP,
        "NAME",
        choices=(*BUNDLES, *DECKS),
        repeats=True,
        commands=_PAGES,
    )
    seed: str = option(
        Deal.seed,
        "Any text; the same seed deals the same cards.",
        prose,
        CARDS_GROUP,
        "TEXT|random",
        commands=_PAGES,
        recorded="deal",
    )
    count: int | None = option(
        None,
        f"Cards in each deck named; {' and '.join(BUNDLES)} share them out.",
        whole("count", 1, MOST_CARDS),
        CARDS_GROUP,
        "N",
        recorded="deal",
    )
    difficulty: str = choice(
        Deal.difficulty,
        "How hard the game is.",
        "difficulty",
        DIFFICULTIES,
        CARDS_GROUP,
        commands=_PAGES,
        recorded="deal",
    )
    arrangement: str = choice(
        Deal.arrangement,
        "Circles in rows, or all over the card.",
        "arrangement",
        ("grid", "scatter"),
        CARDS_GROUP,
        commands=_PAGES,
        recorded="deal",
    )
    set: str = option(
        str(Deal.sets),
        "Other boxes of the same seed: B for the next, or A-G for seven.",
        _sets,
        CARDS_GROUP,
        "B|A-G",
        recorded="deal",
    )
    from_file: str | PathLike[str] | None = option(
        None, "Print the cards of a PDF or a deck file again.", as_text, FILES, "FILE", is_path=True
    )
    only: str | Sequence[str] = option(
        (),
        "Print just these cards, such as 16v-07 or 16v-03..16v-09.",
        _ids,
        CARDS_GROUP,
        "ID,ID,...",
        repeats=True,
    )
    card: str | None = option(
        None,
        "A named shape, WxH or round:D. Each game has its own default.",
        checked(read_card),
        LOOK,
        "SHAPE",
        choices=tuple(CARDS),
        commands=_PAGES,
        recorded="look",
    )
    palette: str | PathLike[str] | None = option(
        None,
        "A built-in name, a file, a list of colours or a coolors.co address.",
        joined,
        LOOK,
        "NAME|FILE|LIST",
        commands=_PAGES,
        recorded="look",
    )
    colour: Sequence[str] | Mapping[str, str] = option(
        (),
        "Change one colour, as in red=#cc1122.",
        several(_colour, commas=False),
        LOOK,
        "SLOT=VALUE",
        repeats=True,
        commands=_PAGES,
        recorded="look",
    )
    colour_name: Sequence[str] | Mapping[str, str] = option(
        (),
        "Change what the pages call a colour, as in red=orange.",
        several(_colour_name, commas=False),
        LOOK,
        "SLOT=NAME",
        repeats=True,
        commands=_PAGES,
        recorded="look",
    )
    style: str | None = choice(
        None,
        "Rings save ink; the default is wedge.",
        "style",
        ("wedge", "ring"),
        LOOK,
        commands=_PAGES,
        recorded="look",
    )
    finish: str | None = choice(
        None,
        "Light saves ink, and is the default at home. Bold fills the backs with colour.",
        "finish",
        ("light", "bold"),
        LOOK,
        recorded="look",
    )
    symbols: bool | None = option(
        None,
        "Give each colour a small mark of its own.",
        switch,
        LOOK,
        commands=_PAGES,
        recorded="look",
    )
    ids: bool | None = option(
        None,
        "Print each card's id at its foot; they are on by default.",
        switch,
        LOOK,
        recorded="look",
    )
    lang: str = option(
        "en",
        "The language of the pages, such as en, de or hu.",
        _language,
        LOOK,
        "CODE",
        commands=_PAGES + CALIBRATE,
        recorded="printing",
    )
    title: str | None = option(
        None, "Your own words on the rules and the box.", _title, LOOK, "TEXT", commands=_PAGES
    )
    font: str | PathLike[str] | Sequence[str | PathLike[str]] = user_file(
        "Set all text in this typeface; repeat it for more weights.",
        OWN,
        64,
        repeats=True,
        commands=_PAGES,
    )
    heading_font: str | PathLike[str] | Sequence[str | PathLike[str]] = user_file(
        "Set titles, headings and numerals in this one.", OWN, 64, repeats=True, commands=_PAGES
    )
    logo: str | PathLike[str] | None = user_file(
        "A picture for the backs, the box and the rules.", OWN, 20, commands=_PAGES
    )
    back_picture: str | PathLike[str] | None = user_file(
        "A picture to fill the backs, and the front of the box.", OWN, 20
    )
    text: str | PathLike[str] | None = user_file(
        "Your own texts, laid over those of the language.", OWN, 1, commands=_PAGES
    )
    paper: str = option(
        "a4",
        f"One of {', '.join(PAPERS)}, or WxH.",
        checked(read_paper),
        PAPER,
        "SIZE",
        choices=tuple(PAPERS),
        commands=_PRINTED,
        recorded="printing",
    )
    layout: str = choice(
        "duplex",
        "How backs get behind fronts.",
        "layout",
        ("duplex", "fold", "fronts", "backs"),
        PAPER,
        commands=BUILD + CALIBRATE,
        recorded="printing",
    )
    flip: str = choice(
        "long",
        "The edge that the sheet turns over.",
        "flip edge",
        ("long", "short"),
        PAPER,
        commands=BUILD + CALIBRATE,
        recorded="printing",
    )
    marks: str = choice(
        "crosses",
        "What shows where to cut.",
        "kind of marks",
        ("crosses", "edges", "lines", "none", "silhouette"),
        PAPER,
        recorded="printing",
    )
    back_offset: str | tuple[float, float] = option(
        "0,0",
        "Move the backs right and down; see deckgen calibrate.",
        checked(read_offset),
        PAPER,
        "X,Y",
        commands=BUILD + CALIBRATE,
        recorded="printing",
    )
    bleed: str | float = option(
        "0",
        "Give each card its own bleed; at 0 they share edges.",
        checked(read_length),
        PAPER,
        "LENGTH",
        recorded="printing",
    )
    margin: str | float = option(
        "5mm",
        "The paper's rim that gets no ink.",
        checked(read_length),
        PAPER,
        "LENGTH",
        commands=_PRINTED,
        recorded="printing",
    )
    rules: bool = option(True, "Print the rules.", switch, EXTRAS)
    answers: bool = option(
        UsuallyOff(),
        "Add an answer key for the puzzles; worksheets have one by default.",
        switch,
        EXTRAS,
        commands=BUILD + WORKSHEET,
    )
    box: bool = option(
        False, "Add a tuck box for each game, and a folding leaflet of its rules.", switch, EXTRAS
    )
    thickness: str | float = option(
        "0.3mm", "One card's thickness, which sizes the box.", checked(_thickness), EXTRAS, "LENGTH"
    )
    sleeves: str | None = option(
        None, "Size the box for cards in sleeves, such as 66x91.", checked(read_size), EXTRAS, "WxH"
    )
    tokens: int | None = option(
        None,
        "Tokens, for games that need them; the default serves a full table.",
        whole("number of tokens", 0, 2000),
        EXTRAS,
        "N",
    )
    copies: int = option(
        1,
        "How many different worksheets to write.",
        whole("number of copies", 1, 1000),
        CLASS,
        "N",
        commands=WORKSHEET,
    )
    class_list: str | PathLike[str] | None = user_file(
        "A sheet for each name in this list, at any level beside it.",
        CLASS,
        1,
        commands=WORKSHEET,
        recorded="",
    )
    puzzles: int | None = option(
        None,
        "How many puzzles; the default is one page for each child, or 12 on slides.",
        whole("number of puzzles", 1, 100),
        CLASS,
        "N",
        commands=WORKSHEET + SLIDES,
    )
    self_check: bool = option(
        False, "Print the answers on a strip to fold back.", switch, CLASS, commands=WORKSHEET
    )
    output: str | PathLike[str] = option(
        "output",
        "A .pdf file, or a folder.",
        as_text,
        FILES,
        "PATH",
        aliases=("-o",),
        commands=_PAGES + CALIBRATE,
        is_path=True,
    )

    def __post_init__(self) -> None:
        for name, spec in SPECS.items():
            with blame(name):
                tidied = spec.read(getattr(self, name)) if is_given(self, name) else DEFAULTS[name]
            object.__setattr__(self, name, tidied)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Options) and _meaning(self) == _meaning(other)

    def __hash__(self) -> int:
        return hash(_meaning(self))


SPECS: dict[str, Spec] = {field.name: field.metadata["spec"] for field in fields(Options)}
DEFAULTS = {field.name: field.default for field in fields(Options)}


def is_given(options: Options, name: str) -> bool:
    value = getattr(options, name)
    return not (value is None or value == () or isinstance(value, Usual | UsuallyOff))


def _meaning(options: Options) -> tuple[object, ...]:
    """Beside a record, a default that is given overrules it, and one that is left out does not."""
    values = [getattr(options, name) for name in SPECS]
    values.append(options.answers or not is_given(options, "answers"))  # As worksheets take it.
    if options.from_file:
        values += [is_given(options, name) for name in SPECS]
    return tuple(values)


def taken_by(command: str) -> list[str]:
    return [name for name, spec in SPECS.items() if command in spec.commands]


def recorded_as(*kinds: str) -> list[str]:
    return [name for name, spec in SPECS.items() if spec.recorded in kinds]


def unusual(options: Options, command: str = "build") -> dict[str, Any]:
    """What a command must be told. Beside a record, that is every option that was given."""
    usual = DEFAULTS | {"answers": command == "worksheet"}
    values = {name: getattr(options, name) for name in taken_by(command) if is_given(options, name)}
    return {
        name: value for name, value in values.items() if options.from_file or value != usual[name]
    }


def arguments(options: Options, command: str = "build") -> list[str]:
    """The flags that give a command these options."""
    return [word for each in unusual(options, command).items() for word in flags_for(*each)]
