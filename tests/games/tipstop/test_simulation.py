"""The printed stakes, times and variants hold for the players that the benchmark assumes."""

import runpy
from types import SimpleNamespace

import pytest

from deckgen.games.tipstop.cards import EASY_MINUTES, MINUTES, STAKES
from tests.support.places import ROOT

pytestmark = pytest.mark.slow
sim = SimpleNamespace(**runpy.run_path(str(ROOT / "benchmarks" / "game_length.py")))


@pytest.mark.parametrize("seats", STAKES)
def test_the_short_game_takes_children_twenty_minutes_at_most(seats):
    for child in (sim.NINE, sim.SIX):
        assert 9 <= sim.minutes("stop", child, seats, 100, short=True) <= 20


@pytest.mark.parametrize("seats", [2, 5, 10])
def test_the_printed_minutes_hold(seats):
    for child, printed in ((sim.NINE, MINUTES), (sim.SIX, EASY_MINUTES)):
        assert sim.minutes("stop", child, seats, 60) == pytest.approx(printed[seats], rel=0.15)


@pytest.mark.parametrize("short", [False, True])
def test_with_the_handicap_a_child_wins_about_half_the_games(short):
    for child in (sim.NINE, sim.SIX):
        assert 0.35 <= sim.child_wins("stop", child, 200, short=short) <= 0.65


@pytest.mark.parametrize("game", ["tip", "stop"])
def test_a_child_alone_sometimes_beats_the_pile(game):
    assert 0.25 <= sim.team_wins(game, sim.NINE, 1, 100) <= 0.75
