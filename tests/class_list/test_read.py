"""Class lists, as people save them."""

import random

import pytest

from deckgen import DeckgenError
from deckgen.class_list.read import read_class
from deckgen.core.notes import Notes

CLEAN = [("Zoë Müller", "easy"), ("Ben O'Neil", "normal"), ("Chloé Nagy-Tóth", "expert")]
TABLE = "Name,Level\nZoë Müller,easy\nBen O'Neil,normal\nChloé Nagy-Tóth,expert\n"
BARE = TABLE.partition("\n")[2]
SAVED = {
    "no headings": BARE,
    "semicolons": TABLE.replace(",", ";"),
    "tabs": TABLE.replace(",", "\t").replace("\n", "\r\n"),
    "bars": BARE.replace(",", " | "),
    "dashes": BARE.replace(",", " - "),
    "colons": BARE.replace(",", ": "),
    "spaces": TABLE.replace(",", "    "),
    "told": "sep=;\n" + TABLE.replace(",", ";"),
    "title": "Class 3b, autumn;\n;\n" + TABLE.replace(",", ";") + ";\n",
    "title and no headings": "Class 3b\n\n" + BARE,
    "a title like a heading": "Pupils\n" + TABLE,
    "headings on each page": TABLE.replace("Ben", "Name,Level\nBen"),
    "quoted": '"Name","Level"\n"Zoë  Müller"," Easy "\n'
    '"Ben O\'Neil",NORMAL\n"Chloé\nNagy-Tóth",expert',
    "level first": "easy,Zoë Müller\nnormal,Ben O'Neil\nexpert,Chloé Nagy-Tóth",
    "numbered": "1. Zoë Müller,easy\n2. Ben O'Neil,normal\n3) Chloé Nagy-Tóth,expert",
    "two columns": "1,Zoë,Müller,3b,easy\n2,Ben,O'Neil,3b,normal\n3,Chloé,Nagy-Tóth,3b,expert",
    "register": "Nr.;Nachname;Vorname;Klasse;Stufe\n1;Müller;Zoë;3b;leicht\n"
    "2;O'Neil;Ben;3b;2\n3;Nagy-Tóth;Chloé;3b;4,0",
    "surnames headed Name": "Name;Vorname;Stufe\nMüller;Zoë;1\nO'Neil;Ben;2\nNagy-Tóth;Chloé;4",
    "a title without a number": "Oak Class\n" + BARE,
    "a title that stands apart": "Squirrels\n\n" + BARE,
    "levels with capitals": "Zoë Müller Easy\nBen O'Neil Normal\nChloé Nagy-Tóth Expert",
    "longer headings": "Legal Surname,Parent,Preferred Forename,Maths level\nMüller,Al,Zoë,1\n"
    "O'Neil,Bo,Ben,2\nNagy-Tóth,Cy,Chloé,4",
    "another heading": TABLE.replace("Level", "Maths group"),
    "accents apart": TABLE.replace("ë", "e\u0308").replace(" ", "\xa0").replace("B", "\u200bB"),
}


def read(text, encoding="utf-8"):
    children = read_class(text.encode(encoding), "hard", notes := Notes())
    return [(child.name, child.level) for child in children], " ".join(notes)


@pytest.mark.parametrize("way", SAVED)
def test_a_list_as_people_save_it_reads_like_a_clean_one(way):
    assert read(SAVED[way])[0] == CLEAN


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_encodings(encoding):
    assert read(TABLE, encoding) == (
        CLEAN,
        "The class list has 3 names: 1 easy, 1 normal, 1 expert.",
    )


def test_a_windows_encoding_is_read_with_a_warning():
    children, notes = read(TABLE, "cp1252")
    assert children == CLEAN
    assert "Warning: the class list is not UTF-8" in notes


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("First name,Last name\nAnn,Low\nTom,Child", ["Ann Low", "Tom Child"]),
        ("Anna;Kind\nBo;Lee", ["Anna Kind", "Bo Lee"]),
        ("Ann\nNev\nCy", ["Ann", "Nev", "Cy"]),
        ("3. b\nNév\nCy", ["Cy"]),
        ("Child\nCy", ["Cy"]),
        ("Parent's surname,Surname\nLee,Ray", ["Ray"]),
    ],
)
def test_a_name_that_is_also_a_heading_or_a_level_stays_a_name(text, names):
    assert read(text)[0] == [(name, "hard") for name in names]


def test_plain_names_take_the_usual_level_and_a_surname_is_no_level():
    assert read("Ann Hard\n\nBo\n")[0] == [("Ann Hard", "hard"), ("Bo", "hard")]
    assert read("Ann Easy")[0] == [("Ann Easy", "hard")]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Ann,easy\nBo,", "no level in line 2, so hard is used"),
        ("Ann\nBo\nann", "names repeat in lines 1, 3"),
        ("Class 3b\nAnn\nBo", "No name is taken from line 1"),
        ("Ann\nBo\nTotal: 2", "line 3 of the class list may be no name"),
        ("Lee, Ann\nRay, Bo", "both are printed as the name"),
        ("Ann,1\nBo,3", "not used"),
        ("Name,Set\nAnn,1\nBo,3", "not used"),
        ("Ann\nBo\nClass teacher Mrs Jones", "line 3 of the class list may be no name"),
    ],
)
def test_doubts_are_named_by_their_lines(text, said):
    notes = read(text)[1]
    assert said in notes and "Ann" not in notes


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "0 names"),
        ("Name,Level", "0 names"),
        ("Ann\n" * 1001, "1001 names"),
        ("Bo\nAnn" + "e" * 58, "line 2 has 61 characters"),
        ("Name,Level\nAnn,green", "level in line 2 is unknown"),
        ("Ann,easy\nBo,hrad\nCy,easy", "level in line 2 is unknown"),
        ("Name,Name\nAnn,Bo", "Two columns in line 1"),
        ("Name,Reading,Maths\nAnn,high,low", "2 columns could hold the level"),
        ("Easy\nAnn\nHard\nBo", "Line 1 has only a level"),
        ("Ann,Bo,Cy,Di", "4 columns could hold names"),
        ('Bo\n"Ann\nCy\nDi', "Line 2 cannot be read"),
        ('Bo\n"Ann\nCy', "Line 2 cannot be read"),
        ("PK\x03\x04Ann", "Office document"),
    ],
    ids=lambda text: text[:24],
)
def test_what_cannot_be_settled_is_refused(text, said):
    with pytest.raises(DeckgenError, match=said) as error:
        read(text)
    assert "Ann" not in str(error.value)


def test_damaged_lists_give_a_list_or_a_users_error():
    rng, outcomes = random.Random(1), set()
    for _ in range(1500):
        data = bytearray(rng.choice(list(SAVED.values())).encode())
        for _ in range(rng.randrange(1, 6)):
            start = rng.randrange(len(data) + 1)
            data[start : start + rng.randrange(12)] = rng.choices(
                b'\n\r\0\t",;|=: 1a\xff\xc3', k=rng.randrange(3)
            )
        try:
            children = read_class(bytes(data), "normal", Notes())
            assert all(0 < len(child.name) <= 60 and child.name.isprintable() for child in children)
            outcomes.add("read")
        except DeckgenError:
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}


@pytest.mark.parametrize(
    ("line", "name", "level"),
    [
        ("Cy - easy", "Cy", "easy"),
        ("Di Ng (Hard)", "Di Ng", "hard"),
        ("Ed hard", "Ed", "hard"),
        ("Jo: expert", "Jo", "expert"),
        ("Ed Hard", "Ed Hard", "normal"),
        ("Amy Tan-Low", "Amy Tan-Low", "normal"),
        ("Bo (Robert)", "Bo (Robert)", "normal"),
    ],
)
def test_a_level_after_the_name_needs_no_comma(line, name, level):
    _, child, _ = read_class(f"Ben, easy\n{line}\nAl".encode(), "normal", Notes())
    assert (child.name, child.level) == (name, level)
