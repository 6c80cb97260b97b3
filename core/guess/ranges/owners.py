"""Settle which forecast each family of bounds belongs to."""

from dataclasses import replace

import numpy as np

from core.formatting import quoted
from core.guess.ranges.columns import Family, family_of, named_families, unnamed_family
from core.guess.ranges.headings import Sureness, bound_named
from core.guess.roles.sample import Sampled, sample_of
from core.guess.vocabulary import Role, figure_words
from core.guess.vocabulary.range_words import POINT
from core.parse import fold
from core.problems import Answer, Question
from core.records import record
from core.reshape import RangeColumns
from core.setup import NONE, ChosenColumns, Ranges
from core.table import MEDIAN, Table, Use

_INSIDE = 0.9  # of the rows, on which a forecast lies within its own bounds
_SOMETIMES_INSIDE = 0.2
_MOST_COLUMNS = 400


def guess_range_columns(
    table: Table, told: Ranges, chosen: ChosenColumns, has_actuals: bool
) -> tuple[RangeColumns, ...]:
    """Of the `chosen` columns, only the actual and the forecasts count here."""
    if NONE in (told.lower, told.upper) or any(each.bounds for each in table.columns):
        return ()
    ends = tuple(filter(None, (table.find(name) for name in (told.lower, told.upper) if name)))
    named = [each for each in table.columns if each.is_quantity and bound_named(each.name)]
    columns = sample_of(table, (*ends, *named[:_MOST_COLUMNS])).columns
    actual = table.find(chosen.actual) if chosen.actual else None
    owners = _Owners(
        [each for each in columns if each.column is not actual], has_actuals and actual is None
    )
    found = [] if ends else owners.of_all(list(named_families(owners.columns)))
    if ends:
        family = _as_told(table, told, columns)
        forecasts = [
            each for name in chosen.forecasts for each in columns if each.column is table.find(name)
        ]
        found = [(owners.of_the_users(family, forecasts), family)]
    return tuple(
        _described(owner, family.at_level(told.range_level), len(found)) for owner, family in found
    )


def _described(owner: Sampled | None, family: Family, families: int) -> RangeColumns:
    bounds = tuple((at, each.name) for at, each in family.members.items())
    if owner is None:
        return RangeColumns(
            family.stem.capitalize() or "Range", bounds, family.why, has_point=False
        )
    has_a_level = any(isinstance(at, float) for at, _ in bounds)
    return RangeColumns(
        owner.name, bounds, family.why, marks_a_forecast=has_a_level or families == 1
    )


def _as_told(table: Table, told: Ranges, columns: list[Sampled]) -> Family:
    """The end that the user has not named is the one whose heading goes with the other's."""
    sampled = {each.column: each for each in columns}
    low, high = (
        sampled[table.require(name, field)] if name else None
        for field, name in (("lower", told.lower), ("upper", told.upper))
    )
    given = low or high
    assert given is not None
    if low is None or high is None:
        family = next(
            (each for each in named_families(columns) if given in each.members.values()), None
        )
        if family is None or len(family.members) != 2:
            raise _which_other_end(given, columns, "upper" if low else "lower")
        other = next(each for each in family.members.values() if each is not given)
        low, high = low or other, high or other
    if low is high:
        raise _which_other_end(low, columns, "upper")
    names = [(name, each) for each in (low, high) if (name := bound_named(each.name))]
    stated = family_of("", names) if len(names) == 2 and told.range_level is None else None
    return Family(
        "",
        stated.members if stated else {"lower": low, "upper": high},
        Sureness.PLAIN,
        "You chose these bounds.",
    )


def _which_other_end(given: Sampled, columns: list[Sampled], field: str) -> Question:
    sign = 1 if field == "upper" else -1
    gaps = {each: np.nan_to_num(sign * (each.values - given.values)) for each in columns}
    beyond = sorted(
        (each for each in columns if gaps[each].sum() > 0),
        key=lambda each: ((gaps[each] < 0).sum(), -gaps[each].sum()),
    )
    other = "lower" if field == "upper" else "upper"
    return Question(
        f"Which column holds the {field} bound?",
        f"A range needs two, and {quoted(given.name)} is its {other} one.",
        field,
        (
            *(Answer.of(each.name, field, each.name) for each in beyond[:4]),
            Answer.of("There is no range", other, NONE),
        ),
    )


@record(eq=False)
class _Owners:
    columns: list[Sampled]
    needs_an_actual: bool  # one of the columns must be left over for it

    def of_all(self, families: list[Family]) -> list[tuple[Sampled | None, Family]]:
        if sum(each.sureness is Sureness.LOOSE for each in families) > 1:  # a day's lows and highs
            families = [each for each in families if each.sureness is not Sureness.LOOSE]
        taken = {each for family in families for each in family.members.values()}
        free = [
            each for each in self.columns if each not in taken and each.column.use is Use.FIGURES
        ]
        forecasts = [each for each in free if _is_a_forecast(each)]
        if not families and len(forecasts) == 1:
            family = unnamed_family(forecasts[0], free)
            leaves_an_actual = len(free) > 3 or not self.needs_an_actual
            return [(forecasts[0], family)] if family and leaves_an_actual else []
        found: dict[Sampled, Family] = {}
        alone: list[tuple[Sampled | None, Family]] = []
        for family in families:
            if not self._holds_up(family, free):
                continue
            if (owner := self._owner(family, free)) is not None:
                found[owner] = _together(found[owner], family) if owner in found else family
            elif family.sureness is not Sureness.LOOSE and not forecasts and len(free) <= 1:
                alone.append((None, family))
        return list(found.items()) or alone

    def of_the_users(self, family: Family, chosen: list[Sampled]) -> Sampled | None:
        free = [each for each in self.columns if each not in family.members.values()]
        likely = [each for each in chosen if each in free] or [
            each for each in free if _is_a_forecast(each)
        ]
        return max(likely, key=family.share_inside) if likely else self._owner(family, free)

    def _holds_up(self, family: Family, free: list[Sampled]) -> bool:
        """Three smoothing constants, 0.1, 0.5 and 0.9, are in order too while the actuals rise."""
        if family.sureness is not Sureness.NUMBERED:
            return True
        low, high = family.ends
        if any(each.meaning.names_a_method and not family.stem for each in family.members.values()):
            return False
        first = np.flatnonzero(~np.isnan(low))[0]
        start_as_one = low[first] == high[first] != 0
        beside = [each for each in free if (each.filled & ~np.isnan(low)).any()]
        is_bare = not any(each.name[0].isalpha() for each in family.members.values())
        is_astray = bool(beside) and max(map(family.share_inside, beside)) < _SOMETIMES_INSIDE
        return not (start_as_one or (is_bare and is_astray))

    def _owner(self, family: Family, free: list[Sampled]) -> Sampled | None:
        possible = [each for each in free if each.meaning.role is not Role.ACTUAL]
        inside = [each for each in possible if family.share_inside(each) >= _INSIDE]
        if family.sureness is Sureness.LOOSE:
            inside = possible = [each for each in inside if _is_a_forecast(each)]
        elif self.needs_an_actual and len(free) == 1:
            inside = possible = []
        # Excel calls them "Forecast(Sales)" and "Lower Confidence Bound(Sales)", beside "Sales".
        kin = [each for each in inside if _is_a_forecast(each) and family.stem in fold(each.name)]
        namesake = next((each for each in possible if fold(each.name) == family.stem), None)
        if namesake is not None and (_is_a_forecast(namesake) or not kin):
            return namesake
        if MEDIAN in family.members:
            points = (
                each
                for each in inside
                if POINT.are_all_of(fold(each.name).removeprefix(family.stem))
            )
            return next(points, family.members[MEDIAN])
        middle = np.mean(family.ends, axis=0)
        if not inside and family.sureness is Sureness.PLAIN:  # bounds can cross, or be off-centre
            inside = [
                each
                for each in possible
                if _is_a_forecast(each) and family.share_inside(each) >= _SOMETIMES_INSIDE
            ]
        likeliest = kin or [each for each in inside if _is_a_forecast(each)] or inside
        return min(
            likeliest, key=lambda each: np.nansum(np.abs(each.values - middle)), default=None
        )


def _is_a_forecast(column: Sampled) -> bool:
    meaning = column.meaning
    if meaning.role is not None:
        return meaning.role is Role.FORECAST
    return column.column.is_forecast or meaning.names_a_method or meaning.says(figure_words.BASE)


def _together(one: Family, other: Family) -> Family:
    """Of two ranges for the same level, the narrower is that of the mean, and not of a value."""
    narrow, wide = sorted((one, other), key=lambda each: np.nansum(np.diff(each.ends, axis=0)))
    return replace(wide, members=narrow.members | wide.members)
