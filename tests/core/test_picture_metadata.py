"""What a picture's metadata may change, and what an edition must not hand on."""

import base64
import struct
import zlib
from io import BytesIO

import pillow_heif
import pytest
from coloraide import Color
from PIL import ExifTags, Image, ImageCms, ImageOps

from deckgen.core.bitmaps import open_bitmap
from deckgen.core.notes import Notes
from deckgen.core.picture_metadata import without_metadata
from deckgen.core.reading import UserFile
from deckgen.palette.load import read_palette
from tests.support.places import reference_file

FIVE = ["#cc1122", "#ffdd22", "#4477cc", "#661188", "#55cc88"]
IN_P3 = [Color(each).convert("display-p3").coords() for each in FIVE]


def saved(image, kind, **options):
    pillow_heif.register_heif_opener()
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def photograph(kind):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Secret Person"
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSMapDatum: "Secret Place"}
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    image = Image.linear_gradient("L").resize((64, 48)).convert("RGB")
    return saved(image, kind, exif=exif.tobytes(), icc_profile=profile, xmp=b"<x>Secret</x>")


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", "AVIF", "HEIF"])
def test_a_copy_keeps_its_pixels_profile_and_checksum_and_nothing_else(kind):
    original = photograph(kind)
    copy = without_metadata(original)
    assert b"Secret" in original and b"Secret" not in copy
    assert open_bitmap(copy).size == (48, 64)
    assert open_bitmap(copy).tobytes() == open_bitmap(original).tobytes()
    assert Image.open(BytesIO(copy)).info["icc_profile"]
    assert UserFile("", copy).checksum == UserFile("", original).checksum
    assert UserFile("", b"edited" + copy).checksum != UserFile("", original).checksum
    assert without_metadata(copy) == copy


def test_a_photograph_inside_an_svg_is_stripped_too():
    svg = b'<svg><image href="data:image/jpeg;base64,%s"/></svg>'
    copy = without_metadata(svg % base64.b64encode(photograph("JPEG")))
    inner = base64.b64decode(copy.partition(b"base64,")[2].partition(b'"')[0])
    assert b"Secret" not in inner and open_bitmap(inner).size == (48, 64)


def test_a_mistyped_tag_does_no_harm():
    """XResolution is given as text."""
    tags = struct.pack(">HHIHH", 0x112, 3, 1, 6, 0) + struct.pack(">HHI4s", 0x11A, 2, 3, b"72")
    exif = b"Exif\0\0MM\0*\0\0\0\x08\0\x02" + tags + bytes(4)
    assert open_bitmap(saved(Image.new("RGB", (8, 4)), "JPEG", exif=exif)).size == (4, 8)


def swatches(colours):
    image = Image.new("RGB", (500, 100))
    for index, colour in enumerate(colours):
        image.paste(
            tuple(round(255 * level) for level in colour), (100 * index, 0, 100 * index + 100, 100)
        )
    return image


def png_with_cicp():
    data, chunk = saved(swatches(IN_P3), "PNG"), b"cICP\x0c\x0d\0\x01"
    return data[:33] + b"\0\0\0\x04" + chunk + struct.pack(">I", zlib.crc32(chunk)) + data[33:]


def assert_is_the_five(found, tolerance):
    for colour, wanted in zip(found, FIVE, strict=True):
        assert list(colour) == pytest.approx(list(bytes.fromhex(wanted[1:])), abs=tolerance)


@pytest.mark.parametrize(
    "make_file", [png_with_cicp, lambda: reference_file("palettes/p3-swatches.png").read_bytes()]
)
def test_a_palette_in_display_p3_gives_the_colours_that_were_seen(make_file):
    palette = read_palette(make_file(), "a.png", Notes())
    assert_is_the_five([bytes.fromhex(each[1:]) for each in palette.slot_colours.values()], 3)


def test_a_heic_in_display_p3_is_converted():
    nclx = {"color_primaries": 12, "transfer_characteristics": 13, "matrix_coefficients": 6}
    data = saved(swatches(IN_P3), "HEIF", quality=100, chroma=444, save_nclx_profile=True, **nclx)
    image = open_bitmap(data).convert("RGB")
    assert_is_the_five([image.getpixel((50 + 100 * index, 50)) for index in range(5)], 8)


@pytest.mark.parametrize(
    "options", [{}, {"progressive": True}, {"restart_marker_blocks": 1}], ids=str
)
def test_what_a_phone_appends_to_a_jpeg_is_left_out(options):
    original = saved(swatches(IN_P3), "JPEG", **options) + photograph("JPEG")
    copy = without_metadata(original)
    assert b"Secret" not in copy
    assert open_bitmap(copy).tobytes() == open_bitmap(original).tobytes()


@pytest.mark.parametrize("kind", ["PNG", "GIF"])
def test_a_copy_keeps_its_transparent_colour(kind):
    image = swatches(IN_P3).quantize(5)
    copy = open_bitmap(without_metadata(saved(image, kind, transparency=image.getpixel((0, 0)))))
    assert [copy.getpixel((x, 0))[3] for x in (0, 499)] == [0, 255]


@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_orientation_is_shown_as_a_viewer_shows_it(orientation):
    exif, image = Image.Exif(), Image.frombytes("L", (3, 2), bytes(range(6)))
    exif[ExifTags.Base.Orientation] = orientation
    data = saved(image, "PNG", exif=exif)
    found, wanted = open_bitmap(data), ImageOps.exif_transpose(Image.open(BytesIO(data)))
    assert (found.size, found.convert("L").tobytes()) == (wanted.size, wanted.tobytes())
