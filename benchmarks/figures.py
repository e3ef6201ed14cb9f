"""Prints the manual's figures that are no timings: ink, difficulty and the palettes' distances."""

from statistics import mean

import click
from PIL import ImageStat

from deckgen import Options, deal
from deckgen.export.images import pictures
from deckgen.games.deal import Deal
from deckgen.games.pointup.cards import LEVELS, PUZZLE_DECKS
from deckgen.games.pointup.deal import deal_deck
from deckgen.games.pointup.fairness import hints
from deckgen.palette.check import check
from deckgen.palette.native import built_in, built_in_names


def ink(side, **options):
    """The mean of cyan, magenta and yellow over a deck's sides, where solid black is 100 %."""
    (pack,) = deal(Options(**options))._run.packs
    sides = [getattr(piece, side) for piece in pack.pieces()]
    lightness = mean(
        mean(ImageStat.Stat(image).mean) for image in pictures(sides, pack.shape, 0, 100)
    )
    return f"{100 - lightness / 2.55:.1f} %"


def diagonals(kind, level):
    circles = (
        each for card in deal_deck(kind, 2000, Deal("1", level)) for each in enumerate(card.circles)
    )
    return (
        f"{mean(kind.layout.is_diagonal(cell, circle.points_at) for cell, circle in circles):.0%}"
    )


@click.command(help=__doc__)
def main():
    looks = (
        {"finish": "light"},
        {"finish": "bold"},
        {"style": "ring"},
        {"palette": "black-and-white"},
    )
    click.echo(f"Ink, with {looks}")
    for deck in ("point-up", "tip", "stop"):
        for side in ("front", "back"):
            click.echo(
                f"| {deck} {side} | {' | '.join(ink(side, deck=deck, **look) for look in looks)} |"
            )
    for level in LEVELS:
        shares = [diagonals(PUZZLE_DECKS[deck], level) for deck in ("9-equal", "16-equal")]
        click.echo(f"{level}: diagonal openings (9, 16 circles) {shares}")
        for deck in ("9-varied", "16-varied"):
            found = [
                hint.found
                for hint in hints(list(deal_deck(PUZZLE_DECKS[deck], 2000, Deal("1", level))))
            ]
            click.echo(f"  {deck}: facing pair, most area, best other rule {found}")
    for name in built_in_names():
        distances = " / ".join(f"{pair.distance:.1f}" for pair in check(built_in(name)).closest)
        click.echo(f"{name}: {distances}")


if __name__ == "__main__":
    main()
