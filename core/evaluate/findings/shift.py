"""A date from which the lean, or the size of the misses, was different."""

import numpy as np

from core.arrays import Flags, Floats
from core.evaluate.findings.aspects import Part
from core.evaluate.findings.chance import FALSE_ALARMS, chance_of_gap
from core.evaluate.findings.correction import gain_in_hindsight
from core.evaluate.findings.evidence import Evidence
from core.evaluate.findings.kinds import LEAST_SHARE, Shift
from core.evaluate.findings.misses import Misses
from core.evaluate.findings.parts import MANY_ITEMS, SECOND_OPINION, candidates
from core.evaluate.findings.pocket import MUCH_WORSE, excess
from core.evaluate.findings.slices import over_time
from core.table import Grouping

_SHORTEST = 3  # stretches on each side
_MOST_DATES = 30  # neighbouring dates give nearly the same test, so more do not count as more
_MOSTLY_THERE = 4  # times the change elsewhere
_LEAST_DEPARTURE = 0.25  # of all the error


def find_shift_in_lean(all_misses: Misses, evidence: Evidence) -> tuple[Shift, Evidence] | None:
    if not (change := _change(evidence, evidence.scaled_errors)):
        return None
    since, part = change
    sides = _sides(evidence.misses, evidence.misses.within(part), since)
    leans = [float(evidence.scaled_errors[side].mean()) for side in sides]
    sizes = [float(evidence.usual[side].sum()) for side in sides]
    # How far the two sides' leans lie from the one that they have together, over all their rows.
    departure = 2 * abs(leans[1] - leans[0]) * sizes[0] * sizes[1] / sum(sizes)
    if departure < _LEAST_DEPARTURE * evidence.misses.miss.sum():
        return None
    before, after = _sides(all_misses, all_misses.within(part), since)
    gain = sum(max(gain_in_hindsight(all_misses, side), 0) for side in (before, after))
    agrees = (leans[1] - leans[0]) * (_lean(all_misses, after) - _lean(all_misses, before)) > 0
    if not agrees or gain < LEAST_SHARE * all_misses.miss.sum():
        return None
    # A lean that both sides share is left for the next search.
    shared = min(leans, key=abs) if leans[0] * leans[1] > 0 else 0
    for side, lean in zip(sides, leans, strict=True):
        evidence = evidence.without_lean(side, lean - shared)
    return _shift(all_misses, part, since, of_lean=True, accounted_for=gain), evidence


def find_shift_in_size(all_misses: Misses, evidence: Evidence) -> tuple[Shift, Evidence] | None:
    if not (change := _change(evidence, evidence.log_misses)):
        return None
    since, part = change
    sides = _sides(evidence.misses, evidence.misses.within(part), since)
    totals = [
        all_misses.totals(side) for side in _sides(all_misses, all_misses.within(part), since)
    ]
    better, worse = np.argsort([evidence.log_misses[side].mean() for side in sides]).tolist()
    times = evidence.times_worse(sides[worse], sides[better])
    high, low = all_misses.level(totals[worse]), all_misses.level(totals[better])
    if times < MUCH_WORSE or not high > MUCH_WORSE * low:
        return None
    if (
        more := excess(all_misses, totals[worse], totals[better])
    ) < LEAST_SHARE * all_misses.miss.sum():
        return None
    shift = _shift(all_misses, part, since, of_lean=False, accounted_for=more)
    return shift, evidence.expecting(sides[worse], times)


def _change(evidence: Evidence, signal: Floats) -> tuple[int, Part] | None:
    """The period at which the signal changes beyond chance, and the part in which it does."""
    misses, stretches = evidence.misses, evidence.stretches
    if misses.periods is None or stretches.count < 3 * _SHORTEST:
        return None
    when = misses.when
    rows = np.cumsum(np.bincount(when))
    sums = np.cumsum(np.bincount(when, signal - signal.mean()))
    first, last = (
        int(when[stretches.codes == at].max())
        for at in (_SHORTEST - 1, stretches.count - _SHORTEST - 1)
    )
    tried = slice(first, last + 1)
    squares = np.square(sums[tried]) / (rows[tried] * (len(when) - rows[tried]))
    after = when > first + int(squares.argmax())
    rising = signal * np.sign(signal[after].mean() - signal[~after].mean())

    cut = Grouping(stretches.codes + after, stretches.count + 1)  # so that none straddles the date
    dates_tried = min(stretches.count - 2 * _SHORTEST + 1, _MOST_DATES)
    chance = chance_of_gap(rising, after, cut, in_time_order=True)
    if chance * dates_tried * evidence.searches > FALSE_ALARMS:
        return None
    part, items = _part_that_changed(evidence, rising, after, cut), evidence.items
    needs_items = not part and items.count >= MANY_ITEMS
    if needs_items and chance_of_gap(rising, after, items, in_time_order=False) > SECOND_OPINION:
        return None
    return int(when[after].min()), part


def _part_that_changed(evidence: Evidence, rising: Floats, after: Flags, cut: Grouping) -> Part:
    """Labels under which it changed while little else did; none, if it changed all over."""
    # Over any rows that span both sides, this averages to how far they rose.
    rise = (rising - rising.mean()) * np.where(after, 1 / after.mean(), -1 / (1 - after.mean()))

    def has_most_of_it(inside: Floats, outside: Floats) -> Flags:
        (rows, own, later_rows), (other_rows, others, _) = inside, outside
        spans_the_date = (later_rows > 0) & (later_rows < rows)
        return np.asarray(
            spans_the_date & (own / rows > _MOSTLY_THERE * np.abs(others / other_rows))
        )

    labels = [each for each in evidence.aspects if each.kind == "label"]
    for each in candidates(evidence, labels, rise, [after.astype(float)], has_most_of_it):
        inside = evidence.misses.within(each.part)
        # Set against the other rows of its own stretch, it must still have changed.
        ahead = rising - cut.spread(cut.take(np.flatnonzero(~inside)).mean(rising[~inside]))
        rows = np.flatnonzero(inside & ~np.isnan(ahead))
        chance = chance_of_gap(ahead[rows], after[rows], cut.take(rows), in_time_order=True)
        if chance * each.rivals <= FALSE_ALARMS:
            return each.part
    return ()


def _sides(misses: Misses, rows: Flags, since: int) -> tuple[Flags, Flags]:
    return rows & (misses.when >= 0) & (misses.when < since), rows & (misses.when >= since)


def _lean(misses: Misses, rows: Flags) -> float:
    totals = misses.totals(rows)
    return totals.error / ((misses.has_percentages and totals.volume) or totals.rows)


def _shift(
    all_misses: Misses, part: Part, since: int, *, of_lean: bool, accounted_for: float
) -> Shift:
    rows = all_misses.within(part)
    earlier, later = _sides(all_misses, rows, since)
    before, after, positions = (
        all_misses.totals(earlier),
        all_misses.totals(later),
        all_misses.positions,
    )
    return Shift(
        share=accounted_for / float(all_misses.miss.sum()),
        positions=lambda: positions[later],
        in_percent=all_misses.has_percentages and before.volume > 0 and after.volume > 0,
        where=part,
        of_lean=of_lean,
        since=since,
        before=before,
        after=after,
        slices=over_time(all_misses.take(rows) if part else all_misses, marked_from=since),
    )
