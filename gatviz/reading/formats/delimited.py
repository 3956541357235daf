"""Reads text as rows of cells, whatever its separator. `infer` finds the header later."""

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from gatviz.data.limits import MAX_CELLS, MAX_EDGES, MAX_NODES, check_columns, check_count
from gatviz.errors import InputError, quoted
from gatviz.reading import headings
from gatviz.reading.formats.files import File
from gatviz.reading.tables import Table

SEPARATORS = "\t;|, "  # of those that fit equally well, the first is taken
SAMPLE_LINES = 200
# A comment, bare or as a spreadsheet quotes it, or the fence round a pasted table. "#tag" is an id.
_MARK = r"(?:#+|%+|//)"
_QUOTED_COMMENT = rf'"{_MARK}(?:[ \t](?:[^"\n]|"")*)?"(?:[,;\t|](?:"")?)*'
_COMMENT = rf"^[ \t]*(?:{_MARK}(?:[ \t].*)?|{_QUOTED_COMMENT}|```\w*)$"
_QUOTED_CELL = r'(?<![^,;\t|\n]) *"(?>[^"]*(?:""[^"]*)*)"'
# This matches Web of Science's header, which may stand under a title.
_TAGS = re.compile(r"(?i)(?:.*\n){0,12}?(?=.*\bTI\b)(?: *[A-Z][A-Z0-9] *\t){3}")


def read_text(file: File) -> Table:
    if _TAGS.match(file.text, endpos=10_000):
        return parse_table(file.name, _quoted(file.text), "\t")
    return parse_table(file.name, file.text, SEPARATORS)


def _quoted(text: str) -> str:
    """Quote the cells of Web of Science's tab-delimited text, whose own quotes are only letters.

    A spreadsheet that saved the text again has done so already, wherever a cell needed it.
    """
    with_quote = r'(?<![^\t\n])[^\t\n"]*"[^\t\n]*'
    cells = re.findall(with_quote, text)
    if all(re.fullmatch(_QUOTED_CELL, cell) and re.search('[,"]', cell[1:-1]) for cell in cells):
        return text
    return re.sub(with_quote, lambda cell: '"' + cell[0].replace('"', '""') + '"', text)


def parse_table(name: str, whole: str, separators: str) -> Table:
    """Split the text into cells at whichever of the `separators` fits it best."""
    check_count(name, whole.count("\n"), MAX_EDGES + SAMPLE_LINES, "lines")
    text, comments = _without_comments(whole)
    filled = (x[0] for x in re.finditer(r".*\n?", text) if x[0].strip(' \t\n,;|"'))
    # What stands in quotes, such as an abstract, says nothing about the separator.
    sample = re.sub(_QUOTED_CELL, "x", "".join(islice(filled, SAMPLE_LINES))).split("\n")
    sample = [line for line in sample if line] or [""]
    check_columns(name, 1 + next(filter(None, map(sample[0].count, separators)), 0))
    separator = max(separators, key=lambda each: _fit(sample, each))
    widest = max(map(len, _split(sample, separator)), default=0)
    if widest < 2:
        raise _no_table(name)
    check_columns(name, widest)
    check_count(name, widest * (1 + text.count("\n")), MAX_CELLS, "cells")
    data = text.encode()
    try:
        ids = headings.sure_id_column(_split(sample[:1], separator)[0])
        if ids is not None and data.count(b"\n") > MAX_NODES:  # count before the rest is read
            top = _frame(data, separator, widest, usecols=[ids], nrows=2 * MAX_NODES)[ids]
            # The header, an empty row and the totals are no nodes.
            check_count(name, top.nunique() - 3, MAX_NODES, "or more nodes")
        cells = _frame(data, separator, widest).to_numpy()
    except pd.errors.ParserError as error:
        cause = str(error).rpartition("error: ")[2].strip()
        raise InputError(
            f"{quoted(name)} is not a regular table: {cause}. Check the separators and quotes "
            "there. If it is an adjacency list, give each edge a row."
        ) from error
    is_filled = cells.astype(bool)
    lines, is_kept = np.flatnonzero(is_filled.any(axis=1)), np.asarray(is_filled.any(axis=0))
    if is_kept.sum() < 2:
        raise _no_table(name)
    cut = {}
    for line, comment in comments.items():
        if separator != " " or line <= lines[0]:  # any sentence splits at spaces
            row = [cell.strip() for cell in _split([comment], separator)[0]]
            cut[line] = [x for n, x in enumerate(row) if n >= widest or is_kept[n]] or [""]
    return Table(name, None, cells[np.ix_(lines, is_kept)], lines + 1, comments=cut, is_raw=True)


def _frame(data: bytes, separator: str, width: int, **options: Any) -> pd.DataFrame:
    return pd.read_csv(
        io.BytesIO(data),
        sep=r"\s+" if separator == " " else separator,
        names=range(width),
        dtype=object,
        na_filter=False,
        skip_blank_lines=False,
        skipinitialspace=True,
        **options,
    )


def _without_comments(whole: str) -> tuple[str, dict[int, str]]:
    """Return the text with its comment lines emptied, and the comments by line number.

    The empty lines stay, so that a message can give the right line number.
    """
    comments: dict[int, str] = {}
    has_mark = any(mark in whole for mark in ("#", "%", "//", "```"))
    if not has_mark or not re.search(_COMMENT, whole, re.MULTILINE):
        return whole, comments
    pieces, line, at = [], 1, 0
    for found in re.finditer(f"({_COMMENT})|{_QUOTED_CELL}", whole, re.MULTILINE):
        if found[1]:  # a comment, and not a line within a quoted cell
            pieces.append(whole[at : found.start()])
            line, at = line + pieces[-1].count("\n"), found.end()
            comments[line] = found[1]
    return "".join([*pieces, whole[at:]]), comments


def _no_table(name: str) -> InputError:
    return InputError(
        f"{quoted(name)} holds no table. It needs at least two columns, parted by commas, "
        "semicolons, tabs or spaces. If it has a value for each node, add a column of their ids, "
        "or pass pandas DataFrames to gatviz.load. Otherwise leave it out."
    )


def _split(lines: Sequence[str], separator: str) -> list[list[str]]:
    if separator == " ":
        lines = [" ".join(line.split()) for line in lines]
    try:
        return list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    except csv.Error:  # a quote that never closes, under this separator
        return [line.split(separator) for line in lines]


def _fit(lines: Sequence[str], separator: str) -> float:
    """Return the share of lines that the separator splits into the commonest number of cells."""
    widths = [len(row) for row in _split(lines, separator)]
    votes = Counter(width for width in widths if width > 1)
    # Spaces also stand after commas and in names, so they must fit clearly better.
    return max(votes.values(), default=0) / max(len(widths), 1) * (0.7 if separator == " " else 1)
