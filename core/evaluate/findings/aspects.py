"""The ways to split rows when looking for a part that differs: labels, the calendar and size."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from core.align import HOURS, WEEKDAYS, Rows, hours, size_edges, size_name, weekdays
from core.arrays import Floats, Ints
from core.parse import MONTHS
from core.records import record
from core.reshape import SEVERAL
from core.table import Column, Periods, Use, steps_of

Places = Ints | slice  # among the scored rows

_FEWEST_DAYS, _FEWEST_WEEKS, _FEWEST_MONTHS = 5, 4, 8
_MOST_LABELS = 12


@record(eq=False)
class Aspect:
    """Gives each row a code below `count`, or `count` itself where the row has no value."""

    kind: Literal["label", "hour", "weekday", "month", "size"]
    name: str  # a label's heading, or else the kind
    count: int
    codes: Callable[[Places], Ints]
    value_name: Callable[[int], str]
    edges: tuple[float, ...] = ()  # of sizes: where each band but the first begins
    recurs: bool = True  # unlike the months of a single year

    @property
    def is_cyclic(self) -> bool:
        return self.kind in ("hour", "weekday", "month")


@record
class Condition:
    aspect: Aspect
    values: tuple[int, ...]  # neighbours, in their order, unless they are labels

    @property
    def names(self) -> list[str]:
        return [self.aspect.value_name(value) for value in self.values]


Part = tuple[Condition, ...]  # the rows that meet all of these; with none, every row


def label_aspects(rows: Rows, item_columns: Sequence[Column]) -> list[Aspect]:
    """One for each label column, except the lag, the measure and those that repeat the date."""
    columns = [rows.table[name] for name in rows.roles.label_names()]
    wanted = [
        each
        for each in columns
        if each not in (rows.roles.lag_column, rows.roles.measure)
        and (each.use in (Use.LABEL, Use.VERSION) or each in item_columns)
        and 1 < len(each.labels) < len(rows.table)
        and not follows_the_actual(each, rows)
    ]
    return [label_aspect(rows, each) for each in wanted[:_MOST_LABELS]]


def follows_the_actual(column: Column, rows: Rows) -> bool:
    """Such as an order's number: blank where nothing was sold, and "(several)" where much was."""
    labels = column.labels
    if labels.code_of(SEVERAL) >= 0:
        return True
    if labels.blank_code < 0 or not rows.table.matched or column.from_forecast_side:
        return False
    blank = labels.codes[rows.scored] == labels.blank_code
    return bool(blank.any() and not rows.actual[blank].any())


def label_aspect(rows: Rows, column: Column) -> Aspect:
    labels = column.labels
    return Aspect(
        "label",
        column.name,
        len(labels),
        lambda places: labels.codes[rows.positions[places]],
        labels.name,
    )


def calendar_aspects(periods: Periods) -> list[Aspect]:
    """Those that the dates go round often enough to tell from one odd day or week."""
    if periods.grain is None:
        return []
    days, weeks, months = (steps_of(periods.points, each) for each in ("day", "week", "month"))

    def aspect(
        kind: Literal["hour", "weekday", "month"], of_each_period: Ints, names: Sequence[str]
    ) -> Aspect:
        occurs = np.bincount(of_each_period) > 0
        present, codes = np.flatnonzero(occurs), (np.cumsum(occurs) - 1)[of_each_period]
        lookup = np.append(codes, len(present))  # the spare last entry serves rows with no date
        return Aspect(
            kind,
            kind,
            len(present),
            lambda places: lookup[periods.codes[places]],
            lambda code: names[present[code]],
        )

    def distinct(steps: Ints) -> int:
        return 1 + int(np.count_nonzero(np.diff(steps)))

    found = []
    if periods.grain == "time" and distinct(days) >= _FEWEST_DAYS:
        found.append(aspect("hour", hours(periods), HOURS))
    has_weekdays = periods.grain in ("time", "day") and not periods.yearless
    if has_weekdays and distinct(weeks) >= _FEWEST_WEEKS:
        found.append(aspect("weekday", weekdays(periods), WEEKDAYS))
    if periods.grain not in ("quarter", "year") and distinct(months) >= _FEWEST_MONTHS:
        found.append(replace(aspect("month", months % 12, MONTHS), recurs=distinct(months) >= 24))
    return [each for each in found if each.count > 1]


def size_aspects(predicted: Floats, sample: Floats) -> list[Aspect]:
    """Fifths of the forecast, cut at round figures. Bands of the actual would always lean."""
    edges = size_edges(sample)
    if not len(edges):
        return []
    return [
        Aspect(
            kind="size",
            name="size",
            count=len(edges) + 1,
            codes=lambda places: np.searchsorted(edges, predicted[places], "right"),
            value_name=lambda band: size_name(edges.tolist(), band, band),
            edges=tuple(edges.tolist()),
        )
    ]
