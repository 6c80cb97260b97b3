"""Each item's actuals in time order, for whatever looks back: scaled errors and naive forecasts."""

from functools import cached_property

import numpy as np

from core.align.chronology import Chronology, DatedRows
from core.align.rows import Rows
from core.arrays import Flags, Floats, Ints
from core.formatting import listed
from core.notices import Reason
from core.records import record
from core.setup import LookBack
from core.table import Column, Grouping, combine, look_up


@record(eq=False)
class Scales:
    """For each item; NaN where it has no scale, or a scale of zero."""

    absolute: Floats
    squared: Floats
    from_history: Flags


@record(eq=False)
class Series:
    rows: Rows
    history: LookBack = LookBack()
    known: Chronology | None = None  # that of the rows' table, where the caller keeps one

    @cached_property
    def chronology(self) -> Chronology:
        rows = self.rows
        return self.known or Chronology(rows.table, rows.roles.time, rows.level, self.history.item)

    @property
    def item_columns(self) -> list[Column]:
        return self.chronology.item_columns

    @property
    def items(self) -> Grouping:
        """Of every row of the table."""
        return self.chronology.items

    @property
    def steps(self) -> Ints:
        return self.chronology.steps

    @cached_property
    def problem(self) -> str | None:
        """Why there are no series, if there are none."""
        if not self.rows.roles.is_series and self.history.item is None:
            return "the rows are not periods that follow one another"
        if self.rows.roles.time is None or self._usable is not None:
            return None
        within = listed([column.name for column in self.item_columns])
        return "the same period appears more than once" + (f" for one {within}" if within else "")

    @cached_property
    def scales(self) -> Scales:
        season, count = self.history.season, self.items.count
        order, _ = self._timeline
        items, actual = self.items.take(order), self._actuals_in_order
        history = self.steps[order] < self._first_forecasts[items.codes]
        length = items.total(history)
        from_history = length > season
        if from_history.any():
            from_history &= length >= self._scored_stretches

        later, earlier = slice(season, None), slice(max(len(order) - season, 0))
        counted = items.codes[later] == items.codes[earlier]
        counted &= history[later] | ~from_history[items.codes[later]]
        changes = (actual[later] - actual[earlier])[counted]
        owners = Grouping(items.codes[later][counted], count)
        absolute, squared = owners.mean(np.abs(changes)), owners.mean(np.square(changes))
        flat = ~(absolute > 0)
        absolute[flat] = squared[flat] = np.nan
        return Scales(absolute, squared, from_history)

    def earlier_actual(self, periods_back: int | Ints, rows: Ints | slice) -> Floats:
        """For these rows, their item's actual that many periods before; NaN where there is none."""
        (_, keys), steps = self._timeline, self.steps[rows]
        if not len(keys):
            return np.full(len(steps), np.nan)
        earlier = look_up(keys, self._actuals_in_order, self.chronology.keys[rows] - periods_back)
        earlier[steps < periods_back] = np.nan  # that key would be another item's
        return earlier

    @property
    def _first_forecasts(self) -> Ints:
        """For each item, the step of its first forecast."""
        return self.items.smallest(self.steps, self.rows.figures.has_forecast & self._data)

    @property
    def _scored_stretches(self) -> Ints:
        """For each item, how many periods are scored, at however many lags."""
        items = self.items.take(self.rows.scored)
        steps = Grouping(self.steps[self.rows.scored] + 1, int(self.steps.max()) + 2)
        return items.take(combine([items, steps], len(self.rows)).firsts).sizes

    @cached_property
    def _data(self) -> Flags:
        """Rows with an actual and a period. Filters do not cut an item off from its past."""
        disowned = self.rows.reasons == int(Reason.LEFT_OUT_BY_YOU)
        for reason in (Reason.INCOMPLETE_PERIOD, Reason.FILTERED_OUT):  # before any matching
            disowned |= self.rows.table.reasons == int(reason)
        return np.asarray(self.chronology.dated & ~np.isnan(self.rows.figures.actual) & ~disowned)

    @cached_property
    def _usable(self) -> DatedRows | None:
        """The rows that make up the series; a filter can settle periods that repeat without it."""
        wanted = self.rows.reasons != int(Reason.FILTERED_OUT)
        for usable in (self._data, self._data & wanted):
            if not (dated := self.chronology.among(usable, self.rows.lags)).repeats:
                return dated
        return None

    @property
    def _timeline(self) -> tuple[Ints, Ints]:
        """One row for each item and period, in order, and its key."""
        nothing = np.empty(0, np.intp)
        return (nothing, nothing) if self._usable is None else self._usable.in_order

    @cached_property
    def _actuals_in_order(self) -> Floats:
        return self.rows.figures.actual[self._timeline[0]]
