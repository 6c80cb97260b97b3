"""From a sheet's cells and a Reading to a table."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pyarrow as pa

from core.arrays import Flags, Ints
from core.parse import DateStyle
from core.reading.body import Body
from core.reading.joined_dates import joined_date
from core.reading.notices import notices_of
from core.reading.reading import ColumnReading, Reading, Sections, data_and_totals
from core.table import Column, Labels, NewColumns, Origin, Table

SECTION = "Section"


def plain_table(body: Body, reading: Reading, place: int = 0) -> Table:
    """Before its layout is undone. `place` is the input's, for the links in its notices."""
    table = table_as_written(body, reading.columns)
    reasons = table.reasons.copy()
    for rows in reading.rows:
        numbers = np.asarray(rows.numbers, body.row_numbers.dtype)  # or all would be widened
        reasons[np.searchsorted(body.row_numbers, numbers)] = rows.fate.value
    data, totals = data_and_totals(body.row_numbers, reading.rows)

    new = NewColumns(
        _filled_down(column, data, totals) if how.fill_down.value else column
        for column, how in zip(table.columns, reading.columns, strict=True)
    )
    table = replace(table, columns=tuple(new.columns), reasons=reasons)
    if reading.joined_date is not None:
        parts = reading.joined_date.value
        joined = joined_date(table[parts.outer], table[parts.inner], parts.joiner, parts.dates)
        new.add(joined)
        if parts.day is not None:
            new.add(joined_date(joined, table[parts.day], parts.joiner, DateStyle()))
    if reading.rebuilt_actual is not None:
        terms = reading.rebuilt_actual.value
        values = table[terms.forecast].values + table[terms.residual].values
        new.add(replace(Column.of_values("Actual", values), origin=Origin.nowhere(len(table))))
    if reading.sections is not None:
        new.add(_section_titles(reading.sections.value, body.row_numbers))
    return replace(table, columns=tuple(new.columns), notices=notices_of(reading, table, place))


def table_as_written(body: Body, columns: Iterable[ColumnReading]) -> Table:
    """With every row taken as data, and no label carried down."""
    typed = (
        Column(
            each.name,
            body.contents[each.index].as_hours if each.are_durations else body.contents[each.index],
            each.kind.value,
            each.use.value,
            index=each.index,
            headings=each.headings,
            decimal=each.decimal.value,
            decimal_doubt=each.decimal_doubt,
            dates=each.dates.value if each.dates else None,
            stated_unit=each.unit,
        )
        for each in columns
    )
    return Table(tuple(typed), body.row_numbers, np.zeros(len(body.row_numbers), np.int8))


def in_groups(column: Column, data: Flags, totals: Flags) -> Flags:
    """The rows of data, and the subtotals that carry the label for the rows below them."""
    before_a_blank: Flags = np.append((data & ~column.filled)[1:], False)
    return data | (totals & column.filled & before_a_blank)


def _section_titles(sections: Sections, row_numbers: Ints) -> Column:
    codes = np.searchsorted(sections.first_rows, row_numbers, side="right").clip(1) - 1
    return Column.of_labels(SECTION, Labels(codes, pa.array(sections.titles)))


def _filled_down(column: Column, data: Flags, totals: Flags) -> Column:
    rows = np.arange(column.size)
    sources = np.maximum.accumulate(
        np.where(column.filled & in_groups(column, data, totals), rows, -1)
    )
    return column.take(np.where(data, sources, rows))
