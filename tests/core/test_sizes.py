import pytest

from deckgen import DeckgenError
from deckgen.core.sizes import Shape, read_card, read_length, read_offset, read_paper, read_size


@pytest.mark.parametrize(
    ("text", "millimetres"),
    [
        ("70mm", 70),
        ("7 cm", 70),
        ("2.5in", 63.5),
        ('2.5"', 63.5),
        ("63,5mm", 63.5),
        (" 3 ", 3),
        (".5 MM", 0.5),
    ],
)
def test_lengths_as_people_type_them(text, millimetres):
    assert read_length(text) == millimetres


@pytest.mark.parametrize(
    "text", ["", "nan", "inf", "-1", "1e9", "3 miles", "1,000.5", "9" * 400, "9999"]
)
def test_bad_lengths(text):
    with pytest.raises(DeckgenError):
        read_length(text)


@pytest.mark.parametrize("text", ["63.5 × 88.9", "2.5x3.5in", '2.5" X 3.5"', "63,5mm*8,89cm"])
def test_sizes(text):
    assert read_size(text) == (63.5, 88.9)


@pytest.mark.parametrize("text", ["1.5,-2", "1,5,-2", "1,5; −2", "1.5mm, -0.2cm", "+1.5 -2"])
def test_offsets(text):
    assert read_offset(text) == (1.5, -2)


def test_an_ambiguous_offset_is_not_guessed():
    with pytest.raises(DeckgenError, match="two ways"):
        read_offset("1,5,2")


def test_shapes():
    assert read_card("Round:8cm") == Shape(80, 80, round=True)
    assert read_paper("297x210") == read_paper("A4")
