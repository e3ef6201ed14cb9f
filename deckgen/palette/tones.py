"""The little colour arithmetic that drawing needs. Importing coloraide would slow every build."""

from functools import lru_cache

WHITE = "#ffffff"
BLACK = "#000000"


@lru_cache(maxsize=512)
def channels(colour: str) -> tuple[float, float, float]:
    red, green, blue = bytes.fromhex(colour[1:])
    return red / 255, green / 255, blue / 255


def from_channels(*values: float) -> str:
    return "#" + bytes(round(255 * min(max(value, 0), 1)) for value in values).hex()


@lru_cache(maxsize=512)
def mix(colour: str, other: str, share: float) -> str:
    """`colour`, moved that share of the way to `other`."""
    pairs = zip(channels(colour), channels(other), strict=True)
    return from_channels(*(start + (end - start) * share for start, end in pairs))


@lru_cache(maxsize=512)
def contrast(colour: str, other: str) -> float:
    """The WCAG 2 contrast ratio, from 1 to 21."""
    darker, lighter = sorted((_luminance(colour), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


@lru_cache(maxsize=512)
def legible(ground: str, *wishes: str, ratio: float = 3.0) -> str:
    """The first wish that shows on `ground`, or else black or white."""
    fallback = max((BLACK, WHITE), key=lambda colour: contrast(colour, ground))
    return next((wish for wish in wishes if contrast(wish, ground) >= ratio), fallback)


def _luminance(colour: str) -> float:
    red, green, blue = (
        value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4
        for value in channels(colour)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
