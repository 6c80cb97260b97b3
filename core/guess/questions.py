"""Stop and ask where the file allows two readings that would score differently."""

import numpy as np
import pyarrow as pa

from core.align import Roles
from core.formatting import listed, number, quoted
from core.guess.sides.rivals import check_one_model
from core.guess.vocabulary import Role, role_of
from core.notices import Reason
from core.parse import DateStyle, split_dates
from core.problems import Answer, Problem, Question
from core.read.grid import UNCALCULATED
from core.setup import Change, DateOrder, DecimalMark, Setup
from core.table import Column, Kind, Table, is_data, label_columns, moment_name

_LONGEST_SEASON = 1_000_000
_LAST_ROWS = 1_000


def check_columns(roles: Roles, setup: Setup) -> None:
    """The actual and the forecasts must be chosen, and readable in just one way."""
    if roles.missing is not None:
        raise roles.missing
    if roles.actual is None or not roles.forecasts:
        raise _what_to_choose(roles, setup.inputs[0].layout == "scenario")
    if not roles.bounds:
        for field in ("lower", "upper", "quantile_column"):
            if name := setup.value_of(field):
                roles.table.require(name, field)
    if roles.actual in roles.forecasts:
        headline = f"{quoted(roles.actual.name)} is chosen as both the actual and a forecast."
        raise Question(headline, "Choose a different column for one of them.", "forecasts")
    for column in (*roles.compared, *roles.bounds, *filter(None, [roles.weight])):
        _check_calculated(column)
        _check_decimal_mark(column, setup)
    check_one_model(roles, setup)


def check_keys_calculated(*sides: Table) -> None:
    for table in sides:
        for column in label_columns(table.columns):
            _check_calculated(column)


def check_actuals_have_come(roles: Roles, keep_copies: bool) -> None:
    """Excel's Forecast Sheet starts from a copy of the last actual, which is no hit."""
    assert roles.actual is not None
    actual, forecast = roles.actual.values, roles.forecasts[0].values
    if not np.isnan(actual[-_LAST_ROWS:]).any() or keep_copies:
        return
    reasons = roles.table.reasons
    data = is_data(reasons) & (reasons != Reason.ONLY_IN_THE_FORECASTS)  # no sale, not no news
    both = data & ~np.isnan(actual + forecast)
    waiting = np.flatnonzero(data & np.isnan(actual) & ~np.isnan(forecast))
    past = np.flatnonzero(data & ~np.isnan(actual))
    if not len(waiting) or (actual[both] != forecast[both]).any():
        return
    if len(roles.forecasts) > 1 or not roles.is_series or waiting[-1] < past.max(initial=-1):
        return
    names = quoted(roles.forecasts[0].name), quoted(roles.actual.name)
    when = roles.time.periods.codes if roles.time else None
    if when is not None and not both.any() and 0 <= when[waiting].min() < when[past].max(initial=0):
        raise Problem(
            f"{names[1]} and {names[0]} are on separate rows, which could not be paired.",
            "Put the rows of each on a sheet of their own, and they will be matched.",
        )
    cause = f"{names[0]} has no period in common with {names[1]}."
    if both.any():
        cause = f"Where both have a figure, {names[0]} is only a copy of {names[1]}."
    raise Problem(
        "There is nothing to score yet.",
        f"{cause} Once the actuals are known, add them under {names[1]} in "
        f"{roles.table.rows_named(waiting)}, and save the file. If they are in another file, open "
        "that one, and choose this one for its forecasts.",
    )


def check_season(season: int) -> None:
    if not 1 <= season <= _LONGEST_SEASON:
        raise Question(
            f"A season cannot be {number(season)} periods long.",
            "Use 12 for months that repeat each year, or 1 for no season.",
            "season",
            (Answer.of("No season", "season", 1),),
        )


def check_dates(roles: Roles, setup: Setup) -> None:
    """Day or month first matters only to the order of the periods, or to the calendar."""
    scope, breakdown = setup.scope, setup.breakdown
    named = (
        *breakdown.by,
        *breakdown.level,
        *(each.column for each in (*scope.where, *scope.focus)),
    )
    by_calendar = any(roles.table.find(name) is None for name in named)
    calendar_matters = bool(by_calendar or scope.since or scope.until or roles.made)
    for column in filter(None, (roles.time, roles.made)):
        calendar = column.calendar
        if calendar.rival is None or (calendar.sorts_alike and not calendar_matters):
            continue
        orders: tuple[DateOrder, ...] = ("day-first", "month-first")
        raise Question(
            f"In {quoted(column.name)}, is {calendar.example} written day first or month first?",
            "Both readings give real dates, and the results differ.",
            "dates",
            tuple(
                Answer.of(_date_reading(calendar.example, each), "dates", each) for each in orders
            ),
        ).about_input(int(column.from_forecast_side))


def _what_to_choose(roles: Roles, is_spread: bool) -> Problem:
    table = roles.table
    numeric = [each.name for each in table.of_kind(Kind.NUMBER)]
    for column in table.columns:
        _check_calculated(column)
    said = {role_of(each) for each in numeric}
    for column in table.columns:
        role = role_of(column.name) if column.kind is Kind.EMPTY else None
        if role is Role.ACTUAL and role not in said and Role.FORECAST in said and not roles.doubt:
            return Question(
                f"There is nothing to score yet: {quoted(column.name)} is empty.",
                "Fill in the actuals and save the file. If they are in another file, open that "
                "one, and choose this one for its forecasts.",
                "actual",
            )
    if len(table.columns) == 1 and not numeric:
        return Question(
            "Everything is in one column of text.",
            "Actuals and forecasts each need a column. In a text file, the separator between the "
            "cells should be a comma, a semicolon, a tab or a bar.",
            "separator",
            (Answer.of("They are separated by spaces", "separator", " "),),
        )
    if len(numeric) < 2:
        found = f"only one column of numbers, {quoted(numeric[0])}" if numeric else "no numbers"
        by_label = Answer.of("A column says which is which", "layout", "scenario")
        if numeric and table.period_column and not table.matched:
            found = "one figure for each row and period, and nothing to compare it with"
        return Question(
            f"This sheet has {found}.",
            "Both actuals and forecasts are needed. If the forecasts are on "
            "another sheet or in another file, choose it.",
            "file",
            (by_label,) if numeric and table.of_kind(Kind.TEXT) and not is_spread else (),
            input=1,
        )
    wanted = "what actually happened" if roles.actual is None else "the forecast"
    return roles.doubt or Question(
        f"Which column holds {wanted}?",
        f"The columns of numbers are {listed(numeric, most=8)}.",
        "actual" if roles.actual is None else "forecasts",
    )


def _check_decimal_mark(column: Column, setup: Setup) -> None:
    if (doubt := column.decimal_doubt) is None:
        return
    place = int(column.from_forecast_side)
    input = setup.input(place)
    written: DecimalMark = "," if "," in doubt else "."
    digits = float("".join(filter(str.isdigit, doubt)))

    def answer(label: str, mark: DecimalMark) -> Answer:
        if mark != input.decimal:
            return Answer.of(label, "decimal", mark, place)
        # The file contradicts that choice, so it must be repeated for the column itself.
        return Answer(
            label, (Change("columns", input.with_column(column.name, decimal=mark).columns, place),)
        )

    raise Question(
        f"In {quoted(column.name)}, is the mark in {doubt} for thousands or for decimals?",
        "Nothing else in the file shows which."
        if input.decimal is None
        else "Other columns have another decimal mark than the one that was chosen.",
        "decimal",
        (
            answer(f"Thousands: it is {digits:.0f}", "." if written == "," else ","),
            answer(f"Decimals: it is about {number(round(digits / 1000, 1))}", written),
        ),
        place,
    )


def _check_calculated(column: Column) -> None:
    if column.kind is Kind.NUMBER and column.cells.texts is not None:
        unread = column.numbers.unread
        if len(unread) and UNCALCULATED in column.cells.texts.take(unread).unique().to_pylist():
            raise Problem(
                f"The formulas in {quoted(column.name)} have never been calculated.",
                "Open the file in Excel and save it. In LibreOffice, first choose Data > Calculate "
                "> Recalculate Hard, then save. Then open it here again.",
            )


def _date_reading(example: str, order: DateOrder) -> str:
    typed = split_dates(pa.array([example])).moments(DateStyle(order))[0]
    return f"{order.replace('-', ' ').capitalize()}: {moment_name(typed.item(), 'day')}"
