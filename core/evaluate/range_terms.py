"""What each row contributes to the scores of a range, or of all of a forecast's quantiles."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

import numpy as np

from core.align import RangeLevel, ends_at
from core.arrays import Floats
from core.table import MEDIAN, BoundAt, mirrored

RangePart = Literal[
    "lower", "upper", "inside", "below", "above", "crossed", "width", "outside", "winkler"
]


class OfRange(NamedTuple):
    part: RangePart
    level: RangeLevel = None


def of_range(term: OfRange, actual: Floats, bounds: Mapping[BoundAt, Floats]) -> Floats:
    """NaN on a row that lacks either bound. Crossed bounds are taken as they are written."""
    low, high = (bounds[at] if at in bounds else np.nan * actual for at in ends_at(term.level))
    if term.part in ("lower", "upper"):
        return low if term.part == "lower" else high
    width = high - low
    known = 0 * (width + actual)
    match term.part:
        case "inside":
            return known + ((low <= actual) & (actual <= high))
        case "below":
            return known + (actual < low)
        case "above":  # so that a row between crossed bounds counts once
            return known + ((actual > high) & (actual >= low))
        case "crossed":
            return known + (low > high)
        case "width":
            return known + width
    outside: Floats = np.maximum(low - actual, 0) + np.maximum(actual - high, 0)
    if term.part == "outside":
        return outside
    return width + outside * (np.nan if term.level is None else 200 / (100 - term.level))


def pinball(actual: Floats, bounds: Mapping[BoundAt, Floats]) -> Floats:
    """Each row's mean over the quantiles; NaN where one of them is missing."""
    shares = [at for at in bounds if isinstance(at, float)]
    total = np.zeros(len(actual)) if shares else np.nan * actual
    for share in shares:
        error = actual - bounds[share]
        total += np.maximum(share * error, (share - 1) * error)
    return total / max(len(shares), 1)


def are_central_with_a_median(bounds: Mapping[BoundAt, object]) -> bool:
    return MEDIAN in bounds and all(mirrored(at) in bounds for at in bounds)
