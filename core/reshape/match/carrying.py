"""Bring each side's other columns onto the joined rows, those that the side lacks included."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from core.arrays import Flags, Ints
from core.jobs import in_parallel
from core.notices import Reason
from core.records import record
from core.reshape.match.keys import KeyedSides, Side
from core.reshape.pooling import pooled_labels
from core.table import (
    Column,
    Content,
    Grouping,
    Kind,
    NewColumns,
    Table,
    Use,
    amounts,
    combine,
    is_data,
    sort_order,
)


def describes_an_item(column: Column, table: Table) -> bool:
    """True of a family or a price, which hold for an item; a lag is about one forecast only."""
    if column.use is Use.PRICE:
        return column not in amounts(table.columns)
    return column.kind is Kind.TEXT and column.use is not Use.LAG


def add_other_columns(
    new: NewColumns, keys: KeyedSides, left: Ints, right: Ints, items: Grouping
) -> None:
    """`new` has the keys. `left` and `right` are each joined row's place on a side, or -1."""
    periods = combine([new.columns[-1].periods] if keys.time else [], len(left))
    actuals = _Carrier(keys.actuals, left, items, periods)
    forecasts = _Carrier(keys.forecasts, right, items, periods)
    twins = {each.actuals: each.forecasts for each in keys.match.attributes}
    own = [each for each in actuals.columns if each.name != keys.match.lag]  # only forecasts lag

    def of_the_actuals(column: Column) -> tuple[Column, bool]:
        if column.name in twins:
            return _attribute(actuals, forecasts, column, twins[column.name])
        return actuals.carried(column), False

    merged = set(twins.values())  # the forecasts' columns that say nothing more
    for column, (carried, differs) in zip(own, in_parallel(of_the_actuals, own), strict=True):
        new.add(carried)
        if differs:
            merged.discard(twins[column.name])
    parts_of_the_date = keys.time.right.made_from if keys.time else ()
    theirs = [
        each
        for each in forecasts.columns
        if each.name not in merged and not (each.name in parts_of_the_date and new.has(each.name))
    ]
    for carried in in_parallel(forecasts.carried, theirs):
        _add_from_forecasts(new, replace(carried, from_forecast_side=True), left < 0)


@record(eq=False)
class _Carrier:
    side: Side
    rows: Ints
    items: Grouping
    periods: Grouping

    @property
    def columns(self) -> list[Column]:
        others = (each for each in self.side.table.columns if each not in self.side.key_columns)
        return [each for each in others if each.use is not Use.IGNORED]

    def carried(self, column: Column) -> Column:
        side = self.side
        located = side.table.located(column)
        if not len(self._missing) or column is side.lag or column.name in side.filtered_on:
            return located.take(self.rows)
        if column.use is Use.PERIOD:
            return located.take(self._rows_describing(column, self.periods))
        if not describes_an_item(column, side.table):
            return located.take(self.rows)
        if column.use is Use.PRICE:
            return self._with_average_prices(located.take(self.rows))
        return located.take(self.rows_of_the_item(column))

    def rows_of_the_item(self, column: Column) -> Ints:
        if not len(self._missing) or (self.items.count == 1 and len(column.labels) > 1):
            return self.rows
        return self._rows_describing(column, self.items)

    @cached_property
    def _missing(self) -> Ints:
        return np.flatnonzero(self.rows < 0)

    @cached_property
    def _present(self) -> Ints:
        """One for each of the side's rows, though an actual is there again for each lag.

        A row that went into a sum is represented by that sum.
        """
        reasons = self.side.table.reasons
        counts = np.append(is_data(reasons) & (reasons != int(Reason.FILTERED_OUT)), False)
        is_new = np.append(True, self.rows[1:] != self.rows[:-1])
        return np.flatnonzero(counts[self.rows] & is_new)

    def _rows_describing(self, column: Column, groups: Grouping) -> Ints:
        """A missing row takes its group's label, if that never varies."""
        owners, sources = groups.codes[self._present], self.rows[self._present]
        donors = np.full(groups.count, -1, np.int32)
        donors[owners] = sources
        labels = column.labels.codes
        own = labels[sources]
        others = np.flatnonzero(own != labels[donors][owners])
        owners, own = owners[others], own[others]
        second = np.full(groups.count, -1)
        second[owners] = own
        varies = second >= 0
        rows = self.rows.copy()
        rows[self._missing] = np.where(varies, -1, donors)[groups.codes[self._missing]]
        second[owners[own != second[owners]]] = -1  # it has a third
        if groups is self.items and (second >= 0).any():
            self._fill_as_at_the_time(rows, labels, (second >= 0)[groups.codes])
        return rows

    def _fill_as_at_the_time(self, rows: Ints, labels: Ints, among: Flags) -> None:
        """In place, for items whose label changes just once, as their planner may."""
        items, periods = self.items.codes, self.periods

        def moments(places: Ints) -> Ints:
            return np.asarray(
                items[places].astype(np.int64) * periods.count + periods.codes[places]
            )

        donors, missing = self._present[among[self._present]], self._missing[among[self._missing]]
        donors = donors[sort_order(moments(donors))]
        owners, own = items[donors], labels[self.rows[donors]]
        changes = owners[1:][(owners[1:] == owners[:-1]) & (own[1:] != own[:-1])]
        missing = missing[np.bincount(changes, minlength=self.items.count)[items[missing]] == 1]
        later = np.searchsorted(moments(donors), moments(missing))
        earlier = (later - 1).clip(0)
        nearest = np.where(owners[earlier] == items[missing], earlier, later)
        rows[missing] = self.rows[donors[nearest]]

    def _with_average_prices(self, price: Column) -> Column:
        """A period with no sale takes the price at which its item sold overall."""
        priced = self._present[~np.isnan(price.values[self._present])]
        items, prices = self.items.take(priced), price.values[priced]
        sizes = np.abs(np.nan_to_num(amounts(self.side.table.columns)[0].values[self.rows[priced]]))
        with np.errstate(invalid="ignore"):
            average = items.total(prices * sizes) / items.total(sizes)
        average = np.where(np.isnan(average), items.mean(prices), average)
        values = price.values.copy()
        values[self._missing] = average[self.items.codes[self._missing]]
        return price.with_values(values, price.numbers.unread, blamed=price.numbers.unread)


def _attribute(
    actuals: _Carrier, forecasts: _Carrier, own: Column, twin_name: str
) -> tuple[Column, bool]:
    """The actuals' label, or else the forecasts'; and whether the two ever disagree."""
    twin = forecasts.side.table[twin_name]
    both = pooled_labels([own.labels, twin.labels])
    rows = actuals.rows_of_the_item(own)
    their_rows = np.where(forecasts.rows < 0, -1, own.size + forecasts.rows)
    ours, theirs = both.take_or_blank(rows), both.take_or_blank(their_rows)
    has_own, has_theirs = (each.codes != each.blank_code for each in (ours, theirs))
    labels = both.take_or_blank(np.where(has_own | ~has_theirs, rows, their_rows))
    merged = replace(
        own,
        content=Content.of_labels(labels),
        kind=Kind.TEXT,
        dates=None,
        headings=(*own.headings, twin.name),
        origin=actuals.side.table.origin_of(own).take(actuals.rows),
    )
    differs = (has_own & has_theirs & (ours.codes != theirs.codes)).any()
    return merged, bool(differs and len(twin.labels) > 1)


def _add_from_forecasts(new: NewColumns, column: Column, no_actual: Flags) -> None:
    """A heading that the actuals have too is marked, and a price there fills their gaps."""
    if not new.has(column.name):
        new.add(column)
        return
    if column.use is Use.PRICE and no_actual.any():
        for at, twin in enumerate(new.columns):
            if twin.name == column.name and twin.is_quantity and twin not in amounts(new.columns):
                prices = np.where(no_actual & np.isnan(twin.values), column.values, twin.values)
                unread = twin.numbers.unread
                new.columns[at] = twin.with_values(prices, unread, blamed=unread)
    new.add(column, f"{column.name} (forecast)")
