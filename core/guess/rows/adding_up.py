"""Decide which sums to believe. The less a row's label says, the more its figures must prove."""

import math
from collections import Counter
from dataclasses import replace
from functools import cached_property

import numpy as np

from core.arrays import Flags, Floats
from core.guess.rows.sums import Reckoning, Search, Sum
from core.records import changeable, record

# The bits of coincidence that a sum needs by itself, by what else marks its row.
_ANY = -1e9
_IF_PLAINLY_WORDED = 3.0
_IF_HINTED = 6.0
_IF_HINTED_IN_A_STATEMENT = 0.5  # where a profit has been found, sections are to be expected
_IF_UNMARKED = 10.0  # and more in a longer table, which has more chances
_IF_OF_ALL_OTHER_ROWS = 10.0
_IF_OF_ALL_AND_NAMELESS = 8.0
# The bits that sums need between them, where most of the rows that are marked alike add up.
_TOGETHER_IF_PLAINLY_WORDED = 0.0
_TOGETHER_IF_MENTIONED = 7.0
_TOGETHER_IF_UNLABELLED = 3.0
_TOGETHER_IF_AN_OUTLINE = 7.0  # where every row is a sum or a term of one

_FEW_ROWS = 200  # that can each be tried; of more, only those that pass a quick look are
_FIRST_ROWS = 2_000  # of a long table, which must show an outline before the rest is searched


@record(eq=False)
class Marks:
    """What suggests that each row of a table is worked out from others."""

    plain: Flags  # as "Total costs", "Gross profit" or "Q1", or by the rows indented under it
    mentioned: Flags  # its label has other words too, as "Total Tools" has
    results: Flags  # of those, the ones that may be a difference
    loose_results: Flags  # and may as well be typed in, as savings or a contribution
    income: Flags  # not worked out, but what such a result starts from
    hinted: Flags  # its label is one such as "Revenue", which may head a section
    unlabelled: Flags
    others: Flags  # unmarked, but not ruled out, as a row with a date of its own is
    has_names: bool


def sums_in(values: Floats, data: Flags, marks: Marks, known: dict[int, Sum]) -> dict[int, Sum]:
    """With the `known` ones, whose terms are filled in where they can be."""
    search = _Sums(values, data, marks, dict(known))
    search.add_marked()
    search.add_repeated_totals()
    search.add_unmarked()
    search.drop_counted_twice()
    return search.found


@changeable
class _Sums:
    values: Floats
    data: Flags
    marks: Marks
    found: dict[int, Sum]

    @cached_property
    def needed(self) -> Floats:
        """The bits that each marked row has turned out to need."""
        return np.full(len(self.data), np.inf)

    def add_marked(self) -> None:
        """Rows that are marked alike are believed together, or else each on its own merits."""
        has_figures, unmarked = self.values.any(axis=1), _IF_UNMARKED + self._bits_for_length
        # In a long list, "Balance" or "Net" is more likely a part of some product's name.
        mentioned = _IF_UNMARKED if self.data.sum() <= _FEW_ROWS else unmarked
        kinds = [
            (self._worth_trying(rows & has_figures), together, alone)
            for rows, together, alone in (
                (self.marks.plain, _TOGETHER_IF_PLAINLY_WORDED, _IF_PLAINLY_WORDED),
                (self.marks.mentioned, _TOGETHER_IF_MENTIONED, mentioned),
                (self.marks.unlabelled, _TOGETHER_IF_UNLABELLED, unmarked),
            )
        ]
        marked = np.logical_or.reduce([rows for rows, _, _ in kinds])
        if not marked.any() and not 0 < len(self.found) <= _FIRST_ROWS:
            return
        self.needed[marked] = _ANY
        for _ in kinds:  # each time that one kind is disbelieved, the others may add up otherwise
            sums = self._both_ways(self._marked_search(marked))
            doubted = [
                (rows, alone)
                for rows, together, alone in kinds
                if (self.needed[rows] == _ANY).any()
                and not self._are_borne_out(rows, sums, together)
            ]
            for rows, alone in doubted:
                self.needed[rows] = alone
            if not doubted:
                break
        else:
            sums = self._both_ways(self._marked_search(marked))
        self._add(sums)

    def _marked_search(self, rows: Flags) -> Search:
        return replace(self._search(rows, self.needed, rows), may_subtract=self.marks.results)

    def _are_borne_out(self, rows: Flags, sums: dict[int, Sum], together: float) -> bool:
        own = [each for row, each in sums.items() if rows[row]]
        if 3 * len(own) < 2 * rows.sum():
            return False
        if len(own) == 1 and not own[0].is_of_all and together:  # one could stand anywhere
            together = max(together, _IF_HINTED) + self._bits_for_length
        return not together or _bits_of(own) >= together

    def add_repeated_totals(self) -> None:
        """An overview has the sections' totals again, in rows that no total counts."""
        totals = [row for row, each in self.found.items() if len(each.terms) > 1]
        if not totals or self.data.sum() > _FEW_ROWS or self.values.shape[1] < 2:
            return
        rows = self.marks.hinted | (self.marks.others & (np.ptp(self.values, axis=1) > 0))
        rows[np.concatenate([each.terms for each in self.found.values()])] = False
        for row in np.flatnonzero(rows & self.data & self.values.any(axis=1)).tolist():
            are_equal = np.isclose(self.values[totals], self.values[row], 1e-9, 0).all(axis=1)
            if are_equal.any() and row not in self.found:
                self.found[row] = Sum.of(np.array([totals[are_equal.argmax()]]))

    def add_unmarked(self) -> None:
        marks = self.marks
        rows = (marks.others | marks.hinted | marks.loose_results) & self.data
        if not rows.any():
            return
        is_short = self.data.sum() <= _FEW_ROWS
        if self.data.sum() > _FIRST_ROWS and not self._begins_as_an_outline(rows):
            rows &= self._large_ends()
        elif not (is_short and (self.found or self._may_be_sums[rows].any())):
            rows &= self._may_be_sums | self._large_ends()
        if not rows.any():
            return
        if marks.has_names:
            self.found |= self._outline(rows)
        has_a_result = self.values.shape[1] > 1 and marks.results[list(self.found)].any()
        if_hinted = _IF_HINTED_IN_A_STATEMENT if has_a_result else _IF_HINTED
        bits = np.where(marks.hinted, if_hinted, _IF_UNMARKED + self._bits_for_length)
        of_all = _IF_OF_ALL_OTHER_ROWS if marks.has_names else _IF_OF_ALL_AND_NAMELESS
        parents = replace(self._search(rows, bits), bits_if_of_all=of_all)
        sums = self._reckoning.walk(parents, self.found, upwards=True)
        self._add({row: each for row, each in sums.items() if self._is_a_parent(row, each)})

        # With the parents known, a result below them may now work out too.
        worded = (marks.plain | marks.mentioned) & is_short & np.isfinite(self.needed)
        is_a_statement = is_short and len(self.found) > 1  # where any row may be a difference
        bits = np.where(worded, self.needed, np.maximum(bits, _IF_HINTED))
        search = self._search(rows | worded, bits, worded)
        search = replace(search, may_subtract=marks.results | is_a_statement, bits_if_of_all=of_all)
        self._add(self._reckoning.walk(search, self.found))

    def drop_counted_twice(self) -> None:
        """A total that adds a row to ordinary lines does not have its parts counted elsewhere."""
        if self.data.sum() > _FEW_ROWS:
            return
        marks, found = self.marks, self.found
        totals = (each.terms.tolist() for each in found.values() if (each.signs > 0).all())
        beside_lines = {row for terms in totals if set(terms) - found.keys() for row in terms}
        counts = Counter(term for each in found.values() for term in each.terms.tolist())
        for row in beside_lines & found.keys():
            is_slight = marks.others[row] or marks.hinted[row] or marks.loose_results[row]
            if is_slight and any(counts[term] > 1 for term in found[row].terms.tolist()):
                del found[row]

    def _is_a_parent(self, row: int, found: Sum) -> bool:
        """On slight proof, only if the statement counts either the row or its parts, not both."""
        if found.bits >= _IF_HINTED:
            return True
        if not np.ptp(self.values[row]):  # its columns are then one coincidence, not two
            return False
        counted = {term for each in self.found.values() for term in each.terms.tolist()}
        return (row in counted) != bool(counted.intersection(found.terms.tolist()))

    @cached_property
    def _reckoning(self) -> Reckoning:
        return Reckoning(self.values, self.data)

    @cached_property
    def _may_be_sums(self) -> Flags:
        return self._reckoning.may_be_sums()

    @property
    def _bits_for_length(self) -> float:
        return math.log2(int(self.data.sum()))

    def _search(self, rows: Flags, bits: float | Floats, marked: Flags | None = None) -> Search:
        needed = np.where(rows & self.data, bits, np.inf)
        is_marked = np.zeros_like(rows) if marked is None else marked.copy()
        needed[list(self.found)], is_marked[list(self.found)] = _ANY, True
        marks = self.marks
        return Search(needed, is_marked, np.zeros_like(rows), marks.loose_results, marks.income)

    def _both_ways(self, search: Search) -> dict[int, Sum]:
        """First the way that explains more, since a total stands either below its rows or above."""
        walk, sums = self._reckoning.walk, replace(search, may_subtract=np.zeros_like(self.data))
        down, up = walk(search, self.found), walk(sums, self.found, upwards=True)
        if len(up) > len(down):
            return up | walk(search, self.found | up)
        return down | walk(sums, self.found | down, upwards=True) if up else down

    def _add(self, sums: dict[int, Sum]) -> None:
        """A group of one row proves nothing, until other totals have shown the pattern."""
        if self.found or any(len(each.terms) > 1 for each in sums.values()):
            self.found |= sums

    def _worth_trying(self, rows: Flags) -> Flags:
        """Many are tried only if most seem to add up. The first or last may be a grand total."""
        places = np.flatnonzero(rows & self.data)
        if len(places) <= _FEW_ROWS or self._may_be_sums[places].mean() > 0.6:
            return rows & self.data
        ends = np.zeros_like(rows)
        ends[places[[0, -1]]] = True
        return ends

    def _large_ends(self) -> Flags:
        """The first and the last row, if they are large enough to be the sum of all others."""
        rows, ends = np.flatnonzero(self.data), np.zeros_like(self.data)
        largest = np.abs(self.values[rows[1:-1][:_FIRST_ROWS]]).max(axis=0, initial=0)
        ends[rows[[0, -1]]] = (np.abs(self.values[rows[[0, -1]]]) > 1.2 * largest).any(axis=1)
        return ends

    def _begins_as_an_outline(self, rows: Flags) -> bool:
        first = slice(_FIRST_ROWS)
        start = _Sums(self.values[first], self.data[first], self.marks, {})
        heads = np.flatnonzero(rows[first] & start._may_be_sums) if start.data.any() else ()
        if not self.marks.has_names or len(heads) < 2:
            return False
        search = start._search(rows[first] & start._may_be_sums, _IF_UNMARKED)
        walks = (start._reckoning.walk(search, {}, upwards) for upwards in (True, False))
        return any(
            sum(len(each.terms) for each in sums.values()) > _FIRST_ROWS / 2 for sums in walks
        )

    def _outline(self, rows: Flags) -> dict[int, Sum]:
        """As in a compact pivot table: all of it falls into runs that add up to their head."""
        unexplained = [row for row, each in self.found.items() if not len(each.terms)]
        for upwards in (True, False):
            sums = self._reckoning.walk(self._search(rows, _ANY), self.found, upwards)
            covered = ~self.data | ~self.values.any(axis=1) | self.marks.results
            for row, each in (self.found | sums).items():
                covered[row] = covered[each.terms] = True
            new = [each for row, each in sums.items() if row not in self.found]
            is_borne_out = (
                any(map(self._is_a_fraction, unexplained))
                or _bits_of(new) >= _TOGETHER_IF_AN_OUTLINE
            )
            if covered.all() and is_borne_out and sum(len(each.terms) > 1 for each in new) > 1:
                return sums
        return {}

    def _is_a_fraction(self, row: int) -> bool:
        """Each level of subtotals adds the grand total once more to the sum of all rows."""
        own, sums = self.values[row], self.values[self.data].sum(axis=0)
        return bool(own.any()) and any(np.allclose(sums, times * own) for times in range(3, 8))


def _bits_of(sums: list[Sum]) -> float:
    """A group of one row counts neither way."""
    return sum(each.bits for each in sums if len(each.terms) > 1)
