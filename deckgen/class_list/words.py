"""What the headings and cells of a class list mean, in the languages of common registers."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from deckgen.games.table import DIFFICULTIES

NAME_PARTS = ("first", "middle", "name", "particle", "last")  # "name" may be whole, or a surname.
PREFERRED, PLAIN, OFFICIAL, DOUBTFUL = range(4)  # The ranks of a `Meaning`, the best first.

# Down to `_LEVELS`, these match lower-case text without accents, spaces or punctuation.
_CHILD = (
    "(?:student|pupil|child|children|learner|schuler|schueler|schulerin|schulerinnen|kind|tanulo"
    "|diak|kinder|kindes|tanulok|gyermek|eleve|alumno|alumna|alumnoa|leerling)s?"
)
_OF_THE_CHILD = f"(?:des|der|del|ofthe|of)?{_CHILD}"
_SOMEONE_ELSE = (
    "parent|guardian|mother|father|carer|contact|teacher|tutor|instructor|eltern|erziehung|mutter"
    "|vater|lehrer|szulo|anyja|apja|gondviselo|tanar|responsable|ouder|birth|geburts|former"
)
_SUBJECT = (
    "(?:maths?|mathematics|mathe|mathematik|rechen|matek|matematika|numeracy|worksheet|puzzle)"
)
_PARTS = {
    "first": "(?:first|1st|given|fore|christian)names?|first|given|vornamen?|keresztnev|keresztneve"
    "|utonev|utoneve|prenoms?|prenomusuel|nombres?|voornaam|voornamen",
    "middle": "middlenames?|middle",
    "name": f"(?:full)?names?|namen|nev|neve|nevsor|teljesnev|nom|naam|{_CHILD}|lastfirst"
    "|lastnamefirstname|namevorname|nom(?:et)?prenom|prenomnom|nombrecompleto|apellidosy?nombre",
    "particle": "tussenvoegsels?|voorvoegsels?|namenszusatz",
    "last": "(?:last|family|long|sur)name|last|nachname|zuname|nomdusage|familienname"
    "|vezeteknev|vezetekneve|csaladnev|csaladinev|nomdefamille|apellidos?|achternaam",
}
_LAST_RESORTS = {"displayname": "name", "nickname": "first", "secondname": "last"}
_ADULT = (
    "teacher|guardian|parent|relative|aide|proctor|admin|staff|faculty|instructor|assistant|^ta$"
    "|observer|principal|nurse|counsel|coach|officer"
    "|lehrer|lehrkraft|eltern|tanar|szulo|enseignant|profess|lecturer|docent"
)
_KNOWN_AS = "preferredname|chosenname|knownas|rufname|roepnaam"
_LEVEL = (
    "level|difficulty|ability|niveau|stufe|schwierigkeit|schwierigkeitsgrad|szint|nehezseg|nivel"
)
_KIND_OF_LEVEL = (
    f"{_SUBJECT}|skill|ability|difficulty|challenge|working|schwierigkeits|leistungs|kompetenz"
    "|niveau|nehezsegi"
)
_NOT_A_LEVEL = "grade|year|class|jahrgang|klasse|evfolyam|osztaly|^(?:id|no|nr|number)$"
_LEVELS = {
    "easy": "easy beginner low leicht einfach konnyu facile facil",
    "normal": "normal medium middle standard mittel kozepes moyen medio",
    "hard": "hard difficult high schwer schwierig nehez difficile dificil",
    "expert": "expert experte profi szakerto mester experto",
}
_OTHER_SCALES = {"low", "high", *_LEVELS["normal"].split()}  # These may grade anything.
_ALSO_NAMES = ("child", "kind", "nev", "nom", "first", "middle", "last", "given", "student", "diak")
_TITLE = re.compile(
    r"\b(class|teacher|group|register|list|boys|girls|klasse|\w*liste|gruppe|osztály\w*)\b", re.I
)
_SUMMARY = re.compile(
    r"(total|average|summe|durchschnitt|összesen|points possible)\b.*|test student|student, test"
    "|date|datum|fecha|points|punkte|puntos",
    re.I,
)


class Meaning(NamedTuple):
    """What a heading says. Of two columns for one `part` of a name, the lower `rank` is used."""

    part: str = ""  # One of the name's parts, "level", "role", or nothing.
    rank: int = PLAIN


@lru_cache(maxsize=4096)
def meaning_of(heading: str) -> Meaning:
    if re.search(r"(^|\s)\w\.", heading):  # An initial, as in "Nam E."
        return Meaning()
    word, _, remark = map(_normalise, heading.partition("("))
    if re.search(_SOMEONE_ELSE, word + remark):
        return Meaning()
    if re.fullmatch(f"(?:{_KIND_OF_LEVEL})?(?:{_LEVEL})", word):
        is_ours = re.match(f"$|1|easy|leicht|konnyu|optional|{_SUBJECT}", remark)
        return Meaning("level" if is_ours else "")
    if re.fullmatch("(?:user|person|primary)?(?:roles?|rolle|type|typ|szerep|szerepkor)", word):
        return Meaning("role")
    if re.fullmatch(f"(?:{_CHILD})?(?:{_KNOWN_AS})", word):
        return Meaning("first", PREFERRED)
    if word in _LAST_RESORTS:
        return Meaning(_LAST_RESORTS[word], OFFICIAL)
    for part, pattern in _PARTS.items():
        whole = f"(?:{_CHILD})?(preferred|legal|official)?(?:{pattern})(?:{_OF_THE_CHILD})?"
        if match := re.fullmatch(whole, word):
            return Meaning(part, {"preferred": PREFERRED, None: PLAIN}.get(match[1], OFFICIAL))
    match = re.search("(firstname|forename|vorname)$|(lastname|surname|nachname)$", word)
    if match:
        return Meaning("first" if match[1] else "last", DOUBTFUL)
    return Meaning()


def may_be_a_name(heading: str) -> bool:
    return heading.casefold() in _ALSO_NAMES


def means_child(cell: str) -> bool:
    return bool(re.fullmatch(_CHILD, _normalise(cell)))


def means_adult(role: str) -> bool:
    return bool(re.search(_ADULT, _normalise(role)))


def is_nickname(heading: str) -> bool:
    """Return whether it replaces a whole name. A "Rufname" goes with a surname."""
    return bool(re.search("preferred|chosen|known|nick", _normalise(heading)))


def is_about_ability(heading: str) -> bool:
    return bool(re.fullmatch(f"{_SUBJECT}.*|(ability)?(group|set)|attainment", _normalise(heading)))


def may_head_levels(heading: str, columns: int) -> bool:
    """Return whether the teacher may mean it for levels. A wide register has many other codes."""
    word = _normalise(heading)
    is_likely = columns <= 4 or re.search(f"{_LEVEL}|group|gruppe|csoport|set$", word)
    return bool(is_likely) and not re.search(_NOT_A_LEVEL, word)


def bare_name(text: str) -> str:
    """Return the text without a list's number or bullet, or a mail address in angle brackets."""
    return re.sub(
        r"^(\d+[.)]\s*|(\d+( [-–:])?|[a-z]\)|[-*•])\s+)|\s*<[^<>@]*@[^<>]*>[,;]?", "", text
    )


def is_title(text: str) -> bool:
    return bool(_TITLE.search(text))


def is_summary(text: str) -> bool:
    """Return whether it is one of the rows that a gradebook lists among the children."""
    return bool(_SUMMARY.fullmatch(text))


def is_odd_name(text: str) -> bool:
    return is_title(text) or bool(re.search(r"\d|[:@\ufffd]", text))


def level_of(cell: str, numbers: bool = False) -> str:
    """Return the level that the cell names, or "". With `numbers`, 1 to 4 count too."""
    if numbers and re.fullmatch(r"[1-4]([.,]0+)?", cell):
        return DIFFICULTIES[int(cell[0]) - 1]
    word = _normalise(cell)
    return next((level for level, words in _LEVELS.items() if word in words.split()), "")


def is_difficulty(cell: str) -> bool:
    """Return whether it names a level in a word that no other scale uses."""
    return bool(level_of(cell)) and _normalise(cell) not in _OTHER_SCALES


def _normalise(cell: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", cell.casefold())))
