"""Match forecasts that are kept on another sheet or in another file to the actuals."""

from dataclasses import replace

import numpy as np
import pandas as pd

from core.arrays import Flags, Ints
from core.formatting import listed, quoted
from core.notices import Notice, Reason
from core.prepare.grouping import Grouping, Key, combine
from core.prepare.join_keys import SharedColumn, shared_labels, shared_time
from core.prepare.reshaping import describe_row, without_repeats
from core.prepare.time_columns import guess_lag_column, guess_made, guess_time
from core.problems import Problem
from core.setup import Setup
from core.tidy import purposes
from core.tidy.column import Column, Kind
from core.tidy.periods import Periods
from core.tidy.table import Table, unused_name

JOIN_CHOICES = ("time", "made", "lag_column", "duplicates")


def join(actuals: Table, forecasts: Table, setup: Setup) -> Table:
    """Every row of both sides is in the result: matched, or with the reason why it is not."""
    times = [_chosen(side, setup.time) or guess_time(side) for side in (actuals, forecasts)]
    time = shared_time(times[0], times[1]) if times[0] and times[1] else None
    lag = (
        _chosen(forecasts, setup.lag_column)
        or _chosen(forecasts, setup.made)
        or guess_lag_column(forecasts)
        or guess_made(forecasts, times[1])
    )
    labels = shared_labels(
        [each for each in actuals.columns if each is not times[0]],
        [each for each in forecasts.columns if each not in (times[1], lag)],
    )
    shared = [*labels, time] if time else labels
    if not shared:
        raise Problem(
            "The actuals and the forecasts have no column in common to match on.",
            "Both need a date, or a label such as the item. Rows are never matched by position.",
        )

    split = len(actuals)
    keys: list[Key] = [each.both.periods if each is time else each.both.labels for each in shared]
    groups = combine(keys, split + len(forecasts))
    left_keys, right_keys = groups.take(slice(split)), groups.take(slice(split, None))
    undated = time.both.periods.codes < 0 if time else np.zeros(len(groups.codes), bool)
    actuals = without_repeats(
        _set_aside(actuals, undated[:split]),
        [left_keys],
        [each.left for each in shared],
        setup.duplicates,
        " in the actuals",
    )
    forecasts = without_repeats(
        _set_aside(forecasts, undated[split:]),
        [right_keys, lag.labels] if lag else [right_keys],
        [*(each.right for each in shared), *([lag] if lag else [])],
        setup.duplicates,
        " in the forecasts",
    )

    left, right = _matches(actuals, forecasts, left_keys, right_keys)
    if not ((left >= 0) & (right >= 0)).any():
        raise _nothing_matches(shared, split)
    either = np.where(left >= 0, left, split + right)
    reasons = np.concatenate([actuals.reasons, forecasts.reasons])[either]
    alone = (reasons == Reason.SCORED) & ((left < 0) | (right < 0))
    sides = np.where(left >= 0, Reason.ONLY_IN_THE_ACTUALS, Reason.ONLY_IN_THE_FORECASTS)
    reasons[alone] = sides[alone]
    if time:
        outside = _outside_the_overlap(time.both.periods, actuals, forecasts)[either]
        reasons[alone & outside] = Reason.OUTSIDE_THE_SHARED_PERIODS

    columns = [each.both.take(either) for each in shared]
    items = combine([each.labels for each in columns[: len(labels)]], len(either))
    for side, rows in ((actuals, left), (forecasts, right)):
        keyed = {each.left if side is actuals else each.right for each in shared}
        for column in side.columns:
            if column not in keyed and column.kind is not Kind.EMPTY:
                name = _free_name(column, columns, side is forecasts)
                column = replace(column, name=name, origin=side.origin_of(column))
                carried = column.take(_described_by(column, rows, items))
                columns.append(replace(carried, from_forecast_side=side is forecasts))

    on = listed([column.name for column in columns[: len(shared)]], most=8)
    return Table(
        tuple(columns),
        np.concatenate([actuals.row_numbers, forecasts.row_numbers])[either],
        reasons,
        (
            *actuals.notices_without_rows(),
            *(
                replace(each, text=f"Forecasts: {each.text}")
                for each in forecasts.notices_without_rows()
            ),
            Notice("matched", f"Matched on {on}."),
        ),
        actuals.header_row,
        actuals.layout if actuals.layout != "plain" else forecasts.layout,
        time.both.name if time else None,
        matched=True,
    )


def _chosen(table: Table, name: str | None) -> Column | None:
    return table.find(name) if name else None


def _set_aside(table: Table, undated: Flags) -> Table:
    reasons = table.reasons.copy()
    reasons[(reasons == Reason.SCORED) & undated] = Reason.NO_DATE
    return replace(table, reasons=reasons)


def _matches(
    actuals: Table, forecasts: Table, left: Grouping, right: Grouping
) -> tuple[Ints, Ints]:
    """Row positions on each side, -1 for none, in the order of the actuals."""
    frames = [
        # A row that is not data gets a key of its own, which nothing matches.
        pd.DataFrame(
            {
                "key": np.where(side.reasons == Reason.SCORED, keys.codes, lone),
                name: range(len(side)),
            }
        )
        for side, keys, name, lone in ((actuals, left, "left", -1), (forecasts, right, "right", -2))
    ]
    matched = frames[0].merge(frames[1], on="key", how="left")
    right_rows = matched["right"].fillna(-1).to_numpy(np.intp)
    unmatched = np.ones(len(forecasts), bool)
    unmatched[right_rows[right_rows >= 0]] = False
    return (
        np.concatenate([matched["left"].to_numpy(np.intp), np.full(unmatched.sum(), -1)]),
        np.concatenate([right_rows, np.flatnonzero(unmatched)]),
    )


def _outside_the_overlap(periods: Periods, actuals: Table, forecasts: Table) -> Flags:
    """The overlap is where both sides have figures; blank months to come are no part."""
    spans = []
    for side, codes in zip(
        (actuals, forecasts), np.split(periods.codes, [len(actuals)]), strict=True
    ):
        columns = [
            each for each in purposes.quantities(side.columns) if not purposes.is_attribute(each)
        ]
        has_value = np.logical_or.reduce([~np.isnan(each.values) for each in columns])
        used = codes[(side.reasons == Reason.SCORED) & has_value]
        spans.append((used.min(initial=len(periods)), used.max(initial=-1)))
    firsts, lasts = zip(*spans, strict=True)
    return np.asarray((periods.codes < max(firsts)) | (periods.codes > min(lasts)))


def _described_by(column: Column, rows: Ints, items: Grouping) -> Ints:
    """An item's family or price holds for its unmatched rows too, if it never varies."""
    describes = purposes.is_attribute(column) or column.kind is Kind.TEXT
    present = np.flatnonzero(rows >= 0)
    if not describes or len(present) == len(rows) or items.count == 1:
        return rows
    donors = np.full(items.count, -1)
    donors[items.codes[present]] = rows[present]
    codes = column.labels.codes
    if (codes[rows[present]] != codes[donors[items.codes[present]]]).any():
        return rows
    return np.where(rows >= 0, rows, donors[items.codes])


def _free_name(column: Column, columns: list[Column], is_forecast: bool) -> str:
    names = [each.name for each in columns]
    if is_forecast and unused_name(column.name, names) != column.name:
        return unused_name(f"{column.name} (forecast)", names)
    return unused_name(column.name, names)


def _nothing_matches(shared: list[SharedColumn], split: int) -> Problem:
    columns = [each.both for each in shared]
    return Problem(
        f"No actual matches any forecast on {listed([each.name for each in columns])}.",
        f"The actuals begin with {quoted(describe_row(columns, 0))} and the forecasts with "
        f"{quoted(describe_row(columns, split))}. Check that both cover the same items and "
        "periods.",
    )
