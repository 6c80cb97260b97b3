"""A column's labels with a tick beside each, and the filter that the ticks stand for."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.align import Roles
from core.arrays import Flags, Ints
from core.records import record
from core.setup import Filter, Setup

_SORTED_FROM = 30  # a shorter list keeps the sheet's order, as a P&L's lines should


@record(eq=False)
class Ticklist:
    column: str
    names: pa.Array
    ticks: Flags

    @classmethod
    def of(cls, roles: Roles, name: str, setup: Setup) -> "Ticklist":
        column = roles.label_column(name, "where")
        labels = column.labels
        ticks = np.ones(len(labels), bool)
        for each in setup.scope.where:
            if each.column == column.name:
                ticks &= labels.among(each.values) != each.exclude
        used = np.flatnonzero(np.bincount(labels.codes))
        if len(used) >= _SORTED_FROM and not column.made_from:
            used = used[pc.sort_indices(labels.keys.take(used)).to_numpy()]
        return cls(column.name, labels.names.take(used), ticks[used])

    def matching(self, search: str) -> Ints:
        return np.flatnonzero(pc.match_substring(self.names, search.strip(), ignore_case=True))

    def as_filter(self) -> Filter | None:
        """Names the fewer: if only a few are unticked, next month's new labels are kept."""
        if self.ticks.all():
            return None
        exclude = 2 * int(self.ticks.sum()) > len(self.ticks) or not self.ticks.any()
        named = self.names.filter(self.ticks != exclude)
        return Filter(self.column, tuple(named.to_pylist()), exclude)
