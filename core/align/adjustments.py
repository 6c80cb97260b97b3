"""Changes that make the two sides comparable. They are made to the table, so all views agree."""

from dataclasses import replace

import numpy as np

from core.align.roles import Roles
from core.arrays import Ints
from core.notices import Notice, Reason
from core.records import record
from core.table import Column, leave_out


@record(eq=False)
class Adjustment:
    column: str
    notice: Notice | None
    times: float = 1.0
    absolute: bool = False
    unit: str | None = None  # that it is then in
    blanks: Ints | None = None  # the rows whose number stands for no figure
    reason: Reason | None = None  # to leave those out for, other than that they are blank


def adjusted(roles: Roles, adjustments: tuple[Adjustment, ...]) -> Roles:
    if not adjustments:
        return roles
    table, reasons = roles.table, roles.table.reasons.copy()
    for each in adjustments:
        table = table.with_column(_changed(table[each.column], each))
        if each.blanks is not None and each.reason is not None:
            leave_out(reasons, each.blanks, each.reason)
    notices = (*table.notices, *(each.notice for each in adjustments if each.notice))
    return replace(
        roles,
        table=replace(table, reasons=reasons, notices=notices),
        actual=roles.actual and table[roles.actual.name],
        forecasts=tuple(table[each.name] for each in roles.forecasts),
    )


def _changed(column: Column, adjustment: Adjustment) -> Column:
    values = column.values * adjustment.times + 0.0  # never a negative zero
    if adjustment.absolute:
        values = np.abs(values)
    if adjustment.blanks is not None:
        values[adjustment.blanks] = np.nan
    unread = column.numbers.unread
    changed = column.with_values(values, unread, blamed=unread)
    if column.bounds is not None:
        bounds = column.bounds.mapped(lambda each: _changed(each, adjustment))
        turns_over = adjustment.times < 0 or (adjustment.absolute and np.nansum(column.values) < 0)
        changed = replace(changed, bounds=bounds.turned_over() if turns_over else bounds)
    return changed if adjustment.unit is None else changed.in_unit(adjustment.unit)
