"""Fills in whatever a palette leaves unsaid, from its five colours."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from deckgen.core.colours import BLACK, SLOTS, WHITE, legible
from deckgen.palette.model import Palette, to_hex
from deckgen.palette.native import DEFAULT, built_in, built_in_names, with_defaults

_FAR_ENOUGH = 18.0  # In CIEDE2000, to every kind of vision.
_DARK = 0.4  # In OkLCh's lightness.


def complete(
    palette: Palette,
    games: Iterable[Mapping[str, str]],
    light: bool = True,
    spoken: Callable[[str], str] = str,
) -> Palette:
    """Each game wishes for a colour for each role of its backs, which is met where it can be."""
    palette = with_defaults(palette)
    colours = palette.five
    if len(palette.names) < len(SLOTS):
        palette = palette.renamed(_names(colours, palette.names, spoken))
    stock = built_in(DEFAULT)
    if colours == stock.five and palette["background"] == stock["background"]:
        palette = palette.over(stock.colours)
    if "back-dark" not in palette.colours:
        palette = palette.recoloured({"back-dark": _dark(palette)})
    if "ink" not in palette.colours:
        light_ground = legible(palette["background"]) == BLACK
        ink = _toned(palette["back-dark"], 0.27 if light_ground else 0.96, 0.02)
        palette = palette.recoloured({"ink": ink})
    palette = palette.over({"back-ground": WHITE if light else palette.colours["back-dark"]})
    for wishes in games:
        for name in wishes:
            if name not in palette.backs:
                colour = _emblem_colour(palette, name, wishes)
                palette = palette.recoloured({f"back-{name}": colour})
    names = {slot: palette.names[slot] for slot in SLOTS}
    return replace(palette, names=names)


def _names(
    colours: Mapping[str, str], given: Mapping[str, str], spoken: Callable[[str], str]
) -> dict[str, str]:
    # The tests vouch for the built-in palettes, which spares most builds a slow import.
    unnamed = (each for each in map(built_in, built_in_names()) if not each.names)
    if not given and any(colours == each.five for each in unnamed):
        return {slot: slot for slot in SLOTS}
    from deckgen.palette.naming import choose_names

    return choose_names(colours, given, spoken)


def _dark(palette: Palette) -> str:
    """The darkest colour that the palette has, or else a deep shade of its blue."""
    from deckgen.palette.vision import lightness_chroma_hue

    roles = [role for role in ("back-ground", "background") if role in palette.colours]
    for role in roles:
        if lightness_chroma_hue(palette[role])[0] < _DARK:
            return palette[role]
    darkest = min(palette.five.values(), key=lightness_chroma_hue)
    is_dark = lightness_chroma_hue(darkest)[0] < _DARK
    return _toned(darkest if is_dark else palette["blue"], 0.28, 0.055)


def _emblem_colour(palette: Palette, name: str, wishes: Mapping[str, str]) -> str:
    """One of the five, or a shade of one. It stands apart from its own game's backs above all."""
    from deckgen.palette.vision import WEAK, distance, least_distance

    if wishes[name] == WHITE:
        return WHITE
    # The ground is left out, so that both finishes have the same emblems.
    backs = {other: palette[f"back-{other}"] for other in palette.backs if other != "ground"}
    rivals = [WHITE, backs["dark"], *(backs[other] for other in wishes if other in backs)]
    own = palette.five.values()
    shades = [_toned(colour, lightness, 0.2) for colour in own for lightness in (0.5, 0.62, 0.76)]

    def merit(colour: str) -> float:
        apart = min(_FAR_ENOUGH, *(least_distance(colour, rival) for rival in rivals))
        unlike = min(_FAR_ENOUGH, *(distance(colour, other) for other in backs.values()))
        return (
            3 * apart
            + (unlike if unlike >= WEAK else unlike - 30)
            - 0.12 * distance(colour, wishes[name])
            + (16 if colour in own else 0)
        )

    return max((*own, *shades), key=merit)


def _toned(colour: str, lightness: float, most_chroma: float) -> str:
    from coloraide import Color

    toned = Color(colour).convert("oklch").set("l", lightness)
    toned.set("c", min(toned.get("c"), most_chroma))
    return to_hex(toned.fit("srgb"))
