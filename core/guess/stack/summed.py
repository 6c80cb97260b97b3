"""Guess which of the stacked tables are worked out from others, whatever they are called."""

from collections.abc import Sequence

import numpy as np

from core.arrays import Floats
from core.guess.vocabulary import total_words
from core.table import Table, Use, scored_index

_FEWEST_TABLES, _FEWEST_VALUES = 3, 3
_MOST_WITH_SUBTOTALS = 20  # tables
_FEWEST_AGREEMENTS = 2  # of figures that differ, since a round budget may be another's sum
_ROUNDING = 1e-5


def guess_worked_out(tables: Sequence[Table], titles: Sequence[str]) -> tuple[int, ...]:
    """The places of those that add up their neighbours, or all others.

    Where revenue is the sum of costs and profit, it is the profit that is worked out.
    """
    names = [each.name for each in tables[0].columns if each.use is Use.FIGURES]
    names = [name for name in names if all(each.find(name) for each in tables)]
    if len(tables) < _FEWEST_TABLES or not names:
        return ()
    figures = np.array([_totals_and_a_first(each, names) for each in tables])
    left = list(range(len(tables)))
    while found := _next_sum(figures[left], [tables[at] for at in left], names[0]):
        total, *terms = (left[at] for at in found)
        results = [at for at in terms if total_words.RESULT.within(titles[at])]
        is_a_difference = len(results) == 1 and not total_words.RESULT.within(titles[total])
        left.remove(results[0] if is_a_difference else total)
    return tuple(at for at in range(len(tables)) if at not in left)


def _next_sum(figures: Floats, tables: list[Table], name: str) -> list[int]:
    """The place of a table, and then those of the fewest that add up to it."""
    count = len(tables)
    shortest = 2 if count <= _MOST_WITH_SUBTOTALS else count - 1
    for length in range(shortest, count):
        for start in range(count - length):
            run = figures[start : start + length + 1]
            are_half = np.isclose(2 * run, run.sum(axis=0), _ROUNDING, 0)
            are_half &= np.count_nonzero(run, axis=0) >= _FEWEST_TABLES
            for own in np.flatnonzero(are_half.sum(axis=1) >= _FEWEST_AGREEMENTS).tolist():
                is_varied = len(np.unique(tables[start + own][name].sample)) >= _FEWEST_VALUES
                if is_varied and len(np.unique(run[own, are_half[own]])) >= _FEWEST_AGREEMENTS:
                    return [start + own, *(start + at for at in range(len(run)) if at != own)]
    return []


def _totals_and_a_first(table: Table, names: list[str]) -> list[float]:
    rows = scored_index(table.reasons)
    columns = [table[name].values[rows] for name in names]
    return [float(np.nansum(each)) for each in (*columns, columns[0][:1])]
