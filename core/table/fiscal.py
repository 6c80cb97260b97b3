"""A year that begins in any month."""

from datetime import datetime

import numpy as np

from core.parse import Moments
from core.records import record
from core.setup import Edge


@record
class FiscalYear:
    start: int  # its first month, from 1
    named: Edge = "end"  # FY2025 is the one that starts, or ends, in 2025

    @property
    def months_ahead(self) -> int:
        """From January of the year that it is named for to its first month."""
        is_named_late = self.named == "end" and self.start > 1
        return self.start - 1 - (12 if is_named_late else 0)

    def start_of(self, moments: Moments, months: int) -> Moments:
        """Of the quarter (3 `months`) or the year (12) that each moment is in."""
        own = moments.astype("datetime64[M]").astype(np.int64)
        firsts = own - (own - self.months_ahead) % months
        return firsts.astype("datetime64[M]").astype("datetime64[s]")

    def name(self, moment: datetime, with_quarter: bool) -> str:
        year, month = divmod(12 * moment.year + moment.month - 1 - self.months_ahead, 12)
        return f"Q{month // 3 + 1} FY{year}" if with_quarter else f"FY{year}"
