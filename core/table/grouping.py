"""Number the distinct combinations of several columns, without a loop over rows or groups."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from core.arrays import Flags, Floats, Ints
from core.records import record
from core.table.labels import Labels
from core.table.periods import Periods

_BLOCK = 262_144  # rows at a time, since NumPy would first widen all of the codes in a copy


@record(eq=False)
class Grouping:
    codes: Ints  # each row's group, from 0
    count: int

    @classmethod
    def whole(cls, size: int) -> "Grouping":
        return cls(np.broadcast_to(np.intp(0), size), 1)

    @classmethod
    def of_values(cls, values: Floats) -> "Grouping":
        """In ascending order, with blanks last."""
        codes, distinct = pd.factorize(values, sort=True, use_na_sentinel=False)
        return cls(codes, len(distinct))

    def __len__(self) -> int:
        return self.count

    @cached_property
    def sizes(self) -> Ints:
        if self.count == 1:
            return np.array([len(self.codes)])
        sizes = np.zeros(self.count, np.intp)
        for start in range(0, len(self.codes), block := max(_BLOCK, 2 * self.count)):
            sizes += np.bincount(self.codes[start : start + block], minlength=self.count)
        return sizes

    @cached_property
    def firsts(self) -> Ints:
        """Each group's first row."""
        firsts = np.zeros(self.count, np.intp)
        if self.count > 1:
            for start in reversed(range(0, len(self.codes), _BLOCK)):
                codes = self.codes[start : start + _BLOCK]
                firsts[codes[::-1]] = np.arange(start + len(codes) - 1, start - 1, -1)
        return firsts

    @cached_property
    def places(self) -> Ints:
        """Each row's place among the rows of its group, from 0."""
        starts = np.repeat(np.cumsum(self.sizes) - self.sizes, self.sizes)
        places = np.empty(len(self.codes), np.intp)
        places[sort_order(self.codes)] = np.arange(len(self.codes)) - starts
        return places

    def last_of(self, rows: Ints) -> Ints:
        """For each group, the last of these rows that is in it; -1 if none is."""
        found = np.full(self.count, -1, np.int32)
        found[self.codes[rows]] = rows
        return found

    def first_of(self, rows: Ints) -> Ints:
        return self.last_of(rows[::-1])

    def take(self, rows: Ints | slice) -> "Grouping":
        return Grouping(self.codes[rows], self.count)

    def total(self, values: Floats | Flags) -> Floats:
        if self.count == 1:
            return np.array([values.sum()], float)
        if values.dtype == bool:  # as weights, they would all be made floats first
            return self.take(np.flatnonzero(values)).sizes.astype(float)
        if (starts := self._run_starts) is not None:
            return np.add.reduceat(values, starts, dtype=float)
        return np.bincount(self.codes, values, self.count).astype(float, copy=False)

    @cached_property
    def _run_starts(self) -> Ints | None:
        """If the rows come group by group, as in most sheets; they add up faster that way."""
        codes = self.codes
        if len(codes) < 8 * self.count or (np.diff(codes[:64]) < 0).any():
            return None
        starts = np.append(0, np.flatnonzero(codes[1:] != codes[:-1]) + 1)
        return (
            starts if len(starts) == self.count > 0 and (np.diff(codes[starts]) > 0).all() else None
        )

    def spread(self, of_groups: NDArray[Any]) -> NDArray[Any]:
        """Each row's group's value, or something that broadcasts to it."""
        return of_groups if self.count == 1 else of_groups[self.codes]

    def mean(self, values: Floats) -> Floats:
        """NaN for a group with no rows."""
        with np.errstate(invalid="ignore"):
            return self.total(values) / self.sizes

    def smallest(self, values: Ints, among: Flags) -> Ints:
        """For a group with none of these rows, a number larger than any other."""
        smallest = np.full(self.count, np.iinfo(np.int64).max)
        for start in range(0, len(self.codes), _BLOCK):
            block = slice(start, start + _BLOCK)
            codes, own = self.codes[block][among[block]], values[block][among[block]]
            np.minimum.at(smallest, codes, own.astype(np.int64, copy=False))
        return smallest

    def is_uniform(self, values: Ints | Floats) -> Flags:
        """For each group: do all of its rows have the same value?"""
        if not len(values):
            return np.ones(self.count, bool)
        return np.asarray(self.total(values != self.spread(values[self.firsts])) == 0)


Key = Grouping | Labels | Periods


def combine(keys: Sequence[Key], size: int) -> Grouping:
    """Groups come out in the order of the keys' own codes, and none is empty."""
    codes, count = Grouping.whole(size).codes, 1
    for key in keys:
        has_gaps = isinstance(key, Periods) and key.codes.min(initial=0) < 0  # "no period"
        own, width = (key.codes + 1, len(key) + 1) if has_gaps else (key.codes, len(key))
        if count * width >= 2**62:
            codes, count = _renumbered(codes, count)
        if count == 1:
            codes = own
        else:
            codes = np.multiply(codes, width, dtype=np.int32 if count * width < 2**31 else np.int64)
            np.add(codes, own, out=codes, casting="same_kind")
        count *= width
    return Grouping(*_renumbered(codes, count)) if keys else Grouping(codes, 1)


def _renumbered(codes: Ints, count: int) -> tuple[Ints, int]:
    if count > 8 * len(codes) + 1024:
        order = sort_order(codes)
        renumbered = np.empty(len(codes), np.intp)
        renumbered[order] = ranks = np.cumsum(np.diff(codes[order], prepend=-1) != 0) - 1
        return renumbered, int(ranks[-1]) + 1 if len(ranks) else 0
    used = np.zeros(count, bool)
    for start in range(0, len(codes), _BLOCK):
        used[codes[start : start + _BLOCK].astype(np.intp, copy=False)] = True
    if used.all():
        return codes, count
    return (np.cumsum(used, dtype=np.int32) - 1)[codes], int(np.count_nonzero(used))


def look_up(keys: Ints, values: Floats, wanted: Ints) -> Floats:
    """The value of each wanted key, or NaN. `keys` are ascending, from 0 up, and not empty."""
    if keys[-1] < 4 * len(keys):
        by_key = np.full(keys[-1] + 3, np.nan)  # with a spare entry at each end
        by_key[keys + 1] = values
        return by_key.take(wanted + 1, mode="clip")
    places = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
    return np.where(keys[places] == wanted, values[places], np.nan)


def sort_order(keys: Ints) -> Ints:
    """A stable argsort. Sorting each key with its row packed beside it is several times faster."""
    row_bits = len(keys).bit_length()
    if int(keys.max(initial=0)).bit_length() + row_bits > 62:
        return np.argsort(keys, kind="stable")
    packed = np.left_shift(keys, row_bits, dtype=np.int64)
    packed |= np.arange(len(keys), dtype=np.int32)
    packed.sort()
    packed &= (1 << row_bits) - 1
    return packed
