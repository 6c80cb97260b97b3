"""Leave one row for each key, so that matching never multiplies rows."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
import pyarrow as pa

from core.arrays import Floats, Ints
from core.formatting import count, listed, number, quoted
from core.notices import Reason
from core.problems import Answer, Question
from core.records import record
from core.setup import Duplicates
from core.table import (
    Column,
    Content,
    Grouping,
    Key,
    Kind,
    Labels,
    Table,
    Use,
    amounts,
    combine,
    describe_row,
    is_scored,
    key_of,
    sort_order,
)

SEVERAL = "(several)"  # the label of a sum whose rows had different ones
_REASONS = {"sum": Reason.ADDED_TO_AN_EARLIER_ROW, "mean": Reason.AVERAGED_WITH_AN_EARLIER_ROW}
_ANSWERS: dict[Duplicates, str] = {
    "sum": "Add them up",
    "first": "Keep only the first",
    "last": "Keep only the last",
    "mean": "Take their average",
}


@record(eq=False)
class Repeats:
    table: Table
    keys: Sequence[Key]
    named_by: Sequence[Column]  # the columns that the keys come from
    order: Ints | None = None  # what "first" and "last" go by, before the sheet's own order
    shares: Floats | None = None  # how much of each row belongs to its key

    def __bool__(self) -> bool:
        return self.groups.count < len(self.groups.codes)

    def settled(self, how: Duplicates | None, where: str = "", input: int = 0) -> Table:
        """One row of each key stays. A sum or an average goes into the first."""
        if not self and (self.shares is None or how not in ("sum", None)):
            return self.table
        if how is None and self:
            raise self.question(where, input)
        how = how or "sum"
        reasons = self.table.reasons.copy()
        reasons[self.data] = _REASONS.get(how, Reason.REPEATED_KEY)
        if how in ("first", "last"):
            reasons[self._ends(last=how == "last")] = Reason.SCORED
            return replace(self.table, reasons=reasons)
        reasons[self._keepers] = Reason.SCORED
        return replace(self.table, columns=self._combined_columns(how), reasons=reasons)

    def among(self, rows: Ints) -> "Repeats":
        """As if no other row counted."""
        reasons = np.full_like(self.table.reasons, Reason.NO_VALUES)
        reasons[rows] = self.table.reasons[rows]
        return replace(self, table=replace(self.table, reasons=reasons))

    def are_split_by(self, column: Column) -> bool:
        """Does it differ among the rows of some key?"""
        if not self or column in self.named_by:
            return False
        return not self.groups.is_uniform(key_of(column).codes[self.index]).all()

    def totals(self, column: Column, mean: bool = False) -> Floats:
        """For each key, of the rows that have a number."""
        parts = column.values[self.index]
        is_known = ~np.isnan(parts)
        weights = is_known if self.shares is None else is_known * self.shares[self.index]
        sums = self.groups.total(np.where(is_known, parts, 0) * weights)
        counts = self.groups.total(weights)
        with np.errstate(invalid="ignore"):
            return sums / counts if mean else np.where(counts > 0, sums, np.nan)

    @cached_property
    def example(self) -> Ints:
        """The rows of the first key that is repeated."""
        groups = self.groups
        repeated = (groups.sizes > 1)[groups.codes]
        return self.data.compress(groups.codes == groups.codes[repeated.argmax()])

    @cached_property
    def data(self) -> Ints:
        """The rows that still count."""
        return np.flatnonzero(is_scored(self.table.reasons))

    @property
    def index(self) -> Ints | slice:
        """Picks the `data`, and costs no copy when that is every row."""
        return self.data if self.table.reasons.any() else slice(None)

    @cached_property
    def groups(self) -> Grouping:
        """Of the `data`, by key."""
        size = int(np.count_nonzero(is_scored(self.table.reasons)))
        return combine([key.take(self.index) for key in self.keys], size)

    @cached_property
    def _keepers(self) -> Ints:
        return self.data[self.groups.firsts]

    def _ends(self, last: bool) -> Ints:
        places = np.arange(len(self.data))
        if self.order is not None:
            places = sort_order(self.order[self.data])
        places = places[::-1] if last else places
        return self.data[places[self.groups.take(places).firsts]]

    def question(self, where: str = "", input: int = 0, field: str = "duplicates") -> Question:
        twins = self.example
        headline = (
            f"{quoted(describe_row(self.named_by, twins[0]))} is there {number(len(twins))} times"
            f"{where} ({self.table.rows_named(twins)})"
        )
        if others := int((self.groups.sizes > 1).sum()) - 1:
            headline += f", and {count(others, 'other is repeated too', 'others are repeated too')}"
        names = listed([each.name for each in self.named_by])
        figures = ""
        for column in [e for e in amounts(self.table.columns) if e.filled[twins].any()][:1]:
            values = [number(value, 7) for value in column.values[twins[:4]]]
            figures = f"Its {quoted(column.name)} is {listed(values, len(twins))}. "
        return Question(
            f"{headline}.",
            f"{figures}Should rows with the same {names} be added up?",
            field,
            tuple(Answer.of(label, field, how) for how, label in _ANSWERS.items()),
            rows=tuple((input, int(row)) for row in self.table.row_numbers[twins[:50]]),
        )

    def _combined_columns(self, how: Duplicates) -> tuple[Column, ...]:
        summable = amounts(self.table.columns)

        def combined(column: Column) -> Column:
            if column in self.named_by or column.use is Use.IGNORED:
                return column
            if column in summable:
                return self._totalled(column, mean=how == "mean")
            if column.is_quantity:
                return self._averaged(column, summable[0])
            return self._relabelled(column)

        return tuple(map(combined, self.table.columns))

    def _totalled(self, column: Column, mean: bool) -> Column:
        """A total with an unreadable part is unreadable too."""
        spoilers = np.flatnonzero(np.isin(self.data, column.numbers.unread))
        totals = self.totals(column, mean)
        totals[self.groups.codes[spoilers]] = np.nan
        return self._with_values(column, totals, spoilers)

    def _averaged(self, price: Column, amount: Column) -> Column:
        """The price of a sum is the one that keeps its worth the same."""
        prices, groups = price.values[self.data], self.groups
        sizes = np.where(np.isnan(prices), 0, np.nan_to_num(amount.values[self.data]))
        if self.shares is not None:
            sizes *= self.shares[self.data]
        with np.errstate(all="ignore"):
            average = groups.total(np.nan_to_num(prices) * sizes) / groups.total(sizes)
        if (nets_to_nothing := ~np.isfinite(average)).any():
            average[nets_to_nothing] = self.totals(price, mean=True)[nets_to_nothing]
        values = np.where(groups.is_uniform(prices), prices[groups.firsts], average)
        return self._with_values(price, values, np.empty(0, np.intp))

    def _with_values(self, column: Column, of_keepers: Floats, spoilers: Ints) -> Column:
        """`spoilers` are places among the data, of the cells that could not be read."""
        values = column.values.copy()
        values[self._keepers] = of_keepers
        own = column.numbers.unread
        spoilt = self._keepers[self.groups.codes[spoilers]]
        unread, first = np.unique(np.concatenate([own, spoilt]), return_index=True)
        return column.with_values(values, unread, np.concatenate([own, self.data[spoilers]])[first])

    def _relabelled(self, column: Column) -> Column:
        """A label that differs among the summed rows no longer describes their sum."""
        mixed = ~self.groups.is_uniform(column.labels.codes[self.index])
        return with_several(column, column.labels, self._keepers[mixed]) if mixed.any() else column


def with_several(column: Column, labels: Labels, rows: Ints) -> Column:
    """A column of these `labels`, in which `rows` have no single one."""
    if len(rows):
        codes = labels.codes.astype(np.int32)
        codes[rows] = len(labels)
        names = pa.concat_arrays([labels.names, pa.array([SEVERAL], labels.names.type)])
        labels = replace(labels, codes=codes, names=names)
    return replace(column, content=Content.of_labels(labels), kind=Kind.TEXT, dates=None)
