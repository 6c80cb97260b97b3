"""At one lag, an actual that was forecast only at other lags has no forecast."""

from dataclasses import replace

import numpy as np

from core.notices import Reason
from core.prepare.choices import Choices
from core.prepare.columns import any_value, key_of
from core.prepare.grouping import combine
from core.prepare.join import describes_an_item, key_columns, outside_the_span
from core.prepare.reasons import is_scored
from core.prepare.reshaping import rearranged
from core.prepare.time_columns import lags_of
from core.tidy.column import Column
from core.tidy.table import Table


def with_gaps_at_lag(choices: Choices, lag: int) -> Table:
    """A joined table with an unmatched row for each such actual, so that none vanishes."""
    table = choices.table
    lags = lags_of(choices.time, choices.made, choices.lag_column)
    if lags is None or choices.actual is None:
        return table
    at_lag = lags == lag
    outside = np.zeros(len(table), bool)
    if choices.time is not None:  # a longer lag begins later
        periods = choices.time.periods.codes
        has_forecast = any_value((each.values for each in choices.forecasts), len(table))
        outside = outside_the_span(periods, periods[at_lag & has_forecast])

    keys = combine([key_of(each) for each in key_columns(table)], len(table))
    wanted = is_scored(table.reasons) & ~outside & ~np.isnan(choices.actual.values)
    wanted &= (keys.take(np.flatnonzero(at_lag)).sizes == 0)[keys.codes]
    gaps = np.flatnonzero(wanted)
    gaps = gaps[combine([keys.take(gaps)], len(gaps)).firsts] if len(gaps) else gaps
    too_early = outside & (table.reasons == int(Reason.ONLY_IN_THE_ACTUALS))
    if not len(gaps) and not too_early.any():
        return table

    every = np.arange(len(table))
    rows = np.concatenate([every, gaps])
    blanked = np.concatenate([every, np.full(len(gaps), -1)])

    def extended(column: Column) -> Column:
        is_lag = column in (choices.made, choices.lag_column)
        of_the_forecast = is_lag or not describes_an_item(column, table)
        return column.take(blanked if column.from_forecast_side and of_the_forecast else rows)

    reasons = table.reasons[rows]
    reasons[np.flatnonzero(too_early)] = Reason.OUTSIDE_THE_SHARED_PERIODS
    reasons[len(table) :] = Reason.ONLY_IN_THE_ACTUALS
    return replace(rearranged(table, rows, list(map(extended, table.columns))), reasons=reasons)
