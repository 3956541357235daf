"""Finds the column of an edge table that holds the weights."""

import numpy as np

from gatviz.errors import InputError, quoted
from gatviz.reading import headings
from gatviz.reading.tables import Column, EdgeList, ends_of, listed
from gatviz.reading.values import weights_in


def with_weights(edges: EdgeList) -> EdgeList:
    """Return the edges with their weights, and with notes of the columns that are ignored."""
    table = edges.table
    others = [x for x in table.columns[table.has_row_numbers :] if x not in edges.ends]
    if not others:
        return edges
    read = {x: weights_in(x.table.cells[:, x.number]) for x in others}
    numbers = {x: each for x, each in read.items() if _may_be_weight(x, each)}
    named = [x for x in others if "weight" in x.key]
    named = named or [x for x in others if x.key in headings.EDGE_WEIGHT]
    likely = named or (x for x in numbers if _acts_as_weight(x, numbers[x], edges))
    weight = next((column for column in likely if column in numbers), None)
    notes = [f"Taken as source and target in {quoted(table.file)}: {listed(edges.ends)}."]
    if ignored := [column for column in others if column != weight]:
        # Any numbers that differ, such as a count of calls, may be what the user calls weights.
        what = "Edge weights and other edge" if numbers and not weight else "Other edge"
        notes.append(f"{what} columns are ignored: {listed(ignored)}.")
    edges = edges._replace(table=table.with_notes(*notes))
    return edges._replace(weights=numbers[weight], weights_name=weight.name) if weight else edges


def _may_be_weight(column: Column, numbers: np.ndarray) -> bool:
    """Whether the column has numbers that differ or are not positive, and is not an id."""
    distinct = np.unique(numbers[~np.isnan(numbers)])
    is_informative = len(distinct) > 1 or (distinct <= 0).any()
    return bool(is_informative) and not headings.is_identifier(column.name)


def _acts_as_weight(column: Column, numbers: np.ndarray, edges: EdgeList) -> bool:
    """Whether a column that is not named as a weight seems to say with 0 that there is no edge."""
    table = column.table
    if not (numbers <= 0).any():
        return False
    nodes, is_loop = len(ends_of([edges])), (edges.ends[0].text == edges.ends[1].text).to_numpy()
    has_every_pair = nodes > 3 and 2 * (~is_loop).sum() >= nodes * (nodes - 1)
    if has_every_pair and (numbers[~is_loop] <= 0).sum() > 1:
        pairs = np.sort(table.cells[:, [edges.source, edges.target]][~is_loop], axis=1)
        if 2 * len(set(map(tuple, pairs))) == nodes * (nodes - 1):
            return True
    # Without a header, the third column is the weight by custom, but it may be a time or a type.
    is_time = (np.diff(numbers) >= 0).all() and len(np.unique(numbers)) > 2
    if table.header or column.number != 2 or is_time:
        return False
    if (numbers < 0).any() or (numbers % 1 > 0).any():
        return True
    if (numbers == 0).sum() == 1:  # as in a column that counts the edges from 0
        return False
    raise InputError(
        f"{table.place(int((numbers == 0).argmax()))} has 0 in its third column. As a weight, that "
        "means no edge, but the column may be a type or a time. Give the table a header, such as "
        "source,target,weight or source,target,type."
    )
