"""Finds where the table in a text file begins, and whether its first row is a header."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from gatviz.errors import InputError, refuse_unknown
from gatviz.reading import headings
from gatviz.reading.formats.contents import Contents
from gatviz.reading.infer import adjacency
from gatviz.reading.schema import DataChoice
from gatviz.reading.tables import Table
from gatviz.reading.values import counts_from

SAMPLE_ROWS, TITLE_ROWS = 200, 12
_NUMBER = re.compile(r"[-+−]?[\d.,]*\d(?:[eE][-+]?\d+)?")
_MARKS = "#", "%"


def with_headers(contents: Contents, choice: DataChoice) -> list[Table]:
    """Return `contents.tables`, with each text file's header found and its title skipped."""
    every = [*contents.tables, *contents.declared]
    files = [table.file for table in every]
    if choice.header:  # the command line gives whole paths
        choice = replace(choice, header=[x if x in files else Path(x).name for x in choice.header])
    refuse_unknown("table", choice.header or (), files)
    return [
        _with_header(table, [x for x in every if x is not table], choice) if table.is_raw else table
        for table in contents.tables
    ]


def _with_header(table: Table, others: list[Table], choice: DataChoice) -> Table:
    """Return the table with its header found. The `others` can show that a first row is data."""
    known = headings.ANY | choice.keys
    top = [[cell.strip() for cell in row] for row in table.cells[:SAMPLE_ROWS]]
    widths = [max((n + 1 for n, cell in enumerate(row) if cell), default=0) for row in top]
    width = max(Counter(reversed(widths)).most_common(1)[0][0], 2)
    header = _commented_header(table, top, width, known)
    may_have_header = choice.header is None or table.file in choice.header
    first, is_sure = _first_row(top, width, known if may_have_header else ())
    comments = dict(table.comments)
    if first > 0:
        skipped = zip(table.lines[:first].tolist(), top, strict=False)
        comments |= {line: row for line, row in skipped if row[0].startswith(_MARKS)}
        table = table.with_rows(slice(first, None))
        table = table.with_notes(f"Skipped what stands above {table.place(0)}.")

    row, matrix_ids = top[first], _matrix_header(table)
    below = [other for other in top[first + 1 :] if other != row]
    is_header = is_sure or bool(matrix_ids) or _seems_header(row, below, known)
    is_header = is_header or _is_unknown_header(row, table, others)
    if not may_have_header:
        is_header, header = False, None
    elif choice.header is not None:  # the user says there is a header, which may be in a comment
        is_header = is_header or not header
    if is_header:
        header = matrix_ids or (row[0].lstrip("#%").strip(), *row[1 : widths[first]])
        comments = {line: cells for line, cells in comments.items() if line > table.lines[0]}
        # Files that were joined repeat their header.
        is_repeat = table.cells[:, 0] == table.cells[0, 0]
        is_repeat[is_repeat] = (table.cells[is_repeat] == table.cells[0]).all(axis=1)
        table = table.with_rows(~is_repeat)
    table = replace(table, header=header, comments=comments, is_raw=False)
    return _cut_to(table, len(header) if header else max(width, widths[first]))


def _cut_to(table: Table, width: int) -> Table:
    """Return the table with just `width` columns, and refuse a row that has more."""
    beyond = (table.cells[:, width:] != "").any(axis=1)
    if beyond.any():
        adjacency.refuse_matrix_or_list(table)
        raise InputError(
            f"{table.place(int(beyond.argmax()))} has more than the table's {width} columns. Put "
            "quotes round text that holds the separator, and name every column. For a format of "
            "its own, pass pandas DataFrames to gatviz.load."
        )
    if len(table.cells) == 0:
        raise table.error("has a header but no rows.")
    if width < 2:
        raise table.error("holds no table. It needs at least two columns.")
    comments = {
        line: row[:width]
        for line, row in sorted(table.comments.items())
        if len(row) >= width and any(row[1:width]) and not any(row[width:])
    }
    return replace(table, cells=table.cells[:, :width], comments=comments)


def _first_row(top: list[list[str]], width: int, known: Collection[str]) -> tuple[int, bool]:
    """Return the number of the first row below any title, and whether it is surely a header."""
    sure = [n for n, row in enumerate(top[:TITLE_ROWS]) if headings.is_surely_header(row, known)]
    first = next(
        iter(sure or [n for n, x in enumerate(top) if not _is_title(x, top[-1], width)]), 0
    )
    while first + 1 in sure and top[first][0] == top[first + 1][0]:  # a header of merged rows
        first += 1
    return first, bool(sure)


def _is_title(row: Sequence[str], last: Sequence[str], width: int) -> bool:
    """Whether the row is a title or a comment, judged against the row `last` from further down."""
    is_id = _NUMBER.fullmatch(row[0]) or headings.key(row[0]) in headings.ID
    if is_id or (row[0] == "#" and all(row)):
        return False
    is_comment = row[0].startswith(_MARKS) and not last[0].startswith(_MARKS)
    is_sentence = any(row[width:]) and _NUMBER.fullmatch(last[0]) is not None
    return sum(map(bool, row)) == 1 or is_comment or is_sentence


def _commented_header(
    table: Table, top: list[list[str]], width: int, known: Collection[str]
) -> tuple[str, ...] | None:
    """Return the header from the last comment before the data, where SNAP and numpy put it."""
    above = [cells for line, cells in table.comments.items() if line < table.lines[0]]
    first, *others = above[-1] if above else [""]
    cells = [*filter(None, [first.lstrip("#% \t")]), *others]
    if len(cells) == width and headings.is_surely_header(cells, known):
        return tuple(cells)
    # Before a tab or a space, the "#" over a column of row numbers looks like a comment's.
    is_numbered = len(cells) == width - 1 > 1 and counts_from([x[0] for x in top]) is not None
    return ("#", *cells) if is_numbered and any(headings.key(x) in known for x in cells) else None


def _matrix_header(table: Table) -> tuple[str, ...] | None:
    """Return the header if the table is an adjacency matrix with ids, and else None.

    The ids may well be numbers. R writes them without an empty cell in the corner.
    """
    if not len(table.cells) == table.cells.shape[1] > 2:
        return None
    top, side = [cell.strip() for cell in table.cells[0]], list(table.text(0)[1:])
    if len(set(side)) < len(side) or _NUMBER.fullmatch(top[0] if top[-1] else ""):
        return None
    if sorted(top[1:]) == sorted(side):
        return tuple(top)
    return ("", *side) if top == [*side, ""] else None


def _seems_header(row: list[str], below: list[list[str]], known: Collection[str]) -> bool:
    """Whether a cell is a known heading, or is text above numbers, and is not repeated below."""
    for n, cell in enumerate(row):
        column = [other[n] for other in below if other[n]]
        if not cell or _NUMBER.fullmatch(cell) or cell in column:
            continue
        is_over_numbers = column and all(map(_NUMBER.fullmatch, column))
        is_id = headings.is_like_id(cell) and not any(map(headings.is_like_id, column))
        is_known = headings.key(cell) in known
        if is_known or is_id or (is_over_numbers and not _NUMBER.fullmatch(row[0])):
            return True
    return False


def _is_unknown_header(row: list[str], table: Table, others: list[Table]) -> bool:
    """Whether a row of unknown words above text is a header.

    It is one if its first word is in no other table, and its last word is in no other row.
    """
    if not others or len(table.cells) < 3 or table.file.lower().endswith(".content"):
        return False
    if any(map(_NUMBER.fullmatch, row)) or (table.text(-1) == row[-1]).sum() > 1:
        return False
    is_an_end = table.text(0).eq(row[0]).sum() > 1 or table.text(1).eq(row[0]).any()
    return not is_an_end and not any(row[0] in other.values for other in others)
