"""Simulates Tip and Stop with the referee's solver, to choose the tokens and the stakes.

The times and chances below are assumptions about a family at a table. Nobody measured them.
"""

import random
from collections import deque
from functools import cache
from itertools import combinations, count
from statistics import mean, quantiles

import click

from deckgen.games.tipstop.cards import COPIES, HIGHEST, PENALTY, STAKES, TOKENS, number_cards
from deckgen.games.tipstop.referee import (
    EASY_STOP_GOAL,
    EASY_STOP_LIMIT,
    Search,
    solve_stop,
    solve_tip,
)

THINK, DRAW, SHOW = 12, 3, 10  # Seconds: one try at a number, drawing, and explaining a hit.
RESTART = 15  # Seconds to clear the pile and start a new one in Stop.
SEES_TIP = 0.7  # The chance of seeing a hit that is there, using up to three cards.
SEES_STOP = 0.3  # The same for each player and call number; 100 is harder to see.
SEES_EASY_STOP = 0.5  # The same for a young player, with plus and minus only.
WRONG_STOP = 0.03  # The chance of a wrong "Stop!" at each call number.


@cache
def best(game, number, cards):
    play = (solve_tip if game == "tip" else solve_stop)(number, cards, whole=True)
    return play.cards if play else ()


def table(game, players, rng):
    cards = [card.number for card in number_cards(game, COPIES * HIGHEST[game])]
    rng.shuffle(cards)
    stack = deque(cards)
    return stack, [[stack.popleft() for _ in range(3)] for _ in range(players)]


def play_tip(players, tokens, rng, equal_turns=True):
    """The seconds that a game takes, and the tokens that each seat wins."""
    stack, hands = table("tip", players, rng)
    target, seconds = stack.popleft(), 0

    won = [0] * players

    def attempt(seat, hand):
        nonlocal target, seconds
        seconds += THINK if hand else 0
        triples = combinations(sorted(hand), min(3, len(hand))) if hand else ()
        used = max((best("tip", target, triple) for triple in triples), key=len, default=())
        if not used or rng.random() > SEES_TIP:
            return False
        for card in used:
            hand.remove(card)
        stack.extend([target, *sorted(used)[:-1]])
        target, seconds = max(used), seconds + SHOW
        won[seat] += len(used) if equal_turns else min(len(used), tokens - sum(won))
        return True

    while sum(won) < tokens:
        for seat, hand in enumerate(hands):
            attempt(seat, hand)
            # Whether the first try hit or missed, the player draws, and stays on after each hit.
            while stack and (equal_turns or sum(won) < tokens):
                hand.append(stack.popleft())
                seconds += DRAW
                if not attempt(seat, hand):
                    break
    return seconds, won


def tip_seconds(players, tokens, rng):
    return play_tip(players, tokens, rng)[0]


def wins_by_seat(players, equal_turns, games):
    rng, wins = random.Random(players), [0] * players
    for _ in range(games):
        _, won = play_tip(players, TOKENS["tip"], rng, equal_turns)
        for seat in (seat for seat in range(players) if won[seat] == max(won)):
            wins[seat] += 1 / won.count(max(won))
    return ", ".join(f"{100 * each / games:.0f}" for each in wins)


def stop_seconds(players, stake, rng):
    stack, hands = table("stop", players, rng)
    pot, pile, seconds = players * stake, [stack.popleft()], 0
    for turn in count():
        seconds += THINK
        if rng.random() < WRONG_STOP:
            pot, seconds = pot + PENALTY, seconds + SHOW
        plays = [(hand, best("stop", sum(pile), tuple(sorted(hand)))) for hand in hands]
        callers = [play for play in plays if play[1] and rng.random() < SEES_STOP]
        if not callers and sum(pile) <= 200 and stack:
            hand = hands[turn % players]
            pile.append(hand.pop(rng.randrange(3)))
            hand.append(stack.popleft())
            seconds += DRAW
            continue
        hand, used = rng.choice(callers) if callers else ([], ())
        stack.extend([*pile, *used])
        for card in used:
            hand.remove(card)
            hand.append(stack.popleft())
        pot, pile, seconds = pot - len(used), [stack.popleft()], seconds + SHOW + RESTART
        if pot <= 0:
            return seconds
    raise AssertionError


def easy_stop(goal, games, players=4):
    """With plus and minus only: the cards played before a "Stop!", and the piles that overshoot."""
    rng, search, played, overshot = random.Random(goal), Search(whole=True, easy=True), [], 0

    def hits(call, hand):
        choices = (cards for size in (1, 2, 3) for cards in combinations(hand, size))
        return any(search.find(tuple(sorted((call, *cards))), goal) for cards in choices)

    for _ in range(games):
        stack, hands = table("stop", players, rng)
        call = stack.popleft()
        for turn in count():
            if any(hits(call, hand) and rng.random() < SEES_EASY_STOP for hand in hands):
                played.append(turn)
                break
            if call > goal + EASY_STOP_LIMIT - EASY_STOP_GOAL:
                overshot += 1
                break
            call += hands[turn % players].pop(rng.randrange(3))
            hands[turn % players].append(stack.popleft())
    return f"{mean(played):.1f} | {played.count(0) / games:.0%} | {overshot / games:.0%}"


def minutes(simulate, players, amount, games):
    rng = random.Random(f"{players} {amount}")
    deciles = quantiles((simulate(players, amount, rng) / 60 for _ in range(games)), n=10)
    return f"{deciles[4]:.1f} ({deciles[0]:.0f} to {deciles[8]:.0f})"


@click.command(help=__doc__)
@click.option("--games", default=1000, help="Games for each figure.")
def main(games):
    click.echo("Median minutes (10th to 90th percentile)\n")
    click.echo(f"| Players | Tip, {TOKENS['tip']} tokens | Stop's stake | Stop |")
    click.echo("| --- " * 4 + "|")
    for players, stake in STAKES.items():
        tip = minutes(tip_seconds, players, TOKENS["tip"], games) if players <= 6 else ""
        click.echo(
            f"| {players} | {tip} | {stake} | {minutes(stop_seconds, players, stake, games)} |"
        )
    click.echo("\n| Players | Tip's wins by seat, %, stopping at once | With equal turns |")
    for players in (2, 4, 6):
        shares = (wins_by_seat(players, equal, 4 * games) for equal in (False, True))
        click.echo(f"| {players} | {' | '.join(shares)} |")
    click.echo("\n| Easy goal | Cards played first | Stopped at once | Overshot |")
    for goal in (10, 20, 30, 40, 50):
        click.echo(f"| {goal} | {easy_stop(goal, 4 * games)} |")


if __name__ == "__main__":
    main()
