"""Did a range keep its promise, and what range do a forecast's own errors imply?"""

import math
from typing import Literal

import numpy as np

from core.align import RangeLevel
from core.arrays import Floats
from core.evaluate.analysis import Analysis
from core.evaluate.findings.chance import chance_of_mean, streak
from core.evaluate.metrics import Need
from core.evaluate.range_metrics import COVERAGE, WIDTH, WINKLER, at_level
from core.evaluate.range_terms import OfRange, RangePart
from core.evaluate.statistics import Ordered
from core.records import record
from core.table import Grouping, combine

RangeVerdict = Literal["too_narrow", "too_wide"]
IMPLIED_SHARES = (0.1, 0.9)
FEWEST_ROWS_FOR_AN_IMPLIED_RANGE = 20
_BEYOND_CHANCE = 0.025  # on either side
_FEWEST_PERIODS = 8
_LARGEST_EXACT_TEST = 1_000
_COUNTED: tuple[RangePart, ...] = ("inside", "below", "above", "crossed")


@record(kw_only=True)
class RangeScore:
    level: RangeLevel
    rows: int  # that have both bounds
    coverage: float
    below: int
    above: int
    crossed: int
    width: float
    winkler: float


def range_scores(analysis: Analysis, forecast: int) -> list[RangeScore]:
    """For each of the forecast's ranges, in rising order."""
    levels = analysis.rows.forecasts[forecast].levels
    counts: list[Need] = [("total", OfRange(part, level)) for level in levels for part in _COUNTED]
    sizes = [at_level(each, level).needs[0] for level in levels for each in (WIDTH, WINKLER)]
    tallies = analysis.tallies([*counts, *sizes], forecast, analysis.whole)

    def scored(level: RangeLevel) -> RangeScore:
        inside, below, above, crossed = (
            tallies["total", OfRange(each, level)] for each in _COUNTED
        )
        coverage, width, winkler = (
            analysis.score(at_level(each, level), forecast) for each in (COVERAGE, WIDTH, WINKLER)
        )
        return RangeScore(
            level=level,
            rows=int(inside.rows[0]),
            coverage=coverage,
            below=int(below.values[0]),
            above=int(above.values[0]),
            crossed=int(crossed.values[0]),
            width=width,
            winkler=winkler,
        )

    return list(map(scored, levels))


def verdict(analysis: Analysis, forecast: int, level: float) -> RangeVerdict | None:
    """None where the gap between promise and outcome could be chance.

    It must be beyond chance by a binomial test, in which a streak of like errors counts as one row,
    and also with periods or items as the evidence, since all items may miss in the same period.
    """
    terms = analysis.terms(forecast)
    inside = terms[OfRange("inside", level)]
    if not len(known := np.flatnonzero(~np.isnan(inside))):
        return None
    units, in_time_order = _units(analysis)
    units, gaps = units.take(known), inside[known] - level / 100
    from_the_middle = (
        terms["actual"] - terms[OfRange("lower", level)] - terms[OfRange("width", level)] / 2
    )
    rows = len(known) / (_streak_of_misses(from_the_middle[known], units) if in_time_order else 1)
    held = float(inside[known].mean())
    is_wide = held > level / 100
    seen, promised = (1 - held, 1 - level / 100) if is_wide else (held, level / 100)
    chances = (
        _chance_of_at_most(round(seen * rows), round(rows), promised),
        chance_of_mean(gaps if is_wide else -gaps, units, in_time_order),
    )
    if max(chances) > _BEYOND_CHANCE:
        return None
    return "too_wide" if is_wide else "too_narrow"


def _streak_of_misses(errors: Floats, periods: Grouping) -> float:
    """Neighbours' sizes of error correlate as the square of what their errors do."""
    means = periods.mean(errors)[periods.sizes > 0]
    length = streak(means - means.mean(), fitted=1)
    return (length + 1 / length) / 2


def _units(analysis: Analysis) -> tuple[Grouping, bool]:
    rows = analysis.rows
    if rows.periods is None:
        return Grouping(np.arange(len(rows)), len(rows)), analysis.runs_in_time
    periods = combine([rows.periods], len(rows))
    if periods.count < _FEWEST_PERIODS and len(analysis.items) > periods.count:
        return analysis.items.grouping, False
    return periods, True


def _chance_of_at_most(hits: int, rows: int, share: float) -> float:
    """The binomial tail, or its normal approximation for many rows."""
    if rows > _LARGEST_EXACT_TEST:
        spread = math.sqrt(2 * rows * share * (1 - share))
        return math.erfc((rows * share - hits - 0.5) / spread) / 2
    return sum(
        math.comb(rows, each) * share**each * (1 - share) ** (rows - each)
        for each in range(hits + 1)
    )


def needed_stretch(analysis: Analysis, forecast: int, level: float) -> float:
    """How many times as wide, about its middle, the range must be to hold just its level."""
    terms = analysis.terms(forecast)
    low, width = terms[OfRange("lower", level)], terms[OfRange("width", level)]
    distances = np.abs(terms["actual"] - low - width / 2)
    with np.errstate(all="ignore"):
        stretches = np.where(distances == 0, 0, distances / np.maximum(width / 2, 0))
    return float(np.quantile(stretches[~np.isnan(width)], level / 100, method="inverted_cdf"))


@record(eq=False)
class ImpliedRanges:
    """For each group, where 8 in 10 of the actuals fell, measured from the forecast."""

    low: Floats
    high: Floats
    rows: Floats
    in_percent: bool  # of the forecast, unless some forecast is not above zero


def implied_ranges(analysis: Analysis, forecast: int, by: Grouping) -> ImpliedRanges:
    terms = analysis.terms(forecast)
    gaps = terms["actual"] - terms["forecast"]
    in_percent = not (terms["forecast"] <= 0).any()
    ordered = Ordered.of(100 * gaps / terms["forecast"] if in_percent else gaps, by)
    low, high = map(ordered.quantile, IMPLIED_SHARES)
    return ImpliedRanges(low, high, ordered.sizes.astype(float), in_percent)
