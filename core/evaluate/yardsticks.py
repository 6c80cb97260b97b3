"""Naive forecasts to judge against. Each is compared on the rows that it covers."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Ints
from core.evaluate.analysis import Analysis


@dataclass(frozen=True, eq=False)
class Yardstick:
    name: str
    description: str
    analysis: Analysis  # the user's forecasts and then this one, on the rows that all cover

    @property
    def place(self) -> int:
        return len(self.analysis.rows.names) - 1


def yardsticks(analysis: Analysis) -> list[Yardstick]:
    """The naive one first, if there is one."""
    if analysis.series.problem:
        return []
    rows = analysis.rows
    # A forecast made three months ahead could not know last month's actual either.
    known: int | Ints = 1
    description = "the previous period’s actual"
    if rows.lags is not None:
        known = np.maximum(np.nan_to_num(rows.lags), 1).astype(np.intp)
        description = "the latest actual when the forecast was made"
    wanted = [("Naive", description, known)]
    season = rows.setup.season if rows.setup.season > 1 else rows.periods and rows.periods.season
    if season and season > 1:
        whole_seasons = season * -(-known // season)
        wanted.append(("Seasonal naive", f"the actual {season} periods before", whole_seasons))

    found = []
    for name, description, periods_back in wanted:
        name = f"{name} (yardstick)" if name in rows.names else name
        rival = analysis.with_rival(name, analysis.series.earlier_actual(periods_back))
        if len(rival.rows):
            found.append(Yardstick(name, description, rival))
    return found
