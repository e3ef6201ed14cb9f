"""Class lists, as people save them."""

import random
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest

from deckgen import DeckgenError, Options
from deckgen.class_list.columns import Choice
from deckgen.class_list.read import UnconfirmedListError, read_class
from deckgen.core.notes import Notes
from deckgen.options.table import given_in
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
    "other columns": "1,Zoë Müller,3b,easy\n2,Ben O'Neil,3b,normal\n3,Chloé Nagy-Tóth,3b,expert",
    "register": "Nr.;Nachname;Vorname;Klasse;Stufe\n1;Müller;Zoë;3b;leicht\n"
    "2;O'Neil;Ben;3b;2\n3;Nagy-Tóth;Chloé;3b;4,0",
    "surnames headed Name": "Name;Vorname;Stufe\nMüller;Zoë;1\nO'Neil;Ben;2\nNagy-Tóth;Chloé;4",
    "any title above the headings": "Squirrels\nTeacher:,Mrs Reed\n" + TABLE,
    "levels with capitals": "Zoë Müller Easy\nBen O'Neil Normal\nChloé Nagy-Tóth Expert",
    "longer headings": "Legal Surname,Parent,Preferred Forename,Maths level\nMüller,Al,Zoë,1\n"
    "O'Neil,Bo,Ben,2\nNagy-Tóth,Cy,Chloé,4",
    "another heading": TABLE.replace("Level", "Maths group"),
    "accents apart": TABLE.replace("ë", "e\u0308").replace(" ", "\xa0").replace("B", "\u200bB"),
}


def read(text, encoding="utf-8", **choice):
    data = text if isinstance(text, bytes) else text.encode(encoding)
    children = read_class(data, Choice(**choice), "hard", notes := Notes()).children("hard")
    return [(child.name, child.level) for child in children], " ".join(notes)


def proposed(text):
    """The refusal, and the children that its fix gives."""
    with pytest.raises(UnconfirmedListError) as error:
        read(text)
    (fix,) = error.value.fixes
    options = Options(**{each.option: each.value for each in (fix, *fix.also)})
    return str(error.value), in_brief(read(text, **given_in(options))[0])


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
        ("Anna List\nBo Null", ["Anna List", "Bo Null"]),
        ("First,Last\nNa,Null", ["Na Null"]),
        ("Ann\nNev\nCy", ["Ann", "Nev", "Cy"]),
        ("3. b\nNév\nCy", ["Cy"]),
        ("Child\nCy", ["Cy"]),
    ],
)
def test_a_name_that_is_also_a_heading_or_a_level_stays_a_name(text, names):
    assert read(text)[0] == [(name, "hard") for name in names]


def test_plain_names_take_the_usual_level_and_a_surname_is_no_level():
    assert read("Ann Hard\n\nBo\n")[0] == [("Ann Hard", "hard"), ("Bo", "hard")]
    assert read("Ann Easy")[0] == [("Ann Easy", "hard")]


def test_namesakes_whose_capitals_differ_are_still_told_apart():
    children = read_class(b"Al Ng\nal ng", Choice(), "hard", Notes()).children("hard")
    assert [child.ordinal for child in children] == [1, 2]


PROPOSALS = {
    # Columns
    "Ann Lee,dyslexia\nBo Ek,": ("No known heading", "Ann Lee, Bo Ek"),
    "Ann,ADHD\nBo,EAL": ("No known heading", "Ann, Bo"),
    "Ann Lee (Legasthenie)\nBo Ek": ("No known heading", "Ann Lee, Bo Ek"),
    "Ann Lee - Asthma\nBo Ek": ("No known heading", "Ann Lee, Bo Ek"),
    "3b;Ann;Kind\n3b;Bo;Lee": ("No known heading", "Ann Kind, Bo Lee"),
    "Ann;Schuler\nBo;Ek": ("No known heading", "Ann Schuler, Bo Ek"),
    "Name\nLee, Ann\nEk, Bo": ("Column 2 may hold the rest", "Lee Ann, Ek Bo"),
    "Name,Other name\nAnn,Lee": ("Column 2 may hold the rest", "Ann Lee"),
    "First name,Clan\nAnn,Lee\nAnn,Ek": ("Column 2 may hold the rest", "Ann Lee, Ann Ek"),
    "Parent's surname,Surname\nEk,Lee": ("only a surname", "Lee"),
    "Name,Name\nAnn,Bo": ("1 'Name', 2 'Name'. Columns 1 and 2", "Ann"),
    "Camper first name,Age\nAnn,7": ("1 'Camper first name', 2 'Age'", "Ann"),
    "Nr;Ism\n1;Ann\n2;Bo": ("Row 1: may be a title or headings", "Ann, Bo"),
    # Levels
    "Ann,1\nBo,2": ("Column 2 may hold levels", "Ann:easy, Bo:normal"),
    "Ann Lee,low\nBo Ek,high": ("Column 2 may hold levels", "Ann Lee, Bo Ek"),
    "Name,Level\nAnn,green": ("Column 2 may hold levels", "Ann"),
    "Name;Stufe\nAnn;4\nBo;4": ("Column 2 may hold levels", "Ann, Bo"),
    "Name,Art,PE\nAnn,easy,hard": ("Several columns", "Ann:easy"),
    "Ann,easy\nBo,exprt\nCy,easy": ("Row 2: an unknown level", "Ann:easy, Bo:expert, Cy:easy"),
    "Name,Level\nBo,1\nAnn,5": ("Row 3: an unknown level", "Bo:easy, Ann"),
    # Rows
    "3.a névsor\n1. Ann\nRed Table\n2. Bo": ("Rows 1, 3", "Ann, Bo"),
    "Oak Class\nAnn\nBo": ("Row 1: may be no name", "Ann, Bo"),
    "Squirrels\n\nAnn,easy": ("Row 1: may be a title", "Ann:easy"),
    "Ann\nMrs Jones\nBo 3b\nb@example.org": ("Rows 2-4: may be no name", "Ann"),
    "Ann\nType one child in each row": ("Row 2", "Ann"),
    "Ann Lee\nEnter text": ("Row 2", "Ann Lee"),
    "Ann Lee\nBo Ek ADHD": ("Row 2", "Ann Lee"),
    "Name,Age\nAnn Lee,7\nBo Ek (Asthma),7": ("Row 3", "Ann Lee"),
    "Easy\nAnn\nHard\nBo": ("Rows 1, 3", "Ann, Bo"),
    "First,Last\nDue,\nAnn,A\nBo,B\nCy,C": ("Row 2", "Ann A, Bo B, Cy C"),
    "Bo,easy\nName,Level\nAnn,easy": ("Row 1: stands above", "Ann:easy"),
    "Name,Role\nAnn,pupil\nSu,librarian": ("Row 3: may be an adult", "Ann"),
    "Name,Notes\nAnn,\nSu,teacher": ("Row 3: may be an adult", "Ann"),
    "ID,Name\n1,Ann Lee\n2,Bo Ek\n3,Cy Li\n1,Ann Lee": (
        "Row 5: may repeat",
        "Ann Lee, Bo Ek, Cy Li",
    ),
}


@pytest.mark.parametrize("text", PROPOSALS)
def test_a_doubt_is_refused_with_no_name_and_with_a_fix_that_works(text):
    said, children = proposed(text)
    assert PROPOSALS[text][0] in said and "Ann" not in said
    assert children == PROPOSALS[text][1]


def test_rows_settle_the_rows_but_not_the_columns_or_a_level():
    assert in_brief(read("Al 2\nBo", rows=frozenset([1]))[0]) == "Al 2"
    assert in_brief(read("Name,Role\nAl,pupil\nSu,staff", rows=frozenset([1, 2, 3]))[0]) == "Al"
    for text in ("Al,Ng\nBo,Ek", "Al,easy\nBo,hrad"):
        with pytest.raises(UnconfirmedListError):
            read(text, rows=frozenset([1, 2]))


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    text = 'Name,Address\nAl,"1 Elm Row\nLeeds"\n\nBo,'
    assert in_brief(read(text, rows=frozenset([4]))[0]) == "Bo"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "0 names"),
        ("Name,Level", "0 names"),
        ("\n" * 100_000, "0 names"),
        ("Ann\n" * 1001, "1001 names"),
        ('Bo\n"Ann\nCy\nDi', "Line 2 cannot be read"),
        ('Bo\n"Ann\nCy', "Line 2 cannot be read"),
        ("PK\x03\x04Ann", "cut off or damaged"),
        ("<html><table><td>Ann", "save it as .xlsx or as CSV"),
        ("Ann\n" * 5001, "over 5000 rows"),
        ("Ann," * 501, "500 columns"),
        (("Ann," * 101 + "\n") * 1000, "100000 cells"),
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
            assert all(
                0 < len(name) <= 60 and name.isprintable() for name, _ in read(bytes(data))[0]
            )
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
    ],
)
def test_a_level_after_the_name_needs_no_comma(line, name, level):
    data = f"Ben, easy\n{line}\nAl".encode()
    _, child, _ = read_class(data, Choice(), "normal", Notes()).children("normal")
    assert (child.name, child.level) == (name, level)


REGISTERS = {
    "id,first_name,last_name,grade_level\n7,Al,Ng,1\n8,Bo,Ek,4": "Al Ng, Bo Ek",
    "Vorname;Name;Klassenstufe\nAl;Ng;2\nBo;Ek;3": "Al Ng, Bo Ek",
    "Name,Risk\nAl,Low\nBo,High": "Al, Bo",
    "Name,Reading,Maths\nAl,high,low": "Al:easy",
    "Last Name,First Name,Middle\nNg,Al,Jo\nEk,Bo,": "Al Jo Ng, Bo Ek",
    "Pupil,Mother's first name,Mother's surname\nAl Ng,Su,Ng": "Al Ng",
    "Pupil,Driver first name,Driver surname\nAl Ng,Su,Ng": "Al Ng",
    "First name,Guardian Surname,Username\nAl,Ng,ang": "Al",
    "Name,Collected by\nAl,parent\nBo,guardian": "Al, Bo",
    "Name,Status\nAl,pupil\nSu,Teaching assistant\nBo,pupil": "Al, Bo",
    "Name,Role\nAl,\nSu,TA\nBo,Star": "Al, Bo",
    "ID,Name\n1,Al Ng\n2,Bo Ek\n3,Al Ng\n4,Cy Li": "Al Ng, Bo Ek, Al Ng, Cy Li",
    "Al\nBo\nAl": "Al, Bo, Al",
    "LUND Al\nLI Bo\nMcKAY Cy": "LUND Al, LI Bo, McKAY Cy",
    "al ng\nbo van ek": "al ng, bo van ek",
    "Al NG\nJan van der BERG\nBo LUND": "Al NG, Jan van der BERG, Bo LUND",
    "Al Ng III\nBo Ek\nCy Li": "Al Ng III, Bo Ek, Cy Li",
    "Name;Stufe\nAl;5\nBo;5": "Al, Bo",
    "Name,Level\nAl,1\nBo,": "Al:easy, Bo",
    "Name,Level\nAl,easy\nBo,n/a\nTotal: 2,": "Al:easy, Bo",
    "Legal forename,Preferred forename,Surname\nAlan,Al,Ng\nBo,,Ek": "Al Ng, Bo Ek",
    "First name,Preferred name,Last name\nAlan,Al Ng,Ng": "Al Ng",
    "First name,Surname\nAJ,J\nBo,E": "AJ J, Bo E",
    "Name,Preferred name\nAlan Ng,Al": "Alan Ng",
    "Full name,First name\nAl Ng,Al": "Al Ng",
    "name,foreName,longName\nalng,Al,Ng": "Al Ng",
    "Student,Student name\n701,Al Ng": "Al Ng",
    "Schueler_Nachname;Schueler_Rufname\nNg;Al": "Al Ng",
    "Achternaam;Tussenvoegsel;Roepnaam\nBos;de;Al": "Al de Bos",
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
    "Nr;Schüler\n1;Al": "Al",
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
        ("Ism;Familiya\nAl;Ng", {"name_column": ["familiya", "Ism"]}, "Ng Al"),
        (
            "Class 3\nIsm;Daraja\nAl;1",
            {"name_column": ["Ism"], "level_column": "Daraja"},
            "Al:easy",
        ),
        ("Al\t1\nBo\t4", {"level_column": "2"}, "Al:easy, Bo:expert"),
        ("Al,Ng,Oak\nBo,Ek,Elm", {"name_column": ["1", "2"]}, "Al Ng, Bo Ek"),
        ("Name,Nick,Level\nAlan,Al,5", {"name_column": ["2"], "level_column": "None"}, "Al"),
        ("Vezetéknév;Keresztnév\nNg;Al", {"surname_first": True}, "Ng Al"),
        ("Name;Vorname\nNg;Al", {"surname_first": True}, "Ng Al"),
    ],
)
def test_the_teacher_chooses_the_columns(text, choice, wanted):
    assert in_brief(read(text, **choice)[0]) == wanted


@pytest.mark.parametrize("column", ["Nmae", "0", "3"])
def test_a_column_that_is_not_there_is_refused(column):
    with pytest.raises(DeckgenError, match=r"no column.*from 1 to 2") as error:
        read(TABLE, name_column=[column])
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
    assert "The sheet 'Oak' is read. For 'Empty', 'Elm', save" in notes
    assert read(workbook(active=1, Oak=oak, Elm=elm))[0] == [("Cy", "hard")]


def edited(change, rows):
    book = openpyxl.load_workbook(BytesIO(workbook(Oak=rows)))
    change(book.active)
    book.save(file := BytesIO())
    return file.getvalue()


def test_a_workbook_is_read_as_the_teacher_sees_it():
    def change(sheet):
        sheet.row_dimensions[4].hidden = True
        sheet.column_dimensions.group("C", "D", hidden=True)
        sheet.merge_cells("A2:A3")

    rows = [
        ["Level", "First name", "Surname", "Middle name"],
        ["easy", "Al_x000D_\nJo", "Ng", "X"],
        [None, "Bo", "Ek", "Y"],
        ["easy", "Cy", "Li"],
        [None, "#REF!"],
    ]
    assert in_brief(read(edited(change, rows))[0]) == "Al Jo:easy, Bo:easy"


def test_a_formula_with_no_saved_value_is_a_doubt_and_never_a_name():
    data = workbook(Oak=[["Name"], ["Al"], ["=B9"]])
    said, children = proposed(data)
    assert "Row 3: a formula" in said and children == "Al"
    with pytest.raises(DeckgenError, match="Open the workbook, and save it"):
        read(data, rows=frozenset([3]))


def test_a_sheet_of_notes_is_refused_and_the_others_are_named():
    with pytest.raises(UnconfirmedListError, match="For 'Oak', save"):
        read(workbook(Notes=[["How to fill this in"]], Oak=[["Al"]]))


def test_a_hidden_sheet_is_neither_read_nor_offered():
    book = openpyxl.load_workbook(BytesIO(workbook(Empty=[], Old=[["Cy"]], Oak=[["Al"]])))
    book["Old"].sheet_state = "hidden"
    book.save(file := BytesIO())
    assert read(file.getvalue())[0] == [("Al", "hard")]
    book.remove(book["Empty"])
    book.active = book["Oak"]
    book.save(file := BytesIO())
    assert "save the workbook" not in read(file.getvalue())[1]


@pytest.mark.parametrize(
    ("make_file", "said"),
    [
        (lambda: workbook(["A1000000"], Oak=[["Al"]]), "over 5000 rows"),
        (lambda: workbook([f"XFD{row}" for row in range(1, 9)], Oak=[["Al"]]), "100000 cells"),
        (lambda: zipped({"xl/workbook.xml": "<a/>" * 400_001}), "100000 cells"),
        (lambda: zipped({"xl/workbook.xml": "//purl.oclc.org/ooxml/"}), "Strict Open XML"),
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
    "remarks.csv": "Amira Khan, Ben Okafor, Di Long",
    "placeholders.csv": "Amira Khan, Ben Okafor, Di Long",
    "user-type.csv": "Ilka Varga, Tobin Quill",
    "surname-list.txt": "Anna List, Ben Okafor, Di Long",
    "french-starred.csv": "Maëlle Roussel, Loïc Carpentier",
    "two-surnames.csv": "Ana Quiroga Lema, Ana Ibarra Solís",
    "portuguese.csv": "Lia Prado Antunes, Caio Vilar",
    "windows-1250.csv": "Szőke Gergő:easy, Szűcs Enikő:normal, Őri Ádám",
    "filtered.xlsx": "Anna Berg:easy, Cara Dunn",
    "errors.xlsx": "Anna Berg:easy, Ben Cole:normal, Cara Dunn, Dan East:expert",
    "line-break.xlsx": "Anna Berg:easy, Ben Cole:normal, Cara Dunn, Dan East:expert",
    "merged.xlsx": "Anna Berg:easy, Ben Cole:easy, Cara Dunn, Dan East",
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


SHARED_PROPOSALS = {
    "remarks-no-heading.csv": "Amira Khan, Ben Okafor, Di Long",
    "surname-low.csv": "Amy Low, Ben Tan, Cy Low, Di Lim",
    "three-names.csv": "Noa Ilunga, Eli Banza",
    "class-first-no-heading.csv": "Varga Ilka, Quill Tobin, Öztürk Nela",
    "side-by-side.csv": "Amira Khan:easy, Chloe Li:easy",
    "hint-row.csv": "Ilka Varga",
    "surname-first.csv": "Smith Amy, Jones Ben, O'Neil Cy",
    "bare-numbers.txt": "Ava Lee:easy, Bo Tan",
}


@pytest.mark.parametrize("name", SHARED_PROPOSALS)
def test_such_lists_that_leave_a_doubt(name):
    assert proposed(reference_file(f"class-lists/{name}").read_bytes())[1] == SHARED_PROPOSALS[name]
