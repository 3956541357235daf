"""GraphML, GEXF, GML and networkx graphs, as a node table and an edge table."""

import io
import re
from collections.abc import Iterator, Mapping
from typing import Any

import networkx as nx
import numpy as np

from gatviz.data.reading.files import MAX_EDGES, MAX_NODES, File, check_count
from gatviz.data.reading.tables import Table
from gatviz.errors import InputError, quoted

SUFFIXES = (".graphml", ".gexf", ".gml", ".xml")
_GEPHI_LOOK = {"r", "g", "b", "size", "x", "y"}


def read_network(file: File) -> nx.Graph:
    text = file.text.strip()
    is_xml = text.startswith("<")
    for what, limit in (("node", MAX_NODES), ("edge", MAX_EDGES)):
        found = re.finditer(rf"<{what}\s" if is_xml else rf"\b{what}\s*\[", text)
        check_count(file.name, sum(1 for _ in found), limit, f"{what}s")
    if "<!ENTITY" in text:
        raise InputError(f"{quoted(file.name)} defines XML entities. Export it without them.")
    try:
        if not is_xml:
            # networkx refuses repeated edges unless told, and any letter outside ASCII.
            text = re.sub(r"\bmultigraph\s+\d", "", text)
            text = re.sub(r"^\s*graph\s*\[", "graph [ multigraph 1 ", text, count=1, flags=re.M)
            return nx.parse_gml(text.encode("ascii", "xmlcharrefreplace").decode(), label=None)
        text = re.sub(r"^<\?xml[^>]*>", "", text)  # its encoding has been dealt with
        if "<gexf" not in text:
            return nx.parse_graphml(text, force_multigraph=True)
        # As far as nodes, attributes and edges go, 1.3 is the 1.2 that networkx reads.
        text = re.sub(
            r"https?://(www\.)?gexf\.net/1\.[23](draft)?", "http://www.gexf.net/1.2draft", text
        )
        return nx.read_gexf(io.StringIO(text))
    except Exception as error:  # networkx lets through whatever its parsers raise
        raise InputError(
            f"{quoted(file.name)} is not valid GraphML, GEXF or GML: {quoted(str(error))}. "
            "Export it again."
        ) from error


def tables_of(network: nx.Graph, name: str) -> tuple[Table, Table]:
    if len(network) == 0:
        raise InputError(f"{quoted(name)} has no nodes.")
    defaults = network.graph.get("node_default", {})
    rows = [dict(_cells(defaults | values)) for _, values in network.nodes(data=True)]
    columns = list(dict.fromkeys(column for row in rows for column in row))
    if {"r", "g", "b"} <= set(columns):
        columns = [column for column in columns if column not in _GEPHI_LOOK]
    header = ["id", *(f"{each} attribute" if each.lower() == "id" else each for each in columns)]
    nodes = [
        [str(node), *(row.get(column, "") for column in columns)]
        for node, row in zip(network, rows, strict=True)
    ]
    weights = []
    if any("weight" in x or "value" in x for *_, x in network.edges(data=True)):
        weights.append("weight")
    links = [
        [
            str(source),
            str(target),
            *(str(values.get("weight", values.get("value", 1))) for _ in weights),
        ]
        for source, target, values in network.edges(data=True)
    ]
    return _table(name, header, nodes, "node"), _table(
        name, ["source", "target", *weights], links, "edge"
    )


def _cells(values: Mapping[Any, Any]) -> Iterator[tuple[str, str]]:
    for name, value in values.items():
        value = value.tolist() if hasattr(value, "tolist") else value
        if isinstance(value, list | tuple):
            yield from ((f"{name} {n}", str(each)) for n, each in enumerate(value, start=1))
        elif value is not None and not isinstance(value, Mapping):  # such as Gephi's "viz"
            yield str(name), str(value)


def _table(name: str, header: list[str], rows: list[list[str]], unit: str) -> Table:
    cells = np.array(rows, dtype=object).reshape(-1, len(header))
    return Table(name, tuple(header), cells, np.arange(len(rows)) + 1, unit)
