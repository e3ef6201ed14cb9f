"""The rules sheets and boxes of Tip and Stop."""

from collections.abc import Sequence
from functools import partial

from deckgen.core.shapes import POKER
from deckgen.draw import paths
from deckgen.draw.fonts import DISPLAY, HEAVY
from deckgen.draw.pen import Pen, Stroke
from deckgen.draw.sides import draw_as_picture
from deckgen.games.figures import banner, fan, house_rules, section
from deckgen.games.game import Pack
from deckgen.games.tipstop.art import number_back, number_face
from deckgen.games.tipstop.decks import HIGHEST, Card
from deckgen.games.tipstop.examples import EXAMPLES, Example, goal_of, verified_cards
from deckgen.games.tipstop.expression import pretty
from deckgen.games.tipstop.tokens import PENALTY, STAKES, TOKENS
from deckgen.palette.tones import WHITE, mix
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
    Together,
)
from deckgen.press.box import Cover
from deckgen.theme.words import BOLD

_SCALE = 0.3  # Keeps the cards' corner indices at 9 pt.
_WIDTH, _HEIGHT = _SCALE * POKER.width, _SCALE * POKER.height
_LABEL = 4.5


def rules(game: str, pack: Pack[Card], printing: Sequence[Block]) -> list[Block]:
    words = pack.theme.words
    tokens = words.counted("tokens", TOKENS[game])
    cards = words.counted("cards", pack.counts[game])
    contents = words(
        "numbers.contents",
        cards=cards,
        highest=min(HIGHEST[game], pack.counts[game]),
        tokens=tokens,
    )
    house = [*words.each(f"{game}.house"), words("numbers.fractions")]
    set_up = section(words("rules.set-up"), words(f"{game}.set-up", tokens=tokens, penalty=PENALTY))
    play: list[Block] = [
        Heading(words(f"{game}.play-heading")),
        Items(words.each(f"{game}.play"), numbered=True),
    ]
    if game == "tip":
        play.append(Text(words("tip.tidy")))
    else:
        set_up.append(Custom(13, partial(_draw_stakes, pack)))
        play += [
            Heading(words("stop.call-heading")),
            Items(words.each("stop.call", penalty=PENALTY)),
        ]
    examples = [_example(game, each, pack) for each in EXAMPLES[game]]
    first = EXAMPLES[game][0]
    flag = "--target" if game == "tip" else "--call"
    command = " ".join(map(str, ("deckgen solve", game, flag, first.number, *first.hand)))
    return [
        banner(game, _hand(game, pack), pack),
        Columns([section(words("rules.contents"), contents, words("numbers.shared")), set_up]),
        *play,
        *section(words("numbers.end-heading"), words(f"{game}.end")),
        *house_rules(house, pack),
        *printing,
        Together([Heading(words("rules.examples")), Columns(examples, least=88, tinted=True)]),
        SmallPrint(words("numbers.referee", command=command)),
        SmallPrint(words("numbers.credit")),
    ]


def cover(game: str, pack: Pack[Card]) -> Cover:
    words = pack.theme.words
    backs = fan([number_back(game, POKER, pack.theme)] * 2, POKER)
    name = words(f"{game}.title")
    return Cover(
        name,
        pack.title or name,
        words(f"{game}.facts"),
        words("numbers.credit"),
        _hand(game, pack),
        backs,
    )


def _hand(game: str, pack: Pack[Card]) -> Picture:
    highest = HIGHEST[game]
    return fan([number_face(number, POKER, pack.theme) for number in (1, 3, highest)], POKER)


def _example(game: str, example: Example, pack: Pack[Card]) -> list[Block]:
    words, used = pack.theme.words, verified_cards(game, example)
    blocks: list[Block] = [
        Picture(
            4 * _WIDTH + 8, _HEIGHT + _LABEL, partial(_draw_example, game, example, used, pack)
        ),
        Text(words(f"{game}.examples.{example.key}", penalty=PENALTY)),
    ]
    if used:
        won = words(f"{game}.result", tokens=words.counted("tokens", len(used)), highest=max(used))
        calculation = f"{pretty(example.expression)} = {goal_of(game, example)}"
        blocks.append(Text(f"{BOLD}{calculation}{BOLD} → {won}"))
    return blocks


def _draw_example(
    game: str, example: Example, used: tuple[int, ...], pack: Pack[Card], pen: Pen
) -> None:
    """The number to work from, and the hand. Cards that a hit leaves over are faded."""
    theme = pack.theme

    def draw_card(pen: Pen, number: int, x: float) -> None:
        with pen.at(x, _LABEL / 2, scale=_SCALE):
            draw_as_picture(pen, number_face(number, POKER, theme), POKER)

    left, step = -1.5 * _WIDTH - 4, _WIDTH + 1
    label = theme.type(9, theme.page_ink, HEAVY)
    for x, key in ((left, f"{game}.number"), (left + 5 + 2 * step, "numbers.hand")):
        pen.text(x, 0.8 - _HEIGHT / 2, pack.theme.words(key), label, "centre")
    if game == "tip":
        draw_card(pen, example.number, left)
    else:
        pen.paint(paths.circle(left, _LABEL / 2, _WIDTH / 2), theme.page_ink)
        style = theme.type(24, WHITE, DISPLAY)
        pen.text(left, (_LABEL + style.cap_height) / 2, str(example.number), style, "centre")
    for index, number in enumerate(example.hand, 1):
        left_over = used and number not in used
        draw_card(pen.recoloured(_faded) if left_over else pen, number, left + 5 + index * step)


def _faded(colour: str) -> str:
    return mix(colour, WHITE, 0.68)


def _draw_stakes(pack: Pack[Card], pen: Pen, frame: Frame) -> None:
    first = 0.42 * frame.width
    pitch = (frame.width - first) / len(STAKES)
    rule = paths.line((0, 7.2), (frame.width, 7.2))
    pen.paint(rule, stroke=Stroke(mix(frame.accent, WHITE, 0.7), 0.25))
    for baseline, key, values, style in (
        (5.8, "players", STAKES.keys(), frame.body),
        (11.2, "stake", STAKES.values(), frame.body._replace(weight=HEAVY)),
    ):
        pen.text(0, baseline, pack.theme.words(f"stop.{key}"), style)
        for column, value in enumerate(values):
            pen.text(first + (column + 0.5) * pitch, baseline, str(value), style, "centre")
