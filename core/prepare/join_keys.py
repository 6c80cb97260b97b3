"""Find what two tables can be matched on, and give both sides the same codes for it."""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core import vocabulary
from core.formatting import quoted
from core.problems import Problem
from core.read.grid import Cells
from core.tidy import purposes
from core.tidy.calendar import Calendar
from core.tidy.column import Column, Kind
from core.tidy.labels import Labels, read_labels
from core.tidy.periods import GRAINS, Periods
from core.vocabulary import Words, fold, role_of

_REMARK = Words("comments? notes? remarks? description text bemerkung* kommentar* commentaire*")
_ROW_ID = Words(r"id row index no nr line_no column_[a-z]")


@dataclass(frozen=True, eq=False)
class SharedColumn:
    left: Column
    right: Column
    both: Column  # the left side's rows, then the right side's


def shared_labels(left: list[Column], right: list[Column]) -> list[SharedColumn]:
    """Columns pair up by heading or, failing that, by holding mostly the same labels."""
    left, right = _usable_as_keys(left), _usable_as_keys(right)
    pairs = [(a, b) for a in left for b in right if fold(a.name) == fold(b.name)]
    for a in left:
        free = [b for b in right if all(a is not x and b is not y for x, y in pairs)]
        best = max(free, key=lambda b: _overlap(a, b), default=None)
        # Any two columns of small whole numbers overlap, so numbers must also be named as IDs.
        if best is not None and _overlap(a, best) >= 0.5 and _could_be_names(a, best):
            pairs.append((a, best))
    return [
        SharedColumn(a, b, Column.of_labels(a.name, _united(a.labels, b.labels))) for a, b in pairs
    ]


def shared_time(left: Column, right: Column) -> SharedColumn:
    """The sides meet at the coarser of their grains: 31 January belongs to "Jan-25"."""
    if left.periods.grain is None or right.periods.grain is None:
        labels = _united(left.labels, right.labels)
        numeric = left.kind is right.kind is Kind.NUMBER
        both = Column.of_labels(left.name, labels, Kind.NUMBER if numeric else Kind.TEXT)
        return SharedColumn(left, right, both)
    # Where day or month first is in doubt, the reading that the other side agrees with is right.
    readings = [_united_periods(a, b) for a in _readings(left) for b in _readings(right)]
    fewest = min(map(len, readings))
    best, *rivals = (each for each in readings if len(each) == fewest)
    both = Column.of_periods(left.name, best)
    if rivals:
        example = left.calendar.example or right.calendar.example
        order = left.calendar.order or right.calendar.order
        both.known["calendar"] = Calendar(best, order, rivals[-1], example)
    return SharedColumn(left, right, both)


def _usable_as_keys(columns: list[Column]) -> list[Column]:
    def is_key(column: Column) -> bool:
        name, labels = column.name, column.labels
        if column.kind is Kind.DATE or vocabulary.PERIOD.are_all_of(name) or _REMARK.within(name):
            return False
        if len(labels) == 1 and role_of(labels.name(0)):  # "Version: Budget" all the way down
            return False
        # Matching on a row counter would be matching by position.
        counts = column.kind is Kind.NUMBER and bool((np.diff(column.values) == 1).all())
        return not (counts and _ROW_ID.are_all_of(name) and len(columns) > 1)

    return [column for column in purposes.labels(columns) if is_key(column)]


def _could_be_names(left: Column, right: Column) -> bool:
    numeric = [each for each in (left, right) if each.kind is Kind.NUMBER]
    return all(vocabulary.IDENTIFIER.within(each.name) for each in numeric)


def _overlap(left: Column, right: Column) -> float:
    sizes = len(left.labels), len(right.labels)
    return (sum(sizes) - len(_united_names(left.labels, right.labels))) / max(sizes)


def _united(left: Labels, right: Labels) -> Labels:
    names = _united_names(left, right)
    codes = np.concatenate([names.codes[left.codes], names.codes[len(left) + right.codes]])
    return Labels(codes, names.names, left.respelled + right.respelled)


def _united_names(left: Labels, right: Labels) -> Labels:
    """Excel turns 007 into 7, so leading zeros are ignored unless they tell two labels apart."""
    sides = [pc.replace_substring_regex(each.names, r"^0+(\d+)$", r"\1") for each in (left, right)]
    if any(pc.count_distinct(side).as_py() < len(side) for side in sides):
        sides = [left.names, right.names]
    united = read_labels(Cells(None, pa.chunked_array(sides)), len(left) + len(right))
    firsts = np.unique(united.codes, return_index=True)[1]
    return replace(united, names=pa.concat_arrays([left.names, right.names]).take(firsts))


def _readings(column: Column) -> list[Periods]:
    rival = column.calendar.rival
    return [column.periods] if rival is None else [column.periods, rival]


def _united_periods(left: Periods, right: Periods) -> Periods:
    grain = max(left.grain or "time", right.grain or "time", key=GRAINS.index)
    left, right = _given_a_year(left, right), _given_a_year(right, left)
    left, right = left.coarsened(grain), right.coarsened(grain)
    codes = np.concatenate([left.codes, np.where(right.codes < 0, -1, right.codes + len(left))])
    return Periods.of(codes, np.concatenate([left.points, right.points]), grain)


def _given_a_year(periods: Periods, other: Periods) -> Periods:
    """Bare months take the year in which they meet the other side."""
    if not periods.yearless or other.yearless:
        return periods
    own, theirs = (
        each.points.astype("datetime64[M]").astype(np.int64) for each in (periods, other)
    )
    shifts = 12 * np.arange((theirs[0] - own[-1]) // 12, (theirs[-1] - own[0]) // 12 + 1)
    meetings = np.array([np.isin(own + shift, theirs).sum() for shift in shifts])
    if np.sort(meetings)[:-1].any():
        raise Problem(
            f"{quoted(periods.name(0))} has no year, and the other side covers several.",
            "Add the year to those periods, so that they can be matched.",
        )
    months = (own + shifts[meetings.argmax()]).astype("datetime64[M]")
    within = periods.points - periods.points.astype("datetime64[M]")
    return replace(periods, points=(months + within).astype("datetime64[s]"))
