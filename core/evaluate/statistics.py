"""Sums, medians and the like for every group at once."""

from collections.abc import Callable, Collection, Sequence

import numpy as np

from core.arrays import Flags, Floats, Ints
from core.evaluate.metrics import Need
from core.evaluate.terms import Term, Terms
from core.jobs import in_parallel
from core.records import record
from core.table import Grouping, sort_order

_BLOCK = 65_536  # rows whose terms fit in the processor's cache together
_LARGEST_BLOCK = 16 * _BLOCK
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
    size = _block_size(grouping)

    def sum_block(start: int) -> tuple[Ints | slice, list[tuple[Floats, Floats | None]]]:
        rows = slice(start, start + size)
        each_row, (places, groups) = terms_of(rows), _within_block(grouping.take(rows))
        return places, [_sum_and_skipped(each_row[term], groups) for term in terms]

    totals, skipped = np.zeros((2, len(terms), grouping.count))
    for places, sums in in_parallel(sum_block, range(0, len(grouping.codes), size)):
        for line, (total, gaps) in enumerate(sums):
            _add(totals[line], places, total)
            if gaps is not None:
                _add(skipped[line], places, gaps)
    sizes = grouping.sizes
    return {
        term: Tally(total, sizes - gaps.astype(np.intp) if gaps.any() else sizes)
        for term, total, gaps in zip(terms, totals, skipped, strict=True)
    }


def _add(totals: Floats, places: Ints | slice, values: Floats) -> None:
    if isinstance(places, slice):
        totals[places] += values
    else:
        np.add.at(totals, places, values)


def _block_size(grouping: Grouping) -> int:
    """Shuffled rows are summed fastest in blocks that have a few rows of every group."""
    size = 2 * grouping.count
    fits = _BLOCK < size <= min(len(grouping.codes), _LARGEST_BLOCK)
    return size if fits and 2 * np.ptp(grouping.codes[:_BLOCK]) > _BLOCK else _BLOCK


def _within_block(block: Grouping) -> tuple[Ints | slice, Grouping | None]:
    """The groups that these rows can be in, and the rows' grouping among those.

    Where the groups are too far apart for that to pay, each row's group, and None. Likewise
    where each row is the next group.
    """
    if block.count == 1:
        return slice(1), block
    first, last = int(block.codes.min()), int(block.codes.max())
    if 2 * (last - first) > max(len(block.codes), _BLOCK):
        return block.codes.astype(np.intp, copy=False), None
    codes, count = np.subtract(block.codes, first, dtype=np.intp), last + 1 - first
    is_a_row_each = count == len(codes) and bool((np.diff(codes) == 1).all())
    return slice(first, last + 1), None if is_a_row_each else Grouping(codes, count)


def _sum_and_skipped(values: Floats, groups: Grouping | None) -> tuple[Floats, Floats | None]:
    def total(each_row: Floats | Flags) -> Floats:
        return each_row.astype(float, copy=False) if groups is None else groups.total(each_row)

    gaps = np.isnan(values)
    return (
        (total(np.where(gaps, 0.0, values)), total(gaps)) if gaps.any() else (total(values), None)
    )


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
