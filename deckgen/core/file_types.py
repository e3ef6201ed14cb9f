"""File types: naming a file that was given by mistake, and writing a data URI."""

import base64
import re

_SIGNATURES = {
    rb"\xff\xd8\xff|....ftyp(hei|mif|avif)": "a photo",
    rb"\x89PNG|GIF8|RIFF....WEBP|II\*\0|MM\0\*|BM....\0\0|8BPS": "a picture",
    rb"\s*%PDF": "a PDF or Illustrator file",
    rb"PK\x03\x04": "a zip archive or an Office document",
    rb"\xd0\xcf\x11\xe0": "an old or locked Office document, such as .xls",
    rb"\0\x01\0\0\0|OTTO|ttcf|wOF[F2]": "a font",
    rb"RIFF....PAL ": "a Microsoft palette",
    rb"bplist": "an Apple colour list",
    rb"\{\\rtf": "rich text",
}


def binary_kind(data: bytes) -> str:
    """Name the file's type, or return "" if it may be plain text."""
    return next((kind for start, kind in _SIGNATURES.items() if re.match(start, data, re.S)), "")


def is_bitmap(data: bytes) -> bool:
    """Return whether it is a picture of a kind that deckgen reads."""
    return is_heic(data) or bool(re.match(rb"\xff\xd8\xff|\x89PNG|GIF8|RIFF....WEBP", data, re.S))


def is_heic(data: bytes) -> bool:
    return data[4:11] in (b"ftyphei", b"ftypmif")


def is_zip(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def text_kind(text: str) -> str:
    """Name the text's type, or return "" if it may be a deck file."""
    text = text.lstrip()
    if not text:
        return "an empty file"
    if text.startswith("<"):
        return "an SVG picture" if "<svg" in text[:2000] else "a web page or other markup"
    if text.startswith(("{", "[")) and not re.match(r"\[[\w.-]+\]\s*\n\s*\S", text):
        return ""
    if re.search(r"^[\w-]+ *= *\S", text[:5000], re.M):
        return "a settings, palette or text file"
    if '"cards"' in text:  # A deck file that has lost its start.
        return ""
    return "some other kind of file" if "\0" in text else "plain text"


def data_uri(image_type: str, data: bytes) -> str:
    return f"data:image/{image_type};base64,{base64.b64encode(data).decode()}"
