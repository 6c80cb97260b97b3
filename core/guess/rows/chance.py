"""How unlikely it is that figures add up by chance, in bits: 10 bits is one time in 1,024."""

import numpy as np

from core.arrays import Flags, Floats, Ints
from core.parse import places_of
from core.records import record
from core.table import spread_rows

_MOST_ROUNDING = 0.02  # of a figure; whole numbers near 10 would otherwise match nearly anything
_FLOAT_ERROR = 1e-9
_MOST_BITS_FOR_SIZE = 6  # a row is seldom as large as many others together


@record(eq=False)
class Precision:
    """Of each of a table's columns of figures."""

    units: Floats  # of the last decimal; 0 if the figures are not rounded
    steps: Floats  # what every figure is a multiple of, such as 50 in a rough budget

    @classmethod
    def of(cls, values: Floats) -> "Precision":
        """`values` has a row for each of the table's."""
        units, steps = [], []
        for column in values[spread_rows(len(values))].T:
            places = places_of(column) if np.abs(column).max(initial=0) < 1e14 else None
            units.append(0.0 if places is None else 10.0**-places)
            whole = (column / (units[-1] or np.inf)).round().astype(np.int64)
            steps.append(units[-1] * max(np.gcd.reduce(whole), 1))
        return cls(np.array(units), np.array(steps))

    def agree(self, row: Floats, worked_out: Floats, roundings: Ints | int) -> Flags:
        """Allows half a unit for each figure that may have been rounded. Zeros prove nothing."""
        size = np.abs(row)
        slack = np.minimum(self.units / 2 * roundings, _MOST_ROUNDING * size) + _FLOAT_ERROR * size
        return np.asarray((np.abs(worked_out - row) <= slack) & (row != 0))

    def is_exceeded_by(self, row: Floats) -> bool:
        """Has it more decimals than the other rows?"""
        if not self.units.all():
            return True
        return not np.allclose(row / self.units, (row / self.units).round(), 0, 1e-3)

    def bits(self, row: Floats, terms: Floats, agreeing: Flags) -> float:
        """A forecast is near its actual, so a second column counts only as far as it differs."""
        if (many := int(np.count_nonzero(terms.any(axis=1)))) < 2:
            return 0.0
        misfit = np.abs(terms.sum(axis=0) - row)
        grain = np.maximum(np.maximum(self.steps, 4 * misfit), _FLOAT_ERROR * np.abs(row))[agreeing]
        figures = np.abs(np.vstack([row, terms]))[:, agreeing]
        in_proportion = figures[:, :-1] / figures[0, :-1] * figures[0, 1:]
        differences = np.minimum(
            np.abs(np.diff(figures, axis=1)).mean(axis=0),
            np.abs(figures[:, 1:] - in_proportion).mean(axis=0),
        )
        spreads = np.minimum(figures[0], np.append(np.inf, differences))
        return float(np.log2(1 + spreads / grain).sum()) + min(many - 2, _MOST_BITS_FOR_SIZE)


def columns_needed(row: Floats) -> int:
    """Prices and shares do not add up, so half the columns will do, but two if there are two."""
    figures = int(np.count_nonzero(row))
    return max(min(max(figures, 1), 2), figures // 2)
