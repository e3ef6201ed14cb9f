import json

import pytest

from deckgen.core.colours import SLOTS
from deckgen.games.table import complete_palette
from deckgen.palette.check import check
from deckgen.palette.naming import nearest_name
from deckgen.palette.native import built_in, built_in_names
from deckgen.palette.verdict import suggest_fix
from deckgen.palette.vision import distance

CSS = "ff0000 ffff00 0000ff 800080 008000"


def palette(values):
    return built_in("default").recoloured(
        {slot: f"#{value}" for slot, value in zip(SLOTS, values.split(), strict=True)}
    )


@pytest.mark.parametrize(
    ("values", "closest", "verdict"),
    [
        (CSS, [19.8, 7.7, 15.7, 9.3], "weak"),
        ("d55e00 f0e442 0072b2 cc79a7 009e73", [37.0, 12.2, 15.9, 10.6], "good"),
        ("ce1821 f8d81c 417bca 641a8d 58c78e", [32.7, 18.2, 18.0, 18.0], "good"),
    ],
)
def test_known_figures(values, closest, verdict):
    report = check(palette(values))
    assert [round(pair.distance, 1) for pair in report.closest] == closest
    assert report.verdict == verdict


@pytest.mark.parametrize("name", built_in_names())
def test_built_ins_need_no_check_at_build_time(name):
    report = check(built_in(name))
    assert (report.verdict, report.better_names) == ("good", {})
    assert report.names == complete_palette(built_in(name)).names


def test_the_default_is_far_apart_and_plainly_named():
    default = built_in("default")
    assert min(pair.distance for pair in check(default).closest) >= 18.5
    assert [nearest_name(default[slot]) for slot in SLOTS] == list(SLOTS)


@pytest.mark.parametrize(
    "values", [CSS, "dc322f b58900 268bd2 6c71c4 859900", "cf0406 fffff8 2a6fe0 5c1274 4cc68a"]
)
def test_a_mend_mends_and_keeps_the_names(values):
    weak = palette(values).renamed({slot: slot for slot in SLOTS})
    changes = suggest_fix(weak)
    report = check(weak.recoloured(changes))
    assert report.verdict == "good"
    assert report.better_names.keys() <= check(weak).better_names.keys()
    assert 0 < len(changes) <= 3
    assert all(distance(weak[slot], value) < 15 for slot, value in changes.items())


def test_unplayable_palettes():
    assert "look alike" in check(palette("cf0406 cf0a10 2a6fe0 5c1274 4cc68a")).faults[0]
    assert "lost against" in check(palette("cf0406 fefefe 2a6fe0 5c1274 4cc68a")).faults[0]
    assert (
        "both called"
        in check(built_in("default").renamed({"red": "Blue", "blue": "blue"})).faults[0]
    )


def checked(cli, verdict, *flags):
    status = ["good", "weak", "unplayable"].index(verdict)
    answer = json.loads(cli("palette", "check", "--json", *flags, status=status).out)
    assert answer["verdict"] == verdict
    return answer


@pytest.mark.parametrize(
    ("green", "low", "high", "verdict"),
    [
        ("#8a8a8a", 4, 5, "unplayable"),
        ("#8f8f8f", 5, 6, "weak"),
        ("#9b9b9b", 9, 10, "weak"),
        ("#9e9e9e", 10, 11, "good"),
    ],
)
def test_the_thresholds_are_five_and_ten(cli, green, low, high, verdict):
    answer = checked(cli, verdict, "--colour", "red=#7f7f7f", "--colour", f"green={green}")
    assert low < answer["closest"]["normal"]["distance"] < high


def test_symbols_excuse_close_colours_but_not_a_weak_background(cli):
    close = ("--colour", "red=#7f7f7f", "--colour", "green=#969696", "--symbols")
    checked(cli, "good", *close)
    answer = checked(cli, "weak", "--colour", "yellow=#d8d8d8", "--symbols")
    assert answer["weak"][0]["pair"] == ["yellow", "background"]


def test_symbols_are_offered_before_a_fix(cli):
    weak = "#" + CSS.replace(" ", " #")
    for said in (
        cli("palette", "check", weak, status=1).out,
        cli("build", "--count", 2, "--palette", weak).err,
    ):
        assert said.index("--symbols") < said.index("fix")
