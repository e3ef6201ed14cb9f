"""Chooses the colour behind a logo, so that no part of it is lost.

A change here would mark a replacement card in a deck that is already printed.
"""

from collections import Counter

from PIL import Image, ImageChops, ImageFilter, ImageStat

from deckgen.core.colours import WHITE, legible, mix

_PALE = 215  # A logo whose mean grey is lighter than this goes on the dark colour.
_SAMPLE_PIXELS = 300  # Pixels along the longer side. Lettering still stands apart from a mark.
_TOLERANCE = 24  # Levels of one channel. JPEG's noise stays below it.
_VISIBLE_GREY, _VISIBLE_HUE = 40, 110  # Levels of grey, or of one channel.
_PLAIN_GREY = 90  # The levels by which a title must differ from its ground, to be read at a glance.
_MAX_LOSS = 0.01  # The share of a logo that may be lost without anyone missing it.


def border_colour(image: Image.Image, is_vector: bool) -> str | None:
    """Return the colour of an opaque picture's top left corner, unless that is part of its art."""
    # The last row and column of a drawing may be covered only in part.
    inner = image.crop((0, 0, max(image.width - 1, 1), max(image.height - 1, 1)))
    if sum(inner.getchannel("A").histogram()[:250]):
        return None
    border = _border_pixels(inner.convert("RGB"))
    corner = border[0]
    is_ground = _matching_share(border, [corner]) >= 0.8
    # A photograph has no flat colour that could merge with the plaque.
    commonest = [colour for colour, _ in Counter(border).most_common(4)]
    is_photograph = not is_vector and _matching_share(border, commonest) < 0.8
    return f"#{corner.hex()}" if is_ground or is_photograph else None


def ground_behind(image: Image.Image, dark: str) -> str:
    """Choose white, or `dark` for a pale logo, or a middle tone for one that is pale and dark."""
    dark = legible(WHITE, dark)
    (grey,) = ImageStat.Stat(image.convert("L"), image.getchannel("A")).mean
    grounds = [dark, WHITE] if grey > _PALE else [WHITE, dark]
    grounds += [mix(dark, WHITE, share) for share in (0.5, 0.7, 0.3)]
    small = image.copy()
    small.thumbnail((_SAMPLE_PIXELS, _SAMPLE_PIXELS))
    losses = {}
    for ground in grounds:
        losses[ground] = _lost_share(ground, small)
        if losses[ground] <= _MAX_LOSS:
            break
    return min(losses, key=losses.__getitem__)


def shows_on(ground: str, image: Image.Image) -> bool:
    small = image.copy()
    small.thumbnail((_SAMPLE_PIXELS, _SAMPLE_PIXELS))
    return _lost_share(ground, small, _PLAIN_GREY, 255) <= _MAX_LOSS


def _border_pixels(image: Image.Image) -> list[bytes]:
    width, height = image.size
    edges = (
        (0, 0, width, 1),
        (0, 0, 1, height),
        (0, height - 1, width, height),
        (width - 1, 0, width, height),
    )
    levels = b"".join(image.crop(edge).tobytes() for edge in edges)
    return [levels[start : start + 3] for start in range(0, len(levels), 3)]


def _matching_share(pixels: list[bytes], colours: list[bytes]) -> float:
    def alike(pixel: bytes, colour: bytes) -> bool:
        return all(abs(one - other) <= _TOLERANCE for one, other in zip(pixel, colour, strict=True))

    counts = Counter(pixels)
    like = (counts[pixel] for pixel in counts if any(alike(pixel, colour) for colour in colours))
    return sum(like) / len(pixels)


def _lost_share(
    ground: str, image: Image.Image, grey: int = _VISIBLE_GREY, hue: int = _VISIBLE_HUE
) -> float:
    """Measure the share of the logo whose pieces nowhere show. White in a dark disc is not lost."""
    solid = _threshold(image.getchannel("A"), 127)
    colours, plain = image.convert("RGB"), Image.new("RGB", image.size, ground)
    visible = _threshold(ImageChops.difference(colours.convert("L"), plain.convert("L")), grey)
    for channel in ImageChops.difference(colours, plain).split():
        visible = ImageChops.lighter(visible, _threshold(channel, hue))
    reached = ImageChops.darker(visible, solid)
    while True:
        grown = ImageChops.darker(reached.filter(ImageFilter.MaxFilter(3)), solid)
        if grown == reached:
            return 1 - _area(reached) / _area(solid) if _area(solid) else 0
        reached = grown


def _threshold(band: Image.Image, level: int) -> Image.Image:
    return band.point(lambda each: 255 if each > level else 0)


def _area(mask: Image.Image) -> int:
    return mask.histogram()[255]
