"""Columns of numbers that say nothing of a node itself, and so are no features unless chosen."""

from gatviz.data.reading import words
from gatviz.data.reading.tables import Column
from gatviz.data.reading.values import MOSTLY_DISTINCT

_GEPHI_ONLY = {
    "timeset", "modularityclass", "closnesscentrality", "harmonicclosnesscentrality",
    "betweenesscentrality", "pageranks", "componentnumber", "strongcompnum", "statinfclass",
}  # fmt: skip
_GEPHI = _GEPHI_ONLY | {
    "degree", "indegree", "outdegree", "weighteddegree", "weightedindegree", "weightedoutdegree",
    "eccentricity", "authority", "hub", "pagerank", "eigencentrality", "eigenvectorcentrality",
    "closenesscentrality", "harmonicclosenesscentrality", "betweennesscentrality", "clustering",
    "clusteringcoefficient", "triangles", "numberoftriangles", "componentid",
    "stronglyconnectedid", "inferredclass",
}  # fmt: skip
_PLACE = {"x", "y", "z", "size", "color"}
_D3 = {"x", "y", "vx", "vy", "fx", "fy", "index"}


def is_identifier(column: Column) -> bool:
    """Named as one, and holding whole numbers that seldom repeat."""
    if not (words.is_like_id(column.name) or words.is_outside_id(column.key)):
        return False
    filled = (text := column.text)[text != ""]
    is_distinct = filled.nunique() > MOSTLY_DISTINCT * len(filled)
    return bool(is_distinct and filled.str.fullmatch(r"-?\d+(\.0+)?|[\d.]+[eE]\+\d+").all())


def is_from_a_drawing(column: Column) -> bool:
    """Names such as degree and x count only in a table that bears the tool's own marks."""
    if column.key not in _GEPHI | _PLACE | _D3:
        return False
    keys = set(column.table.keys)
    if keys >= {"vx", "vy", "index"}:
        return column.key in _D3
    if keys & _GEPHI_ONLY:
        return column.key in _GEPHI or (column.key in _PLACE and keys >= {"x", "y"})
    return False
