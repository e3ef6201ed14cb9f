"""Finds five playable colours in a photograph, and moves or adds as few as it must."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from PIL import Image

from deckgen.core.colours import SLOTS
from deckgen.core.i18n import N_, _
from deckgen.palette.model import Swatch
from deckgen.palette.naming import choose_names, fits_name
from deckgen.palette.native import DEFAULT, built_in
from deckgen.palette.verdict import neighbours
from deckgen.palette.vision import WEAK, distance, least_distance, lightness_chroma_hue

SAMPLE_PIXELS = 128  # Along a side.

_CLUSTERS = 48
_PLAIN_DISTANCE = 20.0  # To ordinary eyes. Five browns may pass the check, but make a dull game.
_MUTED = 0.045  # In OkLCh's chroma. One of the five may be below it.
_VIVID = 0.17  # A picture with nothing above it gets gentle colours added.
_MAX_MOVED = 8  # How many of the picture's colours may be moved to make them play.
_MAX_STEPS = 160  # How many small steps are tried for each.


def playable_colours(picture: Image.Image, background: str) -> Iterator[Swatch | str]:
    """Yield five swatches, and a note for each that is not in the picture as it is."""
    chosen: list[str] = []

    def choose_from(candidates: Iterable[str]) -> str:
        """Add the first that plays with those chosen, if one is still needed, and return it."""
        if len(chosen) == len(SLOTS):
            return ""
        for colour in candidates:
            if _plays_with(colour, chosen, background):
                chosen.append(colour)
                return colour
        return ""

    found = _main_colours(picture, background)
    while choose_from(found):
        pass
    for original in [each for each in found if each not in chosen][:_MAX_MOVED]:
        if moved := choose_from(islice(neighbours(original), _MAX_STEPS)):
            note = N_("Moved the picture's {old} to {new}, to keep it apart from the others.")
            yield _(note, old=original, new=moved)
    is_vivid = any(lightness_chroma_hue(each)[1] > _VIVID for each in chosen)
    spares = list(built_in(DEFAULT if is_vivid else "soft").slot_colours.values())
    for candidates in (*[spares] * len(SLOTS), *map(neighbours, 2 * spares)):
        if added := choose_from(candidates):
            note = N_("Added {colour}, since the picture has too few colours that play together.")
            yield _(note, colour=added)
    yield from map(Swatch, chosen)


def _main_colours(picture: Image.Image, background: str) -> list[str]:
    """Return the picture's colours, the most striking first: those that are vivid and common."""
    small = picture.resize((SAMPLE_PIXELS, SAMPLE_PIXELS), Image.Resampling.BOX)
    flat = Image.alpha_composite(Image.new("RGBA", small.size, background), small).convert("RGB")
    # Covering the range of colours keeps a small red boat, which a large sea would outvote.
    clusters = flat.quantize(_CLUSTERS, Image.Quantize.MAXCOVERAGE, kmeans=2).convert("RGB")
    counts: Any = clusters.getcolors()
    areas = {f"#{bytes(levels).hex()}": count for count, levels in counts if count > 8}
    return sorted(
        areas,
        key=lambda each: (-(areas[each] ** 0.25) * (lightness_chroma_hue(each)[1] + 0.01), each),
    )


def _plays_with(colour: str, chosen: Sequence[str], background: str) -> bool:
    together = (*chosen, colour)
    if (
        sum(lightness_chroma_hue(each)[1] < _MUTED for each in together) > 1
        or any(distance(colour, other) < _PLAIN_DISTANCE for other in chosen)
        or any(least_distance(colour, other) < WEAK + 1 for other in (*chosen, background))
    ):
        return False
    names = choose_names({each: each for each in together}, {})
    families = [name.split()[-1] for name in names.values()]
    return max(map(families.count, families)) <= 2 and all(map(fits_name, names, names.values()))
