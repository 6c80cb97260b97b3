"""Find a table's bounds and quantiles, and hand them to their forecasts."""

from dataclasses import replace

from core import guess
from core.reshape import with_quantile_rows, with_range_columns
from core.setup import NONE, ChosenColumns, Setup
from core.steps import Steps
from core.table import Table


def with_ranges(table: Table, setup: Setup, steps: Steps, has_actuals: bool = True) -> Table:
    """It comes before a layout is undone and again after, since either may name the bounds."""
    told, chosen = setup.ranges, setup.chosen
    apart = (*setup.breakdown.by, *(each.column for each in setup.scope.where))
    if rows := steps.run(guess.guess_quantile_rows, table, told.quantile_column, apart):
        table = steps.run(with_quantile_rows, table, rows, NONE not in (told.lower, told.upper))
    figures = ChosenColumns(chosen.actual, chosen.forecasts)
    columns = steps.run(
        guess.guess_range_columns, table, replace(told, main_range=None), figures, has_actuals
    )
    if not columns:
        return table
    bounds = {table[name] for each in columns for _, name in each.bounds}
    kept = tuple(
        name for name in (chosen.actual, *chosen.forecasts) if name and table.find(name) in bounds
    )
    return steps.run(with_range_columns, table, columns, kept)


def with_measures_apart(table: Table, steps: Steps) -> Table:
    name = steps.run(guess.guess_measure_column, table)
    return table if name is None else steps.run(_measured_by, table, name)


def _measured_by(table: Table, name: str) -> Table:
    return replace(table, measure_column=name)
