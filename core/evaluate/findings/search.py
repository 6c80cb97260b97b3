"""The entry point: run each search in turn, on what the ones before it left unexplained."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from core.evaluate.analysis import Analysis
from core.evaluate.findings.aspects import Condition, label_aspect
from core.evaluate.findings.blend import find_blend
from core.evaluate.findings.evidence import Evidence
from core.evaluate.findings.freak import find_freak
from core.evaluate.findings.kinds import Finding
from core.evaluate.findings.late import find_late
from core.evaluate.findings.lean import find_lean_in_a_part, find_lean_overall
from core.evaluate.findings.misses import Misses
from core.evaluate.findings.pocket import find_pocket
from core.evaluate.findings.shift import find_shift_in_lean, find_shift_in_size
from core.jobs import checkpoint

MOST_FINDINGS = 5
_MOST_PARTS = 3  # of one kind
_MOST_MEASURES = 12
_FEWEST_ROWS = 6  # for anything but a freak
_ROUNDING = 1e-9  # misses this small beside the actuals are the dust of binary arithmetic


def findings(analysis: Analysis, forecast: int) -> tuple[Finding, ...]:
    """At most five, in order of the error that each accounts for. Worked out once, then kept."""
    if not analysis.has_point:
        return ()
    if forecast not in analysis.findings:
        found = sorted(_of_each_measure(Misses(analysis, forecast)), key=lambda each: -each.share)
        analysis.findings[forecast] = tuple(found[:MOST_FINDINGS])
    return analysis.findings[forecast]


def _of_each_measure(misses: Misses) -> Iterator[Finding]:
    """Errors in unlike units cannot be added, so each measure is searched alone."""
    rows = misses.analysis.rows
    if rows.roles.measure is None or not misses.analysis.unlike_units:
        yield from _search(misses, searches=1)
        return
    aspect = label_aspect(rows, rows.roles.measure)
    present = np.flatnonzero(np.bincount(misses.codes(aspect)))[:_MOST_MEASURES].tolist()
    for measure in (Condition(aspect, (code,)) for code in present):
        found = _search(misses.take(misses.within((measure,))), searches=len(present))
        yield from (replace(each, measure=measure) for each in found)


def _search(misses: Misses, searches: int) -> Iterator[Finding]:
    if (freak := find_freak(misses)) is None:
        yield from _patterns(misses, searches)
        return
    yield freak
    rest = misses.take(~np.isin(misses.positions, freak.positions()))
    for each in _patterns(rest, searches):
        yield replace(each, share=each.share * (1 - freak.share), without_freaks=freak)


def _patterns(all_misses: Misses, searches: int) -> Iterator[Finding]:
    if (
        np.count_nonzero(all_misses.when >= 0) < _FEWEST_ROWS
        or all_misses.miss.sum() <= _ROUNDING * all_misses.volume.sum()
    ):
        return
    evidence = Evidence.of(all_misses, searches)
    if blend := find_blend(all_misses, evidence):
        yield blend
    if late := find_late(all_misses, evidence):
        if all_misses.forecast not in all_misses.analysis.naive:  # which is late on purpose
            yield late
        # A late forecast is too high just when it is large, which would say the same again.
        evidence = evidence.without({"size"})

    # Leans come first: a part that leans also has large misses, and is to be told of only once.
    for find_change, find_part, find_overall in (
        (find_shift_in_lean, find_lean_in_a_part, find_lean_overall),
        (find_shift_in_size, find_pocket, None),
    ):
        checkpoint()
        if change := find_change(all_misses, evidence):
            shift, evidence = change
            yield shift
        taken = np.zeros(len(evidence), bool)
        for _ in range(_MOST_PARTS):
            if not (in_a_part := find_part(all_misses, evidence, taken)):
                break
            finding, evidence = in_a_part
            taken |= evidence.misses.within(finding.where)
            # The neighbours of hours that stand out would only say the same again.
            if len(finding.where) == 1 and finding.where[0].aspect.kind == "hour":
                evidence = evidence.without({"hour"})
            yield finding
        if find_overall and (overall := find_overall(all_misses, evidence)):
            lean, evidence = overall
            yield lean
