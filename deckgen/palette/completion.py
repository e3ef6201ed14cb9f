"""Fills in whatever a palette leaves out, from its five colours."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import lru_cache

from deckgen.core.colours import BLACK, SLOTS, WHITE, legible
from deckgen.palette.model import Palette, to_hex
from deckgen.palette.native import DEFAULT, built_in, built_in_names, with_defaults
from deckgen.palette.vision import WEAK, distance, least_distance, lightness_chroma_hue

AMPLE_DISTANCE = 18.0  # In CIEDE2000, to every kind of vision.
_DARK = 0.4  # In OkLCh's lightness.


def complete(
    palette: Palette,
    games: Iterable[Mapping[str, str]],
    light: bool = True,
    translate: Callable[[str], str] = str,
) -> Palette:
    """Fill in the palette. Each game's preferred colours for its backs are met where possible."""
    palette = with_defaults(palette)
    colours = palette.slot_colours
    if len(palette.names) < len(SLOTS):
        palette = palette.renamed(complete_names(colours, palette.names, translate))
    default = built_in(DEFAULT)
    if colours == default.slot_colours and palette["background"] == default["background"]:
        palette = palette.with_fallbacks(default.colours)
    if "back-dark" not in palette.colours:
        palette = palette.recoloured({"back-dark": _dark_colour(palette)})
    if "ink" not in palette.colours:
        light_ground = legible(palette["background"]) == BLACK
        ink = _with_lightness(palette["back-dark"], 0.27 if light_ground else 0.96, 0.02)
        palette = palette.recoloured({"ink": ink})
    palette = palette.with_fallbacks(
        {"back-ground": WHITE if light else palette.colours["back-dark"]}
    )
    for preferred in games:
        for name in preferred:
            if name not in palette.backs:
                colour = _emblem_colour(palette, name, preferred)
                palette = palette.recoloured({f"back-{name}": colour})
    names = {slot: palette.names[slot] for slot in SLOTS}
    return replace(palette, names=names)


def complete_names(
    colours: Mapping[str, str], given: Mapping[str, str], translate: Callable[[str], str] = str
) -> dict[str, str]:
    # A built-in palette keeps its plain names, which also spares most builds a slow import.
    unnamed = (each for each in map(built_in, built_in_names()) if not each.names)
    if not given and any(colours == each.slot_colours for each in unnamed):
        return {slot: slot for slot in SLOTS}
    from deckgen.palette.naming import choose_names

    return choose_names(colours, given, translate)


def _dark_colour(palette: Palette) -> str:
    """Return the darkest colour that the palette has, or else a deep shade of its blue."""
    roles = [role for role in ("back-ground", "background") if role in palette.colours]
    for role in roles:
        if lightness_chroma_hue(palette[role])[0] < _DARK:
            return palette[role]
    darkest = min(palette.slot_colours.values(), key=lightness_chroma_hue)
    is_dark = lightness_chroma_hue(darkest)[0] < _DARK
    return _with_lightness(darkest if is_dark else palette["blue"], 0.28, 0.055)


def _emblem_colour(palette: Palette, name: str, preferred: Mapping[str, str]) -> str:
    """Choose one of the five, or a shade of one, that above all differs from its game's backs."""
    if preferred[name] == WHITE:
        return WHITE
    # The ground is left out, so that both finishes have the same emblems.
    backs = {other: palette[f"back-{other}"] for other in palette.backs if other != "ground"}
    rivals = [WHITE, backs["dark"], *(backs[other] for other in preferred if other in backs)]
    five = palette.slot_colours.values()

    def score(colour: str) -> float:
        apart = min(AMPLE_DISTANCE, *(least_distance(colour, rival) for rival in rivals))
        unlike = min(AMPLE_DISTANCE, *(distance(colour, other) for other in backs.values()))
        return (
            3 * apart
            + (unlike if unlike >= WEAK else unlike - 30)
            - 0.12 * distance(colour, preferred[name])
            + (16 if colour in five else 0)
        )

    return max((*five, *shades_of(five)), key=score)


def shades_of(colours: Iterable[str]) -> list[str]:
    return [_with_lightness(each, level, 0.2) for each in colours for level in (0.5, 0.62, 0.76)]


@lru_cache(maxsize=256)
def _with_lightness(colour: str, lightness: float, max_chroma: float) -> str:
    from coloraide import Color

    adjusted = Color(colour).convert("oklch").set("l", lightness)
    adjusted.set("c", min(adjusted.get("c"), max_chroma))
    return to_hex(adjusted.fit("srgb"))
