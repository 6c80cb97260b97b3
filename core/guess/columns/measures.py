"""A column of labels may say what each row measures, and each measure have a unit of its own."""

import numpy as np

from core.guess.stack.names import are_unlike_measures
from core.guess.vocabulary import Role, figure_words, label_words, meaning_of_column, total_words
from core.guess.vocabulary.range_words import TARGET
from core.parse import fold
from core.reading import SECTION
from core.table import BLANK, Column, Kind, Table, is_scored, label_columns, quantities, spread_rows

_MOST_MEASURES = 60
_FEWEST_ROWS_EACH = 3  # with fewer, they are the lines of a statement
# How many times the largest measure's usual figure must be the smallest's.
_APART_IF_SO_NAMED, _APART, _APART_WITHOUT_A_HINT = 5, 30, 1e6
_OF_ANOTHER_KIND = (total_words.NOT_MONEY, figure_words.SHARE, figure_words.OF_ITS_OWN_KIND)


def guess_measure_column(table: Table) -> str | None:
    if table.measure_column:
        return None
    found = (
        each
        for each in label_columns(table.columns)
        if _lists_targets(each, table) or _lists_unlike_measures(each, table)
    )
    return next((each.name for each in found), None)


def _lists_targets(column: Column, table: Table) -> bool:
    """A file of quantiles often forecasts several things at once."""
    is_named = column.kind is Kind.TEXT and TARGET.are_all_of(column.name)
    if not is_named or not any(each.bounds for each in table.columns):
        return False
    names = column.labels.names.to_pylist()
    # "1 wk ahead inc death" and "2 wk ahead inc death" are one thing.
    return len({name.lstrip("0123456789") for name in names if name != BLANK}) > 1


def _lists_unlike_measures(column: Column, table: Table) -> bool:
    """Under "Metric", revenue and headcount are unlike, while revenue and costs are both money."""
    if column.name == SECTION:  # blocks under titles such as "Units" and "Revenue"
        return are_unlike_measures(column.labels.names.to_pylist())
    says_so = label_words.MEASURE.are_all_of(column.name)
    if not (says_so or label_words.SORT.are_all_of(column.name)):
        return False
    if not 1 < len(column.labels) <= min(_MOST_MEASURES, len(table) / _FEWEST_ROWS_EACH):
        return False
    sizes = _usual_sizes(column, table)
    if len(sizes) < 2:
        return False
    spread = max(sizes.values()) / min(sizes.values())
    kinds = {figure_words.MEASURED.first_in(e) or total_words.NOT_MONEY.first_in(e) for e in sizes}
    if len(set(map(fold, kinds))) == 1 and all(kinds) and not any(map(_is_a_rate, sizes)):
        return False  # such as "Online orders" and "Phone orders"
    if says_so and any(words.within(name) for name in sizes for words in _OF_ANOTHER_KIND):
        return spread > _APART_IF_SO_NAMED
    money = sum(
        total_words.STATEMENT.within(name) or figure_words.MONEY.within(name) for name in sizes
    )
    return spread > (_APART if says_so else _APART_WITHOUT_A_HINT) and 2 * money <= len(sizes)


def _is_a_rate(name: str) -> bool:
    return any(
        each.within(name) for each in (total_words.PER, figure_words.SHARE, figure_words.PRICE)
    )


def _usual_sizes(column: Column, table: Table) -> dict[str, float]:
    """Of the actuals, by label."""
    named = (
        each for each in quantities(table.columns) if meaning_of_column(each).role is Role.ACTUAL
    )
    if (actual := next(named, None)) is None:
        return {}
    rows = spread_rows(len(table))
    rows = rows[is_scored(table.reasons[rows]) & (np.abs(actual.values[rows]) > 0)]
    codes, sizes = column.labels.codes[rows], np.abs(actual.values[rows])
    return {column.labels.name(e): float(np.median(sizes[codes == e])) for e in np.unique(codes)}
