"""Draws Point Up's cards: faces of open circles, and the three task backs."""

from dataclasses import replace

from deckgen.core.colours import BLACK, SLOTS, WHITE, contrast, legible, mix
from deckgen.core.sizes import Shape
from deckgen.draw import paths
from deckgen.draw.pen import Pen, Side, Stroke
from deckgen.games.backdrop import EMBLEM, functional_back
from deckgen.games.figures import draw_set_letter
from deckgen.games.pointup.cards import PUZZLE_DECKS, PuzzleCard
from deckgen.games.pointup.geometry import OPENING, Label, lay_out, letter_box
from deckgen.games.pointup.task_colours import emblem_colours
from deckgen.text.fonts import DISPLAY, IDS
from deckgen.theme.theme import Theme

SYMBOLS = dict(zip(SLOTS, ("dot", "ring", "cross", "square", "clover"), strict=True))

_OUTLINE = 0.25
_BOLD_OUTLINE, _FIGURE_OUTLINE = 0.09, 0.045  # As shares of the radius.
_HOLE = 0.56  # A ring's hole, as a share of its radius.
_SMALLEST_SYMBOL = 0.26  # As a share of the radius.
_LOST_CONTRAST = 1.5
_DIAMONDS = 4
_PIP = 0.55
_ID_SIZE, _GAP = 6.2, 1.2

_RIM = 1.7
_HUB = 6.7  # The disc with the number.
_ORBIT, _CIRCLE = 13.2, 5.3
_ANGLES = range(0, 360, 60)


def puzzle_face(
    card: PuzzleCard, shape: Shape, theme: Theme, code: str = "", labelled: bool = True
) -> Side:
    def draw(pen: Pen) -> None:
        face = lay_out(card, shape)
        for disc, circle in zip(face.discs, card.circles, strict=True):
            draw_circle(pen, (disc.x, disc.y), disc.radius, disc.heading, circle.colour, theme)
        if labelled:
            with pen.layer("label"):
                _draw_label(pen, card, f"{card.id}  {code}".strip(), face.label, theme)
                if card.set:
                    left, top, right, bottom = letter_box(shape)
                    draw_set_letter(
                        pen, card.set, (left + right) / 2, bottom, bottom - top, theme.ink, theme
                    )

    return Side(theme.palette["background"], draw)


def draw_circle(
    pen: Pen, centre: paths.Point, radius: float, heading: float, slot: str, theme: Theme
) -> None:
    x, y = centre
    _place_body(
        pen, centre, radius, heading, theme.palette[slot], _edge(radius, slot, theme), theme
    )
    if not theme.palette.symbols:
        return
    # In a wedge, the only room is behind the opening. The symbol itself never turns.
    ahead, aside, size = (0.0, 0.0, 0.42) if theme.style == "ring" else (-0.5, 0.0, 0.38)
    if figure := theme.figure:
        ahead, aside, room = figure.clearing
        aside *= -1 if figure.lies_on_its_back(heading) else 1
        size = min(0.38, max(_SMALLEST_SYMBOL, 0.8 * room))
    for distance, angle in ((ahead, heading), (aside, heading + 90)):
        right, down = paths.polar(distance * radius, angle)
        x, y = x + right, y + down
    pen.stamp(_draw_symbol, size * radius, slot, theme, x=x, y=y)


def open_circle(radius: float, hole: float = 0) -> paths.Path:
    """Return the outline of a circle that opens to the right."""
    return paths.sector(radius, OPENING / 2, 360 - OPENING / 2, hole)


def draw_deck_mark(pen: Pen, deck: str, colour: str) -> None:
    """Draw four diamonds leading right from the origin, of which a harder deck fills more."""
    filled = PUZZLE_DECKS[deck].diamonds
    for step in range(_DIAMONDS):
        with pen.at((2.9 * step + 1.1) * _PIP):
            pen.paint(
                paths.star(2, _PIP, _PIP), colour if step < filled else None, Stroke(colour, 0.13)
            )


def _edge(radius: float, slot: str, theme: Theme) -> Stroke:
    if theme.large_print:
        return Stroke(theme.ink, _BOLD_OUTLINE * radius)
    if theme.palette.monochrome:
        return Stroke(theme.ink, 0.3)
    return Stroke(theme.edge(theme.palette[slot]), _OUTLINE)


def _place_body(
    pen: Pen,
    centre: paths.Point,
    radius: float,
    heading: float,
    colour: str,
    edge: Stroke | None,
    theme: Theme,
) -> None:
    x, y = centre
    is_flipped = bool(theme.figure and theme.figure.lies_on_its_back(heading))
    pen.stamp(_draw_body, radius, colour, edge, is_flipped, theme, x=x, y=y, turn=-heading)


def _draw_body(
    pen: Pen, radius: float, colour: str, edge: Stroke | None, is_flipped: bool, theme: Theme
) -> None:
    """Draw a circle or a figure. Its outline stays within the radius that the audit measured."""
    if theme.figure:
        theme.figure.draw(pen, radius, colour, _figure_edges(edge, theme), is_flipped)
    else:
        hole = _HOLE * radius if theme.style == "ring" else 0
        pen.paint(open_circle(radius - (edge.width / 2 if edge else 0), hole), colour, edge)


def _figure_edges(edge: Stroke | None, theme: Theme) -> dict[int, Stroke]:
    """Return the edges of the main colour, and of any other that is lost on the background."""
    if not (edge and theme.figure):
        return {}
    edge = edge._replace(width=_BOLD_OUTLINE if theme.large_print else _FIGURE_OUTLINE)
    lost = Stroke(theme.ink, _BOLD_OUTLINE)
    return {
        index: lost if index else edge
        for index, colour in enumerate(theme.figure.colours)
        if not index or contrast(colour, theme.palette["background"]) < _LOST_CONTRAST
    }


def _draw_symbol(pen: Pen, size: float, slot: str, theme: Theme) -> None:
    """Draw a symbol that a quarter turn leaves alike, so it cannot point and suits any seat."""
    colour = legible(theme.palette[slot], WHITE, BLACK, ratio=3.5)
    if theme.figure and theme.figure.clearing.radius < _SMALLEST_SYMBOL:
        pen.paint(paths.circle(0, 0, 1.2 * size), theme.palette[slot])
    elif theme.style == "ring" and not theme.figure:
        colour = theme.ink
    weight = 1.3 if theme.large_print else 1
    with pen.at(scale=size):
        match SYMBOLS[slot]:
            case "dot":
                pen.paint(paths.circle(0, 0, 0.64 * weight), colour)
            case "ring":
                pen.paint(paths.circle(0, 0, 0.74), stroke=Stroke(colour, 0.36 * weight))
            case "cross":
                bar = 0.58 * weight
                pen.paint(paths.joined((paths.centred(2, bar), paths.centred(bar, 2))), colour)
            case "square":
                pen.paint(paths.centred(1.15, 1.15), stroke=Stroke(colour, 0.34 * weight))
            case _:
                leaves = (
                    paths.circle(*paths.polar(0.66, turn), 0.38 * weight**0.5)
                    for turn in range(45, 360, 90)
                )
                pen.paint(paths.joined(leaves), colour)


def _draw_label(pen: Pen, card: PuzzleCard, text: str, box: Label, theme: Theme) -> None:
    """Draw the label at the foot of its box, in grey, so that it keeps out of the puzzle."""
    ink, mark_width = mix(theme.ink, theme.palette["background"], 0.3), 11 * _PIP
    style = theme.text_style(_ID_SIZE, ink, IDS).fitted(
        text, box.right - box.left - mark_width - _GAP
    )
    width = style.width(text) + _GAP if theme.ids else 0
    left, baseline = -(width + mark_width) / 2, box.bottom - 0.1
    if theme.ids:
        pen.text(left, baseline, text, style)
    pen.stamp(draw_deck_mark, card.deck, ink, x=left + width, y=baseline - style.cap_height / 2)


def task_back(task: str, shape: Shape, theme: Theme) -> Side:
    return functional_back(draw_emblem, task, shape, theme)


def draw_emblem(pen: Pen, task: str, theme: Theme) -> None:
    """Draw the task's emblem, within `EMBLEM` of the origin."""
    field, colour, dark = emblem_colours(task, theme)
    theme = replace(theme, style="wedge")  # At this size, rings would be too fine.
    if theme.palette.monochrome:
        colour = mix(colour, field, 0.3)  # So much solid black would waste toner.
    pen.paint(paths.circle(0, 0, EMBLEM), WHITE)  # It lifts the emblem off any ground or picture.
    pen.paint(paths.circle(0, 0, EMBLEM - 0.7 - _RIM / 2), field, Stroke(colour, _RIM))
    if task == "colour":
        _draw_majority(pen, field, dark, theme)
        return
    for angle in _ANGLES:
        if task == "none":
            _draw_pointer(pen, angle, angle, 1, colour, dark, theme)
        elif angle % 180 == 0:
            _draw_pointer(pen, angle, angle + 180, 1.1, colour, dark, theme)
        else:
            faded = pen.recoloured(_fade)
            _place_body(
                faded, paths.polar(_ORBIT, angle), 0.8 * _CIRCLE, angle, colour, None, theme
            )
    digit = "0" if task == "none" else "2"
    style = theme.text_style(42, field, DISPLAY).fitted(digit, 1.3 * _HUB)
    pen.paint(paths.circle(0, 0, _HUB), dark)
    pen.text(0, style.middle(digit), digit, style, "centre")


def _fade(colour: str) -> str:
    return mix(colour, WHITE, 0.75)


def draw_majority_sign(pen: Pen, colour: str) -> None:
    """Draw a small sign for the third task: three of a kind, within 2.6 mm of the origin."""
    dots = (paths.circle(*paths.polar(1.45, angle), 1.1) for angle in (-90, 30, 150))
    pen.paint(paths.joined(dots), colour)


def _draw_pointer(
    pen: Pen, angle: float, heading: float, scale: float, colour: str, dark: str, theme: Theme
) -> None:
    """Draw a circle on the emblem's orbit, with an arrowhead in its opening."""
    room = 0.9 if theme.figure else 0  # A figure steps back, or the arrowhead would be its beak.
    with pen.at(*paths.polar(_ORBIT, angle), scale=scale):
        _place_body(pen, paths.polar(-room, heading), _CIRCLE - room, heading, colour, None, theme)
        with pen.at(turn=-heading):
            pen.paint(paths.polygon((5.5, 0), (3.3, -1.25), (3.3, 1.25)), dark, Stroke(dark, 0.3))


def _draw_majority(pen: Pen, field: str, dark: str, theme: Theme) -> None:
    """Draw a crowned heap whose colour is to be found, above one circle of each colour."""
    for index, slot in enumerate(SLOTS):
        draw_circle(pen, paths.polar(14.4, 154 - 32 * index), 3.6, 0, slot, theme)
    heap = [(3.3 * step, -1.2 if step % 2 else -6.9) for step in range(-3, 4)]
    style = theme.text_style(16, dark, DISPLAY).fitted("?", 3.5)
    pen.paint(paths.joined(paths.circle(x, y, 3.9) for x, y in heap), dark)
    for x, y in heap:
        pen.paint(paths.circle(x, y, 2.9), field)
        pen.text(x, y + style.middle("?"), "?", style, "centre")
    with pen.at(0, -14.2, scale=1.25):
        tips = ((-3.3, -1.6), (0, -2.9), (3.3, -1.6))
        crown = (tips[0], (-1.5, 0.2), tips[1], (1.5, 0.2), tips[2], (2.5, 2.6), (-2.5, 2.6))
        pen.paint(paths.polygon(*crown), dark, Stroke(dark, 0.3))
        pen.paint(paths.joined(paths.circle(x, y, 0.7) for x, y in tips), dark)
