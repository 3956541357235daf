"""Reads GEXF 1.0 to 1.3. Colours, positions, times and the hierarchy are ignored."""

from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element

from gatviz.data.doubts import some_of
from gatviz.errors import quoted
from gatviz.reading.formats.files import File
from gatviz.reading.formats.markup import canonical, required, root_of
from gatviz.reading.formats.networks import Edge, Node, network_of, weight_of
from gatviz.reading.tables import Network


def read_gexf(file: File) -> Network:
    if (graph := root_of(file).find("graph")) is None:
        raise file.error("has no <graph>. Export it again.")
    declared = {
        required(file, each, "id"): each
        for each in graph.findall("attributes[@class='node']/attribute")
    }
    defaults = {
        _title(each): canonical(default, each.get("type"))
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
        nodes = [Node(x.id, {**x.attributes, **dict.fromkeys(sorted(changing))}) for x in nodes]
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
    return network_of(file.name, nodes, edges, notes, defaults)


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
    """Return a node's attributes, and add those that change over time to `changing`."""
    attributes: dict[str, str] = {}
    for each in node.findall("attvalues/attvalue"):
        id_ = each.get("id") or required(file, each, "for")  # "id" is version 1.0's
        if (attribute := declared.get(id_)) is None:
            raise file.error(
                f"uses the attribute {quoted(id_)} without declaring it. Export it again."
            )
        value = canonical(each.get("value", ""), attribute.get("type"))
        if attributes.setdefault(_title(attribute), value) != value:
            changing.add(_title(attribute))
    if "label" in node.attrib:
        if attributes.get("label", node.get("label")) != node.get("label"):
            attributes["label attribute"] = attributes["label"]
        attributes["label"] = node.attrib["label"]
    return attributes
