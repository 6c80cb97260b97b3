"""Guess whether one of the stacked tables only adds up the others, whatever it is called."""

from collections.abc import Sequence

import numpy as np

from core.table import Table, Use, scored_index

_FEWEST_TABLES, _FEWEST_VALUES = 3, 3
_FEWEST_AGREEMENTS = 2  # of figures that differ, since a round budget may be another's sum
_ROUNDING = 1e-5


def guess_sum_among(tables: Sequence[Table]) -> int | None:
    """Its place. Its columns' totals, or a total and a first figure, are the others' together."""
    names = [each.name for each in tables[0].columns if each.use is Use.FIGURES]
    names = [name for name in names if all(each.find(name) for each in tables)]
    if len(tables) < _FEWEST_TABLES or not names:
        return None
    figures = np.array([_totals_and_a_first(each, names) for each in tables])
    figures = figures[:, np.count_nonzero(figures, axis=0) >= _FEWEST_TABLES]
    are_sums = np.isclose(2 * figures, figures.sum(axis=0), _ROUNDING, 0)
    for place, table in enumerate(tables):
        is_beyond_chance = len(np.unique(figures[place, are_sums[place]])) >= _FEWEST_AGREEMENTS
        if is_beyond_chance and len(np.unique(table[names[0]].sample)) >= _FEWEST_VALUES:
            return place
    return None


def _totals_and_a_first(table: Table, names: list[str]) -> list[float]:
    rows = scored_index(table.reasons)
    columns = [table[name].values[rows] for name in names]
    return [float(np.nansum(each)) for each in (*columns, columns[0][:1])]
