"""Bring the actuals of one table up to the longer periods of its forecasts."""

from dataclasses import replace

import numpy as np

from core.notices import Notice, Reason
from core.records import record
from core.reshape.match.join import Incomplete
from core.reshape.match.keys import KeyedSides
from core.reshape.repeats import Repeats
from core.setup import Duplicates
from core.table import Column, Key, Table, amounts, is_scored, leave_out


@record(eq=False)
class OneGrain:
    keys: KeyedSides  # each side has all of the table's rows, but dates only on its own
    way: Duplicates
    incomplete: Incomplete
    notices: tuple[Notice, ...]


def at_one_grain(table: Table, grain: OneGrain) -> Table:
    """An item's rows in one period become one, which has the actual and the forecasts."""
    keys = grain.keys
    assert keys.time is not None
    own, theirs = keys.period_codes(0), keys.period_codes(1)
    periods = replace(keys.time.both.periods, codes=np.where(own >= 0, own, theirs))
    name = keys.time.both.name
    time = replace(
        Column.of_periods(name, periods), index=table[name].index, origin=table[name].origin
    )
    table = table.with_column(time)
    reasons = table.reasons.copy()
    leave_out(reasons, periods.codes < 0, Reason.NO_VALUES)

    # The actuals are settled first. Adding up what is left then only brings the sides together.
    settled = keys.actuals.repeats.settled(grain.way)
    for column in amounts(settled.columns):
        values = np.where(is_scored(settled.reasons), column.values, np.nan)
        unread = column.numbers.unread
        table = table.with_column(column.with_values(values, unread, blamed=unread))
    labels = [table[each.actuals] for each in keys.match.labels]
    by: list[Key] = [*(each.labels for each in labels), periods]
    table = Repeats(replace(table, reasons=reasons), by, [*labels, time]).settled("sum")

    reasons = table.reasons.copy()
    are_incomplete = np.isin(periods.codes, [period for period, _ in grain.incomplete])
    leave_out(reasons, are_incomplete, Reason.INCOMPLETE_PERIOD)
    notices = (*table.notices, *grain.notices)
    return replace(table, reasons=reasons, notices=notices, period_column=name)
