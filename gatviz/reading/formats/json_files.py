"""Reads JSON: a graph as networkx, d3, vis.js, graphology or Cytoscape write it, or a table."""

import json
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain, compress
from typing import Any

from gatviz.data.limits import MAX_CELLS, MAX_EDGES, MAX_NODES, check_count
from gatviz.data.masks import is_ambiguous, part_named
from gatviz.errors import InputError, quoted
from gatviz.reading import headings
from gatviz.reading.formats.files import File
from gatviz.reading.formats.networks import Node, node_table
from gatviz.reading.formats.node_lists import node_list
from gatviz.reading.formats.openalex import works_in
from gatviz.reading.long_form import LongForm, to_wide_form
from gatviz.reading.tables import EdgeList, Network, Table, record_table, table_of, vector_table
from gatviz.reading.vectors import from_feature_numbers

_WRAPPERS = ("data", "attributes", "properties")
_GAP = re.compile(r"(?>(?:\s|//.*|```\w*)*)")  # spaces, comments or a Markdown fence


def read_json(file: File) -> Network | Table:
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
            return Network([_by_id(file, value)], [])
        value = rows
    return _table(file, value)


def _grouped(value: Any) -> Any:
    """Split Cytoscape.js's one list of elements into nodes and edges. Any other value stays."""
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
    """Return the file's value, or a list of them if it holds several, as JSON Lines does."""
    text, values, at = file.text, [], 0
    decoder = json.JSONDecoder(parse_float=_number)
    check_count(file.name, text.count(","), MAX_CELLS, "values")
    check_count(file.name, text.count("{") + text.count("["), 3 * MAX_EDGES, "lists and objects")
    try:
        while (gap := _GAP.match(text, at)) and gap.end() < len(text):
            value, at = decoder.raw_decode(text, gap.end())
            values.append(value)
    except ValueError as error:
        raise file.error(
            f"is not valid JSON: {error}. Mend it there, or export it again."
        ) from error
    return values[0] if len(values) == 1 else values


def _number(text: str) -> int | float:
    """Return a whole number as an int, since JSON makes no difference between 3.0 and 3."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _text(value: Any) -> str:
    """Return a value as the text of one cell. A list stays JSON, and is later read as a vector."""
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False)
    if value is None:
        return ""
    return str(value).encode(errors="replace").decode()  # JSON can spell half a character


def _flat(record: Mapping[str, Any]) -> dict[str, Any]:
    """Return the record with the fields under "data", "attributes" or "properties" moved up."""
    flat = dict(record)
    for wrapper in _WRAPPERS:
        if isinstance(flat.get(wrapper), dict):
            flat |= flat.pop(wrapper)
    return flat


def _cells(record: Mapping[str, Any]) -> dict[str, str]:
    return {key: _text(value) for key, value in record.items() if not isinstance(value, dict)}


def _with_node_lists(file: File, parts: Mapping[str, Any], network: Network) -> Network:
    """Add a table for each mask or list of ids, such as "train_idx", that stands beside "nodes"."""
    (nodes,) = tables = list(network.nodes)
    ids = nodes.text((nodes.find({"id"}) or nodes.find(headings.ID))[0]).tolist()
    for key, given in parts.items():
        part = part_named(key)
        if part is None or not isinstance(given, list):
            continue
        if len(given) == len(ids) and all(each in (0, 1) for each in given):
            given = list(compress(ids, given))
        listed = list(map(_text, given))
        if listed and (set(listed) <= set(ids) or not is_ambiguous(key)):
            tables.append(node_list(f"{file.name}: {key}", part, listed))
    return network._replace(nodes=tables)


def _network(file: File, parts: Mapping[str, Any]) -> Network:
    if "adjacency" in parts:
        raise file.error("is an adjacency list in JSON. Save it with networkx's node_link_data.")
    given, links = parts["nodes"], parts.get("links", parts.get("edges", []))
    if isinstance(given, dict):
        given = [{**x, "id": id_} if isinstance(x, dict) else id_ for id_, x in given.items()]
    if not isinstance(given, list) or not isinstance(links, list) or not given:
        raise file.error("needs a list of nodes and a list of links.")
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
        return Network([nodes], [])
    links = [_link(each) for each in links]
    table = record_table(file.name, [_cells(link) for link in links], "link")
    whole = [n for n, key in enumerate(table.names) if all(type(x.get(key)) is int for x in links)]
    table = replace(table, declared={"numbers": whole})
    is_mutual = parts.get("directed") is False
    return Network([nodes], [EdgeList(table, is_mutual=is_mutual, has_open_ends=True)])


def _link(link: Any) -> dict[str, Any]:
    """Return a link as a record, whether it came as one or as [source, target, weight]."""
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
    """Return the table for an object that maps each id to a record, features or a single value."""
    check_count(file.name, len(values), MAX_NODES, "nodes")
    by_id = {_text(id_): row for id_, row in values.items()}
    if not any(row not in ({}, []) for row in by_id.values()):
        raise file.error("holds no values.")
    if all(isinstance(row, list) for row in by_id.values()):
        return _feature_lists(file, by_id)
    if not all(isinstance(row, dict) for row in by_id.values()):
        cells = [[id_, _text(row)] for id_, row in by_id.items()]
        return table_of(file.name, ["id", file.name], cells, "entry")
    if all(key.isdecimal() for row in by_id.values() for key in row):
        cells = [[id_, key, _text(x)] for id_, row in by_id.items() for key, x in row.items()]
        return to_wide_form(
            table_of(file.name, ["id", "feature", "value"], cells, "entry"), LongForm(0, 1, 2)
        )
    return node_table(file.name, [Node(id_, _cells(_flat(row))) for id_, row in by_id.items()])


def _feature_lists(file: File, by_id: Mapping[str, list[Any]]) -> Table:
    """Return the table for lists that hold each node's feature names, numbers or values."""
    rows: list[list[Any]]
    try:
        rows = [[_number(x) if isinstance(x, str) else x for x in row] for row in by_id.values()]
    except ValueError:
        cells = [[id_, _text(word)] for id_, row in by_id.items() for word in row]
        table = to_wide_form(
            table_of(file.name, ["id", "feature"], cells, "entry"), LongForm(0, 1, None)
        )
    else:
        _refuse_gaps_among_numbers(file, dict(zip(by_id, rows, strict=True)))
        if not _are_feature_numbers(rows):
            cells = [[id_, _text(row)] for id_, row in zip(by_id, rows, strict=True)]
            table = table_of(file.name, ["id", "features"], cells, "entry")
            return table.with_notes(f"Each list in {quoted(file.name)} holds its features' values.")
        table = vector_table(file.name, by_id, {"features": from_feature_numbers(file.name, rows)})
    return table.with_notes(f"Each list in {quoted(file.name)} tells which features are 1.")


def _refuse_gaps_among_numbers(file: File, by_id: Mapping[str, list[Any]]) -> None:
    """Refuse a null among feature numbers, since it would make every list be read as values."""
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
    """Whether the lists say which features are 1, and are not vectors of values.

    Lists of one length count only if none repeats a number, and together they nearly fill a range.
    """
    if not all(type(x) is int and x >= 0 for x in chain.from_iterable(rows)):
        return False
    if len({len(row) for row in rows}) > 1:
        return True
    used = set(chain.from_iterable(rows))
    has_repeats = any(len(set(row)) < len(row) for row in rows)
    return not has_repeats and len(rows[0]) > 1 and 2 <= max(used) < 1.5 * len(used)


def _table(file: File, rows: Sequence[Any]) -> Table:
    """Return the table for a list of records, or for a list of rows such as pairs of ids."""
    check_count(file.name, len(rows), MAX_EDGES, "rows")
    if rows and all(isinstance(row, dict) for row in rows):
        records = [_cells(_flat(row)) for row in rows]
        if len(set().union(*records)) > 1:
            return record_table(file.name, records)
    elif rows and all(isinstance(row, list) and 1 < len(row) == len(rows[0]) for row in rows):
        cells = [[_text(cell) for cell in row] for row in rows]
        return replace(table_of(file.name, cells[0], cells, "record"), header=None)
    raise file.error(
        "is JSON, but holds neither nodes and links, nor records, nor ids with their features."
    )
