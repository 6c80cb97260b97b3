"""Which column of one table is which of another, and whether the two can be stacked."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.formatting import listed, quoted
from core.guess.columns.date_styles import style_of
from core.guess.item_lists import lists_items
from core.guess.name_dates import NameDate, without_date, years_to_reach
from core.guess.roles.time import guess_time
from core.guess.stack.names import Names
from core.guess.vocabulary import Role, figure_words, label_words, meaning_of
from core.parse import DateStyle, fold, split_dates
from core.reshape import StackedColumn, Stacking
from core.table import Column, Grain, Kind, Table, Use, amounts, combine, key_of, label_columns

_LONG_GRAINS = ("month", "quarter", "year")
_PERIODS_THAT_SHOW_A_GRAIN = 3


def why_unlike(table: Table, model: Table, are_forecasts: bool) -> str:
    """A sentence, or nothing if `table` can go below `model`."""
    partners = _partners(table, model)
    own, theirs = _amounts(table), _amounts(model)
    spare = [each.name for each in own if each not in partners.values()]
    lacking = [each.name for each in theirs if each not in partners]
    if lacking and (spare or len(lacking) == len(theirs)):
        if lists_items(table) and not lists_items(model):
            return "It is a list of items, and only one can serve as the item details."
        instead = f", but {_names(spare)}" if spare else ""
        return f"It has no {_names(lacking, 'or')}{instead}."
    time, its_time = guess_time(model), guess_time(table)
    if (time is None) != (its_time is None):
        return "It has dates, and the others have none." if its_time else "It has no dates."
    if time and its_time:
        if (time.periods.grain is None) != (its_time.periods.grain is None):
            return f"Its periods are written in another way, as {quoted(its_time.label(0))}."
        grains = _shown_grain(its_time), _shown_grain(time)
        if are_forecasts and all(grains) and grains[0] != grains[1]:
            return f"It has a row for each {grains[0]}, and the others for each {grains[1]}."
    labels = [each for each in label_columns(model.columns) if each.use is not Use.REMARK]
    kept = [each for each in labels if each in partners]
    if len(kept) < len(labels) and _distinct_rows(kept, model) < _distinct_rows(labels, model):
        return f"It has no {_names([each.name for each in labels if each not in kept], 'or')}."
    return ""


def guess_stacking(tables: Sequence[Table], names: Names, shown: int) -> Stacking:
    """The columns of the table that is `shown`, then any that only others have."""
    model = tables[shown]
    parts: dict[object, dict[int, Column]] = {each: {} for each in model.columns}
    for place, table in enumerate(tables):
        partners = {theirs: own for own, theirs in _partners(table, model).items()}
        for column in table.columns:
            if column in partners or column.use is not Use.IGNORED:
                parts.setdefault(partners.get(column) or fold(column.name), {})[place] = column
    time = guess_time(model)
    columns = []
    for key, own in parts.items():
        filled = [each for each in own.values() if each.kind is not Kind.EMPTY]
        first = key if isinstance(key, Column) else filled[0]
        if first.kind is Kind.EMPTY and filled:
            first = replace(filled[0], name=first.name, index=first.index)
        headings = tuple(own[at].name if at in own else None for at in range(len(tables)))
        stacked = StackedColumn(first, headings, _common_style(filled))
        if key is time:
            years = _years(own, names.dates)
            stacked = replace(stacked, grain=_common_grain(filled), years=years)
        columns.append(stacked)
    return Stacking(tuple(columns), names.titles, shown, names.noun == "block")


def with_one_decimal_mark(tables: Sequence[Table]) -> tuple[Table, ...]:
    """A file whose 1.200 could be read either way follows those that show their decimal mark."""
    figures = [each for table in tables for each in table.columns if each.is_quantity]
    if not any(each.decimal_doubt for each in figures):
        return tuple(tables)
    marks = {mark for each in figures for mark in each.numbers.proves}
    if len(marks) != 1:
        return tuple(tables)
    (mark,) = marks

    def settled(column: Column) -> Column:
        return replace(column, decimal=mark, decimal_doubt=None) if column.decimal_doubt else column

    return tuple(replace(each, columns=tuple(map(settled, each.columns))) for each in tables)


def _partners(table: Table, model: Table) -> dict[Column, Column]:
    """For each of the model's columns, the table's own."""
    if table is model:
        return {each: each for each in model.columns}
    by_name = {fold(each.name): each for each in reversed(table.columns)}
    exact = {each.name: each for each in table.columns}
    partners: dict[Column, Column] = {}
    for column in model.columns:
        found = exact.get(column.name) or by_name.get(fold(column.name))
        if found is not None and found.kind is not Kind.EMPTY and found not in partners.values():
            partners[column] = found
    if len(partners) == len(model.columns):
        return partners

    def spare(columns: list[Column]) -> list[Column]:
        return [each for each in columns if each not in (*partners, *partners.values())]

    time, its_time = guess_time(model), guess_time(table)
    if time and its_time and len(spare([time, its_time])) == 2:
        partners[time] = its_time
    for column in spare(label_columns(model.columns)):
        others = spare(label_columns(table.columns))
        if found := next((each for each in others if _have_like_labels(column, each)), None):
            partners[column] = found
    if time is None and its_time is None:  # the first heading of a budget's part is its title
        texts = [each.of_kind(Kind.TEXT) for each in (model, table)]
        titles = spare([each[0] for each in texts if each])
        if len(titles) == 2 and min(map(len, texts)) == 1:
            partners[titles[0]] = titles[1]
    own, theirs = spare(_amounts(model)), spare(_amounts(table))
    if len(own) == len(theirs) == 1 and _may_be_one_measure(own[0], theirs[0]):
        partners[own[0]] = theirs[0]
    return partners


def _amounts(table: Table) -> list[Column]:
    return [each for each in amounts(table.columns) if each.use is not Use.WORKED_OUT]


def _have_like_labels(one: Column, other: Column) -> bool:
    if Kind.DATE in (one.kind, other.kind):
        return one.use is other.use is Use.LAG
    shared = pc.sum(pc.is_in(one.labels.keys, other.labels.keys)).as_py()
    return bool(2 * shared >= min(len(one.labels), len(other.labels)) > 1)


def _may_be_one_measure(one: Column, other: Column) -> bool:
    """As Budget and "Forecast 3+9" may be, but not Actual and Forecast, nor Units and Value."""
    meanings = [meaning_of(without_date(each.name)) for each in (one, other)]
    if {each.role for each in meanings} == {Role.ACTUAL, Role.FORECAST}:
        return False
    if one.unit and other.unit and one.unit != other.unit:
        return False
    money, units = (
        [each.says(words) for each in meanings]
        for words in (figure_words.MONEY, figure_words.UNITS_SOLD)
    )
    if any(money) and any(units) and not all(units):
        return False
    subjects = [
        {word for word in each.subject if not word.isdigit()}
        for each in meanings
        if not (each.names_a_method or figure_words.RECORDED.are_all_of(each.text))
    ]
    return len(subjects) < 2 or subjects[0] <= subjects[1] or subjects[1] <= subjects[0]


def _names(names: Sequence[str], joiner: str = "and") -> str:
    return listed([quoted(each) for each in names], joiner=joiner)


def _distinct_rows(columns: list[Column], table: Table) -> int:
    return combine([key_of(each) for each in columns], len(table)).count


def _shown_grain(time: Column) -> Grain | None:
    """Two dates a week apart show nothing, but "Jan 2025" does."""
    periods = time.periods
    is_stated = periods.grain in _LONG_GRAINS and len(periods) == 1
    return periods.grain if is_stated or len(periods) >= _PERIODS_THAT_SHOW_A_GRAIN else None


def _common_grain(columns: list[Column]) -> Grain | None:
    """So that one file's 31 January is another's 1 January."""
    grains = set(filter(None, map(_shown_grain, columns)))
    are_spaced = all(len(each.periods) < 2 or each.periods.grain in grains for each in columns)
    return grains.pop() if len(grains) == 1 and grains <= {*_LONG_GRAINS} and are_spaced else None


def _common_style(columns: list[Column]) -> DateStyle | None:
    """A file whose day and month could be either way round follows those that leave no doubt."""
    styles = {each.dates for each in columns}
    known = [each for each in styles if each is not None and not each.runs_on]
    if len(known) < len(styles):
        return None
    sure = [each for each in known if each.order and not each.order_in_doubt]
    if (
        len(sure) > 1
        or len({replace(each, order=None, order_in_doubt=False) for each in known}) != 1
    ):
        return None
    if sure or not any(each.order for each in known):
        return (sure or known)[0]
    texts = pc.unique(pa.concat_arrays([each.labels.names.cast(pa.string()) for each in columns]))
    pooled = style_of(split_dates(texts), label_words.WEEK.within(columns[0].name))
    return pooled.value if pooled else None


def _years(columns: dict[int, Column], dates: Sequence[NameDate | None]) -> tuple[int, ...]:
    """Bare months take the year of their table's name, if every name has one."""
    if not all(each and each.has_year for each in dates):
        return ()
    years = []
    for place, date in enumerate(dates):
        periods = columns[place].periods if place in columns else None
        if date is not None and periods and periods.yearless:
            years.append(years_to_reach(np.datetime64(periods.points[0]), date))
        else:
            years.append(0)
    return tuple(years)
