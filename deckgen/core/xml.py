"""Parsing users' XML, which may neither load nor multiply anything."""

import re
from collections import Counter
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from deckgen.core.errors import DeckgenError
from deckgen.core.i18n import _
from deckgen.core.reading import MEGABYTE

_MAX_EXPANDED = 20 * MEGABYTE
_OTHER_ENTITY = re.compile(r"&(?!(amp|lt|gt|quot|apos);)")
_ENTITY_USED = re.compile(r"&([^\s&;]+);")


class _Parser(DefusedXMLParser):
    """A parser that allows plain-text entities, such as Illustrator's namespaces and styles."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self._uses = Counter(_ENTITY_USED.findall(text))
        self._expanded = 0

    def defused_entity_decl(
        self, name: str, is_parameter_entity: bool, value: str | None, *_rest: object
    ) -> None:
        self._expanded += len(value or "") * self._uses[name]
        plain = value is not None and not is_parameter_entity and not _OTHER_ENTITY.search(value)
        if not plain or self._expanded > _MAX_EXPANDED:
            raise DefusedXmlException


def is_xml(data: bytes) -> bool:
    return data[:4096].lstrip(b"\xef\xbb\xbf\xfe\xff\0 \t\r\n").startswith(b"<")


def parse_svg(text: str) -> Element:
    text = text.lstrip()
    try:
        parser = _Parser(text)
        parser.feed(text)
        root: Element = parser.close()
    except DefusedXmlException:
        raise DeckgenError(
            _("The SVG defines entities that load or multiply other things. Save it as plain SVG.")
        ) from None
    except (ParseError, ValueError) as error:
        cause = _("The SVG is cut off or damaged ({error}). Save it again.", error=error)
        raise DeckgenError(cause) from None
    if tag_of(root) != "svg":
        raise DeckgenError(_("This is XML, but no SVG. Save the picture as plain SVG."))
    return root


def tag_of(element: Element) -> str:
    return element.tag.rpartition("}")[2]
