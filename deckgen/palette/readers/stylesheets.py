"""The variables of CSS, SCSS and LESS that hold a colour."""

import operator
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

import tinycss2

from deckgen.core.colours import SLOTS, to_screen_hex
from deckgen.core.css import CssTokens, VariableResolver
from deckgen.core.errors import DeckgenError, quote
from deckgen.core.i18n import N_, _
from deckgen.palette.model import Swatch, is_colour_word, read_colour
from deckgen.palette.vision import distance

# Within quotes, a URL or an escape, a brace or the start of a comment is only text.
_COMMENT_OR_TEXT = re.compile(
    r"""/\*(?s:.*?)(?:\*/|\Z)|(?<![:\w"'(])//.*"""
    r"""|"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|url\([^"'()\n]*+\)|\\."""
)
_WHOLE_PAGE = re.compile(r"(^|,\s*)(:root|:host|html|body|\*)\s*(,|$)|@(theme|layer)|\blight\b")
_COLOUR = re.compile(
    r"#|(rgba?|hsla?|hwb|(ok)?l(ab|ch)|color|color-mix|(device-)?cmyk|light-dark"
    r"|darken|lighten|(de)?saturate|mix|fade|tint|shade|transparentize)\(|transparent$",
    re.I,
)
_NUMBER = r"[\d.]++"
_BARE_HSL = re.compile(rf"{_NUMBER}(deg)?[ ,]++{_NUMBER}%[ ,]++{_NUMBER}%( ?/ ?{_NUMBER}%?)?")
_THREE_NUMBERS = re.compile(r"(\d{1,3})[ ,]++(\d{1,3})[ ,]++(\d{1,3})")
_RANGES = {"rgb": (255, 255, 255), "hsl": (360, 100, 100)}
_ROUNDING = 3.0  # In CIEDE2000: how far a colour moves when it is written in whole HSL.


class Variable(NamedTuple):
    """A declaration. `name` begins with `--`, `$` or `@`. `scope` is page, dark or a selector."""

    name: str
    value: CssTokens
    line: int
    scope: str


def read_stylesheet(text: str) -> Iterator[Swatch | str]:
    variables = list(_variables(_tokenise(text), "page"))
    if light := [variable for variable in variables if variable.scope != "dark"]:
        if len(light) < len(variables):
            yield _("Passed over the colours for dark mode.")
        variables = light
    if len(themes := _themes_among(variables)) > 1:
        text = N_("The file has {count} themes. Took the first, {name}.")
        yield _(text, count=len(themes), name=quote(themes[0]))
        variables = [variable for variable in variables if variable.scope not in themes[1:]]
    # The last declaration wins, and one for the whole page wins over one for a part of it.
    variables.sort(key=lambda variable: variable.scope == "page")
    declared = {variable.name: variable.value for variable in variables}
    resolver = VariableResolver(lambda name: declared.get(name, []))
    values = [resolver.text(variable.value) for variable in variables]
    models = [
        _possible_models(each.name, value) for each, value in zip(variables, values, strict=True)
    ]
    # Three numbers that could be either are read like those that leave no doubt.
    certain = {each[0] for each in models if len(each) == 1}
    preferred, other = ("hsl", "rgb") if certain == {"hsl"} else ("rgb", "hsl")
    if any(len(each) > 1 for each in models):
        yield _(
            "Three bare numbers that could be RGB or HSL were read as {model}. "
            "If that is wrong, write {other}(...) round them.",
            model=preferred.upper(),
            other=other,
        )
    swatches: dict[str, Swatch] = {}
    for variable, value, possible in zip(variables, values, models, strict=True):
        if possible:
            value = _format_colour(preferred if preferred in possible else other, value)
        name, value = variable.name.lstrip("-$@"), _as_colour(value)
        if value and not (name in swatches and _is_rounded(value, swatches[name].value)):
            swatches[name] = Swatch(value, name, f"line {variable.line}")
    yield from swatches.values()


def _themes_among(variables: list[Variable]) -> list[str]:
    """Return the selectors that each set a palette's worth of the same variables."""
    names = defaultdict(set)
    for variable in variables:
        names[variable.scope].add(variable.name)
    first = names.get("page") or max(names.values(), key=len, default=set())
    themes = [scope for scope in names if len(names[scope] & first) >= len(SLOTS)]
    return sorted(themes, key=lambda scope: scope != "page")


def _tokenise(text: str) -> CssTokens:
    cut_off = any(_is_unclosed(match[0]) for match in _COMMENT_OR_TEXT.finditer(text))
    # tinycss2 reads CSS alone, so what SCSS and LESS add to its tokens is taken out first.
    text = _COMMENT_OR_TEXT.sub(_strip_comment, text)
    text = re.sub(r"#\{([^{}]*+)\}", r"\1", text)
    bare = _COMMENT_OR_TEXT.sub("", text)
    if cut_off or bare.count("{") > bare.count("}"):
        last = text.count("\n") + 1
        raise DeckgenError(
            _("line {number}: The file is cut off in a block or a comment. Close it.", number=last)
        )
    return list(tinycss2.parse_component_value_list(text))


def _is_unclosed(comment: str) -> bool:
    return comment.startswith("/*") and not comment[2:].endswith("*/")


def _strip_comment(match: re.Match[str]) -> str:
    """Blank a comment but for its line ends, so that later lines keep their numbers."""
    return ("\n" * match[0].count("\n") or " ") if match[0].startswith("/") else match[0]


def _variables(tokens: CssTokens, scope: str) -> Iterator[Variable]:
    statement: list[Any] = []
    for token in tokens:
        if token == ";":
            yield from _read_declaration(statement, scope)
            statement = []
        elif token.type == "{} block":
            yield from _variables(token.content, _scope_of(tinycss2.serialize(statement), scope))
            statement = []
        elif statement or token.type != "whitespace":
            statement.append(token)
    yield from _read_declaration(statement, scope)


def _scope_of(selector: str, outer: str) -> str:
    selector = re.sub(r":not\([^()]*\)", "", selector).strip().lower()
    if outer == "dark" or (re.search(r"\bdark", selector) and not _WHOLE_PAGE.search(selector)):
        return "dark"
    return outer if _WHOLE_PAGE.search(selector) else selector


def _read_declaration(statement: CssTokens, scope: str, sigil: str = "") -> Iterator[Variable]:
    if ":" not in statement:
        return
    colon = statement.index(":")
    name = sigil + tinycss2.serialize(statement[:colon]).strip().strip("\"'")
    value = statement[colon + 1 : statement.index("!") if "!" in statement else None]
    if not re.fullmatch(r"(--|[$@])[\w-]+", name):
        return
    significant = [token for token in value if token.type != "whitespace"]
    if len(significant) == 1 and significant[0].type == "() block":  # An SCSS map.
        for _is_comma, entry in groupby(significant[0].content, lambda token: token == ","):
            yield from _read_declaration(list(entry), scope, f"{name}-")
    else:
        yield Variable(name, value, statement[0].source_line, scope)


def _possible_models(name: str, value: str) -> list[str]:
    """List which of RGB and HSL three bare numbers can be. The name may say, as `--x-rgb`."""
    numbers = _THREE_NUMBERS.fullmatch(value)
    possible = [
        model
        for model, limits in _RANGES.items()
        if numbers and all(map(operator.le, map(int, numbers.groups()), limits))
    ]
    return [model for model in possible if model in name.lower()] or possible


def _format_colour(model: str, numbers: str) -> str:
    pattern = "hsl({} {}% {}%)" if model == "hsl" else "rgb({} {} {})"
    return pattern.format(*re.findall(r"\d+", numbers))


def _as_colour(value: str) -> str:
    """Return the value as a colour, or "" for lengths, fonts and the like."""
    if _BARE_HSL.fullmatch(value):
        return f"hsl({value})"
    # SCSS gives a hex colour an alpha with rgba(#cc1122, 0.5).
    value = re.sub(r"^rgba?\((#\w+), ?1\)$", r"\1", value)
    return value if _COLOUR.match(value) or is_colour_word(value) else ""


def _is_rounded(value: str, earlier: str) -> bool:
    """Return whether the value only repeats an exact hex in another notation."""
    if value.startswith("#") or not earlier.startswith("#"):
        return False
    try:
        return distance(to_screen_hex(read_colour(value)), read_colour(earlier)) < _ROUNDING
    except DeckgenError:
        return False
