"""Rewrites the newer CSS that design tools put in an SVG, which resvg would draw in black."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from deckgen.core.errors import DeckgenError
from deckgen.core.xml import tag_of

_DECLARATION = re.compile(r"(--[\w-]{1,80})\s*:([^;{}]{0,200})")
_VARIABLE = re.compile(r"var\(\s*(--[\w-]{1,80})\s*(?:,((?:[^()]|\([^()]{0,99}\)){0,200}))?\)")
_NEWER_COLOUR = re.compile(r"\b(?:color|(?:ok)?l(?:ab|ch)|hwb|hsla?|rgba?)\([^(),]{0,99}\)", re.I)
_DARK_MODE = re.compile(r"@media[^{}]{0,99}dark[^{}]{0,99}\{(?:[^{}]*+\{[^{}]*+\})*+\s*\}")
_MAX_ALIASES = 4  # How often one variable may lead to another.
_MAX_REWRITES = 200_000  # Ten for each part that an SVG may have. They take some seconds.


def inline_styles(root: Element, rewrites: Iterator[int]) -> None:
    """Replace each variable with its last value, and write every colour in sRGB.

    `rewrites` counts the changes, for a drawing and the drawings inside it together.
    """
    sheets = [element for element in root.iter() if tag_of(element) == "style"]
    for sheet in sheets:
        sheet.text = _DARK_MODE.sub("", sheet.text or "")
    styles = [sheet.text or "" for sheet in sheets]
    styles += [element.get("style", "") for element in root.iter()]
    variables = dict(_DECLARATION.findall(";".join(styles)))
    for sheet in sheets:
        sheet.text = _rewrite(sheet.text or "", variables, rewrites)
    for element in root.iter():
        for key, value in element.items():
            if "(" in value and not key.endswith("href"):
                element.set(key, _rewrite(value, variables, rewrites))


def _rewrite(style: str, variables: dict[str, str], rewrites: Iterator[int]) -> str:
    def count_rewrite(match: re.Match[str]) -> re.Match[str]:
        if next(rewrites) >= _MAX_REWRITES:
            raise DeckgenError(
                f"The SVG uses CSS variables and colour functions over {_MAX_REWRITES} times. "
                "Simplify it, or save it as a PNG."
            )
        return match

    def value_of(variable: re.Match[str]) -> str:
        name, fallback = count_rewrite(variable).groups()
        return (variables.get(name) or fallback or variable[0]).strip()

    # Variables that name each other could otherwise grow without end.
    max_length = 100 * len(style)
    for _ in range(_MAX_ALIASES):
        if len(style) <= max_length:
            style = _VARIABLE.sub(value_of, style)
    return _NEWER_COLOUR.sub(lambda colour: _to_srgb(count_rewrite(colour)), style)


def _to_srgb(match: re.Match[str]) -> str:
    from coloraide import Color

    try:
        return Color(match[0]).convert("srgb").to_string(hex=True, fit="clip")
    except (ValueError, ArithmeticError):
        return match[0]
