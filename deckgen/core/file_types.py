"""File types: naming a file that was given by mistake, and writing a data URI."""

import base64
import re

from deckgen.core.i18n import N_, _

_SIGNATURES = {
    rb"\xff\xd8\xff|....ftyp(hei|mif|avif)": N_("a photo"),
    rb"\x89PNG|GIF8|RIFF....WEBP|II\*\0|MM\0\*|BM....\0\0|8BPS": N_("a picture"),
    rb"\s*%PDF": N_("a PDF or Illustrator file"),
    rb"PK\x03\x04": N_("a zip archive or an Office document"),
    rb"\xd0\xcf\x11\xe0": N_("an old or locked Office document, such as .xls"),
    rb"\0\x01\0\0\0|OTTO|ttcf|wOF[F2]": N_("a font"),
    rb"RIFF....PAL ": N_("a Microsoft palette"),
    rb"bplist": N_("an Apple colour list"),
    rb"\{\\rtf": N_("rich text"),
}


def binary_kind(data: bytes) -> str:
    """Name the file's type, or return "" if it may be plain text."""
    return next((_(kind) for start, kind in _SIGNATURES.items() if re.match(start, data, re.S)), "")


def is_bitmap(data: bytes) -> bool:
    """Return whether it is a picture of a kind that deckgen reads."""
    starts = rb"\xff\xd8\xff|\x89PNG|GIF8|RIFF....WEBP|....ftyp(hei|mif|avi)|II\*\0|MM\0\*"
    return bool(re.match(starts, data, re.S))


def is_heic(data: bytes) -> bool:
    return data[4:11] in (b"ftyphei", b"ftypmif") and b"avif" not in data[:40]


def is_zip(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def text_kind(text: str) -> str:
    """Name the text's type, or return "" if it may be a deck file."""
    text = text.lstrip()
    if not text:
        return _("an empty file")
    if text.startswith("<"):
        return _("an SVG picture") if "<svg" in text[:2000] else _("a web page or other markup")
    if text.startswith(("{", "[")) and not re.match(r"\[[\w.-]+\]\s*\n\s*\S", text):
        return ""
    if re.search(r"^[\w-]+ *= *\S", text[:5000], re.M):
        return _("a settings, palette or text file")
    if '"cards"' in text:  # A deck file that has lost its start.
        return ""
    return _("some other kind of file") if "\0" in text else _("plain text")


def data_uri(image_type: str, data: bytes) -> str:
    return f"data:image/{image_type};base64,{base64.b64encode(data).decode()}"
