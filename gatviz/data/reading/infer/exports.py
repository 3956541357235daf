"""Exports of Web of Science, Scopus and OpenAlex: a row a paper, with its references in a cell."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from gatviz.data.reading import citations
from gatviz.data.reading.citations import Library, Paper
from gatviz.data.reading.limits import MAX_EDGES, MAX_NODES, check_count
from gatviz.data.reading.schema import ColumnFinder, DataChoice
from gatviz.data.reading.tables import EdgeList, NodesAndEdges, Table, edge_table, table_of
from gatviz.data.vocabulary import plain_text
from gatviz.errors import InputError, quoted


class Service(NamedTuple):
    name: str
    separator: str  # between several values in a cell
    references: Callable[[str], list[str]]
    match: Callable[[Library, str], list[str]]
    how_to_export: str


WEB_OF_SCIENCE = Service(
    "Web of Science",
    ";",
    citations.web_of_science_references,
    Library.by_doi_or_place,
    "from the Core Collection as a plain text file, with 'Full Record and Cited References'",
)
SCOPUS = Service(
    "Scopus",
    ";",
    citations.scopus_references,
    Library.by_doi_or_title,
    "as CSV, with 'Include references' ticked under 'Other information'",
)
OPENALEX = Service(
    "OpenAlex",
    "|",
    citations.openalex_references,
    Library.by_id,
    "with the field referenced_works: as a column of the CSV, or in the API's select=",
)
_FIELDS = {  # the keys that each goes by, the best first
    "id": ("utuniquewosid", "ut", "eid", "workid", "openalexid", "id"),
    "doi": ("doi", "di"),
    "title": ("articletitle", "title", "displayname", "ti"),
    "authors": ("authors", "au"),
    "year": ("publicationyear", "year", "py"),
    "volume": ("volume", "vl"),
    "page": ("startpage", "bp"),
    "abstract": ("abstract", "ab"),
    "references": ("citedreferences", "referencedworks", "references", "cr"),
    "subject": (
        "woscategories", "wc", "researchareas", "sc", "primarytopicdisplayname", "primarytopic",
        "topicsdisplayname", "topic",
    ),
}  # fmt: skip


def service_of(table: Table) -> Service | None:
    keys = set(table.keys)
    if keys >= {"pt", "ti"} or keys >= {"publicationtype", "articletitle"}:
        return WEB_OF_SCIENCE
    if len(keys & {"title", "eid", "sourcetitle"}) > 1 and not keys & {"id", "target"}:
        return SCOPUS
    ids, has_titles = _field(table, "id"), bool(_field(table, "title"))
    is_work = has_titles and ids and "openalex.org/w" in table.cells[0, ids[0]].lower()
    return OPENALEX if is_work or "referencedworks" in keys else None


def citation_network(tables: list[Table], choice: DataChoice) -> NodesAndEdges:
    """The exports among the tables become one table of papers, and edges from citing to cited."""
    exports = {table: service for table in tables if (service := service_of(table))}
    service, *others = dict.fromkeys(exports.values())
    if others:
        raise InputError(f"The files are from {service.name} and {others[0].name}. Keep to one.")
    for export in exports:
        if not _cells(export, "references").any():
            raise InputError(
                f"{quoted(export.file)} is an export of {service.name} without the papers' "
                f"references, so there are no edges. Export it again {service.how_to_export}."
            )
        if service is SCOPUS and not _field(export, "title"):
            raise InputError(
                f"{quoted(export.file)} lacks the titles by which references are matched. Export "
                "it again with 'Document title' ticked."
            )
    table, id_ = _with_ids(_joined(list(exports)), choice)
    ids, titles = table.text(id_), _field(table, "title")
    table.cells[:, titles] = np.vectorize(plain_text, "O")(table.cells[:, titles])
    edges = _citations(table, ids.tolist(), service)

    table = table.with_rows(np.flatnonzero(~ids.duplicated()))
    table = table.noting(f"An export of {service.name}. Each edge leads from citing to cited.")
    if twice := int(ids.duplicated().sum()):
        table = table.noting(f"Papers given twice, and merged: {twice:,}.")
    declared = {"id": [id_], "name": titles, "label": _field(table, "subject")}
    declared["text"] = titles + _field(table, "abstract")
    table = replace(table, declared=declared, separator=service.separator)
    return NodesAndEdges([table, *(x for x in tables if x not in exports)], [edges])


def _field(table: Table, field: str) -> list[int]:
    """Its column, if one has any content."""
    found = (number for key in _FIELDS[field] for number in table.find({key}))
    if field == "id" and "pt" in table.keys:  # Web of Science's tag ID holds keywords
        found = (number for number in table.find({"ut"}))
    return next(([number] for number in found if any(table.cells[:, number])), [])


def _cells(table: Table, field: str) -> np.ndarray:
    found = _field(table, field)
    return table.text(found[0]).to_numpy(object) if found else np.full(len(table.cells), "", object)


def _joined(exports: list[Table]) -> Table:
    """A service hands out only so many papers a file."""
    name = ", ".join(table.file for table in exports)
    check_count(name, sum(len(table.cells) for table in exports), MAX_NODES, "papers")
    frames = [pd.DataFrame(table.cells, columns=table.names, dtype=object) for table in exports]
    frame = pd.concat([x.loc[:, ~x.columns.duplicated()] for x in frames]).fillna("")
    alias_of = {
        x: alias for each in exports for x, alias in zip(each.names, each.aliases, strict=False)
    }
    table = table_of(name, list(frame.columns), frame.to_numpy(), "paper")
    table = replace(table, aliases=[alias_of.get(column, "") for column in table.names])
    return table.noting(*(note for each in exports for note in each.notes))


def _with_ids(table: Table, choice: DataChoice) -> tuple[Table, int]:
    """A paper without the service's id goes by its DOI, or its title."""
    if chosen := ColumnFinder([table]).get(choice.id):
        chosen.refuse(chosen.text == "", "is no id. Choose a column that every paper has.")
        return table, chosen.number
    ids = _cells(table, "id")
    for field in ("doi", "title"):
        ids = np.where(ids == "", _cells(table, field), ids)
    if found := _field(table, "id"):
        table.cells[:, found[0]] = ids
        return table, found[0]
    cells = np.column_stack([table.cells, ids])
    return replace(table, header=(*table.names, "DOI or title"), cells=cells), len(table.names)


def _citations(table: Table, ids: list[str], service: Service) -> EdgeList:
    """A reference that means none of the papers stays as it is written."""
    fields = [_cells(table, field) for field in Paper._fields[1:]]
    library = Library([Paper(*row) for row in zip(ids, *fields, strict=True)])
    cited = cache(lambda reference: service.match(library, reference) or [reference])
    lists = [service.references(cell) for cell in _cells(table, "references")]
    check_count(table.file, sum(map(len, lists)), MAX_EDGES, "references")
    pairs = [(id_, x) for id_, each in zip(ids, lists, strict=True) for x in each]
    ends = [(id_, other) for id_, reference in dict.fromkeys(pairs) for other in cited(reference)]
    return EdgeList(edge_table(table.file, ends))
