"""What the user should know about the type and the texts, once the pages have been set."""

from collections.abc import Iterator

from deckgen.core.english import plural
from deckgen.core.errors import quote
from deckgen.core.fixes import Fix
from deckgen.core.notes import Caution, Note
from deckgen.draw.faces import Face
from deckgen.draw.fonts import ASCENT, DESCENT, DIGITS
from deckgen.pipeline.request import Request
from deckgen.press.typesetting import SMALLEST
from deckgen.theme.theme import Theme
from deckgen.theme.typefaces import WEIGHTS

_COLOUR_TABLES = {"COLR", "SVG ", "CBDT", "sbix"}
_SHOWN = 8  # Letters of each substitution.
_TALL = 1.6  # Times the bundled font's reach.


def type_notes(request: Request, theme: Theme) -> Iterator[Note]:
    if request.fonts or request.heading_fonts:
        yield from _stand_ins(theme)
        yield from _unused(request, theme)
        yield from _colour_fonts(theme)
        if sum(theme.typeface.reach) > _TALL * (ASCENT + DESCENT):
            yield Caution(
                "this font's small letters are tiny beside its tall ones, so the text is enlarged "
                "and takes much more room. To use it only for titles, give it as the heading font."
            )
    for text in theme.typeface.log.cut_short:
        fixes = [Fix("title", kind="a shorter")] if text == request.options.title else []
        yield Caution(
            f"{quote(text)} does not fit in one place even at {SMALLEST:g} pt, "
            "so its last words are left out there.",
            *fixes,
        )
    if request.text and (left := theme.words.untranslated()):
        given = plural(len(theme.words.given), "text")
        base = theme.words.base_name
        yield f"{request.text.name} gives {given}. For {left} more, these pages use {base}."


def _colour_fonts(theme: Theme) -> Iterator[Note]:
    faces = theme.typeface.log.used
    for name in sorted({each.source for each in faces if _COLOUR_TABLES & {*each.face.table_tags}}):
        yield Caution(
            f"{name} is a colour font, but deckgen prints only its plain outlines, in one colour. "
            "To keep its colours, save the words as a picture, and give that as the logo."
        )


def _stand_ins(theme: Theme) -> Iterator[Note]:
    typeface = theme.typeface
    letters: dict[tuple[str, str], set[str]] = {}
    old_style: dict[str, str] = {}
    for (role, face), found in typeface.log.stand_ins.items():
        first = typeface.fonts(role)[0]
        if first.shuns and found & DIGITS:
            old_style[first.face.family] = face.family
        # Web fonts come as one face in several files, each with some of its letters.
        is_same = (first.face.family, first.face.weight) == (face.family, face.weight)
        if not is_same and (found := found - first.shuns):
            letters.setdefault(_names(first.face, face), set()).update(found)
    for family, other in sorted(old_style.items()):
        yield f"{family} has only old-style figures, so the numbers are set in {other}."
    for (lacking, other), found in sorted(letters.items()):
        more = f" and {len(found) - _SHOWN} more" if len(found) > _SHOWN else ""
        shown = " ".join(sorted(found, key=lambda letter: (not letter.isalpha(), letter))[:_SHOWN])
        yield f"{lacking} lacks {shown}{more}, so {other} stands in."


def _names(lacking: Face, other: Face) -> tuple[str, str]:
    if lacking.family != other.family:
        return lacking.family, other.family
    return f"{lacking.family} in the weight {lacking.weight}", f"its weight {other.weight}"


def _unused(request: Request, theme: Theme) -> Iterator[Note]:
    typeface = theme.typeface
    firsts = (typeface.fonts(role)[0].face for role in WEIGHTS)
    used = {face.source for face in (*firsts, *typeface.log.used)}
    for file in (*request.fonts, *request.heading_fonts):
        if file.name not in used:
            yield f"{file.name} is not used, since other fonts suit every text as well."
