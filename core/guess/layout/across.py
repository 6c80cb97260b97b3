"""Guess whether periods run across the columns, and which column is which period of what."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.decision import Decision, by_user
from core.guess.columns.uses import is_years, leading_codes, unit_in, use_of_figures
from core.guess.layout.lags_across import names_lags
from core.guess.layout.period_headings import (
    Heading,
    dated_row_labels,
    is_total,
    period_headings,
    periods_of,
    read_heading,
)
from core.guess.roles.time import guess_time
from core.guess.vocabulary import (
    Role,
    figure_words,
    label_words,
    money_words,
    role_of,
)
from core.parse import fold
from core.reshape import Series, Unfolding
from core.setup import Input
from core.table import Column, Kind, Table, Use, quantities

_OF_A_SIZE = 1.5


def guess_periods_across(table: Table, input: Input, value_name: str) -> Decision[Unfolding] | None:
    told = input.layout == "across" or any(each.series for each in input.columns)
    if not told and names_lags(table, input.layout == "lags"):
        return None
    headings = period_headings(table, input, forced=told)
    if not headings or not (told or _is_convincing(table, headings, input)):
        return None
    unfolding = unfolding_of(headings, periods_of(headings, input.dates), value_name)
    if unfolding is None:
        return None
    unfolding = _with_a_steady_budget(unfolding, table, headings)
    kept = _descriptive_columns(table, {heading.column for heading in headings})
    taken = any(fold(column.name) == "period" for column in kept)
    periods = replace(unfolding.headings, name="Time period" if taken else "Period")
    names = tuple(column.name for column in kept)
    unfolding = replace(unfolding, headings=periods, kept=names, year=_year_of(periods, kept))
    return by_user(unfolding) if told else Decision(unfolding, "Its headings are periods.")


def unfolding_of(headings: Sequence[Heading], periods: Column, value_name: str) -> Unfolding | None:
    """A period that comes again in a series is a second view of it, such as year to date."""
    spellings: dict[str, str] = {}
    blocks: dict[str, dict[int, str]] = {}
    for heading, code in zip(headings, periods.periods.codes.tolist(), strict=True):
        if code >= 0:
            name = spellings.setdefault(fold(heading.series), heading.series) or value_name
            blocks.setdefault(name, {}).setdefault(code, heading.column.name)
    if not blocks:
        return None
    codes, firsts = np.unique(periods.periods.codes, return_index=True)
    series = (
        Series(
            name,
            tuple(map(block.get, codes[codes >= 0].tolist())),
            use_of_figures(name),
            unit_in(name),
        )
        for name, block in blocks.items()
    )
    return Unfolding("periods", periods.take(firsts[codes >= 0]), tuple(series))


def _with_a_steady_budget(unfolding: Unfolding, table: Table, headings: list[Heading]) -> Unfolding:
    """One "Monthly budget" holds for each month beside it. A year's is far larger than they are."""
    series, *others = unfolding.series
    if others or role_of(series.name) is Role.FORECAST:
        return unfolding
    dated = [each.column for each in headings]
    sizes = [np.abs(each.sample).mean() for each in dated if each.is_quantity and each.sample.any()]
    for column in quantities(table.columns):
        is_a_budget = (
            money_words.BUDGET.within(column.name) and role_of(column.name) is Role.FORECAST
        )
        if not is_a_budget or read_heading(column) or len(sizes) < 2 or not len(column.sample):
            continue
        if 1 / _OF_A_SIZE < np.abs(column.sample).mean() / np.median(sizes) < _OF_A_SIZE:
            budget = Series(column.name, (column.name,) * len(series.columns), unit=column.unit)
            return replace(unfolding, series=(series, budget))
    return unfolding


def _is_convincing(table: Table, headings: list[Heading], input: Input) -> bool:
    if max(Counter(fold(heading.series) for heading in headings).values()) < 2:
        return False
    if not any(heading.column.kind is Kind.NUMBER for heading in headings):
        return False
    others = [each for each in table.columns if not (read_heading(each) or is_total(each))]
    dated_actuals = any(_names_actuals(heading.series) for heading in headings)
    undated_actuals = any(_names_actuals(each.name) for each in quantities(others))
    if undated_actuals and not dated_actuals:  # Actual, Jan plan, Feb plan
        return False
    own_time = guess_time(replace(table, columns=tuple(others)))
    if own_time is None or label_words.MADE.within(own_time.name):
        return True
    # Beside dates that run down the rows, such as launch dates, the headings must leave no doubt.
    periods = periods_of(headings, input.dates).periods
    if periods.grain is not None:
        return headings[0].span < 2
    has_figures = any(each.use is Use.FIGURES for each in others)
    return len(periods) > 2 and not has_figures  # P10, P50 and P90 beside "Load" are no periods


def _names_actuals(name: str) -> bool:
    return role_of(name) is Role.ACTUAL or figure_words.MEASURED.are_all_of(name)


def _descriptive_columns(table: Table, used: set[Column]) -> list[Column]:
    kept: dict[object, Column] = {}  # by heading, since a wide sheet may repeat its labels
    codes = leading_codes(table)
    for column in table.columns:
        describes = column.is_label or column.use is Use.PRICE or column is codes
        is_a_period = read_heading(column) and column not in dated_row_labels(table)
        if describes and not (column in used or is_a_period or _sums_the_row(column)):
            kept.setdefault(column.headings or column.name, column)
    return list(kept.values())


def _sums_the_row(column: Column) -> bool:
    """Its numbers differ from row to row, so as a label it would keep every row apart."""
    if column.kind is not Kind.NUMBER:
        return False
    is_span = label_words.YEAR.within(column.name) and not is_years(column)
    return is_total(column) or is_span


def _year_of(periods: Column, kept: list[Column]) -> str | None:
    """Bare months across, and a Year column down, make one calendar."""
    if not periods.periods.yearless or periods.periods.grain not in ("month", "quarter"):
        return None
    years = (each for each in kept if label_words.YEAR.within(each.name) and is_years(each))
    return next((each.name for each in years), None)
