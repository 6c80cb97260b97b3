"""What two tables are matched on, and codes that are equal for the rows that match."""

from collections.abc import Mapping
from dataclasses import field, replace
from functools import cached_property

import numpy as np

from core.arrays import Floats, Ints
from core.decision import Decision
from core.notices import Notice, Reason
from core.problems import Problem
from core.records import record
from core.reshape.filtering import rejected_by
from core.reshape.match.dating import Dating, periods_as_dated
from core.reshape.match.meeting import Meeting
from core.reshape.match.shared import SharedColumn, shared_labels, shared_periods
from core.reshape.match.spans import spans_of
from core.reshape.rearranging import rearranged
from core.reshape.repeats import Repeats
from core.setup import Filter
from core.table import (
    Calendar,
    Column,
    FiscalYear,
    Grouping,
    Key,
    Kind,
    Table,
    Use,
    combine,
    is_scored,
    key_of,
    leave_out,
)


@record
class KeyPair:
    """A column's name on each side."""

    actuals: str
    forecasts: str

    @property
    def names(self) -> tuple[str, str]:
        return self.actuals, self.forecasts


@record
class Timing:
    """How the dates of the actuals and of the forecasts are read, and brought together."""

    datings: tuple[Dating, Dating]
    splits: bool = True  # a week in two months is shared out by days
    fiscal: FiscalYear | None = None
    rival: "Timing | None" = None  # with days and months the other way round, if that fits as well


@record
class Match:
    labels: tuple[KeyPair, ...] = ()
    time: KeyPair | None = None
    lag: str | None = None  # forecasts that differ in this column are no repeats
    timing: Timing | None = None  # None where the periods are no dates
    attributes: tuple[KeyPair, ...] = ()  # on both sides, but they only describe an item
    decisions: Mapping[str, Decision[object]] = field(default_factory=dict)  # by Setup field
    notices: tuple[Notice, ...] = ()
    doubt: Problem | None = None  # what must be settled before the match can be trusted


@record(eq=False)
class Side:
    """The actuals or the forecasts."""

    table: Table
    keys: Grouping  # equal on both sides for rows that match
    key_columns: list[Column]
    lag: Column | None = None
    # Where its spans are finer than the periods: each row's span, and its share in this period.
    spans: Ints | None = None
    shares: Floats | None = None
    filtered_on: tuple[str, ...] = ()

    @cached_property
    def repeats(self) -> Repeats:
        lags = [self.lag] if self.lag else []
        keys = [self.keys, *map(key_of, lags)]
        return Repeats(self.table, keys, [*self.key_columns, *lags], self.spans, self.shares)

    def filtered(self, rule: Filter) -> "Side":
        """The filter's column then says which rows count, as a column of versions does."""
        if (column := self.table.find(rule.column)) is None:
            return self
        reasons = self.table.reasons.copy()
        leave_out(reasons, rejected_by(rule, column), Reason.FILTERED_OUT)
        table = replace(self.table, reasons=reasons).with_column(replace(column, use=Use.VERSION))
        return replace(self, table=table, filtered_on=(*self.filtered_on, column.name))


@record(eq=False)
class KeyedSides:
    match: Match
    actuals: Side
    forecasts: Side
    labels: list[SharedColumn]
    time: SharedColumn | None
    meeting: Meeting | None = None

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.actuals, self.forecasts

    @property
    def shared(self) -> list[SharedColumn]:
        return [*self.labels, self.time] if self.time else self.labels

    @property
    def finer(self) -> int | None:
        """The side whose spans go several to a period: 0 for the actuals, 1 for the forecasts."""
        return None if self.meeting is None else self.meeting.finer

    def period_codes(self, side: int) -> Ints:
        assert self.time is not None
        return np.split(self.time.both.periods.codes, [len(self.actuals.table)])[side]


def keyed(actuals: Table, forecasts: Table, match: Match) -> KeyedSides:
    for pair in match.labels:
        actuals = actuals.with_column(actuals[pair.actuals].as_label())
        forecasts = forecasts.with_column(forecasts[pair.forecasts].as_label())
    if match.lag is not None and forecasts[match.lag].is_label:
        forecasts = forecasts.with_column(replace(forecasts[match.lag], use=Use.LAG))
    tables = [actuals, forecasts]
    for place, dating in enumerate(match.timing.datings if match.timing else ()):
        if dating.slots is not None:
            tables[place] = tables[place].with_column(tables[place][dating.slots.column].as_label())
    spans: list[Ints | None] = [None, None]
    shares: list[Floats | None] = [None, None]
    time = meeting = None
    if match.time is not None and match.timing is not None:
        meeting = _meeting(actuals, forecasts, match, match.timing)
        codes = [meeting.codes_of(0), meeting.codes_of(1)]
        if (at := meeting.finer) is not None:
            tables[at], codes[at], spans[at], shares[at] = _in_periods(tables[at], meeting, at)
        calendar = Calendar(meeting.periods(np.concatenate(codes)))
        left, right = tables[0][match.time.actuals], tables[1][match.time.forecasts]
        if match.timing.rival is not None and all(each is None for each in shares):
            other = _meeting(actuals, forecasts, match, match.timing.rival)
            rival = other.periods(np.concatenate([other.codes_of(0), other.codes_of(1)]))
            example = left.calendar.example or right.calendar.example
            calendar = replace(calendar, rival=rival, example=example)
        time = SharedColumn.of(left, right, Column.of_periods(left.name, calendar))
    elif match.time is not None:
        time = shared_periods(actuals[match.time.actuals], forecasts[match.time.forecasts])

    labels = [_shared(tables[0][each.actuals], tables[1][each.forecasts]) for each in match.labels]
    shared = [*labels, time] if time else labels
    keys: list[Key] = [each.both.periods if each is time else each.both.labels for each in shared]
    groups = combine(keys, len(tables[0]) + len(tables[1]))

    def side(at: int, rows: slice, columns: list[Column], lag: Column | None) -> Side:
        reasons = tables[at].reasons.copy()
        if time:
            leave_out(reasons, time.both.periods.codes[rows] < 0, Reason.NO_DATE)
        table = replace(tables[at], reasons=reasons)
        return Side(table, groups.take(rows), columns, lag, spans[at], shares[at])

    lag = None if match.lag is None else tables[1][match.lag]
    first = side(0, slice(len(tables[0])), [each.left for each in shared], None)
    second = side(1, slice(len(tables[0]), None), [each.right for each in shared], lag)
    return KeyedSides(match, first, second, labels, time, meeting)


def filtered_first(keys: KeyedSides, filters: tuple[Filter, ...]) -> KeyedSides:
    """For filters that pick among a side's repeated rows, such as one version of a plan."""
    for rule in filters:
        actuals, forecasts = (each.filtered(rule) for each in keys.sides)
        keys = replace(keys, actuals=actuals, forecasts=forecasts)
    return keys


def _meeting(actuals: Table, forecasts: Table, match: Match, timing: Timing) -> Meeting:
    assert match.time is not None
    spans = []
    for at, (table, dating) in enumerate(zip((actuals, forecasts), timing.datings, strict=True)):
        items = [each.names[at] for each in match.labels] + (
            [match.lag] if at and match.lag else []
        )
        periods = periods_as_dated(table, match.time.names[at], dating)
        spans.append(spans_of(periods, dating, [key_of(table[name]) for name in items]))
    return Meeting((spans[0], spans[1]), timing.splits, timing.fiscal)


def _in_periods(
    table: Table, meeting: Meeting, side: int
) -> tuple[Table, Ints, Ints, Floats | None]:
    """The table, and each row's period, span and share. A row in two periods is there twice."""
    codes, spans = meeting.codes_of(side), meeting.sides[side].periods.codes
    if (meeting.placings[side].shares == 1).all():
        return table, codes, spans, None
    shares = np.append(meeting.placings[side].shares, 1)[spans]
    again = np.flatnonzero((shares < 1) & is_scored(table.reasons))
    rows = np.append(np.arange(len(table)), again)
    columns = [table.located(each).take(rows) for each in table.columns]
    return (
        rearranged(table, rows, columns),
        np.append(codes, meeting.codes_of(side, following=True)[again]),
        spans[rows],
        np.append(np.where(is_scored(table.reasons), shares, 1), 1 - shares[again]),
    )


def _shared(left: Column, right: Column) -> SharedColumn:
    if left.kind is right.kind is Kind.DATE:
        return shared_periods(left, right)
    return shared_labels(left, right)
