"""Measures from pixels how well palettes print: random playable ones, and any files that are named.

Needs the test extra.
"""

import sys
from multiprocessing import Pool
from pathlib import Path

import click

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from tests.support.palettes import measure_print, random_playable


def measure(case):
    source, finish = case
    return measure_print(finish=finish, **source)


@click.command(help=__doc__)
@click.option("--count", default=200, help="Random palettes.")
@click.argument("files", nargs=-1)
def main(count, files):
    sources = [{"colour": random_playable(seed)} for seed in range(count)]
    sources += [{"palette": file} for file in files]
    cases = [(source, ("light", "bold")[index % 2]) for index, source in enumerate(sources)]
    with Pool() as pool:
        results = pool.map(measure, cases)
    for index, name in enumerate(results[0]._fields):
        values = sorted((result[index], number) for number, result in enumerate(results))
        least, number = values[0]
        click.echo(f"{name}: at least {least:.1f} (palette {number}), {values[-1][0]:.1f} at most")


if __name__ == "__main__":
    main()
