"""The headings and the levels that a class list may have, in the languages of common registers."""

import re
import unicodedata

from deckgen.games.table import DIFFICULTIES

# Without accents, spaces or punctuation.
_ROLES = {
    "first": "firstname givenname forename preferredname first vorname rufname keresztnev utonev "
    "prenom nombre voornaam",
    "middle": "middlename",
    "name": "name names fullname pupil pupils student students child children learner "
    "pupilname pupilsname studentname studentsname childname childsname displayname "
    "namen schuler schulerin kind nev nevsor tanulo tanuloneve diak nom eleve alumno naam",
    "last": "lastname surname familyname longname last nachname familienname vezeteknev csaladnev "
    "nomdefamille apellido apellidos achternaam",
    "level": "level difficulty ability niveau stufe schwierigkeit szint nehezseg nivel",
}
_LEVELS = {
    "easy": "easy beginner low leicht einfach konnyu facile facil",
    "normal": "normal medium middle standard mittel kozepes moyen medio",
    "hard": "hard difficult high schwer schwierig nehez difficile dificil",
    "expert": "expert experte profi szakerto mester experto",
}
# A longer heading may end with one of these, as in "Legal surname" or "Maths level".
_ENDINGS = ("firstname", "forename", "vorname", "lastname", "surname", "nachname", "level", "stufe")
_AMBIGUOUS_HEADINGS = ("child", "kind", "nev", "nom", "first", "last", "student", "diak")
_NO_NAME = re.compile(
    r"\d|[:\ufffd]|\b(class|teacher|total|group|register|klasse|gruppe|summe|osztály|összesen)\b",
    re.I,
)


def role_of(heading: str, exactly: bool = False) -> str:
    """Return the heading's role: first, middle, name, last, level, or else ""."""
    word = _normalise(heading)
    ending = next((each for each in _ENDINGS if word.endswith(each) and not exactly), word)
    return _look_up(ending, _ROLES)


def may_be_a_name(heading: str) -> bool:
    return heading.casefold() in _AMBIGUOUS_HEADINGS


def looks_like_title(text: str) -> bool:
    """Return whether it reads like a title or a footer."""
    return bool(_NO_NAME.search(text))


def level_of(cell: str, numbers: bool = False) -> str:
    """Return the level that the cell names, or "". With `numbers`, 1 to 4 count too."""
    if numbers and re.fullmatch(r"[1-4]([.,]0+)?", cell):
        return DIFFICULTIES[int(cell[0]) - 1]
    return _look_up(_normalise(cell), _LEVELS)


def _normalise(cell: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", cell.casefold())))


def _look_up(word: str, table: dict[str, str]) -> str:
    return next((meaning for meaning, words in table.items() if word in words.split()), "")
