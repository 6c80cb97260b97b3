"""Find the column that says what each value is, and the labels that scenarios share."""

from dataclasses import replace

import numpy as np

from core.arrays import Ints
from core.decision import Decision, by_user
from core.formatting import quoted
from core.guess.columns.uses import leading_codes, unit_in, use_of_figures
from core.guess.layout.blends import find_blend, find_status
from core.guess.match.own_grain import are_days_against_months
from core.guess.name_dates import dates_in_names
from core.guess.roles.time import guess_time
from core.guess.vocabulary import (
    Role,
    figure_words,
    label_words,
    meaning_of,
    role_of,
    without_role,
)
from core.parse import fold
from core.problems import Problem
from core.reading import SECTION
from core.reshape import Scenario, Spreading, agrees_within, at_grain, with_one_spelling_each
from core.setup import Input
from core.table import (
    Column,
    Grain,
    Grouping,
    Kind,
    Periods,
    Table,
    Use,
    amounts,
    combine,
    is_scored,
    key_of,
    label_columns,
    quantities,
    scored_index,
)

MOST_SCENARIOS = 60
_MOST_NAMED_BY_THE_USER = 500
_MOST_ROWS_UNNAMED = 50_000
_FEWEST_DISTINCT = 4
_MOST_REGROUPED = 0.1  # of the items
_MOST_KEYS_PER_ROW = 0.67  # two models on the same keys give 0.5; this allows for gaps


def guess_scenarios(
    table: Table, input: Input, forecasts_only: bool, actual: str | None
) -> Decision[Spreading] | None:
    """`actual` is the column that has a forecast beside it already, if one has."""
    if (codes := leading_codes(table)) is not None:
        table = table.with_column(codes.as_label())
    told = input.layout == "scenario" or input.scenario is not None
    of_a_blend = None if forecasts_only else _of_a_blend(table)
    if of_a_blend and (not told or input.scenario == of_a_blend.value.column):
        return by_user(of_a_blend.value) if told else of_a_blend
    if input.scenario is None:
        column = _scenario_column(table, forecasts_only, told, actual)
    else:
        column = table.require(input.scenario, "scenario")
    if column is None or not amounts(table.columns) or not is_scored(table.reasons).any():
        return None
    scenarios = _scenarios(table, column)
    table = with_one_spelling_each(table, column.name, scenarios)
    if grain := _forecasts_grain(table, table[column.name]):
        table = at_grain(table, *grain)
    if not (keys := key_columns(table, table[column.name])):
        return None
    place = actuals_among(dict(enumerate(each.name for each in scenarios)))
    values = amounts(quantities(table.columns))
    if place is None:  # the actuals stand beside each model's figures, and all share them
        values = [each for each in values if role_of(each.name) is not Role.ACTUAL] or values
        values = [each for each in values if each.name != actual] or values
        values = [each for each in values if role_of(each.name) is Role.FORECAST] or values
    are_rivals = actual is not None and (not told or _names_rivals(table, column, table[actual]))
    spreading = Spreading(
        column.name,
        scenarios,
        keys=tuple(each.name for each in keys),
        values=tuple(each.name for each in values),
        actual=None if place is None else scenarios[place].name,
        are_forecasts=place is None and len(values) == 1 and (forecasts_only or are_rivals),
        grain=grain,
    )
    why = f"The labels in {quoted(column.name)} say which figures are actuals or forecasts."
    if told:
        return by_user(spreading)
    if not _has_one_method_for_each_key(table, spreading):
        return Decision(spreading, why)
    methods = tuple(each.name for each in scenarios if each.name != spreading.actual)
    own = (each for each in scenarios if each.name == spreading.actual)
    as_one = replace(spreading, scenarios=(*own, Scenario("Forecast", methods)))
    return Decision(
        as_one, f"{why} Its methods never overlap, and make one forecast.", (spreading,)
    )


def _of_a_blend(table: Table) -> Decision[Spreading] | None:
    if (blend := find_blend(table)) is None or (status := find_status(table)) is None:
        return None
    column, scenarios = status
    keys = tuple(each.name for each in label_columns(table.columns) if each is not column)
    why = f"{quoted(column.name)} says which figures in {quoted(blend.name)} are actuals."
    spreading = Spreading(column.name, scenarios, keys, (blend.name,), actual="Actual")
    return Decision(spreading, why) if keys else None


def _has_one_method_for_each_key(table: Table, spreading: Spreading) -> bool:
    """As where a planning tool has chosen a model for each item."""
    others = [each.name for each in spreading.scenarios if each.name != spreading.actual]
    methods = sum(meaning_of(each).names_a_method for each in others)
    if spreading.actual is None or len(others) < 2 or 2 * methods <= len(others):
        return False
    labels = table[spreading.column].labels
    rows = np.flatnonzero(
        is_scored(table.reasons) & (labels.codes != labels.code_of(spreading.actual))
    )
    keys = [key_of(table[name]).take(rows) for name in spreading.keys]
    return combine(keys, len(rows)).count == len(rows)


def _scenarios(table: Table, column: Column) -> tuple[Scenario, ...]:
    """Actual, Actuals and "Actual:" are one scenario."""
    if len(labels := scenarios_in(table, column).values()) > _MOST_NAMED_BY_THE_USER:
        raise Problem(
            f"{quoted(column.name)} has too many labels for each to be an actual or a forecast.",
            "Choose another column, or another layout.",
        )
    spellings: dict[str, list[str]] = {}
    for label in labels:
        is_bare_role = role_of(label) is not None and not without_role(label)
        spellings.setdefault(fold(label).removesuffix("s") if is_bare_role else label, []).append(
            label
        )
    return tuple(
        Scenario(name, tuple(others), use_of_figures(name), unit_in(name))
        for name, *others in spellings.values()
    )


def _forecasts_grain(table: Table, scenario: Column) -> tuple[str, Grain] | None:
    """Actuals posted on any day belong to the month that the budget dates by its first.

    Actuals on most days stay as they are, for the step that also finds incomplete periods.
    """
    time, actuals = guess_time(table), actuals_among(scenarios_in(table, scenario))
    if time is None or time.periods.grain != "day" or actuals is None:
        return None
    periods = time.periods
    codes = periods.codes[is_scored(table.reasons) & (scenario.labels.codes != actuals)]
    planned = periods.points[np.unique(codes[codes >= 0])]
    grain = Periods.of(np.arange(len(planned)), planned).grain
    is_simple = not any(each.use is Use.LAG for each in table.columns)
    if is_simple and are_days_against_months(periods.points, planned):
        return None
    return (time.name, grain) if grain in ("month", "quarter", "year") else None


def _scenario_column(
    table: Table, forecasts_only: bool, forced: bool, actual: str | None
) -> Column | None:
    if waterfall := next(filter(_dates_all_but_the_actuals, label_columns(table.columns)), None):
        return waterfall
    texts = table.of_kind(Kind.TEXT)
    candidates = [each for each in texts if 1 < len(each.labels) <= MOST_SCENARIOS]
    candidates.reverse()  # of equals, the one nearest to the figures
    candidates.sort(key=lambda each: (not label_words.SCENARIO.within(each.name), len(each.labels)))
    if actual is not None:  # a column of models goes before one that only sorts them into kinds
        candidates.sort(key=lambda each: any(_sorts(each, other) for other in texts))
    for column in candidates:
        if actual is not None:
            is_it = _names_rivals(table, column, table[actual])
        elif forecasts_only and (label_words.RIVALS.within(column.name) or _lists_methods(column)):
            is_it = _repeats_the_keys(table, column)
        else:
            is_it = _labels_name_scenarios(table, column, forecasts_only)
            is_it = is_it or (forecasts_only and _lists_dated_forecasts(column))
        if is_it:
            return column
    if actual is None and (coded := _coded_scenarios(table)):
        return coded
    return candidates[0] if forced and candidates and quantities(table.columns) else None


def _coded_scenarios(table: Table) -> Column | None:
    """A ledger may number its scenarios, and then the user is asked which is the actual."""
    numbered = (each for each in label_columns(table.columns) if each.kind is Kind.NUMBER)
    coded = next((each for each in numbered if label_words.CODED_SCENARIO.within(each.name)), None)
    if coded is None or len(amounts(table.columns)) != 1 or len(coded.labels) > MOST_SCENARIOS:
        return None
    return coded if _repeats_the_keys(table, coded) else None


def _sorts(kinds: Column, models: Column) -> bool:
    """Each of the models is of one kind, as "Statistical" is that of ARIMA and ETS."""
    if not 1 < len(kinds.labels) < len(models.labels) <= MOST_SCENARIOS:
        return False
    if not (label_words.SCENARIO.within(kinds.name) and _names_some_methods(models)):
        return False
    each_model = Grouping(models.labels.codes, len(models.labels))
    return bool(each_model.is_uniform(kinds.labels.codes).all())


def _names_some_methods(column: Column) -> bool:
    return sum(map(_names_a_forecast, column.labels.names.to_pylist())) > 1


def _dates_all_but_the_actuals(column: Column) -> bool:
    """As a waterfall's column of snapshots does, which has a row of actuals for each item."""
    if column.kind is not Kind.DATE or len(column.labels) > _MOST_NAMED_BY_THE_USER:
        return False
    return any(map(_is_plainly_the_actuals, column.labels.names.to_pylist()))


def _lists_dated_forecasts(column: Column) -> bool:
    names = column.labels.names.to_pylist()
    is_named = label_words.MADE.within(column.name) or all(map(_names_a_forecast, names))
    return is_named and all(each and each.grain != "year" for each in dates_in_names(names))


def _names_rivals(table: Table, column: Column, actual: Column) -> bool:
    """Rival models each list the same actuals; models of car have their own.

    Where no word says that they are models, the figures must leave no doubt.
    """
    is_named = label_words.RIVALS.within(column.name) or column.name == SECTION
    is_named = is_named or _lists_methods(column)
    is_an_item = label_words.ITEM.within(column.name)
    if not is_named and (is_an_item or len(table) > _MOST_ROWS_UNNAMED):
        return False
    data = np.flatnonzero(is_scored(table.reasons) & ~np.isnan(actual.values))
    distinct = len(np.unique(actual.values[data[:_MOST_ROWS_UNNAMED]]))
    if not is_named and not _FEWEST_DISTINCT <= distinct <= len(data) / len(column.labels):
        return False
    groups = combine([key_of(key).take(data) for key in key_columns(table, column)], len(data))
    # A newer model may have run for only the last few periods.
    repeats, of_the_others = len(data) - groups.count, len(data) - _most_rows(column, data)
    overlaps = is_named and repeats >= max(_MOST_KEYS_PER_ROW * of_the_others, _FEWEST_DISTINCT)
    if groups.count < 2 or not (overlaps or groups.count <= _MOST_KEYS_PER_ROW * len(data)):
        return False
    is_complete = combine([groups, column.labels.take(data)], len(data)).count == len(data)
    return bool(groups.is_uniform(actual.values[data]).all()) and (is_named or is_complete)


def _most_rows(column: Column, rows: Ints) -> int:
    return int(np.bincount(column.labels.codes[rows]).max(initial=0))


def _lists_methods(column: Column) -> bool:
    names = column.labels.names.to_pylist()
    return 2 * sum(meaning_of(name).names_a_method for name in names) >= len(names)


def scenarios_in(table: Table, scenario: Column) -> dict[int, str]:
    """By their code, in the sheet's order."""
    rows = Grouping(scenario.labels.codes[scored_index(table.reasons)], len(scenario.labels)).sizes
    return {code: scenario.labels.name(code) for code in np.flatnonzero(rows).tolist()}


def actuals_among(scenarios: dict[int, str]) -> int | None:
    """The code of the actuals, which can go by what they measure, such as "Sales"."""
    outright = (code for code, name in scenarios.items() if role_of(name) is Role.ACTUAL)
    measured = (code for code, name in scenarios.items() if figure_words.MEASURED.are_all_of(name))
    return next(outright, next(measured, None))


def key_columns(table: Table, scenario: Column) -> list[Column]:
    """The labels that the scenarios share: not a row's ID, its source system or a remark."""
    data = np.arange(len(table), dtype=np.int32)[scored_index(table.reasons)]
    scenarios = scenarios_in(table, scenario)
    reference = actuals_among(scenarios)
    reference = min(scenarios, default=0) if reference is None else reference
    is_reference = scenario.labels.codes[data] == reference
    own, others = data[is_reference], data[~is_reference]
    time = guess_time(table)
    keys = [
        column
        for column in label_columns(table.columns)
        if column is not scenario
        and not _sorts(column, scenario)
        and (column is time or column.use is Use.LAG or _is_on_both(column, own, others))
    ]
    for column in [each for each in keys if _is_optional(each) and each is not time]:
        others_only = [each for each in keys if each is not column]
        if _is_needless(column, others_only, scenario, data):
            keys = others_only
    for column in [each for each in keys if each.kind is Kind.TEXT and each is not time]:
        others_only = [each for each in keys if each is not column]
        if _is_regrouped(column, others_only, scenario, data):
            keys = others_only
    return keys


def _is_regrouped(column: Column, keys: list[Column], scenario: Column, data: Ints) -> bool:
    """It groups the items, of which a few are in another group in one of the scenarios."""
    items = [
        each for each in keys if each.kind is Kind.TEXT and len(each.labels) > len(column.labels)
    ]
    if not items or len(data) > _MOST_ROWS_UNNAMED:
        return False
    groups, scenarios = column.labels.codes[data], scenario.labels.take(data)
    for item in (each.labels.take(data) for each in items):
        is_steady = combine([item], len(data)).is_uniform(groups)
        are_few = 0 < np.count_nonzero(~is_steady) <= _MOST_REGROUPED * len(is_steady)
        if are_few and combine([item, scenarios], len(data)).is_uniform(groups).all():
            return True
    return False


def _is_on_both(column: Column, some: Ints, others: Ints) -> bool:
    groups = combine([key_of(column)], column.size)
    return bool(((groups.take(some).sizes > 0) & (groups.take(others).sizes > 0)).any())


def _is_optional(column: Column) -> bool:
    return column.use is not Use.LAG and (column.use is Use.REMARK or not column.filled.all())


def _is_needless(column: Column, keys: list[Column], scenario: Column, data: Ints) -> bool:
    """As a comment is, or a family that only some rows state: the other keys do without it."""
    if column.use is Use.REMARK and column.filled.mean() < 0.5:
        return True
    groups = combine([key_of(each).take(data) for each in keys], len(data))
    if not keys or combine([groups, scenario.labels.take(data)], len(data)).count < len(data):
        return False
    return column.use is Use.REMARK or agrees_within(column, groups, data)


def _labels_name_scenarios(table: Table, column: Column, forecasts_only: bool) -> bool:
    labels = list(scenarios_in(table, column).values())
    if len(labels) < 2:
        return False
    if any(map(_is_plainly_the_actuals, labels)):
        return True
    roles = {role_of(label) for label in labels}
    has_actuals = actuals_among(dict(enumerate(labels))) is not None
    if label_words.SCENARIO.within(column.name):
        has_forecasts = any(map(_names_a_forecast, labels))
        return Role.ACTUAL in roles or (has_forecasts and (has_actuals or forecasts_only))
    # "Sales" and "Pension plan" among a dozen accounts are no scenarios.
    telling = [each for each in labels if _names_a_series(each)]
    return has_actuals and Role.FORECAST in roles and 2 * len(telling) > len(labels)


def _is_plainly_the_actuals(label: str) -> bool:
    """Even as a cell's label, where Y is an item, ACT a state and Real a club."""
    is_long_enough = len(fold(label)) > 4 or not label.isascii()
    return figure_words.ACTUAL.are_all_of(label) and is_long_enough


def _names_a_series(label: str) -> bool:
    return bool(
        role_of(label) or figure_words.MEASURED.are_all_of(label) or _names_a_forecast(label)
    )


def _names_a_forecast(label: str) -> bool:
    return role_of(label) is Role.FORECAST or meaning_of(label).names_a_method


def _repeats_the_keys(table: Table, column: Column) -> bool:
    groups = combine([key_of(key) for key in key_columns(table, column)], len(table))
    return groups.count <= _MOST_KEYS_PER_ROW * len(table)
