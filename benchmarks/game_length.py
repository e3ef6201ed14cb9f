"""Simulates Tip and Stop with the referee's solver, to choose the stakes, times and variants.

The pace and the players below are assumptions. Nobody measured them.
"""

import random
from collections import deque
from functools import cache
from itertools import combinations, count, cycle
from statistics import mean, median
from typing import NamedTuple

import click

from deckgen.games.tipstop.cards import (
    AGAINST_THE_PILE,
    COPIES,
    HIGHEST,
    PENALTY,
    PILE_DEPTH,
    SHORT_STAKES,
    STAKES,
    TOKENS,
    number_cards,
)
from deckgen.games.tipstop.referee import (
    EASY_STOP_GOAL,
    EASY_STOP_LIMIT,
    STOP_LIMIT,
    Search,
    stop_goal,
)

THINK, DRAW, SHOW = 12, 3, 10  # Seconds: one try at a number, drawing, and explaining a hit.
RESTART = 15  # Seconds to clear the pile and start a new one in Stop.
WRONG_STOP = 0.03  # The chance of a wrong "Stop!" at each call number.
SEARCHES = {easy: Search(whole=True, easy=easy) for easy in (False, True)}


class Player(NamedTuple):
    """The chance of seeing a hit, and the tokens that it wins, for one, two and three cards."""

    stop: tuple
    tip: tuple
    easy: bool = False  # Whether the table plays the game for young players.
    prize: tuple = (1, 2, 3)


ADULT = Player(stop=(0.9, 0.5, 0.2), tip=(0.98, 0.9, 0.6))
NINE = Player(stop=(0.75, 0.2, 0.03), tip=(0.95, 0.6, 0.15))
SIX = Player(stop=(0.6, 0.15, 0.03), tip=(0.9, 0.4, 0.05), easy=True)
PLAYERS = {"Adults": ADULT, "Nine": NINE, "Six": SIX}
CHILD_PRIZE, ADULT_PRIZE = (2, 3, 4), (1, 1, 1)  # With Stop's handicap.


class Result(NamedTuple):
    minutes: float
    won: list  # Each seat's tokens.
    pile: int = 0  # The tokens that the pile won.


@cache
def hits(required, hand, goal, easy):
    """Return the cards of one hit for each number of cards that has any, the largest first."""
    found = {}
    for size in (3, 2, 1):
        for cards in combinations(hand, size):
            if SEARCHES[easy].find(tuple(sorted((*required, *cards))), goal):
                found[size] = cards
                break
    return list(found.values())


def deal(game, players, rng, cards=None):
    numbers = [card.number for card in number_cards(game, cards or COPIES * HIGHEST[game])]
    rng.shuffle(numbers)
    stack = deque(numbers)
    return stack, [[stack.popleft() for _ in range(3)] for _ in players]


def play_tip(players, rng, tokens=TOKENS["tip"], pile_prize=0, equal_turns=True, cards=None):
    """Play a game. Against the pile, all the players look at every hand."""
    stack, hands = deal("tip", players, rng, cards)
    target, seconds, won, pile = stack.popleft(), 0, [0] * len(players), 0
    eyes = len(players) if pile_prize else 1

    def attempt(seat, hand):
        nonlocal target, seconds
        player = players[seat]
        seconds += THINK if hand else 0
        for used in hits((), tuple(sorted(hand)), target, player.easy):
            if any(rng.random() < player.tip[len(used) - 1] for _ in range(eyes)):
                for card in used:
                    hand.remove(card)
                stack.extend([target, *sorted(used)[:-1]])
                target, seconds = max(used), seconds + SHOW
                won[seat] += player.prize[len(used) - 1]
                return True
        return False

    for seat in cycle(range(len(players))):
        if sum(won) + pile >= tokens and (seat == 0 or pile_prize or not equal_turns):
            return Result(seconds / 60, won, pile)
        has_hit = attempt(seat, hands[seat])
        # Whether the first try hit or missed, the player draws, and stays on after each hit.
        while stack:
            hands[seat].append(stack.popleft())
            seconds += DRAW
            if not attempt(seat, hands[seat]):
                break
            has_hit = True
        pile += 0 if has_hit else pile_prize
    raise AssertionError


def play_stop(players, rng, pot, pile_depth=None, cards=None):
    """Play a game with random cards. The pile wins a token whenever it is `pile_depth` deep."""
    stack, hands = deal("stop", players, rng, cards)
    easy = players[0].easy
    goal, limit = stop_goal(easy), EASY_STOP_LIMIT if easy else STOP_LIMIT
    played, seconds, won, pile = [stack.popleft()], 0, [0] * len(players), 0
    for turn in count():
        seconds += THINK
        if not pile_depth and rng.random() < WRONG_STOP:
            won[rng.randrange(len(players))] -= PENALTY
            pot, seconds = pot + PENALTY, seconds + SHOW
        calls = []
        for seat, (player, hand) in enumerate(zip(players, hands, strict=True)):
            possible = hits((sum(played),), tuple(sorted(hand)), goal, easy)
            seen = [used for used in possible if rng.random() < player.stop[len(used) - 1]]
            calls += [(seat, used) for used in seen[:1]]
        if calls:
            seat, used = rng.choice(calls)
            stack.extend([*played, *used])
            for card in used:
                hands[seat].remove(card)
                hands[seat].append(stack.popleft())
            prize = min(pot, players[seat].prize[len(used) - 1])
            won[seat], pot = won[seat] + prize, pot - prize
        elif len(played) == pile_depth:
            stack.extend(played)
            pile, pot = pile + 1, pot - 1
        elif sum(played) > limit or not stack:
            stack.extend(played)
        else:
            hand = hands[turn % len(players)]
            played.append(hand.pop(rng.randrange(3)))
            hand.append(stack.popleft())
            seconds += DRAW
            continue
        played, seconds = [stack.popleft()], seconds + SHOW + RESTART
        if not pot:
            return Result(seconds / 60, won, pile)
    raise AssertionError


def play(game, players, games, short=False, **rules):
    """Play a seeded series of games, with the printed tokens and stakes."""
    rng, seats = random.Random(f"{game} {len(players)}"), len(players)
    if game == "tip":
        return [play_tip(players, rng, **rules) for _ in range(games)]
    rules.setdefault("pot", seats * (SHORT_STAKES if short else STAKES).get(seats, 0))
    return [play_stop(players, rng, **rules) for _ in range(games)]


def minutes(game, player, seats, games, **rules):
    return median(result.minutes for result in play(game, [player] * seats, games, **rules))


def share_of(seat, results):
    """Return the share of games that the seat wins. A tie is split."""
    return mean((won[seat] == max(won)) / won.count(max(won)) for _, won, _ in results)


def child_wins(game, child, games, handicap=True, short=False):
    adult = ADULT._replace(easy=child.easy)
    if handicap:
        child, adult = child._replace(prize=CHILD_PRIZE), adult._replace(prize=ADULT_PRIZE)
    return share_of(0, play(game, [child, adult], games, short))


def team_wins(game, player, seats, games):
    tokens, prize = AGAINST_THE_PILE[game]
    rules = {"tokens": tokens, "pile_prize": prize}
    if game == "stop":
        rules = {"pot": tokens, "pile_depth": PILE_DEPTH["alone" if seats == 1 else "together"]}
    return mean(sum(won) > pile for _, won, pile in play(game, [player] * seats, games, **rules))


def cards_before_call(goal, games):
    """Return how many cards four six-year-olds play on each pile before one of them calls."""
    rng, counts = random.Random(goal), []
    for _ in range(games):
        stack, hands = deal("stop", range(4), rng)
        call = stack.popleft()
        for turn in count():
            possible = [hits((call,), tuple(sorted(hand)), goal, True) for hand in hands]
            if any(rng.random() < SIX.stop[len(used) - 1] for each in possible for used in each):
                counts.append(turn)
                break
            if call > goal + EASY_STOP_LIMIT - EASY_STOP_GOAL:
                break
            call += hands[turn % 4].pop(rng.randrange(3))
            hands[turn % 4].append(stack.popleft())
    return counts


def row(*cells):
    click.echo(f"| {' | '.join(map(str, cells))} |")


@click.command(help=__doc__)
@click.option("--games", default=1000, help="Games for each figure.")
def main(games):
    click.echo(f"Median minutes, for {', '.join(PLAYERS)}")
    row("Players", "Tip", "Stake", "Stop", "Short stake", "Short game")
    for seats in STAKES:

        def times(game, seats=seats, **rules):
            each = (minutes(game, player, seats, games, **rules) for player in PLAYERS.values())
            return ", ".join(f"{time:.0f}" for time in each)

        tip = times("tip") if seats <= 6 else ""
        row(
            seats, tip, STAKES[seats], times("stop"), SHORT_STAKES[seats], times("stop", short=True)
        )
    click.echo("\nA child's wins against an adult")
    row("Child", "Tip", "Stop", "With the handicap", "Short game", "With the handicap")
    for name in ("Nine", "Six"):
        tip = child_wins("tip", PLAYERS[name], games, handicap=False)
        shares = (
            f"{child_wins('stop', PLAYERS[name], games, handicap, short):.0%}"
            for short in (False, True)
            for handicap in (False, True)
        )
        row(name, f"{tip:.0%}", *shares)
    click.echo("\nWins against the pile in Tip and in Stop, of 1, 2 and 4 players")
    for name, player in PLAYERS.items():
        tables = [(game, seats) for game in ("tip", "stop") for seats in (1, 2, 4)]
        row(name, *(f"{team_wins(game, player, seats, games):.0%}" for game, seats in tables))
    click.echo("\nTip's wins by seat among adults, stopping at once and finishing the round")
    for seats in (2, 4, 6):
        series = [play("tip", [ADULT] * seats, 4 * games, equal_turns=each) for each in (0, 1)]
        by_seat = ([f"{share_of(seat, each):.0%}" for seat in range(seats)] for each in series)
        row(seats, *map(", ".join, by_seat))
    click.echo("\nThe easy goal: cards played before the call, and piles stopped at once")
    for goal in (10, 20, 30, 40, 50):
        counts = cards_before_call(goal, 4 * games)
        row(goal, f"{mean(counts):.1f}", f"{counts.count(0) / (4 * games):.0%}")


if __name__ == "__main__":
    main()
