import json
import re
from pathlib import Path

import pytest

from deckgen.text.words import leaves, load_words
from tests.support.pages import texts


def built(make, text, **options):
    Path("mine.toml").write_text(text, encoding="utf-8")
    return make(text="mine.toml", **{"count": 5, **options})


def test_one_changed_line(make):
    made = built(make, '[point-up]\ntagline = "<b>Ours</b> & **yours**"', lang="de")
    assert "<b>Ours</b> & yours" in texts(made.pdf)[0]
    assert re.search(r"gives 1 text\. For \d+ more, these pages use Deutsch\.", made.built.notes[0])


@pytest.mark.slow
def test_a_language_with_its_own_plurals_colours_and_signs(make):
    polish = """
        code = "pl"
        signs = "+ − * /"
        [cards]
        one = "{count} karta"
        few = "{count} karty"
        many = "{count} kart"
        other = "{count} karty"
        [colours]
        red = "czerwony"
    """
    for count, words in ((22, "22 karty"), (12, "12 kart,")):
        pages = " ".join(texts(built(make, polish, deck="9-equal,tip", count=count).pdf))
        assert all(each in pages for each in (words, "czerwony", "10 * 4 / 8"))


def test_the_credits_stay(make):
    page = " ".join(
        texts(
            built(
                make, 'point-up.credit = "Un jeu."\nnumbers.credit = ""', deck="all", count=21
            ).pdf
        )
    )
    assert "Un jeu. Point Up is by Katrin Abfalter" in page
    assert "Hungarian mental-arithmetic games" in page


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            '[point-up]\ntagine = "a"',
            "line 2, point-up.tagine: Unknown key 'tagine'. Did you mean 'tagline'",
        ),
        ('sheet.seed = "{sed}"', "Did you mean '{seed}'"),
        ('sheet.seed = "{seed.__class__}"', "Unknown placeholder"),
        ('sheet.seed = "{seed:>999999999}"', "Unknown placeholder"),
        ('sheet.fold = "{"', "takes none"),
        ('point-up.play = "a"', "a list of texts"),
        ("point-up.play = []", "1 to 20"),
        ("sheet = 3", "a table"),
        ('signs = "+"', "four signs"),
        ('code = "zzz"', "language's code"),
        ('sheet.fold = "猫"', "cannot print 猫 in"),
        ('sheet.fold = "שלום"', "and 1 more in"),
        ("sheet.fold = a", "Not valid TOML"),
    ],
)
def test_bad_texts(refused, text, words):
    Path("mine.toml").write_text(text, encoding="utf-8")
    assert words in refused("build", "--text", "mine.toml")


def write_everywhere(text):
    changes = {
        ".".join(map(json.dumps, keys)): [text] if isinstance(value, list) else text
        for keys, value in leaves(load_words("en").texts)
    }
    lines = (
        f"{key} = {json.dumps(value)}"
        for key, value in changes.items()
        if not re.match('"(signs|colours)"', key)
    )
    Path("mine.toml").write_text("\n".join(lines))


@pytest.mark.slow
@pytest.mark.parametrize("command", ["build --count 21 --box --answers", "worksheet"])
@pytest.mark.parametrize("text", ["", "**", "long " * 190], ids=["empty", "bold", "long"])
def test_any_text_in_any_place_builds(cli, command, text):
    write_everywhere(text)
    ran = cli(*command.split(), "--deck", "all", "--text", "mine.toml")
    assert ("its last words are left out" in ran.err) == ("long" in text)


def test_a_credit_that_keeps_its_names_stands_alone(make):
    credit = "Un jeu de Katrin Abfalter, édité par Schmidt Spiele."
    pages = " ".join(texts(built(make, f'point-up.credit = "{credit}"', box=True).pdf))
    assert (credit in pages, "unofficial" in pages) == (True, False)


@pytest.mark.slow
def test_only_texts_that_the_build_prints_count_as_untranslated(make):
    def left(**options):
        notes = " ".join(built(make, 'sheet.seed = "graine {seed}"', **options).built.notes)
        return int(re.search(r"For (\d+) more", notes)[1])

    assert left(rules=False) < 15 < left() < left(box=True) < left(deck="all", count=30, box=True)


def test_a_tab_is_a_space(make):
    made = built(make, 'point-up.tagline = """Line\tone\n\tline two"""\nsheet.seed = "a\tb"')
    assert all(words in texts(made.pdf)[0] for words in ("Line one line two", "· a b ·"))


def test_words_that_are_left_out_are_told(make):
    made = built(make, f'stop.shout = "{"Halt there " * 20}Omega"', deck="stop", count=12)
    assert re.search(r"(Halt|there)…", " ".join(texts(made.pdf)))
    assert any("Halt there" in note and "left out" in note for note in made.built.notes)
