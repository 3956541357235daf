"""Which column of a node table holds the ids that the edges name."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from gatviz.data.doubts import Doubt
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
        doubt = (
            f"The edges fit {listed(ties)} as well as {quoted(likely.name)}. If they mean another "
            "column, choose it as the id."
        )
        notes.append(Doubt(doubt))
    return likely


def strays(ids: Sequence[Column], wanted: pd.Index) -> list[Table]:
    """Tables about something else: no edge names their ids, nor does a table that edges fit."""
    linked = [x for x in ids if x.table.is_positional or _held(x, wanted)]
    if not linked or len(linked) == len(ids):
        return []
    known = pd.Index(pd.concat([column.text for column in linked]))
    return [x.table for x in ids if not (x in linked or x.table.is_list or _held(x, known))]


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
    """How many of the wanted ids it holds, however they are spelt."""
    distinct = pd.Index(_plain(column.text)).unique()
    return int((distinct.get_indexer(pd.Index(_plain(pd.Series(wanted)))) >= 0).sum())


def loose_rows(ids: pd.Index, text: pd.Series) -> np.ndarray:
    """The row of the one id that each text spells in another way, or -1."""
    rows = pd.Series(np.arange(len(ids)), _plain(pd.Series(ids)))
    rows = rows[~rows.index.duplicated(keep=False)]
    return _plain(text).map(rows).fillna(-1).to_numpy(np.int64)


def respelt(column: Column, ids: pd.Index) -> pd.Series:
    """Its ids, in the spelling of `ids` if it has none of those as they are."""
    text = column.text
    if (ids.get_indexer(pd.Index(text)) >= 0).any():
        return text
    rows = loose_rows(ids, text)
    return text.mask(rows >= 0, ids.to_numpy(object)[rows])


def _plain(text: pd.Series) -> pd.Series:
    """In lower case, and 7 for 7.0 or 7.000e+00, as pandas and numpy save it beside a fraction."""
    text = text.astype(str).str.normalize("NFKC").str.casefold()
    is_float = text.str.fullmatch(r"[0-9]{1,15}\.0+|[0-9](\.[0-9]+)?e\+(0[0-9]|1[0-4])")
    return text.mask(is_float, text[is_float].map(lambda each: f"{float(each):.15g}"))
