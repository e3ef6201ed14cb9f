"""The page's own words, for the options and for the fixes that messages suggest."""

from collections.abc import Mapping
from typing import NamedTuple

from deckgen.core.errors import DeckgenError
from deckgen.core.notes import CommandFix, Note, Notice, Suggestion, format_message, key_of
from deckgen.options.table import SPECS


class Wording(NamedTuple):
    label: str
    hint: str = ""
    choices: Mapping[str, str] = {}


_WORDINGS = {
    "deck": Wording("Games"),
    "seed": Wording(
        "Seed", "Any text. The same seed gives the same puzzles, and each sheet prints it."
    ),
    "count": Wording("Number of cards"),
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
            "none": "None",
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
        choices={"": "All three", "none": "None", "two": "Two", "colour": "The most"},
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
    "font": Wording("Font", "All its weights at once"),
    "heading_font": Wording("Heading font", "For titles and numerals"),
    "text": Wording("Your own texts", "A text.toml"),
}
_COMMANDS = {
    "calibrate": "open “Line up the backs”",
    "palette check": "see “Your own colours” for a fix",
}


def wording(name: str) -> Wording:
    """Return an option's words for the page, or the command line's if it has none here yet."""
    return _WORDINGS.get(name) or Wording(
        key_of(name).capitalize(), SPECS[name].help if name in SPECS else ""
    )


def page_message(message: Note | DeckgenError) -> str:
    if isinstance(message, DeckgenError):
        return format_message(message.cause, message.fixes, _describe_for_page)
    return message.format_message(_describe_for_page) if isinstance(message, Notice) else message


def _describe_for_page(suggestion: Suggestion) -> str:
    """Word a suggestion for the page, or return "" if the page has no control for it."""
    if isinstance(suggestion, CommandFix):
        return _COMMANDS.get(suggestion.command, "")
    option, value, kind, also = suggestion
    if option == "from_file":
        return "choose “Lost cards” at the top" if kind else ""
    if option not in _WORDINGS:
        return ""
    label, _, choices = wording(option)
    if not SPECS[option].metavar:
        return f"{'tick' if value else 'untick'} “{label}”"
    if SPECS[option].is_path and not kind:
        return f"remove “{label}”"
    if value is None:
        return f"choose {kind} “{label}”" if kind else f"clear “{label}”"
    shown = ", ".join(value) if isinstance(value, tuple) else choices.get(str(value), value)
    return " and ".join((f"set “{label}” to “{shown}”", *map(_describe_for_page, also)))
