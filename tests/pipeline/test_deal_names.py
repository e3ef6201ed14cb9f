"""The code, the file's name and the caption all follow from what deals the cards."""

import json
import re
from pathlib import Path

import pytest

import deckgen
from tests.support.pages import texts

SCATTERED = {"deck": "9-equal", "count": 2, "arrangement": "scatter", "rules": False}


def told(made):
    caption = re.search(r"\S+ · seed .*? · sheet", texts(made.pdf)[0])[0]
    return made.record.get("code"), made.pdf.name, caption


@pytest.mark.parametrize(
    ("options", "idle"),
    [
        (SCATTERED, {"card": "square"}),
        (SCATTERED | {"card": "poker"}, {"card": "2.5x3.5in"}),
        ({"deck": "tip", "rules": False}, {"arrangement": "scatter"}),
        ({"deck": "9-varied", "seed": "2", "rules": False}, {"card": "round"}),
    ],
    ids=str,
)
def test_a_choice_that_changes_no_card_is_not_named(make, options, idle):
    assert told(make(**options)) == told(make(**options | idle))


def test_the_same_later_set_has_one_code(make):
    usual = make(deck="9-varied", set="B", rules=False).record
    counted = make(deck="9-varied,tip", count=10, set="B", rules=False).record
    assert counted["cards"][:10] == usual["cards"]
    assert "code" not in counted


def test_each_shape_of_scattered_cards_has_its_own_code_name_and_caption(make):
    found = [told(make(**SCATTERED, card=card)) for card in (None, "round", "poker", "round:70")]
    assert [len(set(each)) for each in zip(*found, strict=True)] == [4, 4, 4]
    assert found[1][1] == "9-equal-2-cards-scatter-round.pdf"
    assert found[3][1] == "9-equal-2-cards-scatter-round-70.pdf"


@pytest.mark.parametrize("card", [None, "round", "70x80"])
def test_a_reprint_on_another_shape_keeps_the_code_and_the_caption(make, card):
    first = make(**SCATTERED, card=card)
    again = make(from_file=first.pdf, card="poker", rules=False)
    once_more = make(from_file=again.pdf, rules=False)
    assert told(first)[::2] == told(again)[::2] == told(once_more)[::2]


def test_an_older_reprints_shape_is_found_from_its_code(make):
    first = make(**SCATTERED, card="round")
    record = make(from_file=first.pdf, card="poker", rules=False).record
    del record["deal"]["card"]
    Path("older.json").write_text(json.dumps(record))
    assert told(make(from_file="older.json", rules=False))[::2] == told(first)[::2]


def test_a_record_keeps_a_code_that_its_deal_would_not_get_today(make):
    Path("older.json").write_text(json.dumps(make(**SCATTERED).record | {"code": "ABCD"}))
    assert "9E-01 ABCD" in texts(make(from_file="older.json", rules=False).pdf)[0]


@pytest.mark.parametrize("seed", ["K7PX", "k7px", "kmpx", "16V-07 K7PX", "b-9e-01 sand"])
def test_a_seed_that_looks_like_a_cards_code_gets_a_warning(seed):
    notes = deckgen.deal(deckgen.Options(seed=seed, count=4)).notes
    assert "looks like the code on a card" in " ".join(notes)


@pytest.mark.parametrize("seed", ["sand", "Anna", "2345", "K7P", "K7PXY", "K0PX", "room 4B2C"])
def test_an_ordinary_seed_gets_none(seed):
    assert deckgen.deal(deckgen.Options(seed=seed, count=4)).notes == ()
