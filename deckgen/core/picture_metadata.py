"""Removes a picture's place, time and maker, and keeps its pixels, rotation and profile."""

import base64
import hashlib
import re
import struct
import zlib
from collections.abc import Iterator
from io import BytesIO

from PIL import ExifTags, Image

from deckgen.core.bitmaps import orientation_of
from deckgen.core.reading import ORIGINAL_MARK

_PNG_CHUNKS = b"IHDR PLTE IDAT IEND tRNS iCCP cICP sRGB gAMA cHRM sBIT pHYs acTL fcTL fdAT".split()
_JPEG_SEGMENTS = (b"JFIF\0", b"ICC_PROFILE\0", b"Adobe")
_EMBEDDED = re.compile(rb"(data:im\w+/(?!svg)\w+;base64,)((?:[\w+/=\s]|&#\w+;)+)")


def without_metadata(data: bytes) -> bytes:
    """Strip a picture that deckgen has opened. It keeps its checksum, for records to match."""
    if re.match(rb"(\xef\xbb\xbf)?\s*<", data):
        bare, wrap = _EMBEDDED.sub(_strip_embedded, data), b"<!--%s-->"
    else:
        bare, wrap = _strip(data), b"\0\0\0\x9afree%s"  # A box, as HEIC needs. Others ignore it.
    if bare == data or ORIGINAL_MARK in data[-200:]:
        return data
    checksums = (hashlib.sha256(each).hexdigest().encode() for each in (data, bare))
    return bare + wrap % (ORIGINAL_MARK + b" ".join(checksums))


def _strip_embedded(match: re.Match[bytes]) -> bytes:
    try:
        picture = base64.b64decode(re.sub(rb"&#\w+;", b"", match[2]))
        bare = _strip(picture)
    except (OSError, ValueError, SyntaxError, struct.error):  # Nothing can read it, then.
        return match[0]
    return match[0] if bare == picture else match[1] + base64.b64encode(bare)


def _strip(data: bytes) -> bytes:
    if data[4:8] == b"ftyp":
        return _blank_heif_items(data)
    with Image.open(BytesIO(data)) as image:
        exif = Image.Exif()
        if (orientation := orientation_of(image)) != 1:
            exif[ExifTags.Base.Orientation] = orientation
        rotation = exif.tobytes().removeprefix(b"Exif\0\0") if exif else b""
        match image.format:
            case "JPEG" | "MPO":
                return b"".join(_jpeg_parts(data, rotation))
            case "PNG":
                return b"".join(_png_parts(data, rotation))
            case "WEBP":
                body = b"".join(_webp_parts(data, rotation))
                return b"RIFF" + struct.pack("<I", len(body)) + body
        # A TIFF's tags are its structure, so it is written anew, and so is a GIF.
        pixels, file = image.copy(), BytesIO()
        pixels.info = {
            key: image.info[key] for key in {"icc_profile", "transparency"} & {*image.info}
        }
        pixels.save(file, image.format, compression="tiff_adobe_deflate")
        return file.getvalue()


def _jpeg_parts(data: bytes, rotation: bytes) -> Iterator[bytes]:
    """Yield the first picture. Phones append others, and films, with metadata of their own."""
    yield data[:2]
    if rotation:
        yield b"\xff\xe1" + struct.pack(">H", len(rotation) + 8) + b"Exif\0\0" + rotation
    marker, end = re.compile(rb"\xff[^\0\xd0-\xd7\xff]"), 2
    while (found := marker.search(data, end)) and found[0] != b"\xff\xd9":
        yield data[end : found.start()]  # The compressed pixels, after a scan's header.
        end = found.end() + int.from_bytes(data[found.end() : found.end() + 2])
        segment = data[found.start() : end]
        if segment[1] < 0xE0 or segment[4:].startswith(_JPEG_SEGMENTS):
            yield segment
    yield data[end : found.end() if found else None]


def _png_parts(data: bytes, rotation: bytes) -> Iterator[bytes]:
    yield data[: (start := 8)]
    while start + 8 <= len(data):
        length, kind = struct.unpack_from(">I4s", data, start)
        if kind in _PNG_CHUNKS:
            yield data[start : start + length + 12]
        if kind == b"IHDR" and rotation:
            chunk = b"eXIf" + rotation
            yield struct.pack(">I", len(rotation)) + chunk + struct.pack(">I", zlib.crc32(chunk))
        start += length + 12


def _webp_parts(data: bytes, rotation: bytes) -> Iterator[bytes]:
    yield data[8 : (start := 12)]
    while start + 8 <= min(len(data), 8 + int.from_bytes(data[4:8], "little")):
        kind, length = struct.unpack_from("<4sI", data, start)
        chunk = bytearray(data[start : start + 8 + length + length % 2])
        if kind == b"VP8X":  # Its flags announce XMP with 4, and EXIF with 8.
            chunk[8] = chunk[8] & ~12 | 8 * bool(rotation)
        if kind not in (b"EXIF", b"XMP "):
            yield bytes(chunk)
        start += len(chunk)
    if rotation:
        yield b"EXIF" + struct.pack("<I", len(rotation)) + rotation


def _blank_heif_items(data: bytes) -> bytes:
    """Overwrite the EXIF and XMP of a HEIC or AVIF where they are. Its rotation is in neither."""
    kinds = {
        int.from_bytes(item): kind
        for item, kind in re.findall(rb"infe\x02...(..)..(Exif|mime)", data[:1_000_000], re.S)
    }
    blanked = bytearray(data)
    for item, start, length in _heif_extents(data):
        if item in kinds:
            empty = b"\0\0\0\0MM\0*\0\0\0\x08" if kinds[item] == b"Exif" else b""
            blanked[start : start + length] = empty.ljust(length, b"\0")[:length]
    return bytes(blanked)


def _heif_extents(data: bytes) -> Iterator[tuple[int, int, int]]:
    """Yield each item's id, offset and length, from the `iloc` box of ISO 14496-12."""
    box = BytesIO(data[data.index(b"iloc") + 4 :])

    def read(size: int) -> int:
        return int.from_bytes(box.read(size))

    version = read(4) >> 24
    (offset_size, length_size), (base_size, index_size) = divmod(read(1), 16), divmod(read(1), 16)
    id_size = 4 if version == 2 else 2
    for _item in range(read(id_size)):
        item, is_inline, _reference = read(id_size), read(2 * bool(version)), read(2)
        base = read(base_size) + (data.index(b"idat") + 4 if is_inline else 0)
        for _extent in range(read(2)):
            read(index_size * bool(version))
            yield item, base + read(offset_size), read(length_size)
