"""Reads GML. networkx's own parser is not used, because it reads 1e-05 as 1 and a key e."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from networkx.readwrite.gml import LIST_START_VALUE, unescape

from gatviz.errors import InputError, quoted
from gatviz.reading.formats.files import File
from gatviz.reading.formats.networks import Edge, Node, check_size, network_of, weight_of
from gatviz.reading.tables import Network

GmlRecord = dict[str, list[Any]]  # a key may repeat
_TOKEN = re.compile(r'#.*|"[^"]*"|[\[\]"]|[^\s\[\]"]+')
_KEY = re.compile(r"[^\W\d][\w.-]*")


def read_gml(file: File) -> Network:
    check_size(file.name, file.text, r"\b{}\s*\[")
    tokens = (token for token in _TOKEN.finditer(file.text) if not token[0].startswith("#"))
    graphs = _records(_record(file, tokens, is_inner=False), "graph")
    if len(graphs) != 1:
        raise file.error(f"holds {len(graphs)} graphs. Give it one.")
    is_directed = graphs[0].get("directed", ["0"]) != ["0"]
    nodes = [_node(each, n) for n, each in enumerate(_records(graphs[0], "node"), start=1)]
    edges = [_edge(each, is_directed) for each in _records(graphs[0], "edge")]
    return network_of(file.name, nodes, edges)


def _record(file: File, tokens: Iterator[re.Match[str]], is_inner: bool = True) -> GmlRecord:
    """Read keys and values from the tokens, up to the closing bracket or the end of the file."""
    record: GmlRecord = defaultdict(list)
    for key in tokens:
        if key[0] == "]" and is_inner:
            return record
        value = next(tokens, None)
        if value is None or value[0] in ("]", '"') or not _KEY.fullmatch(key[0]):
            line = key.string.count("\n", 0, key.start()) + 1
            raise InputError(
                f"{quoted(file.name)}, line {line}: {quoted(key[0])} is not a key with a value, "
                "as GML needs. Check the quotes and brackets there."
            )
        record[key[0]].append(_record(file, tokens) if value[0] == "[" else _text(value[0]))
    if is_inner:
        raise file.error("ends before its brackets close. Export it again.")
    return record


def _text(token: str) -> str:
    if token.startswith('"'):
        return str(unescape(" ".join(line.strip() for line in token[1:-1].split("\n"))))
    for number in (int, float):
        with suppress(ValueError):
            return str(number(token))
    return token


def _records(record: GmlRecord, key: str) -> list[GmlRecord]:
    return [each for each in record.get(key, []) if isinstance(each, dict)]


def _node(record: GmlRecord, number: int) -> Node:
    id_ = record.pop("id", [f"node {number}"])[0]  # a node without edges needs none
    attributes = {}
    for key, values in record.items():
        if len(values) > 1:
            attributes[key] = [each for each in values if each != LIST_START_VALUE]
        elif values[0] not in ("[]", "()"):  # as networkx writes an empty list
            attributes[key] = values[0]
    return Node(str(id_), attributes)


def _edge(record: GmlRecord, is_directed: bool) -> Edge:
    first = {key: str(values[0]) for key, values in record.items()}
    return Edge(first.get("source", ""), first.get("target", ""), is_directed, weight_of(first))
