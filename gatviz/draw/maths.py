"""LaTeX as MathML, which needs no script or font. It lets through only symbols and their layout."""

import re
from functools import lru_cache
from html import escape, unescape
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from gatviz.errors import InputError, quoted

_ATTRIBUTES = {"mathvariant", "stretchy", "accent", "fence", "form", "linethickness", "width"}
_SLOT = re.compile(r"@([\w-]+)")


@lru_cache(maxsize=1024)
def mathml(latex: str, has_slots: bool = False) -> str:
    r"""With slots, \text{@name} stands for a number that the browser fills in."""
    try:
        root = convert_to_element(latex)
    except Exception as error:  # it has one of its own for each kind of mistake
        raise InputError(f"{quoted(latex)} is not LaTeX that can be typeset.") from error
    return _written(root, has_slots)


def _written(element: Element, has_slots: bool) -> str:
    text = unescape(element.text or "")
    if has_slots and (slot := _SLOT.fullmatch(text)):
        return f'<mn data-slot="{slot[1]}"></mn>'
    allowed = (item for item in element.attrib.items() if item[0] in _ATTRIBUTES)
    attributes = "".join(f' {name}="{escape(value)}"' for name, value in allowed)
    if (
        element.tag == "mi"
        and len(text) == 1
        and text.isalpha()
        and "mathvariant" not in element.attrib
    ):
        attributes += ' class="variable"'
    children = "".join(_written(child, has_slots) for child in element)
    return f"<{element.tag}{attributes}>{escape(text)}{children}</{element.tag}>"
