"""Naive forecasts to judge against. Each is compared on the rows that it covers."""

import numpy as np

from core.evaluate.analysis import Analysis
from core.records import record


@record(eq=False)
class Yardstick:
    name: str
    periods_back: int | None  # None where that differs from lag to lag
    season: int  # 1 for the plain one
    analysis: Analysis  # the user's forecasts and then this one, on the rows that all cover
    is_fair: bool  # it is known to have had no more to go on than the forecast had

    @property
    def place(self) -> int:
        return len(self.analysis.rows.names) - 1


def yardsticks(analysis: Analysis) -> list[Yardstick]:
    """The naive one first, if there is one."""
    if analysis.series.problem:
        return []
    rows = analysis.rows
    # A forecast made three months ahead could not know last month's actual either.
    ahead = analysis.periods_ahead
    known = np.ones(1, np.int64) if ahead is None else ahead
    wanted = {"Naive": known}
    season = _season(analysis)
    if (known % season).any():
        wanted["Seasonal naive"] = season * -(-known // season)

    found = []
    for name, back in wanted.items():
        repeated = np.full(len(rows.table), np.nan)
        repeated[rows.scored] = analysis.series.earlier_actual(back, rows.scored)
        rival = analysis.with_rival(f"{name} (yardstick)" if name in rows.names else name, repeated)
        if len(rival.rows):
            found.append(
                Yardstick(
                    name=rival.rows.names[-1],
                    periods_back=int(back[0]) if back.min() == back.max() else None,
                    season=1 if back is known else season,
                    analysis=rival,
                    is_fair=ahead is not None,
                )
            )
    return found


def _season(analysis: Analysis) -> int:
    """The one chosen, or else the calendar's own."""
    periods = analysis.rows.periods
    if analysis.setup.history.season > 1 or periods is None:
        return analysis.setup.history.season
    if periods.grain == "day" and len(periods) > 7:  # a working week has five
        return len(np.unique(periods.points.astype("datetime64[D]").astype(np.int64) % 7))
    return periods.season or 1
