"""Reads GraphML, with nested graphs, mixed directions and yEd's labels."""

from collections.abc import Mapping
from xml.etree.ElementTree import Element

from gatviz.errors import quoted
from gatviz.reading.formats.files import File
from gatviz.reading.formats.markup import canonical, required, root_of
from gatviz.reading.formats.networks import Edge, Node, network_of, weight_of
from gatviz.reading.tables import Network


def read_graphml(file: File) -> Network:
    root = root_of(file)
    if not (graphs := root.findall("graph")):
        raise file.error("has no <graph>. Export it again.")
    if graphs[0].find(".//hyperedge") is not None:
        raise file.error("has hyperedges. Give each edge two ends.")
    notes = []
    if len(graphs) > 1:
        notes.append(f"Not used: all but the first of {len(graphs)} graphs in {quoted(file.name)}.")

    keys = {required(file, key, "id"): key for key in root.findall("key")}
    defaults, edge_defaults = _defaults(keys, "node"), _defaults(keys, "edge")
    nodes = [
        Node(required(file, node, "id"), defaults | _attributes(file, node, keys))
        for node in graphs[0].iter("node")
    ]
    edges = [
        Edge(
            required(file, edge, "source"),
            required(file, edge, "target"),
            _is_directed(edge, graph),
            weight_of(edge_defaults | _attributes(file, edge, keys)),
        )
        for graph in graphs[0].iter("graph")
        for edge in graph.findall("edge")
    ]
    return network_of(file.name, nodes, edges, notes, defaults)


def _name(key: Element) -> str:
    return key.get("attr.name") or key.attrib["id"]


def _defaults(keys: Mapping[str, Element], kind: str) -> dict[str, str]:
    return {
        _name(key): canonical(default, key.get("attr.type"))
        for key in keys.values()
        if key.get("for", "all") in (kind, "all") and (default := key.findtext("default"))
    }


def _attributes(file: File, owner: Element, keys: Mapping[str, Element]) -> dict[str, str]:
    attributes: dict[str, str] = {}
    for data in owner.findall("data"):
        id_ = required(file, data, "key")
        if len(data):  # a drawing, of which only the label is data
            if label := data.findtext(".//NodeLabel"):
                attributes["label" if "label" not in attributes else "drawn label"] = label
        elif (key := keys.get(id_)) is None:
            attributes[id_] = data.text or ""  # Neo4j declares no keys
        else:
            attributes[_name(key)] = canonical(data.text or "", key.get("attr.type"))
    return attributes


def _is_directed(edge: Element, graph: Element) -> bool:
    if "directed" in edge.attrib:
        return edge.get("directed") in ("true", "1")
    return graph.get("edgedefault") == "directed"
