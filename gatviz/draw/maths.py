"""LaTeX as MathML, which needs no script or font. It lets through only symbols and their layout."""

import re
from functools import lru_cache
from html import escape, unescape
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from gatviz.errors import InputError, quoted

_ATTRIBUTES = {"mathvariant", "stretchy", "accent", "fence", "form", "linethickness", "width"}
_SLOT = re.compile(r"@([\w-]+)")
MAX_DEPTH = 60  # of elements inside one another

# The converter passes over what it does not know, so it would set these wrongly without a word.
_UNKNOWN_ENVIRONMENT = re.compile(
    r"\\begin\s*\{(?!(?:[pbBvV]?matrix|smallmatrix|array|cases|align|split|equation|gather)\*?\})"
    r"([^{}]*)\}"
)
_UNDRAWN_COMMAND = re.compile(r"\\(?:(?:text)?color|f?colorbox|boxed|fbox|[bx]?cancel|sout)\b")
_ARGUMENTS = {"mfrac": 2, "mroot": 2, "msub": 2, "msup": 2, "mover": 2, "munder": 2, "msubsup": 3}
_ROWS = "For several rows, use align*, cases or a matrix."


@lru_cache(maxsize=1024)
def mathml(latex: str, has_slots: bool = False) -> str:
    r"""Typeset LaTeX. With slots, \text{@name} stands for a number that the page fills in."""
    try:
        root = convert_to_element(latex)
    except Exception as error:  # it has one of its own for each kind of mistake
        raise InputError(f"{quoted(latex)} is not LaTeX that can be typeset.") from error
    if fault := _fault_in_source(latex) or _fault_in(root):
        raise InputError(f"{quoted(latex)} cannot be typeset. {fault}")
    return _written(root, has_slots)


def _fault_in_source(latex: str) -> str:
    if found := _UNKNOWN_ENVIRONMENT.search(latex):
        return f"gatviz does not know the environment {quoted(found[1])}. {_ROWS}"
    if found := _UNDRAWN_COMMAND.search(latex):
        return f"gatviz cannot draw {found[0]}. Leave it out."
    return ""


def _fault_in(element: Element, depth: int = 0) -> str:
    """Return what the converter has left unset in this element, or an empty text."""
    if depth > MAX_DEPTH:
        return "It is nested too deeply."
    if command := re.search(r"\\[a-zA-Z]{1,40}", element.text or ""):
        place = " inside text" if element.tag == "mtext" else ""
        return f"gatviz does not know the command {command[0]}{place}."
    if (element.tag, element.text) == ("mi", "&") or "linebreak" in element.attrib:
        return f"It has & or \\\\ outside a table. {_ROWS}"
    if len(element) < _ARGUMENTS.get(element.tag, 0):
        return "A fraction, a root or an index lacks a part."
    return next(filter(None, (_fault_in(child, depth + 1) for child in element)), "")


def _written(element: Element, has_slots: bool) -> str:
    text = re.sub(r"\\([%&#_$])", r"\1", unescape(element.text or ""))  # as it leaves them in text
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
