"""A palette's check and its mend, in words and as data."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from deckgen.core.colours import SLOTS
from deckgen.core.shell import command_line
from deckgen.palette.check import ALIKE, WEAK, Pair, Report, check
from deckgen.palette.mend import mend
from deckgen.palette.model import SourcedPalette


class Verdict(NamedTuple):
    sourced: SourcedPalette
    report: Report
    mend: dict[str, str]

    def record(self) -> dict[str, Any]:
        def pair_record(pair: Pair) -> dict[str, Any]:
            return {"pair": pair[:2], "vision": pair.vision, "distance": round(pair.distance, 2)}

        palette, report = self.sourced.palette, self.report
        return {
            "verdict": report.verdict,
            "colours": {slot: palette[slot] for slot in SLOTS},
            "names": dict(palette.names),
            "background": palette["background"],
            "symbols": palette.symbols,
            "closest": {pair.vision: pair_record(pair) for pair in report.closest},
            "contrast": {slot: round(ratio, 2) for slot, ratio in report.contrast.items()},
            "weak": [pair_record(pair) for pair in report.weak],
            "faults": report.faults,
            "better_names": report.better_names,
            "mend": self.mend,
            "thresholds": {"unplayable": ALIKE, "weak": WEAK},
        }

    def lines(self) -> Iterator[str]:
        palette, report = self.sourced.palette, self.report
        if self.sourced.note:
            yield self.sourced.note
        yield f"Contrast with the background ({palette['background']})"
        for slot, ratio in report.contrast.items():
            name = "" if palette.names[slot] == slot else f"  called {palette.names[slot]}"
            yield f"  {slot:<7} {palette[slot]} {ratio:5.1f}:1{name}"
        yield f"Closest pair in CIEDE2000 (deckgen calls under {WEAK:g} weak)"
        for pair in report.closest:
            yield f"  {pair.vision:<7} {pair.distance:5.1f}  {pair.first} and {pair.second}"
        yield from (f"Unplayable: {fault}" for fault in report.faults)
        yield from (f"Weak: {pair}." for pair in report.weak if not report.faults)
        for slot, name in report.better_names.items():
            flag = command_line(["--colour-name", f"{slot}={name}"])
            yield f"Name: {slot} looks {name}. Call it that, with {flag}."
        if self.mend:
            flags = command_line(
                word
                for slot, value in self.mend.items()
                for word in ("--colour", f"{slot}={value}")
            )
            yield f"The smallest mend found: {flags}"
        elif report.weak:
            symbols_help = not report.faults and all(pair.second in SLOTS for pair in report.weak)
            other_way = ", or add --symbols" if symbols_help else ""
            yield f"No small change mends it. Choose other colours{other_way}."
        yield f"The palette is {report.verdict}."


def judge(sourced: SourcedPalette) -> Verdict:
    return Verdict(sourced, check(sourced.palette, sourced.places), mend(sourced.palette))
