"""GEXF 1.0 to 1.3. Colours, places, times and hierarchy are for drawing, and are not read."""

from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element

from gatviz.errors import InputError, quoted
from gatviz.reading.formats.files import File
from gatviz.reading.formats.markup import required, root_of, spelt
from gatviz.reading.formats.networks import (
    Edge,
    Node,
    network_of,
    weight_of,
    with_implied_nodes,
)
from gatviz.reading.tables import NodesAndEdges, some_of


def read_gexf(file: File) -> NodesAndEdges:
    if (graph := root_of(file).find("graph")) is None:
        raise InputError(f"{quoted(file.name)} has no <graph>. Export it again.")
    declared = {
        required(file, each, "id"): each
        for each in graph.findall("attributes[@class='node']/attribute")
    }
    defaults = {
        _title(each): spelt(default, each.get("type"))
        for each in declared.values()
        if (default := each.findtext("default"))
    }
    changing: set[str] = set()
    nodes = [
        Node(required(file, node, "id"), defaults | _attributes(file, node, declared, changing))
        for node in _nodes_under(graph)
    ]
    notes = []
    if changing:
        nodes = [Node(x.id, {**x.attributes, **dict.fromkeys(changing)}) for x in nodes]
        notes.append(f"Left out, as changing over time: {some_of(sorted(changing))}.")
    of_edges = graph.findall("attributes[@class='edge']/attribute")
    titles = {required(file, each, "id"): _title(each) for each in of_edges}
    edges = [
        Edge(
            required(file, edge, "source"),
            required(file, edge, "target"),
            edge.get("type", graph.get("defaultedgetype")) == "directed",
            edge.get("weight") or _weight(edge, titles),
        )
        for edge in graph.iter("edge")
    ]
    return network_of(file.name, with_implied_nodes(nodes, edges, defaults), edges, notes)


def _title(attribute: Element) -> str:
    return attribute.get("title") or attribute.attrib["id"]


def _weight(edge: Element, titles: Mapping[str, str]) -> str:
    """Return the weight among an edge's attributes. Of several over time, the edge has none."""
    given = [(titles.get(x.get("for", "")), x.get("value", "")) for x in edge.iter("attvalue")]
    return weight_of(dict(given)) if len(dict(given)) == len(given) else ""


def _nodes_under(parent: Element) -> Iterator[Element]:
    for node in parent.findall("nodes/node"):
        yield from _nodes_under(node)
        yield node


def _attributes(
    file: File, node: Element, declared: Mapping[str, Element], changing: set[str]
) -> dict[str, str]:
    """Those with several values are added to `changing`."""
    attributes: dict[str, str] = {}
    for each in node.findall("attvalues/attvalue"):
        id_ = each.get("id") or required(file, each, "for")  # "id" is version 1.0's
        if (attribute := declared.get(id_)) is None:
            raise InputError(
                f"{quoted(file.name)} uses the attribute {quoted(id_)} without declaring it. "
                "Export it again."
            )
        value = spelt(each.get("value", ""), attribute.get("type"))
        if attributes.setdefault(_title(attribute), value) != value:
            changing.add(_title(attribute))
    if "label" in node.attrib:
        if attributes.get("label", node.get("label")) != node.get("label"):
            attributes["label attribute"] = attributes["label"]
        attributes["label"] = node.attrib["label"]
    return attributes
