"""A statement's lines against their budget, with its subtotals and ratios worked out again."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from core.align import Rows, Statement
from core.arrays import Flags, Floats
from core.evaluate.analysis import Analysis
from core.notices import Reason
from core.reading import LineKind
from core.records import record
from core.table import Grouping, Periods, steps_of

# A line that only one side has is not scored, but it is in the totals, as in the sheet.
_IN_THE_TOTALS = (
    Reason.SCORED,
    Reason.CLOSED_PERIOD,
    Reason.NO_ACTUAL,
    Reason.NO_FORECAST,
    Reason.NOT_IN_EVERY_FORECAST,
    Reason.ONLY_IN_THE_ACTUALS,
    Reason.ONLY_IN_THE_FORECASTS,
)
_ROUNDING = 0.5  # of each term's last digit


@record(eq=False)
class Variance:
    """Each array has an entry for each line. A ratio's are in percent."""

    statement: Statement
    rows: Rows
    place: int  # of the forecast
    periods: Flags | None  # the ones that it covers, by their code; None with no dates

    @cached_property
    def actual(self) -> Floats:
        return self._worked_out(self.rows.figures.actual)

    @cached_property
    def forecast(self) -> Floats:
        return self._worked_out(self.rows.figures.forecasts[self.place].point)

    @cached_property
    def gap(self) -> Floats:
        """Actual − forecast, where one side's blank is nothing."""
        sides = np.array([self.actual, self.forecast])
        is_own = np.array([each.kind is None for each in self.statement.lines])
        sides = np.where(is_own & ~np.isnan(sides).all(axis=0), np.nan_to_num(sides), sides)
        gap = sides[0] - sides[1]
        return np.where(np.abs(gap) <= 1e-12 * np.abs(sides).sum(axis=0), 0.0, gap)

    @cached_property
    def effect(self) -> Floats:
        """The gap, signed so that favourable is positive."""
        senses = [
            np.nan if each.sense is None else each.sense.value for each in self.statement.lines
        ]
        return np.asarray(self.gap * np.array(senses) + 0.0)

    @cached_property
    def share(self) -> Floats:
        """The gap in percent of the forecast's size."""
        is_ratio = np.array([each.kind is LineKind.RATIO for each in self.statement.lines])
        return np.asarray(
            100
            * self.gap
            / np.where(is_ratio | (self.forecast == 0), np.nan, np.abs(self.forecast))
        )

    @property
    def name(self) -> str:
        if self.periods is None or (time := self.rows.roles.time) is None:
            return ""
        return time.periods.span_name(*np.flatnonzero(self.periods)[[0, -1]])

    def untied(self) -> list[tuple[int, float, float]]:
        """The totals whose figure in the sheet is not that of their parts: the line, and both."""
        if np.isin(
            self.rows.reasons[self._in_the_periods], (Reason.FILTERED_OUT, Reason.LEFT_OUT_BY_YOU)
        ).any():
            return []
        found, figures = [], self.rows.figures
        sides = (
            (figures.actual, self.actual),
            (figures.forecasts[self.place].point, self.forecast),
        )
        columns = (self.rows.roles.compared[0], self.rows.roles.forecasts[self.place])
        counts = self._by_line(np.ones(len(figures.actual)), self._counted)
        # A single total under all the periods is not that of the one that it happens to stand in.
        totals = self._by_line(np.ones(len(figures.actual)), self.rows.reasons == Reason.TOTAL_ROW)
        is_for_each_period = self.periods is None or len(self.periods) == 1
        for column, (values, ours) in zip(columns, sides, strict=True):
            stated = self._by_line(values, self._stated)
            step = 10.0 ** -(6 if column.places is None else column.places)
            for at, line in enumerate(self.statement.lines):
                if line.terms and line.is_amount and (is_for_each_period or totals[at] > 1):
                    slack = (
                        _ROUNDING
                        * step
                        * (1 + np.nansum(counts[list(self.statement.parts_of(at))]))
                    )
                    if abs(stated[at] - ours[at]) > slack:
                        found.append((at, float(stated[at]), float(ours[at])))
        return found

    def _worked_out(self, values: Floats) -> Floats:
        own, stated = self._by_line(values, self._counted), self._by_line(values, self._stated)
        is_single = self.periods is None or self.periods.sum() == 1
        lines = self.statement.lines

        def of(at: int) -> float:
            line = lines[at]
            if line.kind is None:
                return float(own[at])
            if line.terms and line.is_amount:
                parts = self.statement.parts_of(at).items()
                return float(np.nansum([sign * of(part) for part, sign in parts]))
            if line.kind is LineKind.RATIO and len(line.terms) == 2:
                over, under = (
                    of(term) for term, _ in sorted(line.terms, key=lambda each: -each[1])
                )
                return 100 * over / under if under else np.nan
            if not (line.is_amount or is_single):  # it does not add up over periods
                return np.nan
            is_fraction = line.kind is LineKind.RATIO and abs(stated[at]) <= 1
            return float(stated[at]) * (100 if is_fraction else 1)

        return np.array([of(at) for at in range(len(lines))])

    def _by_line(self, values: Floats, among: Flags) -> Floats:
        """NaN for a line with no figure."""
        rows = np.flatnonzero(among & ~np.isnan(values))
        rows = rows[self.statement.codes[rows] >= 0]
        lines = Grouping(self.statement.codes[rows], len(self.statement.lines))
        return np.where(
            np.bincount(lines.codes, minlength=lines.count) > 0, lines.total(values[rows]), np.nan
        )

    @cached_property
    def _in_the_periods(self) -> Flags:
        has_a_line, time = self.statement.codes >= 0, self.rows.roles.time
        if self.periods is None or time is None:
            return has_a_line
        return np.asarray(has_a_line & time.periods.for_each_row(self.periods, False))

    @cached_property
    def _counted(self) -> Flags:
        return self._in_the_periods & np.isin(self.rows.reasons, _IN_THE_TOTALS)

    @cached_property
    def _stated(self) -> Flags:
        return np.asarray(self._in_the_periods & (self.rows.reasons == Reason.TOTAL_ROW))


def variance_of(analysis: Analysis, forecast: int) -> Variance | None:
    """Over the periods that are scored. Pooled lags would count each actual several times."""
    rows = analysis.rows.source
    if (statement := rows.roles.statement) is None or len(rows.scored_lags) > 1:
        return None
    if statement.only_for is not None and rows.names[forecast] not in statement.only_for:
        return None
    if (time := rows.roles.time) is None or _has_a_period_for_each_line(statement, time.periods):
        return Variance(statement, rows, forecast, None)
    is_due = np.isin(rows.reasons, (Reason.SCORED, Reason.CLOSED_PERIOD))
    periods = np.bincount(time.periods.codes[is_due] + 1, minlength=len(time.periods) + 1)[1:] > 0
    return Variance(statement, rows, forecast, periods if periods.any() else None)


def _has_a_period_for_each_line(statement: Statement, periods: Periods) -> bool:
    """As a list of projects has, each with its own date: no period is then a statement."""
    rows = np.flatnonzero(statement.codes >= 0)
    lines = Grouping(statement.codes[rows], len(statement.lines))
    return len(periods) > 1 and bool(lines.is_uniform(periods.codes[rows]).all())


def last_period(covered: Flags) -> Flags:
    return np.asarray(np.arange(len(covered)) == np.flatnonzero(covered)[-1])


def year_to_date(covered: Flags, periods: Periods) -> Flags:
    """Unless a fiscal year is known, a table of twelve months or fewer is taken for one year."""
    if periods.grain is None or periods.yearless:
        return covered
    if periods.fiscal is None and np.ptp(steps_of(periods.points[[0, -1]], "month")) < 12:
        return covered
    years = replace(periods, codes=np.arange(len(periods))).coarsened("year").codes
    return np.asarray(covered & (years == years[np.flatnonzero(covered)[-1]]))
