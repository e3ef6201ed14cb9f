"""Judges a palette: its check, the smallest fix for it, and both in words and as data."""

import math
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from coloraide import Color

from deckgen.core.colours import SLOTS
from deckgen.core.i18n import N_, _, colour_word
from deckgen.core.notes import Alternative, Fix, Notice, flags_for
from deckgen.core.shell import command_line
from deckgen.palette.check import BACKGROUND, ColourPair, Report, check, is_weak
from deckgen.palette.completion import complete_names
from deckgen.palette.model import Palette, to_hex
from deckgen.palette.naming import NAMES, fits_name, nearest_name
from deckgen.palette.native import with_defaults
from deckgen.palette.vision import (
    ALIKE,
    VIEW_NAMES,
    WEAK,
    distance,
    least_distance,
    lightness_chroma_hue,
)


class Verdict(NamedTuple):
    palette: Palette
    report: Report
    fix: dict[str, str]

    @property
    def renamed_by_fix(self) -> dict[str, str]:
        """The new name of each slot that the fix would rename."""
        fixed = with_defaults(self.palette).recoloured(self.fix)
        names = complete_names(fixed.slot_colours, fixed.names)
        return {slot: name for slot, name in names.items() if name != self.report.names[slot]}

    def record(self) -> dict[str, Any]:
        def pair_record(pair: ColourPair) -> dict[str, Any]:
            return {
                "pair": pair.roles,
                "vision": pair.vision,
                "distance": round(pair.distance, 2),
                "said": str(pair),
            }

        palette, report = self.palette, self.report
        return {
            "verdict": report.verdict,
            "colours": {slot: palette[slot] for slot in SLOTS},
            "names": dict(report.names),
            "background": palette["background"],
            "symbols": palette.symbols,
            "closest": {pair.vision: pair_record(pair) for pair in report.closest},
            "contrast": {slot: round(ratio, 2) for slot, ratio in report.contrast.items()},
            "weak": [pair_record(pair) for pair in report.weak],
            "faults": report.faults,
            "better_names": report.better_names,
            "symbols_help": report.symbols_help,
            "clash": report.clash,
            "mend": self.fix,
            "mend_names": self.renamed_by_fix,
            "thresholds": {"unplayable": ALIKE, "weak": WEAK},
        }

    def lines(self) -> Iterator[str]:
        palette, report = self.palette, self.report
        yield f"Contrast with the background ({palette['background']})"
        for slot, ratio in report.contrast.items():
            name = "" if report.names[slot] == slot else f"  called {report.names[slot]}"
            yield f"  {slot:<7} {palette[slot]} {ratio:5.1f}:1{name}"
        yield f"Closest pair in CIEDE2000 (deckgen calls under {WEAK:g} weak)"
        for pair in report.closest:
            both = " and ".join(pair.names)
            yield f"  {VIEW_NAMES[pair.vision]:<11} {pair.distance:5.1f}  {both}"
        yield from (f"Unplayable: {fault}" for fault in report.faults)
        yield from (f"Weak: {pair}." for pair in report.weak if not report.faults)
        if report.better_names:
            yield f"Name: {Notice(*naming_advice(palette, report))}"
        if report.clash:
            yield f"Name: {report.clash}"
        if report.symbols_help:
            yield "To keep the colours as they are, add --symbols: each then has a mark of its own."
        if self.fix:
            colours = tuple(f"{slot}={value}" for slot, value in self.fix.items())
            yield f"The smallest fix found: {command_line(flags_for('colour', colours))}"
            for slot, name in self.renamed_by_fix.items():
                yield f"With it, {report.names[slot]} is called {name}."
        elif report.weak:
            yield "No small change fixes it. Choose other colours."
        yield f"The palette is {report.verdict}."


def naming_advice(palette: Palette, report: Report) -> tuple[str, Fix]:
    """Return a cause and a single fix, since one new name may be free only once another goes."""
    better = report.better_names
    text = N_("{colour} looks {better}, not {name}")
    causes = "; ".join(
        _(text, colour=palette[slot], better=colour_word(new), name=colour_word(report.names[slot]))
        for slot, new in better.items()
    )
    names = tuple(f"{slot}={name}" for slot, name in better.items())
    return _("{causes}. Rename it in its file.", causes=causes), Alternative("colour_name", names)


def judge(palette: Palette) -> Verdict:
    return Verdict(palette, check(palette), suggest_fix(palette))


def suggest_fix(palette: Palette) -> dict[str, str]:
    """Return new values for as few slots as it takes, or none if none is needed or found."""
    palette = with_defaults(palette)
    changes: dict[str, str] = {}
    # A changed slot is distinct from all the others, so each turn settles one for good.
    while conflicting := [slot for slot in SLOTS if not _is_distinct(palette, slot, palette[slot])]:
        candidates = [
            (slot, value) for slot in conflicting if (value := _nearest_distinct(palette, slot))
        ]
        if not candidates:
            return {}
        slot, changes[slot] = min(
            candidates, key=lambda candidate: _change_cost(palette, *candidate)
        )
        palette = palette.recoloured(changes)
    return changes


def _change_cost(palette: Palette, slot: str, value: str) -> tuple[int, float]:
    """Return how many conflicts a change leaves, and then its size."""
    changed = palette.recoloured({slot: value})
    left = sum(not _is_distinct(changed, other, changed[other]) for other in SLOTS)
    return left, distance(palette[slot], value)


def _is_distinct(palette: Palette, slot: str, value: str) -> bool:
    return not any(
        distance(value, palette[other]) < ALIKE
        or is_weak(least_distance(value, palette[other]), other, palette)
        for other in (*SLOTS, BACKGROUND)
        if other != slot
    )


def _nearest_distinct(palette: Palette, slot: str) -> str | None:
    name = palette.names.get(slot, "").lower()
    if name not in NAMES or not fits_name(palette[slot], name):
        name = nearest_name(palette[slot])
    for value in neighbours(palette[slot]):
        # White that is lost on white can only be fixed by ceasing to be white.
        if (name == "white" or fits_name(value, name)) and _is_distinct(palette, slot, value):
            return value
    return None


def neighbours(colour: str) -> Iterator[str]:
    """Yield colours near this one, the nearest first."""
    lightness, chroma, hue = lightness_chroma_hue(colour)
    for lighter, richer, turned in _steps():
        moved = [lightness + lighter, max(chroma + richer, 0), hue + turned]
        if 0 <= moved[0] <= 1:
            yield to_hex(Color("oklch", moved))


@cache
def _steps() -> list[tuple[float, float, float]]:
    """List moves in OkLCh, smallest first. A degree of hue counts as at a chroma of 0.15."""
    lighter = [step * 0.0125 for step in range(-28, 29)]
    steps = product(lighter, (0.0, -0.03, 0.03), (0.0, -8.0, 8.0, -16.0, 16.0))
    return sorted(steps, key=lambda step: math.hypot(*step[:2], 0.15 * math.radians(step[2])))
