"""Tell the columns that hold quantities from those that say what a row is about."""

from collections.abc import Iterable

import numpy as np

from core import vocabulary
from core.tidy.column import Column, Kind
from core.vocabulary import Role, role_of

_NAMING_WORDS = (vocabulary.IDENTIFIER, vocabulary.PERIOD, vocabulary.DATE, vocabulary.LAG)


def is_quantity(column: Column) -> bool:
    """Numbers that measure something: not an ID, a year, a period number or a lag."""
    if column.kind is not Kind.NUMBER:
        return False
    name = column.name
    if role_of(name) and not vocabulary.DATE.within(name) and not _is_about_forecast(name):
        return True
    if vocabulary.MEASURED.within(name) and not vocabulary.IDENTIFIER.within(name):
        return not (vocabulary.PERIOD.within(name) and is_years(column))
    if not column.whole_numbers:
        return not (vocabulary.DATE.are_all_of(name) or vocabulary.PERIOD.are_all_of(name))
    named = any(words.within(name) for words in _NAMING_WORDS) and not _is_measure(name)
    return not (named or _counts_rows(column) or (not column.headings and is_years(column)))


def is_years(column: Column) -> bool:
    sample = column.sample
    return column.whole_numbers and bool(
        len(sample) and ((sample >= 1900) & (sample <= 2100)).all()
    )


def is_attribute(column: Column) -> bool:
    """A price says something about an item, and is never summed."""
    return vocabulary.WEIGHT.within(column.name) and role_of(column.name) is None


def quantities(columns: Iterable[Column]) -> list[Column]:
    """Those that could be an actual or a forecast: ready-made error columns cannot."""
    return [each for each in columns if is_quantity(each) and role_of(each.name) is not Role.ERROR]


def labels(columns: Iterable[Column]) -> list[Column]:
    return [each for each in columns if each.kind is not Kind.EMPTY and not is_quantity(each)]


def _is_about_forecast(name: str) -> bool:
    """ "Forecast month" and "Plan ID" describe a forecast; "Forecast lag 1" is one."""
    rest = vocabulary.without_role(name)
    about = (*_NAMING_WORDS, vocabulary.MADE)
    return any(words.are_all_of(rest) for words in about) or (
        vocabulary.YEAR.within(rest) and not any(map(str.isdigit, rest))
    )


def _is_measure(name: str) -> bool:
    """ "No. of visitors" and "Week 12" are quantities despite their words."""
    folded = vocabulary.fold(name)
    return (" of " in folded and not vocabulary.PERIOD.within(name)) or any(
        map(str.isdigit, folded)
    )


def _counts_rows(column: Column) -> bool:
    """0, 1, 2, … in an unnamed or first column."""
    first = column.values[:50]
    unnamed = not column.headings or column.index == 0
    return unnamed and len(first) > 2 and first[0] in (0, 1) and bool((np.diff(first) == 1).all())
