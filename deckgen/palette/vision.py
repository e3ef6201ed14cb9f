"""How colours look, and how far apart, to different eyes."""

from functools import lru_cache
from typing import TYPE_CHECKING

from deckgen.core.i18n import N_
from deckgen.palette.model import to_hex

if TYPE_CHECKING:
    from coloraide import Color

# Machado's model is weak for tritan vision, so Brettel's serves there.
_METHODS = {"protan": "machado", "deutan": "machado", "tritan": "brettel"}
VISIONS = ("normal", *_METHODS)
VIEW_NAMES = {
    "normal": "ordinary",
    "protan": "red-blind",
    "deutan": "green-blind",
    "tritan": "blue-blind",
    "grey": "wholly colour-blind",
}
VIEW_LABELS = {
    "normal": N_("Ordinary eyes"),
    "protan": N_("Red-blind eyes"),
    "deutan": N_("Green-blind eyes"),
    "tritan": N_("Blue-blind eyes"),
    "grey": N_("Wholly colour-blind eyes"),
}
VIEWS = tuple(VIEW_NAMES)

# In CIEDE2000. No standard sets these; we do.
ALIKE = 5.0  # Closer than this to normal vision, and nobody can play.
WEAK = 10.0  # Closer than this to any kind of vision, and somebody will struggle.


@lru_cache(maxsize=1024)
def simulate(colour: str, view: str) -> str:
    return to_hex(_simulate(colour, view))


@lru_cache(maxsize=8192)
def distance(colour: str, other: str, vision: str = "normal") -> float:
    """Return the distance in CIEDE2000, as that kind of vision sees the two."""
    return _simulate(colour, vision).delta_e(_simulate(other, vision), method="2000")


def least_distance(colour: str, other: str) -> float:
    return min(distance(colour, other, vision) for vision in VISIONS)


@lru_cache(maxsize=8192)
def lightness_chroma_hue(colour: str) -> tuple[float, float, float]:
    lightness, chroma, hue = _parse(colour).convert("oklch").coords(nans=False)
    return lightness, chroma, hue


@lru_cache(maxsize=4096)
def _simulate(colour: str, view: str) -> "Color":
    seen = _parse(colour)
    if view == "grey":
        seen = seen.filter("grayscale")
    elif view != "normal":
        # A simulated colour outside sRGB would flatter the distances.
        seen = seen.filter(view, method=_METHODS[view]).clip()
    return seen.convert("lab-d65")


def _parse(colour: str) -> "Color":
    from coloraide import Color  # Slow to import, and a built-in palette does without it.

    return Color(colour)
