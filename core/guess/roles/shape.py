"""What two columns' figures say about being an actual and its forecast."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from core.guess.roles import clues
from core.guess.roles.clues import Clue
from core.guess.roles.sample import Sampled
from core.records import record

UNIT_FACTORS = (1e-6, 1e-3, 1e-2, 1e2, 1e3, 1e6)
_NEAR_A_FACTOR = 1.6
_LARGEST_SIZE = 1e30
_NEARLY_ALL = 0.7
_CLOSE = 0.25
_SMALLEST_MISS = 1e-4


@record
class Fit:
    """How a forecast lies against the actual, on the rows where both have a value."""

    rows: int = 0
    size: float = 1.0  # the actual's usual size over the forecast's; negative if their signs differ
    miss: float = 2.0  # the usual miss as a share of their size: from 0 to 2
    is_copy: bool = False

    @property
    def unit_factor(self) -> float | None:
        """What the forecast would have to be multiplied by, if it is in another unit."""
        near = (each for each in UNIT_FACTORS if _are_near(abs(self.size), each))
        return next(near, None)

    @property
    def is_close(self) -> bool:
        return self.is_of_like_size and self.miss < _CLOSE

    @property
    def is_far_off(self) -> bool:
        """In a way that another unit or sign would not explain."""
        return not (self.unit_factor or 1 / 3 < abs(self.size) < 3)

    @property
    def is_of_like_size(self) -> bool:
        return 1 / 3 < self.size < 3


def fit_of(actual: Sampled, forecast: Sampled) -> Fit:
    """Medians, so that a total or a typing error among the rows makes no difference."""
    both = actual.filled & forecast.filled
    truth, guess = actual.values[both], forecast.values[both]
    if np.array_equal(truth, guess):
        return Fit(len(truth), miss=0.0, is_copy=True) if len(truth) else Fit()
    telling = (truth != 0) & (guess != 0)
    if not telling.any():
        return Fit(len(truth))
    truth, guess, rows = truth[telling], guess[telling], len(truth)
    size = float(np.median(np.abs(truth))) / float(np.median(np.abs(guess)))
    # Among many figures near zero, as solar power has, the medians say little and the sums more.
    by_sums = float(np.abs(truth).sum()) / float(np.abs(guess).sum())
    if not 1 / 2 < size < 2 and _are_near(by_sums, 1.0):
        size = by_sums
    size = min(max(size, 1 / _LARGEST_SIZE), _LARGEST_SIZE)
    is_opposite = ((truth < 0) != (guess < 0)).mean() > 0.9
    fit = Fit(rows, -size if is_opposite else size)
    guess = guess * (fit.unit_factor or 1) * (-1 if is_opposite else 1)
    misses = 2 * np.abs(truth - guess) / (np.abs(truth) + np.abs(guess))
    return replace(fit, miss=float(np.median(misses[misses > 0] if misses.any() else misses)))


def clues_in_shape(actual: Sampled, forecast: Sampled, fit: Fit) -> Iterator[Clue]:
    if forecast.end > actual.end >= 0:
        yield clues.RUNS_ON
    elif forecast.end < actual.end:
        yield clues.ENDS_EARLY
    if actual.place < forecast.place:
        yield clues.ACTUAL_COMES_FIRST
    if abs(actual.place - forecast.place) == 1:
        yield clues.NEIGHBOURS
    if not fit.rows:
        yield clues.NO_SHARED_ROWS
        return
    if fit.rows == 1 and len(actual.values) > 2:
        yield clues.ONE_SHARED_ROW
    is_a_copy = fit.is_copy or (
        forecast.meaning.role is None and _is_nearly_a_copy(actual, forecast)
    )
    yield from [clues.COPY] if is_a_copy else _closeness(fit)
    if is_a_copy and forecast.meaning.role is None:
        yield clues.UNNAMED_COPY
    if forecast.rows[0] > actual.rows[0]:
        yield clues.STARTS_LATE
    elif actual.rows[0] > forecast.rows[0] and 3 * len(actual.rows) < len(forecast.rows):
        yield clues.ACTUAL_IS_PATCHY
    if (more := _decimals(forecast) - _decimals(actual)) != 0:
        yield clues.MORE_DECIMALS if more > 0 else clues.FEWER_DECIMALS
    if len(actual.rows) > 3 and not np.ptp(actual.values[actual.rows]):
        yield clues.ACTUAL_NEVER_VARIES
    elif actual.is_a_flag or (forecast.meaning.role is None and forecast.is_a_flag):
        yield clues.YES_OR_NO


def _is_nearly_a_copy(actual: Sampled, forecast: Sampled) -> bool:
    """But for a correction here and there. Copies that all come first are closed periods."""
    same = (actual.values == forecast.values)[
        actual.filled & forecast.filled & (actual.values != 0)
    ]
    return bool(len(same) > 3 and same.mean() > _NEARLY_ALL and same[same.argmin() :].any())


def _closeness(fit: Fit) -> Iterator[Clue]:
    halvings = -math.log2(max(fit.miss, _SMALLEST_MISS))
    points = min(clues.FOR_EACH_HALVING_OF_THE_MISS * halvings, clues.MOST_FOR_CLOSENESS)
    yield replace(clues.CLOSE, points=points + halvings / 100)  # of two close ones, the closer
    if fit.unit_factor or fit.size < 0:
        yield clues.OTHER_UNIT_OR_SIGN
    if not fit.unit_factor and (doublings := abs(math.log2(abs(fit.size)))) > 1:
        yield Clue(max(clues.FOR_EACH_DOUBLING_OF_SIZE * (doublings - 1), clues.MOST_FOR_SIZE))


def _decimals(column: Sampled) -> int:
    return 5 if column.places is None else column.places


def _are_near(size: float, factor: float) -> bool:
    return factor / _NEAR_A_FACTOR < size < factor * _NEAR_A_FACTOR
