"""Finds the themes in a file that has several, such as a light one and a dark one."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations

from deckgen.core.colours import SLOTS, to_screen_hex
from deckgen.palette.model import Swatch
from deckgen.palette.vision import lightness_chroma_hue

# Without a group of its own, a variant needs more roles than a terminal's eight "bright" colours.
_FEWEST_FLAT_ROLES = 10
_OTHER_HUE = 70  # Degrees. One hue's ramp drifts by less.

Theme = dict[tuple[str, ...], Swatch]  # By the rest of each name.


def find_themes(swatches: Sequence[Swatch]) -> dict[str, list[Swatch]]:
    """Return the themes by name, in the file's order. An unnamed main one is called "".

    A theme is a part of the names, as in `schemes.dark.error` or `rp-moon-love`, under which the
    same roles have colours of several hues again.
    """
    for separator, fewest in ((r"\.", len(SLOTS)), (r"[._ -]+", _FEWEST_FLAT_ROLES)):
        groups: defaultdict[str, Theme] = defaultdict(dict)
        for swatch in swatches:
            parts = tuple(re.split(separator, swatch.name))[:8]
            groups[""][parts] = swatch
            for index, part in enumerate(parts):
                if part and not re.search(r"\d", part):  # A number is a step of a ramp.
                    groups[part][parts[:index] + parts[index + 1 :]] = swatch
        large = [name for name, group in groups.items() if len(group) >= fewest]
        for first, second in combinations(
            sorted(large, key=lambda name: -len(groups[name]))[:40], 2
        ):
            shared = groups[first].keys() & groups[second].keys()
            like = {name: groups[name] for name in large if _has_most(shared, groups[name], name)}
            covers_most = len(like) * len(shared) > len(swatches) / 2
            colours = (groups[second][role] for role in shared)
            is_alike = len(shared) >= fewest and second in like and covers_most
            if is_alike and _has_hues(colours) and not _is_ramp(groups[first], groups[second]):
                return {name: _own(name, like) for name in like}
    return {}


def _has_most(roles: set[tuple[str, ...]], group: Theme, name: str) -> bool:
    """The unnamed group holds all the others too, so only it may have many more."""
    count = len(roles & group.keys())
    return count > 0.8 * len(roles) and (not name or 2 * count > len(group))


def _own(name: str, themes: dict[str, Theme]) -> list[Swatch]:
    others = {
        each
        for other, group in themes.items()
        if other not in ("", name)
        for each in group.values()
    }
    own = ((role, each) for role, each in themes[name].items() if each not in others)
    return [each._replace(name=".".join(role)) if name else each for role, each in own]


def _is_ramp(first: Theme, second: Theme) -> bool:
    """Return whether every role is plainly lighter in one of them, as in "pale" and "deep"."""
    steps = [
        lightness_chroma_hue(to_screen_hex(first[role].value))[0]
        - lightness_chroma_hue(to_screen_hex(second[role].value))[0]
        for role in first.keys() & second.keys()
    ]
    return min(steps) > 0.02 or max(steps) < -0.02


def _has_hues(swatches: Iterable[Swatch]) -> bool:
    shades = (lightness_chroma_hue(to_screen_hex(each.value)) for each in swatches)
    hues = {round(hue) for _lightness, chroma, hue in shades if chroma > 0.05}
    return any(
        _OTHER_HUE < abs(one - other) < 360 - _OTHER_HUE for one, other in combinations(hues, 2)
    )
