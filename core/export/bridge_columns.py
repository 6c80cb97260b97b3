"""A bridge as stacked columns, which is how both Excel and PowerPoint can draw one."""

import numpy as np

from core.arrays import Floats
from core.present.charts.categories import CategoryChart, Trace


def column_ends(bridge: CategoryChart) -> tuple[Floats, Floats]:
    """The lower and the upper end of each column."""
    base, *traces = bridge.traces
    sizes = np.nansum([each.values for each in traces], axis=0)
    lows, highs = np.sort([base.values, base.values + sizes], axis=0)
    return lows, highs


def stacked_traces(bridge: CategoryChart) -> list[Trace]:
    """The first is not to be painted: it lifts each step to where it begins.

    Columns stack away from zero, so a step that crosses it is drawn as a part on each side.
    """
    lows, highs = column_ends(bridge)
    above = np.maximum(highs, 0) - np.maximum(lows, 0)
    below = np.minimum(lows, 0) - np.minimum(highs, 0)
    stacked = [Trace("", "neutral", np.clip(0, lows, highs))]
    for trace in bridge.traces[1:]:
        parts = (np.where(np.isnan(trace.values) | (it == 0), np.nan, it) for it in (above, below))
        for place, part in enumerate(it for it in parts if np.isfinite(it).any()):
            stacked.append(Trace("" if place else trace.name, trace.colour, part))
    return stacked
