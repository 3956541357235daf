"""A text file or a sheet as a table of text, whatever its separator and whatever stands above."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

import numpy as np
import pandas as pd

from gatviz.data.reading import words
from gatviz.data.reading.files import MAX_CELLS, MAX_EDGES, File, check_count
from gatviz.errors import InputError, quoted

SEPARATORS = "\t;|, "  # of those that fit equally well, the first is taken
SAMPLE_LINES, TITLE_LINES = 200, 12
# A comment, or the fence round a pasted table. "#tag" is an id.
_COMMENT = re.compile(r'^[ \t]*(?:"?(?:#+|%+|//)(?:[ \t].*)?|```\w*)$', re.MULTILINE)
_NUMBER = re.compile(r"[-+−]?[\d.,]*\d(?:[eE][-+]?\d+)?")


@dataclass(frozen=True, eq=False)
class Table:
    file: str
    header: tuple[str, ...] | None
    cells: np.ndarray  # [rows, columns] of str
    lines: np.ndarray  # [rows] where each stands in its file, from 1
    unit: str = "line"
    notes: tuple[str, ...] = ()

    @cached_property
    def columns(self) -> list[str]:
        given = self.header or [""] * self.cells.shape[1]
        return [name or f"column {number}" for number, name in enumerate(given, start=1)]

    @property
    def has_row_numbers(self) -> bool:
        """Whether the first column is headed as pandas, R and people head theirs."""
        return self.header is not None and words.key(self.header[0]) in words.ROW_NUMBER

    def find(self, names: Collection[str]) -> list[int]:
        return [n for n, name in enumerate(self.columns) if words.key(name) in names]

    def text(self, column: int) -> pd.Series:
        return pd.Series(self.cells[:, column], dtype=str).str.strip()

    def place(self, row: int) -> str:
        return f"{quoted(self.file)}, {self.unit} {self.lines[row]}"

    def under_first_row(self) -> "Table":
        header = tuple(cell.strip().lstrip("#%").strip() for cell in self.cells[0])
        return replace(self, header=header, cells=self.cells[1:], lines=self.lines[1:])


def read_text(file: File, known: Collection[str]) -> Table:
    """`known` holds the words that mark a header."""
    text = file.text.replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text[:10_000]:
        raise InputError(
            f"{quoted(file.name)} is not text. gatviz reads CSV, TSV and other text tables, xlsx, "
            "GraphML, GEXF and GML, and zip, tgz or gz of these."
        )
    return _table(file.name, text, SEPARATORS, known)


def read_sheets(file: File, known: Collection[str]) -> list[Table]:
    try:
        book = pd.read_excel(
            io.BytesIO(file.content),
            None,
            header=None,
            dtype=str,
            na_filter=False,
            engine="openpyxl",
        )
    except Exception as error:  # openpyxl has no error class of its own for a broken book
        raise InputError(f"{quoted(file.name)} is damaged. Save it again as xlsx.") from error
    return [
        replace(
            _table(
                f"{file.name}: {name}",
                sheet.to_csv(sep="\t", header=False, index=False, lineterminator="\n"),
                "\t",
                known,
            ),
            unit="row",
        )
        for name, sheet in book.items()
        if sheet.shape[1] > 1
    ]


def _table(name: str, whole: str, separators: str, known: Collection[str]) -> Table:
    check_count(name, whole.count("\n"), MAX_EDGES + TITLE_LINES, "lines")
    text = _COMMENT.sub("", whole)  # the line stays, so that messages can count lines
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
        cause = str(error).rpartition("error: ")[2].strip()
        raise InputError(
            f"{quoted(name)} is not a regular table: {cause}. Check the separators and quotes "
            "there."
        ) from error
    cells = frame.to_numpy()
    is_filled = cells != ""
    lines = is_filled.any(axis=1).nonzero()[0]
    table = Table(name, None, cells[lines][:, is_filled.any(axis=0)], lines + 1)
    if table.cells.shape[1] > 1:
        table = _with_header(table, _commented_header(whole, separator), known)
    if table.cells.shape[1] < 2:
        raise _no_table(name)
    return table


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

    sure = [n for n, row in enumerate(top[:TITLE_LINES]) if _is_surely_header(row, known)]
    first = next(
        iter(sure or [n for n in range(len(top)) if not _is_title(top[n], top[-1], usual)]), 0
    )
    if first > 0:
        notes = (f"Skipped what stands above {table.place(first)}.",)
        table = replace(table, cells=table.cells[first:], lines=table.lines[first:], notes=notes)
    if sure or _seems_header(top[first], top[first + 1 :], known):
        table, usual = table.under_first_row(), ends[first]
    elif len(commented) == usual and _is_surely_header(commented, known):
        table = replace(table, header=tuple(commented))
    elif len(commented) == usual - 1 and _is_numbered_header(commented, top, known):
        table = replace(table, header=("#", *commented))
    else:
        usual = max(usual, ends[first])

    if len(beyond := (table.cells[:, usual:] != "").any(axis=1).nonzero()[0]):
        raise InputError(
            f"{table.place(beyond[0])} has more than the table's {usual} columns. Put quotes round "
            "text that holds the separator, and name every column."
        )
    if len(table.cells) == 0:
        raise InputError(f"{quoted(table.file)} has a header but no rows.")
    return replace(
        table, header=table.header and table.header[:usual], cells=table.cells[:, :usual]
    )


def _is_surely_header(row: Sequence[str], known: Collection[str]) -> bool:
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
            if words.key(cell) in known or (over_numbers and not _NUMBER.fullmatch(row[0])):
                return True
    return False


def _is_title(row: Sequence[str], last: Sequence[str], usual: int) -> bool:
    """Judged against a row from further down."""
    if _NUMBER.fullmatch(row[0]) or words.key(row[0]) in words.ID or (row[0] == "#" and all(row)):
        return False
    is_remark = row[0].startswith(("#", "%")) and not last[0].startswith(("#", "%"))
    is_sentence = any(row[usual:]) and _NUMBER.fullmatch(last[0]) is not None
    return sum(map(bool, row)) == 1 or is_remark or is_sentence
