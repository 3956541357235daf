"""Which column of a node table holds the ids that the edges name."""

from collections.abc import Sequence

import pandas as pd

from gatviz.data.reading import words
from gatviz.data.reading.tables import Column, Table, listed
from gatviz.data.reading.values import repeats
from gatviz.errors import quoted


def id_column(table: Table, given: str | None, wanted: pd.Index, notes: list[str]) -> Column:
    """The chosen one; else the likely one, unless the `wanted` ids show that to be wrong."""
    if found := table.find({words.key(given or "")} - {""}):
        return Column(table, found[0])
    likely = _likely(table, wanted)
    held = _held(likely, wanted)
    others = [
        Column(table, n)
        for n, (name, key) in enumerate(zip(table.columns, table.keys, strict=True))
        if words.is_like_id(name) or key in words.ID or words.is_outside_id(key)
        or (2 * held < len(wanted) and key in words.NAME | words.LABEL)
    ]  # fmt: skip
    if 2 * held >= len(wanted):  # row numbers hold small ids by chance
        others = [x for x in others if x.key not in words.ROW_NUMBER]
    rivals = {x: _held(x, wanted) for x in others if x != likely and x.text.is_unique}
    best = max(rivals, key=lambda column: rivals[column], default=None)
    if best is None or len(wanted) == 0:
        return likely
    if held < rivals[best] == len(wanted) or 2 * held < len(wanted) <= 2 * rivals[best]:
        notes.append(
            f"In {quoted(table.file)} the edges fit {quoted(best.name)}, not {quoted(likely.name)}."
        )
        return best
    if ties := [x for x in rivals if rivals[x] == len(wanted) and not x.text.equals(likely.text)]:
        notes.append(
            f"Warning: the edges fit {listed(ties)} as well as {quoted(likely.name)}. If they "
            "mean another column, choose it as the id."
        )
    return likely


def strays(ids: Sequence[Column], wanted: pd.Index) -> list[Table]:
    """Tables about something else: no edge names their ids, nor does a table that edges fit."""
    linked = [x for x in ids if x.table.is_positional or _held(x, wanted)]
    if not linked or len(linked) == len(ids):
        return []
    known = pd.concat([column.text for column in linked])
    return [x.table for x in ids if x not in linked and not x.text.isin(known).any()]


def _likely(table: Table, wanted: pd.Index) -> Column:
    """By its name, or else by its place."""
    if found := table.find({"id"}) or table.find(words.ID):
        return Column(table, found[0])
    first = Column(table, 0)
    likely = [Column(table, n) for n, name in enumerate(table.columns) if words.is_like_id(name)]
    likely = [*likely, Column(table, 1), first] if table.has_row_numbers else [first, *likely]
    return max(
        (x for x in likely if x == first or not repeats(x) or x.text.is_unique),
        key=lambda column: _held(column, wanted),
    )


def _held(column: Column, wanted: pd.Index) -> int:
    """How many of the wanted ids it holds, in any letter case."""
    distinct = pd.Index(column.text.str.lower()).unique()
    return int((distinct.get_indexer(wanted.str.lower()) >= 0).sum())
