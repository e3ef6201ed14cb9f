"""Measures deckgen's colour names against the xkcd colour survey. Needs matplotlib, which ships it.

The survey's 949 colours were named by its respondents, and Randall Munroe put them in the public
domain. Those count whose name ends in one of deckgen's own words, as "dusty pink" does.
"""

from statistics import mean

import click
from matplotlib.colors import XKCD_COLORS

from deckgen.palette.naming import CHOOSABLE, fits_name, nearest_name

SAME = {"teal": "turquoise", "cyan": "turquoise", "violet": "purple"}


@click.command(help=__doc__)
def main():
    words = {
        value: name.removeprefix("xkcd:").split()[-1]
        for name, value in XKCD_COLORS.items()
        if "gray" not in name
    }
    labelled = {value: SAME.get(word, word) for value, word in words.items()}
    labelled = {value: word for value, word in labelled.items() if word in CHOOSABLE}
    same = mean(nearest_name(value) == word for value, word in labelled.items())
    fitting = mean(fits_name(value, word) for value, word in labelled.items())
    click.echo(
        f"{len(labelled)} colours: the same word for {same:.0%}; theirs accepted for {fitting:.0%}"
    )


if __name__ == "__main__":
    main()
