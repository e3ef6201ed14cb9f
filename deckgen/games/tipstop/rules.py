"""The rules sheets and boxes of Tip and Stop."""

from collections import Counter
from dataclasses import replace
from functools import partial

from deckgen.core.colours import SLOTS, WHITE, mix
from deckgen.core.sizes import POKER, Shape
from deckgen.draw import paths
from deckgen.draw.pen import Pen, Stroke
from deckgen.games.figures import (
    Pile,
    banner,
    fan,
    frieze,
    house_rules,
    pile,
    section,
    splay,
    table,
)
from deckgen.games.game import Pack
from deckgen.games.tipstop.art import number_back, number_face, token
from deckgen.games.tipstop.cards import COPIES, HIGHEST, PENALTY, STAKES, TOKENS, NumberCard
from deckgen.games.tipstop.examples import EASY_EXAMPLES, EXAMPLES, Example, goal_of, verify_example
from deckgen.games.tipstop.expression import pretty
from deckgen.games.tipstop.referee import EASY_STOP_LIMIT, STOP_LIMIT, stop_goal
from deckgen.games.tipstop.situations import (
    LABEL_HEIGHT,
    draw_labels,
    round_of_stop,
    situation,
    with_calculation,
)
from deckgen.press.blocks import (
    Block,
    Columns,
    Custom,
    Frame,
    Heading,
    Items,
    SmallPrint,
    Text,
    Together,
)
from deckgen.press.content import Cover
from deckgen.text.fonts import DISPLAY, HEAVY, IDS
from deckgen.text.paragraphs import fit, start_align
from deckgen.text.typeface import BOLD
from deckgen.text.words import Words
from deckgen.theme.theme import Theme


def rules(game: str, pack: Pack[NumberCard], brief: bool) -> list[Block]:
    """Return the rules of `game`, which may be Tip for a pack of Stop."""
    easy = pack.difficulty == "easy"
    words = pack.theme.words.variant("easy") if easy else pack.theme.words
    theme = replace(pack.theme, words=words) if easy else pack.theme
    pack = replace(pack, theme=theme)
    tokens = words.pluralise("tokens", TOKENS[game])
    values = {"tokens": tokens, **rule_values(words, easy)}
    young = rule_values(words, easy=True)
    contents = [
        *section(words("rules.contents"), _contents(game, pack, tokens)),
        _table(game, pack),
    ]
    set_up = section(words("rules.set-up"), words(f"{game}.set-up", **values))
    play: list[Block] = [
        Heading(words(f"{game}.play-heading")),
        Items(words.each(f"{game}.play", **values), numbered=True),
    ]
    if game == "tip":
        play.append(Text(words("tip.tidy")))
    else:
        set_up += _stakes(theme)
        play.append(_round_figure(pack))
        calls = words.each("stop.call", **values)
        # What a player must do stands on one side, and what follows from it on the other.
        halves = [[Items(half)] for half in (calls[:2], calls[2:]) if half]
        play += [Heading(words("stop.call-heading")), Columns(halves)]
    examples = [_example(game, each, pack) for each in (EASY_EXAMPLES if easy else EXAMPLES)[game]]
    art = fan([number_face(number, POKER, theme) for number in (1, 3, HIGHEST[game])], POKER)
    return [
        *banner(game, theme.palette[f"back-{game}"], art, pack, brief, **values),
        *([Text(words("numbers.easy"))] if easy else []),
        Columns([contents, set_up]),
        *play,
        *section(words("numbers.end-heading"), words(f"{game}.end")),
        Together(
            house_rules([*words.each(f"{game}.house", **values), words("numbers.fractions")], pack)
        ),
        *([] if easy else section(words("numbers.young-heading"), words(f"{game}.young", **young))),
        Heading(words("rules.examples")),
        *([Together(examples[2])] if brief else [Columns(examples, least=58, tinted=True)]),
        # In the leaflet, Tip follows Stop, whose credit covers both.
        *([] if brief and game != pack.game.name else [SmallPrint(words("numbers.credit"))]),
    ]


def rule_values(words: Words, easy: bool) -> dict[str, object]:
    return {
        "penalty": PENALTY,
        "brackets": "" if easy else words("numbers.brackets"),
        "signs": words("numbers.plus-and-minus")
        if easy
        else "\N{NO-BREAK SPACE}".join(words("signs").split()),
        "goal": stop_goal(easy),
        "limit": EASY_STOP_LIMIT if easy else STOP_LIMIT,
    }


def cover(game: str, pack: Pack[NumberCard]) -> Cover:
    theme, words = pack.theme, pack.theme.words
    easy = pack.difficulty == "easy"
    words = words.variant("easy") if easy else words
    name = " & ".join(words(f"{each}.title") for each in dict.fromkeys((game, "tip")))
    example = (EASY_EXAMPLES if easy else EXAMPLES)[game][1]

    def draw_sign(pen: Pen, index: int) -> None:
        colour = theme.palette[SLOTS[index]]
        style = theme.text_style(17, theme.ink_on(colour), DISPLAY)
        pen.paint(paths.circle(0, 0, 4), colour)
        sign = [*words("signs").split(), "="][index]
        pen.text(0, style.middle(sign), sign, style, "centre")

    return Cover(
        name,
        pack.title or name,
        words(f"{game}.facts"),
        words(f"{game}.about", **rule_values(words, easy)),
        words("numbers.credit"),
        theme.palette[f"back-{game}"],
        splay(
            [number_back(game, POKER, theme), number_face(3, POKER, theme)],
            number_face(HIGHEST[game] - 1, POKER, theme),
            POKER,
        ),
        with_calculation(
            situation(
                game, example.number, example.hand, verify_example(game, example, easy), theme
            ),
            _calculation(game, example, pack),
            theme,
        ),
        frieze(draw_sign),
    )


def _contents(game: str, pack: Pack[NumberCard], tokens: str) -> str:
    words = pack.theme.words
    copies = Counter(card.number for card in pack.cards if card.number <= HIGHEST[game])
    cards = words.pluralise("cards", copies.total())
    key = "five-each" if set(copies.values()) == {COPIES} else "numbered"
    parts = [
        words(f"numbers.{key}", cards=cards, highest=max(copies, default=HIGHEST[game])),
        words("numbers.contents", tokens=tokens),
    ]
    if pack.game.name != game:
        parts.insert(0, words("numbers.shared"))
    return " ".join(parts)


def _table(game: str, pack: Pack[NumberCard]) -> Block:
    theme, words = pack.theme, pack.theme.words
    hand = fan([number_face(number, POKER, theme) for number in (2, 4, 9)], POKER)

    def draw_hand(pen: Pen) -> None:
        with pen.at(scale=22 / hand.width):
            hand.draw(pen)

    def draw_tokens(pen: Pen) -> None:
        for x, y, turn in ((-4, 3.5, 12), (4.5, 3, -8), (0, -4, 25)):
            with pen.at(x, y, turn, scale=0.55):
                token(theme).front.draw(pen)

    return table(
        [
            Pile(
                words("numbers.draw-pile"),
                pile(number_back(pack.game.name, POKER, theme), POKER, 4),
            ),
            Pile(words(f"{game}.number"), pile(number_face(8, POKER, theme), POKER)),
            Pile(words(f"{game}.tokens"), draw_tokens),
            Pile(words("numbers.hand"), draw_hand),
        ]
    )


def _example(game: str, example: Example, pack: Pack[NumberCard]) -> list[Block]:
    words, easy = pack.theme.words, pack.difficulty == "easy"
    used = verify_example(game, example, easy)
    blocks: list[Block] = [
        Custom(LABEL_HEIGHT, partial(draw_labels, game)),
        situation(game, example.number, example.hand, used, pack.theme),
        Text(words(f"{game}.examples.{example.key}", **rule_values(words, easy))),
    ]
    if used:
        won = words(
            f"{game}.result", tokens=words.pluralise("tokens", len(used)), highest=max(used)
        )
        blocks.append(Text(f"{BOLD}{_calculation(game, example, pack)}{BOLD} {words.arrow} {won}"))
    return blocks


def _calculation(game: str, example: Example, pack: Pack[NumberCard]) -> str:
    goal = goal_of(game, example, pack.difficulty == "easy")
    return f"{pretty(example.expression, pack.theme.words('signs'))} = {goal}"


def _round_figure(pack: Pack[NumberCard]) -> Block:
    """Show three cards that add up to the call number of the first example."""
    easy, words = pack.difficulty == "easy", pack.theme.words
    example = (EASY_EXAMPLES if easy else EXAMPLES)["stop"][0]
    (card,) = verify_example("stop", example, easy)
    played = (8, 7, example.number - 15)
    picture = round_of_stop(played, card, _calculation("stop", example, pack), pack.theme)
    return Together(
        [picture, Text(words("stop.round", number=example.number, card=card), "centre")]
    )


def _stakes(theme: Theme) -> list[Block]:
    """Tabulate the number of players, above the stake for each."""
    words = theme.words

    def draw(pen: Pen, frame: Frame) -> None:
        label_width = 0.26 * frame.width
        pitch = (frame.width - label_width) / len(STAKES)
        rule = paths.line((0, 5.4), (frame.width, 5.4))
        pen.paint(rule, stroke=Stroke(mix(frame.accent, WHITE, 0.7), 0.25))
        plain = frame.body._replace(role=IDS).fitted("100", pitch)
        for middle, label, values, style in (
            (2.9, words("stop.players"), STAKES.keys(), plain),
            (8.1, words("stop.stake"), STAKES.values(), plain._replace(role=HEAVY)),
        ):
            fit(label, style, Shape(label_width - 1, 5.6)).draw_centred(
                pen, frame.across(0), middle, start_align(style)
            )
            for column, value in enumerate(values):
                x = frame.across(label_width + (column + 0.5) * pitch)
                pen.text(x, middle + style.cap_height / 2, str(value), style, "centre")

    return [Together([Text(words("stop.stakes")), Custom(11, draw)])]
