"""Each kind of finding, with the figures that its sentence and its chart need."""

from collections.abc import Callable
from typing import ClassVar

from core.arrays import Floats, Ints
from core.evaluate.findings.aspects import Aspect, Condition, Part
from core.records import record

# The least that is worth saying: a twentieth of all the error.
LEAST_SHARE = 0.05


@record
class Totals:
    rows: int
    volume: float  # Σ|actual|, or Σ|forecast| under the company's formula
    error: float  # Σ(actual − forecast)
    miss: float  # Σ|actual − forecast|


@record
class Slice:
    """One bar of a finding's chart."""

    name: str
    totals: Totals
    marked: bool = True  # it is what the finding is about


@record(eq=False, kw_only=True)
class Finding:
    kind: ClassVar[str]

    share: float  # of all the absolute error, 0–1, that it accounts for
    positions: Callable[[], Ints]  # of its rows, in the table
    in_percent: bool  # whether percentages of these actuals mean anything
    where: Part = ()
    measure: Condition | None = None  # where the measures are in unlike units, the one it is of
    without_freaks: "Freak | None" = None  # whose rows its figures leave out


@record(eq=False, kw_only=True)
class Freak(Finding):
    kind = "freak"

    places: Ints  # of the largest misses among the scored rows, largest first
    count: int  # how many of those are the freaks
    whole: Totals
    rest: Totals


@record(eq=False, kw_only=True)
class Pocket(Finding):
    kind = "pocket"

    inside: Totals
    outside: Totals
    along: Aspect | None  # what the slices are values of; None if they are inside and outside
    slices: list[Slice]


@record
class Correction:
    """Learned from the periods up to one, and tried on those from a later one."""

    amount: float  # to add: in units, or as a fraction of each forecast
    is_fraction: bool
    learned_until: int  # as in Misses.when
    tried_from: int
    gain: float  # the fraction by which the later misses would have been smaller


@record(eq=False, kw_only=True)
class Lean(Finding):
    kind = "lean"

    inside: Totals
    outside: Totals
    same_way: int  # rows that missed in the direction of the lean
    correction: Correction | None  # None where there is no earlier and later
    slices: list[Slice]  # over time, or else inside and outside


@record(eq=False, kw_only=True)
class Shift(Finding):
    kind = "shift"

    of_lean: bool  # or else of the size of the misses
    since: int  # the code of the first period after the change
    before: Totals
    after: Totals
    slices: list[Slice]  # over time


@record(eq=False, kw_only=True)
class Late(Finding):
    kind = "late"

    periods: int  # how late
    own_miss: float  # the average distance from the actual that it forecasts
    earlier_miss: float  # and from the earlier one, on the same rows
    example: Ints  # some scored rows of one item, in time order


@record(eq=False, kw_only=True)
class Blend(Finding):
    kind = "blend"

    pair: tuple[int, int]
    blended_miss: float  # MAE
    misses: Floats  # each forecast's MAE, on the same rows
    tried_from: int | None  # as in Misses.when; None where no pair had to be picked first
