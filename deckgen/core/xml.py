"""Parsing users' XML, which may neither load nor multiply anything."""

from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from deckgen.core.errors import DeckgenError
from deckgen.core.reading import decode


def parse_svg(data: bytes) -> Element:
    try:
        root = ElementTree.fromstring(decode(data).lstrip())
    except DefusedXmlException:
        raise DeckgenError(
            "The SVG defines entities, which deckgen does not expand. Save it as plain SVG."
        ) from None
    except (ParseError, ValueError) as error:
        raise DeckgenError(f"The SVG is cut off or damaged ({error}). Save it again.") from None
    if tag_of(root) != "svg":
        raise DeckgenError("This is XML, but no SVG. Save the picture as plain SVG.")
    return root


def tag_of(element: Element) -> str:
    return element.tag.rpartition("}")[2]
