"""What GraphML and GEXF share."""

import re
from contextlib import suppress
from xml.etree.ElementTree import Element, ParseError, fromstring

from bs4.dammit import EncodingDetector, UnicodeDammit

from gatviz.data.reading.files import MAX_EDGES, MAX_NODES, File, check_count
from gatviz.errors import InputError, quoted

_TRUTHS = {"true": "True", "1": "True", "false": "False", "0": "False"}


def root_of(file: File) -> Element:
    """Its tags have no namespace, which differs between versions and writers."""
    declared = EncodingDetector.find_declared_encoding(file.content) or "utf-8"  # XML's default
    decoded = UnicodeDammit(file.content, user_encodings=["utf-8", declared, "windows-1252"])
    text = (decoded.unicode_markup or "").strip()
    for what, limit in (("node", MAX_NODES), ("edge", MAX_EDGES)):
        found = re.finditer(rf"<(?:\w+:)?{what}[\s/>]", text)
        check_count(file.name, sum(1 for _ in found), limit, f"{what}s")
    if "<!ENTITY" in text:
        raise InputError(f"{quoted(file.name)} defines XML entities. Export it without them.")
    try:
        root = fromstring(re.sub(r"^<\?xml[^>]*>", "", text))  # its encoding has been dealt with
    except ParseError as error:
        raise InputError(
            f"{quoted(file.name)} is not well-formed XML: {error}. Export it again."
        ) from error
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def required(file: File, element: Element, attribute: str) -> str:
    if (value := element.get(attribute)) is None:
        raise InputError(
            f"A <{element.tag}> in {quoted(file.name)} has no {attribute}. Export it again."
        )
    return value


def spelt(text: str, declared_type: str | None) -> str:
    """One spelling for each value of a type: 1 and true are the same boolean."""
    if declared_type == "boolean":
        return _TRUTHS.get(text.strip().lower(), text)
    with suppress(ValueError):
        if declared_type in ("int", "integer", "long", "short", "byte"):
            return str(int(text))
        if declared_type in ("float", "double"):
            return str(float(text))
    return text
