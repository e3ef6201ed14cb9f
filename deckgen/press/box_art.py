"""What is printed on a box. What is tucked away or glued stays bare, so that glue holds."""

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from deckgen.core.colours import BLACK, WHITE, contrast, mix
from deckgen.core.sizes import Shape
from deckgen.draw import paths
from deckgen.draw.paths import Point
from deckgen.draw.pen import Pen, Stroke
from deckgen.press.blocks import Picture
from deckgen.press.box_net import Net, Panel
from deckgen.press.content import Cover
from deckgen.text.fonts import DISPLAY, STRONG
from deckgen.text.paragraphs import Paragraph, fit
from deckgen.text.typeface import SMALLEST
from deckgen.theme.theme import Theme

if TYPE_CHECKING:
    from deckgen.theme.artwork import Artwork

_DESIGN_WIDTH = 65.0  # The art is designed for a panel this wide, and scaled from there.
_MARGIN = 3.6
_PICTURE_BLEED = 4.0  # The panel's clip decides how much of it shows.
_RAYS = 28
_BAND_CONTRAST = 9.1  # With white. Either of the two then has a contrast of 3 on any ground.
_MIN_PICTURE_HEIGHT = 4.5  # A title's picture gives way to type where it would be lower.
_MIN_FRIEZE_DEPTH = 13.0  # For a side to have two rows.


class _Colours(NamedTuple):
    """A box's colours: `ground` for the front, `paper` for the back, `band` at their foot.

    The title is white or `band`, one of which shows on any other colour.
    """

    wall: str
    ground: str
    paper: str
    band: str

    def title_on(self, ground: str) -> str:
        return max((WHITE, self.band), key=lambda ink: contrast(ink, ground))


def draw_box_art(
    pen: Pen, net: Net, cover: Cover, cards: int, theme: Theme, bleed: float = 0
) -> None:
    colours = _choose_colours(cover, theme)
    # The lid's tuck shows through the thumb notch.
    grounds = {"front": colours.ground, "back": colours.paper}
    grounds |= dict.fromkeys(("left", "right", "lid", "base", "lid tuck"), colours.wall)
    if bleed:
        for name, colour in grounds.items():
            x, y, width, height, *_ = net.panels[name]
            area = paths.rectangle(x - bleed, y - bleed, width + 2 * bleed, height + 2 * bleed)
            pen.paint(area, colour)
    for name, colour in grounds.items():
        pen.paint(paths.polygon(*net.corners(name)), colour)
    front, back = net.panels["front"], net.panels["back"]
    notch = net.notch().bounds[3] - front.y
    # The front's top and the back's foot are cuts, and the glue fold may miss, so art runs on.
    with (
        pen.clip(
            paths.rectangle(front.x, front.y - bleed, front.width + bleed, front.height + bleed)
        ),
        pen.at(*_top_centre(front)),
    ):
        _draw_front(pen, Shape(front.width, front.height), notch, cover, colours, theme)
    with (
        pen.clip(paths.rectangle(back.x, back.y, back.width, back.height + bleed)),
        pen.at(*_top_centre(back)),
    ):
        _draw_back(pen, Shape(back.width, back.height), cover, cards, colours, theme)
    for name, turn in (("left", 90), ("right", -90), ("lid", 180), ("base", 0)):
        panel = net.panels[name]
        size = Shape(panel.height, panel.width) if turn % 180 else Shape(panel.width, panel.height)
        with pen.at(panel.x + panel.width / 2, panel.y + panel.height / 2, turn):
            _draw_side(pen, size, cover, colours, theme)


def _choose_colours(cover: Cover, theme: Theme) -> _Colours:
    """Keep the front's colour far from the cards' backs and faces, so that they stand out."""
    wall, band = cover.colour, theme.accent
    if (picture := _front_picture(cover, theme)) and not cover.letter:  # A set keeps its colour.
        wall = band = picture.main_colour
    while contrast(band, WHITE) < _BAND_CONTRAST:
        band = mix(band, BLACK, 0.1)
    ground = mix(wall, WHITE, 0.8) if theme.light else wall
    cards = [theme.palette[role] for role in ("back-ground", "background")]
    while any(contrast(card, WHITE) > 4 and contrast(card, ground) < 2.6 for card in cards):
        ground = mix(ground, WHITE, 0.15)
    return _Colours(wall, ground, mix(wall, WHITE, 0.9), band)


def _front_picture(cover: Cover, theme: Theme) -> "Artwork | None":
    return theme.picture("box-front", cover.back_place, "back")


def _fit_title(
    cover: Cover,
    size: float,
    ground: str,
    room: Shape,
    colours: _Colours,
    theme: Theme,
    cut: bool = True,
) -> Picture:
    """Return the title, as the user's picture or in type of at most `size` points."""
    if theme.title_picture and room.height >= _MIN_PICTURE_HEIGHT:
        title = theme.title_picture.on(ground, colours.band)
        return Picture(*title.plaque_within(room).size, partial(title.draw, room=room))
    text = fit(cover.title, theme.heading(size, colours.title_on(ground)), room, cut=cut)
    return Picture(text.width, text.height, text.draw_centred)


def _top_centre(panel: Panel) -> Point:
    return panel.x + panel.width / 2, panel.y


def _draw_front(
    pen: Pen, size: Shape, notch: float, cover: Cover, colours: _Colours, theme: Theme
) -> None:
    """Draw the title, the cards or a picture, and a band, from the middle of the top edge."""
    unit, width = size.short_side / _DESIGN_WIDTH, size.width - 2 * _MARGIN
    picture = _front_picture(cover, theme)
    is_box_art = "box-front" in theme.pictures  # Otherwise any picture is borrowed from the backs.
    logo_room = Shape(20 * unit, 9 * unit)
    # Without a logo, a negative width cancels the gap beside it.
    plaque = theme.logo.plaque_within(logo_room) if theme.logo else Shape(-_MARGIN / 2, 0)
    facts = _fit_facts(cover, width - plaque.width - _MARGIN / 2, unit, theme)
    foot = size.height - max(facts.height, plaque.height) - 3 * unit
    if picture:
        area = size if is_box_art else Shape(size.width, foot)
        with pen.at(0, area.height / 2):
            picture.draw(pen, area, _PICTURE_BLEED)
        # The picture leads, so the title joins the band.
        room = Shape(width - 4, 0.17 * size.height)
        title = _fit_title(cover, 36 * unit, colours.band, room, colours, theme, cut=False)
        art_foot = foot - title.height - 2 * unit
        title_top = art_foot + 2 * unit
    else:
        room = Shape(width, 0.27 * size.height)
        title = _fit_title(cover, 36 * unit, colours.ground, room, colours, theme, cut=False)
        title_top, art_foot = notch + 0.8 * unit, foot
        head = title_top + title.height + unit
        if not theme.title_picture:  # Rays would be cut off by its plaque.
            tint = mix(colours.ground, WHITE, 0.45 if theme.light else 0.14)
            _draw_rays(pen, (0, (head + foot) / 2 + 4 * unit), size, tint)
        _draw_cards(pen, cover.front, Shape(1.02 * size.width, 1.1 * (foot - head)), head, foot)
    if picture and is_box_art and picture.fit == "card":  # The designer has drawn the whole panel.
        art_foot = size.height
    else:
        pen.paint(paths.rectangle(-size.width, art_foot, 2 * size.width, size.height), colours.band)
        with pen.at(0, title_top + title.height / 2):
            title.draw(pen)
        middle = (foot + size.height) / 2
        facts.draw_centred(pen, (plaque.width + _MARGIN / 2) / 2, middle)
        if logo := theme.logo:
            with pen.at((plaque.width - width) / 2 - _MARGIN / 4, middle):
                logo.on(colours.band).draw(pen, logo_room)
    if cover.letter:
        with pen.at(size.width / 2 - _MARGIN / 2 - 9.5 * unit, art_foot - 11.1 * unit):
            _draw_letter(pen, cover.letter, 9 * unit, colours.wall, theme)


def _fit_facts(cover: Cover, width: float, unit: float, theme: Theme) -> Paragraph:
    text = f"{cover.name}  ·  {cover.facts}" if _is_retitled(cover, theme) else cover.facts
    # A line ends only between two facts.
    text = " · ".join("\N{NO-BREAK SPACE}".join(fact.split()) for fact in text.split("·"))
    style = theme.text_style(max(7.5 * unit, SMALLEST), WHITE, STRONG)
    facts = fit(text, style, Shape(width, (10 if theme.logo else 6.8) * max(unit, 1)))
    return facts._replace(lines=[line.strip("· ") for line in facts.lines])


def _is_retitled(cover: Cover, theme: Theme) -> bool:
    return cover.title != cover.name or theme.title_picture is not None


def _draw_rays(pen: Pen, centre: Point, size: Shape, colour: str) -> None:
    step = 360 / _RAYS
    rays = (
        paths.sector(2 * size.long_side, step * ray, step * (ray + 0.5)) for ray in range(_RAYS)
    )
    with pen.at(*centre):
        pen.paint(paths.joined(rays), colour)


def _draw_cards(pen: Pen, art: Picture, room: Shape, head: float, foot: float) -> None:
    """Draw the cards as large as the front is wide. Their feet may go behind the band."""
    scale = art.shape.scale_to_fit(room)
    with pen.at(0, max(head + scale * art.height / 2, (head + foot) / 2), scale=scale):
        art.draw(pen)


def _draw_letter(pen: Pen, letter: str, radius: float, colour: str, theme: Theme) -> None:
    pen.paint(paths.circle(0, 0, radius), colour, Stroke(WHITE, radius / 9))
    style = theme.text_style(5.2 * radius, theme.ink_on(colour), DISPLAY)
    style = style.fitted(letter, 1.4 * radius)
    pen.text(0, style.cap_height / 2, letter, style, "centre")


def _draw_back(
    pen: Pen, size: Shape, cover: Cover, cards: int, colours: _Colours, theme: Theme
) -> None:
    """Draw the description, a picture of play and the contents, from the top edge's middle."""
    unit, width = size.short_side / _DESIGN_WIDTH, size.width - 2 * _MARGIN
    ink, small = theme.page_ink, max(SMALLEST, 6 * unit)
    picture = theme.picture("box-back")
    title = _fit_title(
        cover, 17 * unit, colours.paper, Shape(width, 0.14 * size.height), colours, theme
    )
    body = theme.text_style(max(8 * unit * (size.height / size.width) ** 0.6, small), ink)
    contents = f"{theme.words.pluralise('cards', cards)}  ·  {cover.small_print}"
    foot = fit(contents, theme.text_style(small, ink), Shape(width, 0.3 * size.height))
    top = _MARGIN + title.height + unit
    foot_top = size.height - 2 * unit - foot.height
    room = Shape(width, min(0.27 * size.height, foot_top - top - 2.2 * unit))
    about = fit(cover.about if room.height > 2.5 else "", body, room)
    about_top = foot_top - about.height - 2.2 * unit
    is_whole = picture and picture.fit == "card"  # It then keeps only the credit.
    if picture:
        with pen.at(0, size.height / 2):
            picture.draw(pen, size, _PICTURE_BLEED)
        plate = (foot_top if is_whole else about_top) - 1.5 * unit
        pen.paint(paths.rectangle(-size.width / 2, plate, size.width, size.height), colours.paper)
    else:
        with pen.at(0, _MARGIN + title.height / 2):
            title.draw(pen)
        room = Shape(width, about_top - top - unit)
        if room.height > 0.12 * size.height:
            cover.play.draw_within(pen, 0, top + room.height / 2, room)
    if not is_whole:
        about.draw(pen, 0, about_top, "centre")
        rule = paths.line((-width / 2, foot_top - unit), (width / 2, foot_top - unit))
        pen.paint(rule, stroke=Stroke(colours.wall, 0.3))
    foot.draw(pen, 0, foot_top, "centre")


def _draw_side(pen: Pen, size: Shape, cover: Cover, colours: _Colours, theme: Theme) -> None:
    """Draw round the origin the title, any letter beside it, and on a deep box the frieze."""
    ink, room, x = colours.title_on(colours.wall), Shape(size.width - 5, size.height - 0.8), 0.0
    if cover.letter:
        radius = min(0.4 * size.height, size.width / 9)
        with pen.at(room.width / 2 - radius):
            _draw_letter(pen, cover.letter, radius, colours.band, theme)
        room, x = room._replace(width=room.width - 2 * radius - 1.5), -radius - 0.75
    below = 0.0
    if size.height >= _MIN_FRIEZE_DEPTH:
        below = min(0.3 * size.height, 0.6 * room.width * cover.frieze.height / cover.frieze.width)
        room = room._replace(height=room.height - below - 2.2)
    title = _fit_title(cover, min(22, 2.3 * room.height), colours.wall, room, colours, theme)
    with pen.at(x, -(below + 0.6) / 2 if below else 0):
        title.draw(pen)
    if not below:
        return
    if not _is_retitled(cover, theme):
        width, height, draw, _ = cover.frieze
        with pen.at(x, (title.height + 0.8) / 2, scale=below / height):
            pen.paint(paths.centred(width, height, height / 2), theme.palette["background"])
            draw(pen)
    else:  # A shelf of one edition's boxes must still tell its games apart.
        style = theme.text_style(max(SMALLEST, 1.7 * below), ink, STRONG)
        name = fit(cover.name, style, Shape(room.width, below + 1))
        name.draw_centred(pen, x, (title.height + 0.8) / 2)
