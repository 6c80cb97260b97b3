"""Each item in the latest stretch, and one item's whole history."""

import numpy as np
import pandas as pd

from core.align import Roles, Rows, rejected_labels
from core.arrays import Floats, Ints
from core.evaluate.analysis import Analysis
from core.evaluate.review.recent import RecentPeriods, Stretches
from core.records import record
from core.table import Column, Periods, Use, amounts, is_data, is_scored

_LONGEST_RUN = 24  # periods that are looked back over


def price_of(roles: Roles) -> Column | None:
    """The weight, or else the table's only price."""
    summable = amounts(roles.table.columns)
    prices = [
        each
        for each in roles.table.columns
        if each.use is Use.PRICE and each not in (*summable, *roles.compared)
    ]
    return roles.weight or (prices[0] if len(prices) == 1 else None)


@record(eq=False)
class ItemFigures:
    """Totals over the latest stretch. Where lags are pooled, they are averaged over them."""

    actual: Floats
    forecast: Floats
    missed: Floats  # the sum of the misses, whichever way
    money: Floats | None  # the error, at each row's price
    missed_money: Floats | None
    running: Ints  # how many of the latest periods missed the same way as the last


def item_figures(recent: RecentPeriods, forecast: int, length: int) -> ItemFigures:
    items, are_pooled = recent.analysis.items.grouping, len(recent.analysis.rows.scored_lags) > 1

    def by_period(periods: Stretches, values: Floats) -> Floats:
        cells = periods.split(items)
        repeats = np.maximum(cells.sizes, 1) if are_pooled else 1
        return np.asarray((cells.total(values) / repeats).reshape(-1, periods.count))

    def total(values: Floats) -> Floats:
        return np.asarray(by_period(latest, values).sum(axis=1))

    latest = recent.stretches(1, length)
    run = recent.stretches(1, min(max(length, _LONGEST_RUN), len(recent)))
    rows = latest.analysis.rows
    actual, predicted = _in_units(rows, forecast)
    errors = actual - predicted
    price = None if rows.before_summing else price_of(rows.roles)
    prices = None if price is None else price.values[rows.scored]
    ways = np.sign(by_period(run, np.subtract(*_in_units(run.analysis.rows, forecast))))
    return ItemFigures(
        total(actual),
        total(predicted),
        total(np.abs(errors)),
        None if prices is None else total(errors * prices),
        None if prices is None else total(np.abs(errors * prices)),
        np.cumprod((ways == ways[:, :1]) & (ways != 0), axis=1).sum(axis=1),
    )


def _in_units(rows: Rows, forecast: int) -> tuple[Floats, Floats]:
    """The actual and the forecast, unweighted. A side that counts as zero is blank there."""
    if rows.roles.weight is None:
        return rows.actual, rows.forecasts[forecast].point
    actual, predicted = (
        np.nan_to_num(each.values[rows.scored])
        for each in (rows.roles.compared[0], rows.roles.forecasts[forecast])
    )
    return actual, predicted


@record(eq=False)
class ItemHistory:
    """Every period and every snapshot, in units. The columns of both are codes of `periods`."""

    periods: Periods
    actuals: "pd.Series[float]"
    snapshots: pd.DataFrame  # a row for each, the oldest first, under its name


def item_history(analysis: Analysis, forecast: int) -> ItemHistory | None:
    """Of the rows that the labels' filters keep, whatever their dates and lags."""
    roles = analysis.rows.source.roles
    if roles.time is None:
        return None
    periods, kept = roles.time.periods, is_data(roles.table.reasons)
    for _, rejected in rejected_labels(roles, analysis.setup.scope):
        kept &= ~rejected
    rows = np.flatnonzero(kept & (periods.codes >= 0))
    codes, actual = periods.codes[rows], roles.compared[0].values[rows]
    # A blank on a scored row is one that the user chose to count as zero.
    actual = np.where(is_scored(analysis.rows.source.reasons[rows]), np.nan_to_num(actual), actual)
    made = np.zeros(len(rows)) if roles.lags is None else periods.steps[codes] - roles.lags[rows]
    table = pd.DataFrame(
        {
            "for": codes,
            "made": made,
            "actual": actual,
            "forecast": roles.forecasts[forecast].values[rows],
        }
    )
    snapshots = table.pivot_table("forecast", "made", "for", aggfunc="last")
    names = dict(zip(periods.steps.tolist(), map(periods.name, range(len(periods))), strict=True))
    if roles.made is not None:
        names |= {
            each: roles.made.label(row)
            for each, row in zip(made.tolist(), rows.tolist(), strict=True)
        }
    if roles.lags is None:
        snapshots.index = pd.Index([roles.forecasts[forecast].name] * len(snapshots))
    else:
        snapshots.index = pd.Index(
            [
                names.get(each, f"{periods.steps[0] - each:.0f} before {periods.name(0)}")
                for each in snapshots.index
            ]
        )
    return ItemHistory(periods, table.groupby("for")["actual"].first(), snapshots)
