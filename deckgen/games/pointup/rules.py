"""Point Up's rules sheet and box."""

import math
from dataclasses import replace
from functools import partial
from itertools import chain

from deckgen.core.colours import SLOTS
from deckgen.core.sizes import ROUND, SQUARE, Shape
from deckgen.draw.pen import Pen, Side, draw_as_picture
from deckgen.games.figures import (
    Pile,
    against_the_pile,
    banner,
    credit,
    fan,
    frieze,
    pile,
    section,
    span,
    splay,
    table,
    with_details,
)
from deckgen.games.game import Pack
from deckgen.games.pointup.art import draw_circle, draw_deck_mark, puzzle_face, task_back
from deckgen.games.pointup.cards import PUZZLE_DECKS, TASKS, PuzzleCard, answer_slot
from deckgen.games.pointup.examples import (
    draw_solved,
    example,
    pointing_diagram,
    slot_names,
    swatch,
)
from deckgen.press.blocks import (
    Beside,
    Block,
    Columns,
    Heading,
    Items,
    PageBreak,
    Picture,
    SmallPrint,
    Text,
    Titled,
    Together,
)
from deckgen.press.content import Cover

_STARTER = "9-equal"
_MOST_PLAYERS = 6
_CARDS_PER_PLAYER = 3
_CARDS_PER_MINUTE = 2  # The published game takes about 15 minutes with 30 cards.
_TIMED_CARDS_PER_MINUTE = 5  # Against the pile, which is beaten by solving half of them.


def rules(pack: Pack[PuzzleCard], brief: bool) -> list[Block]:
    """Return a page that is enough to play, a second with the rest, and any first deck's own."""
    first = [card for card in pack.cards if PUZZLE_DECKS[card.deck].is_first_deck]
    others = [card for card in pack.cards if not PUZZLE_DECKS[card.deck].is_first_deck]
    blocks: list[Block] = []
    if others:
        main = replace(pack, cards=others)
        blocks += [*_main_rules(main, brief), PageBreak(), *_further_rules(main, brief)]
    if first:
        blocks += [PageBreak(), *_first_rules(replace(pack, cards=first), brief)]
    return [*blocks, credit("point-up.credit", pack.theme.words)]


def _facts(pack: Pack[PuzzleCard]) -> dict[str, object]:
    """Return the players, age and minutes of a game with the deck that the rules start with."""
    deck = _easiest_deck(pack)
    cards = pack.counts[deck]
    minutes = max(2, round(cards / _CARDS_PER_MINUTE))
    return {
        "players": span(2, min(_MOST_PLAYERS, cards // _CARDS_PER_PLAYER)),
        "age": 4 if PUZZLE_DECKS[deck].is_first_deck else 6,
        "minutes": minutes if minutes < 10 else 5 * round(minutes / 5),
    }


def _opening(table: str, pack: Pack[PuzzleCard], brief: bool) -> list[Block]:
    """Return the banner, the goal, and how a circle points."""
    words, picture = pack.theme.words, pointing_diagram(pack.theme)
    art = fan(
        [*_sample_backs(pack), _sample_face(_teaching_deck(pack), pack)], _example_shape(pack)
    )
    top = banner(table, pack.theme.palette["back-none"], art, pack, brief, **_facts(pack))
    heading = Heading(words("point-up.idea-heading"))
    idea = Text(words("point-up.idea-scattered" if _is_scattered(pack) else "point-up.idea"))
    if brief:
        return [*top, Together([heading, picture, idea])]
    return [*top, Beside([heading, idea], picture, share=0.24)]


def _main_rules(pack: Pack[PuzzleCard], brief: bool) -> list[Block]:
    words, easiest = pack.theme.words, _easiest_deck(pack)
    set_up = [words("point-up.set-up-alone")]
    if len(pack.counts) > 1:
        set_up[0] = words(
            "point-up.set-up" if pack.theme.ids else "point-up.set-up-without-ids",
            deck=words(f"point-up.deck.{easiest}"),
            cards=words.pluralise("cards", pack.counts[easiest]),
            id=PUZZLE_DECKS[easiest].prefix,
        )
    if easiest != _STARTER:
        set_up.append(words("point-up.diamonds", deck=_STARTER))
    details = words.each("point-up.house")
    steps = with_details(words.each("point-up.play"), details[:3:2], (2, 3))
    before = [*section(words("rules.set-up"), *set_up), _round("two", "point-up.pile", pack)]
    play: list[Block] = [Heading(words("point-up.play-heading")), Items(steps, numbered=True)]
    end = section(words("rules.end"), " ".join((words("point-up.end"), *details[4:])))
    mixed = section(words("point-up.mixed-heading"), words("point-up.mixed"))
    answers = " ".join((words("point-up.exactly-one"), *details[1:2]))
    tasks = _tasks(words("point-up.tasks-heading"), answers, pack, brief)
    opening = _opening("point-up", pack, brief)
    return [*opening, Columns([before, play]), *tasks, Columns([end, mixed])]


def _first_rules(pack: Pack[PuzzleCard], brief: bool) -> list[Block]:
    """Return the first deck's rules: turns, one task to begin with, and no race."""
    words = pack.theme.words
    set_up = words("point-up.first.set-up", cards=words.pluralise("cards", len(pack.cards)))
    before = [*section(words("rules.set-up"), set_up), _round("none", "point-up.first.pile", pack)]
    play: list[Block] = [
        Heading(words("point-up.play-heading")),
        Items(words.each("point-up.first.play"), numbered=True),
        Text(words("point-up.first.end")),
    ]
    later = _tasks(
        words("point-up.first.later-heading"), words("point-up.first.later"), pack, brief
    )
    return [*_opening("point-up.first", pack, brief), Columns([before, play]), *later]


def _tasks(heading: str, text: str, pack: Pack[PuzzleCard], brief: bool) -> list[Block]:
    deck = _teaching_deck(pack)
    tasks = [_task_blocks(task, _example(deck, pack, task), pack, brief) for task in TASKS]
    if brief:
        return [Together([*section(heading, text), *tasks[0]]), *chain(*tasks[1:])]
    return [Together([*section(heading, text), Columns(tasks, least=44, tinted=True)])]


def _further_rules(pack: Pack[PuzzleCard], brief: bool) -> list[Block]:
    words = pack.theme.words
    timer = max(2, math.ceil(pack.counts[_easiest_deck(pack)] / _TIMED_CARDS_PER_MINUTE))
    penalty = " ".join((words("point-up.penalty"), *words.each("point-up.house")[3:4]))
    variants = [
        section(words("point-up.penalty-heading"), penalty),
        against_the_pile("point-up", words, minutes=timer),
    ]
    return [
        *_colour_key(pack),
        *(_decks_section(pack, brief) if len(pack.counts) > 1 else [] if brief else _trial(pack)),
        Columns(variants),
    ]


def _trial(pack: Pack[PuzzleCard]) -> list[Block]:
    """Show an unmarked card to practise on, with its three answers in small print."""
    words, shape = pack.theme.words, _example_shape(pack)
    card = _example(_teaching_deck(pack), pack, "trial")
    face = puzzle_face(card, shape, pack.theme, labelled=False)
    answers = {
        task: words.colour(pack.theme.palette.names[answer_slot(card, task)]) for task in TASKS
    }
    blocks = [
        *section(words("point-up.trial-heading"), words("point-up.trial")),
        SmallPrint(words("point-up.trial-answers", **answers)),
    ]
    return [Beside(blocks, Picture.of_card(face, shape), share=0.29)]


def cover(pack: Pack[PuzzleCard]) -> Cover:
    theme, shape = pack.theme, _example_shape(pack)
    name = theme.words("point-up.title")
    is_first = all(PUZZLE_DECKS[deck].is_first_deck for deck in pack.counts)
    task = "none" if is_first else "two"

    def draw_frieze_circle(pen: Pen, index: int) -> None:
        draw_circle(pen, (0, 0), 4, 0, SLOTS[index], theme)

    solved = partial(draw_solved, task, _example(_teaching_deck(pack), pack, task), shape, theme)

    def draw_play(pen: Pen) -> None:
        with pen.at(-0.56 * shape.width):
            for layer in (2, 1, 0):
                with pen.at(-1.2 * layer, 1.2 * layer, scale=0.9):
                    draw_as_picture(pen, task_back(task, shape, theme), shape)
        with pen.at(0.52 * shape.width):
            solved(pen)

    return Cover(
        name,
        pack.title or name,
        theme.words("point-up.facts", **_facts(pack)),
        theme.words("point-up.first.about" if is_first else "point-up.about"),
        theme.words("point-up.credit"),
        theme.palette["back-none"],
        splay(_sample_backs(pack), _sample_face(_easiest_deck(pack), pack), shape),
        Picture(2.12 * shape.width, shape.height + 1, draw_play),
        frieze(draw_frieze_circle),
    )


def _decks_section(pack: Pack[PuzzleCard], brief: bool) -> list[Block]:
    words, names = pack.theme.words, sorted(pack.counts, key=lambda deck: PUZZLE_DECKS[deck].rank)
    blocks = section(words("point-up.decks-heading"), words("point-up.decks"))
    if not brief:
        blocks.append(Columns([_deck_column(name, pack) for name in names], least=27, tinted=True))
    return [Together(blocks)]


def _is_scattered(pack: Pack[PuzzleCard]) -> bool:
    return any(card.radius for card in pack.cards)


def _example(deck: str, pack: Pack[PuzzleCard], task: str = "colour") -> PuzzleCard:
    return example(deck, _example_shape(pack), "scatter" if _is_scattered(pack) else "grid", task)


def _easiest_deck(pack: Pack[PuzzleCard]) -> str:
    return min(pack.counts, key=lambda deck: PUZZLE_DECKS[deck].rank)


def _example_shape(pack: Pack[PuzzleCard]) -> Shape:
    return ROUND if pack.shape.round else SQUARE


def _teaching_deck(pack: Pack[PuzzleCard]) -> str:
    """Return the deck for the pictures. With sixteen circles, the arrows would be a tangle."""
    return _easiest_deck(pack).replace("16-", "9-")


def _sample_face(deck: str, pack: Pack[PuzzleCard], task: str = "two") -> Side:
    card = _example(deck, pack, task)
    return puzzle_face(card, _example_shape(pack), pack.theme, labelled=False)


def _sample_backs(pack: Pack[PuzzleCard]) -> list[Side]:
    return [task_back(task, _example_shape(pack), pack.theme) for task in ("none", "two")]


def _round(task: str, pile_label: str, pack: Pack[PuzzleCard]) -> Block:
    """Show the pile, the card that was turned from it, and the answer that wins it."""
    shape, theme, deck = _example_shape(pack), pack.theme, _teaching_deck(pack)
    card = _example(deck, pack, task)
    answer = theme.words.colour(theme.palette.names[answer_slot(card, task)])
    solved = Side(theme.palette["background"], partial(draw_solved, task, card, shape, theme))
    return table(
        [
            Pile(theme.words(pile_label), pile(task_back(task, shape, theme), shape, 4)),
            Pile(theme.words("point-up.turned"), pile(_sample_face(deck, pack, task), shape)),
            Pile(theme.words("point-up.won", colour=answer), pile(solved, shape)),
        ]
    )


def _task_blocks(task: str, card: PuzzleCard, pack: Pack[PuzzleCard], brief: bool) -> list[Block]:
    """Show the task's back, and a card with its answer marked."""
    words, theme, shape = pack.theme.words, pack.theme, _example_shape(pack)
    slot = answer_slot(card, task)
    count = sum(circle.colour == slot for circle in card.circles)
    name = words.colour(theme.palette.names[slot])
    answer = words(f"point-up.{task}.answer", colour=name, count=count)
    back = Picture.of_card(
        task_back(task, shape, theme), shape, (11 if brief else 13) / shape.width
    )
    head = Titled(back, words(f"point-up.{task}.name"))
    solved = partial(draw_solved, task, card, shape, theme)
    picture = Picture(shape.width + 1, shape.height, solved, scale=35 / shape.width)
    what, below = [Text(words(f"point-up.{task}.task"))], Text(answer)
    if PUZZLE_DECKS[card.deck].is_first_deck:  # Nobody calls, so a caption is enough.
        what, below = [], Text(words(f"point-up.first.{task}"))
    if brief:
        return [Beside([head, *what, below], picture)]
    return [Together([head, *what]), picture, below]


def _deck_column(name: str, pack: Pack[PuzzleCard]) -> list[Block]:
    words, shape = pack.theme.words, _example_shape(pack)
    face = puzzle_face(_example(name, pack), shape, pack.theme, labelled=False)

    def draw_mark(pen: Pen) -> None:
        with pen.at(-6, scale=2):
            draw_deck_mark(pen, name, pack.theme.page_ink)

    return [
        Picture.of_card(face, shape, 30 / shape.width),
        Picture(12, 2, draw_mark),
        Text(words(f"point-up.deck.{name}"), "centre"),
        Text(words.pluralise("cards", pack.counts[name]), "centre"),
    ]


def _colour_key(pack: Pack[PuzzleCard]) -> list[Block]:
    words, theme = pack.theme.words, pack.theme
    cells: list[list[Block]] = [
        [swatch(slot, theme), Text(" · ".join(slot_names(slot, theme)), "centre")] for slot in SLOTS
    ]
    note = [words("point-up.symbols")] if theme.palette.symbols else []
    return [
        *section(words("point-up.colours-heading"), *note),
        Columns(cells, least=19 if theme.palette.symbols else 14),
    ]
