"""JSON: a graph as networkx, d3, vis.js, graphology and Cytoscape write it, or a single table."""

import json
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain, compress
from typing import Any

from gatviz.data.limits import MAX_CELLS, MAX_EDGES, MAX_NODES, check_count
from gatviz.data.masks import is_everyday, part_named
from gatviz.errors import InputError, quoted
from gatviz.reading import headings
from gatviz.reading.formats.files import File
from gatviz.reading.formats.networks import Node, node_table
from gatviz.reading.formats.node_lists import node_list
from gatviz.reading.formats.openalex import works_in
from gatviz.reading.long_form import LongForm, widened
from gatviz.reading.tables import (
    EdgeList,
    NodesAndEdges,
    Table,
    record_table,
    table_of,
    vector_table,
)
from gatviz.reading.vectors import from_feature_numbers

_WRAPPERS = ("data", "attributes", "properties")
_GAP = re.compile(r"(?>(?:\s|//.*|```\w*)*)")  # round a value: space, comments, a pasted fence


def read_json(file: File) -> NodesAndEdges | Table:
    value = _parsed(file)
    if works := works_in(value):
        return record_table(file.name, [_cells(work) for work in works])
    value = _grouped(value)
    if isinstance(value, dict):
        for wrapper in ("elements", "graph"):
            inner = value.get(wrapper)
            if isinstance(inner, dict) and "nodes" in inner:
                value = inner
        parts = {key.lower(): part for key, part in value.items()}
        if "nodes" in parts:
            return _with_node_lists(file, parts, _network(file, parts))
        rows = next(iter(value.values()), None)
        if len(value) != 1 or not isinstance(rows, list):
            return NodesAndEdges([_by_id(file, value)], [])
        value = rows
    return _table(file, value)


def _grouped(value: Any) -> Any:
    """Cytoscape.js may hold nodes and edges in one list, each under "data"."""
    elements = value.get("elements") if isinstance(value, dict) else value
    if not isinstance(elements, list):
        return value
    records = [x.get("data") if isinstance(x, dict) else None for x in elements]
    if not all(isinstance(record, dict) for record in records):
        return value
    nodes, edges = list[Any](), list[Any]()
    for record in filter(None, records):
        (edges if "source" in record and "target" in record else nodes).append(record)
    return {"nodes": nodes, "edges": edges} if nodes and edges else value


def _parsed(file: File) -> Any:
    """Several values, as in JSON Lines, make a list."""
    text, values, at = file.text, [], 0
    decoder = json.JSONDecoder(parse_float=_number)
    check_count(file.name, text.count(","), MAX_CELLS, "values")
    check_count(file.name, text.count("{") + text.count("["), 3 * MAX_EDGES, "lists and objects")
    try:
        while (gap := _GAP.match(text, at)) and gap.end() < len(text):
            value, at = decoder.raw_decode(text, gap.end())
            values.append(value)
    except ValueError as error:
        raise InputError(
            f"{quoted(file.name)} is not valid JSON: {error}. Mend it there, or export it again."
        ) from error
    return values[0] if len(values) == 1 else values


def _number(text: str) -> int | float:
    """In JSON 3.0 is 3."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _text(value: Any) -> str:
    """A list stays in one cell, where it is read as a vector."""
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False)
    if value is None:
        return ""
    return str(value).encode(errors="replace").decode()  # JSON can spell half a character


def _flat(record: Mapping[str, Any]) -> dict[str, Any]:
    flat = dict(record)
    for wrapper in _WRAPPERS:
        if isinstance(flat.get(wrapper), dict):
            flat |= flat.pop(wrapper)
    return flat


def _cells(record: Mapping[str, Any]) -> dict[str, str]:
    return {key: _text(value) for key, value in record.items() if not isinstance(value, dict)}


def _with_node_lists(file: File, parts: Mapping[str, Any], network: NodesAndEdges) -> NodesAndEdges:
    """Beside "nodes" may stand a mask, or a list of ids, under a name such as "train_idx"."""
    (nodes,) = tables = list(network.nodes)
    ids = nodes.text((nodes.find({"id"}) or nodes.find(headings.ID))[0]).tolist()
    for key, given in parts.items():
        part = part_named(key)
        if part is None or not isinstance(given, list):
            continue
        if len(given) == len(ids) and all(each in (0, 1) for each in given):
            given = list(compress(ids, given))
        listed = list(map(_text, given))
        if listed and (set(listed) <= set(ids) or not is_everyday(key)):
            tables.append(node_list(f"{file.name}: {key}", part, listed))
    return network._replace(nodes=tables)


def _network(file: File, parts: Mapping[str, Any]) -> NodesAndEdges:
    if "adjacency" in parts:
        raise InputError(
            f"{quoted(file.name)} is an adjacency list in JSON. Save it with networkx's "
            "node_link_data."
        )
    given, links = parts["nodes"], parts.get("links", parts.get("edges", []))
    if isinstance(given, dict):
        given = [{**x, "id": id_} if isinstance(x, dict) else id_ for id_, x in given.items()]
    if not isinstance(given, list) or not isinstance(links, list) or not given:
        raise InputError(f"{quoted(file.name)} needs a list of nodes and a list of links.")
    check_count(file.name, len(given), MAX_NODES, "nodes")
    check_count(file.name, len(links), MAX_EDGES, "edges")
    records = [_cells(_flat(x)) if isinstance(x, dict) else {"id": _text(x)} for x in given]
    if all(record.get("value") == record.get("id") for record in records):
        for record in records:
            record.pop("value", None)  # networkx repeats the id there, for Cytoscape
    if not any(headings.key(key) in headings.ID for key in records[0]):
        records = [{"id": str(place)} | record for place, record in enumerate(records)]
    nodes = record_table(file.name, records, "node")
    if not links:  # they may come in another file
        return NodesAndEdges([nodes], [])
    links = [_link(each) for each in links]
    table = record_table(file.name, [_cells(link) for link in links], "link")
    whole = [n for n, key in enumerate(table.names) if all(type(x.get(key)) is int for x in links)]
    table = replace(table, declared={"numbers": whole})
    is_mutual = parts.get("directed") is False
    return NodesAndEdges([nodes], [EdgeList(table, is_mutual=is_mutual, has_open_ends=True)])


def _link(link: Any) -> dict[str, Any]:
    if not isinstance(link, dict) or not link:
        source, target, third, *_ = [*(link if isinstance(link, list) else []), None, None, None]
        link = {"source": source, "target": target}
        if isinstance(third, int | float):
            link["weight"] = third
    # A d3 simulation puts the nodes themselves at the ends.
    return {
        key: value.get("id", value.get("index")) if isinstance(value, dict) else value
        for key, value in _flat(link).items()
    }


def _by_id(file: File, values: Mapping[str, Any]) -> Table:
    """Each id maps to a record, to features, or to one value such as its class."""
    check_count(file.name, len(values), MAX_NODES, "nodes")
    by_id = {_text(id_): row for id_, row in values.items()}
    if not any(row not in ({}, []) for row in by_id.values()):
        raise InputError(f"{quoted(file.name)} holds no values.")
    if all(isinstance(row, list) for row in by_id.values()):
        return _feature_lists(file, by_id)
    if not all(isinstance(row, dict) for row in by_id.values()):
        cells = [[id_, _text(row)] for id_, row in by_id.items()]
        return table_of(file.name, ["id", file.name], cells, "entry")
    if all(key.isdecimal() for row in by_id.values() for key in row):
        cells = [[id_, key, _text(x)] for id_, row in by_id.items() for key, x in row.items()]
        return widened(
            table_of(file.name, ["id", "feature", "value"], cells, "entry"), LongForm(0, 1, 2)
        )
    return node_table(file.name, [Node(id_, _cells(_flat(row))) for id_, row in by_id.items()])


def _feature_lists(file: File, by_id: Mapping[str, list[Any]]) -> Table:
    """Lists of the names or numbers of a node's features, or of their values."""
    rows: list[list[Any]]
    try:
        rows = [[_number(x) if isinstance(x, str) else x for x in row] for row in by_id.values()]
    except ValueError:
        cells = [[id_, _text(word)] for id_, row in by_id.items() for word in row]
        table = widened(
            table_of(file.name, ["id", "feature"], cells, "entry"), LongForm(0, 1, None)
        )
    else:
        _refuse_gaps_among_numbers(file, dict(zip(by_id, rows, strict=True)))
        if not _are_feature_numbers(rows):
            cells = [[id_, _text(row)] for id_, row in zip(by_id, rows, strict=True)]
            table = table_of(file.name, ["id", "features"], cells, "entry")
            return table.noting(f"Each list in {quoted(file.name)} holds its features' values.")
        table = vector_table(file.name, by_id, {"features": from_feature_numbers(file.name, rows)})
    return table.noting(f"Each list in {quoted(file.name)} tells which features are 1.")


def _refuse_gaps_among_numbers(file: File, by_id: Mapping[str, list[Any]]) -> None:
    """One null would turn every list of features' numbers into a vector of their values."""
    whole = {id_: row for id_, row in by_id.items() if not any(map(_is_gap, row))}
    if 0 < len(whole) < len(by_id) and _are_feature_numbers(list(whole.values())):
        id_ = next(each for each in by_id if each not in whole)
        raise InputError(
            f"The lists in {quoted(file.name)} seem to tell which features are 1, but that of "
            f"{quoted(id_)} has a null or NaN. Remove it."
        )


def _is_gap(value: Any) -> bool:
    return value is None or (isinstance(value, float) and math.isnan(value))


def _are_feature_numbers(rows: Sequence[list[Any]]) -> bool:
    """Lists of one length may as well be vectors, unless they use up a range without repeats."""
    if not all(type(x) is int and x >= 0 for x in chain.from_iterable(rows)):
        return False
    if len({len(row) for row in rows}) > 1:
        return True
    used = set(chain.from_iterable(rows))
    has_repeats = any(len(set(row)) < len(row) for row in rows)
    return not has_repeats and len(rows[0]) > 1 and 2 <= max(used) < 1.5 * len(used)


def _table(file: File, rows: Sequence[Any]) -> Table:
    """From a list of records, or of pairs."""
    check_count(file.name, len(rows), MAX_EDGES, "rows")
    if rows and all(isinstance(row, dict) for row in rows):
        records = [_cells(_flat(row)) for row in rows]
        if len(set().union(*records)) > 1:
            return record_table(file.name, records)
    elif rows and all(isinstance(row, list) and 1 < len(row) == len(rows[0]) for row in rows):
        cells = [[_text(cell) for cell in row] for row in rows]
        return replace(table_of(file.name, cells[0], cells, "record"), header=None)
    raise InputError(
        f"{quoted(file.name)} is JSON, but holds neither nodes and links, nor records, nor ids "
        "with their features."
    )
