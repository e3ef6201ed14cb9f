"""The catalogues hold every marked message, and messages reach the user in the chosen language."""

import ast
import re
import subprocess
import sys
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from deckgen.core.errors import DeckgenError, choose
from deckgen.core.i18n import (
    LANGUAGES,
    N_,
    catalogue,
    colour_word,
    join_and,
    language,
    ngettext,
    pgettext,
)
from deckgen.core.notes import Notes
from deckgen.core.reading import UserFile
from deckgen.palette.check import check
from deckgen.palette.load import read_palette
from deckgen.palette.model import Palette
from deckgen.palette.native import summary
from deckgen.text.typeface import describe_chars
from deckgen.theme.pictures import load_logo
from tests.support.pictures import svg
from tests.support.places import ROOT

COMMAND_LINE_ONLY = (
    r"cli/|core/writing|studio/server|export/(cut|separation)|referee"
    r"|pipeline/(file_names|palette_files|solve)"
)
TRANSLATED = [code for code in LANGUAGES if code != "en"]
MODULES = {path: ast.parse(path.read_bytes()) for path in sorted((ROOT / "deckgen").rglob("*.py"))}


@contextmanager
def speaking(code):
    token = language.set(code)
    try:
        yield
    finally:
        language.reset(token)


@pytest.fixture(scope="module")
def extracted(tmp_path_factory):
    template = tmp_path_factory.mktemp("locale") / "messages.pot"
    command = [sys.executable, "-m", "babel.messages.frontend", "extract", "-F", "pyproject.toml"]
    subprocess.run([*command, "-o", template, "deckgen", "templates"], cwd=ROOT, check=True)
    with template.open("rb") as file:
        return read_po(file)


def forms(texts):
    return [texts] if isinstance(texts, str) else list(texts)


def keys(messages):
    return {(message.context, *forms(message.id)) for message in messages if message.id}


def placeholders(text):
    return {field[1:] for field in Formatter().parse(text) if field[1] is not None}


def calls_in(tree, *names):
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    return [call for call in calls if getattr(call.func, "id", "") in names]


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_catalogue_has_every_message_and_no_other(extracted, code):
    assert keys(catalogue(code)) == keys(extracted), "see templates/locale/README.md"
    assert not catalogue(code).obsolete


@pytest.mark.parametrize("code", TRANSLATED)
def test_every_message_is_translated_with_its_placeholders(code):
    for message in catalogue(code):
        assert not message.fuzzy, message.id
        if message.id:
            expected = catalogue(code).num_plurals if message.pluralizable else 1
            assert len(forms(message.string)) == expected, message.id
            for text in forms(message.string):
                assert text, message.id
                assert placeholders(text) == placeholders(forms(message.id)[-1]), message.id


def test_no_catalogue_holds_the_sentences_of_another_language():
    seen = Counter(
        text for code in TRANSLATED for each in catalogue(code) for text in {*forms(each.string)}
    )
    seen.update({text for each in catalogue(TRANSLATED[0]) for text in forms(each.id)})
    words = {text: re.sub(r"\{.*?\}", "", text).split() for text in seen if seen[text] > 1}
    assert [text for text in words if len(words[text]) > 3] == []


def test_no_message_that_the_studio_can_show_is_left_unmarked():
    unmarked = [
        f"{path.name}:{call.lineno}"
        for path, tree in MODULES.items()
        if not re.search(COMMAND_LINE_ONLY, path.as_posix())
        for call in calls_in(tree, "DeckgenError", "WarningNote", "Notice")
        if isinstance(call.args[0], ast.Constant | ast.JoinedStr)
        and re.search("[a-z]{3} [a-z]{2}", ast.unparse(call.args[0]))
    ]
    assert unmarked == []


def test_babel_finds_every_marked_text(extracted):
    """It misses one in an f-string, or deep inside the arguments of another."""
    marked = {
        argument.value
        for tree in MODULES.values()
        for call in calls_in(tree, "_", "N_", "ngettext", "pgettext")
        for argument in call.args[:2]
        if isinstance(argument, ast.Constant)
    }
    assert marked
    assert not marked - {text for key in keys(extracted) for text in key}


def test_no_variable_hides_the_function_that_translates():
    """mypy lets anything be assigned to `_`, and ruff sees only loops."""
    hidden = [
        f"{path.name}:{node.lineno}"
        for path, tree in MODULES.items()
        if calls_in(tree, "_")
        for node in ast.walk(tree)
        if (isinstance(node, ast.arg) and node.arg == "_")
        or (isinstance(node, ast.Name) and node.id == "_" and isinstance(node.ctx, ast.Store))
    ]
    assert hidden == []


def test_nothing_is_translated_at_import():
    translating = ("_", "ngettext", "pgettext", "join_and", "colour_word", "level_word")
    early = []
    for path, tree in MODULES.items():
        functions = (n for n in ast.walk(tree) if isinstance(n, ast.FunctionDef | ast.Lambda))
        later = {call for function in functions for call in calls_in(function, *translating)}
        early += [f"{path.name}:{call.lineno}" for call in {*calls_in(tree, *translating)} - later]
    assert early == []


@pytest.mark.parametrize(
    ("code", "one", "many"),
    [
        ("en", "it has 1 circle,", "it has 8 circles,"),
        ("de", "Sie hat 1 Kreis,", "Sie hat 8 Kreise,"),
        ("hu", "1 kör van", "8 kör van"),
    ],
)
def test_plurals(code, one, many):
    texts = [
        f"it has {{count}} {noun}, and {{deck}} needs {{needed}}" for noun in ("circle", "circles")
    ]
    with speaking(code):
        assert ngettext(*texts, 1, deck="9-equal", needed=9).startswith(one)
        assert ngettext(*texts, 8, deck="9-equal", needed=9).startswith(many)


def test_a_file_name_is_not_translated():
    with speaking("de"), pytest.raises(DeckgenError) as raised:
        load_logo(UserFile("back cover.png", b"no picture"), "#000000", Notes())
    assert str(raised.value).startswith("back cover.png: Das ist kein PNG")


@pytest.mark.parametrize("value", ["paper", "a picture", "{kind}"])
def test_a_value_stays_even_if_it_is_a_message_or_a_placeholder(value):
    with speaking("de"), pytest.raises(DeckgenError) as raised:
        choose(N_("paper"), value, ["ink"])
    assert str(raised.value) == f"Unbekannt (Papier): '{value}'. Zur Wahl stehen: ink."


def test_colours_are_named_as_on_the_pages_unless_the_name_is_the_users():
    palette = Palette({"red": "#1c6fe0", "blue": "#1c6fe1"}, {"red": "paper", "blue": "blue"})
    with speaking("hu"):
        assert colour_word("light blue") == "világoskék"
        assert check(palette).faults[0].startswith("paper (#1c6fe0) és kék (#1c6fe1) egyformának")


def test_a_place_in_a_file_is_translated():
    with speaking("hu"), pytest.raises(DeckgenError, match=r"^line\.gpl: 2\. sor: 'red' hibás"):
        read_palette(b"GIMP Palette\nred", "line.gpl", Notes())


def test_a_missing_letter_is_shown_and_an_invisible_one_gets_its_code():
    with speaking("de"):
        assert describe_chars(list("日\u200b\u0301本語")) == "日, U+200B, U+0301 und 2 weitere"


def test_words_that_are_not_sentences():
    with speaking("de"):
        assert join_and(["A", "B"]) == "A und B"
        assert pgettext("task", "colour") == "Die meisten"
        assert summary("soft").startswith("Sanfte Farben")


def test_a_cached_picture_has_its_notes_in_each_language():
    file = UserFile("logo.svg", Path(svg('<text y="30">Hi</text>')).read_bytes())
    for code, words in (("en", "its text is set"), ("de", "Sein Text steht")):
        notes = Notes()
        with speaking(code):
            load_logo(file, "#000000", notes)
        assert words in " ".join(notes)
