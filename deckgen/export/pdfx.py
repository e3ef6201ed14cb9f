"""PDF/X-1a:2003 for a print shop: one card side to a page, each back before its front."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Any

import pikepdf
from PIL.Image import Image

from deckgen.core.batching import batches
from deckgen.core.colours import SLOTS
from deckgen.core.english import plural
from deckgen.core.fixes import Fix
from deckgen.core.lengths import INCH, POINT
from deckgen.core.notes import Caution, Note
from deckgen.core.progress import tracked
from deckgen.draw.pdf_pen import SCREEN, Inks
from deckgen.export.format import Export, Format, unused_bleed
from deckgen.export.picture_separation import separated
from deckgen.export.separation import INK_LIMIT, InkModel, ProfiledInkModel
from deckgen.export.shop_box import DIE_COLOURS, ShopBox, card_die_line, leaflet_panels
from deckgen.games.game import Pack
from deckgen.palette.check import BACKGROUND, check
from deckgen.palette.model import Palette
from deckgen.palette.process import inks_of
from deckgen.palette.tones import from_channels
from deckgen.pipeline.box import no_leaflet
from deckgen.pipeline.request import Request
from deckgen.press.document import About, Page, side_page, write_pdf

BLEED = INCH / 8
CARDS_PER_FILE = 500  # Keeps memory flat.


def shop(profile: Path | None) -> Format:
    return Format(
        "shop",
        partial(_write, ProfiledInkModel(profile) if profile else InkModel()),
        makes_boxes=True,
    )


def _write(model: InkModel, export: Export) -> list[Note]:
    run = export.run
    said: list[str] = []
    about_boxes: list[Note] = []
    palette = run.theme.palette
    own = {
        palette[role]: given for role, value in palette.colours.items() if (given := inks_of(value))
    }

    def inks(colour: str) -> tuple[float, ...]:
        return tuple(percent / 100 for percent in own.get(colour) or model.separate(colour))

    def of_picture(image: Image) -> Image:
        return separated(image, model.separate_many, inks, INK_LIMIT / 100)

    def save(name: str, pages: Sequence[Page], about: str, is_die_line: bool = False) -> None:
        used = SCREEN if is_die_line else Inks(inks, of_picture)
        drawn = write_pdf(
            tracked(pages, "Drawing", len(pages), export.progress),
            About(language=run.theme.words.code),
            used,
        )
        title = run.request.options.title or f"deckgen {name}"
        _save_as_pdfx(drawn, title, model, export.scratch / f"{name}.pdf", is_die_line)
        said.append(f"{name}.pdf: {about}.")

    # Shops take one deck, of one size, in each file.
    for pack in run.packs:
        volumes = list(batches(pack.pieces(), CARDS_PER_FILE))
        for number, pieces in enumerate(volumes, 1):
            sides = [side for piece in pieces for side in (piece.back, piece.front)]
            save(
                f"{pack.name}-cards{f'-{number}' if len(volumes) > 1 else ''}",
                [side_page(side, pack.shape, BLEED) for side in sides],
                f"{plural(len(pieces), 'card')} of {pack.shape} mm, backs first",
            )
        if pack.shape.round:
            save(
                f"{pack.name}-cards-die-line",
                [card_die_line(pack.shape, BLEED)],
                "their edge, in the spot colour Cut",
                True,
            )
        if run.request.options.box:
            about_boxes += _save_box(pack, run.request, save)
    return [
        *said,
        *dict.fromkeys(about_boxes),
        *unused_bleed(export),
        *_too_much_ink(palette),
        *_convergence(palette, model),
        f"Send the cards to the shop as PDF/X-1a:2003 for {' '.join(model.description.split())}, "
        f"with 1/8 in bleed and at most {INK_LIMIT} % ink. Ask for a proof.",
    ]


def _save_box(pack: Pack[Any], request: Request, save: Callable[..., None]) -> list[Note]:
    art, die_line = ShopBox(pack, request).pages(BLEED)
    save(f"{pack.name}-box", [art], "the box's art")
    save(
        f"{pack.name}-box-die-line",
        [die_line],
        "its die line, in the spot colours Cut and Crease",
        True,
    )
    notes = ["The box is for a local printer. DriveThruCards takes only boxes of its own design."]
    if not request.options.rules:
        return [*notes, no_leaflet(request)]
    if panels := leaflet_panels(pack, BLEED):
        size = panels[0].size.inset(BLEED)
        save(
            f"{pack.name}-rules",
            panels,
            f"the leaflet, as {plural(len(panels), 'page')} of {size} mm",
        )
        return notes
    return [*notes, Caution("these cards are too small for a leaflet, so the box has none.")]


def _too_much_ink(palette: Palette) -> Iterator[Caution]:
    for role, value in palette.colours.items():
        if math.fsum(inks_of(value) or ()) > INK_LIMIT:
            yield Caution(
                f"{palette.names.get(role, role)} is {value}, which is over {INK_LIMIT} % ink. "
                "It is kept as it is; ask the shop whether it can print that."
            )


def _convergence(palette: Palette, model: InkModel) -> Iterator[Caution]:
    printed = palette.recoloured(
        {
            role: model.as_printed(palette[role])
            for role in (*SLOTS, BACKGROUND)
            if not inks_of(palette.colours[role])
        }
    )
    worst = {pair.roles: pair for pair in reversed(check(printed).weak)}
    for pair in worst.values():
        yield Caution(f"colours converge in print: {pair}. Change one, or", Fix("symbols", True))


def _save_as_pdfx(drawn: bytes, title: str, model: InkModel, path: Path, is_die_line: bool) -> None:
    """reportlab has no public way to write output intents or extra Info keys."""
    with pikepdf.open(BytesIO(drawn)) as pdf:
        for page in pdf.pages:
            _, _, width, height = map(float, page.mediabox.as_list())
            inset = BLEED / POINT
            page.obj.BleedBox = page.mediabox
            page.obj.TrimBox = [
                round(edge, 4) for edge in (inset, inset, width - inset, height - inset)
            ]
            del page.obj.Trans
            if is_die_line:
                _in_spot_colours(pdf, page, model)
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


def _in_spot_colours(pdf: pikepdf.Pdf, page: pikepdf.Page, model: InkModel) -> None:
    """They overprint, so that they knock nothing out of the art and reach no printing plate."""
    Name = pikepdf.Name  # noqa: N806
    overprint = pikepdf.Dictionary(Type=Name.ExtGState, OP=True, op=True, OPM=1)
    page.add_resource(overprint, Name.ExtGState, Name.Overprint)
    names = {colour: name for name, colour in DIE_COLOURS.items()}
    steps: list[Any] = [([Name.Overprint], pikepdf.Operator("gs"))]
    for step in pikepdf.parse_content_stream(page):
        if str(step.operator) != "RG":
            steps.append(step)
            continue
        colour = from_channels(*map(float, step.operands))
        name, shown = Name(f"/{names[colour]}"), [ink / 100 for ink in model.separate(colour)]
        tint = pikepdf.Dictionary(FunctionType=2, Domain=[0, 1], C0=[0] * 4, C1=shown, N=1)
        page.add_resource(
            pikepdf.Array([Name.Separation, name, Name.DeviceCMYK, tint]), Name.ColorSpace, name
        )
        steps += [([name], pikepdf.Operator("CS")), ([1], pikepdf.Operator("SCN"))]
    page.obj.Contents = pdf.make_stream(pikepdf.unparse_content_stream(steps))
