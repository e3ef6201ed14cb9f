"""Reads files: the templates that ship with deckgen, and users' own, however they were saved."""

import codecs
import hashlib
import math
import re
import tomllib
import unicodedata
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from deckgen.core.errors import DeckgenError, error_context, quote
from deckgen.core.i18n import N_, _
from deckgen.core.notes import Notes, WarningNote

MEGABYTE = 1_000_000
ORIGINAL_MARK = b"deckgen original "  # It begins the checksums that end a picture in an edition.
LARGEST_PICTURE = 100 * MEGABYTE  # A phone's 48 megapixels come to 80 MB as a PNG.

# What editors and spreadsheets save. Given a free choice, chardet takes one short Western file in
# four for a rare encoding, and some plain ASCII for UTF-7.
_ENCODINGS = (
    *("ascii", "utf-8"),
    *(f"utf-{bits}{order}" for bits in (16, 32) for order in ("", "-le", "-be")),
    *(f"windows-{number}" for number in range(1250, 1259)),
    *("cp874", "cp932", "cp949", "gb18030", "big5hkscs"),  # Thai, Japanese, Korean and Chinese.
    *("mac-roman", "cp850", "cp852", "iso8859-2"),
)

Value = TypeVar("Value")

_TYPE_NAMES = {
    str: N_("text in quotes"),
    int: N_("a whole number"),
    float: N_("a number"),
    bool: N_("true or false"),
    list: N_("a list"),
    dict: N_("an object"),
}

# Installed, the folder is inside the package; in a checkout, it is beside it.
_TEMPLATES = Path(import_module("deckgen.templates").__path__[0])


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.expanduser().open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or error
        cause = _("Cannot read the file ({reason}). Check its name and folder.", reason=reason)
        raise DeckgenError(cause) from None
    return check_size(data, limit)


def check_size(data: bytes, limit: int) -> bytes:
    if len(data) > limit:
        raise DeckgenError(
            _("The file is over the limit of {most} MB. Use a smaller one.", most=limit // MEGABYTE)
        )
    return data


def decode(data: bytes, name: str, notes: Notes) -> str:
    """Decode a user's file, with plain line ends. Warn if it is not Unicode."""
    import chardet  # Slow to import, and a plain build reads no file.

    data = data.removeprefix(codecs.BOM_UTF8)
    # By default it looks only at the start, and the one accent may come at the end.
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
    encoding = found["encoding"] or ""
    try:
        text = data.decode(encoding)
    except (LookupError, UnicodeError):
        raise DeckgenError(
            _("The file is not text, or it is damaged or cut off. Save it again as UTF-8.")
        ) from None
    if not text.isascii() and not encoding.lower().startswith("utf"):
        cause = _(
            "{file} is not UTF-8 throughout, so all of it was read as {encoding}. "
            "If any accent comes out wrong, type it again and save the file as UTF-8.",
            file=name,
            encoding=encoding,
        )
        notes.add(WarningNote(cause))
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def find_delimiter(lines: Sequence[str], candidates: str) -> str:
    """Choose the first candidate that is on at least half as many lines as the commonest."""
    unquoted = [re.sub(r'"[^"]*"', "", line) for line in lines]
    uses = {each: sum(each in line for line in unquoted) for each in candidates}
    return next(each for each in candidates if 2 * uses[each] >= max(uses.values()))


def to_nfc(text: str) -> str:
    """Compose accents. macOS writes them apart, which the font would misplace."""
    return unicodedata.normalize("NFC", text)


def parse_toml(text: str) -> dict[str, Any]:
    try:
        # Text pasted from a web page brings no-break spaces, which TOML does not count as blanks.
        return tomllib.loads(text.replace("\N{NO-BREAK SPACE}", " "))
    except ValueError as error:
        cause = _(
            'Not valid TOML: {error}. Write each line as key = "value", with straight quotes.',
            error=error,
        )
        raise DeckgenError(cause) from None
    except RecursionError:
        raise DeckgenError(
            _("The file is nested too deeply. Use plain key = value lines.")
        ) from None


def normalise_key(key: str) -> str:
    """Return a key in its one spelling: `Back_Offset` is `back-offset`, and `color` is `colour`."""
    return re.sub(r"[_\s]", "-", key.strip().lower()).replace("color", "colour")


def normalise_keys(table: dict[str, Any]) -> dict[str, Any]:
    result: dict[str, Any] = {}
    for key, value in table.items():
        if normalise_key(key) in result:
            raise DeckgenError(_("The key {key} is given twice. Remove one.", key=quote(key)))
        result[normalise_key(key)] = value
    return result


def find_line(text: str, *keys: str) -> str:
    """Locate a TOML key, as `line 4`. Each key is sought from the one before it on."""
    lines = [line.lower().replace("_", "-").replace("color", "colour") for line in text.split("\n")]
    found = 0
    for key in keys:
        pattern = re.compile(rf"(?:^|[\[{{,.])[\s\"']*{re.escape(key)}[\s\"']*[=\].]")
        for number, line in enumerate(lines[found:], found):
            if not line.lstrip().startswith("#") and pattern.search(line):
                found = number
                break
    return _("line {number}", number=found + 1)


def check_format(version: object, newest: int) -> None:
    """Refuse a file from a later release, which might lose something if it were read."""
    parsed = re.fullmatch(r"([1-9]\d{0,8})(\.0)?", str(version))
    if not parsed:
        cause = _(
            "The format {version} is not a version. Set format to {newest}.",
            version=quote(version),
            newest=newest,
        )
        raise DeckgenError(cause)
    if int(parsed[1]) > newest:
        cause = _(
            "The file has format {version}, and this deckgen reads up to {newest}. "
            "Upgrade deckgen.",
            version=version,
            newest=newest,
        )
        raise DeckgenError(cause)


class UserFile(NamedTuple):
    """A file's content, and its path without any folder above the working one."""

    name: str
    data: bytes

    @property
    def checksum(self) -> str:
        """Its SHA-256, or its original's if it is an unchanged copy without metadata."""
        mark = rb"(?:<!--|....free)%s(\w{64}) (\w{64})(?:-->)?\Z" % ORIGINAL_MARK
        found = re.compile(mark, re.S).search(self.data, max(0, len(self.data) - 200))
        checksum = hashlib.sha256(self.data[: found.start()] if found else self.data).hexdigest()
        return found[1].decode() if found and found[2].decode() == checksum else checksum


def read_user_file(path: Path, limit: int) -> UserFile:
    with error_context(place=str(path)):
        data = read_bytes(path, limit)
    absolute, cwd = path.expanduser().absolute(), Path.cwd()
    is_inside = absolute.is_relative_to(cwd) and ".." not in absolute.parts
    return UserFile(absolute.relative_to(cwd).as_posix() if is_inside else path.name, data)


def typed_field(record: object, key: str, kind: type[Value]) -> Value:
    """Return the value under `key`, which must be of that kind."""
    if not isinstance(record, dict) or key not in record:
        raise DeckgenError(
            _('"{key}" is missing. Add it, as {kind}.', key=key, kind=_(_TYPE_NAMES[kind]))
        )
    value: Any = record[key]
    # JSON has one kind of number, and tools write 1 for 1.0 and the reverse.
    if kind is float and type(value) is int and abs(value) < 2**53:
        value = float(value)
    elif kind is int and type(value) is float and value.is_integer():
        value = int(value)
    if type(value) is not kind or (isinstance(value, float) and not math.isfinite(value)):
        cause = _(
            '"{key}" is {value}. Make it {kind}.',
            key=key,
            value=quote(value),
            kind=_(_TYPE_NAMES[kind]),
        )
        raise DeckgenError(cause)
    return value


def template_names(folder: str) -> list[str]:
    return sorted(path.stem for path in (_TEMPLATES / folder).glob("*.toml"))


def template_text(folder: str, name: str, ending: str = "toml") -> str:
    return (_TEMPLATES / folder / f"{name}.{ending}").read_text("utf-8")
