"""Search every part of one or two conditions for rows that differ, and test the best few."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import Literal

import numpy as np

from core.arrays import Flags, Floats
from core.evaluate.findings.aspects import Aspect, Condition, Part
from core.evaluate.findings.chance import FALSE_ALARMS, chance_of_gap, is_paired
from core.evaluate.findings.evidence import Evidence
from core.jobs import in_parallel
from core.records import record

MANY_ITEMS = 8  # with fewer, items cannot be the evidence
FEWEST_STRETCHES = 6  # likewise for time
SECOND_OPINION = 0.02  # the chance allowed in the kind of unit that is not the main evidence
_FEWEST_ROWS = 5
_MOST_OF_THE_ROWS = 2 / 3
_MOST_VALUES_PAIRED = 300
_MOST_LABELS_NAMED = 3
_MOST_PAIRS_TESTED = 8
_FOR_SIMPLICITY = 0.85  # each further condition or label must earn its place in the sentence

# Which parts to keep, given the sums inside each and outside it, with a line for each thing summed.
Wanted = Callable[[Floats, Floats], Flags]


@record(eq=False)
class Candidate:
    part: Part
    score: float
    rivals: int  # the parts that it was picked from, of these same aspects
    searches: int  # and the aspects and pairs of them that were tried


def candidates(
    evidence: Evidence,
    aspects: Sequence[Aspect],
    signal: Floats,
    weights: Sequence[Floats],
    wanted: Wanted,
) -> list[Candidate]:
    """The parts whose `signal` differs most from that of the other rows, best first.

    The sums that `wanted` gets are of the rows, the signal, and then each of the `weights`.
    """
    pairable = [each for each in aspects if each.recurs and each.count <= _MOST_VALUES_PAIRED]
    searches = [*((each,) for each in aspects), *combinations(pairable, 2)]
    for each in aspects:  # once here, rather than in every thread at once
        evidence.misses.codes(each)

    def search(searched: Sequence[Aspect]) -> Candidate | None:
        best = _best(searched, _sums(evidence, searched, [signal, *weights]), wanted)
        return None if best is None else Candidate(*best, len(searches) * evidence.searches)

    found = [*filter(None, in_parallel(search, searches))]
    found.sort(key=lambda each: -each.score)
    untested = [each for each in found if len(each.part) > 1][_MOST_PAIRS_TESTED:]
    return [each for each in found if each not in untested]


def verdict_on(
    candidate: Candidate, evidence: Evidence, signal: Floats
) -> Literal["general", "of_these_items"] | None:
    """Whether the signal is higher in this part than chance explains, given the whole search.

    A label that sorts items must hold from item to item, and anything else from one stretch of
    time to the next; the other kind of unit must agree. Where items are too few for that, it can
    still hold for those very items, over time.
    """
    inside, items = evidence.misses.within(candidate.part), evidence.items
    by_month = any(each.aspect.kind == "month" for each in candidate.part)
    stretches = evidence.calendar("month") if by_month else evidence.stretches
    strict = FALSE_ALARMS / (candidate.rivals * candidate.searches)
    lenient = SECOND_OPINION / min(candidate.rivals, 10)
    over_time = chance_of_gap(signal, inside, stretches, in_time_order=True)
    holds_over_time = over_time <= strict and stretches.count >= FEWEST_STRETCHES
    items_inside = np.count_nonzero(items.total(inside))
    picks_items = items_inside < items.count and any(
        each.aspect.kind == "label" for each in candidate.part
    )
    if items.count >= MANY_ITEMS:
        over_items = chance_of_gap(signal, inside, items, in_time_order=False)
        if is_paired(inside, items) and stretches.count >= FEWEST_STRETCHES:
            return "general" if holds_over_time and over_items <= lenient else None
        if over_items <= strict and (over_time <= lenient or stretches.count < 3):
            return "general"
        if not picks_items or items_inside > math.prod(len(each.values) for each in candidate.part):
            return None
    if not holds_over_time:
        return None
    return "of_these_items" if picks_items else "general"


def _sums(evidence: Evidence, aspects: Sequence[Aspect], values: Sequence[Floats]) -> Floats:
    """A table with an axis for each aspect, of the rows and then of each of these values."""
    sizes = [each.count + 1 for each in aspects]
    cells = evidence.misses.codes(aspects[0]).astype(np.intp)
    if len(aspects) > 1:
        cells = cells * sizes[1] + evidence.misses.codes(aspects[1])
    sums = [np.bincount(cells, each, math.prod(sizes)) for each in (None, *values)]
    return np.array(sums, float).reshape(-1, *sizes)


def _best(
    aspects: Sequence[Aspect], sums: Floats, wanted: Wanted
) -> tuple[Part, float, int] | None:
    whole = sums.reshape(len(sums), -1).sum(axis=1)
    value_sets = []
    for axis, aspect in enumerate(aspects, start=1):
        sets = list(_runs(aspect)) if aspect.kind != "label" else None
        if sets is not None:
            members = np.zeros((aspect.count + 1, len(sets)))
            for place, values in enumerate(sets):
                members[list(values), place] = 1
            sums = np.moveaxis(np.moveaxis(sums, axis, -1) @ members, -1, axis)
        value_sets.append(sets)
    flat = sums.reshape(len(sums), -1)
    scores, rivals = _scores(flat, whole, wanted), int(np.count_nonzero(flat[0]))
    if aspects[0].kind == "label" and len(aspects) == 1:
        return _best_labels(aspects[0], flat, whole, wanted)
    places = np.unravel_index(scores.argmax(), sums.shape[1:])
    part = tuple(
        Condition(aspect, (int(place),) if sets is None else sets[place])
        for aspect, sets, place in zip(aspects, value_sets, places, strict=True)
    )
    # A size often only stands in for an hour or a label, which is the more useful to be told.
    handicap = len(part) - 1 + any(each.kind == "size" for each in aspects)
    score = float(scores.max()) * _FOR_SIMPLICITY**handicap
    return (part, score, rivals) if score else None


def _best_labels(
    aspect: Aspect, sums: Floats, whole: Floats, wanted: Wanted
) -> tuple[Part, float, int] | None:
    """One value, or the two or three that differ most in the same direction."""
    singly = _scores(sums, whole, wanted)
    if not singly.any():
        return None
    gaps = sums[1] - sums[0] * whole[1] / whole[0]
    order = np.argsort(-singly, kind="stable")[: np.count_nonzero(singly)]
    order = order[gaps[order] * gaps[order[0]] > 0][:_MOST_LABELS_NAMED]
    together = _scores(np.cumsum(sums[:, order], axis=1), whole, wanted)
    together *= _FOR_SIMPLICITY ** np.arange(len(order))
    size = int(together.argmax()) + 1
    part = (Condition(aspect, tuple(order[:size].tolist())),)
    return part, float(together.max()), math.comb(int(np.count_nonzero(sums[0])), size)


def _scores(sums: Floats, whole: Floats, wanted: Wanted) -> Floats:
    """The sum of squares between each part and the rest, or 0 for a part that will not do."""
    (rows, signal), outside = sums[:2], whole[:, np.newaxis] - sums
    with np.errstate(all="ignore"):
        fits = (
            (rows >= _FEWEST_ROWS) & (rows <= _MOST_OF_THE_ROWS * whole[0]) & wanted(sums, outside)
        )
        squares = np.square(signal - rows * whole[1] / whole[0]) / (rows * (1 - rows / whole[0]))
    return np.where(fits, squares, 0.0)


def _runs(aspect: Aspect) -> Iterator[tuple[int, ...]]:
    """Neighbouring hours, days or months, up to half of them; the smallest or the largest sizes."""
    count = aspect.count
    for length in range(1, count // 2 + 1):
        for start in range(count) if aspect.is_cyclic else (0, count - length):
            yield tuple((start + step) % count for step in range(length))
