"""A file of several themes gives the colours of one, and task backs use the palette's range."""

import json

import pytest

from deckgen.core.colours import mix
from deckgen.core.notes import Notes
from deckgen.games.table import complete_palette
from deckgen.palette.load import load_palette, read_palette
from deckgen.palette.vision import lightness_chroma_hue

ROLES = ["love", "gold", "pine", "iris", "leaf", "one", "two", "three", "four", "five"]
GREYS = ["#f4f4f4", "#f0f0f0", "#ececec", "#e8e8e8", "#e4e4e4"]
# The second theme has the better red and blue, which a mixture would take.
THEMES = {
    "day": ["#8f3a44", "#f7d038", "#6f9fe0", "#6a1b7a", "#43b581", *GREYS],
    "moon": ["#d9281e", "#a08a30", "#2f6bd1", "#b9a0c8", "#2a5a40", *GREYS],
}


def variables(theme, prefix=""):
    return "".join(
        f"--x-{prefix}{role}: {each};" for role, each in zip(ROLES, THEMES[theme], strict=True)
    )


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (
            json.dumps(
                {
                    "schemes": {
                        name: dict(zip(ROLES, each, strict=True)) for name, each in THEMES.items()
                    }
                }
            ),
            "'day'",
        ),
        (
            json.dumps(
                {role: {name: THEMES[name][at] for name in THEMES} for at, role in enumerate(ROLES)}
            ),
            "'day'",
        ),
        (
            f":root {{ {variables('day')} {variables('moon', 'moon-')} }}",
            "main one, and not 'moon'",
        ),
        (f".day {{ {variables('day')} }} .moon {{ {variables('moon')} }}", "'.day'"),
    ],
    ids=["by scheme", "by role", "by prefix", "by class"],
)
def test_the_first_theme_is_taken_and_named(text, named):
    palette = read_palette(text.encode(), "", notes := Notes())
    assert set(palette.slot_colours.values()) <= set(THEMES["day"])
    assert named in " ".join(notes)


def test_a_pink_and_blue_palette_gets_a_pink_back():
    palette = complete_palette(load_palette("#ffafcc #cdb4db #a2d2ff #1d3557 #457b9d", Notes()))
    hues = [lightness_chroma_hue(palette[role])[2] for role in ("back-none", "back-two")]
    assert sorted(200 < hue < 290 for hue in hues) == [False, True]


def test_steps_of_a_ramp_with_words_for_names_are_no_themes():
    ramps = {
        role: {"pale": mix(each, "#ffffff", 0.9), "base": each, "deep": mix(each, "#000000", 0.5)}
        for role, each in zip(ROLES, THEMES["day"][:5], strict=False)
    }
    read_palette(json.dumps(ramps).encode(), "", notes := Notes())
    assert "themes" not in " ".join(notes)


def test_ramps_of_one_hue_each_are_no_themes():
    steps = ("100", "300", "500", "700", "900")
    ramps = {
        "red": "#fde0e0 #f59a9a #d9281e #a01810 #600c08",
        "yellow": "#fff8d0 #fbe88a #f7d038 #b8960c #6c5804",
        "green": "#d8f5e4 #94dcb8 #43b581 #24805a #104830",
        "blue": "#dce8fc #94b8f0 #2f6bd1 #1c4694 #0c2450",
        "purple": "#f0dcf5 #c890d8 #9a3cb0 #6a1b7a #3c0c48",
    }
    tokens = {name: dict(zip(steps, each.split(), strict=True)) for name, each in ramps.items()}
    palette = read_palette(json.dumps(tokens).encode(), "", notes := Notes())
    assert all(colour in ramps[slot] for slot, colour in palette.slot_colours.items())
    assert "themes" not in " ".join(notes)
