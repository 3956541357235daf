"""Reads pandas DataFrames, and Parquet files by way of them."""

import io
from dataclasses import replace

import numpy as np
import pandas as pd

from gatviz.data.limits import (
    MAX_BYTES,
    MAX_CELLS,
    MAX_EDGES,
    MAX_NODES,
    check_bytes,
    check_columns,
    check_count,
)
from gatviz.errors import InputError, quoted
from gatviz.reading import headings
from gatviz.reading.formats.files import File
from gatviz.reading.tables import Table, table_of


def read_parquet(file: File) -> Table:
    from pyarrow import ArrowException, parquet

    try:
        stored = parquet.ParquetFile(io.BytesIO(file.content))
        groups = [stored.metadata.row_group(n) for n in range(stored.num_row_groups)]
        values = sum(x.column(n).num_values for x in groups for n in range(x.num_columns))
        check_count(file.name, stored.metadata.num_rows, MAX_EDGES, "rows")
        check_count(file.name, values, MAX_CELLS, "cells")
        check_bytes(file.name, sum(group.total_byte_size for group in groups), MAX_BYTES)
        size = 0
        for batch in stored.iter_batches(1000):  # a text is stored once, however often it repeats
            size += batch.nbytes
            check_bytes(file.name, size, MAX_BYTES)
        frame = stored.read().to_pandas()
    except (ArrowException, OSError) as error:
        raise file.error("is damaged. Save it again as Parquet.") from error
    return from_frame(frame, file.name)


def from_frame(frame: pd.DataFrame, name: str) -> Table:
    """Return the DataFrame as a table, with its index as the first column, as `to_csv` has it."""
    if frame.empty:
        raise InputError(f"{quoted(name)} is empty. Leave it out.")
    check_count(name, len(frame), MAX_EDGES, "rows")
    check_columns(name, frame.shape[1])
    check_count(name, frame.size, MAX_CELLS, "cells")
    has_header = not frame.columns.equals(pd.RangeIndex(frame.shape[1]))
    header = [str(column) for column in frame.columns]
    columns = [column for _, column in frame.items()]
    if len(frame) > MAX_NODES and (ids := headings.sure_id_column(header)) is not None:
        check_count(name, columns[ids].astype(str).nunique(), MAX_NODES, "nodes")
    if has_header or not frame.index.equals(pd.RangeIndex(len(frame))):
        levels = range(frame.index.nlevels)
        header[:0] = ["" if level is None else str(level) for level in frame.index.names]
        columns[:0] = [pd.Series(frame.index.get_level_values(n)) for n in levels]
    table = table_of(name, header, np.column_stack([_cells(x) for x in columns]), "row")
    return table if has_header or any(frame.index.names) else replace(table, header=None)


def _cells(column: pd.Series) -> np.ndarray:
    """Return the column's values as text, with "" for a missing one."""
    if column.dtype == object:  # numpy would print only the ends of a long array
        column = column.map(lambda x: str(x.tolist()) if hasattr(x, "tolist") else x, "ignore")
    text = column.astype(str).to_numpy(object)
    if column.dtype.kind == "f":  # one gap turns pandas' whole numbers into floats
        text = pd.Series(text).str.removesuffix(".0").to_numpy(object)
    return np.where(column.isna(), "", text)
