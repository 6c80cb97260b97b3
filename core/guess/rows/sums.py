"""Find the rows that add up others, by going through a table as one reads a statement.

Rows pile up until one sums the last few, or takes their difference. It then stands for them, so
that a total of totals is found in the same way. Going upwards finds parents above their parts.
"""

import math
from collections.abc import Container, Iterator
from itertools import product

import numpy as np

from core.arrays import Flags, Floats, Ints
from core.guess.rows.chance import Precision, columns_needed
from core.jobs import checkpoint
from core.records import record

_LONGEST_RUN = 2_000  # terms, unless they are all that there are
_MOST_SIGNED_TERMS = 6
_MOST_ROWS_PAIRED = 60
_LONGEST_QUICK_RUN = 60
_DEEPEST = 4
_FEWEST_ROUNDED_TERMS = 8  # for a row that nothing else marks
# The bits that a sum needs, whatever its label, by how it follows from those that are known.
_BITS_IF_OF_THE_NEXT_SECTION, _BITS_IF_FAR_FETCHED = 8.0, 12.0


@record(eq=False)
class Sum:
    terms: Ints  # rows
    signs: Ints
    bits: float = math.inf  # how unlikely by chance, among all the ways that were tried
    is_exact: bool = True
    is_of_all: bool = False  # the rows before it, at the end of the table

    @classmethod
    def of(cls, terms: Ints) -> "Sum":
        return cls(terms, np.ones_like(terms))


@record(eq=False)
class Search:
    """What is asked of each row of the table."""

    bits_needed: Floats  # infinite for a row that is not in question
    is_marked: Flags  # by its label or its place, so that its terms may be rounded or be just one
    may_subtract: Flags
    may_be_typed_in: Flags  # as "Savings" may, so that not just any rows will do as its terms
    are_income: Flags
    bits_if_of_all: float = math.inf  # will do instead, for a sum of all the other rows


class Reckoning:
    def __init__(self, values: Floats, data: Flags) -> None:
        """`values` has a row for each of the table's, with zeros for its blanks."""
        self._values, self._data = values, data
        self.precision = Precision.of(values[data])

    def may_be_sums(self) -> Flags:
        """A quick look at every row: do the rows on one side of it add up to it?

        Under a head with several levels of subtotals, they add up to it once for each level.
        """
        rows, found = np.flatnonzero(self._data), np.zeros_like(self._data)
        # One number for each row, which adds up only where its first two columns do.
        keys = self._values[rows][:, :2] @ np.array([1.0, math.pi])[: self._values.shape[1]]
        running = np.cumulative_sum(keys, include_initial=True)
        known, slack = np.sort(running), 1e-13 * np.abs(running).max() + 1e-9 * np.abs(keys)
        for times in range(1, _DEEPEST + 1):
            for wanted in (running[1:] + times * keys, running[:-1] - times * keys):
                nearest = known.take(np.searchsorted(known, wanted - slack), mode="clip")
                found[rows] |= (np.abs(nearest - wanted) <= slack) & (keys != 0)
        return found

    def walk(self, search: Search, known: dict[int, Sum], upwards: bool = False) -> dict[int, Sum]:
        """The sums that are found, besides the `known` ones. Those of no known terms are redone."""
        order = np.flatnonzero(self._data)[:: -1 if upwards else 1]
        settled = {row: each for row, each in known.items() if len(each.terms)}
        absorbed, counted = np.zeros((2, len(self._data)), bool)
        for each in settled.values():
            absorbed[each.terms] = True
            counted[each.terms] |= each.signs.min() > 0
        order = order[~absorbed[order] | np.isfinite(search.bits_needed[order])]
        pile, found, done = _Pile(self._values, len(order)), dict[int, Sum](), 0
        sums = dict(known)
        for place in np.flatnonzero(np.isfinite(search.bits_needed[order])).tolist():
            checkpoint()
            pile.add(order[done:place])
            row, done = int(order[place]), place
            if row in settled:
                done += int(absorbed[row])
                continue
            is_last = place == len(order) - 1
            for each in self._explanations(row, pile, search, is_last, sums, counted[row]):
                needed = _bits_needed(row, each, search, pile, sums, counted[row])
                if each.bits >= needed and not _is_circular(row, each, settled):
                    found[row] = sums[row] = each
                    pile.remove(each.terms)
                    break
            else:
                if row in known:  # a stale total still closes its section
                    pile.remove(pile.since_the_last_of(sums))
        return found

    def _explanations(
        self,
        row: int,
        pile: "_Pile",
        search: Search,
        is_last: bool,
        sums: Container[int],
        is_counted: bool,
    ) -> Iterator[Sum]:
        if not self._values[row].any():
            return
        yield from self._runs(row, pile, is_last)
        if not search.may_subtract[row]:
            return
        latest = pile.last(min(pile.size, _LONGEST_QUICK_RUN))
        yield from self._signed_runs(row, latest)
        if 1 < len(totals := latest[[each in sums for each in latest.tolist()]]) < len(latest):
            yield from self._signed_runs(row, totals)
        if search.is_marked[row] or not is_counted:
            yield from self._pairs(row)

    def _runs(self, row: int, pile: "_Pile", is_last: bool) -> Iterator[Sum]:
        """The longest first, so that rows of zeros at the start of a section belong to it."""
        own = self._values[row]
        lengths = np.arange(min(pile.size, _LONGEST_RUN), 0, -1)
        lengths = np.append(pile.size, lengths) if pile.size > _LONGEST_RUN else lengths
        sums = pile.sums_of_the_last(lengths)
        agreeing = self.precision.agree(own, sums, lengths[:, None] + 1)
        tried = int((np.abs(sums) <= 2 * np.abs(own)).any(axis=1).sum())
        for at in np.flatnonzero(agreeing.sum(axis=1) >= columns_needed(own))[:3].tolist():
            terms = pile.last(int(lengths[at]))
            is_of_all = is_last and len(terms) == pile.size
            ways = 1 if is_of_all else tried
            yield self._weighed(row, terms, np.ones_like(terms), agreeing[at], ways, is_of_all)

    def _signed_runs(self, row: int, rows: Ints) -> Iterator[Sum]:
        """One row less all after it, the first rows less the rest, and any signs for a few."""
        own, rows = self._values[row], rows[self._values[rows].any(axis=1)]
        ways = [
            np.r_[np.zeros(start, int), 1, np.full(len(rows) - start - 1, -1)]
            for start in reversed(range(len(rows) - 1))
        ]
        ways += [np.where(np.arange(len(rows)) < end, 1, -1) for end in range(2, len(rows))]
        for length in range(2, min(len(rows), _MOST_SIGNED_TERMS) + 1):
            unused = [0] * (len(rows) - length)
            ways += [np.array([*unused, *each]) for each in product((1, -1), repeat=length)]
        if not ways:
            return
        signs = np.array(ways)
        counts = np.abs(signs).sum(axis=1, keepdims=True)
        agreeing = self.precision.agree(own, signs @ self._values[rows], counts + 1)
        misfits = np.abs(signs @ self._values[rows] - own).sum(axis=1) > 1e-9 * np.abs(own).sum()
        fitting = np.flatnonzero(agreeing.sum(axis=1) >= columns_needed(own))
        for at in fitting[np.argsort(misfits[fitting], kind="stable")][:3].tolist():
            used = signs[at] != 0
            yield self._weighed(row, rows[used], signs[at][used], agreeing[at], at + 1)

    def _pairs(self, row: int) -> Iterator[Sum]:
        """Any earlier row less or plus any other, wherever they stand, or else just one again."""
        own, rows = self._values[row], np.flatnonzero(self._data[:row])[-_MOST_ROWS_PAIRED:]
        rows = rows[self._values[rows].any(axis=1)]
        earlier = self._values[rows]
        for sign in (-1, 1):
            agreeing = self.precision.agree(own, earlier[:, None] + sign * earlier, 3)
            fits = agreeing.sum(axis=2) >= columns_needed(own)
            for one, other in np.argwhere(fits & ~np.eye(len(rows), dtype=bool))[:1].tolist():
                terms, signs = rows[[one, other]], np.array([1, sign])
                yield self._weighed(row, terms, signs, agreeing[one, other], len(rows) ** 2)
        for copied in rows[(earlier == own).all(axis=1)][-1:]:
            yield Sum(np.array([copied]), np.array([1]), bits=0.0)

    def _weighed(
        self,
        row: int,
        terms: Ints,
        signs: Ints,
        agreeing: Flags,
        ways: int,
        is_of_all: bool = False,
    ) -> Sum:
        own, signed = self._values[row], self._values[terms] * signs[:, None]
        bits = self.precision.bits(own, signed, agreeing) - math.log2(max(ways, 1))
        is_exact = bool(self.precision.agree(own, signed.sum(axis=0), 0)[agreeing].all())
        order = np.argsort(terms)
        return Sum(terms[order], signs[order], bits, is_exact, is_of_all)


def _is_circular(row: int, found: Sum, settled: dict[int, Sum]) -> bool:
    """Revenue is costs plus profit, but only because the profit was worked out from it."""
    waiting = [term for term in found.terms[:_LONGEST_QUICK_RUN].tolist() if term in settled]
    for term in waiting:
        if row in settled[term].terms:
            return True
        deeper = settled[term].terms[:_LONGEST_QUICK_RUN].tolist()
        waiting += [each for each in deeper if each in settled and each not in waiting]
    return False


def _bits_needed(
    row: int, found: Sum, search: Search, pile: "_Pile", sums: Container[int], is_counted: bool
) -> float:
    """Fewer where it carries on the pattern of the other `sums`, and more where it is arbitrary.

    A row that `is_counted` in one of those is likely to be an ordinary line.
    """
    if not (found.is_exact or search.is_marked[row] or len(found.terms) >= _FEWEST_ROUNDED_TERMS):
        return math.inf
    needed, subtracts = float(search.bits_needed[row]), found.signs.min() < 0
    if found.is_of_all:
        needed = min(needed, search.bits_if_of_all)
    if all(term in sums for term in map(int, found.terms)):
        return needed if is_counted or len(found.terms) < 2 else -math.inf
    if search.may_be_typed_in[row]:
        is_far_fetched = is_counted or not _is_what_is_left(found, pile, search, sums)
    else:
        is_far_fetched = is_counted and subtracts and not search.is_marked[row]
    if is_far_fetched:
        return max(needed, _BITS_IF_FAR_FETCHED)
    if needed > _BITS_IF_OF_THE_NEXT_SECTION <= found.bits and not (is_counted or subtracts):
        section = pile.since_the_last_of(sums)
        if len(found.terms) == len(section) < pile.size:
            return _BITS_IF_OF_THE_NEXT_SECTION
    return needed


def _is_what_is_left(found: Sum, pile: "_Pile", search: Search, sums: Container[int]) -> bool:
    """All that came in, less all that went out."""
    added = found.terms[found.signs > 0] if found.signs.min() < 0 else found.terms[:1]
    are_income = all(search.are_income[term] or term in sums for term in added.tolist())
    return are_income and not (np.diff(found.signs) > 0).any() and pile.is_used_up_by(found.terms)


class _Pile:
    """The rows that no sum stands for yet, with their running sums."""

    def __init__(self, values: Floats, most: int) -> None:
        self._values = values
        self._rows = np.zeros(most, np.intp)
        self._running = np.zeros((most + 1, values.shape[1]))
        self.size = 0

    def add(self, rows: Ints) -> None:
        start, self.size = self.size, self.size + len(rows)
        self._rows[start : self.size] = rows
        running = self._running[start] + np.cumsum(self._values[rows], axis=0)
        self._running[start + 1 : self.size + 1] = running

    def remove(self, rows: Ints) -> None:
        """As far as they are among the last ones."""
        last = self.last(min(self.size, len(rows) + _LONGEST_QUICK_RUN))
        self.size -= len(last)
        self.add(last[~np.isin(last, rows)])

    def last(self, count: int) -> Ints:
        return self._rows[self.size - count : self.size].copy()

    def is_used_up_by(self, rows: Ints) -> bool:
        return not self._values[np.setdiff1d(self.last(self.size), rows)].any()

    def since_the_last_of(self, rows: Container[int]) -> Ints:
        count = 0
        while count < self.size and self._rows[self.size - 1 - count] not in rows:
            count += 1
        return self.last(count)

    def sums_of_the_last(self, counts: Ints) -> Floats:
        return np.asarray(self._running[self.size] - self._running[self.size - counts])
