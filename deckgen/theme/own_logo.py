"""Makes a logo of a user's picture."""

from functools import lru_cache

from PIL import Image

from deckgen.core.errors import DeckgenError, blame
from deckgen.core.notes import Caution
from deckgen.core.supplied import Supplied
from deckgen.core.xml import is_xml
from deckgen.theme.bitmap_files import open_bitmap
from deckgen.theme.logo import Logo
from deckgen.theme.plaque import ground_behind, own_ground

_KEPT = 1200  # Pixels along the longer side: over 500 dpi at the largest that a logo is printed.
_LARGEST_DRAWN = 6000


@lru_cache(maxsize=4)
def own_logo(file: Supplied, dark: str) -> Logo:
    """A pale logo with no ground of its own gets the `dark` one."""
    drawn = is_xml(file.data)
    with blame("logo", file.name):
        whole, differences = _drawn(file.data) if drawn else (open_bitmap(file.data), [])
        if not (box := whole.getchannel("A").getbbox()):
            raise DeckgenError("The picture is empty. Give one with something in it.")
    image = whole.crop(box)
    pixels = image.width
    image.thumbnail((_KEPT, _KEPT))
    ground = own_ground(whole, drawn) or ground_behind(image, dark)
    flat = Image.new("RGB", image.size, ground)
    flat.paste(image, mask=image.getchannel("A"))
    notes = [Caution(f"{file.name}: {difference}") for difference in differences]
    return Logo(flat, ground, pixels, notes)


def _drawn(data: bytes) -> tuple[Image.Image, list[str]]:
    from deckgen.theme.svg_files import Svg

    svg = Svg(data)
    image = svg.drawn(2 * _KEPT)
    left, top, right, bottom = image.getchannel("A").getbbox() or (0, 0, *image.size)
    if max(right - left, bottom - top) < _KEPT / 2:  # A small mark on a whole page.
        image = svg.drawn(_LARGEST_DRAWN)
    return image, svg.differences
