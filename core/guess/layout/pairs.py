"""A pair of columns for each measure: Actual sales, Forecast sales, Actual visitors, and so on."""

import re

import numpy as np
import pyarrow as pa

from core.decision import Decision
from core.formatting import listed, quoted
from core.guess.roles.sample import Sampled
from core.guess.roles.shape import fit_of
from core.guess.roles.wording import names_another_figure
from core.guess.rows.listed_statement import worked_out_columns
from core.guess.vocabulary import (
    Meaning,
    Role,
    figure_words,
    meaning_of,
    meaning_of_column,
    role_of,
    total_words,
    without_role,
)
from core.parse import fold
from core.reshape import Series, Unfolding
from core.table import Column, Labels, Table, Use, quantities, spread_rows

ByMeasure = dict[str, Column]
_MANY_ITEMS = 4  # are no measures, however their sizes differ
_MANY_LINES = 5  # make a statement; of fewer, the top line is what matters
_FEWEST_WITH_METHODS = 3  # items; two are as often two measures
_MOST_LINES = 200
_NEARLY_ALL = 0.8  # of the rows, some of which may be totals
_NEAR_ZERO = 0.05  # of a measure's usual size
_WIDEST = 20  # times the smallest, that the largest of a few items may be
_VIEWS = (
    figure_words.MONEY,
    figure_words.UNITS_SOLD,
    figure_words.PRICE,
    figure_words.TRADING_PRICE,
    total_words.STATEMENT,
    total_words.RESULT,
)


def find_pairs(table: Table, told: bool) -> Decision[Unfolding] | None:
    """None unless at least two measures have a pair and, unless `told`, they go together."""
    actuals, forecasts = _columns_by_measure(table)
    measures = [each for each in actuals if any(each in columns for columns in forecasts.values())]
    if len(measures) < 2:
        return None
    typed_in = _without_worked_out(measures, actuals, forecasts)
    is_a_statement = _are_lines_of_a_statement(typed_in, measures)
    are_items = is_a_statement or _are_items({each: actuals[each] for each in measures})
    why = "Several measures each have an actual and a forecast."
    if are_items and 1 < len(typed_in) < len(measures):
        names = [quoted(actuals[each].name) for each in measures if each not in typed_in]
        why += f" Left out, as worked out from the others: {listed(names)}."
        measures = typed_in
    measured = {each: actuals[each] for each in measures}
    go_together = are_items or _are_unlike_but_comparable(measured)
    are_one = _are_variants(table, measured) or _are_the_same_again(measured, forecasts)
    if not (told or (go_together and not are_one)):
        return None
    paired = {actuals[measure] for measure in measures}
    kept = (each for each in table.columns if each.is_label or each.use is Use.PRICE)
    titles = pa.array([without_role(actuals[measure].name) for measure in measures])
    series = (
        Series(name, tuple(columns[each].name if each in columns else None for each in measures))
        for name, columns in {"Actual": actuals, **forecasts}.items()
        if any(measure in columns for measure in measures)
    )
    unfolding = Unfolding(
        "measures",
        Column.of_labels("Measure", Labels(np.arange(len(measures)), titles)),
        tuple(series),
        tuple(each.name for each in kept if each not in paired),
        in_one_unit=are_items,
    )
    return Decision(unfolding, why)


def _without_worked_out(
    measures: list[str], actuals: ByMeasure, forecasts: dict[str, ByMeasure]
) -> list[str]:
    """Such as a profit, or a Company that adds up North and South."""
    if not 2 < len(measures) <= _MOST_LINES:
        return measures
    whole = (side for side in (actuals, *forecasts.values()) if side.keys() >= set(measures))
    worked_out = worked_out_columns(measures, [[side[e] for e in measures] for side in whole])
    return [each for each in measures if each not in worked_out]


def _are_lines_of_a_statement(lines: list[str], measures: list[str]) -> bool:
    """Many amounts of money, from which a result follows."""
    has_a_result = any(total_words.RESULT.within(each) for each in measures if each not in lines)
    other_units = (total_words.NOT_MONEY, total_words.RATIO)
    is_all_money = not any(words.within(each) for each in lines for words in other_units)
    return has_a_result and is_all_money and len(lines) >= _MANY_LINES


def _are_variants(table: Table, actuals: ByMeasure) -> bool:
    """Of one measure, as "Actual (scaled)" is of "Actual"."""
    subjects = [meaning_of_column(each).subject for each in actuals.values()]
    meanings = map(meaning_of_column, quantities(table.columns))
    has_a_bare_one = any(each.role is Role.ACTUAL and not each.subject for each in meanings)
    is_named = any(map(figure_words.TRANSFORMED.within, actuals))
    return has_a_bare_one or is_named or any(own < other for own in subjects for other in subjects)


def _are_the_same_again(actuals: ByMeasure, forecasts: dict[str, ByMeasure]) -> bool:
    """Each model may repeat the actuals, and both sides may come again in another unit."""
    first, second = list(actuals)[:2]
    rows = spread_rows(actuals[first].size)
    rows = rows[actuals[first].values[rows] != 0]
    own, theirs = actuals[first].values[rows], actuals[second].values[rows]
    sides = [(own, theirs)] + [
        (own * each[second].values[rows], theirs * each[first].values[rows])
        for each in forecasts.values()
        if first in each and second in each
    ]
    known = ((one[~np.isnan(one + other)], other[~np.isnan(one + other)]) for one, other in sides)
    return any(
        len(np.unique(one)) > 2 and np.isclose(one, other, 1e-3).mean() > _NEARLY_ALL
        for one, other in known
    )


def _are_items(actuals: ByMeasure) -> bool:
    """As North and South are, or Rent and Wages: one quantity, whatever words they all share."""
    shared = set.intersection(*(set(measure.split()) for measure in actuals))
    own = [" ".join(word for word in each.split() if word not in shared) for each in actuals]
    units = {each.unit for each in actuals.values()}
    kinds = (figure_words.MEASURED, figure_words.OF_ITS_OWN_KIND, *_VIEWS)
    named_as_measures = sum(any(words.within(each) for words in kinds) for each in own)
    sizes = [np.abs(each.sample).mean() for each in actuals.values() if len(each.sample)]
    are_of_a_size = len(sizes) >= _MANY_ITEMS or max(sizes, default=0) <= _WIDEST * min(
        sizes, default=0
    )
    # A count of fires beside a temperature, in whatever language.
    forms = {(each.places is None, bool((each.sample < 0).any())) for each in actuals.values()}
    are_alike = len(units) == 1 and (len(forms) == 1 or len(actuals) >= _MANY_ITEMS)
    return are_alike and are_of_a_size and 2 * named_as_measures < len(own)


def _are_unlike_but_comparable(actuals: ByMeasure) -> bool:
    """Unlike measures are compared by percentage, which a loss or a figure near zero ruins.

    Nor are sales, their costs and their units pooled: they are views of the same thing.
    """
    views = sum(any(words.within(measure) for words in _VIEWS) for measure in actuals)
    is_weather = list(map(figure_words.WEATHER.within, actuals))
    if any(is_weather) and any(map(figure_words.MEASURED.within, actuals)):
        return False  # a forecast of demand was given the weather
    samples = (each.sample for each in actuals.values() if len(each.sample))
    return views < 2 and all(each.min() > _NEAR_ZERO * abs(each.mean()) for each in samples)


def _columns_by_measure(table: Table) -> tuple[ByMeasure, dict[str, ByMeasure]]:
    """The actuals, and each kind of forecast."""
    actuals: ByMeasure = {}
    forecasts: dict[str, ByMeasure] = {}
    for column in quantities(table.columns):
        measure = fold(without_role(column.name))
        is_price_list = table.matched and figure_words.LIST_PRICE.are_all_of(
            measure
        )  # both files carry it
        if not measure or _is_derived(measure) or is_price_list:
            continue
        if column.from_forecast_side or role_of(column.name) is Role.FORECAST:
            forecasts.setdefault(_forecast_word(column), {}).setdefault(measure, column)
        elif measure not in actuals or role_of(column.name) is Role.ACTUAL:
            actuals[measure] = column
    planned = {measure for columns in forecasts.values() for measure in columns}
    for measure in [each for each in actuals if each not in planned]:
        # "North demand" and "North actual load" go with "North forecast".
        is_named = role_of(actuals[measure].name) is Role.ACTUAL
        item = (figure_words.MEASURED if is_named else figure_words.DEMAND).removed_from(measure)
        if item in planned and item not in actuals:
            actuals[item] = actuals.pop(measure)
    return actuals, _methods_of_items(table, actuals) or forecasts


def _methods_of_items(table: Table, actuals: ByMeasure) -> dict[str, ByMeasure]:
    """Where each of three items or more has the same methods: "ARIMA tea", "ETS tea".

    If nothing is called a forecast, any word will do whose figures run close to every item's.
    """
    words = {
        measure: set(measure.split())
        for measure, column in actuals.items()
        if role_of(column.name) is Role.ACTUAL
    }
    if len(words) < _FEWEST_WITH_METHODS:
        return {}
    shared = set.intersection(*words.values())
    by_method: dict[str, ByMeasure] = {}
    meanings = {each: meaning_of_column(each) for each in quantities(table.columns)}
    is_any_named = any(map(_names_a_forecast, meanings.values()))
    for column, meaning in meanings.items():
        own = fold(column.name).split()
        items = [
            e for e, theirs in words.items() if theirs != shared and theirs - shared <= set(own)
        ]
        if len(items) == 1 and (
            _names_a_forecast(meaning) if is_any_named else _runs_beside(column, actuals[items[0]])
        ):
            by_method.setdefault(_without(words[items[0]], column.name), {})[items[0]] = column
    complete = {name: own for name, own in by_method.items() if name and len(own) == len(words)}
    has_methods = any(meaning_of(name).names_a_method for name in complete)
    return complete if has_methods or (not is_any_named and len(complete) == 1) else {}


def _names_a_forecast(meaning: Meaning) -> bool:
    return meaning.role is Role.FORECAST or (meaning.names_a_method and not meaning.role)


def _runs_beside(column: Column, actual: Column) -> bool:
    meaning = meaning_of_column(column)
    if meaning.role or meaning.is_bound or _is_derived(column.name):
        return False
    if names_another_figure(meaning, meaning_of_column(actual)):
        return False
    rows = spread_rows(column.size)
    fit = fit_of(*(Sampled(each, 0, each.values[rows]) for each in (actual, column)))
    return fit.is_close and not fit.is_copy and not meaning.says(figure_words.WORKING)


def _without(words: set[str], heading: str) -> str:
    parts = re.findall(r"[^\W_]+", heading)
    return " ".join(each for each in parts if not set(fold(each).split()) <= words)


def _is_derived(measure: str) -> bool:
    """Totals, shares and running sums are worked out from the other columns."""
    sidelines = (figure_words.TO_DATE, figure_words.SHARE, figure_words.ANOTHER_TIME)
    return any(words.within(measure) for words in sidelines) or total_words.TOTAL.are_all_of(
        measure
    )


def _forecast_word(column: Column) -> str:
    """Takes "Budget" from "Sales budget", so that budgets and forecasts stay apart."""
    word = figure_words.PREDICTION.first_in(column.name) or figure_words.PLAN.first_in(column.name)
    return word.title() or "Forecast"
