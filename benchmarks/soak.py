"""Deals and audits a million cards over many seeds, decks, sizes, levels and arrangements."""

import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import count
from random import Random

import click

from deckgen.core.sizes import CARDS
from deckgen.games.deal import Deal
from deckgen.games.pointup.audit import audit
from deckgen.games.pointup.cards import LEVELS, PUZZLE_DECKS
from deckgen.games.pointup.deal import deal_deck
from deckgen.games.pointup.fairness import fairness

# The first deck has so few cards that the tests go through all of them.
PUBLISHED = [name for name in PUZZLE_DECKS if name != "4-equal"]


def plans(cards):
    """Mostly decks of up to 100, where the rules are strictest, with a very large one at times."""
    rng = Random("soak")
    for number in count():
        size = min(
            cards,
            20_000 if number % 1500 == 0 else 1 + rng.randrange(rng.choice((100, 100, 300))),
        )
        yield (
            f"soak {number}",
            size,
            *(rng.choice(list(table)) for table in (PUBLISHED, LEVELS, CARDS)),
            "scatter" if size <= 100 and rng.random() < 0.1 else "grid",
        )
        if not (cards := cards - size):
            return


def examine(plan):
    seed, size, deck, level, card, arrangement = plan
    cards = list(deal_deck(PUZZLE_DECKS[deck], size, Deal(seed, level, arrangement, CARDS[card])))
    tallies = list(fairness(cards))
    faults = [fault for each in cards for fault in audit(each, CARDS[card])]
    faults += [tally.what for tally in tallies if not tally.fair]
    widest = max(tally.found for tally in tallies if "circle's colour" in tally.what)
    return len(cards), widest, [f"{plan}: {fault}" for fault in faults]


@click.command(help=__doc__)
@click.option("--cards", default=1_000_000)
def main(cards):
    start = time.perf_counter()
    with ProcessPoolExecutor() as pool:
        sizes, spreads, faults = zip(*pool.map(examine, plans(cards), chunksize=20), strict=True)
    faults = [fault for found in faults for fault in found]
    click.echo(f"{sum(sizes):,} cards in {len(sizes):,} decks, {time.perf_counter() - start:.0f} s")
    click.echo(f"Decks by the spread of their answers' colours: {sorted(Counter(spreads).items())}")
    click.echo("\n".join([*faults, f"{len(faults)} faults"]))
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
