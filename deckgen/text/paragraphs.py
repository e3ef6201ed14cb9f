"""Sets paragraphs: breaks text into lines, and shrinks it a little where it must fit a room.

reportlab's Paragraph is not used, since it reads markup in users' text.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol

from icu4py.breakers import CharacterBreaker, LineBreaker

from deckgen.core.sizes import POINT, Shape
from deckgen.text import direction
from deckgen.text.fonts import DISPLAY
from deckgen.text.typeface import ALIGNED, ASCENT, BOLD, DESCENT, SMALLEST, Align, TextStyle

# The space above and below a line's letters, as shares of the size. Titles are set tighter.
_PADDING, _TITLE_PADDING = (0.216, 0.144), (0.07, 0.05)
_SHRINK = 0.95

_NBSP = "\N{NO-BREAK SPACE}"
_SPACE_BEFORE_UNIT = re.compile(r"(?<=\d) (?=%|[^\W\d_])")
_SOFT_HYPHEN = "\N{SOFT HYPHEN}"
# ICU would break after the dash of 2–6, A-G and --flip.
_NO_BREAK_AFTER = re.compile(r"(\d|(?<!\w)\w?)[-–]$")
_FALLBACK_BREAK = re.compile(rf"(?<=[{_NBSP}–-])")
_SHORT_WORD = 0.2  # Of the line. A last line with one shorter word takes another along.


class TextPen(Protocol):
    """What a paragraph needs of a pen."""

    def text(self, x: float, y: float, text: str, style: TextStyle, align: Align, /) -> None: ...


class Paragraph(NamedTuple):
    """Lines of text. Each takes `leading` millimetres, with its baseline `rise` below their top."""

    style: TextStyle
    lines: Sequence[str]
    leading: float
    rise: float

    @property
    def height(self) -> float:
        return len(self.lines) * self.leading

    @property
    def width(self) -> float:
        return max(map(self.style.width, self.lines))

    def draw(self, pen: TextPen, x: float, top: float, align: Align = "left") -> None:
        for row, line in enumerate(self.lines):
            pen.text(x, top + row * self.leading + self.rise, line, self.style, align)

    def draw_within(self, pen: TextPen, left: float, top: float, width: float) -> None:
        """Draw it against the side at which the language's lines start."""
        align = start_align(self.style)
        self.draw(pen, left + ALIGNED[align] * width, top, align)

    def draw_centred(
        self, pen: TextPen, x: float = 0, y: float = 0, align: Align = "centre"
    ) -> None:
        """Draw it with its capitals centred on `y`."""
        spare = (len(self.lines) - 1) * self.leading
        self.draw(pen, x, y + (self.style.cap_height - spare) / 2 - self.rise, align)


def start_align(style: TextStyle) -> Align:
    return "right" if style.typeface.rtl else "left"


def set_text(text: str, style: TextStyle, width: float) -> Paragraph:
    lines = wrap(text, style, width)
    em = style.size * POINT
    if style.role == DISPLAY:
        above, below = _TITLE_PADDING
        spans = [style.span(line) for line in lines]
        rise = max(ASCENT * em, *(high for _, high in spans))
        drop = max(DESCENT * em, *(-low for low, _ in spans))
    else:
        above, below = _PADDING
        rise, drop = (em * share for share in style.typeface.reach)
        # Tall letters bring space of their own, since few of them meet.
        ratio = (ASCENT + DESCENT) * em / (rise + drop)
        above, below = above * ratio**2, below * ratio**2
    return Paragraph(style, lines, rise + drop + (above + below) * em, rise + above * em)


def set_parts(parts: Sequence[str], style: TextStyle, width: float) -> Paragraph:
    """Set text that must be copied exactly. A line ends inside a part only if none can hold it."""
    lines: list[str] = []
    for part in parts:
        if lines and style.width(joined := f"{lines[-1]} {part}") <= width:
            lines[-1] = joined
        else:
            lines += [part] if style.width(part) <= width else wrap(part, style, width)
    return set_text("", style, width)._replace(lines=lines)


def fit(
    text: str, style: TextStyle, room: Shape, smallest: float = SMALLEST, cut: bool = True
) -> Paragraph:
    """Set text in the largest size, down to `smallest`, that has room for every word unbroken.

    If none has, it is `cut` short, or else runs on below the room.
    """
    smallest = min(smallest, style.size)
    while True:
        paragraph = set_text(text, style, room.width)
        if paragraph.height <= room.height and not breaks_a_word(text, style, room.width):
            return _balance(text, paragraph, room.width)
        if style.size <= smallest:
            return _truncate(text, paragraph, room) if cut else paragraph
        style = style._replace(size=max(_SHRINK * style.size, smallest))


def _balance(text: str, paragraph: Paragraph, width: float) -> Paragraph:
    """Rewrap the paragraph into lines of much the same length."""
    style, count = paragraph.style, len(paragraph.lines)
    while count > 1 and not breaks_a_word(text, style, width := _SHRINK * width):
        lines = wrap(text, style, width)
        if len(lines) > count:
            break
        paragraph = paragraph._replace(lines=lines)
    return paragraph


def _truncate(text: str, paragraph: Paragraph, room: Shape) -> Paragraph:
    style, count = paragraph.style, max(1, int(room.height / paragraph.leading))
    if len(paragraph.lines) <= count:
        return paragraph
    *kept, last = paragraph.lines[:count]
    while last and style.width(f"{last}…") > room.width:
        last = last.rpartition(" ")[0] or last[:-1]
    style.typeface.warn_truncated(text.replace(BOLD, ""))
    return paragraph._replace(lines=[*kept, f"{last}…"])


def draw_paragraph(
    pen: TextPen, corner: tuple[float, float], width: float, text: str, style: TextStyle
) -> float:
    """Set text from its top left corner, and return where it ends."""
    left, top = corner
    paragraph = set_text(text, style, width)
    paragraph.draw_within(pen, left, top, width)
    return top + paragraph.height


def wrap(text: str, style: TextStyle, width: float) -> list[str]:
    """Break text into lines no wider than `width`, each with its own bold marks and direction."""
    lines: list[list[str]] = [[]]
    used, space = 0.0, style.width(" ")
    for piece, needed in _measure_words(text, style, width):
        hyphen = style.width("-") if _SOFT_HYPHEN in piece else 0
        if lines[-1] and used + needed + hyphen > width:
            lines.append([])
            used = 0.0
        lines[-1].append(piece)
        used += needed + (space if piece.endswith(" ") else 0)
    _avoid_runt(lines, style, width)
    texts = list(map(_join_line, lines))
    if not direction.has_rtl(text):
        return texts
    rtl = direction.is_rtl(text, style.typeface.rtl)
    lead = direction.RIGHT_TO_LEFT if rtl else direction.LEFT_TO_RIGHT
    return [
        lead + direction.open_controls("".join(texts[:index])) + line
        for index, line in enumerate(texts)
    ]


def _join_line(pieces: list[str]) -> str:
    """Join words into a line. A soft hyphen shows only at its end."""
    line = re.sub(f"{_SOFT_HYPHEN}(?={BOLD}*$)", "-", "".join(pieces))
    return line.replace(_SOFT_HYPHEN, "").rstrip(f" {_NBSP}").replace(2 * BOLD, "")


def breaks_a_word(text: str, style: TextStyle, width: float) -> bool:
    for word in _split_words(text, style.typeface.language):
        if style.width(word.strip()) <= width:
            continue
        if any(style.width(part.strip()) > width for part in _FALLBACK_BREAK.split(word)):
            return True
    return False


@lru_cache(maxsize=512)  # A text is tried in many sizes and widths.
def _split_words(text: str, language: str) -> list[str]:
    """Split text wherever a line may end. Each word keeps any space after it."""
    text = direction.SUM.sub(lambda match: match[0].replace(" ", _NBSP), text)
    text = " ".join(re.findall(r"[^ \n\t]+", _SPACE_BEFORE_UNIT.sub(_NBSP, text)))
    words: list[str] = []
    # By the strict rules, no line of Japanese starts with a small kana.
    for word in LineBreaker(text, f"{language}@lb=strict"):
        if words and _NO_BREAK_AFTER.search(words[-1]):
            words[-1] += word
        else:
            words.append(word)
    return words


def _measure_words(text: str, style: TextStyle, width: float) -> Iterator[tuple[str, float]]:
    """Yield the words with their widths, each with bold marks of its own.

    One too long for any line comes in parts.
    """
    bold = False
    for word in _split_words(text, style.typeface.language):
        needed = style.width(BOLD * bold + word.rstrip(" "))
        if needed <= width and not bold and BOLD not in word:
            yield word, needed
            continue
        for part in [word] if needed <= width else _break_word(word, style, width, BOLD * bold):
            letters, start = part.rstrip(" "), BOLD * bold
            bold ^= part.count(BOLD) % 2 == 1
            marked = f"{start}{letters}{BOLD * bold}"
            yield marked + part[len(letters) :], style.width(marked)


def _break_word(word: str, style: TextStyle, width: float, start: str) -> Iterator[str]:
    """Break a word at its no-break spaces and hyphens if that is enough, else between letters."""
    start = start or BOLD * (BOLD in word)  # Where it is bold in part, the wider guess is safe.
    for segment in filter(None, _FALLBACK_BREAK.split(word)):
        part = ""
        for letter in CharacterBreaker(segment, style.typeface.language):
            too_wide = style.width(start + (part + letter).replace(BOLD, "").strip()) > width
            if part and too_wide:
                yield part
                part = ""
            part += letter
        yield part


def _avoid_runt(lines: list[list[str]], style: TextStyle, width: float) -> None:
    """Move a word down if one short word would stand alone on the last line."""
    if len(lines) < 2 or len(lines[-1]) > 1 or len(lines[-2]) < 3:
        return
    alone, both = lines[-1][0], lines[-2][-1] + lines[-1][0]
    is_short = style.width(alone) < _SHORT_WORD * width or len(alone.strip()) <= 4
    if is_short and style.width(both) <= width:
        lines[-1].insert(0, lines[-2].pop())
