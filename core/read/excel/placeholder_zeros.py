"""Tells the zeros that a report writer stores for its formulas from calculated results.

Such writers leave the calculating to Excel, and most say so in the workbook's settings.
LibreOffice keeps the zeros when it saves the workbook again, and drops that setting.
"""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from core.arrays import Flags, Floats, Ints
from core.records import record

_TELLING_FORMULAS = 3  # fewer in a column may well all come to zero


@record
class Suspicion:
    """Of a workbook that Excel was not the last to calculate."""

    awaits_calculation: bool  # by its own word
    calculated_columns: frozenset[int] = frozenset()

    @classmethod
    def of(cls, settings: Mapping[str, str]) -> "Suspicion | None":
        awaits_calculation = settings.get("fullCalcOnLoad") in ("1", "true")
        return cls(awaits_calculation) if awaits_calculation or "calcId" not in settings else None

    def having_seen(self, results: Floats, columns: Ints) -> "Suspicion":
        """A column is calculated once a formula in it has given a number other than zero."""
        calculated = np.flatnonzero(np.bincount(columns[abs(results) > 0])).tolist()
        return replace(self, calculated_columns=self.calculated_columns.union(calculated))

    def placeholders(self, results: Floats, columns: Ints) -> Flags:
        """Which formulas' zeros are no results.

        There are two signs: no column of the sheet is calculated, or the formula's own column has
        several formulas and is not. Either is enough where the workbook awaits calculation.
        """
        calculated = self.having_seen(results, columns).calculated_columns
        in_dead_column = np.bincount(columns).take(columns) >= _TELLING_FORMULAS
        in_dead_column &= ~np.isin(columns, list(calculated))
        combine = np.logical_or if self.awaits_calculation else np.logical_and
        return np.asarray((results == 0) & combine(in_dead_column, not calculated))
