"""Chooses the colour behind a logo, so that no part of it is lost.

A change here would mark a replacement card in a deck that is already printed.
"""

from collections import Counter

from PIL import Image, ImageChops, ImageFilter, ImageStat

from deckgen.core.colours import WHITE, legible, mix

_PALE = 215  # A logo whose mean grey is lighter than this goes on the dark colour.
_SURVEYED = 300  # Pixels along the longer side. Lettering still stands apart from a mark.
_SAME = 24  # Levels of one channel. JPEG's noise stays below it.
_GREY_THAT_SHOWS, _HUE_THAT_SHOWS = 40, 110  # Levels of grey, or of one channel.
_SPECKS = 0.01  # The share of a logo that may be lost without anyone missing it.


def own_ground(image: Image.Image, drawn: bool) -> str | None:
    """The colour of an opaque picture's top left corner, unless that is a part of its art."""
    # The last row and column of a drawing may be covered only in part.
    inner = image.crop((0, 0, max(image.width - 1, 1), max(image.height - 1, 1)))
    if sum(inner.getchannel("A").histogram()[:250]):
        return None
    rim = _rim(inner.convert("RGB"))
    corner = rim[0]
    is_ground = _share_like(rim, [corner]) >= 0.8
    # A photograph has no flat colour that could merge with the plaque.
    commonest = [colour for colour, _ in Counter(rim).most_common(4)]
    is_photograph = not drawn and _share_like(rim, commonest) < 0.8
    return f"#{corner.hex()}" if is_ground or is_photograph else None


def ground_behind(image: Image.Image, dark: str) -> str:
    """White, or `dark` for a pale logo, or a middle tone for one with both pale and dark parts."""
    dark = legible(WHITE, dark)
    (grey,) = ImageStat.Stat(image.convert("L"), image.getchannel("A")).mean
    grounds = [dark, WHITE] if grey > _PALE else [WHITE, dark]
    grounds += [mix(dark, WHITE, share) for share in (0.5, 0.7, 0.3)]
    small = image.copy()
    small.thumbnail((_SURVEYED, _SURVEYED))
    losses = {}
    for ground in grounds:
        losses[ground] = _lost_on(ground, small)
        if losses[ground] <= _SPECKS:
            break
    return min(losses, key=losses.__getitem__)


def _rim(image: Image.Image) -> list[bytes]:
    width, height = image.size
    edges = (
        (0, 0, width, 1),
        (0, 0, 1, height),
        (0, height - 1, width, height),
        (width - 1, 0, width, height),
    )
    levels = b"".join(image.crop(edge).tobytes() for edge in edges)
    return [levels[start : start + 3] for start in range(0, len(levels), 3)]


def _share_like(pixels: list[bytes], colours: list[bytes]) -> float:
    def alike(pixel: bytes, colour: bytes) -> bool:
        return all(abs(one - other) <= _SAME for one, other in zip(pixel, colour, strict=True))

    counts = Counter(pixels)
    like = (counts[pixel] for pixel in counts if any(alike(pixel, colour) for colour in colours))
    return sum(like) / len(pixels)


def _lost_on(ground: str, image: Image.Image) -> float:
    """The share of the logo in pieces that nowhere show. White within a dark disc is not lost."""
    solid = _above(image.getchannel("A"), 127)
    colours, plain = image.convert("RGB"), Image.new("RGB", image.size, ground)
    shows = _above(
        ImageChops.difference(colours.convert("L"), plain.convert("L")), _GREY_THAT_SHOWS
    )
    for channel in ImageChops.difference(colours, plain).split():
        shows = ImageChops.lighter(shows, _above(channel, _HUE_THAT_SHOWS))
    reached = ImageChops.darker(shows, solid)
    while True:
        grown = ImageChops.darker(reached.filter(ImageFilter.MaxFilter(3)), solid)
        if grown == reached:
            return 1 - _area(reached) / _area(solid) if _area(solid) else 0
        reached = grown


def _above(band: Image.Image, level: int) -> Image.Image:
    return band.point(lambda each: 255 if each > level else 0)


def _area(mask: Image.Image) -> int:
    return mask.histogram()[255]
