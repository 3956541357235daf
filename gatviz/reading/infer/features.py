"""Decides which columns become features, and whether as numbers, vectors, categories or words."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from gatviz.data.vocabulary import UNSPACED
from gatviz.errors import quoted
from gatviz.reading import headings
from gatviz.reading.schema import ColumnFinder, DataChoice, Feature, Roles
from gatviz.reading.tables import Column, Vectors, listed
from gatviz.reading.values import LARGEST, MOSTLY_DISTINCT, numbers_in, repeats, uses_decimal_commas
from gatviz.reading.vectors import holds_vectors, vectors_in

PROSE_WORDS = 6  # a column with this many words in its average cell is prose
PROSE_SAMPLE = 2000  # that average is taken over at most this many cells
_PROSE = "as prose, which gives words if chosen as text"
_GEPHI_MARKS = {
    "timeset", "modularityclass", "closnesscentrality", "harmonicclosnesscentrality",
    "betweenesscentrality", "pageranks", "componentnumber", "strongcompnum", "statinfclass",
}  # fmt: skip
_GEPHI = _GEPHI_MARKS | {
    "degree", "indegree", "outdegree", "weighteddegree", "weightedindegree", "weightedoutdegree",
    "eccentricity", "authority", "hub", "pagerank", "eigencentrality", "eigenvectorcentrality",
    "closenesscentrality", "harmonicclosenesscentrality", "betweennesscentrality", "clustering",
    "clusteringcoefficient", "triangles", "numberoftriangles", "componentid",
    "stronglyconnectedid", "inferredclass",
}  # fmt: skip
_PLACE = {"x", "y", "z", "size", "color"}
_RGB = {"r", "g", "b"}
_D3 = {"x", "y", "vx", "vy", "fx", "fy", "index"}
_CYTOSCAPE = {"suid", "selected"}


class FoundFeatures(NamedTuple):
    numeric: Sequence[Feature] = ()
    text: Sequence[Column] = ()  # the columns whose words become features
    notes: Sequence[str] = ()

    @property
    def columns(self) -> list[Column]:
        return [*self.text, *(each.column for each in self.numeric)]


def find_features(ids: Sequence[Column], roles: Roles, choice: DataChoice) -> FoundFeatures:
    """Read each column of `roles.rest` as numbers or as text, or note why it is left out."""
    finder = ColumnFinder(column.table for column in ids)
    text = list(dict.fromkeys(finder[name] for name in choice.text or ()))
    were_chosen = choice.features is not None
    commas = {table: uses_decimal_commas(table) for table in {x.table for x in roles.rest}}
    numeric, left_out = [], defaultdict(list)
    notes: list[str] = []
    for column in [x for x in roles.rest if x not in text]:
        found = _read(column, were_chosen, commas[column.table], notes)
        if isinstance(found, Vectors):
            numeric.append(Feature(column, found))
        else:
            left_out[found].append(column)

    prose = left_out[_PROSE]
    if were_chosen:
        text += prose
    elif choice.text is None:
        text = [column for column in prose if column.key in headings.ABSTRACT or not numeric]
        if text and roles.name and roles.name.key == "title":
            text.insert(0, roles.name)
        text += [x for x in finder.columns if x.number in x.table.declared.get("text", ())]
    left_out[_PROSE] = [column for column in prose if column not in text]
    notes += [f"Left out, {why}: {listed(x)}." for why, x in left_out.items() if x]
    return FoundFeatures(numeric, text, notes)


def is_tool_metadata(column: Column) -> bool:
    """Whether the column holds a position or statistic that a tool such as Gephi added.

    A name such as degree or x counts only if the table's other columns show that tool.
    """
    if column.key not in _GEPHI | _PLACE | _RGB | _D3 | _CYTOSCAPE:
        return False
    keys = set(column.table.keys)
    if column.key in _CYTOSCAPE:
        return not keys.isdisjoint({"suid", "sharedname"})
    if keys >= _RGB and column.table.unit == "node" and column.key in _RGB | _PLACE - {"color"}:
        return True  # as Gephi writes them into a graph file
    if column.key in _RGB:
        return False
    if keys >= {"vx", "vy", "index"}:
        return column.key in _D3
    if keys & _GEPHI_MARKS:
        return column.key in _GEPHI or (column.key in _PLACE and keys >= {"x", "y"})
    has_weights = any(re.fullmatch("(weight|score)<.*>", name) for name in column.table.names)
    is_vosviewer = has_weights or keys >= {"id", "label", "x", "y", "cluster"}
    return is_vosviewer and column.key in ("x", "y")


def _read(column: Column, is_chosen: bool, has_commas: bool, notes: list[str]) -> Vectors | str:
    """Return the column's numbers, or the reason why it is not read as numbers."""
    if not is_chosen and _is_identifier(column):
        return "as identifiers"
    if not is_chosen and is_tool_metadata(column):
        return "as a drawing tool's layout and statistics"
    if holds_vectors(column, is_chosen):
        vectors = vectors_in(column, is_chosen, notes)
        return _single_precision(column, vectors) if vectors else "as lists of unequal length"
    numbers = numbers_in(column, has_commas)
    if numbers is not None and not np.isnan(numbers).all():
        return Vectors(numbers[:, None], [column.name])
    if numbers is None and _is_prose(column):
        return _PROSE
    return _one_hot(column) if numbers is None and is_chosen else "as text or empty"


def _is_identifier(column: Column) -> bool:
    """Whether the column is named as an id or a label, and has whole numbers that seldom repeat."""
    if not (headings.is_identifier(column.name) or column.key in headings.LABEL):
        return False
    filled = column.filled
    is_distinct = filled.nunique() > MOSTLY_DISTINCT * len(filled)
    return bool(is_distinct and filled.str.fullmatch(r"-?\d+(\.0+)?|[\d.]+[eE]\+\d+").all())


def _is_prose(column: Column) -> bool:
    """Whether the column is an abstract, or holds texts of several words that seldom repeat."""
    # In a script without spaces, a word has about two characters.
    sample = (filled := column.filled).iloc[:: 1 + len(filled) // PROSE_SAMPLE]
    is_long = sample.str.count(rf"\s\S|{UNSPACED}{{2}}").mean() + 1 >= PROSE_WORDS
    return column.key in headings.ABSTRACT or (is_long and not repeats(column))


def _one_hot(column: Column) -> Vectors:
    codes = pd.factorize(column.text.str.casefold(), sort=True)[0]
    first = np.unique(codes, return_index=True)[1]
    matrix = sparse.csr_array((np.ones(len(codes)), (np.arange(len(codes)), codes)))
    return Vectors(matrix, [f"{column.name}={value}" for value in column.text.iloc[first]])


def _single_precision(column: Column, vectors: Vectors) -> Vectors:
    """Return the vectors as float32, and refuse any value that is too large for that."""
    matrix = vectors.matrix
    values = matrix[~np.isnan(matrix)] if isinstance(matrix, np.ndarray) else matrix.data
    is_unfit = ~(abs(values) <= LARGEST)
    if is_unfit.any():
        raise column.table.error(
            f"has {values[is_unfit][0]} under {quoted(column.name)}, "
            "which cannot be a feature. Replace it with a finite number."
        )
    return vectors._replace(matrix=matrix.astype("f4"))
