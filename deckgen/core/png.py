"""Corrects Pillow's reading of PNGs that do not have eight bits in a channel."""

from io import BytesIO

from PIL import Image

_GREY_STEPS = {"1": 255, "L;2": 85, "L;4": 17}  # Pillow scales the pixels by these, not the key.


def to_eight_bits(image: Image.Image, data: bytes) -> Image.Image:
    """Scale the levels and the transparent colour of an image that was just opened from `data`."""
    raw_mode = next((str(tile.args) for tile in getattr(image, "tile", ())), "")
    key = image.info.get("transparency")
    result = image
    if image.mode.startswith("I"):  # Sixteen bits of grey, which Pillow would clip.
        result = image.point(lambda level: level / 257).convert("L")
    if key is not None and raw_mode in _GREY_STEPS:
        result.info["transparency"] = min(255, key * _GREY_STEPS[raw_mode])
    elif key is not None and raw_mode.endswith(";16B"):
        del result.info["transparency"]
        result.putalpha(_alpha(image, data, key))
    return result


def _alpha(image: Image.Image, data: bytes, key: int | tuple[int, ...]) -> Image.Image:
    """Make a mask of the pixels that differ from `key` in any of their sixteen bits."""
    import numpy

    levels = numpy.asarray(image, "uint16")
    if image.mode == "RGB":
        # Pillow keeps only the high byte. Told the other byte order, it keeps the low one.
        with Image.open(BytesIO(data)) as low:
            low.tile = [tile._replace(args="RGB;16L") for tile in low.tile]
            levels = levels << 8 | numpy.asarray(low)
    return Image.fromarray(numpy.atleast_3d(levels != key).any(axis=2))
