"""Reads Web of Science's tagged text, and gives it the headings of its own Excel export."""

import re
from dataclasses import replace

from gatviz.data.limits import MAX_EDGES, MAX_NODES, check_count
from gatviz.errors import InputError, quoted
from gatviz.reading.formats.files import File
from gatviz.reading.tables import Table, record_table

_HEADINGS = {
    "PT": "Publication Type", "AU": "Authors", "TI": "Article Title", "SO": "Source Title",
    "LA": "Language", "DT": "Document Type", "DE": "Author Keywords", "ID": "Keywords Plus",
    "AB": "Abstract", "CR": "Cited References", "NR": "Cited Reference Count", "TC": "Times Cited",
    "PU": "Publisher", "PY": "Publication Year", "VL": "Volume", "BP": "Start Page", "DI": "DOI",
    "WC": "WoS Categories", "SC": "Research Areas", "UT": "UT (Unique WOS ID)",
}  # fmt: skip
_LISTS = {"AU", "AF", "BA", "BF", "C1", "CR"}  # these have one item on each line


def read_web_of_science(file: File) -> Table:
    import rispy

    text = file.text.replace("\ufeff", "")  # files that were joined have several
    count = len(re.findall(r"(?m)^PT ", text))
    check_count(file.name, count, MAX_NODES, "papers")
    check_count(file.name, text.count("\n"), 4 * MAX_EDGES, "lines")
    if stray := re.search(r"(?m)^(?![A-Z][A-Z0-9](?:\s|$)|   |\s*$|EFFN ).+", text):
        line = text.count("\n", 0, stray.start()) + 1
        raise InputError(
            f"{quoted(file.name)}, line {line}: {quoted(stray[0])} has neither a tag nor the three "
            "spaces that continue a field. Export it again from Web of Science."
        )
    tags = set(re.findall(r"(?m)^[A-Z][A-Z0-9]", text))
    records = rispy.WokParser(mapping={tag: tag for tag in tags}, list_tags=tags).parse_lines(
        line for line in text.split("\n") if line.strip()
    )
    if len(records) != count or not records:
        raise file.error("has a record without its end, ER. Export it again.")
    rows = [{tag: _cell(tag, lines) for tag, lines in record.items()} for record in records]
    table = record_table(file.name, rows)
    header = tuple(_HEADINGS.get(tag, tag) for tag in table.names)
    return replace(table, header=header, aliases=table.names)


def _cell(tag: str, lines: list[str] | str) -> str:
    return lines if isinstance(lines, str) else ("; " if tag in _LISTS else " ").join(lines)
