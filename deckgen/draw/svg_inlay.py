"""Makes a user's SVG a part of ours, so that neither one's ids or styles reach the other."""

import re
from xml.etree.ElementTree import Element, fromstring, tostring

import tinycss2

from deckgen.core.xml import tag_of
from deckgen.draw.pen import Vector

# A picture in a PDF runs no script and shows no web page, and nor does it here.
_DROPPED_TAGS = re.compile(r"script|foreignObject|metadata|set|animate\w*")
_SVG_NAMESPACES = ("{http://www.w3.org/2000/svg}", "")
_KEPT_PREFIXES = ("{http://www.w3.org/1999/xlink}", "{http://www.w3.org/XML/1998/namespace}")


def inlay(vector: Vector, name: str) -> Element:
    """Return a copy of the drawing, which must go into an element with the id `name`."""
    root = fromstring(tostring(vector.root))
    root.attrib |= {"x": "0", "y": "0", "width": str(vector.size[0]), "height": str(vector.size[1])}
    for element in root.iter():
        element[:] = [part for part in element if _is_allowed_element(part)]
        element.tag = "g" if tag_of(element) == "a" else tag_of(element)
        element.attrib = dict(
            _scope_attribute(key, value, name)
            for key, value in element.items()
            if _is_allowed_attribute(key)
        )
        if element.tag == "style":
            element.text = _scope_stylesheet(element.text or "", name)
    return root


def _is_allowed_element(element: Element) -> bool:
    namespace = element.tag.removesuffix(tag_of(element))
    return namespace in _SVG_NAMESPACES and not _DROPPED_TAGS.fullmatch(tag_of(element))


def _is_allowed_attribute(key: str) -> bool:
    return key.startswith(_KEPT_PREFIXES) or not key.lower().startswith(("{", "on"))


def _scope_attribute(key: str, value: str, name: str) -> tuple[str, str]:
    if key == "id":
        return key, f"{name}-{value}"
    if key.endswith("href"):
        return "xlink:href", re.sub(r"^\s*#", f"#{name}-", value)
    return key, _scope_urls(value, name)


def _scope_urls(style: str, name: str) -> str:
    return re.sub(r"(url\(\s*[\"']?)#", rf"\1#{name}-", style)


def _scope_stylesheet(sheet: str, name: str) -> str:
    rules = []
    for rule in tinycss2.parse_stylesheet(sheet, skip_comments=True, skip_whitespace=True):
        if rule.type == "qualified-rule":
            # A colour in an attribute's value is no id.
            ids = r"#(?![^\[]*\])"
            selectors = re.sub(ids, f"#{name}-", tinycss2.serialize(rule.prelude)).split(",")
            scoped = ",".join(
                f"#{name} {each.strip().replace(':root', '> svg')}" for each in selectors
            )
            rules.append(f"{scoped}{{{_scope_urls(tinycss2.serialize(rule.content), name)}}}")
    return "\n".join(rules)
