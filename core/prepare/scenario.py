"""A column whose labels say what each value is: Actual, Budget, or the name of a model."""

from dataclasses import replace

import numpy as np

from core import vocabulary
from core.arrays import Ints
from core.formatting import listed, quoted
from core.notices import Notice, Reason
from core.prepare.grouping import Grouping, combine
from core.prepare.reshaping import key_of, rearranged, without_repeats
from core.setup import Duplicates
from core.tidy import purposes
from core.tidy.column import Column, Kind
from core.tidy.table import Table, unused_name
from core.vocabulary import Role, role_of

_MOST_SCENARIOS = 60


def spread_scenarios(
    table: Table, duplicates: Duplicates | None, forecasts_only: bool = False, forced: bool = False
) -> Table | None:
    """A column for each scenario, or None if no column names scenarios."""
    scenario = _scenario_column(table, forecasts_only, forced)
    if scenario is None:
        return None
    keys = _key_columns(table, scenario)
    if not keys:
        return None
    table = without_repeats(
        table, [*map(key_of, keys), scenario.labels], [*keys, scenario], duplicates, ""
    )
    data = np.flatnonzero(table.reasons == Reason.SCORED)
    groups = combine([key_of(key).take(data) for key in keys], len(data))
    # Rows that are not data follow, one each, so that they are still counted and can be shown.
    others = np.flatnonzero(table.reasons != Reason.SCORED)
    firsts = np.sort(groups.firsts)
    rows = np.concatenate([data[firsts], others])

    values, shared = _value_columns(table, scenario)
    columns = [each.take(rows) for each in table.columns if each in keys or each in shared]
    names = _names_in(scenario, data)
    for code, label in names.items():
        own = np.flatnonzero(scenario.labels.codes[data] == code)
        if role_of(label) is Role.ACTUAL:
            source = _shared_among_lags(keys, data, own)
        else:
            source = _row_in_each(groups, data, own)
        aside = np.where(scenario.labels.codes[others] == code, others, -1)
        for value in values:
            name = label if len(values) == 1 else f"{label} {value.name}"
            placed = replace(value, origin=table.origin_of(value), index=None, headings=(name,))
            placed = placed.take(np.concatenate([source[firsts], aside]))
            columns.append(replace(placed, name=unused_name(name, (each.name for each in columns))))

    text = f"{quoted(scenario.name)} says what each value is: {listed(list(names.values()))}."
    spread = rearranged(table, rows, columns, Notice("layout", text))
    return replace(spread, layout="scenario" if table.layout == "plain" else table.layout)


def _scenario_column(table: Table, forecasts_only: bool, forced: bool) -> Column | None:
    data = np.flatnonzero(table.reasons == Reason.SCORED) if table.reasons.any() else slice(None)
    roles = {role_of(column.name) for column in purposes.quantities(table.columns)}
    candidates = [
        each for each in table.of_kind(Kind.TEXT) if 1 < len(each.labels) <= _MOST_SCENARIOS
    ]
    candidates.sort(key=lambda each: (not vocabulary.SCENARIO.within(each.name), len(each.labels)))
    for column in candidates:
        named = vocabulary.SCENARIO.within(column.name)
        if {Role.ACTUAL, Role.FORECAST} <= roles:
            if named and _repeats_the_actuals(table, column):
                return column
            continue
        labels = list(_names_in(column, data).values())
        said = {role_of(label) for label in labels}
        outright = any(map(vocabulary.is_actual_label, labels)) or (named and Role.ACTUAL in said)
        measured = any(vocabulary.MEASURED.are_all_of(label) for label in labels)
        if len(labels) > 1 and (
            outright
            or (Role.FORECAST in said and (Role.ACTUAL in said or measured))
            or (forecasts_only and named and any(map(_names_a_forecast, labels)))
            or (named and Role.ACTUAL in roles and _repeats_the_actuals(table, column))
        ):
            return column
    return candidates[0] if forced and candidates and roles else None


def _names_a_forecast(label: str) -> bool:
    return role_of(label) is Role.FORECAST or vocabulary.METHOD.within(label)


def _names_in(scenario: Column, data: Ints | slice) -> dict[int, str]:
    labels = scenario.labels
    return {
        code: labels.name(code) for code in np.flatnonzero(np.bincount(labels.codes[data])).tolist()
    }


def _repeats_the_actuals(table: Table, column: Column) -> bool:
    """Rival models each list the same actuals; models of car have their own."""
    actual = next(
        each for each in purposes.quantities(table.columns) if role_of(each.name) is Role.ACTUAL
    )
    keys = _key_columns(table, column)
    groups = combine([key_of(key) for key in keys], len(table))
    rivals = keys and 1 < groups.count <= 0.67 * len(table)
    return bool(rivals and groups.is_uniform(np.nan_to_num(actual.values)).all())


def _key_columns(table: Table, scenario: Column) -> list[Column]:
    """The labels that rows of different scenarios share: not a row's ID, nor its source system."""
    keys = []
    for column in purposes.labels(table.columns):
        if column is not scenario:
            own = combine([key_of(column)], len(table))
            if _is_about_lag(column) or not own.is_uniform(scenario.labels.codes).all():
                keys.append(column)
    return keys


def _value_columns(table: Table, scenario: Column) -> tuple[list[Column], list[Column]]:
    """Those that differ by scenario, and those that all scenarios share."""
    columns = purposes.quantities(table.columns)
    beside_actuals = not any(
        role_of(name) is Role.ACTUAL for name in scenario.labels.names.to_pylist()
    )
    shared = [
        each
        for each in columns
        if purposes.is_attribute(each) or (beside_actuals and role_of(each.name) is Role.ACTUAL)
    ]
    values = [each for each in columns if each not in shared]
    return (values, shared) if values else (columns, [])


def _row_in_each(groups: Grouping, data: Ints, own: Ints) -> Ints:
    """For each data row, the row of this scenario that has the same key; -1 if there is none."""
    rows = np.full(groups.count, -1)
    rows[groups.codes[own]] = data[own]
    return rows[groups.codes]


def _shared_among_lags(keys: list[Column], data: Ints, own: Ints) -> Ints:
    """An actual has no lag, so where it is listed once it serves the forecasts of every lag."""
    groups = combine([key_of(key).take(data) for key in keys if not _is_about_lag(key)], len(data))
    if len(np.unique(groups.codes[own])) < len(own):
        groups = combine([key_of(key).take(data) for key in keys], len(data))
    return _row_in_each(groups, data, own)


def _is_about_lag(column: Column) -> bool:
    made = column.kind is Kind.DATE and vocabulary.MADE.within(column.name)
    return made or vocabulary.LAG.within(column.name)
