"""The raw files of an OGB node-property data set: arrays as CSV, with no header and no ids."""

import io
import re
from collections.abc import Collection

import numpy as np
import pandas as pd

from gatviz.data.reading.files import MAX_CELLS, File, check_count
from gatviz.data.reading.formats.arrays import Array
from gatviz.errors import InputError, quoted

_ARRAYS = ("edge", "node-feat", "node-label", "train", "valid", "test")


def is_ogb(files: Collection[File]) -> bool:
    """Its names are common ones, so some file must also be a bare column of numbers."""
    marks = ("num-node-list.csv", "node-label.csv", "graph-label.csv")
    return any(x.name in marks and re.match(rb"(?:-?[\d.]+|nan)\r?\n", x.content) for x in files)


def read_ogb(files: Collection[File]) -> tuple[list[Array], list[File]]:
    """The arrays, and the files that hold none of them."""
    for file in files:
        is_many = file.name == "num-node-list.csv" and len(file.content.split()) > 1
        if is_many or file.name == "triplet-type-list.csv":
            raise InputError(
                f"{quoted(file.name)} belongs to an OGB data set of many graphs or of several "
                "kinds of node. gatviz reads one graph with one kind of node."
            )
    arrays, others = [], []
    for file in files:
        if (name := file.name.removesuffix(".csv")) in _ARRAYS:
            arrays.append(Array(file.name, name, _numbers(file)))
        else:
            others.append(file)
    return arrays, others


def _numbers(file: File) -> np.ndarray:
    check_count(file.name, file.content.count(b",") + file.content.count(b"\n"), MAX_CELLS, "cells")
    try:  # an empty line is an unknown label, and keeps its place
        frame = pd.read_csv(
            io.BytesIO(file.content.rstrip(b"\r\n")), header=None, skip_blank_lines=False
        )
        return frame.apply(pd.to_numeric).to_numpy()
    except ValueError as error:
        raise InputError(
            f"{quoted(file.name)} is not the plain table of numbers that OGB's raw files are: "
            f"{quoted(str(error))}. Download it again."
        ) from error
