"""Tells deckgen's PDFs and pictures from other people's, and reads the record inside a PDF."""

import logging
import zlib
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image
from pypdf import PdfReader
from pypdf.generic import StreamObject

from deckgen.core.i18n import N_, _
from deckgen.draw.pdf import ATTACHMENT, CREATOR
from deckgen.text.words import languages, load_words

# It reports every flaw that it reads past, none of which the user can act on.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)

_KIND_BY_SUBJECT = {
    "worksheets": N_("a PDF of worksheets"),
    "slides": N_("a PDF of slides"),
    "calibration": N_("the calibration sheet"),
}


class Provenance(NamedTuple):
    ours: bool
    record: bytes = b""
    labels: tuple[str, ...] = ()  # Its subject and its title.


def examine_pdf(source: Path | BytesIO, limit: int) -> Provenance:
    """Read a PDF's origin, and its record to just past `limit`. A damaged file is not ours."""
    try:
        # Given a path, pypdf would read the whole file into memory.
        with source.open("rb") if isinstance(source, Path) else source as file:
            pdf = PdfReader(file)
            record = _read_record(pdf)[: limit + 1]
            about = pdf.metadata
            if about is None or about.creator != CREATOR:
                return Provenance(False, record)
            return Provenance(True, record, (about.subject or "", about.title or ""))
    except Exception:  # For a damaged file, pypdf raises built-in errors of many kinds too.
        return Provenance(ours=False)


def _read_record(pdf: PdfReader) -> bytes:
    attachment: Any = next((each for each in pdf.attachment_list if each.name == ATTACHMENT), None)
    if attachment is None:
        return b""
    record: bytes = attachment.content  # pypdf limits how far each filter may unpack it.
    stream = attachment.pdf_object["/EF"]["/F"]
    if stream.get("/Filter") in ("/FlateDecode", ["/FlateDecode"]):
        # pypdf passes over a wrong checksum, and a damaged record may still read as other cards.
        zlib.decompress(StreamObject.get_data(stream))
    return record


def is_our_picture(path: Path) -> bool:
    try:
        with Image.open(path, formats=["PNG"]) as picture:
            return picture.info.get("Software") == CREATOR
    except (OSError, ValueError, Image.DecompressionBombError):
        return False


def kind_of_own_pdf(labels: Sequence[str]) -> str:
    """Name the kind of a PDF that deckgen wrote, from its subject and its title.

    Earlier releases said it only in the title.
    """
    kinds = {"deckgen palette preview": N_("a palette preview")}
    for words in map(load_words, languages()):
        kinds |= {words(f"subjects.{key}"): kind for key, kind in _KIND_BY_SUBJECT.items()}
    return next((_(kinds[label]) for label in labels if label in kinds), "")
