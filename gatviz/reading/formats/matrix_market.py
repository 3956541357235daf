"""Reads Matrix Market files. A square matrix gives the edges, and any other gives features."""

import io
import re
from dataclasses import replace

import numpy as np
from scipy import io as scipy_io
from scipy import sparse

from gatviz.data.limits import MAX_CELLS, MAX_EDGES, MAX_FEATURES, MAX_NODES, check_count
from gatviz.errors import InputError
from gatviz.reading.formats.files import File
from gatviz.reading.tables import Array, EdgeList, Network, edge_table


def read_matrix_market(file: File) -> Network | list[Array]:
    content = re.sub(r"\n\s*\n", "\n", file.text.strip() + "\n").encode()
    try:
        rows, columns, entries, layout, _, _ = scipy_io.mminfo(io.BytesIO(content))
        is_adjacency = rows == columns and "feat" not in file.name.lower()
        check_count(file.name, rows, MAX_NODES, "nodes")
        check_count(file.name, columns, MAX_FEATURES, "columns")
        is_list = is_adjacency and layout == "coordinate"
        check_count(file.name, entries, MAX_EDGES if is_list else MAX_CELLS, "entries")
        matrix = scipy_io.mmread(io.BytesIO(content))
    except InputError:
        raise
    except (ValueError, OverflowError) as error:
        raise file.error(f"is not valid Matrix Market: {error}") from error
    if not is_adjacency:
        return [Array(file.name, "features", matrix.tocsr() if layout == "coordinate" else matrix)]
    sources, targets, weights = sparse.find(matrix)
    check_count(file.name, len(weights), MAX_EDGES, "edges")
    table = edge_table(file.name, np.column_stack([sources, targets]).astype(str))
    return Network([], [EdgeList(replace(table, is_positional=True), weights=weights.real)])
