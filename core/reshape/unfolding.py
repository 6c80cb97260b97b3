"""Turn columns into rows: periods that run across, or a column for each measure or item."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import numpy as np
import pyarrow as pa

from core.arrays import Ints
from core.formatting import count, listed, quoted
from core.jobs import in_parallel
from core.notices import Notice
from core.parse import NO_YEAR, Numbers
from core.records import record
from core.reshape.rearranging import rearranged
from core.table import (
    Column,
    Content,
    Kind,
    Labels,
    NewColumns,
    Origin,
    Periods,
    Table,
    Use,
    combine,
    is_scored,
)

ROW_NAME = "Row"


@record
class Series:
    """What becomes one column, such as the actuals."""

    name: str
    columns: tuple[str | None, ...]  # for each heading, the column that has it, if any
    use: Use = Use.FIGURES
    unit: str = ""


@record
class Unfolding:
    heads: Literal["periods", "measures", "items"]
    headings: Column  # a row for each of those
    series: tuple[Series, ...]
    kept: tuple[str, ...] = ()  # the columns that hold for a whole row, and are repeated
    year: str | None = None  # a kept column that gives bare months their year
    row_names: tuple[str, ...] = ()  # where each row is a series of its own: a name for each
    in_one_unit: bool = False  # of measures: they can be added up


def unfold(table: Table, unfolding: Unfolding) -> Table:
    """One row for each row and heading. A row with nothing in those columns gives none."""
    width = unfolding.headings.size
    kept = [as_kept(table[name]) for name in unfolding.kept]
    if unfolding.row_names:
        names = Labels(np.arange(len(table)), pa.array(unfolding.row_names, pa.string()))
        kept.append(Column.of_labels(ROW_NAME, names))
    sources = [
        [table[name] if name else None for name in each.columns] for each in unfolding.series
    ]
    has_content = np.zeros(len(table), bool)
    for column in (*kept, *(each for columns in sources for each in columns if each)):
        has_content |= column.filled
    lines = np.flatnonzero(has_content).astype(np.int32)
    rows = lines.repeat(width)

    new = NewColumns(in_parallel(lambda column: column.take(rows), kept))
    headings = unfolding.headings.take(np.tile(np.arange(width, dtype=np.int16), len(lines)))
    if unfolding.year is not None:
        headings = _in_each_rows_year(headings, table[unfolding.year].take(rows))
    name = new.add(headings)
    for series, columns in zip(unfolding.series, sources, strict=True):
        column = as_one_column(table, series, columns)
        if len(lines) < len(table):
            column = column.take(np.flatnonzero(has_content.repeat(width)))
        new.add(column)

    text = _description(table, unfolding, int(is_scored(table.reasons[lines]).sum()))
    unfolded = rearranged(table, rows, new.columns, Notice("layout", text))
    if unfolding.heads == "periods":
        return replace(unfolded, period_column=name)
    if unfolding.heads == "measures":
        keys = (*table.matched_on, name) if table.matched else ()
        return replace(
            unfolded, measure_column=name, matched_on=keys, in_one_unit=unfolding.in_one_unit
        )
    return unfolded


def as_kept(column: Column) -> Column:
    return column if column.use is Use.PRICE else column.as_label()


def as_one_column(table: Table, series: Series, columns: Sequence[Column | None]) -> Column:
    """The first row's cells, then the second's, and so on."""
    present = {at: each for at, each in enumerate(columns) if each}
    values = np.full((len(table), len(columns)), np.nan)
    for at, column in present.items():
        values[:, at] = column.values

    unread, texts = _unread_cells(present, len(columns))
    units = frozenset().union(*(column.numbers.units for column in present.values()))
    doubts = (column.decimal_doubt for column in present.values())
    origins = [table.origin_of(each) if each else Origin.nowhere(len(table)) for each in columns]
    return Column(
        series.name,
        Content.of_numbers(Numbers(values.ravel(), unread, units=units), texts),
        Kind.NUMBER,
        series.use,
        decimal_doubt=next(filter(None, doubts), None),
        stated_unit=series.unit,
        origin=Origin.row_by_row(origins),
        from_forecast_side=any(column.from_forecast_side for column in present.values()),
    )


def _unread_cells(columns: dict[int, Column], width: int) -> tuple[Ints, pa.ChunkedArray | None]:
    """Where the cells that are not numbers land in the stack, and what they say."""
    places, texts = [], []
    for at, column in columns.items():
        if len(unread := column.numbers.unread) and column.cells.texts is not None:
            places.append(unread * width + at)
            texts += column.cells.texts.take(unread).cast(pa.string()).chunks
    if not places:
        return np.empty(0, np.intp), None
    landed = np.concatenate(places)
    order = np.argsort(landed)
    return landed[order], pa.chunked_array(texts).take(order)


def _in_each_rows_year(period: Column, year: Column) -> Column:
    bare = period.periods
    both = combine([year.labels, bare], period.size)
    shifts = 12 * (year.values[both.firsts] - NO_YEAR)
    shifts[~(np.abs(shifts) < 12 * 9999)] = np.nan
    months = bare.points[bare.codes[both.firsts]].astype("datetime64[M]")
    moments = (months + shifts.astype("timedelta64[M]")).astype("datetime64[s]")
    dated = Column.of_periods(period.name, Periods.of(both.codes, moments, bare.grain))
    return replace(dated, made_from=(year.name,))


def _description(table: Table, unfolding: Unfolding, lines: int) -> str:
    headings = unfolding.headings
    if unfolding.heads != "periods":
        names = listed(headings.labels.names.to_pylist())
        if unfolding.heads == "measures":
            return f"Each measure has its own pair of columns: {names}."
        return f"Each {quoted(headings.name)} has its own column: {names}."
    grain = headings.periods.grain
    noun = grain if grain and grain != "time" else "period"
    text = f"{noun.title()}s run across: {count(lines, 'row')} × {count(headings.size, noun)}."
    placed = {*unfolding.kept, *(name for each in unfolding.series for name in each.columns)}
    if letters := [each.letter for each in table.of_kind(Kind.NUMBER) if each.name not in placed]:
        columns = "Columns" if len(letters) > 1 else "Column"
        return f"{text} {columns} {listed(letters)} (totals or the like) left out."
    return text
