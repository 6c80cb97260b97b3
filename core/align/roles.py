"""Which of a table's columns play which part in the scoring."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import field, replace
from functools import cached_property

import numpy as np

from core.align.derived import (
    DERIVED_COLUMNS,
    Derived,
    derived_column,
    derived_kind,
    derived_names,
    segment_column,
)
from core.align.lags import lags_of
from core.align.segments import Demand
from core.align.statement import Statement
from core.arrays import Floats
from core.decision import Decision
from core.notices import Notice
from core.problems import Question
from core.records import record
from core.table import GRAINS, Column, Grain, Table, combine, is_data, label_columns, steps_of

CALENDAR_COLUMNS: dict[str, Grain] = {f"{each.title()} of the date": each for each in GRAINS[1:]}
_LONG_GRAINS = ("month", "quarter", "year")
_FEWEST_PERIODS, _FEWEST_ITEMS, _FEWEST_CLASSED = 4, 2, 8


@record(eq=False)
class Roles:
    table: Table
    actual: Column | None = None
    forecasts: tuple[Column, ...] = ()
    time: Column | None = None
    made: Column | None = None
    lag_column: Column | None = None
    weight: Column | None = None
    measure: Column | None = None  # tells unlike units apart, unless the user says they are alike
    on_offer: tuple[Column, ...] = ()  # other columns that look like forecasts
    missing: Question | None = None  # about the first named column that is not there
    doubt: Question | None = None  # about the actual or the forecast, where nothing settles them
    notices: tuple[Notice, ...] = ()  # about what else could have been scored
    is_series: bool = True  # its rows follow one another in time, as accounts or products do not
    decisions: Mapping[str, Decision[object]] = field(default_factory=dict)  # by Setup field
    item_columns: Callable[[], Sequence[Column]] = tuple  # slow, and asked only if it must be
    statement: Statement | None = None

    @property
    def compared(self) -> tuple[Column, ...]:
        """The actual, once there is one, and the forecasts."""
        return self.forecasts if self.actual is None else (self.actual, *self.forecasts)

    @property
    def bounds(self) -> list[Column]:
        """Those of all the forecasts."""
        return [
            replace(bound, from_forecast_side=each.from_forecast_side)
            for each in self.forecasts
            if each.bounds
            for bound in each.bounds.columns.values()
        ]

    @cached_property
    def lags(self) -> Floats | None:
        return lags_of(self.time, self.made, self.lag_column)

    def label_names(self) -> list[str]:
        """The columns that say what a row is about, apart from its date."""
        taken = (self.time, self.made, self.actual, *self.forecasts)
        parts = self.time.made_from if self.time else ()
        labels = label_columns(self.table.columns)
        return [each.name for each in labels if each not in taken and each.name not in parts]

    def groupable(self) -> list[str]:
        """The labels, the stretches of the calendar that the dates span, and derived columns."""
        names = derived_names(self.time, self.forecasts)
        if (
            self.has_items_over_time
            and self.time
            and len(self.table) >= _FEWEST_CLASSED * len(self.time.periods)
        ):
            names += [DERIVED_COLUMNS["abc"], DERIVED_COLUMNS["pattern"]]
        derived = (each for each in names if not self.table.find(each))
        return [*self.label_names(), *self._calendar_names(), *derived]

    def _calendar_names(self) -> list[str]:
        periods = None if self.time is None else self.time.periods
        if periods is None or periods.grain is None or not len(periods):
            return []
        coarser = GRAINS[GRAINS.index(periods.grain) : -1 if periods.yearless else None]
        ends = periods.points[[0, -1]]
        return [
            name
            for name, grain in CALENDAR_COLUMNS.items()
            if grain in coarser and grain in _LONG_GRAINS and np.ptp(steps_of(ends, grain))
        ]

    def label_column(self, name: str, field: str) -> Column:
        """A column of the table, a stretch of the calendar such as "month", or a derived one."""
        if (kind := derived_kind(name)) and not self.table.find(name):
            if summed := self.table.find(DERIVED_COLUMNS[kind]):
                return summed
            if kind not in self._made_columns:
                self._made_columns[kind] = self._derived(kind, field)
            return self._made_columns[kind]
        grain = calendar_grain(name)
        if grain is None or self.table.find(name):
            return self.table.require(name, field)
        if self.time is None or self.time.periods.grain is None:
            advice = "Choose a date column, or group by something else."
            raise Question(f"There are no dates to take the {grain} from.", advice, field)
        if grain not in self._made_columns:
            column = Column.of_periods(
                f"{grain.title()} of the date", self.time.periods.coarsened(grain)
            )
            self._made_columns[grain] = replace(column, made_from=(self.time.name,))
        return self._made_columns[grain]

    def _derived(self, kind: Derived, field: str) -> Column:
        data = is_data(self.table.reasons)
        if kind not in ("abc", "pattern"):
            return derived_column(kind, self.time, self.forecasts, data, field)
        items = self.item_columns() or [*map(self.table.__getitem__, self.label_names()[:1])]
        if not items or self.actual is None:
            advice = "Choose the columns that identify an item, or group by something else."
            raise Question("There are no items to sort into classes.", advice, field)
        by_item = combine([each.labels for each in items], len(data))
        demand = Demand(by_item, self.time.periods if self.time else None, self.actual.values, data)
        return segment_column(kind, demand, self.weight, items[0].name)

    @property
    def has_items_over_time(self) -> bool:
        """As a planner's table has: weeks or longer, each with several rows."""
        periods = None if self.time is None else self.time.periods
        if periods is None or periods.grain not in ("week", "month", "quarter"):
            return False
        return bool(
            len(periods) >= _FEWEST_PERIODS
            and len(self.table) >= _FEWEST_ITEMS * len(periods)
            and self.label_names()
        )

    @cached_property
    def _made_columns(self) -> dict[Grain | Derived, Column]:
        return {}


def calendar_grain(name: str) -> Grain | None:
    """Of "Month of the date", or just "month"."""
    wanted = name.casefold().strip()
    spellings = CALENDAR_COLUMNS.items()
    return next((grain for full, grain in spellings if wanted in (grain, full.casefold())), None)
