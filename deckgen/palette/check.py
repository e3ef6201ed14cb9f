"""Whether a palette can be played, and by whom."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from deckgen.core.colours import SLOTS, contrast
from deckgen.core.i18n import N_, _, colour_word
from deckgen.palette.completion import complete_names
from deckgen.palette.model import Palette
from deckgen.palette.naming import better_names, clashing, nearest_name
from deckgen.palette.native import with_defaults
from deckgen.palette.vision import ALIKE, VISIONS, WEAK, distance

BACKGROUND = "background"

_APART = {
    "normal": N_("{first} and {second} are {apart:.1f} apart to ordinary eyes"),
    "protan": N_("{first} and {second} are {apart:.1f} apart to red-blind eyes"),
    "deutan": N_("{first} and {second} are {apart:.1f} apart to green-blind eyes"),
    "tritan": N_("{first} and {second} are {apart:.1f} apart to blue-blind eyes"),
}


class ColourPair(NamedTuple):
    """Two roles, and what the pages call them."""

    first: str
    second: str
    vision: str
    distance: float
    names: tuple[str, str]

    @property
    def roles(self) -> tuple[str, str]:
        return self.first, self.second

    def __str__(self) -> str:
        first, second = self.names
        return _(_APART[self.vision], first=first, second=second, apart=self.distance)


@dataclass(frozen=True)
class Report:
    """A check's result. `closest` is each vision's nearest slots; `better_names` is by slot."""

    closest: list[ColourPair]
    contrast: dict[str, float]
    weak: list[ColourPair]
    faults: list[str]
    names: dict[str, str]
    better_names: dict[str, str]
    clash: str  # Why a name that deckgen chose does not fit, if one does not.

    @property
    def symbols_help(self) -> bool:
        return not self.faults and any(pair.second != BACKGROUND for pair in self.weak)

    @property
    def verdict(self) -> str:
        return "unplayable" if self.faults else "weak" if self.weak else "good"


def check(palette: Palette) -> Report:
    palette = with_defaults(palette)
    names = complete_names(palette.slot_colours, palette.names)
    labels = {slot: colour_word(names[slot]) for slot in SLOTS} | {BACKGROUND: _("the background")}
    pairs = []
    for first, second in combinations((*SLOTS, BACKGROUND), 2):
        for vision in VISIONS:
            apart = distance(palette[first], palette[second], vision)
            pairs.append(ColourPair(first, second, vision, apart, (labels[first], labels[second])))
    pairs.sort(key=lambda pair: pair.distance)
    alike = [pair for pair in pairs if pair.vision == "normal" and pair.distance < ALIKE]
    return Report(
        closest=[
            next(pair for pair in pairs if pair.vision == vision and pair.second != BACKGROUND)
            for vision in VISIONS
        ],
        contrast={slot: contrast(palette[slot], palette[BACKGROUND]) for slot in SLOTS},
        weak=[pair for pair in pairs if is_weak(pair.distance, pair.second, palette)],
        faults=[_describe_alike(pair, palette) for pair in alike] + shared_names(names, palette),
        names=names,
        better_names=better_names(palette.slot_colours, palette.names),
        clash=_describe_clash(palette, names),
    )


def is_weak(apart: float, other: str, palette: Palette) -> bool:
    """Return whether a slot is too near `other`. Symbols help, except against the background."""
    return apart < WEAK and (other == BACKGROUND or not palette.symbols)


def _describe_clash(palette: Palette, names: Mapping[str, str]) -> str:
    def describe(colour: str, name: str) -> str:
        text = N_("{colour} looks {better}, but is called {name}")
        return _(text, colour=colour, better=colour_word(nearest_name(colour)), name=name)

    slots = [] if palette.symbols else clashing(palette.slot_colours, palette.names, names)
    causes = "; ".join(describe(palette[slot], colour_word(names[slot])) for slot in slots)
    return causes and _(
        "the names clash, as too many colours share a hue: {causes}.", causes=causes
    )


def _describe_alike(pair: ColourPair, palette: Palette) -> str:
    first, second = (
        f"{name} ({', '.join(filter(None, (palette[role], palette.places.get(role))))})"
        for role, name in zip(pair.roles, pair.names, strict=True)
    )
    text = N_("{first} and {second} look alike: {apart:.1f} apart, and play needs {least:g}.")
    if pair.second == BACKGROUND:
        text = N_("{first} is lost against {second}: {apart:.1f} apart, and play needs {least:g}.")
    cause = _(text, first=first, second=second, apart=pair.distance, least=ALIKE)
    return cause + " " + _("Make one of them lighter or darker.")


def shared_names(names: Mapping[str, str], palette: Palette) -> list[str]:
    text = N_("{first} and {second} are both called {name}. Rename one.")
    return [
        _(text, first=palette[first], second=palette[second], name=repr(colour_word(names[first])))
        for first, second in combinations(SLOTS, 2)
        if names[first].casefold() == names[second].casefold()
    ]
