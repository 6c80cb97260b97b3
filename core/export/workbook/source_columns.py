"""The user's own columns: what says which row this is, and the values that it has."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.align import Roles, Rows
from core.arrays import Floats, Ints
from core.export.workbook.columns import SheetColumn
from core.present.sheet_rows import row_field
from core.table import BLANK, Column, Grain

_DAY_ZERO = np.datetime64("1899-12-30")
_FIRST_SOUND_DAY = np.datetime64("1900-03-01")  # Excel counts a 29 February 1900
_DATE_FORMATS: dict[Grain | None, str] = {
    "time": "d mmm yyyy hh:mm",
    "day": "d mmm yyyy",
    "week": "d mmm yyyy",
    "month": "mmm yyyy",
    "year": "yyyy",
}


def row_numbers(roles: Roles) -> SheetColumn:
    """Or, after a reshape or a match, the cells that the values came from."""
    field = row_field(roles, range(len(roles.forecasts)))
    if field.numeric:
        numbers = SheetColumn.of_numbers(field.title, field.sort_keys(), places=0)
        return replace(numbers, number_format="0")
    longest = (1 + len(roles.forecasts)) * (len(str(roles.table.row_numbers.max())) + 5)
    origins = filter(None, (each.origin for each in roles.compared))
    longest += sum(max(map(len, each.titles), default=0) for each in origins)
    return SheetColumn(
        field.title,
        min(longest + 3, 60),
        texts=lambda rows: pa.array([field.cell(row) for row in rows.tolist()], pa.string()),
        longest=longest,
    )


def descriptions(rows: Rows, also: tuple[Column, ...] = ()) -> list[SheetColumn]:
    """Labels, dates and the lag."""
    roles = rows.roles
    labels = [*filter(None, map(rows.table.find, roles.label_names())), *also]
    dates = list(filter(None, (roles.time, roles.made)))
    others = (*dates, roles.lag_column)
    return [
        *(_labels(each) for each in dict.fromkeys(labels) if each not in others),
        *map(_dates, dates),
        *([] if rows.lags is None else [_optional("Lag", rows.lags)]),
    ]


def values_as_read(column: Column) -> SheetColumn:
    """A cell that is not a number keeps its text, and a blank stays blank."""
    shown, unread = _optional(column.name, column.values, column.places), column.numbers.unread
    if column.cells.texts is None or not len(unread):
        return shown
    texts = column.cells.texts.take(unread)
    codes = np.full(column.size, len(unread))
    codes[unread] = np.arange(len(unread))
    names = pa.concat_arrays([texts.cast(pa.string()).combine_chunks(), pa.nulls(1, pa.string())])
    return _either(shown, SheetColumn.of_texts(column.name, names, codes))


def _optional(title: str, values: Floats, places: int | None = None) -> SheetColumn:
    return replace(SheetColumn.of_numbers(title, values, places=places), missing="")


def _labels(column: Column) -> SheetColumn:
    names = column.labels.names
    names = pc.if_else(pc.equal(names, BLANK), None, names)
    return SheetColumn.of_texts(column.name, names, column.labels.codes)


def _dates(column: Column) -> SheetColumn:
    """Real dates where Excel has them, so that they sort and filter."""
    periods = column.periods
    if periods.are_numbered:
        points, pattern = periods.points, "General"
    elif periods.grain in _DATE_FORMATS and (periods.points >= _FIRST_SOUND_DAY).all():
        points = (periods.points - _DAY_ZERO) / np.timedelta64(1, "D")
        pattern = _DATE_FORMATS[periods.grain]
    else:
        return _labels(column)
    lookup = np.append(points, np.nan)  # the spare last entry serves code -1

    def numbers(rows: Ints) -> Floats:
        return lookup[periods.codes[rows]]

    dates = SheetColumn(column.name, len(pattern) + 5, numbers, number_format=pattern)
    return _either(dates, _labels(column)) if periods.codes.min() < 0 else dates


def _either(numbers: SheetColumn, texts: SheetColumn) -> SheetColumn:
    width = max(numbers.width, texts.width)
    return replace(numbers, width=width, texts=texts.texts, longest=texts.longest)
