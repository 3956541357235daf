"""Nodes and edges with attributes, as graph formats and networkx hold them, made into tables."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import networkx as nx
import numpy as np

from gatviz.data.limits import MAX_CELLS, MAX_EDGES, MAX_NODES, check_count
from gatviz.errors import InputError, quoted
from gatviz.reading.tables import EdgeList, NodesAndEdges, Table, edge_table, table_of
from gatviz.reading.values import weights_in


class Node(NamedTuple):
    id: str
    attributes: Mapping[Any, Any]


class Edge(NamedTuple):
    source: str
    target: str
    is_directed: bool
    weight: str  # "" if it has none


def from_networkx(graph: nx.Graph, name: str) -> NodesAndEdges:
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
    name: str, nodes: Sequence[Node], edges: Sequence[Edge], notes: Sequence[str] = ()
) -> NodesAndEdges:
    check_count(name, len(nodes), MAX_NODES, "nodes")
    check_count(name, len(edges), MAX_EDGES, "edges")
    table = node_table(name, nodes).noting(*notes)
    lists = []
    for is_directed in {edge.is_directed for edge in edges} or {True}:
        numbers = [n for n, edge in enumerate(edges) if edge.is_directed == is_directed]
        links = replace(edge_table(name, [edges[n][:2] for n in numbers]), lines=np.add(numbers, 1))
        weights = weights_in([edges[n].weight or "1" for n in numbers])
        lists.append(EdgeList(links, is_mutual=not is_directed, weights=weights))
    return NodesAndEdges([table], lists)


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


def with_implied_nodes(
    nodes: Sequence[Node], edges: Sequence[Edge], defaults: Mapping[str, str]
) -> list[Node]:
    """Also the nodes that only an edge names."""
    declared = {node.id for node in nodes}
    implied = dict.fromkeys(end for edge in edges for end in edge[:2] if end not in declared)
    return [*nodes, *(Node(each, defaults) for each in implied)]


def _cells(values: Mapping[Any, Any]) -> Iterator[tuple[str, str]]:
    for name, value in values.items():
        value = value.tolist() if hasattr(value, "tolist") else value
        if isinstance(value, list | tuple):
            yield from ((f"{name} {n}", str(each)) for n, each in enumerate(value, start=1))
        elif value is not None and not isinstance(value, Mapping):  # such as GML's "graphics"
            yield str(name), str(value)
