"""How often people give a colour each name, by a model of the xkcd colour survey."""

import math
from functools import cache, lru_cache
from importlib.resources import files
from itertools import combinations_with_replacement
from operator import mul

from deckgen.palette.vision import lightness_chroma_hue


def polynomial_terms(lightness: float, a: float, b: float) -> list[float]:
    """Return the terms of a quartic in OkLab, whose axes are scaled to about ±2."""
    factors = (1, 5 * (lightness - 0.6), 8 * a, 8 * b)
    return [math.prod(each) for each in combinations_with_replacement(factors, 4)]


@cache
def _coefficients() -> dict[str, list[float]]:
    lines = (files("deckgen.templates") / "colour-survey.txt").read_text("utf-8").splitlines()
    rows = (line.split(":") for line in lines if not line.startswith("#"))
    return {name: list(map(float, numbers.split())) for name, numbers in rows}


@lru_cache(maxsize=4096)
def log_shares(colour: str) -> dict[str, float]:
    """Return for each name the logarithm of the share of people who would say it."""
    lightness, chroma, hue = lightness_chroma_hue(colour)
    angle = math.radians(hue)
    terms = polynomial_terms(lightness, chroma * math.cos(angle), chroma * math.sin(angle))
    logits = {name: math.fsum(map(mul, terms, each)) for name, each in _coefficients().items()}
    return {name: logit - math.log1p(math.exp(logit)) for name, logit in logits.items()}
