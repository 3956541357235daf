"""Makes tables from nodes and edges with attributes, as graph formats and networkx hold them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import networkx as nx
import numpy as np

from gatviz.data.limits import MAX_CELLS, MAX_EDGES, MAX_NODES, check_count
from gatviz.errors import InputError, quoted
from gatviz.reading.tables import EdgeList, Network, Table, edge_table, table_of
from gatviz.reading.values import weights_in


class Node(NamedTuple):
    id: str
    attributes: Mapping[Any, Any]


class Edge(NamedTuple):
    source: str
    target: str
    is_directed: bool
    weight: str  # "" if it has none


def check_size(name: str, text: str, pattern: str) -> None:
    """Refuse too large a graph before it is parsed. `pattern` has {} for the word node or edge."""
    for what, limit in (("node", MAX_NODES), ("edge", MAX_EDGES)):
        found = re.finditer(pattern.format(what), text)
        check_count(name, sum(1 for _ in found), limit, f"{what}s")


def from_networkx(graph: nx.Graph, name: str) -> Network:
    defaults, is_directed = graph.graph.get("node_default", {}), graph.is_directed()
    nodes = [Node(str(node), defaults | values) for node, values in graph.nodes(data=True)]
    edges = [
        Edge(str(source), str(target), is_directed, weight_of(values))
        for source, target, values in graph.edges(data=True)
    ]
    return network_of(name, nodes, edges)


def weight_of(attributes: Mapping[Any, Any]) -> str:
    """Return an edge's weight as text, or "" if it has none."""
    by_name = {str(name).lower(): value for name, value in attributes.items()}
    return str(by_name.get("weight", by_name.get("value", "")))


def network_of(
    name: str,
    nodes: list[Node],
    edges: Sequence[Edge],
    notes: Sequence[str] = (),
    defaults: Mapping[str, str] | None = None,
) -> Network:
    """Make a table of the nodes, and one each of the directed and the undirected edges.

    If `defaults` is given, an id that only an edge names becomes a node with those attributes.
    """
    if defaults is not None:
        declared = {node.id for node in nodes}
        implied = dict.fromkeys(end for edge in edges for end in edge[:2] if end not in declared)
        nodes = nodes + [Node(each, defaults) for each in implied]
    check_count(name, len(nodes), MAX_NODES, "nodes")
    check_count(name, len(edges), MAX_EDGES, "edges")
    table = node_table(name, nodes).with_notes(*notes)
    lists = []
    for is_directed in {edge.is_directed for edge in edges} or {True}:
        numbers = [n for n, edge in enumerate(edges) if edge.is_directed == is_directed]
        links = replace(edge_table(name, [edges[n][:2] for n in numbers]), lines=np.add(numbers, 1))
        weights = weights_in([edges[n].weight or "1" for n in numbers])
        lists.append(EdgeList(links, is_mutual=not is_directed, weights=weights))
    return Network([table], lists)


def node_table(name: str, nodes: Sequence[Node]) -> Table:
    if not nodes:
        raise InputError(f"{quoted(name)} has no nodes.")
    rows = [dict(_cells(node.attributes)) for node in nodes]
    columns = list(dict.fromkeys(column for row in rows for column in row))
    check_count(name, len(rows) * len(columns), MAX_CELLS, "cells")
    header = ["id", *(f"{each} attribute" if each.lower() == "id" else each for each in columns)]
    cells = [
        [node.id, *(row.get(column, "") for column in columns)]
        for node, row in zip(nodes, rows, strict=True)
    ]
    return table_of(name, header, cells, "node")


def _cells(values: Mapping[Any, Any]) -> Iterator[tuple[str, str]]:
    """Yield each attribute's column name and text. A list gets a column for each of its items."""
    for name, value in values.items():
        value = value.tolist() if hasattr(value, "tolist") else value
        if isinstance(value, list | tuple):
            yield from ((f"{name} {n}", str(each)) for n, each in enumerate(value, start=1))
        elif value is not None and not isinstance(value, Mapping):  # such as GML's "graphics"
            yield str(name), str(value)
