"""Reads a column of text as ids, classes, a split or numbers."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

import numpy as np
import pandas as pd

from gatviz.data.masks import PART_WORDS
from gatviz.data.splits import NONE
from gatviz.reading import headings
from gatviz.reading.tables import Column, Table

MOSTLY_DISTINCT = 0.7  # a column with a larger share of distinct values holds names, not classes
LARGEST = np.finfo(np.float32).max
UNKNOWN = {
    "", "?", "-", "nan", "n/a", "#n/a", "<na>", "null", "unknown", "(unknown)", "unlabelled",
    "unlabeled",
}  # fmt: skip
PARTS = dict.fromkeys(("", "none", "unused", "na", "nan"), NONE) | PART_WORDS
_TRUTHS = {"true": "1", "false": "0", "yes": "1", "no": "0"}
_CURRENCIES = "$€£¥₹"
_UNIT = f"[ \u00a0\u202f]?[%{_CURRENCIES}][ \u00a0\u202f]?"  # as a spreadsheet writes it
_GAP = "[ '\u00a0\u202f]"
_THOUSANDS = rf"(?<=\d){_GAP}(?=\d{{3}})"  # the gap in 1 234
_GROUPED = r"[-+]?[1-9]\d{{0,2}}(?:\{0}\d{{3}})+"  # 1,234 or 1.234: thousands or a fraction?


def _per_value(text: pd.Series, read: Callable[[pd.Series], pd.Series]) -> pd.Series:
    """Return `read(text)`, but read each distinct value only once."""
    codes, distinct = pd.factorize(text)
    return read(pd.Series(distinct)).take(codes).set_axis(text.index)


def _where(text: pd.Series, pattern: str, change: Callable[[pd.Series], pd.Series]) -> pd.Series:
    """Apply a slow change to just the cells that match the pattern, which usually are few."""
    is_found = text.str.contains(pattern)
    return text.mask(is_found, change(text[is_found])) if is_found.any() else text


def _casefold(text: pd.Series) -> pd.Series:
    """Return the text in lower case, with one form for characters that mean the same."""
    text = _where(text, r"[^\x00-\x7f]", lambda x: x.str.normalize("NFKC").str.casefold())
    return text.str.lower()


def _as_integers(text: pd.Series) -> pd.Series:
    return text.map(lambda each: f"{float(each):.15g}")


def repeats(column: Column) -> bool:
    """Whether the column's values repeat as classes do, rather than differ as names do."""
    filled = column.filled
    return 0 < filled.nunique() <= max(MOSTLY_DISTINCT * len(filled), 2)


def normalize_ids(ids: pd.Series | pd.Index) -> pd.Index:
    """Return the ids in lower case, with 7 in place of 7.0 or 7.000e+00.

    pandas and numpy save a whole number in those forms when it stands beside a fraction.
    """
    floats = r"^(?:[0-9]{1,15}\.0+|[0-9](?:\.[0-9]+)?e\+(?:0[0-9]|1[0-4]))$"
    return pd.Index(_where(_casefold(pd.Series(ids, dtype=str)), floats, _as_integers))


def fuzzy_rows(ids: pd.Index, text: pd.Series) -> np.ndarray:
    """Return for each text the row of the one id that equals it once normalized, or -1."""
    plain = normalize_ids(ids)
    rows = np.flatnonzero(~plain.duplicated(keep=False))
    return np.append(rows, -1)[plain[rows].get_indexer(normalize_ids(text))]


def counts_from(ids: Iterable[str]) -> int | None:
    """Return 0 or 1 if the ids are just the row numbers, counted from there, and else None."""
    distinct = set(ids)
    first = 0 if "0" in distinct else 1
    return first if all(str(first + n) in distinct for n in range(len(distinct))) else None


def class_cells(column: Column) -> pd.Series:
    """Return each row's class. If a cell lists several classes, the first is taken."""
    separator = column.table.separator
    return column.text.str.split(separator).str[0].str.strip() if separator else column.text


def class_keys(cells: pd.Series) -> pd.Series:
    """Return keys that are equal for one class, whatever its case, spacing or full stop."""
    text = _casefold(_whole_numbers(cells))
    return text.str.replace(r"\s+", " ", regex=True).str.replace(r"(?<=[a-z])\.$", "", regex=True)


def classes_in(column: Column, unlabelled: Sequence[str]) -> tuple[list[str], np.ndarray]:
    """Return the class names, each in its commonest spelling, and [rows] labels."""
    codes, distinct = pd.factorize(class_cells(column))
    cells = pd.Series(distinct)
    keys = class_keys(cells)
    spellings = Counter[tuple[str, str]]()
    for key, name, count in zip(keys, _whole_numbers(cells), np.bincount(codes), strict=True):
        spellings[key, name] += count
    names = dict(pair for pair, _ in reversed(spellings.most_common()))
    blank = set(class_keys(pd.Series(["", *unlabelled])))
    order = [key for key in names if key not in blank]
    order.sort(key=lambda name: re.sub(r"\d+", lambda n: n[0].zfill(12), name))
    labels = pd.Index(order).get_indexer(pd.Index(keys))  # -1, for no class, is UNLABELLED
    return [names[key] for key in order], labels[codes]


def _whole_numbers(cells: pd.Series) -> pd.Series:
    """Return the cells with 3 in place of 3.0, 3,0 or 3.000e+00."""
    text = cells.str.replace(r"^(-?\d+)[.,]0+$", r"\1", regex=True)
    # The exponent is how numpy's savetxt writes a class.
    return _where(text, r"^-?[0-9](?:\.[0-9]+)?[eE]\+0[0-9]$", _as_integers)


def parts_in(column: Column) -> np.ndarray:
    """Return [rows] split codes from a column that says train, val or test."""
    parts = _per_value(column.text, lambda x: x.map(headings.key).map(PARTS))
    column.refuse(parts.isna(), "is not train, val, test or empty.")
    return parts.to_numpy(np.int8)


def flags_in(column: Column) -> pd.Series:
    """Return [rows] with 1 for true, 0 for false or empty, and NaN for anything else."""
    words = _TRUTHS | {"": "0"}
    flags = _per_value(column.text, lambda x: pd.to_numeric(x.str.lower().replace(words), "coerce"))
    return flags.where(flags.isin([0, 1]))


def mask_in(column: Column, ids: Column) -> np.ndarray | None:
    """Return the column as masks [rows, S] for S splits, or None if it is not a mask."""
    if vectors := column.table.vectors.get(column.number):
        is_mask = isinstance(vectors.matrix, np.ndarray) and np.isin(vectors.matrix, (0, 1)).all()
        return np.asarray(vectors.matrix, bool) if is_mask else None
    if re.search("idx|index|indices|ids|nodes", column.key):
        # A list of ids, which leaves the rest of its column empty. pandas then writes 7 as 7.0.
        known, listed = ids.text, column.filled
        listed = listed.where(listed.isin(known), listed.str.removesuffix(".0"))
        if listed.is_unique and len(listed) < len(known) and listed.isin(known).all():
            return known.isin(listed).to_numpy()[:, None]
    flags = flags_in(column)
    return flags.to_numpy(bool)[:, None] if flags.notna().all() else None


def numbers_in(column: Column, has_decimal_commas: bool) -> np.ndarray | None:
    """Return [rows] numbers, with NaN for a missing value, or None if the column is text."""
    if not has_decimal_commas:
        cells = column.table.cells[:, column.number]
        with suppress(ValueError):
            return _finite(column, np.where(cells.astype(bool), cells, "nan").astype(float))
    text = column.text.str.lower().str.replace("−", "-").replace(_TRUTHS)
    text = _where(text, f"[0-9]{_GAP}[0-9]", lambda x: x.str.replace(_THOUSANDS, "", regex=True))
    is_percent, is_money = text.str.endswith("%"), text.str.contains(f"[{_CURRENCIES}]")
    if text[is_money].str.replace(f"[^{_CURRENCIES}]", "", regex=True).nunique() > 1:
        return None  # sums in several currencies cannot be compared
    # Money has no three decimal places, so 87.027 € is in thousands. Fuel may cost $3.459.
    is_euro_grouped = text.str.fullmatch(_GROUPED.format(".") + _UNIT) & is_money
    text = without_units(text)
    grouping, point = ".," if has_decimal_commas or is_euro_grouped.any() else ",."
    is_grouped = text.str.fullmatch(_GROUPED.format(grouping) + r"(?:[.,]\d+)?")
    if not text.str.contains(point, regex=False).any() and not is_money.any():
        hint = "Save the numbers with a decimal point and without thousands separators."
        is_doubtful = is_grouped & (text.str.count("[.,]") == 1)
        column.refuse(is_doubtful, f"could be read in two ways. {hint}")
    text = text.mask(is_grouped, text.str.replace(grouping, "")).str.replace(",", ".")
    numbers = pd.to_numeric(text, errors="coerce")
    is_text = numbers.isna() & ~text.isin([*UNKNOWN, "na", "none"])
    if is_text.sum() > numbers.notna().sum():
        return None
    column.refuse(is_text, "is not a number, as the others are. Mend it, or choose the features.")
    return _finite(column, numbers.to_numpy(float) / np.where(is_percent, 100, 1))


def without_units(text: pd.Series) -> pd.Series:
    """Return the cells with 14% as 14, and -$87 or ($87) as -87."""
    if not text.str.contains(f"[%{_CURRENCIES}]").any():
        return text
    text = text.str.replace(rf"^\([{_CURRENCIES}] ?(\d[\d.,]*)\)$", r"-\1", regex=True)
    text = text.str.replace(rf"^([-+]?){_UNIT}([-+]?\.?\d)", r"\1\2", regex=True)
    return text.str.replace(rf"(\d){_UNIT}$", r"\1", regex=True)


def weights_in(cells: Sequence[str] | np.ndarray, zeros: Sequence[str] = ()) -> np.ndarray:
    """Return [rows] numbers, with NaN for anything else. Only their sign must be exact."""
    codes, distinct = pd.factorize(np.asarray(cells, object))
    text = pd.Series(distinct, dtype=str).str.strip().str.lower()
    text = text.replace(_TRUTHS | dict.fromkeys(zeros, "0"))
    text = without_units(text.str.replace("−", "-")).str.replace(",", ".")
    return pd.to_numeric(text, errors="coerce").to_numpy(float)[codes]


def uses_decimal_commas(table: Table) -> bool:
    """Whether some number in the table must have a decimal comma, as 0,25 and 1.234,5 must."""
    cells = table.cells[:: 1 + table.cells.size // 200_000].ravel()
    sample = pd.Series([cell for cell in cells if "," in cell], dtype=str)
    sample = without_units(sample.str.strip().str.replace("−", "-"))
    has_comma = sample.str.fullmatch(r"[-+]?\d[\d.]*,\d+(?:[eE][-+]?\d+)?")
    return bool((has_comma & ~sample.str.fullmatch(_GROUPED.format(","))).any())


def _finite(column: Column, numbers: np.ndarray) -> np.ndarray:
    column.refuse(abs(numbers) > LARGEST, "is too large for a feature.")
    return numbers
