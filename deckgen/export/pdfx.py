"""Turns a drawn PDF into PDF/X-1a:2003, with any die line in spot colours."""

from io import BytesIO
from pathlib import Path
from typing import Any

import pikepdf

from deckgen.core.colours import from_rgb
from deckgen.core.sizes import POINT, SHOP_BLEED
from deckgen.export.separation import InkModel
from deckgen.export.shop_box import DIE_COLOURS


def save_as_pdfx(drawn: bytes, title: str, model: InkModel, path: Path, is_die_line: bool) -> None:
    """Save with pikepdf, since reportlab has no public way to write output intents or Info keys."""
    with pikepdf.open(BytesIO(drawn)) as pdf:
        for page in pdf.pages:
            _, _, width, height = map(float, page.mediabox.as_list())
            inset = SHOP_BLEED / POINT
            page.obj.BleedBox = page.mediabox
            page.obj.TrimBox = [
                round(edge, 4) for edge in (inset, inset, width - inset, height - inset)
            ]
            del page.obj.Trans
            if is_die_line:
                _use_spot_colours(pdf, page, model)
        del pdf.Root.ViewerPreferences  # Its keys are newer than PDF 1.4.
        intent = pikepdf.Dictionary(
            Type=pikepdf.Name.OutputIntent, S=pikepdf.Name.GTS_PDFX, Info=model.description
        )
        if model.profile:
            intent.OutputConditionIdentifier = "Custom"
            intent.DestOutputProfile = pdf.make_stream(model.profile, N=4)
        else:
            intent.OutputConditionIdentifier = "CGATS TR 001"
            intent.RegistryName = "http://www.color.org"
        pdf.Root.OutputIntents = [intent]
        pdf.docinfo.Title = title
        pdf.docinfo.Trapped = pikepdf.Name("/False")
        pdf.docinfo.GTS_PDFXVersion = "PDF/X-1a:2003"
        pdf.save(path, force_version="1.4", deterministic_id=True)


def _use_spot_colours(pdf: pikepdf.Pdf, page: pikepdf.Page, model: InkModel) -> None:
    """Stroke in overprinting spot colours, which knock nothing out and reach no printing plate."""
    Name = pikepdf.Name  # noqa: N806
    overprint = pikepdf.Dictionary(Type=Name.ExtGState, OP=True, op=True, OPM=1)
    page.add_resource(overprint, Name.ExtGState, Name.Overprint)
    names = {colour: name for name, colour in DIE_COLOURS.items()}
    instructions: list[Any] = [([Name.Overprint], pikepdf.Operator("gs"))]
    for instruction in pikepdf.parse_content_stream(page):
        if str(instruction.operator) != "RG":
            instructions.append(instruction)
            continue
        colour = from_rgb(*map(float, instruction.operands))
        name, inks = Name(f"/{names[colour]}"), [ink / 100 for ink in model.separate(colour)]
        tint = pikepdf.Dictionary(FunctionType=2, Domain=[0, 1], C0=[0] * 4, C1=inks, N=1)
        page.add_resource(
            pikepdf.Array([Name.Separation, name, Name.DeviceCMYK, tint]), Name.ColorSpace, name
        )
        instructions += [([name], pikepdf.Operator("CS")), ([1], pikepdf.Operator("SCN"))]
    page.obj.Contents = pdf.make_stream(pikepdf.unparse_content_stream(instructions))
