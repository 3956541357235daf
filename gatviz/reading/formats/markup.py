"""The XML parsing that the GraphML and GEXF readers share."""

from contextlib import suppress
from xml.etree.ElementTree import Element, ParseError, fromstring

from gatviz.errors import InputError, quoted
from gatviz.reading.formats.files import File
from gatviz.reading.formats.networks import check_size
from gatviz.reading.schema import how_to_pass

_TRUTHS = {"true": "True", "1": "True", "false": "False", "0": "False"}


def root_of(file: File) -> Element:
    """Parse the file and return its root. Tags lose their namespace, which varies by writer."""
    text = file.markup
    check_size(file.name, text, r"<(?:\w+:)?{}[\s/>]")
    if "<!ENTITY" in text:
        raise file.error("defines XML entities. Export it without them.")
    try:
        root = fromstring(text.lstrip() if file.given_encoding else file.content.lstrip())
    except (ParseError, ValueError, LookupError) as error:
        raise file.error(
            f"is not well-formed XML: {error}. Export it again, or if its "
            f"letters are at fault, name their encoding: {how_to_pass('Encoding', 'encoding')}."
        ) from error
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def required(file: File, element: Element, attribute: str) -> str:
    """Return an attribute of the element, and refuse the file if it is missing."""
    if (value := element.get(attribute)) is None:
        raise InputError(
            f"A <{element.tag}> in {quoted(file.name)} has no {attribute}. Export it again."
        )
    return value


def canonical(text: str, declared_type: str | None) -> str:
    """Return one spelling for each value of the declared type, such as "True" for 1 and true."""
    if declared_type == "boolean":
        return _TRUTHS.get(text.strip().lower(), text)
    with suppress(ValueError):
        if declared_type in ("int", "integer", "long", "short", "byte"):
            return str(int(text))
        if declared_type in ("float", "double"):
            return str(float(text))
    return text
