"""The page's own words, for the options and for the fixes that messages suggest."""

from collections.abc import Mapping
from typing import NamedTuple

from deckgen.core.errors import DeckgenError
from deckgen.core.notes import (
    CommandFix,
    Note,
    Notice,
    Suggestion,
    WarningNote,
    format_message,
    key_of,
)
from deckgen.games.table import BACK_TITLES
from deckgen.options.files import kind_at
from deckgen.options.table import OPTIONS
from deckgen.studio.catalogue import gettext as _
from deckgen.studio.catalogue import translate


class Wording(NamedTuple):
    label: str
    hint: str = ""
    choices: Mapping[str, str] = {}


WORDINGS = {
    "deck": Wording("Games"),
    "seed": Wording(
        "Seed", "Any text. The same seed gives the same puzzles, and each sheet prints it."
    ),
    "count": Wording(
        "Number of cards", "For each deck. A whole game of several decks shares them out."
    ),
    "difficulty": Wording("Difficulty"),
    "arrangement": Wording("Circles", choices={"grid": "In rows", "scatter": "Scattered"}),
    "set": Wording("Sets", "B is a second box with other puzzles. A-G makes seven boxes."),
    "only": Wording("Only these cards", "Their ids, such as 16V-07 or 16V-03..09."),
    "card": Wording("Card shape", choices={"": "Usual"}),
    "palette": Wording("Your own colours"),
    "colour": Wording("Your own colours"),
    "colour_name": Wording("Your own colours"),
    "style": Wording("Circle style", choices={"": "Usual", "wedge": "Filled", "ring": "Rings"}),
    "finish": Wording("Finish", choices={"": "Usual", "light": "Light", "bold": "Full colour"}),
    "symbols": Wording("Symbols", "A mark for each colour, for players who mix colours up."),
    "large_print": Wording("Large print", "For players who see poorly."),
    "ids": Wording("Card ids", "They let you print a lost card again."),
    "lang": Wording("Language"),
    "title": Wording("Your own title"),
    "paper": Wording("Paper"),
    "layout": Wording(
        "What can your printer do?",
        choices={
            "duplex": "It prints both sides",
            "fronts": "One side, and I feed the paper in again",
            "fold": "One side, and I fold and glue",
        },
    ),
    "flip": Wording(
        "The sheet turns over its", choices={"long": "Long edge", "short": "Short edge"}
    ),
    "marks": Wording(
        "Cutting marks",
        choices={
            "crosses": "At the corners",
            "edges": "At the rim only",
            "lines": "Full lines",
            "none": "No marks",
            "silhouette": "For a Silhouette machine",
        },
    ),
    "back_offset": Wording("Line up the backs"),
    "bleed": Wording(
        "Bleed", "Extra ground round each card, such as 2mm. At 0, cards share edges."
    ),
    "margin": Wording("Margin", "The rim of the paper that your printer cannot reach."),
    "rules": Wording("Rules"),
    "answers": Wording("Answer key"),
    "box": Wording("Box and leaflet"),
    "thickness": Wording("Card thickness", "It sizes the box."),
    "sleeves": Wording("Sleeves", "Their size, such as 66x91, if the box is to hold them."),
    "tokens": Wording("Number of tokens"),
    "copies": Wording("Number of sheets"),
    "puzzles": Wording("Number of puzzles"),
    "task": Wording(
        "Tasks",
        choices={
            "": "All three",
            "none": "None",
            "two": "Two",
            "colour": "The most",
            "none,two": "None and Two",
            "none,colour": "None and The most",
            "two,colour": "Two and The most",
        },
    ),
    "operations": Wording("Signs in sums", "Leave out any that the class has not met."),
    "two_sided": Wording("Print on both sides"),
    "name_column": Wording("Column of names"),
    "level_column": Wording("Column of levels"),
    "self_check": Wording("Answers to fold back"),
    "class_list": Wording(
        "Your class", "One name to a line. A level may follow, as in “Ava, hard”."
    ),
    "from_file": Wording("The PDF that you printed", "Its deck file works too."),
    "logo": Wording("Logo", "PNG, JPEG, WebP or SVG"),
    "back_picture": Wording("Back picture", "A photograph or your own art"),
    "picture": Wording("Picture"),
    **{kind_at(place): Wording(f"Backs of {title}") for place, title in BACK_TITLES.items()},
    "box_front_picture": Wording("Front of the box"),
    "box_back_picture": Wording("Back of the box"),
    "title_picture": Wording("In place of the title"),
    "token_picture": Wording("Tokens"),
    "fit": Wording(
        "How pictures fit",
        choices={
            "": "Usual",
            "cover": "Cropped to cover their place",
            "card": "Whole, for art of the card’s size",
            "tile": "Repeated, as a pattern",
        },
    ),
    "font": Wording("Font", "All its weights at once"),
    "heading_font": Wording("Heading font", "For titles and numerals"),
    "text": Wording("Your own texts", "A text.toml"),
}
_COLOUR_OPTIONS = ("palette", "colour", "colour_name")


def wording(name: str) -> Wording:
    """Return an option's words for the page, or the command line's if it has none here yet."""
    label, hint, choices = WORDINGS.get(name) or Wording(
        key_of(name).capitalize(), OPTIONS[name].help if name in OPTIONS else ""
    )
    if not choices or name == "card":
        listed = OPTIONS[name].choices if name in OPTIONS and name != "deck" else ()
        choices = {**choices, **{choice: choice.capitalize() for choice in listed}}
    return Wording(_(label), _(hint), {value: _(text) for value, text in choices.items()})


def page_message(message: Note | DeckgenError) -> str:
    """Word a note or an error in the page's language, with fixes that name its controls."""
    if not isinstance(message, Notice | DeckgenError):
        return translate(message)
    text = format_message(translate(message.cause), message.fixes, _describe_for_page, _("or"))
    return _("Warning: {}", text) if isinstance(message, WarningNote) else text


def _describe_for_page(suggestion: Suggestion) -> str:
    """Word a suggestion for the page, or return "" if the page has no control for it."""
    if isinstance(suggestion, CommandFix):
        place = {"calibrate": "back_offset", "palette check": "palette"}.get(suggestion.command)
        return _("see “{}” for a fix", wording(place).label) if place else ""
    option, value, kind, also = suggestion
    if option == "from_file":
        return _("choose “Lost cards” at the top") if kind else ""
    if option not in WORDINGS:
        return ""
    label, _hint, choices = wording(option)
    if option == "palette" and value:
        return _("paste “{}” under “{}”", value, label)
    if option in _COLOUR_OPTIONS:  # Each colour has fields of its own, which take no SLOT=.
        return _("use the field of each colour under “{}”", label)
    if not OPTIONS[option].metavar:
        return _("tick “{}”", label) if value else _("untick “{}”", label)
    if value is None and kind:
        return _(f"choose {kind} “{{}}”", label)
    if value is None or OPTIONS[option].is_path:
        return _("remove “{}”", label) if OPTIONS[option].is_path else _("clear “{}”", label)
    if option == "back_offset":
        fields = zip(
            ("Move the backs right", "Move the backs down"), str(value).split(","), strict=True
        )
        return f" {_('and')} ".join(_("set “{}” to “{}”", _(each), mm) for each, mm in fields)
    text = ", ".join(value) if isinstance(value, tuple) else str(value)
    shown = choices.get(text.rpartition("=")[2], text)
    return f" {_('and')} ".join(
        (_("set “{}” to “{}”", label, shown), *map(_describe_for_page, also))
    )
