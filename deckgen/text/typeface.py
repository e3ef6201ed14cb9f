"""A typeface: the one path from a line of text to glyphs, for measuring, the PDF and the SVG."""

import math
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import cycle, groupby
from typing import Literal, NamedTuple

from icu4py.breakers import CharacterBreaker

from deckgen.core.errors import DeckgenError, abridge, quote
from deckgen.core.i18n import N_, _
from deckgen.core.notes import Alternative, Fix, Note, Notes, WarningNote
from deckgen.core.sizes import POINT
from deckgen.text import direction
from deckgen.text.fonts import (
    DISPLAY,
    HEAVY,
    IDS,
    REGULAR,
    STRONG,
    Face,
    Font,
    Glyph,
    bundled_font,
)

# Texts mark bold with **. It becomes this control character before any value is filled in, so that
# asterisks in a title stay asterisks.
BOLD = "\x01"

# As shares of the size.
CAP_HEIGHT = 0.65  # Of capitals and digits.
ASCENT, DESCENT = 0.72, 0.22  # Of the bundled font's letters.

SMALLEST = 6.0  # Points. Words that would need less are cut short, with a warning.
_MAX_LETTERS_SHOWN = 8  # In a note about missing ones.
DIGITS = frozenset("0123456789")
_FIRST_MARK = "\u0300"  # Before it, Unicode has only Latin letters and signs.
Align = Literal["left", "centre", "right"]
ALIGNED = {"left": 0.0, "centre": 0.5, "right": 1.0}  # How much of a line lies left of its anchor.


class TextRun(NamedTuple):
    """A part of a line in one font, script and direction. Its `width` is a share of the size."""

    text: str
    font: Font
    rtl: bool
    glyphs: Sequence[Glyph]
    width: float


class Typeface:
    """For each role, the fonts in which to look for a letter. They load when first used.

    `reach` is how far the text's letters rise and hang, if that is more than the bundled font's.
    `notes` collects missing letters, unused fonts and words cut short, as text is set.
    """

    def __init__(
        self,
        load: Callable[[str], Sequence[Font]],
        language: str,
        notes: Notes,
        title: str | None = None,
        rtl: bool = False,
        reach: tuple[float, float] = (ASCENT, DESCENT),
    ) -> None:
        self.fonts = cache(load)
        self.language, self.rtl, self.reach = language, rtl, reach
        # Small, since every card has an id of its own and shaped text is large.
        self.runs = lru_cache(maxsize=512)(self._runs)
        self.width = lru_cache(maxsize=4096)(self._width)
        self._notes, self._title = notes, title

    def unprintable(self, text: str) -> list[str]:
        """Return the characters that would come out as boxes."""
        letters = dict.fromkeys(text.replace(BOLD, ""))
        return [each for each in letters if not self._font_for(each, REGULAR)]

    def require_printable(self, text: str) -> None:
        if missing := self.unprintable(text):
            raise _unprintable_error(missing, text)

    def warn_truncated(self, text: str) -> None:
        fixes = [Fix("title", kind="a shorter")] if text == self._title else []
        cause = N_(
            "{text} does not fit in one place even at {size:g} pt, "
            "so its last words are left out there."
        )
        self._notes.add(WarningNote(_(cause, text=quote(text), size=SMALLEST), *fixes))

    def _note_faces(self, used: set[Face]) -> Iterator[Note]:
        """Report the user's files that are colour fonts, and those that no text needed."""
        for name in sorted({face.source for face in used if face.has_colour}):
            cause = N_(
                "{file} is a colour font, but deckgen prints only its plain outlines, in one "
                "colour. To keep its colours, save the words as a picture for the logo."
            )
            yield WarningNote(_(cause, file=name))
        by_role = [self.fonts(role) for role in (REGULAR, STRONG, IDS, HEAVY, DISPLAY)]
        needed = {face.source for face in (*used, *(fonts[0].face for fonts in by_role))}
        for name in sorted({font.face.source for font in by_role[0]} - needed - {""}):
            yield _("{file} is not used, since other fonts suit every text as well.", file=name)

    def _font_for(self, letters: str, role: str) -> Font | None:
        return next((font for font in self.fonts(role) if font.supports(letters)), None)

    def _width(self, text: str, role: str) -> float:
        return math.fsum([run.width for run in self.runs(text, role)])

    def _latin_font(self, text: str, role: str) -> Font | None:
        """Return the first font if the text is all Latin and it has every letter, as is common."""
        font = self.fonts(role)[0]
        is_latin = text and max(text) < _FIRST_MARK and "\N{NO-BREAK SPACE}" not in text
        if not is_latin or not font.excluded_chars.isdisjoint(text):
            return None
        return font if font.face.characters.issuperset(text) else None

    def _runs(self, text: str, role: str) -> list[TextRun]:
        """Shape a line into runs, from left to right. All drawn text passes through here."""
        text = text.replace("\N{NO-BREAK SPACE}", " ")
        if latin := self._latin_font(text, role):
            return [self._shape_run(text, latin, 0)]
        if BOLD in text and max(text) < _FIRST_MARK:
            roles = cycle((role, STRONG if role == REGULAR else role))
            parts = zip(text.split(BOLD), roles, strict=False)
            return [run for part, part_role in parts for run in self.runs(part, part_role)]
        runs = []
        itemised = self._itemise(text, role)
        for (level, font, _script), letters in groupby(itemised, lambda each: each[1:]):
            runs.append((level, self._shape_run("".join(each[0] for each in letters), font, level)))
        return direction.reorder(runs)

    def _shape_run(self, text: str, font: Font, level: int) -> TextRun:
        self._notes.gather(self._note_faces, font.face)
        rtl = level % 2 == 1
        glyphs = font.face.shape(text, rtl, self.language)
        width = font.scale * math.fsum([each.advance for each in glyphs])
        return TextRun(text, font, rtl, glyphs, width)

    def _itemise(self, text: str, role: str) -> Iterator[tuple[str, int, Font, str]]:
        """Yield each letter with its marks, and its level, font and script."""
        levels = [0] * len(text)
        if direction.has_rtl(text):
            levels = direction.levels_of(text, direction.is_rtl(text, self.rtl))
        roles = [role, STRONG if role == REGULAR else role]
        letters = list(CharacterBreaker(text, self.language))
        place = 0
        for letter, script in zip(letters, _scripts(letters), strict=True):
            if letter == BOLD:
                roles.reverse()
            elif letter not in direction.CONTROLS:
                for part, font in self._fonts_for(letter, roles[0], text):
                    yield part, levels[place], font, script
            place += len(letter)

    def _fonts_for(self, letter: str, role: str, text: str) -> list[tuple[str, Font]]:
        """Choose one font for a letter and its marks if any has them all, or else one for each."""
        first = self.fonts(role)[0]
        if letter in first.face.characters and letter not in first.excluded_chars:
            return [(letter, first)]
        found = []
        for part in [letter] if self._font_for(letter, role) else letter:
            if not (font := self._font_for(part, role)):
                raise _unprintable_error([part], text)
            if font is not first and part.strip():
                self._notes.gather(_note_fallbacks, (first, font.face, part))
            found.append((part, font))
        return found


def _note_fallbacks(fallbacks: set[tuple[Font, Face, str]]) -> Iterator[Note]:
    """Report the letters that a role's first font lacked, and the face that set each."""
    letters: defaultdict[tuple[str, int, str], set[str]] = defaultdict(set)
    old_style = set()
    for first, face, letter in fallbacks:
        lacking = first.face
        if letter in first.excluded_chars:
            old_style.add((lacking.family, face.family))
        elif lacking.family != face.family:
            letters[lacking.family, 0, face.family].add(letter)
        elif lacking.weight != face.weight:  # Web fonts come as one face in several files.
            letters[lacking.family, lacking.weight, str(face.weight)].add(letter)
    for family, other in sorted(old_style):
        note = N_("{family} has only old-style figures, so the numbers are set in {other}.")
        yield _(note, family=family, other=other)
    for (family, weight, other), found in sorted(letters.items()):
        ordered = sorted(found, key=lambda letter: (not letter.isalpha(), letter))
        note = N_("{family} lacks {letters}, so {other} stands in.")
        if weight:
            note = N_(
                "{family} in the weight {weight} lacks {letters}, so its weight {other} stands in."
            )
        shown = abridge(ordered, _MAX_LETTERS_SHOWN, " ")
        yield _(note, family=family, weight=weight, letters=shown, other=other)


def _scripts(letters: Sequence[str]) -> list[str]:
    """Return each letter's script. Spaces, digits and signs take that of the letter before."""
    text = "".join(letters)
    if all(character < "\u0370" or "\u1e00" <= character < "\u2c00" for character in text):
        return [""] * len(letters)  # HarfBuzz treats all of these alike.
    from fontTools.unicodedata import script

    scripts = [""]
    for letter in letters:
        scripts.append(script(letter[0]) if letter[0].isalpha() else scripts[-1])
    return scripts[1:]


def _unprintable_error(characters: list[str], text: str) -> DeckgenError:
    cause = N_("The font cannot print {letters} in {text}. Use other characters.")
    return DeckgenError(
        _(cause, letters=describe_chars(characters), text=quote(text)),
        fixes=[Alternative("font", kind="another")],
    )


class TextStyle(NamedTuple):
    """How text is set. The size is in points; all measures are in millimetres."""

    typeface: Typeface
    size: float
    colour: str
    role: str = REGULAR

    @property
    def cap_height(self) -> float:
        return CAP_HEIGHT * self.size * POINT

    def runs(self, text: str) -> list[TextRun]:
        return self.typeface.runs(text, self.role)

    def width(self, text: str) -> float:
        return self.typeface.width(text, self.role) * self.size * POINT

    def span(self, text: str) -> tuple[float, float]:
        """Return how low and how high above its baseline the text's ink reaches."""
        heights = [
            run.font.scale * self.size * POINT * (glyph.up + height)
            for run in self.runs(text)
            for glyph in run.glyphs
            if glyph.text != " "
            for height in run.font.face.span(glyph.number)
        ]
        return (min(heights), max(heights)) if heights else (0, 0)

    def middle(self, text: str) -> float:
        """Return how far the middle of a numeral or a sign lies above its baseline."""
        return sum(self.span(text)) / 2

    def fitted(self, text: str, width: float) -> "TextStyle":
        """Shrink the style until a numeral or an id fits. `paragraphs.fit` is for words."""
        return self._replace(size=self.size * min(1, width / max(self.width(text), 0.01)))


def describe_chars(characters: list[str]) -> str:
    """List the first few. A control, a space or a mark does not show alone, so it gets its code."""
    shown = [
        f"U+{ord(each):04X}" if unicodedata.category(each)[0] in "CZM" else each
        for each in characters
    ]
    return abridge(shown)


def bundled_typeface(
    language: str = "en", notes: Notes | None = None, title: str | None = None
) -> Typeface:
    return Typeface(lambda role: [bundled_font(role)], language, notes or Notes(), title)
