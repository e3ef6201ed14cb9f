"""Tells deckgen's PDFs and pictures from other people's, and reads the record inside a PDF."""

import zlib
from collections.abc import Sequence
from io import BytesIO
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

import pikepdf
from PIL import Image

from deckgen.draw.pdf import ATTACHMENT, CALIBRATION, CREATOR, SLIDES, WORKSHEETS

# How much each of the other filters can enlarge its data, and how far past the limit that may go.
_GROWTH = {"/ASCIIHexDecode": 1, "/ASCII85Decode": 4, "/RunLengthDecode": 64, "/LZWDecode": 1400}
_SLACK = 4
_ONLY_CHUNK = slice(41, -16)  # Of a PNG, between its header and its end.
_UNSIGNED_PREVIEW = (2428, 1414), (236, 236, 236)  # Release 1.0's previews: their size and ground.

_KIND_BY_SUFFIX = {
    WORKSHEETS: "a PDF of worksheets",
    SLIDES: "a PDF of slides",
    CALIBRATION: "the calibration sheet",
    "-worksheets": "a PDF of worksheets",
    " calibration": "the calibration sheet",
    " palette preview": "a palette preview",
}


class Provenance(NamedTuple):
    ours: bool
    record: bytes = b""
    labels: tuple[str, ...] = ()  # Its title and its subject.


def examine_pdf(path: Path | BytesIO, limit: int) -> Provenance:
    """Read a PDF's origin, and its record to about `limit`. A damaged file is somebody else's."""
    try:
        with pikepdf.open(path) as pdf:
            ours = str(pdf.docinfo.get("/Creator", "")) == CREATOR
            if ATTACHMENT not in pdf.attachments:
                labels = tuple(str(pdf.docinfo.get(key, "")) for key in ("/Title", "/Subject"))
                return Provenance(ours, labels=labels if ours else ())
            stream = pdf.attachments[ATTACHMENT].get_file().obj
            return Provenance(ours, _decode_stream(pdf, stream, limit))
    except (pikepdf.PdfError, pikepdf.PasswordError, zlib.error, OSError, ValueError, RuntimeError):
        return Provenance(ours=False)


def _decode_stream(pdf: pikepdf.Pdf, stream: pikepdf.Object, limit: int) -> bytes:
    """Decode filter by filter, holding each to the limit. Other programs save with several."""
    data = stream.read_raw_bytes()
    filters = zip_longest(_get_list(stream, "/Filter"), _get_list(stream, "/DecodeParms"))
    for name, parameters in filters:
        if name == "/FlateDecode":
            start = zlib.decompressobj().decompress(data, limit + 1)
            if len(start) > limit:
                return start
            if parameters is None:
                data = start
                continue
        elif name is None or len(data) * _GROWTH.get(str(name), limit) > _SLACK * limit:
            break
        stage = pdf.make_stream(data, Filter=name)
        if parameters is not None:
            stage.DecodeParms = parameters
        data = stage.read_bytes(pikepdf.StreamDecodeLevel.specialized)
    return data


def _get_list(stream: pikepdf.Object, key: str) -> list[Any]:
    value = stream.get(key)
    if isinstance(value, pikepdf.Array):
        return list(value.as_list())
    return [value] if key in stream else []


def is_our_picture(path: Path) -> bool:
    try:
        with Image.open(path, formats=["PNG"]) as picture:
            return picture.info.get("Software") == CREATOR or _is_unsigned_preview(path, picture)
    except (OSError, ValueError, zlib.error, Image.DecompressionBombError):
        return False


def _is_unsigned_preview(path: Path, picture: Image.Image) -> bool:
    """Detect release 1.0's previews: unfiltered rows in one chunk, as no editor saves them."""
    size, ground = _UNSIGNED_PREVIEW
    if picture.size != size or picture.getpixel((0, 0)) != ground:
        return False
    rows = b"\0" + picture.tobytes("raw", "RGB", 3 * picture.width + 1)[:-1]
    return zlib.decompress(path.read_bytes()[_ONLY_CHUNK]) == rows


def kind_of_own_pdf(labels: Sequence[str]) -> str:
    """Name the kind of a PDF that deckgen wrote, from its title and its subject."""
    return next(
        (kind for text in labels for end, kind in _KIND_BY_SUFFIX.items() if text.endswith(end)), ""
    )
