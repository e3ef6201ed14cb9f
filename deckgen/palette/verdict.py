"""A palette's check and its mend, in words and as data."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from deckgen.core.colours import SLOTS
from deckgen.core.fixes import Fix
from deckgen.core.notes import Remark
from deckgen.core.shell import command_line
from deckgen.palette.check import Pair, Report, check
from deckgen.palette.mend import mend
from deckgen.palette.model import Palette
from deckgen.palette.vision import ALIKE, VIEW_NAMES, WEAK


class Verdict(NamedTuple):
    palette: Palette
    report: Report
    mend: dict[str, str]

    def record(self) -> dict[str, Any]:
        def pair_record(pair: Pair) -> dict[str, Any]:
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
            "mend": self.mend,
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
            yield f"Name: {Remark(*naming_advice(palette, report))}"
        if report.symbols_help:
            yield "To keep the colours as they are, add --symbols: each then has a mark of its own."
        if self.mend:
            flags = command_line(
                word
                for slot, value in self.mend.items()
                for word in ("--colour", f"{slot}={value}")
            )
            yield f"The smallest mend found: {flags}"
        elif report.weak:
            yield "No small change mends it. Choose other colours."
        yield f"The palette is {report.verdict}."


def naming_advice(palette: Palette, report: Report) -> tuple[str, Fix]:
    """All in one fix, since one new name may be free only once another is given up."""
    better = report.better_names
    causes = (f"{palette[slot]} looks {better[slot]}, not {report.names[slot]}" for slot in better)
    names = tuple(f"{slot}={name}" for slot, name in better.items())
    return f"{'; '.join(causes)}. Rename it in its file, or", Fix("colour_name", names)


def judge(palette: Palette) -> Verdict:
    return Verdict(palette, check(palette), mend(palette))
