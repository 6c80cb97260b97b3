"""How the sums and the means of one side's repeated rows compare with the other side's figures."""

import numpy as np

from core.arrays import Floats, index_of
from core.records import record
from core.reshape import KeyedSides, Side
from core.table import Column, amounts, is_scored

_COLUMNS_COMPARED = 4
_OF_A_SIZE = 1.5  # the most by which two totals differ, if they measure the same


@record
class Sizes:
    """For each pair of columns, one side's figures over the other's."""

    of_sums: list[float]
    of_means: list[float]

    @property
    def sums_fit(self) -> bool:
        return any(map(are_of_a_size, self.of_sums))

    @property
    def means_fit(self) -> bool:
        return any(map(are_of_a_size, self.of_means))


def sizes_of(keys: KeyedSides, at: int) -> Sizes:
    """Where the rows of that side repeat or, if none do, everywhere."""
    side, other = keys.sides[at], keys.sides[1 - at]
    repeats = side.repeats
    owners = side.keys.codes[repeats.data[repeats.groups.firsts]]
    is_repeated = repeats.groups.sizes > 1 if repeats else np.ones(len(owners), bool)
    columns, their_columns = (amounts(e.table.columns)[:_COLUMNS_COMPARED] for e in (side, other))
    of_the_other = [np.abs(mean_by_key(other, each))[owners] for each in their_columns]
    of_sums, of_means = [], []
    for column in columns:
        sums, means = (np.abs(repeats.totals(column, mean)) for mean in (False, True))
        for theirs in of_the_other:
            both = is_repeated & ~np.isnan(sums + theirs)
            if whole := theirs[both].sum():
                of_sums.append(float(sums[both].sum() / whole))
                of_means.append(float(means[both].sum() / whole))
    return Sizes(of_sums, of_means)


def are_of_a_size(ratio: float) -> bool:
    return 1 / _OF_A_SIZE < ratio < _OF_A_SIZE


def mean_by_key(side: Side, column: Column) -> Floats:
    """Over its lags and repeats."""
    rows = index_of(is_scored(side.table.reasons) & ~np.isnan(column.values))
    return side.keys.take(rows).mean(column.values[rows])
