"""Picture sheets and a saved object for Tabletop Simulator."""

import hashlib
import json
import math
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import urlsplit

from PIL import Image

from deckgen.core.errors import DeckgenError, quote
from deckgen.core.i18n import _
from deckgen.core.iteration import batches, with_progress
from deckgen.core.notes import Fix, Note, Notice
from deckgen.core.sizes import INCH, Shape
from deckgen.draw.pen import Side
from deckgen.draw.raster import png_bytes
from deckgen.export.images import pictures
from deckgen.export.writer import RULES_FILE, Export, Writer
from deckgen.pipeline.cards import name_of
from deckgen.press.sheets import Piece

LARGEST_SHEET = 4096
COLUMNS, ROWS = 10, 7

_MAX_DPI = 300
_ROUNDED_RECTANGLE, _CIRCLE = 0, 4
_ROUNDED_TILE = 3


class TabletopWriter(Writer):
    choices = ("base_url",)
    name = "tts"

    def __init__(self, base_url: str | None = None) -> None:
        self._base_url = None if base_url is None else _read_url(base_url)

    def write(self, export: Export) -> list[Note]:
        decks = []
        # The game's own saves write a local path as it is, with no %20 for a space.
        local_url = f"file:///{export.folder.resolve().as_posix().lstrip('/')}"
        base = self._base_url or local_url
        number = 0
        for place, pack in enumerate(export.run.packs):
            pieces = pack.pieces()
            sheets, cards = {}, []
            groups = list(batches(pieces, COLUMNS * ROWS))
            for group in with_progress(groups, "Drawing", len(groups), export.run.progress):
                number += 1
                sheets[str(number)] = sheet = _write_sheet(
                    group, f"{pack.name}-{number}", base, export
                )
                for slot, piece in enumerate(group):
                    card = _object("Card", piece.id, place)
                    card |= {"CardID": 100 * number + slot, "CustomDeck": {str(number): sheet}}
                    cards.append(card)
            ids = [card["CardID"] for card in cards]
            title = pack.title or pack.name
            deck = _object(
                "DeckCustom", title, place, DeckIDs=ids, CustomDeck=sheets, ContainedObjects=cards
            )
            decks.append(deck if len(cards) > 1 else cards[0])  # The game has no deck of one card.
        decks += _extras(base, len(decks), export)
        name = f"{name_of(export.run.cards)}-saved-object.json"
        with (export.scratch / name).open("w", encoding="utf-8", newline="\n") as file:
            json.dump({"ObjectStates": decks}, file, indent=1)
        hosting: Note = _("Upload the PNG and PDF files to {url}/.", url=base)
        if not self._base_url:
            hosting = Notice(
                _(
                    "The sheets are local files, which only you will see. "
                    "To play online, host them."
                ),
                Fix("base_url", kind="a public"),
            )
        return [
            hosting,
            _("Copy {file} to Tabletop Simulator's Saves/Saved Objects folder.", file=name),
        ]


def _read_url(text: str) -> str:
    try:
        parts = urlsplit(text)
        is_valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_valid = False
    if not is_valid or not text.isprintable() or set(text) & set(' ?#"<>\\'):
        cause = _(
            "{text} is not the URL of a folder on the web. "
            "Write it like https://example.org/cards/, with no spaces, ? or #.",
            text=quote(text),
        )
        raise DeckgenError(cause)
    return text.rstrip("/")


def _extras(base: str, place: int, export: Export) -> Iterator[dict[str, Any]]:
    """Yield the rules as a PDF to leaf through, and the tokens in a bag."""
    if "rules" in export.booklet.parts:
        pdf = {
            "PDFUrl": f"{base}/{RULES_FILE}",
            "PDFPassword": "",
            "PDFPage": 0,
            "PDFPageOffset": 0,
        }
        yield _object("Custom_PDF", "Rules", place + 2, face_down=False, CustomPDF=pdf)
    if tokens := export.tokens:
        (picture,) = pictures([tokens[0].front], tokens[0].shape, 0, _MAX_DPI)
        image = {
            "ImageURL": _save_png(picture, "token", base, export),
            "CustomTile": {"Type": _ROUNDED_TILE, "Thickness": 0.2, "Stackable": True},
        }
        token = _object(
            "Custom_Tile", "Token", place, face_down=False, scale=0.35, CustomImage=image
        )
        yield _object(
            "Bag", "Tokens", place, face_down=False, ContainedObjects=[token] * len(tokens)
        )


def _save_png(picture: Image.Image, stem: str, base: str, export: Export) -> str:
    """Save it and return its URL. The game caches by URL, so other art must get another name."""
    data = png_bytes(picture)
    name = f"{stem}-{hashlib.sha256(data).hexdigest()[:8]}.png"
    (export.scratch / name).write_bytes(data)
    return f"{base}/{name}"


def _object(
    name: str, nickname: str, place: int, face_down: bool = True, scale: float = 1, **rest: Any
) -> dict[str, Any]:
    position = {
        "posX": 3 * place,
        "posY": 1,
        "posZ": 0,
        "rotX": 0,
        "rotY": 180,
        "rotZ": 180 if face_down else 0,
    }
    transform = position | {"scaleX": scale, "scaleY": 1, "scaleZ": scale}
    return {"Name": name, "Nickname": nickname, "Transform": transform, **rest}


def _write_sheet(pieces: Sequence[Piece], stem: str, base: str, export: Export) -> dict[str, Any]:
    shape = pieces[0].shape
    # The game's sliders go no lower than 2 by 2.
    columns = max(2, min(COLUMNS, len(pieces)))
    rows = max(2, math.ceil(len(pieces) / columns))

    def url(side: str, sides: Sequence[Side]) -> str:
        return _save_png(_mosaic(sides, shape, columns, rows), f"{stem}-{side}", base, export)

    return {
        "FaceURL": url("faces", [piece.front for piece in pieces]),
        "BackURL": url("backs", [piece.back for piece in pieces]),
        "NumWidth": columns,
        "NumHeight": rows,
        "BackIsHidden": True,
        "UniqueBack": True,
        "Type": _CIRCLE if shape.round else _ROUNDED_RECTANGLE,
    }


def _mosaic(sides: Sequence[Side], shape: Shape, columns: int, rows: int) -> Image.Image:
    dpi = min(
        _MAX_DPI,
        LARGEST_SHEET // COLUMNS / shape.width * INCH,
        LARGEST_SHEET // ROWS / shape.height * INCH,
    )
    width, height = (round(side / INCH * dpi) for side in shape.size)
    mosaic = Image.new("RGB", (columns * width, rows * height), sides[0].ground)
    for slot, image in enumerate(pictures(sides, shape, 0, dpi)):
        mosaic.paste(image, (slot % columns * width, slot // columns * height))
    return mosaic
