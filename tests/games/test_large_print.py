import pytest

from deckgen.text.words import languages
from tests.support.pages import letters, overlapping_words, sides, texts, where
from tests.support.player import assert_face_shows


@pytest.mark.slow
@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_rules_have_sixteen_points_or_more(make, language, paper):
    made = make(deck="all", count=60, large_print=True, lang=language, paper=paper)
    for page in range(1, made.record["placements"][0]["page"]):
        assert all(size > 15.99 for each, size, _ in letters(made.pdf, page) if each.isalpha())
    assert overlapping_words(made.pdf) == []


def test_the_leaflet_has_sixteen_points(make):
    made = make(deck="4-equal", large_print=True, box=True)
    page = next(page for page, text in enumerate(texts(made.pdf), 1) if "leaflet for" in text)
    inside = [
        size for each, size, box in letters(made.pdf, page) if 16 < box[1] < 280 and each.isalpha()
    ]
    assert min(inside) > 15.99


@pytest.mark.parametrize("deck", ["9-varied", "tip"])
def test_cards_are_large_and_bolder_than_ordinary_ones_of_their_size(make, deck):
    options = {"deck": deck, "count": 2, "rules": False, "tokens": 0}
    large = make(**options, large_print=True, output="large.pdf")
    plain = make(**options, card="90x90", symbols=True, output="plain.pdf")
    assert {(each["width"], each["height"]) for each in large.record["placements"]} == {(90, 90)}
    for (card, bold), (_, usual) in zip(sides(large, "front"), sides(plain, "front"), strict=True):
        assert where(bold, "#22252e").sum() > 2 * where(usual, "#22252e").sum() + 1000
        if deck != "tip":
            assert_face_shows(card, bold, large.record["palette"])


def test_symbols_are_bolder(make):
    def black(**options):
        made = make(deck="9-equal", count=1, rules=False, card="90x90", symbols=True, **options)
        return where(next(sides(made, "front"))[1], "#000000").sum()

    assert black(large_print=True) > 1.2 * black()
