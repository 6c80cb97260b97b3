"""A column that both sides have, with the same codes for the same labels or periods."""

from dataclasses import replace

import numpy as np

from core.records import record
from core.regexes import regex
from core.reshape.match.dating import period_numbers
from core.reshape.pooling import pooled_labels
from core.table import GRAINS, Column, Periods

_NUMBERED = regex(r"\D*(\d{1,6})")


@record(eq=False)
class SharedColumn:
    left: Column
    right: Column
    both: Column  # the left side's rows, then the right side's

    @classmethod
    def of(cls, left: Column, right: Column, both: Column) -> "SharedColumn":
        """The result answers to either side's name."""
        return cls(
            left, right, replace(both, use=left.as_label().use, headings=(left.name, right.name))
        )


def shared_labels(left: Column, right: Column) -> SharedColumn:
    labels = pooled_labels([left.labels, right.labels])
    return SharedColumn.of(left, right, Column.of_labels(left.name, labels))


def shared_periods(left: Column, right: Column) -> SharedColumn:
    """Dates meet at the coarser of their grains, and numbered periods by their numbers."""
    own, theirs = left.periods, right.periods
    if own.grain is not None and theirs.grain is not None:
        grain = max(own.grain, theirs.grain, key=GRAINS.index)
        if not own.grain == theirs.grain == "week":  # a short week 53 has no Monday of its own
            own, theirs = own.coarsened(grain), theirs.coarsened(grain)
        periods = Periods.pooled([own, theirs], own.grain)
    elif (in_years := in_numbered_years(left, right)) is not None:
        periods = in_years
    elif (numbers := _as_numbers(own)) and (others := _as_numbers(theirs)):
        periods = Periods.pooled([numbers, others], None)
    else:
        return shared_labels(left, right)
    return SharedColumn.of(left, right, Column.of_periods(left.name, periods))


def in_numbered_years(*columns: Column) -> Periods | None:
    """The columns' rows, one after another: "FY25 P01" and 001.2025 are both "2025 / 1"."""
    parts = []
    for column in columns:
        numbers = period_numbers(column) or []
        if not any(each and each.year and each.counts == "period" for each in numbers):
            return None
        places = [
            1000 * each.year + each.number if each and each.year else np.nan for each in numbers
        ]
        parts.append(Periods.of(column.labels.codes, np.array(places, float)))
    periods = Periods.pooled(parts, None)
    names = [f"{int(each) // 1000} / {int(each) % 1000}" for each in periods.points]
    return Periods(periods.codes, np.array(names, object))


def _as_numbers(periods: Periods) -> Periods | None:
    """P01, "Period 1" and 1 are the same."""
    if periods.grain is not None:
        return None
    if periods.points.dtype.kind == "f":
        return periods
    matches = (_NUMBERED.fullmatch(text) for text in periods.points)
    numbers = [float(match[1]) for match in matches if match]
    distinct = len(set(numbers)) == len(periods)
    return Periods.of(periods.codes, np.array(numbers)) if distinct else None
