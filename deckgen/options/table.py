"""Every option of a build, defined once for the command line, settings, the API and the studio."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Any

from deckgen.core.i18n import N_
from deckgen.core.reading import LARGEST_PICTURE, MEGABYTE
from deckgen.core.sizes import (
    CARDS,
    PAPERS,
    Shape,
    card_name,
    paper_name,
    read_card,
    read_length,
    read_offset,
    read_paper,
)
from deckgen.games.deal import Deal, Sets, read_sets
from deckgen.games.table import (
    BUNDLES,
    DECKS,
    DEFAULT_DECK,
    DIFFICULTIES,
    TASKS,
)
from deckgen.options import parsers
from deckgen.options.fields import (
    BUILD,
    CALIBRATE,
    PALETTE_CHECK,
    SLIDES,
    WORKSHEET,
    Group,
    Option,
    as_text,
    free_text,
    integer,
    joined,
    list_of,
    parsed_by,
    read_ranges,
    switch,
    write_ranges,
)
from deckgen.options.parsers import FITS, LAYOUTS, PLACES

MOST_CARDS = 20_000

Texts = tuple[str, ...]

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


@dataclass(frozen=True, kw_only=True)
class Options:
    """What to build. Each field is the flag of that name, and takes the same text.

    A bad value raises `DeckgenError` at once. A field that is not given is None, until `resolve`
    fills it from the record, if there is one, or else with its default.
    """

    deck: Option[Texts] = CARDS_GROUP.option(
        (),
        f"A deck to build; repeat it for more. The default is {DEFAULT_DECK}.",
        list_of(parsers.parse_deck),
        "NAME",
        choices=(*BUNDLES, *DECKS),
        repeats=True,
        section="",  # Beside a record, it chooses among the saved decks.
    )
    seed: Option[str] = CARDS_GROUP.option(
        Deal.seed, "Any text; the same seed deals the same cards.", free_text, "TEXT|random"
    )
    count: Option[int | None] = CARDS_GROUP.option(
        None,
        f"Cards in each deck named; {' and '.join(BUNDLES)} share them out.",
        integer(N_("count"), 1, MOST_CARDS),
        "N",
        commands=BUILD,
    )
    difficulty: Option[str] = CARDS_GROUP.choice(
        Deal.difficulty, "How hard the game is.", N_("difficulty"), "|".join(DIFFICULTIES)
    )
    arrangement: Option[str] = CARDS_GROUP.choice(
        Deal.arrangement,
        "Circles in rows, or all over the card.",
        N_("arrangement"),
        "grid|scatter",
    )
    set: Option[Sets] = CARDS_GROUP.option(
        str(Deal.sets),
        "Other boxes of the same seed: B for the next, or A-G for seven.",
        parsed_by(read_sets, Sets),
        "B|A-G",
        write=str,
        commands=BUILD,
    )
    from_file: Option[str | None] = FILES.option(
        None, "Print the cards of a PDF or a deck file again.", as_text, "FILE"
    )
    only: Option[Texts] = CARDS_GROUP.option(
        (),
        'Print just these cards, such as 16v-07, 16v-03..09 or "9E-07 ZXXY".',
        parsers.parse_ids,
        "ID,ID,...",
        repeats=True,
        commands=BUILD,
        section="",
    )
    card: Option[Shape | None] = LOOK.option(
        None,
        "A named shape, WxH or round:D. Each game has its own default.",
        parsed_by(read_card, Shape),
        "SHAPE",
        write=card_name,
        choices=tuple(CARDS),
    )
    palette: Option[str | None] = LOOK.option(
        None,
        "A built-in name, a file, a list of colours or a coolors.co URL.",
        joined,
        "NAME|FILE|LIST",
        commands=_COLOURED,
    )
    colour: Option[Texts] = LOOK.option(
        (),
        "Change one colour, as in red=#cc1122.",
        list_of(parsers.parse_colour, commas=False),
        "SLOT=VALUE",
        repeats=True,
        commands=_COLOURED,
    )
    colour_name: Option[Texts] = LOOK.option(
        (),
        "Change what the pages call a colour, as in red=orange.",
        list_of(parsers.parse_colour_name, commas=False),
        "SLOT=NAME",
        repeats=True,
        commands=_COLOURED,
    )
    figure: Option[str | None] = LOOK.option(
        None,
        "Draw each circle as a fish, a monster, a ladybird, or your own SVG or PNG.",
        parsers.parse_figure,
        "NAME|FILE",
        limit=LARGEST_PICTURE,
    )
    facing: Option[str] = LOOK.choice(
        "right", "Which way your own figure looks.", N_("direction"), "right|left|up|down"
    )
    style: Option[str] = LOOK.choice("wedge", "Rings save ink.", N_("style"), "wedge|ring")
    finish: Option[str] = LOOK.choice(
        "light",
        "Light saves ink, and is the default at home. Bold fills the backs with colour.",
        N_("finish"),
        "light|bold",
        commands=BUILD,
        defaults={"export": "bold"},  # Somebody else pays for the ink.
    )
    symbols: Option[bool | None] = LOOK.option(
        None,
        "Give each colour a small mark of its own.",
        switch,
        commands=_COLOURED,
        defaults={"worksheet": True},  # A copier makes greys of the colours.
    )
    large_print: Option[bool] = LOOK.option(
        False,
        "Large cards and type, bold outlines and symbols, for players who see poorly.",
        switch,
        commands=BUILD + WORKSHEET,
    )
    ids: Option[bool] = LOOK.option(
        True, "Print each card's id at its foot; they are on by default.", switch, commands=BUILD
    )
    lang: Option[str] = LOOK.option(
        "en",
        "The language of the pages, such as en, de or hu.",
        parsers.parse_language,
        "CODE",
        commands=_PAGES + CALIBRATE,
        section="printing",
    )
    title: Option[str | None] = LOOK.option(
        None, "Your own words on the rules and the box.", parsers.parse_title, "TEXT", section=""
    )
    font: Option[Texts] = EDITION.file(
        "Set all text in this typeface; repeat it for more weights.",
        megabytes=64,
        repeats=True,
        settings_only=CALIBRATE,
    )
    heading_font: Option[Texts] = EDITION.file(
        "Set titles, headings and numerals in this one.",
        megabytes=64,
        repeats=True,
        settings_only=CALIBRATE,
    )
    logo: Option[str | None] = EDITION.file(
        "A picture for the backs, the box and the rules.", megabytes=_PICTURE_MEGABYTES
    )
    back_picture: Option[str | None] = EDITION.file(
        "Short for --picture back=FILE.", megabytes=_PICTURE_MEGABYTES, commands=BUILD
    )
    picture: Option[Texts] = EDITION.option(
        (),
        f"Your own art for one of: {', '.join(PLACES)}.",
        list_of(parsers.parse_picture, commas=False),
        "PLACE=FILE",
        repeats=True,
        commands=BUILD,
        is_path=True,
        limit=LARGEST_PICTURE,
    )
    fit: Option[Texts] = EDITION.option(
        (),
        "Crop a picture to cover its place, keep art of the card's size whole, or repeat it.",
        list_of(parsers.parse_fit, commas=False),
        f"[PLACE=]{'|'.join(FITS)}",
        repeats=True,
        commands=BUILD,
        section="look",
    )
    text: Option[str | None] = EDITION.file(
        "Your own texts, which override the language's.", megabytes=1, settings_only=CALIBRATE
    )
    paper: Option[Shape] = PAPER.option(
        "a4",
        f"One of {', '.join(PAPERS)}, or WxH.",
        parsed_by(read_paper, Shape),
        "SIZE",
        write=paper_name,
        choices=tuple(PAPERS),
        commands=_PRINTED,
    )
    layout: Option[str] = PAPER.option(
        "duplex",
        "How backs get behind fronts.",
        parsers.parse_layout,
        "|".join(LAYOUTS),
        choices=LAYOUTS,
        defaults={"worksheet": "fronts"},
    )
    flip: Option[str] = PAPER.choice(
        "long", "The edge that the sheet turns over.", N_("flip edge"), "long|short"
    )
    marks: Option[str] = PAPER.choice(
        "crosses",
        "What shows where to cut.",
        N_("kind of marks"),
        "crosses|edges|lines|none|silhouette",
        commands=BUILD,
    )
    back_offset: Option[tuple[float, float]] = PAPER.option(
        "0,0",
        "Move the backs right and down; see deckgen calibrate.",
        parsed_by(read_offset),
        "X,Y",
        write=lambda offset: "{:g},{:g}".format(*offset),
    )
    bleed: Option[float] = PAPER.length(
        "0", "Give each card its own bleed; at 0 they share edges.", read_length, commands=BUILD
    )
    margin: Option[float] = PAPER.length(
        "5mm", "The paper's rim that gets no ink.", read_length, commands=_PRINTED
    )
    rules: Option[bool] = EXTRAS.option(True, "Print the rules.", switch)
    answers: Option[bool] = EXTRAS.option(
        False,
        "Add an answer key for the puzzles; worksheets have one by default.",
        switch,
        commands=BUILD + WORKSHEET,
        defaults={"worksheet": True},
    )
    box: Option[bool] = EXTRAS.option(
        False, "Add a tuck box for each game, and a folding leaflet of its rules.", switch
    )
    thickness: Option[float] = EXTRAS.length(
        "0.3mm", "One card's thickness, which sizes the box.", parsers.parse_thickness
    )
    sleeves: Option[Shape | None] = EXTRAS.option(
        None,
        "Size the box for cards in sleeves, such as 66x91.",
        parsed_by(parsers.parse_sleeve, Shape),
        "WxH",
        write=str,
    )
    tokens: Option[int | None] = EXTRAS.option(
        None,
        "Tokens, for games that need them; the default serves a full table.",
        integer(N_("number of tokens"), 0, 2000),
        "N",
    )
    copies: Option[int] = CLASS.option(
        1, "How many different worksheets to write.", integer(N_("number of copies"), 1, 1000), "N"
    )
    class_list: Option[str | None] = CLASS.file(
        "A sheet for each name in this list, at any level beside it.", megabytes=5
    )
    name_column: Option[Texts] = CLASS.option(
        (),
        "The list's column of names, by heading or number; repeat it to join columns.",
        list_of(parsers.parse_column, commas=False),
        "COLUMN",
        repeats=True,
    )
    level_column: Option[str | None] = CLASS.option(
        None, "The list's column of levels, or none.", parsers.parse_column, "COLUMN"
    )
    rows: Option[frozenset[int] | None] = CLASS.option(
        None,
        "Only these rows of the list, numbered as in your file.",
        parsed_by(read_ranges, frozenset),
        "2-29,31",
        write=write_ranges,
    )
    task: Option[Texts] = CLASS.option(
        (),
        "Set only this task on the puzzles; repeat it for more.",
        list_of(parsers.parse_task),
        "|".join(TASKS),
        choices=TASKS,
        repeats=True,
        commands=WORKSHEET + SLIDES,
    )
    operations: Option[str] = CLASS.option(
        "+-x/",
        "The signs that a sum may need.",
        parsers.parse_operations,
        "SIGNS",
        write=lambda signs: signs.replace("*", "x"),
        commands=WORKSHEET + SLIDES,
    )
    puzzles: Option[int | None] = CLASS.option(
        None,
        "How many puzzles; the default is one page for each child, or 12 on slides.",
        integer(N_("number of puzzles"), 1, 100),
        "N",
        commands=WORKSHEET + SLIDES,
        defaults={"slides": 12},
    )
    self_check: Option[bool] = CLASS.option(
        False, "Print the answers on a strip to fold back.", switch
    )
    two_sided: Option[bool] = CLASS.option(
        False, "Print on both sides, and start each child on a new sheet of paper.", switch
    )
    output: Option[str] = FILES.option(
        "output",
        "A .pdf file, or a folder.",
        as_text,
        "PATH",
        aliases=("-o",),
        commands=_PAGES + CALIBRATE,
    )


OPTIONS = {name: each for name, each in vars(Options).items() if isinstance(each, Option)}


def given_in(options: Options) -> dict[str, Any]:
    """Return the values of the options that were given, by name."""
    return {name: value for name, value in vars(options).items() if value != ()}


def texts_of(options: Options) -> dict[str, Any]:
    """Return the given options as flags and settings files spell them."""
    return {name: OPTIONS[name].write(value) for name, value in given_in(options).items()}


def options_for(command: str) -> list[str]:
    return [name for name, option in OPTIONS.items() if command in option.commands]


def stored_in(*sections: str) -> list[str]:
    """Return the options that a record keeps in those sections."""
    return [name for name, option in OPTIONS.items() if option.section in sections]


def subset(options: Options, names: Container[str]) -> Options:
    return Options(**{name: value for name, value in given_in(options).items() if name in names})


def non_default(options: Options, command: str) -> dict[str, Any]:
    """Return the texts to pass to a command. Beside a record, defaults too, to override it."""
    commands = BUILD if command in BUILD else (command,)  # An edition's settings serve both.
    return {
        name: text
        for name, text in texts_of(subset(options, options_for(command))).items()
        if options.from_file
        or any(getattr(options, name) != OPTIONS[name].default_for(each) for each in commands)
    }
