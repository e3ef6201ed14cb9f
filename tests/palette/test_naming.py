import re
import shlex

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from deckgen.core.colours import SLOTS
from deckgen.core.notes import Notes
from deckgen.palette.check import check
from deckgen.palette.model import Palette
from deckgen.palette.naming import CHOOSABLE, choose_names, fits_name
from deckgen.palette.verdict import judge
from deckgen.text.words import languages, load_words
from tests.support.pages import texts
from tests.support.palettes import random_playable
from tests.support.themes import theme_of

colours = st.binary(min_size=3, max_size=3).map(lambda levels: f"#{levels.hex()}")


@pytest.mark.parametrize(
    ("values", "names"),
    [
        ("#e69f00 #f0e442 #0072b2 #56b4e9 #009e73", "orange, yellow, dark blue, light blue, green"),
        ("#fe6100 #ffb000 #648fff #785ef0 #dc267f", "orange, yellow, blue, purple, pink"),
        ("#e4572e #f3c13a #2e86ab #17324d #8fd0b0", "orange, yellow, light blue, dark blue, green"),
        ("#d62828 #fcbf49 #669bbc #003049 #f77f00", "red, yellow, light blue, dark blue, orange"),
        ("#e07a5f #f2cc8f #3d405b #b56576 #81b29a", "orange, yellow, blue, pink, green"),
        (
            "#fb8500 #ffb703 #8ecae6 #023047 #219ebc",
            "orange, yellow, light blue, dark blue, turquoise",
        ),
    ],
)
def test_names_that_a_child_would_say_reach_the_pages(make, values, names):
    made = make(count=4, palette=values, answers=True)
    called = {
        made.record["palette"][slot]: name for slot, name in made.record["look"]["names"].items()
    }
    assert ", ".join(called[value] for value in values.split()) == names
    pages = " ".join(texts(made.pdf))
    assert all(name in pages and name in " ".join(made.built.notes) for name in called.values())
    assert "red" in names or not re.search(r"\bred\b", pages)


def test_a_near_black_is_never_plain_green():
    five = dict(zip(SLOTS, ("#0a1f14", "#cc1122", "#ffdd22", "#4477cc", "#dd88cc"), strict=True))
    assert choose_names(five, {})["red"] in ("black", "dark green")


def test_a_given_or_saved_name_stands(make):
    first = make(count=2, colour={"red": "#ff8800", "green": "#666633"}, colour_name="red=red")
    again = make(from_file=first.pdf, colour="green=#ff88cc")
    assert (
        again.record["look"]["names"]
        == first.record["look"]["names"]
        == {slot: slot for slot in SLOTS}
    )
    (warning,) = (note for note in first.built.notes if "looks" in note)
    assert warning.endswith(
        "looks orange, not red. Rename it in its file. Or add --colour-name red=orange."
    )


@pytest.mark.parametrize("language", languages())
def test_every_name_exists_once_in_every_language(language):
    table = load_words(language).texts["colours"]
    assert len({table[name] for name in CHOOSABLE}) == len(CHOOSABLE)


def test_names_that_meet_in_translation(make, refused):
    flags = ("--colour-name", "red=red", "--colour-name", "blue=rot")
    assert "both be called 'rot'" in refused("build", "--lang", "de", *flags)
    names = make(count=2, lang="de", colour_name="blue=rot").record["look"]["names"]
    assert names["red"] != "red"


@pytest.mark.slow
@settings(max_examples=150)
@given(
    st.lists(colours, min_size=5, max_size=5),
    st.lists(st.sampled_from((*CHOOSABLE, "teal")), max_size=5, unique=True),
)
def test_following_the_advice_leaves_no_naming_warning(values, names):
    colour, given = dict(zip(SLOTS, values, strict=True)), dict(zip(SLOTS, names, strict=False))
    assume(not check(Palette(colour, given)).faults)

    def advice():
        theme_of(notes := Notes(), colour=colour, colour_name=given)
        return [str(note) for note in notes if "Rename it" in str(note)]

    for warning in advice():
        assert not re.search(r"looks ([\w ]+), not \1[.;]", warning)
        flags = shlex.split(warning.partition(" add ")[2].removesuffix("."))
        given |= dict(flag.split("=") for flag in flags[1::2])
    assert advice() == []


def test_light_and_dark_are_true_of_the_colour_or_else_beside_its_like():
    pale = {"red": "#2a7a38", "yellow": "#c8f5c8", "green": "#40c040"}
    assert list(choose_names(pale, {}).values()) == ["dark green", "light green", "green"]
    assert [*choose_names({"red": "#a4c2a8", "yellow": "#c8f5c8"}, {}).values()] == [
        "dark green",
        "light green",
    ]
    assert [fits_name("#a4c2a8", f"{shade} green") for shade in ("light", "dark")] == [True, False]


def test_a_name_that_the_user_takes_leaves_a_shade_of_it_for_its_like(make):
    made = make(count=2, colour="purple=#001a66", colour_name="purple=blue")
    assert made.record["look"]["names"]["blue"] == "light blue"
    assert "Warning" not in " ".join(make(from_file=made.pdf).built.notes)


def test_where_no_name_is_left_the_clash_is_named_and_never_grey(make, cli):
    blues = "#0c1c66 #2040c0 #2a80f0 #70b0ff #b8dcff"
    made = make(count=2, palette=blues)
    assert "Warning: the names clash" in " ".join(made.built.notes)
    assert not re.search("grey|black|white", str(made.record["look"]["names"]))
    assert "Name: the names clash" in cli("palette", "check", blues).out
    assert "clash" not in " ".join(make(count=2, palette=blues, symbols=True).built.notes)


@pytest.mark.slow
def test_a_fix_names_every_colour_that_it_renames():
    renaming = 0
    for seed in range(25):
        verdict = judge(Palette(random_playable(seed)))
        after = check(verdict.palette.recoloured(verdict.fix)).names
        changed = {slot: name for slot, name in after.items() if name != verdict.report.names[slot]}
        said = " ".join(verdict.lines())
        assert all(
            f"{verdict.report.names[slot]} is called {changed[slot]}." in said for slot in changed
        )
        renaming += bool(changed)
    assert renaming


@pytest.mark.parametrize(
    ("name", "synonym", "colour"),
    [
        ("turquoise", "Teal", "#2cd4c8"),
        ("purple", "violet", "#7a1ea0"),
        ("grey", "gray", "#808080"),
    ],
)
def test_a_given_name_takes_its_synonym_too(name, synonym, colour):
    assert choose_names({"red": colour}, {}) == {"red": name}
    assert choose_names({"red": colour, "blue": "#4477cc"}, {"blue": synonym})["red"] != name
