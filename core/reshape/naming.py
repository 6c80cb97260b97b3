"""Add to a stack what the names of its tables say: a snapshot, a period, a rival or a label."""

from dataclasses import replace

import numpy as np

from core.arrays import Flags, Ints
from core.decision import Decision
from core.notices import Notice, Reason
from core.records import record
from core.reshape.lag_columns import Ahead, periods_ahead
from core.setup import NamesAre
from core.table import Column, NewColumns, Table, combine, is_scored, key_of, leave_out


@record
class Naming:
    names_are: NamesAre
    column: Column | None = None  # a row for each table
    gaps: tuple[tuple[int, tuple[str, ...]], ...] = ()  # dates that no name has, before a table
    keys: tuple[str, ...] = ()  # rows that agree in these are about the same thing
    actuals: tuple[str, ...] = ()  # columns that rivals share, or that the last snapshot settles
    ahead: tuple[str, Ahead] | None = None  # a column of lags that count from the snapshot
    are_measures: bool = False  # the labels name things that are in unlike units


def with_naming(table: Table, owners: Ints, decision: Decision[Naming]) -> Table:
    """`owners` has the place of each row's table. They are in order, the latest last."""
    naming = decision.value
    notices = (*table.notices, Notice("stacked", decision.why, warning=bool(naming.gaps)))
    table = replace(table, notices=notices)
    if naming.names_are == "updates":
        reasons = table.reasons.copy()
        latest = _latest_rows(table, naming.keys, is_scored(reasons))
        leave_out(reasons, owners < owners[latest], Reason.REPEATED_KEY)
        return replace(table, reasons=reasons)
    if naming.column is None:
        return table
    if naming.names_are == "snapshots":
        for column in map(table.__getitem__, naming.actuals):
            known = is_scored(table.reasons) & column.filled
            table = table.with_column(column.take(_latest_rows(table, naming.keys, known)))
    new = NewColumns(table.columns)
    name = new.add(naming.column.take(owners))
    period = name if naming.names_are == "periods" else table.period_column
    if naming.ahead is not None:
        lag, ahead = naming.ahead
        period = new.add(periods_ahead(new.columns[-1], table[lag], ahead.step))
    measure = name if naming.are_measures else table.measure_column
    return replace(table, columns=tuple(new.columns), period_column=period, measure_column=measure)


def _latest_rows(table: Table, keys: tuple[str, ...], among: Flags) -> Ints:
    """For each row, the last of `among` that has its keys, or else itself."""
    groups = combine([key_of(table[name]) for name in keys], len(table))
    found = groups.last_of(np.flatnonzero(among))[groups.codes]
    return np.where(found < 0, np.arange(len(table)), found)
