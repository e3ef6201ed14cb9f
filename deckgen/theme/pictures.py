"""A user's logo and art: opening them, and drawing them."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageOps

from deckgen.core.bitmaps import open_bitmap
from deckgen.core.errors import DeckgenError, error_context
from deckgen.core.i18n import _, language
from deckgen.core.notes import Note, Notes
from deckgen.core.reading import UserFile
from deckgen.core.sizes import INCH, Shape
from deckgen.core.xml import is_xml
from deckgen.draw import paths
from deckgen.draw.pen import Bitmap, Pen, Vector
from deckgen.theme.artwork import Artwork
from deckgen.theme.plaque import border_colour, ground_behind, shows_on

_PADDING = 0.12  # Round the picture, as a share of the plaque's shorter side.

_LOGO_PIXELS = 1200  # Along the longer side: over 500 dpi at the largest that a logo is printed.
_SVG_PIXELS = 2400  # Along the longer side.
_ART_PIXELS = 1500  # Along the shorter side: 300 dpi on a tarot card, whichever way it lies.
_WIDEST_ART = 2  # Times the shorter side. Hardly any card shows more of a panorama.
# An SVG with more filtered parts is drawn with fewer pixels. Real logos have up to 17 small ones.
_MAX_FILTERED_IN_LOGO, _MAX_FILTERED = 20, 10
_FLAT_COLOURS = 20_000  # A picture with more is a photograph.
_GUIDES = "deckgen-guides"  # The layer of the template that is never printed.


@dataclass(frozen=True, eq=False)
class Logo:
    """A logo on its plaque. `pixels` is its width before it was scaled down."""

    bitmap: Bitmap
    ground: str
    pixels: int
    transparent: Image.Image | None = None  # Before flattening, if it has no ground of its own.

    def on(self, *grounds: str) -> "Logo":
        """Return it on a plaque of the first colour on which all of it shows plainly."""
        return _on_ground(self, grounds)

    def size_within(self, room: Shape) -> Shape:
        """Return the picture's size, in its own proportions, on a plaque that fits the room."""
        pixels = Shape(*self.bitmap.image.size)
        scale = pixels.scale_to_fit(room.inset(_PADDING * room.short_side))
        return Shape(scale * pixels.width, scale * pixels.height)

    def plaque_within(self, room: Shape) -> Shape:
        return self.size_within(room).inset(-_PADDING * room.short_side)

    def draw(self, pen: Pen, room: Shape) -> None:
        """Draw the logo on its plaque, centred on the origin."""
        size, padding = self.size_within(room), _PADDING * room.short_side
        pen.paint(paths.centred(*self.plaque_within(room).size, 1.6 * padding), self.ground)
        pen.picture(self.bitmap, *size.size)

    def dpi_within(self, room: Shape) -> float:
        return self.pixels / self.size_within(room).width * INCH


class _Decoded(NamedTuple):
    """A decoded picture. `box` bounds all of it that is not transparent."""

    image: Image.Image
    box: tuple[int, int, int, int]
    vector: Vector | None
    notes: tuple[Note, ...] = ()


def load_logo(file: UserFile, dark: str, notes: Notes) -> Logo:
    notes.add(*_decode(file, None, language.get()).notes)
    return _make_logo(file, dark)


def load_artwork(file: UserFile, fit: str, ground: str, notes: Notes) -> Artwork:
    notes.add(*_decode(file, _ART_PIXELS, language.get()).notes)
    return _make_artwork(file, fit, ground)


def open_drawing(file: UserFile, pixels: int, notes: Notes) -> Image.Image:
    """Return a picture cropped to its content, with so many pixels along its longer side."""
    whole, box, _vector, file_notes = _decode(file, pixels, language.get(), svg_pixels=pixels)
    notes.add(*file_notes)
    return ImageOps.contain(whole.crop(box), (pixels, pixels))


@lru_cache(maxsize=4)
def _make_logo(file: UserFile, dark: str) -> Logo:
    """Crop and flatten the logo. A pale one with no ground of its own gets `dark`."""
    whole, box, vector, _notes = _decode(file, None, language.get())
    image = whole.crop(box)
    pixels = image.width
    image.thumbnail((_LOGO_PIXELS, _LOGO_PIXELS))
    own = border_colour(whole, is_vector=vector is not None)
    ground = own or ground_behind(image, dark)
    return Logo(
        Bitmap(_flatten(ground, image), vector=vector), ground, pixels, None if own else image
    )


@lru_cache(maxsize=16)
def _on_ground(logo: Logo, grounds: tuple[str, ...]) -> Logo:
    for ground in grounds:
        if logo.transparent and shows_on(ground, logo.transparent):
            bitmap = replace(logo.bitmap, image=_flatten(ground, logo.transparent))
            return replace(logo, bitmap=bitmap, ground=ground)
    return logo


@lru_cache(maxsize=12)
def _make_artwork(file: UserFile, fit: str, ground: str) -> Artwork:
    """Crop a panorama, scale the picture down, and flatten it on the `ground`."""
    whole, _box, vector, _notes = _decode(file, _ART_PIXELS, language.get())
    longest = _WIDEST_ART * min(whole.size) if fit == "cover" else max(whole.size)
    width, height = (min(side, longest) for side in whole.size)
    left, top = (whole.width - width) // 2, (whole.height - height) // 2
    box = (left, top, left + width, top + height)
    image = _flatten(ground, whole.crop(box))
    if (scale := _ART_PIXELS / min(image.size)) < 1:
        image.thumbnail((round(scale * width), round(scale * height)))
    is_photograph = not vector and image.getcolors(_FLAT_COLOURS) is None
    return Artwork(Bitmap(image, is_photograph, vector and vector._replace(box=box)), fit)


@lru_cache(maxsize=4)  # A change of colour in the studio need not open them again.
def _decode(
    file: UserFile, min_side: int | None, _language: str, svg_pixels: int = _SVG_PIXELS
) -> _Decoded:
    """Decode a logo in full, or other art with at least `min_side` pixels a side.

    The language is only for the cache's key, since the result holds notes.
    """
    with error_context(place=file.name):
        if not is_xml(file.data):
            image = open_bitmap(file.data, min_side)
            return _Decoded(image, _content_box(image), None)
        from deckgen.theme.svg_files import Svg

        notes = Notes()
        svg = Svg(file.data, file.name, notes, skip_id=_GUIDES)
        image, is_reduced = svg.draw(
            _MAX_FILTERED if min_side else _MAX_FILTERED_IN_LOGO, svg_pixels
        )
        box = _content_box(image)
    return _Decoded(image, box, Vector(svg.root, image.size, box, is_reduced), tuple(notes))


def _content_box(image: Image.Image) -> tuple[int, int, int, int]:
    if box := image.getchannel("A").getbbox():
        return box
    raise DeckgenError(_("The picture is empty. Give one with something in it."))


def _flatten(ground: str, image: Image.Image) -> Image.Image:
    flat = Image.new("RGB", image.size, ground)
    flat.paste(image, mask=image.getchannel("A"))
    return flat
