"""No word of another column reaches a page."""

import csv
from pathlib import Path

from hypothesis import event, given, settings
from hypothesis import strategies as st

import deckgen
from tests.support.pages import texts

CHILDREN = (["Amira Khan", "Ben Okafor", "Di Long"], ["Amira", "Ben", "Di"])
REMARKS = ("", "-", "ADHD", "Asthma", "nut allergy", "Room 4", "Foster Care", "x@example.org")
HEADINGS = ("", "Notes", "SEN", "Parent name", "Other name", "Name", "Bemerkung", "Type", "Level")
COLUMN = st.tuples(st.sampled_from(HEADINGS), *[st.sampled_from(REMARKS)] * 3)


@settings(max_examples=150)
@given(
    st.sampled_from(CHILDREN),
    st.sampled_from(["Name", "Pupil", "Vorname", None]),
    st.lists(COLUMN, min_size=1, max_size=3),
    st.integers(0, 3),
    st.sampled_from(",;\t"),
)
def test_no_word_of_another_column_is_printed_unasked(names, heading, others, place, separator):
    # Beside a first name, "Name" is the surname.
    columns = [each for each in others if (heading, each[0]) != ("Vorname", "Name")]
    columns.insert(place, (heading, *names))
    with Path("class.csv").open("w", newline="") as file:
        csv.writer(file, delimiter=separator).writerows(
            list(zip(*columns, strict=True))[not heading :]
        )
    try:
        handout = deckgen.worksheets(deckgen.Options(deck="tip", puzzles=1, class_list="class.csv"))
    except deckgen.DeckgenError as error:
        event("asked")
        assert error.fixes and not any(name in str(error) for name in names)
        return
    pages = " ".join(texts(handout.pdf()))
    assert [remark for remark in REMARKS[2:] if remark in pages] == []
    assert all(name in pages for name in names)
