"""Breaks text into lines. Not reportlab's Paragraph: that reads markup in users' text."""

import re
from collections.abc import Iterator
from functools import lru_cache

from icu4py.breakers import CharacterBreaker, LineBreaker

from deckgen.draw import direction
from deckgen.draw.fonts import BOLD, Type

_TIE = "\N{NO-BREAK SPACE}"
_BEFORE_A_UNIT = re.compile(r"(?<=\d) (?=%|[^\W\d_])")
_SOFT_HYPHEN = "\N{SOFT HYPHEN}"
# ICU would break after the dash of 2–6, A-G and --flip.
_LEADS_ON = re.compile(r"(\d|(?<!\w)\w?)[-–]$")
_AFTER_A_JOINT = re.compile(rf"(?<=[{_TIE}–-])")
_SHORT_WORD = 0.2  # Of the line. A last line with one shorter word takes another along.


def wrap(text: str, style: Type, width: float) -> list[str]:
    """Lines no wider than `width`. Each has bold marks and a direction of its own."""
    lines: list[list[str]] = [[]]
    used, space = 0.0, style.width(" ")
    for piece, needed in _pieces(text, style, width):
        hyphen = style.width("-") if _SOFT_HYPHEN in piece else 0
        if lines[-1] and used + needed + hyphen > width:
            lines.append([])
            used = 0.0
        lines[-1].append(piece)
        used += needed + (space if piece.endswith(" ") else 0)
    _keep_company(lines, style, width)
    texts = list(map(_joined, lines))
    if not direction.has_backwards_letters(text):
        return texts
    backwards = direction.runs_backwards(text, style.typeface.backwards)
    lead = direction.RIGHT_TO_LEFT if backwards else direction.LEFT_TO_RIGHT
    return [
        lead + direction.open_controls("".join(texts[:index])) + line
        for index, line in enumerate(texts)
    ]


def _joined(pieces: list[str]) -> str:
    """One line. A soft hyphen shows only at its end."""
    line = re.sub(f"{_SOFT_HYPHEN}(?={BOLD}*$)", "-", "".join(pieces))
    return line.replace(_SOFT_HYPHEN, "").rstrip(f" {_TIE}").replace(2 * BOLD, "")


def breaks_a_word(text: str, style: Type, width: float) -> bool:
    too_wide = [
        word for word in _words(text, style.typeface.language) if style.width(word.strip()) > width
    ]
    joints = (part for word in too_wide for part in _AFTER_A_JOINT.split(word))
    return any(style.width(part.strip()) > width for part in joints)


@lru_cache(maxsize=512)  # A text is tried in many sizes and widths.
def _words(text: str, language: str) -> list[str]:
    """What a line may end with, each with any space after it."""
    text = direction.SUM.sub(lambda match: match[0].replace(" ", _TIE), text)
    text = " ".join(re.findall(r"[^ \n\t]+", _BEFORE_A_UNIT.sub(_TIE, text)))
    words: list[str] = []
    # By the strict rules, no line of Japanese starts with a small kana.
    for word in LineBreaker(text, f"{language}@lb=strict"):
        if words and _LEADS_ON.search(words[-1]):
            words[-1] += word
        else:
            words.append(word)
    return words


def _pieces(text: str, style: Type, width: float) -> Iterator[tuple[str, float]]:
    """The words with their widths, each with bold marks of its own.

    One too long for any line comes in parts.
    """
    bold = False
    for word in _words(text, style.typeface.language):
        needed = style.width(BOLD * bold + word.rstrip(" "))
        if needed <= width and not bold and BOLD not in word:
            yield word, needed
            continue
        for part in [word] if needed <= width else _broken(word, style, width, BOLD * bold):
            letters, start = part.rstrip(" "), BOLD * bold
            bold ^= part.count(BOLD) % 2 == 1
            marked = f"{start}{letters}{BOLD * bold}"
            yield marked + part[len(letters) :], style.width(marked)


def _broken(word: str, style: Type, width: float, start: str) -> Iterator[str]:
    """At its ties and hyphens if that is enough, and else between letters."""
    start = start or BOLD * (BOLD in word)  # Where it is bold in part, the wider guess is safe.
    for joint in filter(None, _AFTER_A_JOINT.split(word)):
        part = ""
        for letter in CharacterBreaker(joint, style.typeface.language):
            too_wide = style.width(start + (part + letter).replace(BOLD, "").strip()) > width
            if part and too_wide:
                yield part
                part = ""
            part += letter
        yield part


def _keep_company(lines: list[list[str]], style: Type, width: float) -> None:
    """One short word does not stand alone on the last line."""
    if len(lines) < 2 or len(lines[-1]) > 1 or len(lines[-2]) < 3:
        return
    alone, both = lines[-1][0], lines[-2][-1] + lines[-1][0]
    is_short = style.width(alone) < _SHORT_WORD * width or len(alone.strip()) <= 4
    if is_short and style.width(both) <= width:
        lines[-1].insert(0, lines[-2].pop())
