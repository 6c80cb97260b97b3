"""Tell from the figures alone that one column is a moving average or a smoothing of another.

Each of these methods is a weighted sum of a few of the source's values and of its own.
"""

import numpy as np

from core.guess.roles.sample import Sampled

_ROWS_CHECKED = 40
_MOST_ROWS_BACK = 12
_SPARE_ROWS = 3  # beyond the number of weights, without which any figures would fit
_MOST_ROUNDING = 0.1  # of the source's usual change from row to row
# The source's latest row that is used, how many of its rows, and how many of the column's own.
_METHODS = (
    *((-1, rows, 0) for rows in (1, 2, 3, 4, 6, 12)),  # the last value, and moving averages
    (-1, 1, 1),  # exponential smoothing
    (-1, 2, 2),  # with a trend
    *((0, rows, 0) for rows in (3, 5, 7)),  # averages that take in their own row
    (0, 1, 1),
    (0, 2, 2),  # the level of a method with a trend
    (1, 3, 0),
    (1, 4, 0),
    (2, 5, 0),  # centred ones
)


def latest_row_smoothed(column: Sampled, source: Sampled) -> int | None:
    """-1 if the column looks only at earlier rows, as a forecast must. None for no such sum."""
    both = np.flatnonzero(column.filled & source.filled)[1 : 1 + _ROWS_CHECKED]
    if len(both) <= _SPARE_ROWS or column.is_a_copy_of(source):
        return None
    if len(np.unique(column.values[both])) < _SPARE_ROWS:  # as a code is, for rows on end
        return None
    slack = 2 * column.rounding
    steps = np.diff(source.values[both])
    is_a_line = np.ptp(steps) <= slack  # any other straight line would follow from it
    if is_a_line or slack > _MOST_ROUNDING * np.abs(steps).mean():
        return None
    padding = np.full(16, np.nan)  # for rows before the first and after the last
    theirs, own = np.append(source.values, padding), np.append(column.values, padding)
    for latest, source_rows, own_rows in _METHODS:
        terms = np.hstack(
            [
                theirs[both[:, None] + latest - np.arange(source_rows)],
                own[both[:, None] - 1 - np.arange(own_rows)],
            ]
        )
        complete = ~np.isnan(terms).any(axis=1)
        if complete.sum() < terms.shape[1] + _SPARE_ROWS:
            continue
        terms, target = terms[complete], own[both][complete]
        weights = np.linalg.lstsq(terms, target)[0]
        uses_the_source = np.abs(weights[:source_rows]).sum() > 0.005
        # The source can be worked back from its smoothing, but only with a weight of 1 or more.
        is_an_average = abs(weights.sum() - 1) < 0.02 and (latest < 0 or weights[0] < 0.97)
        if uses_the_source and is_an_average and np.abs(terms @ weights - target).max() <= slack:
            return latest
    return None


def repeats_an_earlier_value(column: Sampled, source: Sampled) -> bool:
    for rows in range(1, _MOST_ROWS_BACK + 1):
        own, earlier = column.values[rows:], source.values[:-rows]
        both = ~np.isnan(own + earlier)
        if both.sum() > 2 and (own[both] == earlier[both]).mean() > 0.8:
            return True
    return False
