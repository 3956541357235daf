"""Text as a table, whatever its separator and whatever stands above its header."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np
import pandas as pd

from gatviz.data.reading import words
from gatviz.data.reading.files import MAX_CELLS, MAX_EDGES, File, check_count
from gatviz.data.reading.formats import adjacency
from gatviz.data.reading.tables import Table
from gatviz.errors import InputError, quoted

SEPARATORS = "\t;|, "  # of those that fit equally well, the first is taken
SAMPLE_LINES, TITLE_LINES = 200, 12
# A comment, bare or as a spreadsheet quotes it, or the fence round a pasted table. "#tag" is an id.
_MARK = r"(?:#+|%+|//)"
_QUOTED_COMMENT = rf'"{_MARK}(?:[ \t](?:[^"\n]|"")*)?"(?:[,;\t|](?:"")?)*'
_COMMENT = rf"^[ \t]*(?:{_MARK}(?:[ \t].*)?|{_QUOTED_COMMENT}|```\w*)$"
_QUOTED_CELL = r'(?<![^,;\t|\n]) *"(?>(?:[^"]|"")*)"'
_NUMBER = re.compile(r"[-+−]?[\d.,]*\d(?:[eE][-+]?\d+)?")


def read_text(file: File, known: Collection[str]) -> Table:
    """`known` holds the words that mark a header."""
    text = file.text.replace("\r\n", "\n").replace("\r", "\n")
    return parse_table(file.name, text, SEPARATORS, known)


def parse_table(name: str, whole: str, separators: str, known: Collection[str]) -> Table:
    check_count(name, whole.count("\n"), MAX_EDGES + TITLE_LINES, "lines")
    text, comments = _without_comments(whole)
    filled = (line for line in io.StringIO(text) if line.strip(' \t\n,;|"'))
    sample = list(islice(filled, SAMPLE_LINES))
    separator = max(separators, key=lambda each: _fit(sample, each))
    rows = _split(sample, separator)
    if not rows or max(map(len, rows)) < 2:
        raise _no_table(name)
    widest = max(map(len, rows))
    check_count(name, widest * (1 + text.count("\n")), MAX_CELLS, "cells")
    try:
        frame = pd.read_csv(
            io.StringIO(text),
            sep=r"\s+" if separator == " " else separator,
            names=range(widest),
            dtype=object,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    except pd.errors.ParserError as error:
        adjacency.refuse_list_in(name, io.StringIO(text))
        cause = str(error).rpartition("error: ")[2].strip()
        raise InputError(
            f"{quoted(name)} is not a regular table: {cause}. Check the separators and quotes "
            "there."
        ) from error
    cells = frame.to_numpy()
    is_filled = cells != ""
    lines = is_filled.any(axis=1).nonzero()[0]
    is_kept = is_filled.any(axis=0)
    remarks = _remarks(comments, separator, is_kept)
    table = Table(name, None, cells[lines][:, is_kept], lines + 1, remarks=remarks)
    if table.cells.shape[1] > 1:
        table = _with_header(table, _commented_header(whole, separator), known)
    if table.cells.shape[1] < 2:
        raise _no_table(name)
    return table


def _without_comments(whole: str) -> tuple[str, dict[int, str]]:
    """The text with its comments emptied, so that messages can count lines, and those by line."""
    comments: dict[int, str] = {}
    if not re.search(_COMMENT, whole, re.MULTILINE):
        return whole, comments
    pieces, line, at = [], 1, 0
    for found in re.finditer(f"({_COMMENT})|{_QUOTED_CELL}", whole, re.MULTILINE):
        if found[1]:  # and not a line within a quoted cell
            pieces.append(whole[at : found.start()])
            line, at = line + pieces[-1].count("\n"), found.end()
            comments[line] = found[1]
    return "".join([*pieces, whole[at:]]), comments


def _remarks(
    comments: Mapping[int, str], separator: str, is_kept: np.ndarray
) -> dict[int, list[str]]:
    """Comments cut into the table's columns, in case they turn out to be rows."""
    remarks = {}
    for line, comment in comments.items():
        row = [cell.strip() for cell in _split([comment], separator)[0]]
        if separator != " " and 1 < len(row) <= len(is_kept):
            remarks[line] = [cell for cell, keep in zip(row, is_kept, strict=False) if keep]
    return remarks


def _no_table(name: str) -> InputError:
    return InputError(
        f"{quoted(name)} holds no table. It needs at least two columns, parted by commas, "
        "semicolons, tabs or spaces."
    )


def _split(lines: Sequence[str], separator: str) -> list[list[str]]:
    if separator == " ":
        lines = [" ".join(line.split()) for line in lines]
    try:
        return list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    except csv.Error:  # a quote that never closes, under this separator
        return [line.split(separator) for line in lines]


def _fit(lines: Sequence[str], separator: str) -> float:
    """The share of lines that it cuts into the commonest number of cells."""
    widths = [len(row) for row in _split(lines, separator)]
    votes = Counter(width for width in widths if width > 1)
    # Spaces also stand after commas and in names, so they must fit clearly better.
    return max(votes.values(), default=0) / max(len(widths), 1) * (0.7 if separator == " " else 1)


def _commented_header(text: str, separator: str) -> list[str]:
    """The last comment before the data, which is where SNAP and numpy put the header."""
    above = re.match(r"(?:[ \t]*(?:[#%].*)?\n)*", text[:20_000])
    last = above[0].strip().rpartition("\n")[2] if above else ""
    return next(iter(_split([last.lstrip("#% \t")], separator)), [])


def _with_header(table: Table, commented: list[str], known: Collection[str]) -> Table:
    top = [[cell.strip() for cell in row] for row in table.cells[:SAMPLE_LINES]]
    ends = [max((n + 1 for n, cell in enumerate(row) if cell), default=0) for row in top]
    usual = max(Counter(reversed(ends)).most_common(1)[0][0], 2)

    sure = [n for n, row in enumerate(top[:TITLE_LINES]) if is_surely_header(row, known)]
    first = next(
        iter(sure or [n for n in range(len(top)) if not _is_title(top[n], top[-1], usual)]), 0
    )
    while first + 1 in sure and top[first][0] == top[first + 1][0]:  # a header of merged rows
        first += 1
    remarks = dict(table.remarks)
    if first > 0:
        for line, row in zip(table.lines[:first].tolist(), top, strict=False):
            if not sure and row[0].startswith(("#", "%")):
                remarks[line] = row
        notes = (f"Skipped what stands above {table.place(first)}.",)
        table = replace(table, cells=table.cells[first:], lines=table.lines[first:], notes=notes)
    if header := _matrix_header(table):
        return replace(table, header=header, cells=table.cells[1:], lines=table.lines[1:])
    if sure or _seems_header(top[first], top[first + 1 :], known):
        remarks = {line: row for line, row in remarks.items() if line > table.lines[0]}
        table, usual = table.under_first_row(), ends[first]
    elif len(commented) == usual and is_surely_header(commented, known):
        table = replace(table, header=tuple(commented))
    elif len(commented) == usual - 1 and _is_numbered_header(commented, top, known):
        table = replace(table, header=("#", *commented))
    else:
        usual = max(usual, ends[first])

    if len(beyond := (table.cells[:, usual:] != "").any(axis=1).nonzero()[0]):
        adjacency.refuse_matrix_or_list(table)
        raise InputError(
            f"{table.place(beyond[0])} has more than the table's {usual} columns. Put quotes round "
            "text that holds the separator, and name every column."
        )
    if len(table.cells) == 0:
        raise InputError(f"{quoted(table.file)} has a header but no rows.")
    return replace(
        table,
        header=table.header and table.header[:usual],
        cells=table.cells[:, :usual],
        remarks={
            line: row[:usual]
            for line, row in sorted(remarks.items())
            if len(row) >= usual and any(row[1:usual]) and not any(row[usual:])
        },
    )


def _matrix_header(table: Table) -> tuple[str, ...] | None:
    """An adjacency matrix's ids, which may well be numbers. R writes no corner before them."""
    if not len(table.cells) == table.cells.shape[1] > 2:
        return None
    top, side = [cell.strip() for cell in table.cells[0]], list(table.text(0)[1:])
    if len(set(side)) < len(side) or _NUMBER.fullmatch(top[0] if top[-1] else ""):
        return None
    if sorted(top[1:]) == sorted(side):
        return tuple(top)
    return ("", *side) if top == [*side, ""] else None


def is_surely_header(row: Sequence[str], known: Collection[str]) -> bool:
    keys = {words.key(cell) for cell in row}
    has_ends = keys & words.SOURCE and keys & words.TARGET
    return bool(has_ends or (keys & words.ID and len(keys.intersection(known)) > 1))


def _is_numbered_header(
    commented: Sequence[str], rows: Sequence[Sequence[str]], known: Collection[str]
) -> bool:
    """Before a tab or a space, the "#" over a column of row numbers looks like a comment's."""
    numbers = [row[0] for row in rows]
    counts = any(numbers == [str(n + start) for n in range(len(rows))] for start in (0, 1))
    return counts and len(commented) > 1 and any(words.key(cell) in known for cell in commented)


def _seems_header(
    row: Sequence[str], below: Sequence[Sequence[str]], known: Collection[str]
) -> bool:
    """A known word, or text over numbers, in a column that does not repeat it."""
    for n, cell in enumerate(row):
        column = [other[n] for other in below if other[n]]
        if cell and not _NUMBER.fullmatch(cell) and cell not in column:
            over_numbers = column and all(map(_NUMBER.fullmatch, column))
            is_id = words.is_like_id(cell) and not any(map(words.is_like_id, column))
            if (
                words.key(cell) in known
                or is_id
                or (over_numbers and not _NUMBER.fullmatch(row[0]))
            ):
                return True
    return False


def _is_title(row: Sequence[str], last: Sequence[str], usual: int) -> bool:
    """Judged against a row from further down."""
    if _NUMBER.fullmatch(row[0]) or words.key(row[0]) in words.ID or (row[0] == "#" and all(row)):
        return False
    is_remark = row[0].startswith(("#", "%")) and not last[0].startswith(("#", "%"))
    is_sentence = any(row[usual:]) and _NUMBER.fullmatch(last[0]) is not None
    return sum(map(bool, row)) == 1 or is_remark or is_sentence
