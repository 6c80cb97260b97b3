"""Find the columns that are bounds or quantiles: by their headings, tested against their order."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from core.arrays import Floats
from core.formatting import listed, quoted
from core.guess.ranges.headings import BoundName, Sureness, bound_named
from core.guess.roles.sample import Sampled
from core.guess.vocabulary import Role
from core.records import record
from core.table import MEDIAN, BoundAt, ends_of_range, mirrored

_IN_ORDER = 0.95  # of the rows, since quantiles that are fitted one by one do cross
_FEWEST_ROWS_BY_ORDER_ALONE = 8
_MOST_LOPSIDED = 3.0


@record(eq=False)
class Family:
    """The bounds of one forecast."""

    stem: str
    members: dict[BoundAt, Sampled]
    sureness: Sureness
    why: str = ""

    @property
    def ends(self) -> tuple[Floats, Floats]:
        """The lowest and the highest of them, on each row of the sample."""
        values = [each.values for each in self.members.values()]
        return np.fmin.reduce(values), np.fmax.reduce(values)

    def share_inside(self, column: Sampled) -> float:
        low, high = self.ends
        inside = (low <= column.values) & (column.values <= high)
        return float(inside.sum() / max(np.count_nonzero(~np.isnan(low)), 1))

    def at_level(self, level: float | None) -> "Family":
        if level is None or "lower" not in self.members:
            return self
        members = dict(self.members)
        ends = zip(ends_of_range(level), (members.pop("lower"), members.pop("upper")), strict=True)
        return replace(self, members={**members, **dict(ends)})


def named_families(columns: list[Sampled]) -> Iterator[Family]:
    by_stem: dict[str, list[tuple[BoundName, Sampled]]] = {}
    for column in columns:
        name = bound_named(" ".join(column.column.headings) or column.name)
        if name is not None and len(column.rows):
            by_stem.setdefault(name.stem, []).append((name, column))
    for stem, named in by_stem.items():
        if (family := family_of(stem, named)) is not None:
            yield family


def family_of(stem: str, named: list[tuple[BoundName, Sampled]]) -> Family | None:
    """It needs a bound on each side of the middle, or a median and one more."""
    numbers = {(name.at, name.number) for name, _ in named}
    members = {_at(name, numbers): column for name, column in named}
    if len(members) < len(named) or ("lower" in members) != ("upper" in members):
        return None
    shares = sorted(each for each in members if isinstance(each, float))
    spans_the_middle = len(shares) > 1 and shares[0] <= MEDIAN <= shares[-1]
    if "lower" not in members and not spans_the_middle:
        return None
    kinds = {name.sureness for name, _ in named if name.at != MEDIAN}
    sureness = max(kinds, key=lambda each: each.value)
    if sureness is Sureness.LOOSE and all(name.number for name, _ in named if name.at != MEDIAN):
        sureness = Sureness.PLAIN  # "Low 80" and "High 80"
    family = Family(stem, members, sureness)
    if sureness is not Sureness.PLAIN and not _is_in_order(family):
        # P90 is the low case where it means "exceeded 9 times in 10", and a worst cost is high.
        family = replace(family, members={mirrored(at): each for at, each in members.items()})
        if not _is_in_order(family):
            return None
    names = listed([quoted(each.name) for each in members.values()], most=4)
    return replace(family, why=f"The headings of {names} say that they are bounds or quantiles.")


def unnamed_family(forecast: Sampled, columns: list[Sampled]) -> Family | None:
    """The only two columns that keep to either side of a forecast, at about the same distance."""
    others = [
        each
        for each in columns
        if each is not forecast
        and each.meaning.role is not Role.ACTUAL
        and not each.meaning.names_a_method
        and (each.filled == forecast.filled).all()
    ]
    rows, middle = forecast.rows, forecast.values[forecast.rows]
    below = [each for each in others if (each.values[rows] < middle).all()]
    above = [each for each in others if (each.values[rows] > middle).all()]
    if len(rows) < _FEWEST_ROWS_BY_ORDER_ALONE:
        return None
    pairs = [
        (low, high)
        for low in below
        for high in above
        if _is_even(middle, low.values[rows], high.values[rows])
    ]
    if len(pairs) != 1:
        return None
    low, high = pairs[0]
    why = (
        f"On every row {quoted(low.name)} is below {quoted(forecast.name)} and "
        f"{quoted(high.name)} is above it, by about as much."
    )
    return Family("", {"lower": low, "upper": high}, Sureness.LOOSE, why)


def _is_even(middle: Floats, low: Floats, high: Floats) -> bool:
    ratios = (high - middle) / (middle - low)
    is_steady = ratios.max() < 1.25 * ratios.min()
    return bool(is_steady and ratios.min() > 1 / _MOST_LOPSIDED and ratios.max() < _MOST_LOPSIDED)


def _at(name: BoundName, numbers: set[tuple[BoundAt, float | None]]) -> BoundAt:
    """With the same number at both ends it is the level; lower 5 and upper 95 are quantiles."""
    if name.number is None:
        return name.at
    if (mirrored(name.at), name.number) not in numbers:
        return name.number
    # No range is that narrow: it is the 5% that the range leaves out, or the number of a model.
    return name.at if name.number < 0.1 else ends_of_range(100 * name.number)[name.at == "upper"]


def _is_in_order(family: Family) -> bool:
    places = {"lower": 0.0, "upper": 1.0}
    order = sorted(family.members, key=lambda at: at if isinstance(at, float) else places[at])
    values = np.array([family.members[at].values for at in order])
    values = values[:, ~np.isnan(values).any(axis=0)]
    if not values.size:
        return False
    return bool(
        (np.diff(values, axis=0) >= 0).mean() >= _IN_ORDER and (values[-1] > values[0]).any()
    )
