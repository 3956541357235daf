"""Reads npz and npy files as named arrays, and assembles sparse matrices. No pickle is opened."""

import io
import math
import re
import zipfile
from pathlib import PurePosixPath
from typing import IO

import numpy as np
from numpy.lib import format as npy
from scipy import sparse

from gatviz.data.archive import DAMAGE, array_header
from gatviz.data.limits import MAX_CELLS, MAX_FEATURES, check_count
from gatviz.errors import InputError, quoted
from gatviz.reading.formats.files import File
from gatviz.reading.tables import Array

_PARTS = ("data", "indices", "indptr", "row", "col", "shape", "format", "_is_array")


def read_arrays(file: File) -> list[Array]:
    stem = PurePosixPath(file.name).stem
    try:
        if not file.content.startswith(b"PK"):
            return [Array(file.name, stem, _values(file.name, io.BytesIO(file.content)))]
        members = {}
        with zipfile.ZipFile(io.BytesIO(file.content)) as packed:
            for name in packed.namelist():
                with packed.open(name) as stream:
                    members[PurePosixPath(name).stem] = _values(f"{file.name}: {name}", stream)
        matrices = _take_sparse(file, members)
    except InputError:
        raise
    except DAMAGE as error:
        raise file.error(f"is damaged: {quoted(str(error))}. Save it again.") from error
    found = members | matrices
    if found.keys() in ({""}, {"arr_0"}):  # scipy's save_npz and a bare savez give no name
        return [Array(file.name, stem, *found.values())]
    return [Array(f"{file.name}: {name}", name, values) for name, values in found.items()]


def _values(name: str, stream: IO[bytes]) -> np.ndarray | None:
    """Return the array, or None if it holds Python objects. Its size is checked beforehand."""
    shape, dtype = array_header(stream)
    if dtype.hasobject:
        return None
    check_count(name, math.prod(shape), MAX_CELLS, "cells")
    stream.seek(0)
    return npy.read_array(stream, allow_pickle=False)


def _take_sparse(file: File, members: dict[str, np.ndarray | None]) -> dict[str, sparse.sparray]:
    """Remove the parts of each sparse matrix from `members`, and return the matrices by name.

    For example, adj_data, adj_indices, adj_indptr and adj_shape become the matrix adj.
    """
    matrices = {}
    for prefix in [name.removesuffix("shape") for name in members if name.endswith("shape")]:
        parts = {x: each for x in _PARTS if (each := members.get(prefix + x)) is not None}
        if not (parts.keys() >= {"indices", "indptr"} or parts.keys() >= {"row", "col"}):
            continue
        for part in parts:
            del members[prefix + part]
        matrices[re.sub(r"[._]$", "", prefix)] = _sparse(file, parts)
    return matrices


def _sparse(file: File, parts: dict[str, np.ndarray]) -> sparse.sparray:
    shape = tuple(parts["shape"].tolist())
    check_count(file.name, max(shape), MAX_FEATURES, "rows or columns in a matrix")
    ones = np.ones(len(parts["row"] if "row" in parts else parts["indices"]))
    values = parts.get("data", ones).astype(float, casting="same_kind")
    if "row" in parts:
        return sparse.coo_array((values, (parts["row"], parts["col"])), shape).tocsr()
    layout = parts.get("format", np.array("csr")).astype(str).item()
    build = {"csr": sparse.csr_array, "csc": sparse.csc_array}.get(layout)
    if build is None:
        raise file.error(f"has a {quoted(layout)} matrix. Save it as CSR.")
    matrix = build((values, parts["indices"], parts["indptr"]), shape)
    matrix.check_format(full_check=True)
    return matrix.tocsr()
