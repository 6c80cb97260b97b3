"""A part in which the error is much worse, for its size."""

import math
from itertools import takewhile

import numpy as np

from core.arrays import Flags, Floats
from core.evaluate.findings.aspects import Condition, Part
from core.evaluate.findings.chance import FALSE_ALARMS, chance_of_gap
from core.evaluate.findings.evidence import Evidence
from core.evaluate.findings.kinds import LEAST_SHARE, Pocket, Totals
from core.evaluate.findings.misses import Misses
from core.evaluate.findings.parts import candidates, verdict_on
from core.evaluate.findings.slices import around
from core.table import Grouping

MUCH_WORSE = 1.5  # times the error elsewhere
_FOR_SINGLE_ITEMS = 2.0  # items always differ somewhat, so one must do worse than that to be named
_WORST_HOUR_TO_BEST = 1.75


def find_pocket(
    all_misses: Misses, evidence: Evidence, taken: Flags
) -> tuple[Pocket, Evidence] | None:
    """The clearest pocket that does not lie mostly in the evidence's `taken` rows."""

    def is_worse(inside: Floats, outside: Floats) -> Flags:
        rows, signal, miss, usual, taken_rows = inside
        other_rows, other_signal, other_miss, other_usual, _ = outside
        expected = usual * other_miss / other_usual
        is_material = (miss >= MUCH_WORSE * expected) & (
            miss - expected >= LEAST_SHARE * (miss + other_miss)
        )
        is_typical = signal / rows > other_signal / other_rows  # and not the work of a few rows
        return np.asarray(is_material & is_typical & (2 * taken_rows < rows))

    weights = [np.abs(evidence.error), evidence.usual, taken.astype(float)]
    for each in candidates(evidence, evidence.aspects, evidence.log_misses, weights, is_worse):
        if not (verdict := verdict_on(each, evidence, evidence.log_misses)):
            continue
        least_times, least_share = MUCH_WORSE, LEAST_SHARE
        if verdict == "of_these_items":
            least_times, least_share = _FOR_SINGLE_ITEMS, 2 * LEAST_SHARE
        inside = evidence.misses.within(each.part)
        times = evidence.times_worse(inside, ~inside)
        if times >= least_times and (
            pocket := _measured(all_misses, each.part, least_times, least_share)
        ):
            return pocket, evidence.expecting(inside, times)
    return _worst_hours(all_misses, evidence)


def excess(misses: Misses, worse: Totals, better: Totals) -> float:
    """How much less the `worse` rows would have missed by at the others' level."""
    return worse.miss * (1 - misses.level(better) / misses.level(worse))


def _worst_hours(all_misses: Misses, evidence: Evidence) -> tuple[Pocket, Evidence] | None:
    """The worst hour of the day and its neighbours, where it is far worse than the best one.

    The error rises and falls through the day, so that no run of hours need be far above the rest.
    """
    aspect = next((each for each in evidence.aspects if each.kind == "hour"), None)
    if aspect is None:
        return None
    misses = evidence.misses
    hours = Grouping(misses.codes(aspect), aspect.count)
    totals, miss = misses.totals_by(hours), hours.total(np.abs(evidence.error))
    volumes = np.array([each.volume for each in totals])
    busy = volumes > volumes.mean() / 4  # a night without sun is no hour to be set against
    levels = np.divide(miss, hours.total(evidence.usual), np.full(len(miss), np.nan), where=busy)
    if not busy.any():
        return None
    worst, best = int(np.nanargmax(levels)), int(np.nanargmin(levels))
    most, least = (misses.level(totals[each]) for each in (worst, best))
    if not (most > _WORST_HOUR_TO_BEST * least and levels[worst] > MUCH_WORSE * levels[best]):
        return None
    rows = np.flatnonzero(np.isin(hours.codes, (worst, best)))
    days = evidence.calendar("day").take(rows)
    chance = chance_of_gap(
        evidence.log_misses[rows], hours.codes[rows] == worst, days, in_time_order=True
    )
    if chance * math.perm(aspect.count, 2) * evidence.searches > FALSE_ALARMS:
        return None
    is_high = levels > (levels[worst] + 3 * np.nanmean(levels)) / 4
    others = [(worst + step) % aspect.count for step in range(1, aspect.count)]
    earlier, later = (
        [*takewhile(lambda hour: is_high[hour], each)] for each in (others[::-1], others)
    )
    part = (Condition(aspect, (*reversed(earlier), worst, *later)),)
    if (pocket := _measured(all_misses, part, least_times=1, least_share=LEAST_SHARE / 2)) is None:
        return None
    inside = misses.within(part)
    return pocket, evidence.expecting(inside, evidence.times_worse(inside, ~inside))


def _measured(misses: Misses, part: Part, least_times: float, least_share: float) -> Pocket | None:
    rows = misses.within(part)
    inside, outside = misses.totals(rows), misses.totals(~rows)
    if not misses.level(inside) >= least_times * misses.level(outside) or not outside.volume:
        return None
    share = excess(misses, inside, outside) / (inside.miss + outside.miss)
    if share < least_share:
        return None
    along, slices = around(misses, part, rows)
    positions = misses.positions
    return Pocket(
        share=share,
        positions=lambda: positions[rows],
        in_percent=misses.has_percentages,
        where=part,
        inside=inside,
        outside=outside,
        along=along,
        slices=slices,
    )
