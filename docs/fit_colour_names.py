"""Fits `templates/colour-survey.txt` to the xkcd colour survey, and prints it.

Give it `c3_data.json` from Heer and Stone's C3, which holds the survey's answers in bins of CIELAB.
Needs the test extra.
"""

import json
import sys
from pathlib import Path

import numpy
from coloraide import Color
from scipy.optimize import minimize

from deckgen.palette.model import to_hex
from deckgen.palette.naming import CHOOSABLE
from deckgen.palette.survey import polynomial_terms

HEADER = """\
# How often people give a colour each name. It is fitted to Randall Munroe's xkcd colour survey (CC0),
# as binned by Jeffrey Heer and Maureen Stone. `docs/fit_colour_names.py` writes this file.
# Each name has its typical colour, and the coefficients of a cubic in OkLab for the logit of its share."""


def fit(terms, said, totals):
    def loss(weights):
        logits = terms @ weights
        error = totals / (1 + numpy.exp(-logits.clip(-50, 50))) - said
        value = totals @ numpy.logaddexp(0, logits) - said @ logits + 0.02 * weights @ weights
        return value, terms.T @ error + 0.04 * weights

    return minimize(loss, numpy.zeros(terms.shape[1]), jac=True, method="BFGS").x


def main():
    data = json.loads(Path(sys.argv[1]).read_text())
    bins, names = numpy.reshape(data["color"], (-1, 3)), data["terms"]
    counts = numpy.zeros((len(bins), len(names)))
    counts.flat[data["T"][::2]] = data["T"][1::2]
    labs = (Color("lab-d65", each).convert("oklab").coords() for each in bins)
    terms = numpy.array([polynomial_terms(*lab) for lab in labs])
    print(HEADER)
    for name in CHOOSABLE:
        word = name.replace(" ", "")
        columns = [names.index(each) for each in {word, word.replace("turquoise", "teal")}]
        said, totals = counts[:, columns].sum(axis=1), counts.sum(axis=1)
        middle = numpy.average(bins, axis=0, weights=said * (said / totals) ** 2)
        typical = to_hex(Color("lab-d65", middle))
        print(f"{name}: {typical}:", *(f"{weight:.2f}" for weight in fit(terms, said, totals)))


if __name__ == "__main__":
    main()
