"""The scored rows split by the chosen columns, with a name for each group."""

from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.align import Rows
from core.arrays import Floats, Ints
from core.records import record
from core.setup import Filter
from core.table import Column, Grouping, Kind, Use, combine


@record(eq=False)
class Groups:
    rows: Rows
    columns: tuple[Column, ...]

    @cached_property
    def grouping(self) -> Grouping:
        """Each scored row's group."""
        keys = [column.labels.take(self.rows.scored) for column in self.columns]
        return combine(keys, len(self.rows))

    def __len__(self) -> int:
        return self.grouping.count

    @property
    def title(self) -> str:
        return " | ".join(column.name for column in self.columns)

    @cached_property
    def labels(self) -> list[pa.Array]:
        """For each column, every group's label in it."""
        firsts = self.grouping.firsts
        return [
            column.labels.names.take(column.labels.codes[self.rows.scored][firsts])
            for column in self.columns
        ]

    @cached_property
    def names(self) -> pa.Array:
        return pc.binary_join_element_wise(*self.labels, " | ")

    @cached_property
    def is_ordered(self) -> list[bool]:
        """For each column, whether its labels have an order of their own, as periods do."""
        return [each.kind is Kind.DATE or each.use is Use.PERIOD for each in self.columns]

    @cached_property
    def ranks(self) -> list[Ints]:
        """For each column, every group's place in its order: of time, or else of the sheet."""
        firsts, ranks = self.rows.positions[self.grouping.firsts], []
        for column, is_ordered in zip(self.columns, self.is_ordered, strict=True):
            key = column.periods if is_ordered else column.labels
            ranks.append(np.where(key.codes[firsts] < 0, len(key), key.codes[firsts]))
        return ranks

    def in_order(self, sizes: Floats) -> Ints:
        """The largest first, except that time comes in its own order, within the other columns."""
        if not any(self.is_ordered):
            return np.argsort(-sizes, kind="stable")
        times = [
            each for each, is_ordered in zip(self.ranks, self.is_ordered, strict=True) if is_ordered
        ]
        others = [
            Grouping(each, int(each.max()) + 1)
            for each, is_ordered in zip(self.ranks, self.is_ordered, strict=True)
            if not is_ordered
        ]
        within = combine(others, len(self))
        return np.lexsort(
            [*reversed(times), within.codes, -within.total(np.nan_to_num(sizes))[within.codes]]
        )

    def largest_in_order(self, sizes: Floats, most: int) -> Ints:
        order = self.in_order(sizes)
        return order[np.isin(order, np.argsort(-sizes, kind="stable")[:most])]

    def name(self, group: int) -> str:
        return str(self.names[int(group)].as_py())

    def filters(self, group: int) -> tuple[Filter, ...]:
        """What picks out this group alone."""
        return tuple(
            Filter(column.name, (labels[int(group)].as_py(),))
            for column, labels in zip(self.columns, self.labels, strict=True)
        )
