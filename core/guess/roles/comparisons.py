"""What a table's figures show of one another, whichever of them the user has chosen."""

from functools import cache
from weakref import WeakKeyDictionary

from core.guess.roles.error_columns import find_error_columns
from core.guess.roles.sample import Sample, sample_of
from core.guess.roles.shape import fit_of
from core.guess.roles.smoothing import latest_row_smoothed
from core.table import Column, Table


class Comparisons:
    def __init__(self, sample: Sample) -> None:
        self.sample = sample
        self.errors = find_error_columns(sample.columns)
        self.fit_of = cache(fit_of)
        self.latest_row_smoothed = cache(latest_row_smoothed)


_latest: WeakKeyDictionary[Table, Comparisons] = WeakKeyDictionary()


def comparisons_of(table: Table, always: tuple[Column, ...]) -> Comparisons:
    """Guessing the layout and guessing the roles ask for the same, so the table's are kept."""
    sample, known = sample_of(table, always), _latest.get(table)
    if known is None or _columns(known.sample) != _columns(sample):
        known = _latest[table] = Comparisons(sample)
    return known


def _columns(sample: Sample) -> list[Column]:
    return [each.column for each in sample.columns]
