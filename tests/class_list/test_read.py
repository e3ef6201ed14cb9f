"""Class lists, as people save them."""

import random
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest

from deckgen import DeckgenError
from deckgen.class_list.columns import Choice
from deckgen.class_list.read import read_class
from deckgen.core.notes import Notes
from tests.support.places import reference_file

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


def read(text, encoding="utf-8", **choice):
    data = text if isinstance(text, bytes) else text.encode(encoding)
    children = read_class(data, "hard", notes := Notes(), Choice(**choice))
    return [(child.name, child.level) for child in children], " ".join(notes)


@pytest.mark.parametrize("way", SAVED)
def test_a_list_as_people_save_it_reads_like_a_clean_one(way):
    assert read(SAVED[way])[0] == CLEAN


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_encodings(encoding):
    assert read(TABLE, encoding) == (
        CLEAN,
        "The class list has 3 names: 1 easy, 1 normal, 1 expert. "
        "Names are from 'Name', and levels from 'Level'.",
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
        ("Ann\nBo\nTotal: 2", "Warning: no child was found in line 3"),
        ("Ann Klasse\nBo", "Warning: no child was found in line 1"),
        ("Ann 3b\nBo", "Warning: no child was found in line 1"),
        ("Ann Lee\nName\nBo", "Warning: no child was found in line 1"),
        ("Name,Level\nAnn,green", "'Level' may hold levels, but is not used"),
        ("Name,Reading level\nAnn,1\nBo,2", "Add --level-column 2"),
        ("Name;Stufe\nAnn;4\nBo;4", "may be a school year"),
        ("Stufe;Name\n4;Ann\n4;Bo", "may be a school year"),
        ("Camper first name,Age\nAnn,7", "'Camper first name' is taken to be the child's"),
        ("First,Last\nDue,\nAnn,A\nBo,B\nCy,C", "line 2 of the class list may be no name"),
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
        ("Name,Level\nBo,1\nAnn,5", "level in line 3 is unknown.*--level-column none"),
        ("Ann,easy\nBo,hrad\nCy,easy", "level in line 2 is unknown"),
        ("Name,Name\nAnn,Bo", "mean the same.*--name-column"),
        ("Name,Art,PE\nAnn,easy,hard", "in 'Art' and 'PE'.*--level-column"),
        ("Easy\nAnn\nHard\nBo", "Line 1 has only a level"),
        ("Ann,Bo,Cy,Di", "4 columns could hold the names.*--name-column"),
        ('Bo\n"Ann\nCy\nDi', "Line 2 cannot be read"),
        ('Bo\n"Ann\nCy', "Line 2 cannot be read"),
        ("PK\x03\x04Ann", "cut off or damaged"),
        ("<html><table><td>Ann", "save it as .xlsx or as CSV"),
        ("Ann\n" * 5001, "over 5000 lines"),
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


REGISTERS = {
    "id,first_name,last_name,grade_level\n7,Al,Ng,1\n8,Bo,Ek,4": "Al Ng, Bo Ek",
    "Vorname;Name;Klassenstufe\nAl;Ng;2\nBo;Ek;3": "Al Ng, Bo Ek",
    "Name,Risk\nAl,Low\nBo,High": "Al, Bo",
    "Name,Reading,Maths\nAl,high,low": "Al:easy",
    "Last Name,First Name,Middle\nNg,Al,Jo\nEk,Bo,": "Al Jo Ng, Bo Ek",
    "Pupil,Mother's first name,Mother's surname\nAl Ng,Su,Ng": "Al Ng",
    "Pupil,Driver first name,Driver surname\nAl Ng,Su,Ng": "Al Ng",
    "Surname,Guardian First Name\nNg,Su": "Ng",
    "Legal forename,Preferred forename,Surname\nAlan,Al,Ng\nBo,,Ek": "Al Ng, Bo Ek",
    "First name,Preferred name,Last name\nAlan,Al Ng,Ng": "Al Ng",
    "Name,Preferred name\nAlan Ng,Al": "Alan Ng",
    "Full name,First name\nAl Ng,Al": "Al Ng",
    "name,foreName,longName\nalng,Al,Ng": "Al Ng",
    "Student,Student name\n701,Al Ng": "Al Ng",
    "Schueler_Nachname;Schueler_Rufname\nNg;Al": "Al Ng",
    "Achternaam;Tussenvoegsel;Roepnaam\nBos;de;Al": "Al de Bos",
    "Name\nNg, Al\nEk, Bo": "Ng Al, Ek Bo",
    "Name\nAl,away\nBo": "Al, Bo",
    "role,givenName\nstudent,Al\nteacher,Su\npupil,Bo": "Al, Bo",
    "Type,Name\nday,Al\nboarder,Bo": "Al, Bo",
    'Student,ID\nPoints Possible,\nAl Ng,7\n"Student, Test",8': "Al Ng",
    "Name,Level\nAl,easy\n\nLevel,Notes,Name\nexpert,x,Bo": "Al:easy, Bo:expert",
    "Al B.\nNam E.\nBo K.": "Al B., Nam E., Bo K.",
    "1.Al\n2 - Bo\nc) Cy": "Al, Bo, Cy",
    "Child,First name (parent),Surname (parent)\nAl Ng,Su,Ng": "Al Ng",
    "Name,Level (reading)\nAl,1\nBo,4": "Al, Bo",
    "Name (required),Level (1-4)\nAl,1\nBo,4": "Al:easy, Bo:expert",
    "Name,Notes\nAl,\nBo,first name\nCy,glasses": "Al, Bo, Cy",
    "Name,Notes\nAl,first name\nBo,new": "Al, Bo",
    "Name;Rufname\nvon Berg;Al": "Al von Berg",
    "Name;Vorname\nAlsen;Al": "Al Alsen",
    "Name,Preferred name\nAlan,Al\nBo,": "Al, Bo",
    "Name,Role\nAl,Pupil\nBo,Class rep": "Al, Bo",
    "Name,Group\nAl,low\nBo,high": "Al:easy, Bo",
    "Al;Schuler\nBo;Ek": "Al Schuler, Bo Ek",
    "Nr;Schüler\n1;Al": "Al",
    "Name\nNg, Al\nBo Ek": "Ng Al, Bo Ek",
    "Class 3b\nAl Ng Easy\nBo Ek Expert": "Al Ng:easy, Bo Ek:expert",
    "Al Ng <al@example.org>\nBo Ek <bo@example.org>": "Al Ng, Bo Ek",
    "Name\tLevel\nAl\teasy\nBo Ek, expert": "Al:easy, Bo Ek:expert",
}


def in_brief(children):
    return ", ".join(name if level == "hard" else f"{name}:{level}" for name, level in children)


@pytest.mark.parametrize("text", REGISTERS)
def test_only_columns_that_leave_no_doubt_are_used(text):
    children, notes = read(text)
    assert in_brief(children) == REGISTERS[text]
    assert "Names are from" in notes and "Al" not in notes


def test_a_school_year_gets_no_warning():
    assert "Warning" not in read("Name,Grade level\nAl,1\nBo,4")[1]


@pytest.mark.parametrize(
    ("text", "choice", "wanted"),
    [
        ("Ism;Familiya\nAl;Ng", {"names": ["familiya", "Ism"]}, "Ng Al"),
        ("Class 3\nIsm;Daraja\nAl;1", {"names": ["Ism"], "level": "Daraja"}, "Al:easy"),
        ("Al\t1\nBo\t4", {"level": "2"}, "Al:easy, Bo:expert"),
        ("Al,Ng,Oak\nBo,Ek,Elm", {"names": ["1", "2"]}, "Al Ng, Bo Ek"),
        ("Name,Nick,Level\nAlan,Al,5", {"names": ["2"], "level": "None"}, "Al"),
        ("Vezetéknév;Keresztnév\nNg;Al", {"surname_first": True}, "Ng Al"),
        ("Name;Vorname\nNg;Al", {"surname_first": True}, "Ng Al"),
    ],
)
def test_the_teacher_chooses_the_columns(text, choice, wanted):
    assert in_brief(read(text, **choice)[0]) == wanted


@pytest.mark.parametrize("column", ["Nmae", "0", "3"])
def test_a_column_that_is_not_there_is_refused(column):
    with pytest.raises(DeckgenError, match=r"no column.*from 1 to 2") as error:
        read(TABLE, names=[column])
    assert error.value.option == "name_column"


def workbook(cells=(), active=0, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    for cell in cells:
        sheet[cell] = "x"
    book.active = active
    book.save(file := BytesIO())
    return file.getvalue()


def zipped(files):
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def test_a_workbook_is_read_from_the_sheet_that_was_showing():
    oak, elm = [["Name", "Level"], [], ["Al", 1], ["Bo", 4.0]], [["Cy"]]
    children, notes = read(workbook(Empty=[], Oak=oak, Elm=elm))
    assert in_brief(children) == "Al:easy, Bo:expert"
    assert "The sheet 'Oak' is read. For another" in notes
    assert read(workbook(active=1, Oak=oak, Elm=elm))[0] == [("Cy", "hard")]


def test_a_hidden_sheet_is_neither_read_nor_offered():
    book = openpyxl.load_workbook(BytesIO(workbook(Empty=[], Old=[["Cy"]], Oak=[["Al"]])))
    book["Old"].sheet_state = "hidden"
    book.save(file := BytesIO())
    assert read(file.getvalue())[0] == [("Al", "hard")]
    book.remove(book["Empty"])
    book.active = book["Oak"]
    book.save(file := BytesIO())
    assert "For another" not in read(file.getvalue())[1]


@pytest.mark.parametrize(
    ("make_file", "said"),
    [
        (lambda: workbook(["A1000000"], Oak=[["Al"]]), "over 5000 rows"),
        (lambda: workbook(["XFD1"], Oak=[["Al"]]), "over 500 columns"),
        (lambda: zipped({"xl/workbook.xml": " " * 10_000_001}), "over 10 MB"),
        (lambda: zipped({"xl/workbook.xml": "<"}), "damaged"),
        (lambda: zipped({"content.xml": ""}), r"\.ods\. Save the list as \.xlsx"),
        (lambda: zipped({"Index/Document.iwa": ""}), "Numbers"),
        (lambda: b"\xd0\xcf\x11\xe0", r"\.xls\. Save the list as \.xlsx"),
    ],
)
def test_other_spreadsheets_and_large_ones_are_refused(make_file, said):
    with pytest.raises(DeckgenError, match=said):
        read(make_file())


SHARED_CASES = {
    "grade-level-small.csv": "Ilka Varga, Tobin Quill, Maren Oduya",
    "grade-level-five.csv": "Ilka Varga, Tobin Quill, Maren Oduya",
    "jahrgangsstufe.csv": "Ilka Varga, Tobin Quill",
    "other-scale.csv": "Amy, Ben, Cy",
    "middle-heading.csv": "Amy Jo Smith, Ben Jones",
    "parent-columns.csv": "Amy Smith, Ben Jones",
    "preferred-name.csv": "Tobin Quill, Ilka Varga",
    "preferred-first-name.csv": "Tobin Quill, Ilka Varga",
    "prefixed-rufname.csv": "Ilka Varga, Tobin Quill",
    "surname-first.csv": "Smith Amy, Jones Ben, O'Neil Cy",
    "name-particle.csv": "Jan van der Berg",
    "roles.csv": "Ilka Varga",
    "gradebook-extra-rows.csv": "Varga, Ilka, Quill, Tobin",
    "two-blocks.csv": "Amy:easy, Ben, Cy:easy, Di",
    "initials.txt": "Ava B., Ben C., Nam E., Zoe K.",
    "numbered.txt": "Amy, Ben",
    "mail-addresses.txt": "Amy Smith, Ben Jones",
    "added-by-hand.txt": "Ava Lee:easy, Bo Tan:normal, New Kid",
    "class.xlsx": "Ilka Varga:easy, Tobin Quill",
}


@pytest.mark.parametrize("name", SHARED_CASES)
def test_lists_in_the_shape_of_real_exports(name):
    assert (
        in_brief(read(reference_file(f"class-lists/{name}").read_bytes())[0]) == SHARED_CASES[name]
    )
