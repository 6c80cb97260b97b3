"""Guess whether the forecasts' columns are named for their lag, or for when they were made."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from core.decision import Decision, by_user
from core.formatting import quoted
from core.guess.name_dates import dates_in_names, in_their_years
from core.guess.roles.time import guess_lag_column, guess_made, guess_time
from core.guess.vocabulary import Role, figure_words, label_words, meaning_of, role_of, step_words
from core.parse import fold
from core.problems import Answer, Question
from core.records import record
from core.regexes import regex
from core.reshape import Ahead, LagColumns, Series
from core.setup import Input
from core.table import Column, Grain, Kind, Periods, Table, Use, is_scored, quantities

LAG, SNAPSHOT, FORECAST = "Lag", "Snapshot", "Forecast"
_STEPS: dict[str, Grain | None] = {
    **dict.fromkeys(("m", "mth", "month", "monat", "mois", "mes"), "month"),
    **dict.fromkeys(("w", "wk", "week", "woche", "semaine", "semana"), "week"),
    **dict.fromkeys(("d", "j", "day", "today", "tag", "jour"), "day"),
    **dict.fromkeys(("q", "quarter"), "quarter"),
    **dict.fromkeys(("h", "hour"), "time"),
    **dict.fromkeys(("t", "p", "period", "step", "lag"), None),
}
_STEP = f"(?P<step>{'|'.join(_STEPS)})"
_FORMS = [
    regex(rf"(?<![^\W_]){form}(?![^\W_])", re.IGNORECASE)
    for form in (
        r"(?P<step>lag)[\s_-]*(?P<count>\d{1,3})",
        rf"{_STEP}\s?(?P<sign>[-+−–])\s?(?P<count>\d{{1,3}})",
        rf"(?P<count>\d{{1,3}})[\s_-]?{_STEP}s?[\s_-](?:ahead|out)",
        r"(?P<step>[mwd])(?P<count>0?)",  # beside M+1, the month itself
    )
]
_NUMBERED = regex(rf"(?<![^\W_]){_STEP}[\s_]?(?P<count>\d{{1,3}})(?![^\W_])", re.IGNORECASE)
_NEXT = regex(r"(?<![^\W_])next[\s_-]?(?P<step>month|week|day|quarter)(?:['’]?s)?", re.IGNORECASE)
_STEPS_OF_A_PLAN = (step_words.SYSTEM, step_words.ADJUSTED, step_words.AGREED, step_words.FINAL)
_FEWEST_VERSIONS = 3
_FURTHEST = 5  # times larger or smaller
_SHARE_OF_COPIES = 0.6

When = TypeVar("When", int, np.datetime64)


@record
class _LagHeading:
    column: Column
    count: int
    sign: str  # "+", "-" or ""
    step: Grain | None
    series: str  # the rest of the heading


def guess_lags_across(
    table: Table, input: Input, actual: str | None, is_apart: bool, is_stacked: bool
) -> Decision[LagColumns] | None:
    """`actual` is the column that the user has named. A stacked table may be dated by its name."""
    told = input.layout == "lags"
    if input.names_are == "rivals" and not told:
        return None
    named = table.find(actual) if actual else None
    figures = [each for each in quantities(table.columns) if each is not named]
    if found := _named_for_lags(table, figures, is_apart, is_stacked, told):
        why = "Its headings say how far ahead each forecast was made."
    elif found := _named_for_dates(table, figures, is_apart, told):
        why = "Its forecasts are named for when they were made."
    else:
        if input.layout is None and not is_apart:
            _check_forecast_of_the_next(table, figures)
        return None
    return by_user(found) if told else Decision(found, why)


def _check_forecast_of_the_next(table: Table, figures: list[Column]) -> None:
    """A "Next month forecast" is written on the row that it was made in, or on its own."""
    forecasts = [each for each in figures if role_of(each.name) is Role.FORECAST]
    if len(forecasts) != 1 or (found := _NEXT.search(name := forecasts[0].name)) is None:
        return
    time, step = guess_time(table), found["step"].lower()
    outcomes = (figure_words.NEXT, figure_words.TARGET)
    others = (each.name for each in table.columns if each is not forecasts[0])
    has_its_outcome = any(words.within(each) for each in others for words in outcomes)
    if time and time.periods.grain and len(forecasts[0].sample) > 2 and not has_its_outcome:
        raise Question(
            f"Is {quoted(name)} a forecast for the {step} after its row?",
            f"If so, it is held against the next {step}’s actual.",
            "layout",
            (
                Answer.of(f"Yes, for the {step} after", "layout", "lags"),
                Answer.of(f"No, for its own row’s {step}", "layout", "plain"),
            ),
        )


def names_lags(table: Table, told: bool) -> bool:
    """M+1 and M+2 are then no periods that run across."""
    headings = [each for column in quantities(table.columns) if (each := _read(column, told))]
    is_dated = guess_time(table) is not None
    return any(told or each.sign == "+" or (each.sign and is_dated) for each in headings)


def check_numbered_periods(actuals: Table, forecasts: Table, input: Input) -> None:
    """Beside the date of a snapshot, "Month 1" may be the next month, or January."""
    time = guess_time(actuals)
    if input.layout or not forecasts.period_column or time is None or not time.periods.grain:
        return
    periods = forecasts[forecasts.period_column]
    has_snapshots = any(each.use is Use.LAG for each in forecasts.of_kind(Kind.DATE))
    if has_snapshots and not periods.periods.grain and _NUMBERED.fullmatch(periods.label(0)):
        raise Question(
            f"Does {quoted(periods.label(0))} count from when each forecast was made?",
            "Then 1 is the period after the snapshot, and 0 would be its own.",
            "layout",
            (
                Answer.of("Yes, it is how far ahead", "layout", "lags", 1),
                Answer.of("No, it is a period of the year", "layout", "across", 1),
            ),
            input=1,
        )


def check_has_actuals(lags: LagColumns, table: Table) -> None:
    """Where all columns are forecasts, the one for the day itself may stand in for the actual."""
    has_amounts = any(table[name].use is Use.FIGURES for name in lags.figures)
    if has_amounts or lags.headings.kind is not Kind.NUMBER or 0 not in lags.headings.values:
        return
    if name := lags.series[0].columns[list(lags.headings.values).index(0)]:
        raise Question(
            f"Does {quoted(name)} hold what actually happened?",
            "Every column is named for how far ahead it looks. If the actuals are in another file, "
            "open that one, and choose this one for its forecasts.",
            "actual",
            (Answer.of(f"Yes, score the others against {quoted(name)}", "actual", name),),
        )


def _read(column: Column, told: bool) -> _LagHeading | None:
    """A bare M1, or "next month", is a lag only where the user has said so."""
    forms = [*_FORMS, _NUMBERED] if told else _FORMS
    text = " ".join(column.headings) or column.name
    text = _NEXT.sub(r"\g<step>+1", text) if told else text
    if (found := next(filter(None, (each.search(text) for each in forms)), None)) is None:
        return None
    rest = " ".join(f"{text[: found.start()]} {text[found.end() :]}".replace("_", " ").split())
    sign = found.groupdict().get("sign") or ""
    return _LagHeading(
        column,
        int(found["count"] or 0),
        sign if sign in ("", "+") else "-",
        _STEPS[found["step"].lower()],
        rest.strip(" -–:|()[]"),
    )


def _named_for_lags(
    table: Table,
    figures: list[Column],
    is_apart: bool,
    is_stacked: bool,
    told: bool,
) -> LagColumns | None:
    read = [each for column in figures if (each := _read(column, told))]
    headings = [each for each in read if told or _may_name_a_forecast(each.series, is_apart)]
    time = guess_time(table)
    looks_forward = any(each.sign == "+" for each in headings)
    # Textbooks write a lone F(t+1) on the row that it forecasts.
    may_be_alone = told or any(each.sign == "+" and (each.step or is_apart) for each in headings)
    if len({(each.sign, each.count) for each in headings}) < (1 if may_be_alone else 2):
        return None
    others = [
        each for each in quantities(table.columns) if each not in [h.column for h in headings]
    ]
    if guess_lag_column(table) or (not told and _are_past_actuals(headings, others)):
        return None
    if not (told or is_apart or _are_of_a_size([each.column for each in headings], others)):
        return None
    if time is not None and (made := guess_made(table, time)) and looks_forward:
        time = made
    from_the_row = looks_forward or (time is not None and label_words.MADE.within(time.name))
    if time is None and any(each.sign for each in headings) and not (is_stacked or told):
        return None
    if (
        from_the_row
        and time is not None
        and (time.periods.points.dtype.kind == "O" or not time.periods)
    ):
        return None

    by_lag = [-each.count if from_the_row and each.sign == "-" else each.count for each in headings]
    lags, series = _series_of([(each.column, each.series) for each in headings], by_lag)
    if len({(each.series, lag) for each, lag in zip(headings, by_lag, strict=True)}) < len(by_lag):
        return None
    step = next(filter(None, (each.step for each in headings)), None)
    column = Column.of_values(LAG, np.array(lags, float), Use.LAG)
    ahead = Ahead(time.name if time else None, step)
    is_ahead = from_the_row or (is_stacked and time is None)
    return replace(_lag_columns(table, column, series, others), ahead=ahead if is_ahead else None)


def _may_name_a_forecast(rest: str, is_apart: bool) -> bool:
    """Not so "Temperature lag 1" or "Actual M-1", which a model was given."""
    meaning = meaning_of(rest)
    is_measure = figure_words.MEASURED.are_all_of(rest) or figure_words.RECORDED.are_all_of(rest)
    if meaning.says(figure_words.PLAINLY_A_WORKING):
        return False
    if meaning.role is not None:
        return meaning.role is Role.FORECAST
    is_step = any(each.within(rest) for each in _STEPS_OF_A_PLAN)
    return not rest or meaning.names_a_method or is_step or (is_apart and is_measure)


def _are_past_actuals(headings: list[_LagHeading], others: list[Column]) -> bool:
    """Lags of another column, or bare ones beside a prediction, were given to a model."""
    lagged = {fold(each.name) for each in others if role_of(each.name) is not Role.FORECAST}
    if any(fold(each.series) in lagged for each in headings):
        return True
    if any(each.series for each in headings):
        return False
    if any(figure_words.PREDICTION.within(each.name) for each in others):
        return not any(each.sign == "+" for each in headings)
    heading = min(headings, key=lambda each: (each.count == 0, each.count))
    late, shift = heading.column.values, heading.count
    for column in others if 0 < shift < len(late) else ():
        early = column.values
        for own, theirs in ((late[shift:], early[:-shift]), (late[:-shift], early[shift:])):
            telling = ~np.isnan(own + theirs) & (own != 0)
            if telling.sum() > 2 and (own == theirs)[telling].mean() > _SHARE_OF_COPIES:
                return True
    return False


def _named_for_dates(
    table: Table, figures: list[Column], is_apart: bool, told: bool
) -> LagColumns | None:
    time = guess_time(table)
    if time is None or time.periods.grain is None or label_words.MADE.within(time.name):
        return None
    candidates = [each for each in figures if role_of(each.name) in (None, Role.FORECAST)]
    dated = {
        column: date
        for column, date in zip(
            candidates, dates_in_names([each.name for each in candidates]), strict=True
        )
        if date and date.grain != "year" and (told or _may_name_a_version(date.rest))
    }
    others = [each for each in quantities(table.columns) if each not in dated]
    has_actuals = is_apart or any(each.use is Use.FIGURES for each in others)
    moments = {each.moment for each in dated.values()}
    if len(moments) < (2 if told else _FEWEST_VERSIONS) or not has_actuals:
        return None
    if guess_made(table, time) or guess_lag_column(table):
        return None
    is_bare = not any(each.rest for each in dated.values())
    has_a_forecast = any(figure_words.PREDICTION.within(each.name) for each in others)
    if not (told or is_apart) and (
        (is_bare and has_a_forecast) or not _are_of_a_size(dated, others)
    ):
        return None
    if any(each.has_year and time.periods.yearless for each in dated.values()):
        return None
    dates = in_their_years(
        list(dated.values()), [_first_period(each, time, table) for each in dated]
    )
    is_one_series = len({each.moment for each in dates}) == len(dates)
    names = ["" if is_one_series else each.rest for each in dates]
    made, series = _series_of(zip(dated, names, strict=True), [each.moment for each in dates])
    if sum(bool(name) for each in series for name in each.columns) < len(dated):
        return None
    grains = {each.grain for each in dates}
    periods = Periods.of(
        np.arange(len(made)), np.array(made), grains.pop() if len(grains) == 1 else None
    )
    column = replace(Column.of_periods(SNAPSHOT, periods), use=Use.LAG)
    return _lag_columns(table, column, series, others)


def _are_of_a_size(forecasts: Collection[Column], others: list[Column]) -> bool:
    """As some other figure, if there is one. A model's 0 or 1 for each month is not."""

    def size(columns: Iterable[Column]) -> float:
        values = np.concatenate([each.sample for each in columns])
        return float(np.abs(values[values != 0]).mean()) if values.any() else 0.0

    own, sizes = size(forecasts), [size([each]) for each in others if each.use is Use.FIGURES]
    is_flags = all(set(np.unique(each.sample)) <= {0, 1} for each in forecasts)
    return not is_flags and (
        not sizes or any(own / _FURTHEST <= e <= own * _FURTHEST for e in sizes)
    )


def _may_name_a_version(rest: str) -> bool:
    words = (label_words.MADE, label_words.SCENARIO, step_words.AGREED)
    is_code = len(rest) <= 4  # such as RF, LE or LBE
    return is_code or _may_name_a_forecast(rest, False) or any(each.within(rest) for each in words)


def _first_period(column: Column, time: Column, table: Table) -> np.datetime64:
    codes = time.periods.codes[is_scored(table.reasons) & ~np.isnan(column.values)]
    first: np.datetime64 = time.periods.points[codes[codes >= 0].min(initial=len(time.periods) - 1)]
    return first


def _series_of(
    columns: Iterable[tuple[Column, str]], whens: Sequence[When]
) -> tuple[list[When], tuple[Series, ...]]:
    """The distinct lags or dates in order, and for each name its column at each of them."""
    blocks: dict[str, dict[When, str]] = {}
    for (column, name), when in zip(columns, whens, strict=True):
        blocks.setdefault(name or FORECAST, {})[when] = column.name
    distinct = sorted(set(whens))
    return distinct, tuple(
        Series(name, tuple(map(block.get, distinct))) for name, block in blocks.items()
    )


def _lag_columns(
    table: Table, headings: Column, series: tuple[Series, ...], figures: list[Column]
) -> LagColumns:
    labels = tuple(each.name for each in table.columns if each.is_label)
    return LagColumns(headings, series, labels, tuple(each.name for each in figures))
