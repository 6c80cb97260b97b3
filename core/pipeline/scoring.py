"""From one plain table to its analysis."""

from dataclasses import replace

from core import guess
from core.align import (
    Chronology,
    Roles,
    Series,
    adjusted,
    align,
    check_something_is_scored,
    summed_to_level,
    with_gaps_at_lags,
)
from core.evaluate.analysis import Analysis
from core.outcome import Outcome
from core.pipeline.matching import at_its_grain, on_its_calendar, on_shared_rows
from core.reading import Line
from core.setup import Review, Setup
from core.steps import Steps
from core.table import Table


class Scoring:
    def __init__(self, steps: Steps) -> None:
        self._steps = steps
        self._last_analysis: Analysis | None = None

    def score(self, outcome: Outcome, table: Table) -> None:
        setup, steps = outcome.setup, self._steps
        table = on_its_calendar(table, setup, steps)
        roles = outcome.roles = self.roles("table", table, outcome)
        if table.matched:
            are_skipped = setup.scope.unmatched == "skip"
            table = steps.run(with_gaps_at_lags, roles, setup.scope.lag, are_skipped)
        else:
            table = self._with_sides_together(roles, outcome)
        if table is not roles.table:
            roles = outcome.roles = self.roles("aligned", table, outcome)
        guess.check_columns(roles, setup)
        roles = steps.run(_with_items, roles, setup.history.item)
        guess.check_groupings(roles, setup)
        guess.check_dates(roles, setup)
        guess.check_one_unit(roles, setup)
        as_written = roles.actual
        keep_copies = setup.scope.skip_closed is False
        adjustments = steps.run(guess.guess_adjustments, roles, setup.comparing, keep_copies)
        roles = steps.run(adjusted, roles, adjustments)
        roles = outcome.roles = steps.run(guess.with_lead, roles, setup.scope.where)
        steps.run(guess.check_actuals_have_come, roles, keep_copies)
        lines = outcome.sheet.reading.lines if outcome.sheet.reading else ()
        senses = Review(
            line_column=setup.review.line_column,
            income=setup.review.income,
            costs=setup.review.costs,
        )
        roles = outcome.roles = steps.run(_with_statement, roles, lines, senses)
        rows = outcome.rows = steps.run(align, roles, setup.scope, bool(setup.breakdown.level))
        check_something_is_scored(rows, setup.scope)
        if setup.scope.blanks is None:
            steps.run(guess.check_blank_actuals, rows, as_written)
        guess.check_season(setup.history.season)
        if setup.breakdown.level:
            rows = steps.run(summed_to_level, rows, setup.breakdown, setup.scope)

        own = rows.roles
        items = steps.run(
            guess.ItemGuess, own.table, own.actual, own.time, own.made, own.lag_column
        )
        told = setup.history.item
        chronology = steps.run(Chronology, own.table, own.time, rows.level, told, items)
        series = steps.run(Series, rows, setup.history, chronology)
        if setup.history.item:
            _ = series.item_columns  # a missing one is this run's problem, not some later page's
        outcome.analysis = self._analysis(series, setup)

    def _with_sides_together(self, roles: Roles, outcome: Outcome) -> Table:
        """One table may have its actuals on other rows than its forecasts, or for other periods."""
        setup, steps = outcome.setup, self._steps
        is_open = setup.inputs[0].layout is None and outcome.layout_of(0) == "plain"
        may_have_fillers = is_open and setup.comparing.placeholder_zeros != "keep"
        if may_have_fillers and (fillers := steps.run(guess.guess_fillers, roles)):
            blanked = steps.within("fillers").run(adjusted, roles, fillers)
            roles = self.roles("blanked", blanked.table, outcome)
        table = at_its_grain(roles, setup.matching, steps)
        is_settled = table is not roles.table or not is_open
        return table if is_settled else on_shared_rows(roles, setup.matching, steps)

    def _analysis(self, series: Series, setup: Setup) -> Analysis:
        last = self._last_analysis
        if last is not None and last.series is series and last.setup == setup:
            return last
        names = series.rows.names
        self._last_analysis = Analysis(
            series.rows,
            setup,
            series,
            steps=guess.steps_among(names),
            naive=guess.naive_among(names),
        )
        if last is not None:
            self._last_analysis.build_on(last)
        return self._last_analysis

    def roles(self, stage: str, table: Table, outcome: Outcome) -> Roles:
        """The sheet's own table keeps its roles, if it turns out to need no reshaping."""
        steps = self._steps.within("sheet" if table is outcome.sheet.table else stage)
        return steps.run(guess.guess_roles, table, outcome.setup.chosen, outcome.structure)


def _with_items(roles: Roles, told: tuple[str, ...] | None) -> Roles:
    """For the classes that items are sorted into."""
    table = roles.table
    assert roles.actual is not None
    if told is not None:
        return replace(roles, item_columns=lambda: [table.require(each, "item") for each in told])
    return replace(
        roles,
        item_columns=guess.ItemGuess(table, roles.actual, roles.time, roles.made, roles.lag_column),
    )


def _with_statement(roles: Roles, lines: tuple[Line, ...], told: Review) -> Roles:
    statement = guess.guess_statement(roles, lines, told)
    return roles if statement is None else replace(roles, statement=statement)
