"""Makes a logo, or the art for the backs, of a user's picture."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from deckgen.core.errors import DeckgenError, blame
from deckgen.core.notes import Note, Notes
from deckgen.core.supplied import Supplied
from deckgen.core.xml import is_xml
from deckgen.draw.pictures import Bitmap, Vector
from deckgen.theme.back_picture import BackPicture
from deckgen.theme.bitmap_files import open_bitmap
from deckgen.theme.logo import Logo
from deckgen.theme.plaque import ground_behind, own_ground

_LOGO_PIXELS = 1200  # Along the longer side: over 500 dpi at the largest that a logo is printed.
_BACK_PIXELS = 1500  # Along the shorter side: 300 dpi on a tarot card, whichever way it lies.
_WIDEST_BACK = 2  # Times the shorter side. Hardly any card shows more of a panorama.
# An SVG with more filtered parts is drawn with fewer pixels. Real logos have up to 17 small ones.
_MOST_FILTERED = {"logo": 20, "back_picture": 10}
_FLAT_COLOURS = 20_000  # A picture with more is a photograph.
_GUIDES = "deckgen-guides"  # The layer of the template that is never printed.


class _Opened(NamedTuple):
    """`box` holds all of the image that is not clear."""

    image: Image.Image
    box: tuple[int, int, int, int]
    vector: Vector | None
    notes: tuple[Note, ...] = ()


def own_logo(file: Supplied, dark: str, notes: Notes) -> Logo:
    notes.add(*_opened("logo", file, None).notes)
    return _logo(file, dark)


def own_back_picture(file: Supplied, ground: str, notes: Notes) -> BackPicture:
    notes.add(*_opened("back_picture", file, _BACK_PIXELS).notes)
    return _back_picture(file, ground)


@lru_cache(maxsize=4)
def _logo(file: Supplied, dark: str) -> Logo:
    """A pale logo with no ground of its own gets the `dark` one."""
    whole, box, vector, _ = _opened("logo", file, None)
    image = whole.crop(box)
    pixels = image.width
    image.thumbnail((_LOGO_PIXELS, _LOGO_PIXELS))
    ground = own_ground(whole, drawn=vector is not None) or ground_behind(image, dark)
    return Logo(Bitmap(_on(ground, image), vector=vector), ground, pixels)


@lru_cache(maxsize=2)
def _back_picture(file: Supplied, ground: str) -> BackPicture:
    """What is clear in it shows the backs' `ground`."""
    whole, _, vector, _ = _opened("back_picture", file, _BACK_PIXELS)
    width, height = (min(side, _WIDEST_BACK * min(whole.size)) for side in whole.size)
    left, top = (whole.width - width) // 2, (whole.height - height) // 2
    box = (left, top, left + width, top + height)
    image = _on(ground, whole.crop(box))
    if (scale := _BACK_PIXELS / min(image.size)) < 1:
        image.thumbnail((round(scale * width), round(scale * height)))
    is_photograph = not vector and image.getcolors(_FLAT_COLOURS) is None
    return BackPicture(Bitmap(image, is_photograph, vector and vector._replace(box=box)))


@lru_cache(maxsize=2)  # A change of colour in the studio need not open them again.
def _opened(option: str, file: Supplied, enough: int | None) -> _Opened:
    with blame(option, file.name):
        if not is_xml(file.data):
            image = open_bitmap(file.data, enough)
            return _Opened(image, _content(image), None)
        from deckgen.theme.svg_files import Svg

        notes = Notes()
        svg = Svg(file.data, file.name, notes, without=_GUIDES)
        image, is_reduced = svg.draw(_MOST_FILTERED[option])
        box = _content(image)
    return _Opened(image, box, Vector(svg.root, image.size, box, is_reduced), tuple(notes))


def _content(image: Image.Image) -> tuple[int, int, int, int]:
    if box := image.getchannel("A").getbbox():
        return box
    raise DeckgenError("The picture is empty. Give one with something in it.")


def _on(ground: str, image: Image.Image) -> Image.Image:
    flat = Image.new("RGB", image.size, ground)
    flat.paste(image, mask=image.getchannel("A"))
    return flat
