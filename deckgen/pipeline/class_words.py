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
    "last": "lastname surname familyname last nachname familienname vezeteknev csaladnev "
    "nomdefamille apellido apellidos achternaam",
    "level": "level difficulty ability niveau stufe schwierigkeit szint nehezseg nivel",
}
_LEVELS = {
    "easy": "easy beginner low leicht einfach konnyu facile facil",
    "normal": "normal medium middle standard mittel kozepes moyen medio",
    "hard": "hard difficult high schwer schwierig nehez difficile dificil",
    "expert": "expert experte profi szakerto mester experto",
}


def role_of(heading: str) -> str:
    """One of first, middle, name, last and level, or else nothing."""
    return _meaning(heading, _ROLES)


def level_of(cell: str, numbers: bool = False) -> str:
    """With `numbers`, 1 to 4 count too."""
    if numbers and re.fullmatch(r"[1-4]([.,]0+)?", cell):
        return DIFFICULTIES[int(cell[0]) - 1]
    return _meaning(cell, _LEVELS)


def _meaning(cell: str, table: dict[str, str]) -> str:
    word = "".join(filter(str.isalnum, unicodedata.normalize("NFKD", cell.casefold())))
    return next((meaning for meaning, words in table.items() if word in words.split()), "")
