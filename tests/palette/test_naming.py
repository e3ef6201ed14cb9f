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
from deckgen.text.words import languages, load_words
from tests.support.pages import texts
from tests.support.themes import theme_of

colours = st.binary(min_size=3, max_size=3).map(lambda levels: f"#{levels.hex()}")


@pytest.mark.parametrize(
    ("values", "names"),
    [
        ("#e69f00 #f0e442 #0072b2 #56b4e9 #009e73", "orange, yellow, dark blue, light blue, green"),
        ("#fe6100 #ffb000 #648fff #785ef0 #dc267f", "orange, yellow, blue, purple, pink"),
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
    assert not re.search(r"\bred\b", pages)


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
        return [str(note) for note in notes if " looks " in str(note)]

    for warning in advice():
        assert not re.search(r"looks ([\w ]+), not \1[.;]", warning)
        flags = shlex.split(warning.partition(" add ")[2].removesuffix("."))
        given |= dict(flag.split("=") for flag in flags[1::2])
    assert advice() == []


def test_light_and_dark_are_true_of_the_colour_itself():
    pale = {"red": "#a4c2a8", "yellow": "#c8f5c8", "green": "#b0e8b0"}
    deep = {"red": "#0c1c66", "blue": "#06324c", "purple": "#2038a0"}
    assert not [name for name in choose_names(pale, {}).values() if "dark" in name]
    assert not [name for name in choose_names(deep, {}).values() if "light" in name]
    assert [fits_name("#a4c2a8", f"{shade} green") for shade in ("light", "dark")] == [True, False]
