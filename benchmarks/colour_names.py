"""Fits the model of colour names to the xkcd survey, or measures the names that deckgen chooses.

    python benchmarks/colour_names.py fit c3_data.json > templates/colour-survey.txt
    python benchmarks/colour_names.py measure c3_data.json

The file is from Heer and Stone's C3, and holds the survey's answers in bins of CIELAB. Needs the
test extra.
"""

import colorsys
import json
import random
import sys
from functools import partial
from itertools import combinations
from pathlib import Path

import numpy
from coloraide import Color
from scipy.optimize import minimize
from scipy.spatial import KDTree

from deckgen.core.colours import from_rgb
from deckgen.palette.naming import CHOOSABLE, choose_names
from deckgen.palette.survey import polynomial_terms
from deckgen.palette.vision import distance

HEADER = """\
# How often people give a colour each name. `benchmarks/colour_names.py` fits it to Randall Munroe's
# xkcd colour survey (CC0), as binned by Jeffrey Heer and Maureen Stone. After each name come the
# coefficients of a quartic in OkLab for the logit of its share."""
BLUE, GREEN, ANY = (195, 245), (85, 160), (0, 360)  # Hues.
PAIRS = ([BLUE] * 2, [GREEN] * 2, [BLUE, BLUE, GREEN, GREEN], [(170, 245), (120, 200)], [])


def fit(terms, said, totals):
    def loss(weights):
        logits = terms @ weights
        error = totals / (1 + numpy.exp(-logits.clip(-50, 50))) - said
        value = totals @ numpy.logaddexp(0, logits) - said @ logits + 0.02 * weights @ weights
        return value, terms.T @ error + 0.04 * weights

    return minimize(loss, numpy.zeros(terms.shape[1]), jac=True, method="BFGS").x


def print_model(bins, said, totals):
    labs = (Color("lab-d65", each).convert("oklab").coords() for each in bins)
    terms = numpy.array([polynomial_terms(*lab) for lab in labs])
    print(HEADER)
    for name, counts in said.items():
        print(f"{name}:", *(f"{weight:.2f}" for weight in fit(terms, counts, totals)))


def random_palette(rng):
    """Five colours that are plainly apart, most often with a pair of blues or greens."""
    while True:
        hues = [*rng.choice(PAIRS), *[ANY] * 5][:5]
        shades = (
            (rng.uniform(*hue) / 360, rng.uniform(0.15, 0.8), rng.uniform(0.35, 1)) for hue in hues
        )
        five = [from_rgb(*colorsys.hls_to_rgb(*shade)) for shade in shades]
        if all(distance(*pair) >= 15 for pair in combinations([*five, "#ffffff"], 2)):
            return five


def measure(bins, said, totals):
    """The listener picks the colour round which the survey's people most often gave the name."""
    tree, rng, right = KDTree(bins), random.Random(2026), 0

    def share(name, colour):
        distances, near = tree.query(Color(colour).convert("lab-d65").coords(), 7)
        weights = numpy.exp(-((distances / 5) ** 2) / 2)
        return weights @ said[name][near] / (weights @ totals[near])

    for five in (random_palette(rng) for _ in range(500)):
        for colour, name in choose_names({each: each for each in five}, {}).items():
            right += max(five, key=partial(share, name)) == colour
    print(f"{right / 25:.1f} % of 2,500 names lead to their own colour.")


def main(task, path):
    data = json.loads(Path(path).read_text())
    bins, names = numpy.reshape(data["color"], (-1, 3)), data["terms"]
    counts = numpy.zeros((len(bins), len(names)))
    counts.flat[data["T"][::2]] = data["T"][1::2]
    said = {}
    for name in CHOOSABLE:
        words = {name.replace(" ", ""), name.replace(" ", "").replace("turquoise", "teal")}
        said[name] = counts[:, [names.index(word) for word in words]].sum(axis=1)
    {"fit": print_model, "measure": measure}[task](bins, said, counts.sum(axis=1))


if __name__ == "__main__":
    main(*sys.argv[1:])
