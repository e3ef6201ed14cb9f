"""Point Up's rules sheet and box."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cache, partial

from deckgen.core.colours import SLOTS
from deckgen.core.errors import DeckgenError
from deckgen.core.shapes import ROUND, SQUARE, Shape
from deckgen.draw import paths
from deckgen.draw.fonts import DISPLAY
from deckgen.draw.pen import Pen, Stroke
from deckgen.draw.sides import Side, draw_as_picture
from deckgen.games.figures import banner, fan, house_rules, section
from deckgen.games.game import Pack
from deckgen.games.pointup.audit import audit, solve
from deckgen.games.pointup.backs import draw_arrow, task_back
from deckgen.games.pointup.cards import PUZZLE_DECKS, TASKS, Card
from deckgen.games.pointup.deal import deal
from deckgen.games.pointup.faces import SYMBOLS, draw_circle, draw_deck_mark, puzzle_face
from deckgen.games.pointup.geometry import lay_out
from deckgen.press.blocks import (
    Block,
    Columns,
    Custom,
    Frame,
    Heading,
    Items,
    Picture,
    SmallPrint,
    Text,
)
from deckgen.press.box import Cover
from deckgen.theme.theme import Theme

# A seed of their own, so that the examples spoil no card of the deck.
_EXAMPLE_SEED = "the rules' examples"


def rules(pack: Pack[Card], printing: Sequence[Block]) -> list[Block]:
    words = pack.theme.words
    easiest = _easiest(pack)
    cards = words.counted("cards", sum(pack.counts.values()))
    set_up = words(
        "point-up.set-up",
        deck=words(f"point-up.deck.{easiest}"),
        cards=words.counted("cards", pack.counts[easiest]),
    )
    before = [
        *section(words("rules.contents"), words("point-up.contents", cards=cards)),
        *section(words("rules.set-up"), set_up),
        _table(pack),
    ]
    play: list[Block] = [
        Heading(words("point-up.play-heading")),
        Items(words.each("point-up.play"), numbered=True),
        *section(words("rules.end"), words("point-up.end")),
    ]
    tasks = [_task(task, card, pack) for task, card in zip(TASKS, examples(easiest), strict=True)]
    return [
        banner("point-up", _banner_art(pack), pack),
        Columns([before, play]),
        Heading(words("point-up.tasks-heading")),
        Columns(tasks, least=40, tinted=True),
        *section(words("point-up.decks-heading"), words("point-up.decks")),
        Columns([_deck(name, pack) for name in PUZZLE_DECKS], least=27, tinted=True),
        Columns(
            [
                section(words("point-up.penalty-heading"), words("point-up.penalty")),
                house_rules(words.each("point-up.house"), pack),
            ]
        ),
        *_colour_key(pack),
        *printing,
        SmallPrint(words("point-up.credit")),
    ]


def cover(pack: Pack[Card]) -> Cover:
    words, shape = pack.theme.words, _shown_shape(pack)
    backs = fan([task_back(task, shape, pack.theme) for task in TASKS], shape)
    front = fan([task_back("two", shape, pack.theme), _sample_face(pack)], shape)
    name = words("point-up.title")
    return Cover(
        name, pack.title or name, words("point-up.facts"), words("point-up.credit"), front, backs
    )


@cache
def examples(deck: str) -> list[Card]:
    """One card for each task, with the answers that the audit found."""
    cards = list(deal(PUZZLE_DECKS[deck], _EXAMPLE_SEED, len(TASKS), "normal"))
    if faults := [fault for card in cards for fault in audit(card, SQUARE)]:
        raise DeckgenError(f"An example in the rules is illegal: {faults[0]}. Use --no-rules.")
    return [card._replace(answers=solve(card, SQUARE)) for card in cards]


def _easiest(pack: Pack[Card]) -> str:
    return min(pack.counts, key=lambda deck: PUZZLE_DECKS[deck].rank)


def _shown_shape(pack: Pack[Card]) -> Shape:
    return ROUND if pack.shape.round else SQUARE


def _sample_face(pack: Pack[Card]) -> Side:
    card = examples(_easiest(pack))[1]
    return puzzle_face(card, _shown_shape(pack), pack.theme, labelled=False)


def _banner_art(pack: Pack[Card]) -> Picture:
    shape, theme = _shown_shape(pack), pack.theme
    face = _sample_face(pack)
    return fan([task_back("none", shape, theme), task_back("two", shape, theme), face], shape)


def _table(pack: Pack[Card]) -> Picture:
    """The pile with its task, and the turned card beside it."""
    shape, theme = _shown_shape(pack), pack.theme
    face = _sample_face(pack)
    style = theme.type(9, theme.page_ink)

    def draw(pen: Pen) -> None:
        for x, key, side, depth in (
            (-15, "pile", task_back("two", shape, theme), 4),
            (15, "turned", face, 1),
        ):
            for layer in reversed(range(depth)):
                with pen.at(x + 0.45 * layer, 0.45 * layer - 2.8, scale=21 / shape.width):
                    draw_as_picture(pen, side, shape)
            pen.text(x, 12.7, pack.theme.words(f"point-up.{key}"), style, "centre")

    return Picture(58, 26.6, draw)


def _task(task: str, card: Card, pack: Pack[Card]) -> list[Block]:
    words, theme, shape = pack.theme.words, pack.theme, _shown_shape(pack)
    slot = card.answers.colour
    if task != "colour":
        slot = card.circles[getattr(card.answers, task)].colour
    count = Counter(circle.colour for circle in card.circles)[slot]
    name = words.colour(theme.palette.names[slot])
    answer = words(f"point-up.{task}.answer", colour=name, count=count)

    def head(pen: Pen, frame: Frame) -> None:
        with pen.at(9, 9, scale=18 / shape.width):
            draw_as_picture(pen, task_back(task, shape, theme), shape)
        heading = words(f"point-up.{task}.name")
        style = theme.type(1.7 * frame.size, frame.accent, DISPLAY).fitted(
            heading, frame.width - 20.5
        )
        pen.text(20.5, 9 + style.cap_height / 2, heading, style)

    solved = partial(_draw_solved, task, card, shape, theme)
    return [
        Custom(18.5, head),
        Text(words(f"point-up.{task}.task")),
        Picture(shape.width + 1, shape.height, solved, scale=54 / shape.width),
        Text(answer),
    ]


def _draw_solved(task: str, card: Card, shape: Shape, theme: Theme, pen: Pen) -> None:
    """The face, with rings round the answer and arrows along the sight lines that matter."""
    draw_as_picture(pen, puzzle_face(card, shape, theme, labelled=False), shape)
    discs = lay_out(card, shape).discs
    weight = max(disc.radius for disc in discs) / 8
    for index, (disc, circle) in enumerate(zip(discs, card.circles, strict=True)):
        if task == "none" or (task == "two" and circle.points_at == card.answers.two):
            target = discs[circle.points_at]
            reach = math.dist(disc[:2], target[:2]) - target.radius
            with pen.at(disc.x, disc.y, turn=-disc.heading):
                draw_arrow(
                    pen,
                    0.45 * disc.radius,
                    reach - weight if task == "two" else reach,
                    0.75 * weight,
                    theme.ink,
                )
        if getattr(card.answers, task) in (index, circle.colour):
            ring = paths.circle(disc.x, disc.y, disc.radius + 0.65 * weight)
            pen.paint(ring, stroke=Stroke(theme.ink, 0.6 * weight))


def _deck(name: str, pack: Pack[Card]) -> list[Block]:
    words, shape = pack.theme.words, _shown_shape(pack)
    face = puzzle_face(examples(name)[0], shape, pack.theme, labelled=False)

    def mark(pen: Pen) -> None:
        with pen.at(-6, scale=2):
            draw_deck_mark(pen, name, pack.theme.page_ink)

    count = (
        [Text(words.counted("cards", pack.counts[name]), "centre")] if name in pack.counts else []
    )
    return [
        Picture(
            shape.width,
            shape.height,
            partial(draw_as_picture, side=face, shape=shape),
            34 / shape.width,
        ),
        Picture(12, 2, mark),
        Text(words(f"point-up.deck.{name}"), "centre"),
        *count,
    ]


def _colour_key(pack: Pack[Card]) -> list[Block]:
    words, theme = pack.theme.words, pack.theme

    def draw(slot: str, pen: Pen) -> None:
        pen.paint(paths.circle(0, 0, 7.5), theme.palette["background"])
        draw_circle(pen, (0, 0), 6.5, 0, slot, theme)

    cells: list[list[Block]] = []
    for slot in SLOTS:
        names = [theme.palette.names[slot]]
        if theme.palette.symbols:
            names.append(SYMBOLS[slot])
        label = " · ".join(words.colour(name) for name in dict.fromkeys(names))
        cells.append([Picture(15, 15, partial(draw, slot)), Text(label, "centre")])
    note = [words("point-up.symbols")] if theme.palette.symbols else []
    return [*section(words("point-up.colours-heading"), *note), Columns(cells, least=19)]
