"""Sums, medians and the like for every group at once."""

from collections.abc import Callable, Collection, Sequence

import numpy as np

from core.arrays import Floats, Ints
from core.evaluate.metrics import Need
from core.evaluate.terms import Term, Terms
from core.jobs import in_parallel
from core.records import record
from core.table import Grouping, sort_order

_BLOCK = 65_536  # rows whose terms fit in the processor's cache together
_MOST_PADDING = 3


@record(eq=False)
class Tally:
    values: Floats
    rows: Ints  # how many rows of each group went into its value


def gather(
    needs: Collection[Need], terms_of: Callable[[slice], Terms], grouping: Grouping
) -> dict[Need, Tally]:
    """All the sums come from one pass over the rows, shared by every metric that needs them."""
    summed = {term for statistic, term in needs if statistic in ("total", "mean")}
    totals = _totals(list(summed), terms_of, grouping) if summed else {}
    tallies: dict[Need, Tally] = {}
    for term, total in totals.items():
        with np.errstate(invalid="ignore"):
            tallies["mean", term] = Tally(total.values / total.rows, total.rows)
        tallies["total", term] = total

    def other(need: Need) -> Tally:
        statistic, term = need
        return _NOT_SUMS[statistic](terms_of(slice(None))[term], grouping)

    others = [need for need in needs if need not in tallies]
    return tallies | dict(zip(others, in_parallel(other, others), strict=True))


def _totals(
    terms: Sequence[Term], terms_of: Callable[[slice], Terms], grouping: Grouping
) -> dict[Term, Tally]:
    def sum_block(start: int) -> tuple[slice, list[tuple[Floats, Floats | int]]]:
        rows = slice(start, start + block)
        each_row, (span, groups) = terms_of(rows), _spanned(grouping.take(rows))
        return span, [_sum_and_skipped(each_row[term], groups) for term in terms]

    # Where a block's groups are far apart, adding up small blocks would cost more than they do.
    block = max(_BLOCK, 2 * _spanned(grouping.take(slice(_BLOCK)))[1].count)
    totals, skipped = np.zeros((2, len(terms), grouping.count))
    for span, sums in in_parallel(sum_block, range(0, len(grouping.codes), block)):
        for place, (total, gaps) in enumerate(sums):
            totals[place, span] += total
            if not isinstance(gaps, int):
                skipped[place, span] += gaps
    sizes = grouping.sizes
    return {
        term: Tally(total, sizes - gaps.astype(np.intp) if gaps.any() else sizes)
        for term, total, gaps in zip(terms, totals, skipped, strict=True)
    }


def _spanned(block: Grouping) -> tuple[slice, Grouping]:
    """The groups that these rows can be in, counted anew: few, when the sheet is sorted by them."""
    if block.count == 1 or not len(block.codes):
        return slice(None), block
    first, last = int(block.codes.min()), int(block.codes.max())
    codes = np.subtract(block.codes, first, dtype=np.intp)
    return slice(first, last + 1), Grouping(codes, last + 1 - first)


def _sum_and_skipped(values: Floats, groups: Grouping) -> tuple[Floats, Floats | int]:
    gaps = np.isnan(values)
    if not gaps.any():
        return groups.total(values), 0
    skipped = Grouping(groups.codes[gaps], groups.count).sizes.astype(float)
    return groups.total(np.where(gaps, 0.0, values)), skipped


def _median(values: Floats, grouping: Grouping) -> Tally:
    if grouping.count == 1 and len(known := values[~np.isnan(values)]):  # which needs no sorting
        return Tally(np.array([np.median(known, overwrite_input=True)]), np.array([len(known)]))
    ordered = Ordered.of(values, grouping)
    return Tally(ordered.quantile(0.5), ordered.sizes)


def _largest(values: Floats, grouping: Grouping) -> Tally:
    """Each group's largest value. The values must not be negative."""
    if grouping.count == 1:
        return Tally(np.array([values.max(initial=0)]), grouping.sizes)
    largest = np.zeros(grouping.count)
    np.maximum.at(largest, grouping.codes, values)
    return Tally(largest, grouping.sizes)


def _variation(values: Floats, grouping: Grouping) -> Tally:
    """Σ(x − mean)², measured from each group's first value so that flat data gives exactly 0."""
    shifted = values - grouping.spread(values[grouping.firsts])
    deviations = shifted - grouping.spread(grouping.mean(shifted))
    return Tally(grouping.total(np.square(deviations)), grouping.sizes)


_NOT_SUMS = {"median": _median, "largest": _largest, "variation": _variation}


@record(eq=False)
class Ordered:
    """Values in ascending order within each group. A group's size does not count its NaNs."""

    values: Floats
    starts: Ints
    sizes: Ints

    @classmethod
    def of(cls, values: Floats, grouping: Grouping) -> "Ordered":
        gaps = np.isnan(values)
        sizes = grouping.sizes - grouping.take(np.flatnonzero(gaps)).sizes
        if grouping.count == 1:
            return cls(np.sort(values), np.zeros(1, np.intp), sizes)
        width = int(grouping.sizes.max(initial=0))
        starts = np.arange(grouping.count) * width
        if width * grouping.count <= _MOST_PADDING * len(values):
            # Groups of like size sort fastest as the lines of a grid, padded with NaN.
            grid = np.full(width * grouping.count, np.nan)
            grid[starts[grouping.codes] + grouping.places] = values
            grid.reshape(grouping.count, width).sort()
            return cls(grid, starts, sizes)
        kept = np.flatnonzero(~gaps)
        ascending = kept[np.argsort(values[kept])]
        ordered = values[ascending[sort_order(grouping.codes[ascending])]]
        return cls(ordered, np.cumsum(sizes) - sizes, sizes)

    def quantile(self, share: float) -> Floats:
        """Interpolated as Excel's PERCENTILE.INC is. NaN for a group with no values."""
        padded = self.values if len(self.values) else np.zeros(1)
        place = share * np.maximum(self.sizes - 1, 0)
        below, above = (
            padded[np.minimum(self.starts + rounded(place).astype(np.intp), len(padded) - 1)]
            for rounded in (np.floor, np.ceil)
        )
        return np.where(self.sizes > 0, below + (above - below) * (place % 1), np.nan)

    def of_group(self, group: int) -> Floats:
        return self.values[self.starts[group] : self.starts[group] + self.sizes[group]]
