"""Turns a drawn PDF into PDF/X-1a:2003, with any die line in spot colours."""

from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from typing import Any

from pypdf import PageObject, PdfWriter
from pypdf.generic import (
    ArrayObject,
    BooleanObject,
    ContentStream,
    DictionaryObject,
    FloatObject,
    NameObject,
    NumberObject,
    RectangleObject,
    StreamObject,
    TextStringObject,
)

from deckgen.core.colours import from_rgb
from deckgen.core.sizes import POINT, SHOP_BLEED
from deckgen.export.separation import InkModel
from deckgen.export.shop_box import DIE_COLOURS


def save_as_pdfx(drawn: bytes, title: str, model: InkModel, path: Path, is_die_line: bool) -> None:
    """Save with pypdf, since reportlab has no public way to write output intents or Info keys."""
    pdf = PdfWriter(clone_from=BytesIO(drawn))
    pdf.pdf_header = "%PDF-1.4"
    inset = SHOP_BLEED / POINT
    for page in pdf.pages:
        trim = (inset, inset, page.mediabox.width - inset, page.mediabox.height - inset)
        page.bleedbox = page.mediabox
        page.trimbox = RectangleObject([round(edge, 4) for edge in trim])
        del page["/Trans"]
        if is_die_line:
            _use_spot_colours(page, model)
    del pdf.root_object["/ViewerPreferences"]  # Its keys are newer than PDF 1.4.
    pdf.root_object[NameObject("/OutputIntents")] = ArrayObject([_output_intent(pdf, model)])
    pdf.add_metadata({"/Title": title, "/GTS_PDFXVersion": "PDF/X-1a:2003"})
    pdf.write(path)


def _output_intent(pdf: PdfWriter, model: InkModel) -> DictionaryObject:
    intent = _dictionary(
        Type=NameObject("/OutputIntent"),
        S=NameObject("/GTS_PDFX"),
        Info=TextStringObject(model.description),
    )
    if model.profile:
        profile = StreamObject()
        profile.set_data(model.profile)
        profile[NameObject("/N")] = NumberObject(4)
        intent |= _dictionary(
            OutputConditionIdentifier=TextStringObject("Custom"),
            DestOutputProfile=pdf._add_object(profile.flate_encode()),
        )
    else:
        intent |= _dictionary(
            OutputConditionIdentifier=TextStringObject("CGATS TR 001"),
            RegistryName=TextStringObject("http://www.color.org"),
        )
    return intent


def _use_spot_colours(page: PageObject, model: InkModel) -> None:
    """Stroke in overprinting spot colours, which knock nothing out and reach no printing plate."""
    names = {colour: NameObject(f"/{name}") for name, colour in DIE_COLOURS.items()}
    spaces = DictionaryObject()
    content = ContentStream(page.get_contents(), page.pdf)
    operations: list[tuple[Any, bytes]] = [([NameObject("/Overprint")], b"gs")]
    for operands, operator in content.operations:
        if operator == b"RG":
            colour = from_rgb(*operands)
            spaces[names[colour]] = _separation(names[colour], model.separate(colour))
            operations += [([names[colour]], b"CS"), ([NumberObject(1)], b"SCN")]
        else:
            operations.append((operands, operator))
    content.operations = operations
    page.replace_contents(content)
    page.compress_content_streams()
    on = BooleanObject(True)
    overprint = _dictionary(Type=NameObject("/ExtGState"), OP=on, op=on, OPM=NumberObject(1))
    resources: Any = page["/Resources"]
    resources |= _dictionary(ColorSpace=spaces, ExtGState=_dictionary(Overprint=overprint))


def _separation(name: NameObject, percentages: Sequence[float]) -> ArrayObject:
    """Return the colour space of a spot colour, with the process inks that stand in for it."""
    tint = _dictionary(
        FunctionType=NumberObject(2),
        Domain=ArrayObject([NumberObject(0), NumberObject(1)]),
        C0=ArrayObject([NumberObject(0)] * 4),
        C1=ArrayObject(FloatObject(ink / 100) for ink in percentages),
        N=NumberObject(1),
    )
    return ArrayObject([NameObject("/Separation"), name, NameObject("/DeviceCMYK"), tint])


def _dictionary(**entries: object) -> DictionaryObject:
    return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})
