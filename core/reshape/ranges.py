"""Hand bounds and quantiles to their forecast's column, which carries them through later steps."""

from dataclasses import replace

import numpy as np

from core.arrays import Flags, Floats, Ints
from core.notices import Notice, Reason
from core.records import record
from core.reshape.rearranging import rearranged
from core.table import (
    MEDIAN,
    BoundAt,
    Bounds,
    Column,
    Grouping,
    NewColumns,
    Table,
    Use,
    any_value,
    combine,
    is_scored,
    key_of,
    leave_out,
)


@record
class RangeColumns:
    forecast: str
    bounds: tuple[tuple[BoundAt, str], ...]
    why: str
    has_point: bool = True  # if not, `forecast` names a new column
    marks_a_forecast: bool = True  # a trend or a temperature can have bounds too


@record
class QuantileRows:
    column: str  # says which quantile each row holds
    shares: tuple[tuple[str, float], ...]  # of its labels
    values: tuple[str, ...]  # the figures that differ by quantile
    keys: tuple[str, ...]  # the columns that say which rows are one forecast
    why: str
    kind_column: str | None = None  # says whether a row is a quantile, a point or something else
    kinds: tuple[tuple[str, float | None], ...] = ()  # a label that is a median, or a point (None)
    quantile_kind: str = ""


def with_range_columns(
    table: Table, ranges: tuple[RangeColumns, ...], kept: tuple[str, ...]
) -> Table:
    """A bound is then no figure in its own right, unless it is among those to be `kept`."""
    columns = {each.name: each for each in table.columns}
    in_use = {*map(table.find, kept), *(table[each.forecast] for each in ranges if each.has_point)}
    new = NewColumns(table.columns)
    for each in ranges:
        own = {at: table.located(table[name]) for at, name in each.bounds}
        columns |= {
            name: replace(table[name], use=Use.IGNORED)
            for _, name in each.bounds
            if table[name] not in in_use
        }
        name = each.forecast if each.has_point else new.add(_middle(own), each.forecast)
        point = table[name] if each.has_point else new.columns[-1]
        point = replace(point, bounds=Bounds(own, each.why, each.has_point))
        columns[name] = (
            replace(point, use=Use.FIGURES, is_forecast=True) if each.marks_a_forecast else point
        )
    return replace(table, columns=tuple(columns.values()))


def with_quantile_rows(table: Table, layout: QuantileRows, scores_ranges: bool) -> Table:
    """A row for each forecast, and then each row that is not data, to keep it counted."""
    shares, is_point = _shares(table, layout)
    reasons = table.reasons.copy()
    leave_out(reasons, np.isnan(shares) & ~is_point, Reason.NEITHER_A_POINT_NOR_A_QUANTILE)
    data, others = np.flatnonzero(is_scored(reasons)), np.flatnonzero(~is_scored(reasons))
    distinct = sorted({share for _, share in (*layout.shares, *layout.kinds) if share is not None})
    slots = np.searchsorted(distinct, shares[data])  # a point, being NaN, comes last
    forecasts = forecasts_among(table, layout.keys, data, slots)
    rows = np.full((len(distinct) + 1, forecasts.count), -1, np.int32)
    rows[slots, forecasts.codes] = data
    order = np.argsort(forecasts.firsts, kind="stable")
    rows, firsts = rows[:, order], np.append(data[forecasts.firsts[order]], others)
    by_share = {
        share: own
        for share, own in zip(distinct, rows[:-1], strict=True)
        if own.max(initial=-1) >= 0
    }

    def gathered(column: Column) -> Column:
        located = table.located(column)
        if column.name in layout.values:
            point = _with_its_quantiles(located, by_share, rows[-1], others, layout.why)
            return point if scores_ranges or not point.has_point else replace(point, bounds=None)
        if not column.is_quantity:
            return column.take(firsts)
        # An actual may be written beside just one of the quantiles.
        filled = np.where((rows >= 0) & column.filled[rows], rows, -1).max(axis=0)
        return located.take(np.append(filled, others))

    columns = [
        gathered(each)
        for each in table.columns
        if each.name not in (layout.column, layout.kind_column)
    ]
    text = f"{layout.why} The rows of one forecast count as one row."
    return rearranged(
        replace(table, reasons=reasons), firsts, columns, Notice("quantile-rows", text)
    )


def forecasts_among(table: Table, keys: tuple[str, ...], rows: Ints, slots: Ints) -> Grouping:
    """Rows with the same keys are one forecast, and a quantile that comes again begins another."""
    keyed = combine([key_of(table[name]).take(rows) for name in keys], len(rows))
    cells = combine([keyed, Grouping(slots, int(slots.max(initial=0)) + 1)], len(rows))
    if cells.count == len(rows):
        return keyed
    return combine([keyed, Grouping(cells.places, int(cells.sizes.max()))], len(rows))


def _shares(table: Table, layout: QuantileRows) -> tuple[Floats, Flags]:
    """Each row's quantile, or NaN; and whether it holds a point forecast."""
    labels = table[layout.column].labels
    of_labels = np.full(len(labels), np.nan)
    for label, share in layout.shares:
        of_labels[labels.code_of(label)] = share
    shares = of_labels[labels.codes]
    # A row with only an actual is kept, as history.
    is_point = np.isnan(shares) & ~any_value(
        (table[each].values for each in layout.values), len(table)
    )
    kinds = table[layout.kind_column or layout.column].labels
    if layout.kind_column:
        shares[kinds.codes != kinds.code_of(layout.quantile_kind)] = np.nan
    for label, kind in layout.kinds:
        own = kinds.codes == kinds.code_of(label)
        shares[own], is_point[own] = np.nan if kind is None else kind, kind is None
    return shares, is_point


def _with_its_quantiles(
    value: Column, by_share: dict[float, Ints], points: Ints, others: Ints, why: str
) -> Column:
    """Where there is no point forecast, the median serves."""
    blanks = np.full(len(others), -1)
    own: dict[BoundAt, Column] = {
        share: value.take(np.append(rows, blanks)) for share, rows in by_share.items()
    }
    points = np.where((points >= 0) & value.filled[points], points, by_share.get(MEDIAN, -1))
    has_point = bool((points >= 0).any())
    point = (
        value.take(np.append(points, others))
        if has_point
        else replace(_middle(own), name=value.name, origin=own[min(by_share)].origin)
    )
    return replace(point, use=Use.FIGURES, is_forecast=True, bounds=Bounds(own, why, has_point))


def _middle(bounds: dict[BoundAt, Column]) -> Column:
    """It stands in for a point forecast while rows are matched, and is never scored."""
    columns = list(bounds.values())
    filled = sum(~np.isnan(each.values) for each in columns)
    with np.errstate(invalid="ignore"):
        middle = sum(np.nan_to_num(each.values) for each in columns) / np.asarray(filled)
    return replace(Column.of_values("Range", middle), stated_unit=columns[0].unit)
