"""How many periods ahead each forecast was made."""

import re

import numpy as np

from core.arrays import Floats
from core.formatting import quoted
from core.problems import Question
from core.table import DAY, Column, Kind, Periods, steps_of


def lags_of(time: Column | None, made: Column | None, stated: Column | None) -> Floats | None:
    if stated is not None:
        return lags_in(stated)
    if made is None:
        return None
    if time is None or (time.periods.grain is None) != (made.periods.grain is None):
        advice = "Choose a date column, and one that says when each forecast was made."
        raise Question(f"Lags cannot be worked out from {quoted(made.name)}.", advice, "made")
    return lags_between(made.periods, time.periods)


def lags_in(column: Column) -> Floats:
    """3, "Lag 3" and "M-3" are all a lag of three."""
    if column.kind is Kind.NUMBER:
        return column.values
    found = (re.search(r"\d+", name) for name in column.labels.names.to_pylist())
    return np.array([float(match[0]) if match else np.nan for match in found])[column.labels.codes]


def lags_between(made: Periods, target: Periods) -> Floats:
    """In the target's own periods. One date alone does not show how long those are."""
    if (frame := target.frame) is not None:
        # Periods that are named for a month have its middle, but perhaps not its first day.
        within = 15 * DAY if target.grain == "month" else 0
        own = frame.index_of(target.points.astype(np.int64) + within)
        theirs = frame.index_of(made.points.astype(np.int64))
        return np.asarray(target.for_each_row(own, np.nan) - made.for_each_row(theirs, np.nan))
    grain = made.grain if target.grain == "day" and len(target) == 1 else target.grain
    is_in_utc = grain == "time" and made.offsets is not None and target.offsets is not None

    def places(periods: Periods) -> Floats:
        points = periods.instants if is_in_utc else periods.points
        if target.fiscal is not None and grain in ("quarter", "year"):
            points = target.fiscal.start_of(points, 3 if grain == "quarter" else 12)
        steps = periods.seconds if grain is None else steps_of(points, grain)
        return periods.for_each_row(steps, np.nan)

    return places(target) - places(made)
