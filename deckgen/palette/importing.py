"""From the entries of another tool's file to a palette, with a note of each decision."""

import re
from collections.abc import Iterable, Sequence

from deckgen.core.colours import SLOTS
from deckgen.core.errors import DeckgenError, blame, quote
from deckgen.core.notes import Notes
from deckgen.palette.assign import assign
from deckgen.palette.model import Palette, Swatch
from deckgen.palette.naming import NAMES, fits_name
from deckgen.palette.native import DEFAULT, built_in
from deckgen.palette.process import on_screen
from deckgen.palette.values import read_colour
from deckgen.palette.vision import ALIKE, distance, least_distance

MOST_COLOURS = 4096

_GROUNDS = ("background", "ink")
_FILLER = re.compile(r"^((colou?rs?|palette|theme)[._ -])+")


def imported(
    entries: Iterable[Swatch | str], background: str, typed: bool, may_be_short: bool, notes: Notes
) -> Palette:
    """A `typed` list has no entry to spare. One that `may_be_short` is filled up."""
    swatches = _evaluated(entries, typed, notes)
    grounds = {_plain(each.name): each for each in swatches if _plain(each.name) in _GROUNDS}
    candidates = [each for each in swatches if _plain(each.name) not in _GROUNDS]
    if "background" in grounds:
        background = on_screen(grounds["background"].value)
    if may_be_short and len(candidates) < len(SLOTS):
        candidates = _filled_up(candidates, background, notes)
    chosen = assign(candidates, background)
    # A swatch called "orange" keeps its name in whichever slot it lands; "nord11" does not.
    names = {slot: _plain(swatch.name) for slot, swatch in chosen.items()}
    kept = {
        slot: name
        for slot, name in names.items()
        if name in NAMES
        and list(names.values()).count(name) == 1
        and fits_name(on_screen(chosen[slot].value), name)
    }
    chosen |= grounds
    picks = ", ".join(
        f"{role} {swatch.value}"
        + (f" {quote(swatch.name)}" if swatch.name.lower() not in ("", role) else "")
        for role, swatch in chosen.items()
    )
    notes.add(f"From {len(swatches)} colours, chose {picks}.")
    places = {role: swatch.place for role, swatch in chosen.items()}
    return Palette({role: swatch.value for role, swatch in chosen.items()}, kept, places=places)


def _plain(name: str) -> str:
    return _FILLER.sub("", name.strip().lower())


def _evaluated(entries: Iterable[Swatch | str], typed: bool, notes: Notes) -> list[Swatch]:
    swatches, skipped = [], []
    for count, entry in enumerate(entries):
        if count > MOST_COLOURS:
            raise DeckgenError(f"It has over {MOST_COLOURS} colours. Keep those that you want.")
        if isinstance(entry, str):
            notes.add(entry)
            continue
        try:
            with blame(place=entry.place):
                swatches.append(entry._replace(value=read_colour(entry.value)))
        except DeckgenError as error:
            if typed or entry.name.lower() in SLOTS:
                raise
            skipped.append((entry, error))
    if skipped and len(swatches) < len(SLOTS):
        raise skipped[0][1]
    if skipped:
        shown = ", ".join(quote(entry.name or entry.value) for entry, _ in skipped[:3])
        more = f" and {len(skipped) - 3} more" if len(skipped) > 3 else ""
        notes.add(f"Skipped what is translucent or no plain colour: {shown}{more}.")
    return swatches


def _filled_up(swatches: Sequence[Swatch], background: str, notes: Notes) -> list[Swatch]:
    """Those that can be played together, and the default palette's farthest colours."""
    kept = [background]
    for swatch in swatches:
        if all(distance(swatch.value, other) >= ALIKE for other in kept):
            kept.append(swatch.value)
        else:
            notes.add(f"Left out {swatch.value}, which looks like another or the background.")
    spares = [built_in(DEFAULT)[slot] for slot in SLOTS]
    while len(kept) <= len(SLOTS):
        kept.append(
            max(spares, key=lambda spare: min(least_distance(spare, each) for each in kept))
        )
        notes.add(f"Added {kept[-1]}, since the cards need five colours.")
    return list(map(Swatch, kept[1:]))
