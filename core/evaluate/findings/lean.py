"""A steady lean, overall or in a part."""

import numpy as np

from core.arrays import Flags, Floats
from core.evaluate.findings.aspects import Part
from core.evaluate.findings.chance import FALSE_ALARMS, chance_of_mean
from core.evaluate.findings.correction import gain_in_hindsight, halves, learned_correction
from core.evaluate.findings.evidence import Evidence
from core.evaluate.findings.kinds import LEAST_SHARE, Lean, Slice
from core.evaluate.findings.misses import Misses
from core.evaluate.findings.parts import (
    FEWEST_STRETCHES,
    MANY_ITEMS,
    SECOND_OPINION,
    candidates,
    verdict_on,
)
from core.evaluate.findings.slices import over_time

_FEWEST_SALES = 8  # non-zero actuals; a few spikes fewer than usual are no lean


def find_lean_in_a_part(
    all_misses: Misses, evidence: Evidence, taken: Flags
) -> tuple[Lean, Evidence] | None:
    """The clearest lean in a part that does not lie mostly in the evidence's `taken` rows."""

    def leans_further(inside: Floats, outside: Floats) -> Flags:
        rows, signal, error, usual, taken_rows = inside
        other_rows, other_signal, other_error, other_usual, _ = outside
        is_further = np.abs(signal / rows) > np.abs(other_signal / other_rows)
        beyond = (error - usual * other_error / other_usual) * np.sign(signal)
        return np.asarray(is_further & (beyond >= least) & (2 * taken_rows < rows))

    least, signal = LEAST_SHARE * np.abs(evidence.error).sum(), evidence.scaled_errors
    weights = [evidence.error, evidence.usual, taken.astype(float)]
    for each in candidates(evidence, evidence.aspects, signal, weights, leans_further):
        inside = evidence.misses.within(each.part)
        sign = int(np.sign(signal[inside].mean()))
        if not (verdict := verdict_on(each, evidence, sign * signal)):
            continue
        gap = float(signal[inside].mean() - signal[~inside].mean())
        rest = evidence.without_lean(inside, gap)
        least_share = LEAST_SHARE * (2 if verdict == "of_these_items" else 1)
        # What the other rows' lean would mend too is not this part's own.
        others = evidence.without_lean(np.ones(len(evidence), bool), float(signal[~inside].mean()))
        own_gain = np.abs(others.error).sum() - np.abs(others.without_lean(inside, gap).error).sum()
        if own_gain >= least_share * evidence.misses.miss.sum() and (
            lean := _measured(all_misses, each.part, sign, least_share)
        ):
            return lean, rest
    return None


def find_lean_overall(all_misses: Misses, evidence: Evidence) -> tuple[Lean, Evidence] | None:
    mean = float(evidence.scaled_errors.mean())
    sign = int(np.sign(mean))
    signal, items, stretches = sign * evidence.scaled_errors, evidence.items, evidence.stretches
    over_stretches = chance_of_mean(signal, stretches, in_time_order=True)
    over_items = chance_of_mean(signal, items, in_time_order=False)
    if stretches.count >= FEWEST_STRETCHES and evidence.misses.is_in_time_order:
        main, second = over_stretches, over_items if items.count >= MANY_ITEMS else 0
    elif items.count >= MANY_ITEMS:
        main, second = over_items, over_stretches if stretches.count > 2 else 0
    else:
        return None
    if 2 * main * evidence.searches > FALSE_ALARMS or second > SECOND_OPINION:
        return None
    if sign < 0 and np.count_nonzero(all_misses.actual) < min(_FEWEST_SALES, len(all_misses)):
        return None
    lean = _measured(all_misses, (), sign, LEAST_SHARE)
    if lean is None:
        return None
    return (lean, evidence.without_lean(np.ones(len(evidence), bool), mean))


def _measured(all_misses: Misses, part: Part, sign: int, least_share: float) -> Lean | None:
    rows = all_misses.within(part)
    misses, inside, outside = (
        all_misses.take(rows) if part else all_misses,
        all_misses.totals(rows),
        all_misses.totals(~rows),
    )
    if sign * inside.error <= 0:
        return None
    correction, gain = None, gain_in_hindsight(all_misses, rows)
    if split := halves(misses):
        correction = learned_correction(misses, *split)
        if correction is None or sign * correction.amount <= 0:
            return None
        gain = min(gain, correction.gain * inside.miss)
    elif part and halves(all_misses):  # it happened once, so it is not steady
        return None
    if (share := gain / (inside.miss + outside.miss)) < least_share:
        return None
    return Lean(
        share=share,
        positions=misses.positions.copy,
        in_percent=all_misses.has_percentages and inside.volume > 0,
        where=part,
        inside=inside,
        outside=outside,
        same_way=int(np.count_nonzero(sign * misses.error > 0)),
        correction=correction,
        slices=over_time(misses) if split else [Slice("", inside), Slice("", outside, False)],
    )
