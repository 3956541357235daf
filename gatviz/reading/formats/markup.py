"""What GraphML and GEXF share."""

import re
from contextlib import suppress
from xml.etree.ElementTree import Element, ParseError, fromstring

from gatviz.data.limits import MAX_EDGES, MAX_NODES, check_count
from gatviz.errors import InputError, quoted
from gatviz.reading.formats.files import File
from gatviz.reading.schema import how_to_pass

_TRUTHS = {"true": "True", "1": "True", "false": "False", "0": "False"}


def root_of(file: File) -> Element:
    """Its tags have no namespace, which differs between versions and writers."""
    text = file.markup
    for what, limit in (("node", MAX_NODES), ("edge", MAX_EDGES)):
        found = re.finditer(rf"<(?:\w+:)?{what}[\s/>]", text)
        check_count(file.name, sum(1 for _ in found), limit, f"{what}s")
    if "<!ENTITY" in text:
        raise InputError(f"{quoted(file.name)} defines XML entities. Export it without them.")
    try:
        root = fromstring(text.lstrip() if file.given_encoding else file.content.lstrip())
    except (ParseError, ValueError, LookupError) as error:
        raise InputError(
            f"{quoted(file.name)} is not well-formed XML: {error}. Export it again, or if its "
            f"letters are at fault, name their encoding: {how_to_pass('Encoding', 'encoding')}."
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
