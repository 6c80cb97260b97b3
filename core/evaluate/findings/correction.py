"""What correcting a lean would have gained: learned on earlier periods, measured on later ones."""

import numpy as np

from core.arrays import Flags, Floats
from core.evaluate.findings.kinds import Correction
from core.evaluate.findings.misses import Misses

_FOR_SIMPLICITY = 0.95


def halves(misses: Misses) -> tuple[Flags, Flags] | None:
    """The earlier rows and the later ones, with a gap for how far ahead the forecast is made."""
    when = misses.when
    periods = np.flatnonzero(np.bincount(when[when >= 0]))
    if not misses.is_in_time_order or len(periods) < 2:
        return None
    last_learned = periods[len(periods) // 2 - 1]
    earlier, later = (when >= 0) & (when <= last_learned), when > last_learned
    if (ahead := misses.analysis.periods_ahead) is not None and misses.periods is not None:
        steps = misses.periods.steps
        later &= steps[when] - ahead[misses.places] >= steps[last_learned]
    return (earlier, later) if later.any() else None


def learned_correction(misses: Misses, earlier: Flags, later: Flags) -> Correction | None:
    """An amount or, if that suited the earlier rows clearly better, a percentage.

    It is rounded first, so that the user can repeat the sum with the figure that is quoted.
    """
    error, size = misses.error, np.abs(misses.predicted)
    ways = [(_rounded(float(error[earlier].mean())), False)]
    if volume := float(size[earlier].sum()):
        ways.append((_rounded(float(error[earlier].sum()) / volume), True))

    def missed(rows: Flags, amount: float, is_fraction: bool) -> float:
        change: Floats | float = amount * size[rows] if is_fraction else amount
        return float(np.abs(error[rows] - change).sum())

    amount, is_fraction = ways[0]
    if missed(earlier, *ways[-1]) < _FOR_SIMPLICITY * missed(earlier, *ways[0]):
        amount, is_fraction = ways[-1]
    if not (before := float(misses.miss[later].sum())):
        return None
    return Correction(
        amount=amount,
        is_fraction=is_fraction,
        learned_until=int(misses.when[earlier].max()),
        tried_from=int(misses.when[later].min()),
        gain=1 - missed(later, amount, is_fraction) / before,
    )


def gain_in_hindsight(misses: Misses, rows: Flags) -> float:
    """How much less these rows would have missed by with their own lean taken off."""
    error, size = misses.error[rows], np.abs(misses.predicted[rows])
    changes = (error.mean(), size * (error.sum() / (size.sum() or 1)))
    return float(np.abs(error).sum() - min(np.abs(error - each).sum() for each in changes))


def _rounded(value: float) -> float:
    return float(f"{value:.2g}" if abs(value) < 100 else f"{value:.3g}")
