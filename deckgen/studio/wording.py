"""The page's own words, for the options and for messages written for the command line."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from deckgen.pipeline.options import SPECS, key_of


class Wording(NamedTuple):
    label: str
    hint: str = ""
    choices: Mapping[str, str] = {}


_WORDINGS = {
    "deck": Wording("Games"),
    "seed": Wording("Puzzle code", "Any text. The same code always gives the same puzzles."),
    "count": Wording("Number of cards", "Leave it empty for the usual number."),
    "difficulty": Wording("Difficulty"),
    "arrangement": Wording("Circles", choices={"grid": "In rows", "scatter": "Scattered"}),
    "set": Wording("Sets", "B is a second box with other puzzles. A-G makes seven boxes."),
    "only": Wording("Only these cards", "Their ids, such as 16V-07 or 16V-03..09."),
    "card": Wording("Card shape", choices={"": "Usual"}),
    "palette": Wording("Colours"),
    "colour": Wording("Colours"),
    "colour_name": Wording("Colours"),
    "style": Wording("Circle style", choices={"": "Usual", "wedge": "Filled", "ring": "Rings"}),
    "finish": Wording(
        "Ink", choices={"": "Usual (light)", "light": "Light", "bold": "Full colour"}
    ),
    "symbols": Wording("Symbols", "A mark for each colour, for players who mix colours up."),
    "lang": Wording("Language"),
    "title": Wording("Your own title", "It goes on the rules and the box."),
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
    "tokens": Wording("Number of tokens", "Leave it empty for the usual number."),
    "copies": Wording("Number of worksheets"),
}
_PHRASES = {
    r" ?(Add --symbols to keep the colours, or give|Give) the same colours to .*": "",
    r"Then run the same command with --layout backs.*": "Then download the backs.",
    r"run deckgen calibrate": "open “Line up the backs”",
    r"Rename it in its file, or add .*": "You can rename it under “Colours”.",
    r"Mend it; deckgen check lists every fault": "Use the file as it was first saved",
    r"(another )?--layout( fold)?": "another answer to “What can your printer do?”",
    r"(add |with )--no-rules|Use --no-rules": "untick “Rules”",
    r"drop --box": "untick “Box and leaflet”",
    r"add --box": "tick “Box and leaflet”",
    r"or change single ones with --colour \S+\w": "or change single ones with the pickers",
    r" with --colour(-name| ink=VALUE)": " under “Colours”",
    r", or a --font that has them": "",
    r"Give it, or another, with --\w+": "Start the studio in the folder of that edition",
    r"Give --logo ": "Use ",
    r"add --([a-z-]+) (\S*\w)": r"set --\1 to \2",
    r"is --card ": "is ",
    r"^As in the record: .*": "The paper settings are those of the first print.",
}


def wording(name: str) -> Wording:
    """An option that has no words here yet shows as the command line has it."""
    return _WORDINGS.get(name) or Wording(key_of(name).capitalize(), SPECS[name].help)


def in_page_words(message: object) -> str:
    text = str(message)
    for pattern, words in _PHRASES.items():
        text = re.sub(pattern, words, text)
    # What the user typed stands in quotes, and stays as it is.
    return re.sub(r"(?<![\w'\"-])--([a-z][a-z-]*)", _label, text)


def _label(flag: re.Match[str]) -> str:
    name = flag[1].replace("-", "_")
    return f"“{wording(name).label}”" if name in SPECS else flag[0]
