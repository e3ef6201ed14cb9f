"""Rewrites the newer CSS that design tools put in an SVG, which resvg would draw in black."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from tinycss2 import parse_component_value_list as tokenise

from deckgen.core.css import VariableResolver
from deckgen.core.errors import DeckgenError
from deckgen.core.i18n import _
from deckgen.core.xml import tag_of

_DECLARATION = re.compile(r"(--[\w-]{1,80})\s*:([^;{}]{0,200})")
# With brackets up to three deep, as in var(--a, var(--b, rgb(0 0 0))).
_VARIABLE = re.compile(r"var\((?:[^()]|\((?:[^()]|\([^()]{0,99}\)){0,200}+\)){0,200}+\)")
_NEWER_COLOUR = re.compile(r"\b(?:color|(?:ok)?l(?:ab|ch)|hwb|hsla?|rgba?)\([^(),]{0,99}\)", re.I)
_DARK_MODE = re.compile(r"@media[^{}]{0,99}dark[^{}]{0,99}\{(?:[^{}]*+\{[^{}]*+\})*+\s*\}")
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
    resolver = VariableResolver(lambda name: tokenise(variables.get(name, "")))
    for sheet in sheets:
        sheet.text = _rewrite(sheet.text or "", resolver, rewrites)
    for element in root.iter():
        for key, value in element.items():
            if "(" in value and not key.endswith("href"):
                element.set(key, _rewrite(value, resolver, rewrites))


def _rewrite(style: str, resolver: VariableResolver, rewrites: Iterator[int]) -> str:
    def count_rewrite(match: re.Match[str]) -> re.Match[str]:
        if next(rewrites) >= _MAX_REWRITES:
            cause = _(
                "The SVG uses CSS variables and colour functions over {most} times. "
                "Simplify it, or save it as a PNG.",
                most=_MAX_REWRITES,
            )
            raise DeckgenError(cause)
        return match

    try:
        style = _VARIABLE.sub(lambda use: resolver.text(tokenise(count_rewrite(use)[0])), style)
    except RecursionError:
        raise DeckgenError(
            _("The SVG's CSS variables are nested too deeply. Simplify it, or save it as a PNG.")
        ) from None
    return _NEWER_COLOUR.sub(lambda colour: _to_srgb(count_rewrite(colour)), style)


def _to_srgb(match: re.Match[str]) -> str:
    from coloraide import Color

    try:
        return Color(match[0]).convert("srgb").to_string(hex=True, fit="clip")
    except (ValueError, ArithmeticError):
        return match[0]
