"""The page's own words, for the options and for the fixes that messages suggest."""

from collections.abc import Mapping
from typing import NamedTuple

from deckgen.core.errors import DeckgenError
from deckgen.core.i18n import (
    N_,
    _,
    join_and,
    level_word,
)
from deckgen.core.notes import (
    CommandFix,
    Note,
    Notice,
    Suggestion,
    WarningNote,
    format_message,
)
from deckgen.games.table import BACK_TITLES
from deckgen.options.files import kind_at
from deckgen.options.table import OPTIONS


class Wording(NamedTuple):
    label: str
    hint: str = ""
    choices: Mapping[str, str] = {}


WORDINGS = {
    "deck": Wording(N_("Games")),
    "seed": Wording(
        N_("Seed"), N_("Any text. The same seed gives the same puzzles, and each sheet prints it.")
    ),
    "count": Wording(
        N_("Number of cards"), N_("For each deck. A whole game of several decks shares them out.")
    ),
    "difficulty": Wording(N_("Difficulty")),
    "arrangement": Wording(
        N_("Circles"), choices={"grid": N_("In rows"), "scatter": N_("Scattered")}
    ),
    "set": Wording(N_("Sets"), N_("B is a second box with other puzzles. A-G makes seven boxes.")),
    "only": Wording(N_("Only these cards"), N_("Their ids, such as 16V-07 or 16V-03..09.")),
    "card": Wording(
        N_("Card shape"),
        choices={
            "": N_("Usual"),
            "square": N_("Square"),
            "poker": N_("Poker"),
            "bridge": N_("Bridge"),
            "round": N_("Round"),
            "tarot": N_("Tarot"),
            "mini": N_("Mini"),
        },
    ),
    "palette": Wording(N_("Your own colours")),
    "colour": Wording(N_("Your own colours")),
    "colour_name": Wording(N_("Your own colours")),
    "figure": Wording(
        N_("Your own figure"),
        N_("An SVG, or a PNG with a clear ground"),
        {
            "circle": N_("Circles"),
            "fish": N_("Fish"),
            "monster": N_("Monsters"),
            "ladybird": N_("Ladybirds"),
        },
    ),
    "facing": Wording(
        N_("Facing"),
        choices={
            "right": N_("To the right"),
            "left": N_("To the left"),
            "up": N_("Upwards"),
            "down": N_("Downwards"),
        },
    ),
    "style": Wording(
        N_("Circle style"), choices={"": N_("Usual"), "wedge": N_("Filled"), "ring": N_("Rings")}
    ),
    "finish": Wording(
        N_("Finish"), choices={"": N_("Usual"), "light": N_("Light"), "bold": N_("Full colour")}
    ),
    "symbols": Wording(
        N_("Symbols"), N_("A mark for each colour, for players who mix colours up.")
    ),
    "large_print": Wording(N_("Large print"), N_("For players who see poorly.")),
    "ids": Wording(N_("Card ids"), N_("They let you print a lost card again.")),
    "lang": Wording(N_("Language")),
    "title": Wording(N_("Your own title")),
    "paper": Wording(N_("Paper")),
    "layout": Wording(
        N_("What can your printer do?"),
        choices={
            "duplex": N_("It prints both sides"),
            "fronts": N_("One side, and I feed the paper in again"),
            "fold": N_("One side, and I fold and glue"),
        },
    ),
    "flip": Wording(
        N_("The sheet turns over its"), choices={"long": N_("Long edge"), "short": N_("Short edge")}
    ),
    "marks": Wording(
        N_("Cutting marks"),
        choices={
            "crosses": N_("At the corners"),
            "edges": N_("At the rim only"),
            "lines": N_("Full lines"),
            "none": N_("No marks"),
            "silhouette": N_("For a Silhouette machine"),
        },
    ),
    "back_offset": Wording(N_("Line up the backs")),
    "bleed": Wording(
        N_("Bleed"), N_("Extra ground round each card, such as 2mm. At 0, cards share edges.")
    ),
    "margin": Wording(N_("Margin"), N_("The rim of the paper that your printer cannot reach.")),
    "rules": Wording(N_("Rules")),
    "answers": Wording(N_("Answer key")),
    "box": Wording(N_("Box and leaflet")),
    "thickness": Wording(N_("Card thickness"), N_("It sizes the box.")),
    "sleeves": Wording(N_("Sleeves"), N_("Their size, such as 66x91, if the box is to hold them.")),
    "tokens": Wording(N_("Number of tokens")),
    "copies": Wording(N_("Number of sheets")),
    "puzzles": Wording(N_("Number of puzzles")),
    "task": Wording(
        N_("Tasks"),
        choices={
            "": N_("All three"),
            "none": N_("None"),
            "two": N_("Two"),
            "colour": N_("The most"),
            "none,two": N_("None and Two"),
            "none,colour": N_("None and The most"),
            "two,colour": N_("Two and The most"),
        },
    ),
    "operations": Wording(N_("Signs in sums"), N_("Leave out any that the class has not met.")),
    "two_sided": Wording(N_("Print on both sides")),
    "name_column": Wording(N_("Column of names")),
    "level_column": Wording(N_("Column of levels")),
    "rows": Wording(N_("Rows")),
    "self_check": Wording(N_("Answers to fold back")),
    "class_list": Wording(N_("Your class"), N_("A level may follow, as in “Ava, hard”.")),
    "from_file": Wording(N_("The PDF that you printed"), N_("Its deck file works too.")),
    "logo": Wording(N_("Logo"), N_("PNG, JPEG or SVG, among others")),
    "back_picture": Wording(N_("Back picture"), N_("A photograph or your own art")),
    "picture": Wording(N_("Picture")),
    "box_front_picture": Wording(N_("Front of the box")),
    "box_back_picture": Wording(N_("Back of the box")),
    "title_picture": Wording(N_("In place of the title")),
    "token_picture": Wording(N_("Tokens")),
    "fit": Wording(
        N_("How pictures fit"),
        choices={
            "cover": N_("Cropped to cover their place"),
            "card": N_("Whole, for art of the card’s size"),
            "tile": N_("Repeated, as a pattern"),
        },
    ),
    "font": Wording(N_("Font"), N_("All its weights at once")),
    "heading_font": Wording(N_("Heading font"), N_("For titles and numerals")),
    "text": Wording(N_("Your own texts"), N_("A text.toml")),
}
_BACK_PICTURES = {kind_at(place): title for place, title in BACK_TITLES.items()}
_COLOUR_OPTIONS = ("palette", "colour", "colour_name")
_KINDS_OF_VALUE = {
    "a differently named": N_("choose a differently named “{label}”"),
    "a higher": N_("choose a higher “{label}”"),
    "a larger": N_("choose a larger “{label}”"),
    "a lower": N_("choose a lower “{label}”"),
    "a matching": N_("choose a matching “{label}”"),
    "a public": N_("choose a public “{label}”"),
    "a shorter": N_("choose a shorter “{label}”"),
    "a smaller": N_("choose a smaller “{label}”"),
    "a wider": N_("choose a wider “{label}”"),
    "another": N_("choose another “{label}”"),
    "the original": N_("choose the original “{label}”"),
    "your own": N_("choose your own “{label}”"),
}


def wording(name: str) -> Wording:
    """Return an option's words, translated. Choices that have none here show as they are typed."""
    if name in _BACK_PICTURES:
        return Wording(_("Backs of {title}", title=_(_BACK_PICTURES[name])))
    label, hint, choices = WORDINGS[name]
    listed = OPTIONS[name].choices if name in OPTIONS and name != "deck" else ()
    show = level_word if name == "difficulty" else str
    texts = {value: _(text) for value, text in choices.items()}
    return Wording(
        _(label), hint and _(hint), texts or {each: show(each).capitalize() for each in listed}
    )


def page_message(message: Note | DeckgenError) -> str:
    """Word a note or an error for the page, with fixes that name its controls."""
    if not isinstance(message, Notice | DeckgenError):
        return message
    text = format_message(message.cause, message.fixes, _describe_for_page, _("or"))
    return _("Warning: {text}", text=text) if isinstance(message, WarningNote) else text


def _describe_for_page(suggestion: Suggestion) -> str:
    """Word a suggestion for the page, or return "" if the page has no control for it."""
    if isinstance(suggestion, CommandFix):
        place = {"calibrate": "back_offset", "palette check": "palette"}.get(suggestion.command)
        return _("see “{label}” for a fix", label=wording(place).label) if place else ""
    option, value, kind, also = suggestion
    if option == "from_file":
        return _("choose “Lost cards” at the top") if kind else ""
    if option not in WORDINGS:
        return ""
    label, _hint, choices = wording(option)
    if option == "fit" and not value:
        return ""  # Only a place that has a picture shows its choice.
    if option == "palette" and value:
        return _("paste “{value}” under “{label}”", value=value, label=label)
    if option in _COLOUR_OPTIONS:  # Each colour has fields of its own, which take no SLOT=.
        return _("use the field of each colour under “{label}”", label=label)
    if not OPTIONS[option].metavar:
        return _("tick “{label}”", label=label) if value else _("untick “{label}”", label=label)
    if value is None and kind:
        return _(_KINDS_OF_VALUE[kind], label=label)
    if OPTIONS[option].is_path:
        return _("remove “{label}”", label=label)
    if value is None and choices and "" not in choices:  # A list always has a choice.
        value = OPTIONS[option].default
    elif value is None and choices:
        value = ""
    if value is None:
        return _("clear “{label}”", label=label)
    if option == "back_offset":
        labels = _("Move the backs right"), _("Move the backs down")
        return join_and(map(_describe_setting, labels, str(value).split(",")))
    text = ", ".join(value) if isinstance(value, tuple) else str(value)
    shown = choices.get(text.rpartition("=")[2], text)
    return join_and((_describe_setting(label, shown), *map(_describe_for_page, also)))


def _describe_setting(label: str, value: str) -> str:
    return _("set “{label}” to “{value}”", label=label, value=value)
