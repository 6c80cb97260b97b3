"""Moves that every layout needs: stacking value columns, and settling repeated keys."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa

from core.arrays import Ints
from core.formatting import count, listed, number, quoted
from core.notices import Notice, Reason
from core.prepare.grouping import Grouping, Key, combine
from core.problems import Answer, Question
from core.read.grid import Cells
from core.setup import Duplicates
from core.tidy import purposes
from core.tidy.column import Column, Kind, Origin
from core.tidy.numbers import NOWHERE, Numbers
from core.tidy.table import Table


def stacked(table: Table, name: str, columns: Sequence[Column | None]) -> Column:
    """One row for each row and column: the first row's cells, then the second's, and so on."""
    width, present = len(columns), {at: each for at, each in enumerate(columns) if each}
    values = np.full((len(table), width), np.nan)
    rows, letters = np.zeros(values.shape, np.int32), np.zeros(values.shape, np.int16)
    unread: dict[int, str] = {}
    for at, column in present.items():
        origin = table.origin_of(column)
        values[:, at], rows[:, at], letters[:, at] = column.values, origin.rows, origin.columns
        unread |= {
            row * width + at: str(column.cell(row)) for row in column.numbers.unread.tolist()
        }

    places = np.array(sorted(unread), np.intp)
    texts = None
    if unread:
        codes = np.full(values.size, -1, np.int32)
        codes[places] = np.arange(len(places))
        spelled = pa.array([unread[place] for place in places.tolist()])
        texts = pa.chunked_array([spelled.take(pa.array(codes, mask=codes < 0))])
    units = frozenset().union(*(column.numbers.units for column in present.values()))
    return Column(
        name,
        Kind.NUMBER,
        Cells(values.ravel(), texts),
        values.size,
        decimal_doubt=next(filter(None, (each.decimal_doubt for each in present.values())), None),
        origin=Origin(rows.ravel(), letters.ravel()),
        from_forecast_side=any(column.from_forecast_side for column in present.values()),
        known={"numbers": Numbers(values.ravel(), places, units=units)},
    )


def rearranged(table: Table, rows: Ints, columns: Sequence[Column], notice: Notice) -> Table:
    """A table of new `columns`, whose rows come from these `rows` of the old one."""
    return replace(
        table,
        columns=tuple(columns),
        row_numbers=table.row_numbers[rows],
        reasons=table.reasons[rows],
        notices=(*table.notices_without_rows(), notice),
    )


def key_of(column: Column) -> Key:
    """Dates are equal however they are typed."""
    return column.periods if column.kind is Kind.DATE else column.labels


def describe_row(columns: Sequence[Column], row: int) -> str:
    return ", ".join(column.labels.name(column.labels.codes[row]) for column in columns)


def without_repeats(
    table: Table,
    keys: Sequence[Key],
    named_by: Sequence[Column],
    how: Duplicates | None,
    where: str,
) -> Table:
    """Leave one row for each key, so that matching never multiplies rows."""
    data = np.flatnonzero(table.reasons == Reason.SCORED)
    groups = combine([key.take(data) for key in keys], len(data))
    if groups.count >= len(data):
        return table
    keepers = data[groups.firsts]
    repeats = np.setdiff1d(data, keepers, assume_unique=True)
    if how is None:
        twins = data[groups.codes == groups.codes[np.searchsorted(data, repeats[0])]]
        others = int((groups.sizes > 1).sum()) - 1
        raise Question(
            f"{quoted(describe_row(named_by, repeats[0]))} is there {number(len(twins))} times"
            f"{where} ({table.rows_named(twins)})"
            + (
                f", and {count(others, 'more key repeats', 'more keys repeat')}." if others else "."
            ),
            f"Should rows with the same {listed([each.name for each in named_by])} be added up?",
            "duplicates",
            (
                Answer("Add them up", "duplicates", "sum"),
                Answer("Keep only the first", "duplicates", "first"),
            ),
        )
    reasons = table.reasons.copy()
    reasons[repeats] = Reason.ADDED_TO_AN_EARLIER_ROW if how == "sum" else Reason.REPEATED_KEY
    columns = table.columns
    if how == "sum":
        # A label that differs among the summed rows no longer describes their sum.
        columns = tuple(
            _summed(each, groups, data) if _is_summable(each) else each
            for each in columns
            if each in named_by or purposes.is_quantity(each) or _is_shared(each, groups, data)
        )
    return replace(table, columns=columns, reasons=reasons)


def _is_summable(column: Column) -> bool:
    return purposes.is_quantity(column) and not purposes.is_attribute(column)


def _is_shared(column: Column, groups: Grouping, data: Ints) -> bool:
    return bool(groups.is_uniform(column.labels.codes[data]).all())


def _summed(column: Column, groups: Grouping, data: Ints) -> Column:
    """A sum with an unreadable part is unreadable too."""
    parts, keepers = column.values[data], data[groups.firsts]
    unread = np.isin(data, column.numbers.unread)
    spoilt = groups.total(unread) > 0
    known = (groups.total(~np.isnan(parts)) > 0) & ~spoilt
    values = column.values.copy()
    values[keepers] = np.where(known, groups.total(np.nan_to_num(parts)), np.nan)
    unread_rows = np.union1d(column.numbers.unread, keepers[spoilt]) if unread.any() else NOWHERE
    numbers = replace(column.numbers, values=values, unread=unread_rows)
    return replace(column, known={"numbers": numbers})
