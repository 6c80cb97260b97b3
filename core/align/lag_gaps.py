"""An actual that a snapshot could have forecast, and did not, is unmatched at that lag."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from core.align.roles import Roles
from core.arrays import Flags, Floats, Ints
from core.formatting import number
from core.jobs import checkpoint
from core.notices import Reason
from core.problems import Answer, Question
from core.records import record
from core.reshape import describes_an_item, outside_the_span, rearranged
from core.table import (
    Column,
    Grouping,
    Reasons,
    Table,
    any_value,
    combine,
    is_data,
    is_scored,
    key_of,
)

_MOST_GAPS = 20_000_000


def with_gaps_at_lags(roles: Roles, lag: int | None, are_skipped: bool) -> Table:
    """A joined table with a row for each such actual, at this `lag` or else at every one.

    Pooled lags need no rows for gaps that `are_skipped`, since their actuals are accounted for.
    """
    table, lags = roles.table, roles.lags
    if lags is None or roles.actual is None:
        return table
    gaps = _Gaps(roles, lags, lag)
    reasons = gaps.reasons()
    rows, donors = (np.empty(0, np.intp),) * 2 if are_skipped and lag is None else gaps.missing()
    if not len(rows):
        return table if np.array_equal(reasons, table.reasons) else replace(table, reasons=reasons)

    # An actual with no forecast at all has a row already, which serves for the first of its gaps.
    is_own = (np.diff(rows, prepend=-1) != 0) & np.isnan(lags[rows]) & gaps.is_lone[rows]
    lag_rows = np.arange(len(table))
    lag_rows[rows[is_own]] = donors[is_own]
    longer = _with_rows_again(roles, rows[~is_own], np.append(lag_rows, donors[~is_own]))
    unmatched = np.full(len(longer) - len(table), Reason.ONLY_IN_THE_ACTUALS, np.int8)
    return replace(longer, reasons=np.append(reasons, unmatched))


@record(eq=False)
class _Gaps:
    """A snapshot is a period and a lag for which anything at all was forecast."""

    roles: Roles
    lags: Floats
    chosen: int | None

    def reasons(self) -> Reasons:
        """Nothing is missing from a snapshot that was never saved, or before a lag begins."""
        reasons, lone = self.roles.table.reasons.copy(), np.flatnonzero(self.is_lone)
        lone = lone[self._snapshots_of_period[self._periods[lone]] == 0]
        outside = outside_the_span(self._periods[lone], self._periods[self._donors])
        reasons[lone] = np.where(
            outside, Reason.OUTSIDE_THE_SHARED_PERIODS, Reason.NO_SNAPSHOT_AT_THIS_LAG
        )
        return reasons

    def missing(self) -> tuple[Ints, Ints]:
        """For each gap, a row with its actual, and a row of the snapshot that lacks it."""
        table, cells, snapshots = self.roles.table, self._cells, self._snapshots
        assert self.roles.actual is not None
        has_actual = ~np.isnan(self.roles.actual.values) & (is_scored(table.reasons) | self.is_lone)
        of_cells = cells.first_of(np.flatnonzero(has_actual))
        actuals = of_cells[of_cells >= 0]

        counts = is_data(table.reasons) & (table.reasons != int(Reason.FILTERED_OUT))
        is_saved = snapshots.take(self._donors).sizes > 0
        present = np.flatnonzero(self._in_view & counts & is_saved[snapshots.codes])
        pairs = combine([cells.take(present), snapshots.take(present)], len(present))
        if pairs.count < len(present):  # two snapshots in one month have the same lags
            present = present[pairs.firsts]
        wanted = self._snapshots_of_period[self._periods[actuals]]
        is_short = cells.take(present).sizes[cells.codes[actuals]] < wanted
        actuals, wanted = actuals[is_short], wanted[is_short]
        if wanted.sum() > _MOST_GAPS + len(table):
            raise _too_many_question()

        rows = np.repeat(actuals, wanted)
        nth = np.arange(len(rows)) - np.repeat(np.cumsum(wanted) - wanted, wanted)
        firsts = np.cumsum(self._snapshots_of_period) - self._snapshots_of_period
        donors = self._donors[firsts[self._periods[rows]] + nth]
        present = present[(cells.take(actuals).sizes > 0)[cells.codes[present]]]

        def keys(of_cell: Ints, of_snapshot: Ints) -> Ints:
            own = cells.codes[of_cell].astype(np.int64) * snapshots.count
            return np.asarray(own + snapshots.codes[of_snapshot])

        is_gap = ~np.isin(keys(rows, donors), keys(present, present))
        return rows[is_gap], donors[is_gap]

    @cached_property
    def is_lone(self) -> Flags:
        return np.asarray(self.roles.table.reasons == int(Reason.ONLY_IN_THE_ACTUALS))

    @cached_property
    def _in_view(self) -> Flags:
        """The rows at the lags that are scored."""
        if self.chosen is not None:
            return np.asarray(self.lags == self.chosen)
        return np.asarray(self.lags >= 0) if self.roles.lag_column is None else ~np.isnan(self.lags)

    @cached_property
    def _periods(self) -> Ints:
        """From 0, which stands for no period."""
        time = self.roles.time
        return np.zeros(len(self.lags), np.intp) if time is None else time.periods.codes + 1

    @cached_property
    def _snapshots(self) -> Grouping:
        periods = Grouping(self._periods, int(self._periods.max()) + 1)
        if self.chosen is not None:  # the rows at other lags are never looked at
            return periods
        return combine([periods, Grouping.of_values(self.lags)], len(self.lags))

    @cached_property
    def _donors(self) -> Ints:
        """A row of each snapshot, in the order of their periods."""
        reasons = self.roles.table.reasons
        counts = is_scored(reasons) | (reasons == int(Reason.ONLY_IN_THE_FORECASTS))
        has_forecast = any_value((each.values for each in self.roles.forecasts), len(reasons))
        rows = np.flatnonzero(counts & has_forecast & self._in_view)
        return rows[combine([self._snapshots.take(rows)], len(rows)).firsts]

    @cached_property
    def _snapshots_of_period(self) -> Ints:
        return np.bincount(self._periods[self._donors], minlength=int(self._periods.max()) + 1)

    @cached_property
    def _cells(self) -> Grouping:
        """By item and period."""
        roles = self.roles
        columns = [roles.table[name] for name in roles.table.matched_on]
        keys = [key_of(each) for each in columns if each not in (roles.made, roles.lag_column)]
        return combine(keys, len(self.lags))


def _with_rows_again(roles: Roles, again: Ints, lag_rows: Ints) -> Table:
    """Copies of these rows go at the end, without their forecasts."""
    table, every = roles.table, np.arange(len(roles.table))
    rows, blanked = np.append(every, again), np.append(every, np.full(len(again), -1))

    def extended(column: Column) -> Column:
        checkpoint()
        if column in (roles.made, roles.lag_column):
            origin = column.origin and column.origin.take(blanked)
            return replace(column.take(lag_rows), origin=origin)
        of_a_forecast = column.from_forecast_side and not describes_an_item(column, table)
        return column.take(blanked if of_a_forecast else rows)

    return rearranged(table, rows, list(map(extended, table.columns)))


def _too_many_question() -> Question:
    return Question(
        f"More than {number(_MOST_GAPS)} forecasts are missing at one lag or another.",
        "Choose a single lag, or skip them.",
        "unmatched",
        (Answer.of("Skip them", "unmatched", "skip"),),
    )
