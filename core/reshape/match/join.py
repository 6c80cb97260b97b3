"""Match forecasts that are kept on another sheet or in another file to the actuals."""

from dataclasses import replace

import numpy as np

from core.arrays import Flags, Ints
from core.formatting import listed, quoted
from core.jobs import in_parallel
from core.notices import Notice, Reason
from core.problems import Answer, Problem, Question
from core.reshape.match.carrying import add_other_columns
from core.reshape.match.keys import KeyedSides, Side
from core.setup import Duplicates
from core.table import (
    Grouping,
    NewColumns,
    Reasons,
    Table,
    amounts,
    any_value,
    combine,
    describe_row,
    is_scored,
    key_of,
    leave_out,
    sort_order,
)

# Periods that the finer side covers only in part: each a period's code and, where the forecasts
# are the finer side and have lags, the code of the snapshot or lag that falls short; else None.
Incomplete = tuple[tuple[int, int | None], ...]


def join(
    keys: KeyedSides,
    duplicates: Duplicates | None,
    of_forecasts: Duplicates | None = None,
    incomplete: Incomplete = (),
    notices: tuple[Notice, ...] = (),
) -> Table:
    """Every row of both sides is in the result: matched, or with the reason why it is not."""
    actuals = _without_repeats(keys.actuals, duplicates, " in the actuals", 0)
    forecasts = _without_repeats(keys.forecasts, of_forecasts or duplicates, " in the forecasts", 1)
    keys = replace(keys, actuals=actuals, forecasts=forecasts)
    left, right = _matches(actuals, forecasts)
    if not ((left >= 0) & (right >= 0)).any():
        raise _nothing_matches(keys)

    either = np.where(left >= 0, left, len(actuals.table) + right)
    new = NewColumns(in_parallel(lambda each: each.both.take(either), keys.shared))
    items = combine([each.labels for each in new.columns[: len(keys.labels)]], len(either))
    tables = actuals.table, forecasts.table
    reasons = np.concatenate([each.reasons for each in tables])[either]
    if keys.time:
        periods = new.columns[-1].periods.codes
        leave_out(
            reasons, _are_incomplete(keys, incomplete, periods, right), Reason.INCOMPLETE_PERIOD
        )
        _leave_out_beyond_the_other(reasons, keys, periods, (left, right), items)
    leave_out(reasons, right < 0, Reason.ONLY_IN_THE_ACTUALS)
    leave_out(reasons, left < 0, Reason.ONLY_IN_THE_FORECASTS)
    add_other_columns(new, keys, left, right, items)
    return Table(
        tuple(new.columns),
        np.concatenate([each.row_numbers for each in tables])[either],
        reasons,
        _notices(keys, notices),
        period_column=keys.time.both.name if keys.time else None,
        matched_on=tuple(each.both.name for each in keys.shared),
    )


def outside_the_span(periods: Ints, covered: Ints) -> Flags:
    """Which periods come before the first that is covered, or after the last."""
    if not len(covered):
        return np.ones(len(periods), bool)
    return np.asarray((periods < covered.min()) | (periods > covered.max()))


def has_figures(table: Table) -> Flags:
    """The rows that count and have a figure; blank months to come do not."""
    has_value = any_value((each.values for each in amounts(table.columns)), len(table))
    return is_scored(table.reasons) & has_value


def _without_repeats(side: Side, how: Duplicates | None, where: str, input: int) -> Side:
    return replace(side, table=side.repeats.settled(how, where, input))


def _matches(actuals: Side, forecasts: Side) -> tuple[Ints, Ints]:
    """Row positions on each side, -1 for none: the actuals in order, then the other forecasts."""
    usable = np.flatnonzero(is_scored(actuals.table.reasons))
    partners = actuals.keys.last_of(usable)[forecasts.keys.codes]
    size = len(actuals.table)
    partners[(partners < 0) | ~is_scored(forecasts.table.reasons)] = size  # so that they sort last
    is_lone = np.ones(size + 1, bool)
    is_lone[partners] = False
    left = np.append(partners, np.flatnonzero(is_lone[:-1]).astype(np.int32))
    right = sort_order(left).astype(np.int32)
    left = left[right]
    left[left == size], right[right >= len(partners)] = -1, -1
    return left, right


def _are_incomplete(keys: KeyedSides, incomplete: Incomplete, periods: Ints, right: Ints) -> Flags:
    found = np.isin(periods, [period for period, lag in incomplete if lag is None])
    of_a_lag = [(period, lag) for period, lag in incomplete if lag is not None]
    if of_a_lag and keys.forecasts.lag is not None:
        lags = key_of(keys.forecasts.lag)
        width = len(lags) + 1  # with room for -1
        own = periods.astype(np.int64) * width + lags.codes[right]
        found |= (right >= 0) & np.isin(own, [period * width + lag for period, lag in of_a_lag])
    return found


def _leave_out_beyond_the_other(
    reasons: Reasons, keys: KeyedSides, periods: Ints, rows: tuple[Ints, Ints], items: Grouping
) -> None:
    """One-sided rows are no gaps outside the overlap, nor before their item was first forecast."""
    left, right = rows
    one_sided = np.flatnonzero(is_scored(reasons) & ((left < 0) | (right < 0)))
    if not len(one_sided):
        return
    figures = [has_figures(each.table) for each in keys.sides]
    for side, covered in enumerate(figures):
        outside = outside_the_span(periods[one_sided], keys.period_codes(side)[covered])
        leave_out(reasons, one_sided[outside], Reason.OUTSIDE_THE_SHARED_PERIODS)
    lone = one_sided[right[one_sided] < 0]
    firsts = items.smallest(periods, np.append(figures[1], False)[right])[items.codes[lone]]
    is_ever_forecast = firsts <= periods.max()
    history = lone[is_ever_forecast & (periods[lone] < firsts)]
    leave_out(reasons, history, Reason.BEFORE_THE_FIRST_FORECAST)


def _notices(keys: KeyedSides, others: tuple[Notice, ...]) -> tuple[Notice, ...]:
    of_forecasts = keys.forecasts.table.notices_without_rows()
    names = listed([each.both.name for each in keys.shared], most=8)
    return (
        *keys.actuals.table.notices_without_rows(),
        *(replace(each, text=f"Forecasts: {each.text}") for each in of_forecasts),
        Notice("matched", f"Matched on {names}."),
        *keys.match.notices,
        *others,
    )


def _nothing_matches(keys: KeyedSides) -> Problem:
    columns = [each.both for each in keys.shared]
    first_forecast = describe_row(columns, len(keys.actuals.table))
    headline = f"No actual matches any forecast on {listed([each.name for each in columns])}."
    advice = (
        f"The actuals begin with {quoted(describe_row(columns, 0))} and the forecasts with "
        f"{quoted(first_forecast)}. Check that both cover the same items and periods."
    )
    constant = [
        each for each in keys.labels if len(each.left.labels) == len(each.right.labels) == 1
    ]
    rest = [each for each in keys.shared if each not in constant]
    if not (constant and rest):
        return Problem(headline, advice)
    label = f"Match without {listed([quoted(each.both.name) for each in constant])}"
    answer = Answer.of(label, "match", tuple(each.both.name for each in rest))
    return Question(headline, advice, "match", (answer,))
