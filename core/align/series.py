"""Each item's actuals in time order, for whatever looks back: scaled errors and naive forecasts."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from core.align.rows import Rows
from core.arrays import Flags, Floats, Ints
from core.formatting import listed
from core.notices import Reason
from core.records import record
from core.setup import History
from core.table import Column, Grouping, Key, combine, is_data, look_up, sort_order


@record(eq=False)
class Scales:
    """For each item; NaN where it has no scale, or a scale of zero."""

    absolute: Floats
    squared: Floats
    from_history: Flags


@record(eq=False)
class Series:
    rows: Rows
    history: History = History()
    guessed_items: Callable[[], Sequence[Column]] = tuple  # slow, and asked only if it must be

    @cached_property
    def item_columns(self) -> list[Column]:
        rows = self.rows
        if rows.level is not None and rows.roles.time is not None:
            return rows.level.items
        if self.history.item is not None and rows.level is None:
            measure = filter(None, [rows.table.measure_column])  # each has its own series
            names = (*self.history.item, *measure)
            return list(dict.fromkeys(rows.table.require(name, "item") for name in names))
        return list(self.guessed_items())

    @cached_property
    def items(self) -> Grouping:
        """Of every row of the table."""
        return combine([column.labels for column in self.item_columns], len(self.rows.table))

    @cached_property
    def steps(self) -> Ints:
        """Each row's period, counted from 0; with no date column, its place within its item."""
        time = self.rows.roles.time
        if time is not None:
            steps = time.periods.steps
            return np.append(steps - steps.min(initial=2**40), -1)[time.periods.codes]
        data = np.flatnonzero(self._dated)
        places = np.full(len(self.rows.table), -1)
        places[data] = self.items.take(data).places
        return places

    @cached_property
    def problem(self) -> str | None:
        """Why there are no series, if there are none."""
        if not self.rows.roles.is_series and self.history.item is None:
            return "the rows are not periods that follow one another"
        if self._usable is not None:
            return None
        within = listed([column.name for column in self.item_columns])
        return "the same period appears more than once" + (f" for one {within}" if within else "")

    @cached_property
    def scales(self) -> Scales:
        season, count = self.history.season, self.items.count
        order, _ = self._timeline
        items, actual = self.items.take(order), self.rows.figures.actual[order]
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

    def earlier_actual(self, periods_back: int | Ints) -> Floats:
        """For every row, its item's actual that many periods before; NaN where there is none."""
        order, keys = self._timeline
        if not len(order):
            return np.full(len(self.steps), np.nan)
        earlier = look_up(keys, self.rows.figures.actual[order], self._keys - periods_back)
        earlier[self.steps < periods_back] = np.nan  # that key would be another item's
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
    def _when(self) -> list[Key]:
        time, lags = self.rows.roles.time, self.rows.lags
        if time is None:
            return []
        return [time.periods] if lags is None else [time.periods, Grouping.of_values(lags)]

    @cached_property
    def _dated(self) -> Flags:
        data, time = is_data(self.rows.table.reasons), self.rows.roles.time
        return data if time is None else data & (time.periods.codes >= 0)

    @cached_property
    def _data(self) -> Flags:
        """Rows with an actual and a period. Filters do not cut an item off from its past."""
        disowned = self.rows.reasons == int(Reason.LEFT_OUT_BY_YOU)
        for reason in (Reason.INCOMPLETE_PERIOD, Reason.FILTERED_OUT):  # before any matching
            disowned |= self.rows.table.reasons == int(reason)
        return np.asarray(self._dated & ~np.isnan(self.rows.figures.actual) & ~disowned)

    @cached_property
    def _usable(self) -> Ints | None:
        """The rows that make up the series; a filter can settle periods that repeat without it."""
        wanted = self.rows.reasons != int(Reason.FILTERED_OUT)
        for usable in (self._data, self._data & wanted):
            rows = np.flatnonzero(usable)
            keys = [key.take(rows) for key in (self.items, *self._when)]
            if not self._when or combine(keys, len(rows)).count >= len(rows):
                return rows
        return None

    @cached_property
    def _keys(self) -> Ints:
        return self.items.codes.astype(np.int64) * (int(self.steps.max()) + 1) + self.steps

    @cached_property
    def _timeline(self) -> tuple[Ints, Ints]:
        """One row for each item and period, in order, and its key."""
        rows = np.empty(0, np.intp) if self._usable is None else self._usable
        order = rows[sort_order(self._keys[rows])]
        order = order[np.diff(self._keys[order], prepend=-1) != 0]
        return order, self._keys[order]
