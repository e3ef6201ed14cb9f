"""Breaks text into lines. Not reportlab's Paragraph: that reads markup in users' text."""

import re
from collections.abc import Iterator
from functools import lru_cache

from deckgen.draw import direction
from deckgen.draw.fonts import BOLD, Type, letters_of

_TIE = "\N{NO-BREAK SPACE}"
_BEFORE_A_UNIT = re.compile(r"(?<=\d) (?=%|[^\W\d_])")
# Chinese and Japanese break between any two characters, but not after an opening or before a close.
_WIDE = "\u2e80-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
_OPENING = "([“‘（「『【〈《〔［｛"
_CLOSING = (
    r")\],.!?:;%”’…、。，．！？：；）」』】〉》〕］｝・ーゝゞ々"
    "ぁぃぅぇぉっゃゅょァィゥェォッャュョ\u3099\u309a"
)
_BETWEEN_WIDE = (  # Slow to compile, so that is left until a word needs it.
    rf"(?:(?<=[{_WIDE}])|(?=[{_WIDE}])|(?<=\u200b))(?<![{_OPENING}{BOLD}])(?!{BOLD}?[{_CLOSING}])"
    rf"|(?<=[{_WIDE}]{BOLD})(?![{_CLOSING}])"
)
_AFTER_A_JOINT = re.compile(rf"(?<=[{_TIE}/–-])")
# Thai's leading vowels, and the mark that joins two consonants in Devanagari.
_NEEDS_THE_NEXT = "\u0e40\u0e41\u0e42\u0e43\u0e44\u094d"

_SHORT_WORD = 0.2  # Of the line. A last line with one shorter word takes another along.


def wrap(text: str, style: Type, width: float) -> list[str]:
    """Lines no wider than `width`. Each has bold marks and a direction of its own."""
    lines: list[list[str]] = [[]]
    used, space = 0.0, style.width(" ")
    for piece, needed in _pieces(text, style, width):
        if lines[-1] and used + needed > width:
            lines.append([])
            used = 0.0
        lines[-1].append(piece)
        used += needed + (space if piece.endswith(" ") else 0)
    _keep_company(lines, style, width)
    lead = ""
    if direction.has_backwards_letters(text):
        backwards = direction.runs_backwards(text, style.typeface.backwards)
        lead = direction.RIGHT_TO_LEFT if backwards else direction.LEFT_TO_RIGHT
    return [lead + "".join(line).rstrip(f" {_TIE}").replace(2 * BOLD, "") for line in lines]


def breaks_a_word(text: str, style: Type, width: float) -> bool:
    too_wide = [word for word in _words(text) if style.width(word.strip()) > width]
    joints = (part for word in too_wide for part in _AFTER_A_JOINT.split(word))
    return any(style.width(part.strip()) > width for part in joints)


@lru_cache(maxsize=512)  # A text is tried in many sizes and widths.
def _words(text: str) -> list[str]:
    """What a line may end with, each with any space after it."""
    text = direction.SUM.sub(lambda match: match[0].replace(" ", _TIE), text)
    words = []
    for word in re.findall(r"[^ \n\t]+", _BEFORE_A_UNIT.sub(_TIE, text)):
        may_break = not word.isascii() and ("\u200b" in word or max(word) >= _WIDE[0])
        *firsts, last = filter(None, re.split(_BETWEEN_WIDE, word)) if may_break else [word]
        words += [*firsts, f"{last} "]
    return words


def _pieces(text: str, style: Type, width: float) -> Iterator[tuple[str, float]]:
    """The words with their widths, each with bold marks of its own.

    One too long for any line comes in parts.
    """
    bold = False
    for word in _words(text):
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
        for letter in letters_of(joint):
            too_wide = style.width(start + (part + letter).replace(BOLD, "").strip()) > width
            if part and too_wide and part[-1] not in _NEEDS_THE_NEXT:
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
