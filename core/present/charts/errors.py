"""One kind of error for each scored row, which the charts of their spread all start from."""

from collections.abc import Callable

import numpy as np

from core.arrays import Flags, Floats
from core.evaluate.analysis import Analysis
from core.present import wording
from core.present.blocks import RowPick
from core.records import record
from core.view import ErrorKind

KIND_NAMES: dict[ErrorKind, str] = {
    "error": "Error",
    "absolute_error": "Absolute error",
    "percent_error": "% error",
}


@record(eq=False)
class Errors:
    """One kind of error, of one forecast, for each scored row."""

    analysis: Analysis
    kind: ErrorKind
    values: Floats  # NaN where a percentage is skipped
    known: Floats

    @classmethod
    def of(cls, analysis: Analysis, forecast: int, kind: ErrorKind) -> "Errors":
        kind = "percent_error" if analysis.unlike_units else kind
        values = analysis.terms(forecast)[kind]
        gaps = np.isnan(values)
        return cls(analysis, kind, values, values[~gaps] if gaps.any() else values)

    @property
    def percent(self) -> bool:
        return self.kind == "percent_error"

    @property
    def label(self) -> str:
        if self.kind == "error":
            return f"Error: {wording.error_definition(self.analysis.setup)}"
        return (
            f"Error as % of the {self.analysis.setup.formula.percent_of}"
            if self.percent
            else "Size of the miss"
        )

    def say(self, value: float) -> str:
        return wording.amount(value, self.analysis, self.percent)

    def pick(self, description: str, test: Callable[[Floats], Flags]) -> RowPick:
        return RowPick(description, lambda: self.analysis.rows.positions[test(self.values)])
