"""Reads the raw files of an OGB node-property data set: CSV arrays without header or ids."""

import io
import re
from collections.abc import Collection

import numpy as np
import pandas as pd

from gatviz.data.limits import MAX_CELLS, check_count
from gatviz.errors import quoted
from gatviz.reading.formats.files import File
from gatviz.reading.tables import Array

_ARRAYS = ("edge", "node-feat", "node-label", "train", "valid", "test")
_BARE_NUMBER = re.compile(rb'"?(?:-?[\d.]+(?:e[-+]?\d+)?|nan)"?,?[\r\n]', re.IGNORECASE)


def is_ogb(files: Collection[File]) -> bool:
    """Whether the files are OGB's. Its names are common, so one file must also be bare numbers."""
    marks = [x for x in files if _name(x) in ("num-node-list", "node-label", "graph-label")]
    return any(_BARE_NUMBER.match(x.content) for x in marks)


def read_ogb(files: Collection[File]) -> tuple[list[Array], list[File]]:
    """Return the arrays, and the files that were not read."""
    for file in files:
        is_many = _name(file) == "num-node-list" and len(file.content.split()) > 1
        if is_many or _name(file) == "triplet-type-list":
            raise file.error(
                "belongs to an OGB data set of many graphs or of several kinds of node. "
                "gatviz reads one graph with one kind of node."
            )
    arrays, others = [], []
    for file in files:
        if (name := _name(file)) in _ARRAYS:
            arrays.append(Array(file.name, name, _numbers(file)))
        else:
            others.append(file)
    return arrays, others


def _name(file: File) -> str:
    return file.name.lower().removesuffix(".csv")


def _numbers(file: File) -> np.ndarray:
    separator = next((each for each in (b"\t", b";") if each in file.content), b",")
    cells = file.content.count(separator) + file.content.count(b"\n")
    check_count(file.name, cells, MAX_CELLS, "cells")
    try:
        frame = pd.read_csv(
            io.BytesIO(file.content.rstrip()),
            sep=separator.decode(),
            header=None,
            skip_blank_lines=False,
            skipinitialspace=True,
        ).dropna(axis="columns", how="all")
        if _name(file) != "node-label":  # where an empty line is an unknown class
            frame = frame.dropna(how="all")
        return frame.apply(pd.to_numeric).to_numpy()
    except ValueError as error:
        raise file.error(
            f"is not the plain table of numbers that OGB's raw files are: "
            f"{quoted(str(error))}. Download it again."
        ) from error
