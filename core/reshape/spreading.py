"""A column whose labels say what each value is: Actual, Budget, or the name of a model."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import product

import numpy as np
import pyarrow as pa

from core.arrays import Flags, Ints
from core.formatting import listed, quoted
from core.jobs import in_parallel
from core.notices import Notice
from core.records import record
from core.reshape.rearranging import rearranged
from core.reshape.repeats import Repeats
from core.setup import Duplicates
from core.table import (
    Column,
    Content,
    Grain,
    Grouping,
    NewColumns,
    Table,
    Use,
    combine,
    is_scored,
    key_of,
    label_columns,
    quantities,
)


@record
class Scenario:
    name: str  # its label, or a name for all of its spellings
    spellings: tuple[str, ...] = ()  # other labels that mean the same
    use: Use = Use.FIGURES
    unit: str = ""


@record
class Spreading:
    column: str  # whose labels are the scenarios
    scenarios: tuple[Scenario, ...]
    keys: tuple[str, ...]  # the columns that say which rows belong together
    values: tuple[str, ...]  # those that differ by scenario; other figures are shared by all
    actual: str | None = None  # the scenario that is the actuals, if one is
    are_forecasts: bool = False  # all of them, as the labels of a column of models are
    grain: tuple[str, Grain] | None = None  # a date column, and what its days are taken up to


def spread(table: Table, spreading: Spreading, duplicates: Duplicates | None) -> Table:
    """A column for each scenario."""
    for name in spreading.keys:
        table = table.with_column(table[name].as_label())
    table = with_one_spelling_each(table, spreading.column, spreading.scenarios)
    if spreading.grain is not None:
        table = at_grain(table, *spreading.grain)
    keys, scenario = [table[name] for name in spreading.keys], table[spreading.column]
    groups = combine([key_of(each) for each in keys], len(table))
    table = Repeats(table, [groups, key_of(scenario)], [*keys, scenario]).settled(duplicates)
    return _Spread(table, spreading, groups).result()


def with_one_spelling_each(table: Table, name: str, scenarios: Sequence[Scenario]) -> Table:
    if not any(each.spellings for each in scenarios):
        return table
    column = table[name]
    labels = column.labels
    same, names = np.arange(len(labels)), labels.names.to_pylist()
    for each in scenarios:
        code = labels.code_of(each.name if each.name in names else each.spellings[0])
        same[labels.among(each.spellings)], names[code] = code, each.name
    content = Content.of_labels(replace(labels, codes=same[labels.codes], names=pa.array(names)))
    return table.with_column(replace(column, content=content))


def at_grain(table: Table, name: str, grain: Grain) -> Table:
    time = table[name]
    coarse = Column.of_periods(name, time.periods.coarsened(grain))
    return table.with_column(replace(coarse, use=time.use, index=time.index))


def agrees_within(column: Column, groups: Grouping, rows: Ints) -> bool:
    """Is it the same wherever it is filled in, within each group of these rows?"""
    filled = np.flatnonzero(column.filled[rows])
    present = combine([groups.take(filled)], len(filled))
    return bool(present.is_uniform(column.labels.codes[rows[filled]]).all())


@record(eq=False)
class _Spread:
    """The new table has a row for each key, then each row that is not data, to keep it counted."""

    table: Table
    spreading: Spreading
    groups: Grouping  # of all the rows, by key

    def result(self) -> Table:
        table, spreading = self.table, self.spreading
        rows = np.concatenate([self._leaders, self._others])
        values = [table[name] for name in spreading.values]
        shared = [each for each in quantities(table.columns) if each not in (*values, *self.keys)]
        new = NewColumns(each.take(rows) for each in self.keys)
        for column in (*self._descriptions(), *shared):
            new.add(self._common_column(column))
        for column in in_parallel(self._scenario_column, product(spreading.scenarios, values)):
            new.add(column)
        names = listed([each.name for each in spreading.scenarios])
        notice = Notice("layout", f"{quoted(self.scenario.name)} says what each value is: {names}.")
        period = table.period_column if table.period_column in spreading.keys else None
        return replace(rearranged(table, rows, new.columns, notice), period_column=period)

    @cached_property
    def scenario(self) -> Column:
        return self.table[self.spreading.column]

    @cached_property
    def keys(self) -> list[Column]:
        return [self.table[name] for name in self.spreading.keys]

    @cached_property
    def _is_data(self) -> Flags:
        return is_scored(self.table.reasons)

    @cached_property
    def _others(self) -> Ints:
        return np.flatnonzero(~self._is_data).astype(np.int32)

    def _is_in(self, scenario: str | None) -> Flags:
        """The rows of data that it has."""
        labels = self.scenario.labels
        code = -1 if scenario is None else labels.code_of(scenario)
        return np.asarray(self._is_data & (labels.codes == code))

    @cached_property
    def _across_lags(self) -> Grouping:
        """An actual has no lag, so where it is listed once it serves the forecasts of every lag."""
        keys = [key_of(each) for each in self.keys if each.use is not Use.LAG]
        if len(keys) == len(self.keys):
            return self.groups
        groups = combine(keys, len(self.table))
        listed_once = groups.total(self._is_in(self.spreading.actual)).max() <= 1
        return groups if listed_once else self.groups

    @cached_property
    def _leaders(self) -> Ints:
        """Each key's first row of data. An actual that went to its lags needs no row."""
        groups, across = self.groups, self._across_lags
        firsts = groups.first_of(np.flatnonzero(self._is_data))
        firsts = np.sort(firsts[firsts >= 0])
        if across is groups:
            return firsts
        is_forecast = self._is_data & ~self._is_in(self.spreading.actual)
        has_forecast, has_any = (
            (each.total(is_forecast) > 0)[each.codes[firsts]] for each in (groups, across)
        )
        return firsts[has_forecast | ~has_any]

    def _descriptions(self) -> list[Column]:
        """Labels that are no key but hold for one, such as a family stated beside the actual."""
        labels = label_columns(self.table.columns)
        spare = [each for each in labels if each not in (*self.keys, self.scenario)]
        if not spare:
            return []
        data = np.flatnonzero(self._is_data)
        return [each for each in spare if agrees_within(each, self.groups.take(data), data)]

    def _rows_among(self, wanted: Flags, groups: Grouping) -> Ints:
        """For each key, the first wanted row of its group; -1 if there is none."""
        return groups.first_of(np.flatnonzero(wanted))[groups.codes[self._leaders]]

    def _common_column(self, column: Column) -> Column:
        """A price, or the actual beside each model, can be written on just one row of a key."""
        filled = column.filled & self._is_data
        own = self._rows_among(filled, self.groups)
        rows = np.where(own >= 0, own, self._rows_among(filled, self._across_lags))
        return self.table.located(column).take(np.concatenate([rows, self._others]))

    def _scenario_column(self, pair: tuple[Scenario, Column]) -> Column:
        scenario, value = pair
        name = scenario.name if len(self.spreading.values) == 1 else f"{scenario.name} {value.name}"
        labels = self.scenario.labels
        groups = self._across_lags if scenario.name == self.spreading.actual else self.groups
        rows = self._rows_among(self._is_in(scenario.name), groups)
        is_own = labels.codes[self._others] == labels.code_of(scenario.name)
        # By itself, "Actual/Forecast" would be a ratio.
        is_alone = len(self.spreading.values) == 1 and value.use is Use.WORKED_OUT
        column = replace(
            self.table.located(value),
            name=name,
            use=value.use if scenario.use is Use.FIGURES and not is_alone else scenario.use,
            index=None,
            is_forecast=self.spreading.are_forecasts,
            headings=(name,),
            stated_unit=scenario.unit or value.stated_unit,
        )
        return column.take(np.concatenate([rows, np.where(is_own, self._others, -1)]))
