"""Picture sheets and a saved object for Tabletop Simulator."""

import hashlib
import json
import math
from collections.abc import Sequence
from functools import partial
from io import BytesIO
from typing import Any
from urllib.parse import urlsplit

from PIL import Image

from deckgen.core.errors import DeckgenError, quote
from deckgen.core.lengths import INCH
from deckgen.core.progress import tracked
from deckgen.core.shapes import Shape
from deckgen.draw.sides import Side
from deckgen.export.exporting import Export, Format, batches
from deckgen.export.images import pictures
from deckgen.press.sheets import Piece

LARGEST_SHEET = 4096
COLUMNS, ROWS = 10, 7

_SHARPEST = 300  # Dots per inch.
_ROUNDED_RECTANGLE, _CIRCLE = 0, 4


def tabletop(base_url: str | None) -> Format:
    return Format("tts", partial(_write, None if base_url is None else _read_url(base_url)))


def _read_url(text: str) -> str:
    try:
        parts = urlsplit(text)
        good = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        good = False
    if not good or not text.isprintable() or set(text) & set(' ?#"<>\\'):
        raise DeckgenError(
            f"{quote(text)} is not the address of a folder on the web. "
            "Write it like https://example.org/cards/, with no spaces, ? or #."
        )
    return text.rstrip("/")


def _write(base_url: str | None, export: Export) -> list[str]:
    run, decks = export.run, []
    base = base_url or export.folder.resolve().as_uri()
    number = 0
    for place, pack in enumerate(run.packs):
        pieces = pack.pieces()
        sheets, cards = {}, []
        groups = list(batches(pieces, COLUMNS * ROWS))
        for group in tracked(groups, "Drawing", len(groups), export.progress):
            number += 1
            sheets[str(number)] = sheet = _sheet(group, f"{pack.game.name}-{number}", base, export)
            cards += [
                _object(
                    "Card",
                    piece.id,
                    place,
                    CardID=100 * number + slot,
                    CustomDeck={str(number): sheet},
                )
                for slot, piece in enumerate(group)
            ]
        ids = [card["CardID"] for card in cards]
        title = pack.title or pack.game.name
        deck = _object(
            "DeckCustom", title, place, DeckIDs=ids, CustomDeck=sheets, ContainedObjects=cards
        )
        decks.append(deck if cards[1:] else cards[0])  # The game has no deck of one card.
    name = f"{run.name}-saved-object.json"
    with (export.scratch / name).open("w", encoding="utf-8") as file:
        json.dump({"ObjectStates": decks}, file, indent=1)
    hosting = (
        f"Upload the PNG sheets to {base}/."
        if base_url
        else "The sheets are local files, which only you will see. To play online, use --base-url."
    )
    return [hosting, f"Copy {name} to Tabletop Simulator's Saves/Saved Objects folder."]


def _object(name: str, nickname: str, place: int, **rest: Any) -> dict[str, Any]:
    position = {"posX": 3 * place, "posY": 1, "posZ": 0, "rotX": 0, "rotY": 180, "rotZ": 180}
    transform = position | {"scaleX": 1, "scaleY": 1, "scaleZ": 1}
    return {"Name": name, "Nickname": nickname, "Transform": transform, **rest}


def _sheet(pieces: Sequence[Piece], stem: str, base: str, export: Export) -> dict[str, Any]:
    shape = pieces[0].shape
    # The game's sliders go no lower than 2 by 2.
    columns = max(2, min(COLUMNS, len(pieces)))
    rows = max(2, math.ceil(len(pieces) / columns))

    def url(side: str, sides: Sequence[Side]) -> str:
        buffer = BytesIO()
        _mosaic(sides, shape, columns, rows).save(buffer, "PNG")
        # The game caches pictures by address, so other art must get another name.
        name = f"{stem}-{side}-{hashlib.sha256(buffer.getvalue()).hexdigest()[:8]}.png"
        (export.scratch / name).write_bytes(buffer.getvalue())
        return f"{base}/{name}"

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
        _SHARPEST,
        LARGEST_SHEET // COLUMNS / shape.width * INCH,
        LARGEST_SHEET // ROWS / shape.height * INCH,
    )
    width, height = (round(side / INCH * dpi) for side in shape[:2])
    mosaic = Image.new("RGB", (columns * width, rows * height), sides[0].ground)
    for slot, image in enumerate(pictures(sides, shape, 0, dpi)):
        mosaic.paste(image, (slot % columns * width, slot // columns * height))
    return mosaic
