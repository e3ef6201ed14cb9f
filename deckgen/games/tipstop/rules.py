"""The rules sheets and boxes of Tip and Stop."""

from collections import Counter
from collections.abc import Sequence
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
    fan,
    frieze,
    house_rule,
    house_rules,
    pile,
    section,
    span,
    splay,
    table,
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
    PageBreak,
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
    art = fan([number_face(number, POKER, theme) for number in (1, 3, HIGHEST[game])], POKER)
    values = rule_values(words, easy) | _facts(game, pack)
    examples = [_example(game, each, pack) for each in (EASY_EXAMPLES if easy else EXAMPLES)[game]]
    # Stop's first page has a picture of a round instead.
    split = len(examples) // 2 if game == "tip" else 0
    first = _examples(words("rules.examples"), examples[:split])
    rest = _examples(words("rules.more-examples" if first else "rules.examples"), examples[split:])
    if brief:
        first, rest = [], [Heading(words("rules.examples")), Together(examples[2])]
    # In the leaflet, Tip follows Stop, whose credit covers both.
    credit = [] if brief and game != pack.game.name else [SmallPrint(words("numbers.credit"))]
    return [
        banner(game, theme.palette[f"back-{game}"], art, pack, brief, **values),
        *(section(words("numbers.young-heading"), words("numbers.easy")) if easy else []),
        *_play(game, pack),
        *first,
        PageBreak(),
        *rest,
        *_further_rules(game, pack),
        *credit,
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


def _play(game: str, pack: Pack[NumberCard]) -> list[Block]:
    """Return all that a first game needs."""
    words = pack.theme.words
    tokens = words.pluralise("tokens", TOKENS[game])
    values = {"tokens": tokens, **rule_values(words, pack.difficulty == "easy")}
    contents = [
        *section(words("rules.contents"), _contents(game, pack, tokens)),
        _table(game, pack),
    ]
    set_up = section(words("rules.set-up"), words(f"{game}.set-up", **values))
    heading = Heading(words(f"{game}.play-heading"))
    steps = Items(words.each(f"{game}.play", **values), numbered=True)
    end = section(words("numbers.end-heading"), words(f"{game}.end"))
    if game == "tip":
        return [Columns([contents, set_up]), heading, steps, Text(words("tip.tidy")), *end]
    limit = house_rule(words.each("stop.house", **values)[0], pack)
    calls = words.each("stop.call", **values)
    return [
        Columns([contents, [*set_up, _stakes(_most_players(game, pack), pack.theme)]], least=75),
        heading,
        Columns([[steps], [_round_figure(pack), limit]], least=75),
        Heading(words("stop.call-heading")),
        Columns([[Items(calls[:3])], [Items(calls[3:]), *end]]),
    ]


def _further_rules(game: str, pack: Pack[NumberCard]) -> list[Block]:
    """Return the house rules and the variants."""
    words, easy = pack.theme.words, pack.difficulty == "easy"
    house = words.each(f"{game}.house", **rule_values(words, easy))
    tokens, prize = (words.pluralise("tokens", count) for count in AGAINST_THE_PILE[game])
    variants = against_the_pile(game, pack, tokens=tokens, prize=prize, **PILE_DEPTH)
    if game == "stop":
        house = house[1:]  # The first page has that one.
        variants[:0] = [
            section(words(f"stop.{key}-heading"), words(f"stop.{key}"))
            for key in ("short", "handicap")
        ]
    young = words(f"{game}.young", **rule_values(words, easy=True))
    return [
        Together(house_rules([*house, words("numbers.fractions")], pack)),
        Columns(variants),
        *([] if easy else section(words("numbers.young-heading"), young)),
    ]


def _examples(heading: str, examples: Sequence[list[Block]]) -> list[Block]:
    return [Heading(heading), Columns(examples, least=43, tinted=True)] if examples else []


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


def _stakes(most_players: int, theme: Theme) -> Block:
    """Tabulate the number of players, above the stakes for each."""
    words, players = theme.words, range(2, most_players + 1)

    def draw(pen: Pen, frame: Frame) -> None:
        label_width = 0.28 * frame.width
        pitch = (frame.width - label_width) / len(STAKES)
        rule = paths.line(
            (frame.across(0), 5.4), (frame.across(label_width + len(players) * pitch), 5.4)
        )
        pen.paint(rule, stroke=Stroke(mix(frame.accent, WHITE, 0.7), 0.25))
        plain = frame.body._replace(role=IDS).fitted("100", pitch)
        bold = plain._replace(role=HEAVY)
        for middle, label, values, style in (
            (2.9, words("stop.players"), players, plain),
            (8.1, words("stop.stake"), map(STAKES.get, players), bold),
            (12.8, words("stop.short-stake"), map(SHORT_STAKES.get, players), bold),
        ):
            fit(label, style, Shape(label_width - 1, 5.6)).draw_centred(
                pen, frame.across(0), middle, start_align(style)
            )
            for column, value in enumerate(values):
                x = frame.across(label_width + (column + 0.5) * pitch)
                pen.text(x, middle + style.cap_height / 2, str(value), style, "centre")

    return Together([Text(words("stop.stakes")), Custom(15.5, draw)])
