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
from deckgen.games.tipstop.art import number_back, number_face, token
from deckgen.games.tipstop.cards import (
    AGAINST_THE_PILE,
    CARDS_PER_PLAYER,
    COPIES,
    EASY_MINUTES,
    HIGHEST,
    MINUTES,
    MOST_PLAYERS,
    PENALTY,
    PILE_DEPTH,
    SHORT_STAKES,
    STAKES,
    TOKENS,
    NumberCard,
)
from deckgen.games.tipstop.examples import (
    EASY_EXAMPLES,
    EXAMPLES,
    TURN_OF_TIP,
    Example,
    goal_of,
    verify_example,
)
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
    PageBreak,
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
    art = fan([number_face(number, POKER, theme) for number in (1, 3, HIGHEST[game])], POKER)
    values = rule_values(words, easy) | _facts(game, pack)
    shown = (EASY_EXAMPLES if easy else EXAMPLES)[game]
    examples = [_example(game, each, pack) for each in shown]
    further: list[Block] = [
        Heading(words("rules.examples")),
        Together(examples[2]) if brief else Columns(examples, least=43, tinted=True),
    ]
    # In the leaflet, Tip follows Stop, and one credit covers both.
    is_last = not brief or game == "tip"
    return [
        *banner(game, theme.palette[f"back-{game}"], art, pack, brief, **values),
        *(_tip if game == "tip" else _stop)(pack, brief),
        PageBreak(),
        *further,
        Columns(_variants(game, pack)),
        *([credit("numbers.credit", words)] if is_last else []),
    ]


def _most_players(game: str, pack: Pack[NumberCard]) -> int:
    cards = sum(card.number <= HIGHEST[game] for card in pack.cards)
    return max(2, min(MOST_PLAYERS[game], cards // CARDS_PER_PLAYER))


def _facts(game: str, pack: Pack[NumberCard]) -> dict[str, object]:
    """Return the players that the cards allow, and the minutes that Stop takes so many children."""
    most = _most_players(game, pack)
    by_players = EASY_MINUTES if pack.difficulty == "easy" else MINUTES
    minutes = [by_players[players] for players in range(2, most + 1)]
    return {"players": span(2, most), "minutes": span(min(minutes), max(minutes))}


def _tip(pack: Pack[NumberCard], brief: bool) -> list[Block]:
    """Return all that a first game of Tip needs."""
    words, easy = pack.theme.words, pack.difficulty == "easy"
    values = {"tokens": words.pluralise("tokens", TOKENS["tip"]), **rule_values(words, easy)}
    shared = [words("numbers.shared")] if pack.game.name == "stop" else []
    set_up = " ".join((*shared, words("tip.set-up", **values)))
    steps = with_details(words.each("tip.play", **values), words.each("tip.house"), (0, 2, 3))
    cells = [_example("tip", each, pack, "turn") for each in TURN_OF_TIP[easy]]
    turn: list[Block] = [Heading(words("tip.turn.heading")), Columns(cells, 43, tinted=True)]
    return [
        Columns([section(words("rules.set-up"), set_up), [_table("tip", pack)]], least=75),
        Heading(words("tip.play-heading")),
        Items(steps, numbered=True),
        Text(f"{words('tip.tidy')} {_arithmetic(pack)}"),
        *([] if brief else turn),
        *section(words("numbers.end-heading"), words("tip.end")),
    ]


def _stop(pack: Pack[NumberCard], brief: bool) -> list[Block]:
    """Return all that a first game of Stop needs."""
    words = pack.theme.words
    values = rule_values(words, pack.difficulty == "easy")
    details = words.each("stop.house", **values)
    steps = with_details(words.each("stop.play", **values), details[:1], [-1])
    calls = with_details(words.each("stop.call", **values), details[1:], (4, 1, 2))
    stakes = _stakes(_most_players("stop", pack), pack.theme)
    set_up = [*section(words("rules.set-up"), words("stop.set-up", **values)), stakes]
    return [
        Columns([set_up, [_table("stop", pack)]], least=75),
        Heading(words("stop.play-heading")),
        Columns([[Items(steps, numbered=True)], [_round_figure(pack)]], least=75),
        Heading(words("stop.call-heading")),
        Items(with_details(calls, [_arithmetic(pack)], [1])),
        *section(words("numbers.end-heading"), words("stop.end")),
    ]


def _arithmetic(pack: Pack[NumberCard]) -> str:
    easy = ["numbers.easy"] if pack.difficulty == "easy" else []
    return " ".join(map(pack.theme.words, (*easy, "numbers.fractions")))


def _variants(game: str, pack: Pack[NumberCard]) -> list[list[Block]]:
    """Return the other ways to play, and the contents."""
    words = pack.theme.words
    tokens, prize = (words.pluralise("tokens", count) for count in AGAINST_THE_PILE[game])
    variants = [against_the_pile(game, words, tokens=tokens, prize=prize, **PILE_DEPTH)]
    if pack.difficulty != "easy":
        young = words(f"{game}.young", **rule_values(words, easy=True))
        variants.append(section(words("numbers.young-heading"), young))
    if game == "stop":
        variants.append(section(words("stop.handicap-heading"), words("stop.handicap")))
    return [*variants, section(words("rules.contents"), _contents(game, pack))]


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
        words(f"{game}.facts", **_facts(game, pack)),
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


def _contents(game: str, pack: Pack[NumberCard]) -> str:
    words = pack.theme.words
    copies = Counter(card.number for card in pack.cards if card.number <= HIGHEST[game])
    cards = words.pluralise("cards", copies.total())
    key = "five-each" if set(copies.values()) == {COPIES} else "numbered"
    count = words(f"numbers.{key}", cards=cards, highest=max(copies, default=HIGHEST[game]))
    return f"{count} {words('numbers.contents', tokens=words.pluralise('tokens', TOKENS[game]))}"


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


def _example(
    game: str, example: Example, pack: Pack[NumberCard], table: str = "examples"
) -> list[Block]:
    words, easy = pack.theme.words, pack.difficulty == "easy"
    used = verify_example(game, example, easy)
    blocks: list[Block] = [
        *([Custom(LABEL_HEIGHT, partial(draw_labels, game))] if table == "turn" else []),
        situation(game, example.number, example.hand, used, pack.theme),
        Text(words(f"{game}.{table}.{example.key}", **rule_values(words, easy))),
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


def _stakes(most_players: int, theme: Theme) -> Block:
    """Tabulate the number of players, above the stake and the pot for each."""
    words, players = theme.words, range(2, most_players + 1)

    def draw(pen: Pen, frame: Frame) -> None:
        label_width = 0.37 * frame.width
        pitch = (frame.width - label_width) / len(STAKES)
        rule = paths.line(
            (frame.across(0), 5.4), (frame.across(label_width + len(players) * pitch), 5.4)
        )
        pen.paint(rule, stroke=Stroke(mix(frame.accent, WHITE, 0.7), 0.25))
        plain = frame.body._replace(role=IDS).fitted("100", pitch)
        bold = plain._replace(role=HEAVY)
        for middle, label, values, style in (
            (2.9, words("stop.players"), players, plain),
            (8.1, words("stop.stake"), map(STAKES.get, players), plain),
            (12.8, words("stop.pot"), [each * STAKES[each] for each in players], bold),
            (
                17.5,
                words("stop.short-stake"),
                [each * SHORT_STAKES[each] for each in players],
                plain,
            ),
        ):
            fit(label, style, Shape(label_width - 1, 5.6)).draw_centred(
                pen, frame.across(0), middle, start_align(style)
            )
            for column, value in enumerate(values):
                x = frame.across(label_width + (column + 0.5) * pitch)
                pen.text(x, middle + style.cap_height / 2, str(value), style, "centre")

    return Custom(20.2, draw, gap=1)
