"""Reads Excel workbooks, with one table for each sheet."""

import csv
import io
import re
import warnings
from dataclasses import replace
from typing import Any, NamedTuple

import openpyxl
from openpyxl.utils import range_boundaries

from gatviz.data.limits import MAX_BYTES, MAX_CELLS, check_bytes, check_count
from gatviz.errors import InputError, quoted
from gatviz.reading.formats.delimited import parse_table
from gatviz.reading.formats.files import File
from gatviz.reading.tables import Table

# openpyxl's quick, streaming reader reports neither merged cells nor formulas without a result.
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell\s+ref="([A-Z]+\d+:[A-Z]+\d+)"')
_UNCALCULATED = re.compile(rb'r="([A-Z]+\d+)"(?: s="\d+")?><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')


class Workbook(NamedTuple):
    shown: list[Table]
    hidden: list[Table]
    empty: list[str]  # the names of the sheets or files that hold no table


def read_workbook(file: File) -> Workbook:
    found = Workbook([], [], [])
    try:
        with warnings.catch_warnings(action="ignore"):  # openpyxl warns of styles that it drops
            book = openpyxl.load_workbook(io.BytesIO(file.content), read_only=True, data_only=True)
            for sheet in book.worksheets:
                name = f"{file.name}: {sheet.title}"
                if table := _table(name, sheet):
                    (found.shown if sheet.sheet_state == "visible" else found.hidden).append(table)
                else:
                    found.empty.append(name)
    except InputError:
        raise
    except Exception as error:  # openpyxl has no error class of its own for a broken book
        raise file.error("is damaged. Save it again as xlsx.") from error
    if not any(found):
        raise file.error(
            "has no sheet of cells, or is in Strict Open XML. Save it as an ordinary xlsx."
        )
    return found


def _table(name: str, sheet: Any) -> Table | None:
    """Return the sheet as a table, or None if no row has two cells."""
    sheet.reset_dimensions()  # some programs write wrong dimensions
    rows, width = [], 0
    for cells in sheet.rows:
        row = [_value(cell) for cell in cells]
        while row and row[-1] is None:
            row.pop()
        rows.append(row)
        if row:
            width = max(width, len(row))
            check_count(name, len(rows) * width, MAX_CELLS, "or more cells")
    while rows and not rows[-1]:
        rows.pop()
    for row in rows:
        row += [None] * (width - len(row))
    with sheet._get_source() as source:
        xml = source.read()
    _fill_merged(name, rows, [each.decode() for each in _MERGED.findall(xml)])
    if not any(sum(cell is not None for cell in row) > 1 for row in rows):
        return None
    # A workbook holds a text once, however many cells repeat it.
    check_bytes(name, sum(len(x) for row in rows for x in row if isinstance(x, str)), MAX_BYTES)
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(rows)
    table = replace(parse_table(name, text.getvalue(), "\t"), unit="row")
    if formula := _UNCALCULATED.search(xml):
        return table.with_notes(
            f"Formulas without a saved result count as empty, as {formula[1].decode()} of "
            f"{quoted(name)} does. Open the workbook in a spreadsheet and save it."
        )
    return table


def _value(cell: Any) -> Any:
    if cell.data_type == "e" or cell.value == "":  # an error, such as #DIV/0!
        return None
    if isinstance(cell.value, float) and cell.value.is_integer():
        return int(cell.value)
    return cell.value


def _fill_merged(name: str, rows: list[list[Any]], ranges: list[str]) -> None:
    """Copy each merged value into every row that it spans.

    A number is also copied across the columns. Text is not, because there it is only a heading.
    """
    filled = 0
    for each in ranges:
        left, top, right, bottom = (int(bound or 1) for bound in range_boundaries(each))
        spanned = rows[top - 1 : bottom]
        if not spanned or left > len(spanned[0]):
            continue
        value = spanned[0][left - 1]
        right = left if isinstance(value, str) else min(right, len(spanned[0]))
        filled += len(spanned) * (right - left + 1)
        check_count(name, filled, MAX_CELLS, "cells")
        for row in spanned:
            row[left - 1 : right] = [value] * (right - left + 1)
