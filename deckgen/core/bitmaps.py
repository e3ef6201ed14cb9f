"""Reads a user's picture as it is meant to look: upright, and in sRGB."""

import struct
import warnings
from io import BytesIO

from PIL import ExifTags, Image, ImageChops, ImageCms, ImageFilter, ImageOps

from deckgen.core.colours import proof, to_rgb
from deckgen.core.errors import DeckgenError
from deckgen.core.file_types import is_heic
from deckgen.core.i18n import N_, _

MOST_PIXELS = 65_000_000
_MOST_JPEG_PIXELS = 110_000_000  # A JPEG is scaled down as it loads.
# Up to here a picture is loaded as release 1.2 did, so that reprinted backs match.
_FULL_PIXELS, _REDUCED_SIDE = 40_000_000, 1500
_FORMATS = ["PNG", "JPEG", "WEBP", "GIF", "AVIF", "TIFF"]
_TURNS = {  # By EXIF's orientation.
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
# Display P3's primaries, in XYZ under D50. Its tone curve is that of sRGB.
_P3 = {
    b"rXYZ": (0.51512, 0.24120, -0.00105),
    b"gXYZ": (0.29198, 0.69225, 0.04189),
    b"bXYZ": (0.15710, 0.06657, 0.78407),
}

_GREY_STEPS = {"1": 255, "L;2": 85, "L;4": 17}  # Pillow scales the pixels by these, not the key.


def too_large() -> DeckgenError:
    cause = N_("The picture is over {most} megapixels, or {jpeg} for a JPEG. Make it smaller.")
    return DeckgenError(_(cause, most=MOST_PIXELS // 10**6, jpeg=_MOST_JPEG_PIXELS // 10**6))


def open_bitmap(data: bytes, min_side: int | None = None) -> Image.Image:
    """Decode a picture as RGBA, upright and in sRGB.

    A JPEG is read more quickly at a fraction of its size, if that leaves `min_side` pixels a side.
    """
    formats = [_enable_heic()] if is_heic(data) else _FORMATS
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(BytesIO(data), formats=formats) as opened,
        ):
            pixels, is_jpeg = opened.width * opened.height, opened.format in ("JPEG", "MPO")
            if pixels > (_MOST_JPEG_PIXELS if is_jpeg else MOST_PIXELS):
                raise too_large()
            if is_jpeg and (side := min_side or _REDUCED_SIDE * (pixels > _FULL_PIXELS)):
                opened.draft(None, (side, side))
            image = _to_eight_bits(opened, data)
            if image.width * image.height > _FULL_PIXELS and image.mode in ("RGB", "RGBA"):
                image = image.reduce(max(1, min(image.size) // _REDUCED_SIDE))
            image.load()  # Pillow turns a TIFF as it loads it.
            if (turn := _TURNS.get(orientation_of(opened))) is not None:
                image = image.transpose(turn)
            return _to_srgb(image, _profile_of(opened, data))
    except Image.DecompressionBombError:
        raise too_large() from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError):
        raise DeckgenError(
            _("This is not a PNG, JPEG, WebP or SVG, or it is damaged. Save it as one of those.")
        ) from None


def orientation_of(image: Image.Image) -> int:
    """Read the one tag. Pillow's own way rewrites them all, and fails on a mistyped one."""
    try:
        orientation = image.getexif().get(ExifTags.Base.Orientation)
    except (SyntaxError, ValueError, TypeError, struct.error):
        return 1
    return orientation if isinstance(orientation, int) and orientation in _TURNS else 1


def _profile_of(image: Image.Image, data: bytes) -> bytes | None:
    """Return its ICC profile, or one for Display P3 if it declares that by H.273's code 12."""
    profile: bytes | None = image.info.get("icc_profile")
    if image.format == "PNG":  # Here the code wins over a profile.
        is_p3 = b"\0\0\0\x04cICP\x0c" in data[: data.find(b"IDAT")]
    else:
        is_p3 = not profile and data[4:8] == b"ftyp" and b"colrnclx\0\x0c" in data[:100_000]
    if not is_p3:
        return profile
    p3 = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    for tag, primary in _P3.items():
        (offset,) = struct.unpack_from(">I", p3, p3.index(tag) + 4)
        struct.pack_into(">3i", p3, offset + 8, *(round(each * 2**16) for each in primary))
    return bytes(p3)


def _enable_heic() -> str:
    """Register the optional plug-in, and return Pillow's name for its format."""
    try:
        from pillow_heif import register_heif_opener
    except ImportError:
        cause = _(
            "This is a HEIC photograph. Save it as a JPEG, or install deckgen's extra heic, "
            "with: pip install pillow-heif"
        )
        raise DeckgenError(cause) from None
    register_heif_opener()
    return "HEIF"


def _to_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    if image.mode == "CMYK":
        return (_apply_profile(profile, image) or _proof_image(image)).convert("RGBA")
    rgba = image.convert("RGBA")
    # A profile's header names its colour space there.
    mode = "L" if profile and profile[16:20] == b"GRAY" else "RGB"
    if profile and (converted := _apply_profile(profile, rgba.convert(mode))):
        converted.putalpha(rgba.getchannel("A"))
        return converted
    return rgba


def _apply_profile(profile: bytes | None, image: Image.Image) -> Image.Image | None:
    """Convert to sRGB, or return None if the profile is missing or damaged."""
    if not profile:
        return None
    try:
        screen = ImageCms.createProfile("sRGB")
        return ImageCms.profileToProfile(image, BytesIO(profile), screen, outputMode="RGB")
    except ImageCms.PyCMSError:
        return None


def _proof_image(image: Image.Image) -> Image.Image:
    """Convert CMYK as for a palette's colours. Pillow's own model makes cyan ink fluorescent."""

    def proof_rgb(*shares: float) -> tuple[float, float, float]:
        return to_rgb(proof([100 * share for share in shares]))

    *colours, black = image.split()
    # The model is linear in each ink, so a table of the solid overprints is exact.
    overprints = ImageFilter.Color3DLUT.generate(2, lambda *inks: proof_rgb(*inks, 0))
    darkness = ImageOps.colorize(black, "white", proof((0, 0, 0, 100)))
    return ImageChops.multiply(Image.merge("RGB", colours).filter(overprints), darkness)


def _to_eight_bits(image: Image.Image, data: bytes) -> Image.Image:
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
        result.putalpha(_key_mask(image, data, key))
    return result


def _key_mask(image: Image.Image, data: bytes, key: int | tuple[int, ...]) -> Image.Image:
    """Make a mask of the pixels that differ from `key` in any of their sixteen bits."""
    import numpy

    levels = numpy.asarray(image, "uint16")
    if image.mode == "RGB":
        # Pillow keeps only the high byte. Told the other byte order, it keeps the low one.
        with Image.open(BytesIO(data)) as low:
            low.tile = [tile._replace(args="RGB;16L") for tile in low.tile]
            levels = levels << 8 | numpy.asarray(low)
    return Image.fromarray(numpy.atleast_3d(levels != key).any(axis=2))
