"""Finds the edges in a table of papers that lists each paper's references in one cell."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from gatviz.data.limits import MAX_EDGES, MAX_NODES, check_count
from gatviz.data.vocabulary import plain_text
from gatviz.errors import InputError, quoted
from gatviz.reading import citations, headings
from gatviz.reading.citations import Paper, PaperIndex
from gatviz.reading.infer.rows import without_totals
from gatviz.reading.schema import ColumnFinder, DataChoice
from gatviz.reading.tables import Column, EdgeList, Network, Table, edge_table, listed, table_of

SAMPLE_ROWS = 2000
_ADDRESS = re.compile(r"^(?:https?://(?:openalex\.org|(?:dx\.)?doi\.org)/|doi:)|(?<=\d)\.0$")


class Service(NamedTuple):
    name: str
    separator: str  # the mark between several values in one cell
    how_to_export: str


WEB_OF_SCIENCE = Service(
    "Web of Science",
    ";",
    "Export it again from the Core Collection as a plain text file, with 'Full Record and Cited "
    "References'.",
)
SCOPUS = Service(
    "Scopus",
    ";",
    "Export it again as CSV, with 'Include references' ticked under 'Other information'.",
)
OPENALEX = Service(
    "OpenAlex",
    "|",
    "OpenAlex's website exports none. Get the works as JSON from its API, api.openalex.org/works, "
    "which gives the field referenced_works.",
)


class References(NamedTuple):
    """The column of references, and the column of ids if the references are lists of those."""

    column: Column
    ids: Column | None = None


def is_export(table: Table) -> bool:
    """Whether the table's headings are those of a bibliography."""
    return bool(_service_of(table)) or headings.is_of_papers(table.keys)


def citation_network(tables: Sequence[Table], choice: DataChoice) -> Network | None:
    """Return the papers as one table, with edges from citing to cited. None if no table has any."""
    exports = [table for table in tables if is_export(table)]
    services = list(dict.fromkeys(filter(None, map(_service_of, exports))))
    if len(services) > 1:
        names = " and ".join(service.name for service in services)
        raise InputError(f"The files are from {names}. Keep to one.")
    service = next(iter(services), None)
    citing = [x for x in tables if x.header and not x.vectors and _references(x, choice)]
    for export in [x for x in exports if x not in citing and (service or not x.find(headings.ID))]:
        what = f"is an export of {service.name}" if service else "lists papers, but comes"
        hint = "Export it again with its references, or add a table of edges."
        raise export.error(
            f"{what} without the papers' references, so there are no edges. "
            f"{service.how_to_export if service else hint}"
        )
    if not citing:
        return None

    table = _joined([without_totals(each) for each in exports or citing])
    table, id_ = _with_ids(table, choice) if exports else (table, None)
    if (references := _references(table, choice)) is None:
        return None
    if id_ is None:
        id_ = (references.ids or _id_columns(table, choice)[0]).number
    ids, titles = table.text(id_), _field(table, "title")
    table.cells[:, titles] = np.vectorize(plain_text, "O")(table.cells[:, titles])
    edges = _citations(references, ids.tolist())

    table = table.with_rows(np.flatnonzero(~ids.duplicated()))
    origin = f"An export of {service.name}. " if service else ""
    table = table.with_notes(
        f"{origin}Each edge leads from citing to cited, by {quoted(references.column.name)}."
    )
    if twice := int(ids.duplicated().sum()):
        table = table.with_notes(f"Papers given twice, and merged: {twice:,}.")
    declared = {"id": [id_], "optional": [references.column.number]}
    if exports:  # of their many columns, only these count unless others are chosen
        declared |= {"name": titles, "text": titles + _field(table, "abstract")}
        declared["label"] = _field(table, "subject") or table.find(headings.CLASS)
        declared["optional"] = [n for n in range(len(table.keys)) if n not in declared["label"]]
        table = replace(table, separator=service.separator if service else ";")
    others = [each for each in tables if each not in (exports or citing)]
    return Network([replace(table, declared=declared), *others], [edges], noun="paper")


def _service_of(table: Table) -> Service | None:
    """Return the service whose own id column the table has."""
    keys = set(table.keys)
    if "target" in keys or keys.isdisjoint(headings.PAPER["title"] + headings.PAPER["references"]):
        return None
    if keys & {"ut", "utuniquewosid"}:
        return WEB_OF_SCIENCE
    if "eid" in keys and "id" not in keys:
        return SCOPUS
    has_works = any("openalex.org/w" in table.cells[0, n].lower() for n in _field(table, "id"))
    return OPENALEX if has_works or "openalexid" in keys else None


def _references(table: Table, choice: DataChoice) -> References | None:
    """Find the column of references by its heading, or else by the table's own ids in it."""
    named = [Column(table, number) for number in _field(table, "references")]
    if named and 2 * sum(map(citations.is_written_out, _sample(named[0]))) > len(_sample(named[0])):
        return References(named[0])
    ids = _id_columns(table, choice)
    known = cache(lambda column: set(map(_normalize_id, column.text.tolist())) - {""})
    # In a service's export only the heading counts, since OpenAlex's related_works lists ids too.
    # The same holds for a table of two columns, which would otherwise be an adjacency list.
    by_heading = named or _service_of(table) or len(table.keys) < 3
    columns = named if by_heading else [x for x in table.columns if x not in ids]
    found = []
    for column in columns:
        split = _splitter(cells := _sample(column))
        lists = [[_normalize_id(x) for x in split(cell)] for cell in cells]
        items = [item for each in lists for item in each]
        if len(items) == len(lists) and (not named or "".join(items).isdecimal()):
            continue  # one value a row, such as a count
        own = max(ids, key=lambda each: sum(x in known(each) for x in items))
        if named or _lists_ids(column, own, lists, known(own)):
            found.append(References(column, own))
    if len(found) > 1:
        raise InputError(
            f"In {quoted(table.file)}, {listed([x.column for x in found])} all list its own ids. "
            "Rename the one that gives the edges to references."
        )
    return next(iter(found), None)


def _lists_ids(column: Column, ids: Column, lists: list[list[str]], known: set[str]) -> bool:
    """Whether the content alone shows that a column lists the table's own ids.

    Vectors and numbers with decimal commas hold small whole numbers too, and must not count.
    """
    if not any(sum(item in known for item in each) > 1 for each in lists):
        return False
    if not all(item.isdecimal() for each in lists for item in each):
        return all(len(set(each)) == len(each) for each in lists)
    rows = zip(ids.text[column.text != ""], lists, strict=False)
    is_odd = any(len({own, *each}) <= len(each) for own, each in rows)  # a repeat, or its own id
    is_number = all(re.fullmatch(r"\d+(,\d+)?|\d{1,3}([, ]\d{3})+", x) for x in _sample(column))
    return not (is_odd or is_number or headings.is_like_vector(column.name))


def _id_columns(table: Table, choice: DataChoice) -> list[Column]:
    """Return the columns by which a reference may name a paper, the likeliest first."""
    chosen = ColumnFinder([table]).get(choice.id) if choice.id else None
    numbers = [*_field(table, "id"), *table.find(headings.ID), *_field(table, "doi")]
    numbers += [n for n, name in enumerate(table.names) if headings.is_like_id(name)][:5]
    numbers += [1, 0] if table.has_row_numbers and len(table.keys) > 1 else [0]
    columns = [Column(table, n) for n in numbers if n not in _field(table, "references")]
    return list(dict.fromkeys(filter(None, [chosen, *columns]))) or table.columns[:1]


def _sample(column: Column) -> list[str]:
    """Return the first cells of the column that are not empty."""
    cells = column.table.cells[:, column.number]
    return [text for cell in cells[cells != ""][:SAMPLE_ROWS] if (text := cell.strip())]


def _splitter(cells: Sequence[str]) -> Callable[[str], list[str]]:
    """Return a function that splits a list of ids at the first of these marks that cells use."""
    marks = rf"{citations.SEMICOLON}|[|\n]", ",", r"\s"
    mark = re.compile(next((x for x in marks if re.search(x, "\0".join(cells))), ";"))
    return lambda cell: [id_ for x in mark.split(cell) if (id_ := x.strip("[]{}'\" \t"))]


def _normalize_id(text: str) -> str:
    return _ADDRESS.sub("", text).casefold()


def _field(table: Table, field: str) -> list[int]:
    """Return a list with the number of the field's column, or an empty list if none is filled."""
    found = (number for key in headings.PAPER[field] for number in table.find({key}))
    if field == "id" and "pt" in table.keys:  # Web of Science's tag ID holds keywords
        found = (number for number in table.find({"ut"}))
    return next(([number] for number in found if any(table.cells[:, number])), [])


def _cells(table: Table, *fields: str) -> np.ndarray:
    """Return for each paper the first of these fields that it has."""
    cells = np.full(len(table.cells), "", object)
    for number in (number for field in fields for number in _field(table, field)):
        cells = np.where(cells == "", table.text(number).to_numpy(object), cells)
    return cells


def _joined(exports: list[Table]) -> Table:
    """Join the files of one export into one table. A service limits the papers in each file."""
    name = ", ".join(table.file for table in exports)
    check_count(name, sum(len(table.cells) for table in exports), MAX_NODES, "papers")
    frames = [pd.DataFrame(table.cells, columns=table.names, dtype=object) for table in exports]
    frame = pd.concat([x.loc[:, ~x.columns.duplicated()] for x in frames]).fillna("")
    alias_of = {
        x: alias for each in exports for x, alias in zip(each.names, each.aliases, strict=False)
    }
    header = list(frame.columns)
    if exports[0].has_row_numbers:
        header[0] = (exports[0].header or header)[0]
    table = table_of(name, header, frame.to_numpy(), "paper")
    table = replace(table, aliases=[alias_of.get(column, "") for column in table.names])
    return table.with_notes(*(note for each in exports for note in each.notes))


def _with_ids(table: Table, choice: DataChoice) -> tuple[Table, int]:
    """Return the table with an id for every paper, and the number of that column.

    A paper that lacks the service's id goes by its DOI, or else by its title.
    """
    if chosen := ColumnFinder([table]).get(choice.id):
        chosen.refuse(chosen.text == "", "is no id. Choose a column that every paper has.")
        return table, chosen.number
    ids = _cells(table, "id", "doi", "title")
    if found := _field(table, "id"):
        table.cells[:, found[0]] = ids
        return table, found[0]
    cells = np.column_stack([table.cells, ids])
    header = (*(table.header or ()), "DOI or title")
    return replace(table, header=header, cells=cells), len(table.names)


def _citations(references: References, ids: list[str]) -> EdgeList:
    """Return an edge for each reference. One that fits no paper has its own text as the target."""
    table, cells = references.column.table, references.column.text.tolist()
    split = _splitter(cells) if references.ids else citations.references_in
    pairs = [(id_, x) for id_, cell in zip(ids, cells, strict=True) for x in split(cell)]
    check_count(table.file, len(pairs), MAX_EDGES, "references")
    match = cache(_by_id(references.ids, ids) if references.ids else _by_parts(table, ids))
    fits = [(id_, match(x) or {_ADDRESS.sub("", x)}) for id_, x in dict.fromkeys(pairs)]
    edges = edge_table(table.file, [(id_, *each) for id_, each in fits if len(each) == 1])
    if unclear := len(fits) - len(edges.cells):
        edges = edges.with_notes(f"References dropped, as they fit several papers: {unclear:,}.")
    if references.column.key.startswith(("citedby", "citing", "incitation")):
        return EdgeList(edges, source=1, target=0)
    return EdgeList(edges)


def _by_id(listed_ids: Column, ids: list[str]) -> Callable[[str], set[str]]:
    """Return a function that finds the papers that a listed id means."""
    exact: dict[str, set[str]] = {}
    plain: dict[str, set[str]] = {}
    for value, id_ in zip(listed_ids.text.tolist(), ids, strict=True):
        exact.setdefault(value, set()).add(id_)
        plain.setdefault(_normalize_id(value), set()).add(id_)
    return lambda text: exact.get(text) or plain.get(_normalize_id(text), set())


def _by_parts(table: Table, ids: list[str]) -> Callable[[str], set[str]]:
    """Return a function that finds the papers that a reference in words means."""
    has_places = _field(table, "authors") and _cells(table, "volume", "page").any()
    if not (has_places or _field(table, "title") or _field(table, "doi")):
        raise table.error(
            "lacks the titles by which references are matched. Export it again with "
            "each paper's title, authors, year, source, volume, pages and DOI."
        )
    fields = [_cells(table, field) for field in Paper._fields[1:-1]]
    rows = zip(ids, *fields, _cells(table, "page", "article"), strict=True)
    return PaperIndex([Paper(*row) for row in rows]).papers_for
