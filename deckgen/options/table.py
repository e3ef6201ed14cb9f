"""Every option of a build, defined once for the command line, settings, the API and the studio."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from os import PathLike

from deckgen.core.colours import SLOTS
from deckgen.core.errors import DeckgenError, blame, choose, quote
from deckgen.core.fixes import flags_for
from deckgen.core.lengths import read_length, read_offset, read_size
from deckgen.core.shapes import CARDS, PAPERS, read_card, read_paper
from deckgen.games.deal import Deal
from deckgen.games.roles import read_role
from deckgen.games.table import BUNDLES, DECKS, DEFAULT_DECK, DIFFICULTIES
from deckgen.options.fields import (
    Spec,
    Usual,
    as_text,
    checked,
    choice,
    joined,
    option,
    prose,
    several,
    switch,
    whole,
)
from deckgen.palette.model import read_name
from deckgen.palette.values import read_colour
from deckgen.theme.words import languages

MOST_CARDS = 20_000
LONGEST_TITLE = 60
USUAL_STYLE = "wedge"

CARDS_GROUP, LOOK, PAPER, EXTRAS, FILES = (
    "Cards",
    "Look",
    "Paper",
    "Rules, box and tokens",
    "Files",
)
OWN, WORKSHEETS = "Your own edition", "Worksheets"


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
    letters = re.fullmatch(r"([A-Z])(?: *(?:-|–|\.\.) *([A-Z]))?", as_text(value).strip().upper())
    if not letters:
        raise DeckgenError(
            f"{quote(value)} names no set. Give a letter such as B, or a range such as A-G."
        )
    return "-".join(sorted(set(filter(None, letters.groups()))))


def _language(value: object) -> str:
    return choose("language", value, languages())


def _deck(value: str) -> str:
    return choose("deck", value, (*DECKS, *BUNDLES))


@dataclass(frozen=True, kw_only=True)
class Options:
    """What to build. Each field is the `deckgen build` flag of that name, and takes the same text.

    A bad value raises `DeckgenError` at once. None means "as in the deck file, or else the usual".
    """

    deck: str | Sequence[str] = option(
        (),
        Spec(
            f"A deck to build; repeat it for more. The default is {DEFAULT_DECK}.",
            several(_deck),
            CARDS_GROUP,
            "NAME",
            (*BUNDLES, *DECKS),
            repeats=True,
        ),
    )
    seed: str = option(
        Deal.seed,
        Spec("Any text; the same seed deals the same cards.", prose, CARDS_GROUP, "TEXT|random"),
    )
    count: int | None = option(
        None,
        Spec(
            f"Cards in each deck named; {' and '.join(BUNDLES)} share them out.",
            whole("count", 1, MOST_CARDS),
            CARDS_GROUP,
            "N",
        ),
    )
    difficulty: str = choice(
        Deal.difficulty, "difficulty", DIFFICULTIES, CARDS_GROUP, "How hard the game is."
    )
    arrangement: str = choice(
        Deal.arrangement,
        "arrangement",
        ("grid", "scatter"),
        CARDS_GROUP,
        "Circles in rows, or all over the card.",
    )
    set: str = option(
        Deal.sets,
        Spec(
            "Other boxes of the same seed: B for the next, or A-G for seven.",
            _sets,
            CARDS_GROUP,
            "B|A-G",
        ),
    )
    from_file: str | PathLike[str] | None = option(
        None, Spec("Print the cards of a PDF or a deck file again.", as_text, FILES, "FILE")
    )
    only: str | Sequence[str] = option(
        (),
        Spec(
            "Print just these cards, such as 16v-07 or 16v-03..16v-09.",
            _ids,
            CARDS_GROUP,
            "ID,ID,...",
            repeats=True,
        ),
    )

    card: str | None = option(
        None,
        Spec(
            "A named shape, WxH or round:D. Each game has its own default.",
            checked(read_card),
            LOOK,
            "SHAPE",
            tuple(CARDS),
        ),
    )
    palette: str | PathLike[str] | None = option(
        None,
        Spec(
            "A built-in name, a file, a list of colours or a coolors.co address.",
            joined,
            LOOK,
            "NAME|FILE|LIST",
        ),
    )
    colour: Sequence[str] | Mapping[str, str] = option(
        (),
        Spec(
            "Change one colour, as in red=#cc1122.",
            several(_colour, commas=False),
            LOOK,
            "SLOT=VALUE",
            repeats=True,
        ),
    )
    colour_name: Sequence[str] | Mapping[str, str] = option(
        (),
        Spec(
            "Change what the pages call a colour, as in red=orange.",
            several(_colour_name, commas=False),
            LOOK,
            "SLOT=NAME",
            repeats=True,
        ),
    )
    style: str | None = choice(
        None, "style", ("wedge", "ring"), LOOK, "Rings save ink; the default is wedge."
    )
    finish: str | None = choice(
        None,
        "finish",
        ("light", "bold"),
        LOOK,
        "Light saves ink, and is the default at home. Bold fills the backs with colour.",
    )
    symbols: bool | None = option(
        None, Spec("Give each colour a small mark of its own.", switch, LOOK)
    )
    lang: str = option(
        "en", Spec("The language of the pages, such as en, de or hu.", _language, LOOK, "CODE")
    )
    title: str | None = option(
        None, Spec("Your own words on the rules and the box.", _title, LOOK, "TEXT")
    )
    font: str | PathLike[str] | Sequence[str | PathLike[str]] = option(
        (),
        Spec(
            "Set all text in this typeface; repeat it for more weights.",
            several(str, commas=False),
            OWN,
            "FILE",
            repeats=True,
        ),
    )
    logo: str | PathLike[str] | None = option(
        None, Spec("A picture for the backs, the box and the rules.", as_text, OWN, "FILE")
    )
    text: str | PathLike[str] | None = option(
        None, Spec("Your own texts, laid over those of the language.", as_text, OWN, "FILE")
    )

    paper: str = option(
        "a4",
        Spec(
            f"One of {', '.join(PAPERS)}, or WxH.",
            checked(read_paper),
            PAPER,
            "SIZE",
            tuple(PAPERS),
        ),
    )
    layout: str = choice(
        "duplex",
        "layout",
        ("duplex", "fold", "fronts", "backs"),
        PAPER,
        "How backs get behind fronts.",
    )
    flip: str = choice(
        "long", "flip edge", ("long", "short"), PAPER, "The edge that the sheet turns over."
    )
    marks: str = choice(
        "crosses",
        "kind of marks",
        ("crosses", "edges", "lines", "none", "silhouette"),
        PAPER,
        "What shows where to cut.",
    )
    back_offset: str | tuple[float, float] = option(
        "0,0",
        Spec(
            "Move the backs right and down; see deckgen calibrate.",
            checked(read_offset),
            PAPER,
            "X,Y",
        ),
    )
    bleed: str | float = option(
        "0",
        Spec(
            "Give each card its own bleed; at 0 they share edges.",
            checked(read_length),
            PAPER,
            "LENGTH",
        ),
    )
    margin: str | float = option(
        "5mm", Spec("The paper's rim that gets no ink.", checked(read_length), PAPER, "LENGTH")
    )

    rules: bool = option(True, Spec("Print the rules.", switch, EXTRAS))
    answers: bool = option(False, Spec("Add an answer key for the puzzles.", switch, EXTRAS))
    box: bool = option(
        False,
        Spec("Add a tuck box for each game, and a folding leaflet of its rules.", switch, EXTRAS),
    )
    thickness: str | float = option(
        "0.3mm",
        Spec("One card's thickness, which sizes the box.", checked(_thickness), EXTRAS, "LENGTH"),
    )
    sleeves: str | None = option(
        None,
        Spec(
            "Size the box for cards in sleeves, such as 66x91.", checked(read_size), EXTRAS, "WxH"
        ),
    )
    tokens: int | None = option(
        None,
        Spec(
            "Tokens, for games that need them; the default serves a full table.",
            whole("number of tokens", 0, 2000),
            EXTRAS,
            "N",
        ),
    )
    copies: int = option(
        1,
        Spec(
            "How many different worksheets to write.",
            whole("number of copies", 1, 1000),
            WORKSHEETS,
            "N",
        ),
    )
    output: str | PathLike[str] = option(
        "output", Spec("A .pdf file, or a folder.", as_text, FILES, "PATH", aliases=("-o",))
    )

    def __post_init__(self) -> None:
        for name, spec in SPECS.items():
            value = getattr(self, name)
            with blame(name):
                unset = value is None or isinstance(value, Usual)
                tidied = DEFAULTS[name] if unset else spec.read(value)
            object.__setattr__(self, name, tidied)


SPECS: dict[str, Spec] = {field.name: field.metadata["spec"] for field in fields(Options)}
DEFAULTS = {field.name: field.default for field in fields(Options)}
BUILDING = tuple(name for name, spec in SPECS.items() if spec.group != WORKSHEETS)
# These are of no use when the cards come from a record.
DEALING = ("seed", "count", "difficulty", "arrangement", "set")
# A record keeps these.
PRINTING = ("paper", "layout", "flip", "back_offset", "bleed", "margin", "marks", "lang")
EDITION = ("font", "logo", "text")
COLOURING = ("palette", "colour", "colour_name", "style", "finish", "symbols")


def arguments(options: Options) -> list[str]:
    """The command line that gives these options."""
    given = (name for name in SPECS if getattr(options, name) != DEFAULTS[name])
    return [word for name in given for word in flags_for(name, getattr(options, name))]
