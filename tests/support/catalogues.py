"""Finds the English texts that the studio's catalogues must translate."""

import ast
import re

from deckgen.core.colours import SLOTS
from deckgen.games.table import GAMES
from deckgen.options.table import OPTIONS
from deckgen.palette.native import built_in_names, summary
from deckgen.studio import controls
from deckgen.studio.products import FIELDS, FILES
from deckgen.studio.wording import wording
from tests.support.places import ROOT

PACKAGE = ROOT / "deckgen"
# No control of the page leads to these: they write to disk, serve other commands or read the
# insides of a deck file that was edited by hand.
OUT_OF_REACH = re.compile(
    r"cli/|api|__|commands/(?!lessons)|core/writing|export/(folder|separation)|draw/|audit|"
    r"examples|referee|file_names|record/archive|studio/(server|app|wording|catalogue)|native|"
    r"verdict"
)


def page_texts():
    """The texts that the page and its scripts look up."""
    sources = [*PACKAGE.glob("studio/*.*"), *PACKAGE.glob("studio/static/*.js")]
    code = "".join(path.read_text("utf-8") for path in sources)
    found = {text for _, text in re.findall(r"""\b(?:_|gettext)\(\s*(["'])(.*?)\1[,)]""", code)}
    for label, hint, choices in map(wording, {*FIELDS, *FILES, "picture"}):
        found |= {label, hint, *choices.values()}
    form = controls.form()
    found |= {each.title for each in (*form["products"], *form["exports"].values())}
    found |= {view.capitalize() for view in form["views"] if view != "try"}
    found |= {f"{name.capitalize()} eyes" for name in form["visions"].values()}
    found |= {*SLOTS, "background", *form["role_names"].values()}
    found |= {*map(summary, built_in_names()), *(n.replace("-", " ") for n in built_in_names())}
    several = (game.decks for game in GAMES if len(game.decks) > 1)
    found |= {deck.summary.partition(", ")[2] for decks in several for deck in decks}
    everything = "".join(path.read_text("utf-8") for path in PACKAGE.rglob("*.py"))
    kinds = re.findall(r'kind="([^"]+)"', everything)
    found |= {f"choose {kind} “{{}}”" for kind in (*kinds, "a smaller")}
    return found - {"", *(choice.capitalize() for choice in OPTIONS["paper"].choices)}


def messages():
    """The sentences in the source that the page can show, with {} for each value."""
    found = []
    for path in sorted(PACKAGE.rglob("*.py")):
        if not OUT_OF_REACH.search(path.relative_to(PACKAGE).as_posix()):
            found += _sentences(ast.parse(path.read_text("utf-8")))
    helps = {spec.help for spec in OPTIONS.values()}
    return [text for text in dict.fromkeys(found) if text not in helps]


def _sentences(node):
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return  # A docstring.
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("TypeError", "ValueError"):
        return
    if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "option":
        return  # The command line's help.
    if isinstance(node, ast.JoinedStr | ast.Constant):
        parts = getattr(node, "values", [node])
        text = "".join(
            str(each.value) if isinstance(each, ast.Constant) else "{}" for each in parts
        )
        if re.fullmatch(r"[^#]*[a-z]{2}.*\.", text) and " " in text:
            yield re.sub(r"(\{[:g]*\})+", "{}", text)
        return
    for child in ast.iter_child_nodes(node):
        yield from _sentences(child)
