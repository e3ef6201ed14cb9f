"""Files for a print shop: one card side to a page, each back before its front."""

import math
from collections.abc import Callable, Iterator, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from PIL.Image import Image

from deckgen.core.colours import SLOTS, parse_cmyk
from deckgen.core.i18n import _, colour_word, ngettext
from deckgen.core.iteration import batches, with_progress
from deckgen.core.notes import Alternative, Note, WarningNote
from deckgen.core.sizes import SHOP_BLEED
from deckgen.draw.pdf import RGB_INKS, Inks, Metadata, write_pdf
from deckgen.draw.pen import Page, side_page
from deckgen.export.separation import INK_LIMIT, InkModel, ProfiledInkModel, to_cmyk
from deckgen.export.shop_box import ShopBox, card_die_line, leaflet_panels
from deckgen.export.writer import Export, Writer, unused_bleed
from deckgen.games.game import Pack
from deckgen.palette.check import BACKGROUND, check
from deckgen.palette.model import Palette
from deckgen.pipeline.box import no_leaflet_note
from deckgen.pipeline.request import Request

CARDS_PER_FILE = 500  # Keeps memory flat.


class ShopWriter(Writer):
    choices = ("icc",)
    name = "shop"
    makes_boxes = True

    def __init__(self, icc: str | PathLike[str] | None = None) -> None:
        self._model = InkModel() if icc is None else ProfiledInkModel(Path(icc))

    def write(self, export: Export) -> list[Note]:
        from deckgen.export.pdfx import save_as_pdfx  # pypdf would slow other exports.

        model = self._model
        file_notes: list[str] = []
        box_notes: list[Note] = []
        theme = export.run.theme
        palette = theme.palette
        user_inks = {}
        for role, value in palette.colours.items():
            if percents := parse_cmyk(value):
                user_inks[palette[role]] = percents

        def inks(colour: str) -> tuple[float, ...]:
            return tuple(ink / 100 for ink in user_inks.get(colour) or model.separate(colour))

        def separate_picture(image: Image) -> Image:
            return to_cmyk(image, model.separate_many, inks, INK_LIMIT / 100)

        def save(
            name: str, pages: Sequence[Page], description: str, is_die_line: bool = False
        ) -> None:
            used = RGB_INKS if is_die_line else Inks(inks, separate_picture)
            tracked = with_progress(pages, "Drawing", len(pages), export.run.progress)
            metadata = Metadata(subject=theme.words("subjects.cards"), language=theme.words.code)
            drawn = write_pdf(tracked, metadata, used)
            title = export.run.request.options.title or f"deckgen {name}"
            save_as_pdfx(drawn, title, model, export.scratch / f"{name}.pdf", is_die_line)
            file_notes.append(f"{name}.pdf: {description}.")

        # Shops take one deck, of one size, in each file.
        for pack in export.run.packs:
            volumes = list(batches(pack.pieces(), CARDS_PER_FILE))
            for number, pieces in enumerate(volumes, 1):
                sides = [side for piece in pieces for side in (piece.back, piece.front)]
                save(
                    f"{pack.name}-cards{f'-{number}' if len(volumes) > 1 else ''}",
                    [side_page(side, pack.shape, SHOP_BLEED) for side in sides],
                    ngettext(
                        "{count} card of {size} mm, backs first",
                        "{count} cards of {size} mm, backs first",
                        len(pieces),
                        size=pack.shape,
                    ),
                )
            if pack.shape.round:
                edge = card_die_line(pack.shape, SHOP_BLEED)
                description = _("their edge, in the spot colour Cut")
                save(f"{pack.name}-cards-die-line", [edge], description, is_die_line=True)
            if export.run.request.options.box:
                box_notes += _save_box(pack, export.run.request, save)
        if tokens := export.tokens:
            pages = [
                side_page(side, tokens[0].shape, SHOP_BLEED)
                for side in (tokens[0].back, tokens[0].front)
            ]
            save(
                "tokens",
                pages,
                _(
                    "the back and front of a {size} mm token; order {count}",
                    size=tokens[0].shape,
                    count=len(tokens),
                ),
            )
        press = " ".join(model.description.split())
        return [
            *file_notes,
            *dict.fromkeys(box_notes),
            *unused_bleed(export),
            *_ink_limit_warnings(palette),
            *_convergence_warnings(palette, model),
            _(
                "Send the cards to the shop as PDF/X-1a:2003 for {press}, "
                "with 1/8 in bleed and at most {most} % ink. Ask for a proof.",
                press=press,
                most=INK_LIMIT,
            ),
        ]


def _save_box(pack: Pack[Any], request: Request, save: Callable[..., None]) -> list[Note]:
    art, die_line = ShopBox(pack, request).pages(SHOP_BLEED)
    save(f"{pack.name}-box", [art], _("the box's art"))
    description = _("its die line, in the spot colours Cut and Crease")
    save(f"{pack.name}-box-die-line", [die_line], description, is_die_line=True)
    notes = [
        _("The box is for a local printer. DriveThruCards takes only boxes of its own design.")
    ]
    if not request.options.rules:
        return [*notes, no_leaflet_note(request)]
    if panels := leaflet_panels(pack, request, SHOP_BLEED):
        size = panels[0].size.inset(SHOP_BLEED)
        description = ngettext(
            "the leaflet, as {count} page of {size} mm",
            "the leaflet, as {count} pages of {size} mm",
            len(panels),
            size=size,
        )
        save(f"{pack.name}-rules", panels, description)
        return notes
    return [*notes, WarningNote(_("these cards are too small for a leaflet, so the box has none."))]


def _ink_limit_warnings(palette: Palette) -> Iterator[WarningNote]:
    for role, value in palette.colours.items():
        if math.fsum(parse_cmyk(value) or ()) > INK_LIMIT:
            cause = _(
                "{colour} is {inks}, which is over {most} % ink. "
                "It is kept as it is; ask the shop whether it can print that.",
                colour=colour_word(palette.names.get(role, role)),
                inks=value,
                most=INK_LIMIT,
            )
            yield WarningNote(cause)


def _convergence_warnings(palette: Palette, model: InkModel) -> Iterator[WarningNote]:
    roles = [role for role in (*SLOTS, BACKGROUND) if not parse_cmyk(palette.colours[role])]
    printed = palette.recoloured({role: model.as_printed(palette[role]) for role in roles})
    worst = {pair.roles: pair for pair in reversed(check(printed).weak)}
    for pair in worst.values():
        yield WarningNote(
            _("colours converge in print: {pair}. Change one.", pair=pair),
            Alternative("symbols", True),
        )
