"""Looks at finished PDFs, with none of the project's code."""

import ctypes
import json
import math

import numpy
import pypdfium2
import shapely
from pypdf import PdfReader
from pypdf.generic import ContentStream

MM = 72 / 25.4


def pixels(pdf, page, per_mm=6):
    with pypdfium2.PdfDocument(pdf) as document:
        return document[page - 1].render(scale=per_mm / MM, rev_byteorder=True).to_numpy().copy()


def crop(image, x, y, width, height, per_mm=6):
    left, top = round(x * per_mm), round(y * per_mm)
    return image[top : top + round(height * per_mm), left : left + round(width * per_mm)]


def cut_out(image, placement, per_mm=6):
    """The placed side, turned upright."""
    box = (placement[key] for key in ("x", "y", "width", "height"))
    return numpy.rot90(crop(image, *box, per_mm), -placement["turn"] // 90)


def sides(made, side, per_mm=6):
    """Each card of a build with its side's pixels."""
    cards = {card["id"]: card for card in made.record["cards"]}
    number = image = None
    for placement in made.record["placements"]:
        if placement["side"] == side:
            if placement["page"] != number:
                number, image = placement["page"], pixels(made.pdf, placement["page"], per_mm)
            yield cards[placement["card"]], cut_out(image, placement, per_mm)


def where(image, colour, tolerance=6):
    """Channel by channel and in bytes, which is far quicker than an array of differences."""
    found = numpy.ones(image.shape[:2], bool)
    for channel, level in enumerate(bytes.fromhex(colour[1:])):
        levels = numpy.ascontiguousarray(image[..., channel])
        found &= (levels >= max(level - tolerance, 0)) & (levels <= min(level + tolerance, 255))
    return found


def texts(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return [" ".join(page.get_textpage().get_text_bounded().split()) for page in document]


def letters(pdf, page):
    """Each visible character with its printed size in points, and its box in millimetres."""
    with pypdfium2.PdfDocument(pdf) as document:
        sheet = document[page - 1]
        text, height, found = sheet.get_textpage(), sheet.get_height(), []
        raw, handle, matrix = pypdfium2.raw, text.raw, pypdfium2.raw.FS_MATRIX()
        left, right, bottom, top = edges = [ctypes.c_double() for _ in range(4)]
        for index in range(text.count_chars()):
            character = chr(raw.FPDFText_GetUnicode(handle, index))
            if character.strip():
                raw.FPDFText_GetMatrix(handle, index, matrix)
                size = raw.FPDFText_GetFontSize(handle, index) * math.hypot(matrix.a, matrix.b)
                assert raw.FPDFText_GetCharBox(handle, index, *edges)
                down = (height - top.value) / MM, (height - bottom.value) / MM
                found.append(
                    (character, size, (left.value / MM, down[0], right.value / MM, down[1]))
                )
        return found


def ink_reaches(image, per_mm=6):
    """How near the ink comes to any edge of the image, in millimetres."""
    ink = ~where(image, "#" + bytes(image[0, 0]).hex(), 24)
    rows, columns = (numpy.flatnonzero(ink.any(axis)) for axis in (1, 0))
    height, width, _ = image.shape
    return (
        min(rows.min(), columns.min(), height - 1 - rows.max(), width - 1 - columns.max()) / per_mm
    )


def dictionaries(pdf):
    """Every dictionary and stream that is an object of its own in a PdfReader."""
    found = (pdf.get_object(number) for number in pdf.xref[0])
    return [each for each in found if isinstance(each, dict)]


def images(pdf):
    return [each for each in dictionaries(pdf) if each.get("/Subtype") == "/Image"]


def forms(pdf):
    return [each for each in dictionaries(pdf) if each.get("/Subtype") == "/Form"]


def fonts_are_embedded(path):
    fonts = [
        each
        for each in dictionaries(PdfReader(path))
        if each.get("/Type") == "/Font" and "/DescendantFonts" not in each
    ]
    return bool(fonts) and all(
        "/FontDescriptor" in font and "/FontFile2" in font["/FontDescriptor"] for font in fonts
    )


def operations_of(page_or_form):
    stream = page_or_form.get("/Contents", page_or_form)
    for operands, operator in ContentStream(stream, None).operations:
        yield operator.decode(), operands


def operations(pdf):
    for each in (*pdf.pages, *forms(pdf)):
        yield from operations_of(each)


def record_in(path):
    (record,) = PdfReader(path).attachments["deck.json"]
    return json.loads(record)


def overlapping_words(pdf):
    """Letters that meet or leave the page. Digits on fanned cards may lie on each other."""
    found = []
    with pypdfium2.PdfDocument(pdf) as document:
        sheets = [shapely.box(0, 0, *(side / MM for side in page.get_size())) for page in document]
    for page, sheet in enumerate(sheets, 1):
        glyphs = letters(pdf, page)
        if not glyphs:
            continue
        boxes = shapely.box(*numpy.array([box for *_, box in glyphs]).T)
        found += [
            (page, glyphs[index][0]) for index in numpy.nonzero(~shapely.contains(sheet, boxes))[0]
        ]
        for one, other in shapely.STRtree(boxes).query(boxes, "intersects").T:
            pair = glyphs[one][0] + glyphs[other][0]
            if other - one > 2 and not pair.isdigit():
                found.append((page, "".join(glyph[0] for glyph in glyphs[one : one + 12]), pair))
    return found
