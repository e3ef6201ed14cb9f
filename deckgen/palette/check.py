"""Whether a palette can be played, and by whom."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from deckgen.core.colours import SLOTS, contrast
from deckgen.palette.model import Palette
from deckgen.palette.naming import better_names, choose_names, clashing, nearest_name
from deckgen.palette.native import with_defaults
from deckgen.palette.vision import ALIKE, VIEW_NAMES, VISIONS, WEAK, distance

BACKGROUND = "background"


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
        both, eyes = " and ".join(self.names), VIEW_NAMES[self.vision]
        return f"{both} are {self.distance:.1f} apart to {eyes} eyes"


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
    names = choose_names(palette.slot_colours, palette.names)
    labels = {**names, BACKGROUND: f"the {BACKGROUND}"}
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
    causes = (
        f"{palette[slot]} looks {nearest_name(palette[slot])}, but is called {names[slot]}"
        for slot in clashing(palette.slot_colours, palette.names, names)
    )
    joined = "" if palette.symbols else "; ".join(causes)
    return joined and f"the names clash, as too many colours share a hue: {joined}."


def _describe_alike(pair: ColourPair, palette: Palette) -> str:
    first, second = (
        f"{name} ({', '.join(filter(None, (palette[role], palette.places.get(role))))})"
        for role, name in zip(pair.roles, pair.names, strict=True)
    )
    cause = f"{first} and {second} look alike"
    if pair.second == BACKGROUND:
        cause = f"{first} is lost against {second}"
    return (
        f"{cause}: {pair.distance:.1f} apart, and play needs {ALIKE:g}. "
        "Make one of them lighter or darker."
    )


def shared_names(names: Mapping[str, str], palette: Palette) -> list[str]:
    return [
        f"{palette[first]} and {palette[second]} are both called {names[first]!r}. Rename one."
        for first, second in combinations(SLOTS, 2)
        if names[first].casefold() == names[second].casefold()
    ]
