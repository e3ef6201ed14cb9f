"""Lists of colours: typed, in plain text files, or in a palette site's URL."""

import re
from collections.abc import Iterator

from deckgen.core.errors import DeckgenError, quote
from deckgen.core.i18n import N_, _
from deckgen.palette.model import Swatch, is_colour_word

# The quantifiers are possessive: backtracking over a long non-URL would take hours.
_SITE_URL = re.compile(
    r"(?:https?://)?(?:www\.)?(coolors|colorhunt)\.co/"
    r"(?:(?![0-9a-f]{6})[a-z-]++/)*+"  # Such as palette/ or visualizer/.
    r"([^/?#\s,]*+)[^\s,]*+",
    re.I,
)

_ROW = re.compile(r"(\d{1,3})\s+(\d{1,3})\s+(\d{1,3})(?:\s+(.*))?")
_GIMP_HEADER = re.compile(r"#|(gimp palette|name:|columns:|channels:)", re.I)
_LIST_COMMENT = re.compile(r"(?:^|\s)(?:;|//|#+(?:\s|$)).*")
# A hash and a word is a comment too, unless the word could be a colour, mistyped or not.
_WORD_COMMENT = re.compile(r"#(?![0-9a-f]+\b|(\w{3}|\w{6}|\w{8})$)[^\W\d]+\b.*", re.I)
_LIST_ENTRY = re.compile(r"(?:\([^()]*\)|[^,;])+")
_LIST_WORD = re.compile(r"(?:\([^()]*\)|[^\s\"'\[\]{}])+")
_COLOUR_VALUE = re.compile(r"#.*|\w+\(.*|[0-9a-f]{6}(?:[0-9a-f]{2})?", re.I)
_ALPHA_FIRST = re.compile(r"[0-9a-f]{8}", re.I)


def read_gimp(text: str) -> Iterator[Swatch]:
    has_alpha = False
    for place, line in _numbered_lines(text):
        if _GIMP_HEADER.match(line):
            has_alpha |= line.lower().split() == ["channels:", "rgba"]
        else:
            yield _read_row(line, place, has_alpha)


def read_jasc(text: str) -> Iterator[Swatch]:
    lines = list(_numbered_lines(text))
    match [line for _place, line in lines[:3]]:
        case ["JASC-PAL", _, count] if count == str(len(lines) - 3):
            return (_read_row(line, place, has_alpha=True) for place, line in lines[3:])
    raise DeckgenError(_("This is no JASC palette, or it is cut off. Export it again."))


def _read_row(line: str, place: str, has_alpha: bool) -> Swatch:
    row = _ROW.fullmatch(line)
    if not row or max(levels := [int(level) for level in row.groups()[:3]]) > 255:
        cause = N_("{place}: {text} is malformed or cut off. Give three numbers from 0 to 255.")
        raise DeckgenError(_(cause, place=place, text=quote(line)))
    name = row[4] or ""
    if has_alpha and (alpha := re.match(r"([0-9]{1,3})\b\s*", name)):
        levels.append(min(int(alpha[1]), 255))
        name = name[alpha.end() :]
    return Swatch(f"#{bytes(levels).hex()}", name, place)


def read_hex(text: str) -> Iterator[Swatch]:
    return _read_lines(text, alpha_first=False)


def read_list(text: str) -> Iterator[Swatch]:
    """Read a list. In Paint.NET's lines of eight bare digits the alpha is first, unlike in CSS."""
    text = _SITE_URL.sub(_colours_in_url, text)
    if re.match(r"\s*https?:", text):
        cause = N_(
            "{url} holds no colours, and deckgen fetches nothing. "
            "Give a coolors.co or colorhunt.co URL, or download the file."
        )
        raise DeckgenError(_(cause, url=quote(text.strip())))
    return _read_lines(text, alpha_first="\n" in text.strip())


def _colours_in_url(url: re.Match[str]) -> str:
    """List the colours that the URL itself holds, so that nothing is fetched."""
    if url[1].lower() == "coolors":
        return url[2].replace("-", ", ")
    return ", ".join(re.findall(".{1,6}", url[2]))


def _read_lines(text: str, alpha_first: bool) -> Iterator[Swatch]:
    """Read colours separated by lines, commas or spaces, each perhaps with a name."""
    for place, line in _numbered_lines(text):
        if _WORD_COMMENT.fullmatch(line):
            continue
        for entry in _LIST_ENTRY.findall(_LIST_COMMENT.sub("", line)):
            for name, value in _named_values(entry):
                if alpha_first and _ALPHA_FIRST.fullmatch(value):
                    value = f"#{value[2:]}{value[:2]}"
                yield Swatch(value, name, place if "\n" in text else "")


def _named_values(entry: str) -> list[tuple[str, str]]:
    words = _LIST_WORD.findall(re.sub("[=:]", " ", entry))
    values = [word for word in words if _COLOUR_VALUE.fullmatch(word)]
    if re.search("[=:]", entry) and len(words) == 2:
        return [(words[0], words[1])]
    if values == words[1::2] and len(words) == 2 * len(values):
        return list(zip(words[::2], values, strict=True))
    if len(values) == 1 and len(words) < 5:
        return [(" ".join(word for word in words if word != values[0]), values[0])]
    return [(word if is_colour_word(word) else "", word) for word in words]


def _numbered_lines(text: str) -> Iterator[tuple[str, str]]:
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            yield _("line {number}", number=number), line.strip()
