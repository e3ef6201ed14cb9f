"""Calculations written out, in ASCII: their value, their steps and their brackets."""

import ast
import operator
from collections.abc import Iterator
from fractions import Fraction

_OPERATIONS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


def steps(expression: str) -> list[Fraction]:
    """Every number met on the way, in order. The last is the result."""
    met: list[Fraction] = []

    def value(node: ast.expr) -> Fraction:
        match node:
            case ast.Constant(value=int(number)):
                met.append(Fraction(number))
            case ast.BinOp(left, operation, right):
                met.append(_OPERATIONS[type(operation)](value(left), value(right)))
            case _:
                raise ValueError(f"not a calculation: {expression!r}")
        return met[-1]

    value(ast.parse(expression, mode="eval").body)
    return met


def is_whole(expression: str) -> bool:
    """Whether every step is a whole number, zero or more."""
    return all(step.denominator == 1 and step >= 0 for step in steps(expression))


def tidy(expression: str) -> str:
    """Drop every pair of brackets that neither the result nor the whole steps depend on."""
    result, whole = steps(expression)[-1], is_whole(expression)
    for shorter in _without_one_pair(expression):
        try:
            if steps(shorter)[-1] == result and (is_whole(shorter) or not whole):
                return tidy(shorter)
        except ZeroDivisionError:
            continue
    return expression


def pretty(expression: str, signs: str) -> str:
    """The expression with the signs that children learn, given like `+ − × ÷`."""
    return expression.translate(dict(zip(map(ord, "+-*/"), signs.split(), strict=True)))


def _without_one_pair(expression: str) -> Iterator[str]:
    opened = []
    for end, character in enumerate(expression):
        if character == "(":
            opened.append(end)
        elif character == ")":
            start = opened.pop()
            yield expression[:start] + expression[start + 1 : end] + expression[end + 1 :]
