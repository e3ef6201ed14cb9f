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
    """Return every number met on the way, in order. The last is the result."""
    values: list[Fraction] = []

    def evaluate(node: ast.expr) -> Fraction:
        match node:
            case ast.Constant(value=int(number)):
                values.append(Fraction(number))
            case ast.BinOp(left, operation, right):
                values.append(_OPERATIONS[type(operation)](evaluate(left), evaluate(right)))
            case _:
                raise ValueError(f"not a calculation: {expression!r}")
        return values[-1]

    evaluate(ast.parse(expression, mode="eval").body)
    return values


def is_whole(expression: str) -> bool:
    """Return whether every step is a whole number, zero or more."""
    return all(step.denominator == 1 and step >= 0 for step in steps(expression))


def tidy(expression: str) -> str:
    """Drop every pair of brackets that neither the result nor the whole steps depend on."""
    result, whole = steps(expression)[-1], is_whole(expression)
    for shorter in _drop_each_pair(expression):
        try:
            if steps(shorter)[-1] == result and (is_whole(shorter) or not whole):
                return tidy(shorter)
        except ZeroDivisionError:
            continue
    return expression


def pretty(expression: str, signs: str) -> str:
    """Write the expression with the signs that children learn, given like `+ − × ÷`."""
    return expression.translate(dict(zip(map(ord, "+-*/"), signs.split(), strict=True)))


def _drop_each_pair(expression: str) -> Iterator[str]:
    opened = []
    for end, character in enumerate(expression):
        if character == "(":
            opened.append(end)
        elif character == ")":
            start = opened.pop()
            yield expression[:start] + expression[start + 1 : end] + expression[end + 1 :]
