"""What is printed on a box. What is tucked away or glued stays bare, so that glue holds."""

from typing import NamedTuple

from deckgen.core.colours import WHITE, contrast, legible, mix
from deckgen.core.sizes import Shape
from deckgen.draw import paths
from deckgen.draw.paths import Point
from deckgen.draw.pen import Pen, Stroke
from deckgen.press.blocks import Picture
from deckgen.press.box_net import Net, Panel
from deckgen.press.content import Cover
from deckgen.text.fonts import DISPLAY, STRONG
from deckgen.text.paragraphs import Paragraph, fit, set_parts
from deckgen.text.typeface import SMALLEST
from deckgen.theme.theme import Theme

_DESIGN_WIDTH = 65.0  # The art is designed for a panel this wide, and scaled from there.
_MARGIN = 3.6
_RAYS = 28
_MIN_FRIEZE_DEPTH = 13.0  # For a side to have two rows.


class _Colours(NamedTuple):
    """A box's colours: `ground` for the front, `paper` for the back, `band` at their foot."""

    wall: str
    ground: str
    paper: str
    band: str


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
    # The front's top is a cut, so its art runs on into the bleed there.
    with (
        pen.clip(paths.rectangle(front.x, front.y - bleed, front.width, front.height + bleed)),
        pen.at(*_top_centre(front)),
    ):
        _draw_front(pen, Shape(front.width, front.height), notch, cover, colours, theme)
    with pen.at(*_top_centre(back)):
        _draw_back(pen, Shape(back.width, back.height), cover, cards, colours, theme)
    for name, turn in (("left", 90), ("right", -90), ("lid", 180), ("base", 0)):
        panel = net.panels[name]
        size = Shape(panel.height, panel.width) if turn % 180 else Shape(panel.width, panel.height)
        with pen.at(panel.x + panel.width / 2, panel.y + panel.height / 2, turn):
            _draw_side(pen, size, cover, colours, theme)


def _choose_colours(cover: Cover, theme: Theme) -> _Colours:
    """Keep the front's colour far from the cards' backs and faces, so that they stand out."""
    ground = mix(cover.colour, WHITE, 0.8) if theme.light else cover.colour
    cards = [theme.palette[role] for role in ("back-ground", "background")]
    while any(contrast(card, WHITE) > 4 and contrast(card, ground) < 2.6 for card in cards):
        ground = mix(ground, WHITE, 0.15)
    return _Colours(cover.colour, ground, mix(cover.colour, WHITE, 0.9), theme.accent)


def _top_centre(panel: Panel) -> Point:
    return panel.x + panel.width / 2, panel.y


def _draw_front(
    pen: Pen, size: Shape, notch: float, cover: Cover, colours: _Colours, theme: Theme
) -> None:
    """Draw the title, the cards and a band of facts, from the middle of the top edge."""
    unit, width = size.short_side / _DESIGN_WIDTH, size.width - 2 * _MARGIN
    facts = _fit_facts(cover, width, unit, theme)
    foot = size.height - facts.height - 3 * unit
    on_picture = theme.back_picture is not None
    ink = WHITE if on_picture else legible(colours.ground, colours.band, WHITE, ratio=4.2)
    room = Shape(width - 4 * on_picture, (0.19 if on_picture else 0.27) * size.height)
    title = fit(cover.title, theme.heading(36 * unit, ink), room, cut=False)
    if theme.back_picture:
        with pen.at(0, foot / 2):
            theme.back_picture.draw(pen, Shape(size.width, foot), 4)
        top = foot - title.height - 3 * unit  # The picture leads, so the title joins the band.
        pen.paint(paths.rectangle(-size.width / 2, top, size.width, size.height), colours.band)
        title.draw(pen, 0, top + 2.4 * unit, "centre")
        art_foot = top
    else:
        top = notch + 0.8 * unit
        head, art_foot = top + title.height + unit, foot
        tint = mix(colours.ground, WHITE, 0.45 if theme.light else 0.14)
        _draw_rays(pen, (0, (head + foot) / 2 + 4 * unit), size, tint)
        _draw_cards(pen, cover.front, Shape(1.02 * size.width, 1.1 * (foot - head)), head, foot)
        title.draw(pen, 0, top, "centre")
    pen.paint(paths.rectangle(-size.width / 2, foot, size.width, size.height), colours.band)
    facts.draw(pen, 0, foot + 1.4 * unit, "centre")
    _draw_badges(
        pen, size.width / 2 - _MARGIN / 2, art_foot - 1.6 * unit, unit, cover, colours, theme
    )


def _fit_facts(cover: Cover, width: float, unit: float, theme: Theme) -> Paragraph:
    text = cover.facts if cover.title == cover.name else f"{cover.name}  ·  {cover.facts}"
    # A line ends only between two facts.
    text = " · ".join("\N{NO-BREAK SPACE}".join(fact.split()) for fact in text.split("·"))
    style = theme.text_style(max(7.5 * unit, SMALLEST), WHITE, STRONG)
    facts = fit(text, style, Shape(width, 6.8 * max(unit, 1)))
    return facts._replace(lines=[line.strip("· ") for line in facts.lines])


def _draw_rays(pen: Pen, centre: Point, size: Shape, colour: str) -> None:
    step = 360 / _RAYS
    rays = (
        paths.sector(2 * size.long_side, step * ray, step * (ray + 0.5)) for ray in range(_RAYS)
    )
    with pen.at(*centre):
        pen.paint(paths.joined(rays), colour)


def _draw_cards(pen: Pen, art: Picture, room: Shape, head: float, foot: float) -> None:
    """Draw the cards as large as the front is wide. Their feet may go behind the band."""
    scale = Shape(art.width, art.height).scale_to_fit(room)
    with pen.at(0, max(head + scale * art.height / 2, (head + foot) / 2), scale=scale):
        art.draw(pen)


def _draw_badges(
    pen: Pen, edge: float, foot: float, unit: float, cover: Cover, colours: _Colours, theme: Theme
) -> None:
    """Draw any logo in the lower left corner, and any set's letter in the lower right."""
    if logo := theme.logo:
        room = Shape(22 * unit, 11 * unit)
        plaque = logo.plaque_within(room)
        with pen.at(plaque.width / 2 - edge, foot - plaque.height / 2):
            border = paths.centred(*plaque.inset(-0.35).size, 2.6 * unit)
            pen.paint(border, colours.band if logo.ground == WHITE else WHITE)
            logo.draw(pen, room)
    if cover.letter:
        with pen.at(edge - 9.5 * unit, foot - 9.5 * unit):
            _draw_letter(pen, cover.letter, 9 * unit, colours.wall, theme)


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
    heading = theme.heading(17 * unit, colours.band)
    title = fit(cover.title, heading, Shape(width, 0.14 * size.height))
    body = theme.text_style(max(8 * unit * (size.height / size.width) ** 0.6, small), ink)
    contents = f"{theme.words.pluralise('cards', cards)}  ·  {cover.small_print}"
    foot = fit(contents, theme.text_style(small, ink), Shape(width, 0.3 * size.height))
    command = set_parts(cover.command, theme.text_style(small, mix(ink, colours.paper, 0.3)), width)
    top, bottom = _MARGIN + title.height + unit, size.height - 2 * unit - command.height
    command.draw(pen, 0, bottom, "centre")
    bottom -= foot.height
    about = fit(cover.about, body, Shape(width, min(0.27 * size.height, bottom - top - 2.2 * unit)))
    title.draw(pen, 0, _MARGIN, "centre")
    foot.draw(pen, 0, bottom, "centre")
    rule = paths.line((-width / 2, bottom - unit), (width / 2, bottom - unit))
    pen.paint(rule, stroke=Stroke(colours.wall, 0.3))
    bottom -= about.height + 2.2 * unit
    about.draw(pen, 0, bottom, "centre")
    room = Shape(width, bottom - top - unit)
    if room.height > 0.12 * size.height:
        scale = Shape(cover.play.width, cover.play.height).scale_to_fit(room)
        with pen.at(0, top + room.height / 2, scale=scale):
            cover.play.draw(pen)


def _draw_side(pen: Pen, size: Shape, cover: Cover, colours: _Colours, theme: Theme) -> None:
    """Draw round the origin the title, any letter beside it, and on a deep box the frieze."""
    ink, room, x = theme.ink_on(colours.wall), Shape(size.width - 5, size.height - 0.8), 0.0
    if cover.letter:
        radius = min(0.4 * size.height, size.width / 9)
        with pen.at(room.width / 2 - radius):
            _draw_letter(pen, cover.letter, radius, colours.band, theme)
        room, x = room._replace(width=room.width - 2 * radius - 1.5), -radius - 0.75
    below = 0.0
    if size.height >= _MIN_FRIEZE_DEPTH:
        below = min(0.3 * size.height, 0.6 * room.width * cover.frieze.height / cover.frieze.width)
        room = room._replace(height=room.height - below - 2.2)
    title = fit(cover.title, theme.heading(min(22, 2.3 * room.height), ink), room)
    title.draw_centred(pen, x, -(below + 0.6) / 2 if below else 0)
    if not below:
        return
    if cover.title == cover.name:
        width, height, draw, _ = cover.frieze
        with pen.at(x, (title.height + 0.8) / 2, scale=below / height):
            pen.paint(paths.centred(width, height, height / 2), theme.palette["background"])
            draw(pen)
    else:  # A shelf of one edition's boxes must still tell its games apart.
        style = theme.text_style(max(SMALLEST, 1.7 * below), ink, STRONG)
        name = fit(cover.name, style, Shape(room.width, below + 1))
        name.draw_centred(pen, x, (title.height + 0.8) / 2)
