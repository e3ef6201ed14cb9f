"""Tells deckgen's PDFs and pictures from other people's, and reads the record inside a PDF."""

import zlib
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import pikepdf
from PIL import Image

from deckgen.press.document import ATTACHMENT, CREATOR

_UNSIGNED_PREVIEW = (2428, 1414)  # Release 1.0's palette previews are known by their size alone.


class Provenance(NamedTuple):
    ours: bool
    record: bytes = b""


def examine_pdf(path: Path | BytesIO, limit: int) -> Provenance:
    """At most one byte past `limit` is unpacked. A damaged file counts as somebody else's."""
    try:
        with pikepdf.open(path) as pdf:
            ours = str(pdf.docinfo.get("/Creator", "")) == CREATOR
            if ATTACHMENT not in pdf.attachments:
                return Provenance(ours)
            stream = pdf.attachments[ATTACHMENT].get_file().obj
            record = stream.read_raw_bytes()
            if "/Filter" in stream:
                record = zlib.decompressobj().decompress(record, limit + 1)
            return Provenance(ours, record)
    except (pikepdf.PdfError, pikepdf.PasswordError, zlib.error, OSError, ValueError, RuntimeError):
        return Provenance(ours=False)


def is_our_picture(path: Path) -> bool:
    try:
        with Image.open(path, formats=["PNG"]) as picture:
            return picture.info.get("Software") == CREATOR or picture.size == _UNSIGNED_PREVIEW
    except (OSError, ValueError, Image.DecompressionBombError):
        return False
