"""Know rows by what their cells say, so that they are found again after others have been added.

Any number of rows is looked for in one pass over the table.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from core.arrays import Ints
from core.setup import MarkKind, RowKey, RowMark
from core.table.column import Column, Use
from core.table.grouping import sort_order
from core.table.labels import keys_of
from core.table.selecting import label_columns, quantities
from core.table.table import Table

Said = tuple[tuple[str, str], ...]  # as in a RowKey
_MOST_FIGURES = 2
_LONG_RUN = 100  # neighbouring rows, which are kept as one mark


def keys_of_rows(table: Table, rows: Ints, by_figures_too: bool) -> list[RowKey]:
    """Figures tell apart rows with the same labels, but are no use for a total, which changes."""
    labels = [each for each in label_columns(table.columns) if each.use is not Use.REMARK]
    said = _said_in(labels, rows)
    alike = _rows_saying(table, said)
    if by_figures_too and any(len(each) > 1 for each in alike):
        figures = _said_in(quantities(table.columns)[:_MOST_FIGURES], rows)
        said = [
            own + more if len(twins) > 1 else own
            for own, more, twins in zip(said, figures, alike, strict=True)
        ]
        alike = _rows_saying(table, said)
    keys = []
    for row, cells, twins in zip(rows.tolist(), said, alike, strict=True):
        nth = bisect_left(twins, row)
        keys.append(RowKey(cells, -1 if 0 < nth == len(twins) - 1 and not by_figures_too else nth))
    return keys


def rows_with_keys(table: Table, keys: Sequence[RowKey]) -> list[int | None]:
    alike = _rows_saying(table, [key.cells for key in keys])
    return [
        int(twins[key.nth]) if -len(twins) <= key.nth < len(twins) else None
        for key, twins in zip(keys, alike, strict=True)
    ]


def row_numbered(table: Table, number: int) -> int | None:
    """In a table whose rows are still in the sheet's order."""
    row = int(np.searchsorted(table.row_numbers, number))
    return row if row < len(table) and table.row_numbers[row] == number else None


def runs_to_mark(rows: Ints) -> tuple[Ints, Ints]:
    """The first and last row of each mark that these ascending rows need."""
    starts = np.flatnonzero(np.diff(rows, prepend=-2) > 1)
    lengths = np.diff(starts, append=len(rows))
    alone = np.repeat(lengths < _LONG_RUN, lengths)
    firsts, lasts = alone.copy(), alone.copy()
    firsts[starts] = lasts[starts + lengths - 1] = True
    return rows[firsts], rows[lasts]


def marks_for(table: Table, rows: Ints, kind: MarkKind) -> list[RowMark]:
    firsts, lasts = runs_to_mark(rows)
    ends = np.union1d(firsts, lasts)
    keys = dict(zip(ends.tolist(), keys_of_rows(table, ends, kind == "left out"), strict=True))
    return [
        RowMark(kind, keys[first], was_last=kind == "total" and first == len(table) - 1)
        if first == last
        else RowMark(kind, keys[first], through=keys[last], length=last - first + 1)
        for first, last in zip(firsts.tolist(), lasts.tolist(), strict=True)
    ]


def marked_by_key(table: Table, mark: RowMark) -> RowMark:
    """A mark that goes by the row's number becomes one that goes by its cells."""
    if mark.key is not None or (row := row_numbered(table, mark.number or 0)) is None:
        return mark
    return marks_for(table, np.array([row]), mark.kind)[0]


def rows_marked(table: Table, marks: Sequence[RowMark]) -> list[range]:
    """For each mark, its rows. A run whose ends are no longer as far apart has none."""
    keys = [key for mark in marks for key in (mark.key, mark.through) if key is not None]
    found, runs = iter(rows_with_keys(table, keys)), []
    for mark in marks:
        first = row_numbered(table, mark.number or 0) if mark.key is None else next(found)
        last = first if mark.through is None else next(found)
        if first is None or last is None or last - first + 1 != mark.length:
            runs.append(range(0))
        else:
            runs.append(range(first, last + 1))
    return runs


def _said_in(columns: Sequence[Column], rows: Ints) -> list[Said]:
    cells = [[(column.name, text) for text in _texts_in(column, rows)] for column in columns]
    return list(zip(*cells, strict=True)) if columns else [()] * len(rows)


def _texts_in(column: Column, rows: Ints) -> Iterable[str]:
    if column.is_quantity:
        return map(repr, column.values[rows].tolist())
    return list(column.labels.names.take(column.labels.codes[rows]).to_pylist())


def _rows_saying(table: Table, wanted: Sequence[Said]) -> list[Ints]:
    """Columns that have gone are passed over, but no row matches if all of them have."""
    by_names: dict[tuple[str, ...], list[int]] = {}
    for place, cells in enumerate(wanted):
        by_names.setdefault(tuple(name for name, _ in cells), []).append(place)
    alike = [np.empty(0, np.intp)] * len(wanted)
    for names, places in by_names.items():
        texts = [
            (column, [wanted[place][at][1] for place in places])
            for at, name in enumerate(names)
            if (column := table.find(name))
        ]
        if texts or not names:
            for place, rows in zip(places, _matches(len(table), texts, len(places)), strict=True):
                alike[place] = rows
    return alike


def _matches(size: int, texts: list[tuple[Column, list[str]]], how_many: int) -> list[Ints]:
    """Each column splits the wanted rows into finer groups, and drops the rows that fit none."""
    rows, group, wanted = np.arange(size), np.zeros(size, np.int64), np.zeros(how_many, np.int64)
    # The column with most labels drops most rows, so it goes first.
    for column, own in sorted(texts, key=lambda each: -_variety(each[0])):
        codes, wanted_codes = _coded(column, rows, own)
        wanted, pairs = pd.factorize(wanted * how_many + wanted_codes)
        kept = np.flatnonzero(codes >= 0)
        group = pd.Index(pairs).get_indexer(pd.Index(group[kept] * how_many + codes[kept]))
        rows, group = rows[kept[group >= 0]], group[group >= 0]
    rows, ends = rows[sort_order(group)], np.cumsum(np.bincount(group, minlength=how_many)).tolist()
    groups = [rows[start:stop] for start, stop in pairwise([0, *ends])]
    return [groups[each] for each in wanted.tolist()]


def _variety(column: Column) -> int:
    return 0 if column.is_quantity else len(column.labels)


def _coded(column: Column, rows: Ints, texts: list[str]) -> tuple[Ints, Ints]:
    """Equal codes for the rows and the texts that say the same; -1 for a row that none does."""
    if column.is_quantity:
        wanted, values = pd.factorize(np.array(list(map(_number, texts))), use_na_sentinel=False)
        return pd.Index(values).get_indexer(pd.Index(column.values[rows])), wanted
    encoded = pc.dictionary_encode(keys_of(pa.array(texts, pa.string())))
    of_labels = pc.fill_null(pc.index_in(column.labels.keys, encoded.dictionary), -1).to_numpy()
    return of_labels[column.labels.codes[rows]], encoded.indices.to_numpy()


def _number(text: str) -> float:
    """A word, from when the column held labels, becomes a number that no cell has."""
    try:
        return float(text)
    except ValueError:
        return np.inf
