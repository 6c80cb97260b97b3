"""Two forecasts whose average would have beaten every one of them."""

from itertools import combinations

import numpy as np

from core.arrays import Floats
from core.evaluate.findings.chance import FALSE_ALARMS, chance_of_mean
from core.evaluate.findings.correction import halves
from core.evaluate.findings.evidence import Evidence
from core.evaluate.findings.kinds import LEAST_SHARE, Blend
from core.evaluate.findings.misses import Misses
from core.evaluate.findings.parts import FEWEST_STRETCHES, MANY_ITEMS

_MOST_FORECASTS = 12  # the best this many are paired


def find_blend(all_misses: Misses, evidence: Evidence) -> Blend | None:
    """Among more than two, the pair is picked on the earlier periods and tried on the later."""
    count = len(all_misses.analysis.rows.names)
    if count < 2 or all_misses.analysis.has_uneven_rows:
        return None
    errors = _errors(evidence.misses)
    pair, tried, tried_from = (0, 1), np.ones(len(evidence), bool), None
    picked_from = 1
    if count > 2 and (split := halves(evidence.misses)):
        earlier, tried = split
        pair, tried_from = _best_pair(errors[:, earlier]), int(evidence.misses.when[tried].min())
    elif count > 2:
        pair, picked_from = _best_pair(errors), count * (count - 1) // 2

    rows = np.flatnonzero(tried)
    blended, alone = np.abs(errors[list(pair)].mean(axis=0))[rows], np.abs(errors[:, rows])
    best = int(alone.sum(axis=1).argmin())
    if not blended.sum() < (1 - LEAST_SHARE) * alone[best].sum():
        return None
    units = evidence.misses.take(rows).stretches()
    in_time_order = units.count >= FEWEST_STRETCHES or evidence.items.count < MANY_ITEMS
    for rival in {*pair, best}:
        gains = (alone[rival] - blended) / evidence.usual[rows]
        chance = chance_of_mean(
            gains, units if in_time_order else evidence.items.take(rows), in_time_order
        )
        if chance * picked_from * evidence.searches > FALSE_ALARMS:
            return None
    return _measured(all_misses, pair, tried_from)


def _errors(misses: Misses) -> Floats:
    """A line for each forecast."""
    forecasts = misses.analysis.rows.forecasts
    return np.array([misses.actual - each.point[misses.places] for each in forecasts])


def _best_pair(errors: Floats) -> tuple[int, int]:
    best = sorted(np.argsort(np.abs(errors).sum(axis=1))[:_MOST_FORECASTS].tolist())
    return min(
        combinations(best, 2), key=lambda pair: np.abs(errors[pair[0]] + errors[pair[1]]).sum()
    )


def _measured(misses: Misses, pair: tuple[int, int], tried_from: int | None) -> Blend | None:
    if tried_from is not None:
        misses = misses.take(misses.when >= tried_from)
    errors = _errors(misses)
    one, other = (errors[each] for each in pair)
    blended = float(np.abs(one + other).mean()) / 2
    alone = np.array([np.abs(each).mean() for each in errors])
    if (share := 1 - blended / alone.min()) < LEAST_SHARE:
        return None
    positions, opposite = misses.positions, one * other < 0
    return Blend(
        share=float(share),
        positions=lambda: positions[opposite],
        in_percent=False,
        pair=pair,
        blended_miss=blended,
        misses=alone,
        tried_from=tried_from,
    )
