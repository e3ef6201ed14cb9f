"""From the entries of another tool's file to a palette, with a note of each decision."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from heapq import heappop, heappush
from itertools import combinations

from deckgen.core.colours import SLOTS, to_screen_hex
from deckgen.core.errors import DeckgenError, abridge, error_context, quote
from deckgen.core.i18n import N_, _, colour_word
from deckgen.core.notes import Alternative, Fix, Notes, Notice
from deckgen.palette.model import Palette, Swatch, read_colour
from deckgen.palette.naming import NAMES, fits_name
from deckgen.palette.native import DEFAULT, built_in
from deckgen.palette.themes import find_themes
from deckgen.palette.vision import ALIKE, WEAK, distance, least_distance, lightness_chroma_hue

MAX_COLOURS = 4096

_GROUNDS = (N_("background"), N_("ink"))
_NAME_PREFIX = re.compile(r"^((colou?rs?|palette|theme)[._ -])+")

_SLOT_WORDS = {
    "red": {"red", "rot", "piros", "vörös"},
    "yellow": {"yellow", "gelb", "sárga"},
    "blue": {"blue", "blau", "kék"},
    "purple": {"purple", "violet", "grape", "mauve", "lila", "violett"},
    "green": {"green", "grün", "zöld"},
}
# Each slot's hue, and the lightness at which it is most vivid, in OkLCh.
_HUES = {"red": 24, "yellow": 98, "blue": 250, "purple": 308, "green": 146}
_LIGHTNESS = {"red": 0.59, "yellow": 0.86, "blue": 0.6, "purple": 0.52, "green": 0.72}

_SHORTLIST = 6  # Colours tried for each slot. Five or more always leaves a way to fill all five.
_LONG_SHORTLIST = 40  # For a wider search, where the likeliest five are weak.
_MAX_STEPS = 15_000  # About two seconds. A limit in time would choose differently on each machine.
_FAVOURITE_BONUS = 5.0  # The wider search keeps those of the likeliest five that it can.
_AMPLE_DISTANCE = 12.0  # Past this distance, belonging together matters more.
_NAME_WEIGHT = 1000.0  # A name outweighs any match of hue.
_UNPLAYABLE_WEIGHT = 100.0


def import_swatches(
    entries: Iterable[Swatch | str], background: str, typed: bool, may_be_short: bool, notes: Notes
) -> Palette:
    """Make a palette. A `typed` list has no entry to spare; one that `may_be_short` is padded."""
    swatches = _parse_swatches(entries, typed, notes)
    if themes := find_themes(swatches):
        name, swatches = next(iter(themes.items()))
        text = N_("The file has {count} themes. Took the first, {name}.")
        if not name:
            text = N_("The file has {count} themes. Took the main one, and not {others}.")
        others = abridge([quote(each) for each in themes if each])
        notes.add(_(text, count=len(themes), name=quote(name), others=others))
    grounds = {
        _base_name(each.name): each for each in swatches if _base_name(each.name) in _GROUNDS
    }
    candidates = [each for each in swatches if _base_name(each.name) not in _GROUNDS]
    if "background" in grounds:
        background = to_screen_hex(grounds["background"].value)
    if may_be_short and len(candidates) < len(SLOTS):
        candidates = _pad_to_five(candidates, background, notes)
    chosen = assign(candidates, background, notes)
    # A swatch called "orange" keeps its name in whichever slot it lands; "nord11" does not.
    names = {slot: _base_name(swatch.name) for slot, swatch in chosen.items()}
    kept = {
        slot: name
        for slot, name in names.items()
        if name in NAMES
        and list(names.values()).count(name) == 1
        and fits_name(to_screen_hex(chosen[slot].value), name)
    }
    chosen |= grounds
    picks = ", ".join(
        f"{_(role) if role in _GROUNDS else colour_word(role)} {swatch.value}"
        + (f" {quote(swatch.name)}" if swatch.name.lower() not in ("", role) else "")
        for role, swatch in chosen.items()
    )
    if len(swatches) > len(chosen):
        notes.add(_("From {count} colours, chose {picks}.", count=len(swatches), picks=picks))
    places = {role: swatch.place for role, swatch in chosen.items()}
    return Palette({role: swatch.value for role, swatch in chosen.items()}, kept, places=places)


def _base_name(name: str) -> str:
    return _NAME_PREFIX.sub("", name.strip().lower())


def _parse_swatches(entries: Iterable[Swatch | str], typed: bool, notes: Notes) -> list[Swatch]:
    swatches, skipped = [], []
    for count, entry in enumerate(entries):
        if count > MAX_COLOURS:
            cause = _("It has over {most} colours. Keep those that you want.", most=MAX_COLOURS)
            raise DeckgenError(cause)
        if isinstance(entry, str):
            notes.add(entry)
            continue
        try:
            with error_context(place=entry.place):
                swatches.append(entry._replace(value=read_colour(entry.value)))
        except DeckgenError as error:
            if typed or entry.name.lower() in SLOTS:
                raise
            skipped.append((entry, error))
    if skipped and len(swatches) < len(SLOTS):
        raise skipped[0][1]
    if skipped:
        shown = abridge([quote(entry.name or entry.value) for entry, _error in skipped])
        notes.add(_("Skipped what is translucent or no plain colour: {entries}.", entries=shown))
    return swatches


def _pad_to_five(swatches: Sequence[Swatch], background: str, notes: Notes) -> list[Swatch]:
    """Keep the swatches that play together, and add the default palette's farthest colours."""
    kept = [background]
    for swatch in swatches:
        if all(distance(swatch.value, other) >= ALIKE for other in kept):
            kept.append(swatch.value)
        else:
            text = N_("Left out {colour}, which looks like another or the background.")
            notes.add(_(text, colour=swatch.value))
    spares = [built_in(DEFAULT)[slot] for slot in SLOTS]
    while len(kept) <= len(SLOTS):
        kept.append(
            max(spares, key=lambda spare: min(least_distance(spare, each) for each in kept))
        )
        notes.add(_("Added {colour}, since the cards need five colours.", colour=kept[-1]))
    return list(map(Swatch, kept[1:]))


def assign(swatches: Sequence[Swatch], background: str, notes: Notes) -> dict[str, Swatch]:
    """Assign swatches to slots by name, then hue. Of over five, take those that play best."""
    if len(swatches) < len(SLOTS):
        cause = _(
            "Found {count} of the 5 colours that a palette needs. "
            "Add more, unless you only want to change single ones.",
            count=len(swatches),
        )
        raise DeckgenError(cause, fixes=[Alternative("colour", "red=#cc1122")])
    # Sorted, so that the order in the file cannot break a tie.
    ordered = sorted(swatches)
    values = [to_screen_hex(swatch.value) for swatch in ordered]
    costs = [_shortlist(slot, ordered) for slot in SLOTS]
    apart = cache(least_distance)
    lightness = cache(lambda index: lightness_chroma_hue(values[index])[0])
    steps = cache(lambda index: _ramp_step(ordered[index].name))

    def score(choice: tuple[int, ...]) -> float:
        cost = math.fsum(costs[slot][index] for slot, index in enumerate(choice))
        if len(ordered) == len(SLOTS):
            return -cost
        pairs = list(combinations([background, *(values[index] for index in choice)], 2))
        if any(distance(*pair) < ALIKE for pair in pairs):
            cost += _UNPLAYABLE_WEIGHT
        # Colours belong together if all are equally pale or deep, and at like steps of their ramps.
        depths = [
            lightness(index) - _LIGHTNESS[slot] for slot, index in zip(SLOTS, choice, strict=True)
        ]
        cost += 20 * (max(depths) - min(depths))
        if numbered := [step for index in choice if (step := steps(index)) is not None]:
            cost += 4 * max(0, max(numbered) - min(numbered) - 2)
        return min(_AMPLE_DISTANCE, *(apart(*pair) for pair in pairs)) - cost

    best = max(_assignments(costs, ()), key=score)
    five = [values[index] for index in best]
    pairs = combinations([background, *five], 2)
    is_weak = len(ordered) > len(SLOTS) and any(apart(*pair) < WEAK for pair in pairs)
    if is_weak and (distinct := _search_distinct(ordered, background, best)):
        cause = _("The likeliest five colours look alike to some eyes, so others are chosen.")
        notes.add(Notice(cause, Fix("palette", " ".join(five), "another")))
        best = distinct
    return {slot: ordered[index] for slot, index in zip(SLOTS, best, strict=True)}


def _search_distinct(
    swatches: Sequence[Swatch], background: str, favourites: tuple[int, ...]
) -> tuple[int, ...] | None:
    """Search longer shortlists for the cheapest five that pass the check, favourites first."""
    values = [to_screen_hex(swatch.value) for swatch in swatches]
    lists = [
        sorted(
            (cost - _FAVOURITE_BONUS * (index == favourite), index)
            for index, cost in _shortlist(slot, swatches, _LONG_SHORTLIST).items()
            if least_distance(values[index], background) >= WEAK
        )
        for slot, favourite in zip(SLOTS, favourites, strict=True)
    ]
    are_apart = cache(lambda one, other: least_distance(values[one], values[other]) >= WEAK)
    # Best first, so the first whole choice is the cheapest. A cost counts from its list's lowest.
    queue: list[tuple[float, tuple[int, ...]]] = [(0, ())]
    for _step in range(_MAX_STEPS):
        if not queue:
            break
        so_far, chosen = heappop(queue)
        if len(chosen) == len(SLOTS):
            return chosen
        for cost, index in (candidates := lists[len(chosen)]):
            if all(are_apart(*sorted((index, other))) for other in chosen):
                heappush(queue, (so_far + cost - candidates[0][0], (*chosen, index)))
    return None


def _shortlist(slot: str, swatches: Sequence[Swatch], length: int = _SHORTLIST) -> dict[int, float]:
    """Return the cost of each of the likeliest swatches for the slot, by index."""
    ranked = sorted((_cost(slot, swatch), index) for index, swatch in enumerate(swatches))
    seen: set[str] = set()
    firsts: list[tuple[int, float]] = []
    repeats: list[tuple[int, float]] = []
    for cost, index in ranked:
        (repeats if swatches[index].value in seen else firsts).append((index, cost))
        seen.add(swatches[index].value)
    return dict((firsts + repeats)[:length])


def _slots_named(name: str) -> list[str]:
    words = set(re.findall(r"[^\W\d_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower()))
    return [slot for slot, synonyms in _SLOT_WORDS.items() if words & synonyms]


def _ramp_step(name: str) -> float | None:
    """Return where a swatch such as `red-500` or `red5` stands in its ramp."""
    number = re.search(r"(?<!\d)\d{1,4}$", name.partition("#")[0].strip())
    if not number or not _slots_named(name):
        return None
    return int(number[0]) / 100 if int(number[0]) >= 25 else int(number[0])


def _cost(slot: str, swatch: Swatch) -> float:
    colour = to_screen_hex(swatch.value)
    lightness, chroma, hue = lightness_chroma_hue(colour)
    return (
        abs((hue - _HUES[slot] + 180) % 360 - 180) / 12
        + 60 * max(0, 0.13 - chroma)
        + (12 if chroma < 0.04 else 0)  # Hardly a colour at all.
        + 2 * swatch.name.count(".")  # Deep in a nesting are the variants, not the main colours.
        + 12 * abs(lightness - _LIGHTNESS[slot])
        + (0 if fits_name(colour, slot) else 16)
        + (0 if _slots_named(swatch.name) == [slot] else _NAME_WEIGHT)
    )


def _assignments(
    costs: list[dict[int, float]], chosen: tuple[int, ...]
) -> Iterator[tuple[int, ...]]:
    if len(chosen) == len(costs):
        yield chosen
        return
    for index in costs[len(chosen)]:
        if index not in chosen:
            yield from _assignments(costs, (*chosen, index))
