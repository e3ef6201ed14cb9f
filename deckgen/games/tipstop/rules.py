"""The rules sheets and boxes of Tip and Stop."""

from collections import Counter
from functools import partial

from deckgen.core.colours import SLOTS
from deckgen.core.shapes import POKER
from deckgen.draw import paths
from deckgen.draw.fonts import DISPLAY, HEAVY
from deckgen.draw.pen import Pen, Stroke
from deckgen.draw.sides import draw_as_picture
from deckgen.games.figures import Heap, banner, fan, frieze, house_rules, pile, section, table
from deckgen.games.game import Pack
from deckgen.games.tipstop.backs import number_back, token
from deckgen.games.tipstop.decks import COPIES, HIGHEST, Card
from deckgen.games.tipstop.examples import EXAMPLES, Example, goal_of, verified_cards
from deckgen.games.tipstop.expression import pretty
from deckgen.games.tipstop.faces import number_face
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
from deckgen.theme.theme import Theme
from deckgen.theme.words import BOLD

_SCALE = 0.3
_WIDTH, _HEIGHT = _SCALE * POKER.width, _SCALE * POKER.height


def rules(game: str, pack: Pack[Card], brief: bool) -> list[Block]:
    """`game` may be Tip for a pack of Stop."""
    theme, words = pack.theme, pack.theme.words
    tokens = words.counted("tokens", TOKENS[game])
    values = {"tokens": tokens, "penalty": PENALTY, "signs": words("signs")}
    set_up = section(words("rules.set-up"), words(f"{game}.set-up", **values))
    play: list[Block] = [
        Heading(words(f"{game}.play-heading")),
        Items(words.each(f"{game}.play", **values), numbered=True),
    ]
    if game == "tip":
        play.append(Text(words("tip.tidy")))
    else:
        set_up += _stakes(theme)
        play += [Heading(words("stop.call-heading")), Items(words.each("stop.call", **values))]
    examples = [_example(game, each, pack) for each in EXAMPLES[game]]
    return [
        banner(game, theme.palette[f"back-{game}"], _hand(game, pack), pack),
        Columns([section(words("rules.contents"), _contents(game, pack, tokens)), set_up]),
        _table(game, pack),
        *play,
        *section(words("numbers.end-heading"), words(f"{game}.end")),
        Together(house_rules([*words.each(f"{game}.house"), words("numbers.fractions")], pack)),
        Heading(words("rules.examples")),
        *([Together(examples[2])] if brief else [Columns(examples, least=80, tinted=True)]),
        SmallPrint(words("numbers.credit")),
    ]


def cover(game: str, pack: Pack[Card]) -> Cover:
    theme, words = pack.theme, pack.theme.words
    name = words(f"{game}.title")

    def draw_sign(pen: Pen, index: int) -> None:
        colour = theme.palette[SLOTS[index]]
        style = theme.type(17, theme.ink_on(colour), DISPLAY)
        pen.paint(paths.circle(0, 0, 4), colour)
        pen.text(0, style.cap_height / 2, [*words("signs").split(), "="][index], style, "centre")

    return Cover(
        name,
        pack.title or name,
        words(f"{game}.facts"),
        words("numbers.credit"),
        theme.palette[f"back-{game}"],
        _hand(game, pack),
        fan([number_back(game, POKER, theme)] * 2, POKER),
        frieze(draw_sign),
    )


def _contents(game: str, pack: Pack[Card], tokens: str) -> str:
    words = pack.theme.words
    copies = Counter(card.number for card in pack.cards if card.number <= HIGHEST[game])
    cards = words.counted("cards", copies.total())
    key = "five-each" if set(copies.values()) == {COPIES} else "numbered"
    parts = [
        words(f"numbers.{key}", cards=cards, highest=max(copies, default=HIGHEST[game])),
        words("numbers.contents", tokens=tokens),
    ]
    if pack.game.name != game:
        parts.insert(0, words("numbers.shared"))
    return " ".join(parts)


def _table(game: str, pack: Pack[Card]) -> Block:
    theme, words = pack.theme, pack.theme.words
    hand = fan([number_face(number, POKER, theme) for number in (2, 4, 9)], POKER)

    def draw_hand(pen: Pen) -> None:
        with pen.at(scale=25 / hand.width):
            hand.draw(pen)

    def draw_tokens(pen: Pen) -> None:
        for x, y, turn in ((-4, 3.5, 12), (4.5, 3, -8), (0, -4, 25)):
            with pen.at(x, y, turn, scale=0.55):
                token(theme).front.draw(pen)

    return table(
        [
            Heap(
                words("numbers.draw-pile"),
                pile(number_back(pack.game.name, POKER, theme), POKER, 4),
            ),
            Heap(words(f"{game}.number"), pile(number_face(8, POKER, theme), POKER)),
            Heap(words(f"{game}.tokens"), draw_tokens),
            Heap(words("numbers.hand"), draw_hand),
        ]
    )


def _hand(game: str, pack: Pack[Card]) -> Picture:
    highest = HIGHEST[game]
    return fan([number_face(number, POKER, pack.theme) for number in (1, 3, highest)], POKER)


def _example(game: str, example: Example, pack: Pack[Card]) -> list[Block]:
    words, used = pack.theme.words, verified_cards(game, example)
    blocks: list[Block] = [
        Custom(4, partial(_draw_labels, game)),
        Picture(4 * _WIDTH + 8, _HEIGHT, partial(_draw_example, game, example, used, pack)),
        Text(words(f"{game}.examples.{example.key}", penalty=PENALTY)),
    ]
    if used:
        won = words(f"{game}.result", tokens=words.counted("tokens", len(used)), highest=max(used))
        calculation = f"{pretty(example.expression, words('signs'))} = {goal_of(game, example)}"
        blocks.append(Text(f"{BOLD}{calculation}{BOLD} → {won}"))
    return blocks


def _draw_labels(game: str, pen: Pen, frame: Frame) -> None:
    words, style = frame.theme.words, frame.theme.type(9, frame.theme.page_ink, HEAVY)
    number, hand = words(f"{game}.number"), words("numbers.hand")
    style = style.fitted(f"{number}  {hand}", frame.width)
    spare = max(0, frame.width - 4 * _WIDTH - 8) / 2
    pen.text(spare, 3.6, number, style)
    pen.text(frame.width - spare, 3.6, hand, style, "right")


def _draw_example(
    game: str, example: Example, used: tuple[int, ...], pack: Pack[Card], pen: Pen
) -> None:
    """The number to work from, and the hand. Cards that a hit leaves over are faded."""
    theme = pack.theme

    def draw_card(pen: Pen, number: int, x: float) -> None:
        with pen.at(x, 0, scale=_SCALE):
            draw_as_picture(pen, number_face(number, POKER, theme), POKER)

    left, step = -1.5 * _WIDTH - 4, _WIDTH + 1
    if game == "tip":
        draw_card(pen, example.number, left)
    else:
        pen.paint(paths.circle(left, 0, _WIDTH / 2), theme.page_ink)
        style = theme.type(24, WHITE, DISPLAY)
        pen.text(left, style.cap_height / 2, str(example.number), style, "centre")
    for index, number in enumerate(example.hand, 1):
        left_over = used and number not in used
        draw_card(pen.recoloured(_faded) if left_over else pen, number, left + 5 + index * step)


def _faded(colour: str) -> str:
    return mix(colour, WHITE, 0.68)


def _stakes(theme: Theme) -> list[Block]:
    """The number of players, above the stake for each."""

    def draw(pen: Pen, frame: Frame) -> None:
        pitch = frame.width / len(STAKES)
        rule = paths.line((0, 5.4), (frame.width, 5.4))
        pen.paint(rule, stroke=Stroke(mix(frame.accent, WHITE, 0.7), 0.25))
        plain = frame.body.fitted("100", pitch)
        for baseline, values, style in (
            (4, STAKES.keys(), plain),
            (9.4, STAKES.values(), plain._replace(weight=HEAVY)),
        ):
            for column, value in enumerate(values):
                pen.text((column + 0.5) * pitch, baseline, str(value), style, "centre")

    return [Together([Text(theme.words("stop.stakes")), Custom(11, draw)])]
