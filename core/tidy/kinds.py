"""Give each column its kind, and settle the decimal mark from the column and its neighbours."""

from dataclasses import replace

import numpy as np

from core.jobs import in_parallel
from core.read.grid import UNCALCULATED, Cells
from core.setup import DecimalMark
from core.tidy.column import Column, Kind, spread_rows
from core.tidy.date_grammar import looks_like_date
from core.tidy.number_grammar import is_number, is_placeholder, number_shape
from core.tidy.shapes import shape_of


def typed(
    columns: list[Column], decimal: DecimalMark | None, separator: str | None
) -> list[Column]:
    columns = [_with_kind(column, decimal) for column in columns]
    # Labels go one column to a core; numbers spread each column over all cores.
    worded = [column for column in columns if column.kind in (Kind.TEXT, Kind.DATE)]
    list(in_parallel(lambda column: column.labels, worded))
    numeric = [column for column in columns if column.kind is Kind.NUMBER]
    proven = frozenset().union(*(column.numbers.proves for column in numeric))
    columns = [_confirmed_as_dates(column) for column in columns]
    if decimal is not None:
        return columns
    # Those who separate with commas do not put a comma in their decimals.
    usual = proven or (frozenset[DecimalMark](["."]) if separator == "," else frozenset())
    return [_with_decimal_mark(column, usual) for column in columns]


def _with_kind(column: Column, decimal: DecimalMark | None) -> Column:
    cells = [cell for cell in _sample(column) if isinstance(cell, float) or cell.strip()]
    texts = [cell for cell in cells if isinstance(cell, str)]
    numerals = [text for text in texts if is_number(text)]
    numbers = len(cells) - len(texts) + len(numerals) + texts.count(UNCALCULATED)
    dates = sum(not is_number(text) and looks_like_date(text) for text in texts)
    words = sum(not (is_number(text) or is_placeholder(text) or text[0] == "#") for text in texts)
    if not cells:
        kind = Kind.EMPTY
    elif dates and 2 * dates >= words and 4 * dates >= numbers:
        kind = Kind.DATE
    else:
        kind = Kind.NUMBER if numbers and numbers >= words else Kind.TEXT
    marks = [shape.proves for text in numerals if (shape := number_shape(shape_of(text)))]
    likely: DecimalMark = "," if marks.count(",") > marks.count(".") else "."
    return replace(column, kind=kind, decimal=decimal or likely)


def _sample(column: Column) -> list[float | str]:
    cells = _cells_at(column, spread_rows(column.size).tolist())
    if len(cells) < 20 and column.size > 100:  # a sparse column: look where it has something
        filled = np.flatnonzero(column.filled)
        cells = _cells_at(column, filled[spread_rows(len(filled))].tolist())
    return cells


def _cells_at(column: Column, rows: list[int]) -> list[float | str]:
    return [cell for row in rows if (cell := column.cell(row)) is not None]


def _confirmed_as_dates(column: Column) -> Column:
    """Codes such as 45-67-89 have the shape of a date, and are none."""
    if column.kind is Kind.DATE and column.periods.grain is None:
        return replace(column, kind=Kind.TEXT)
    return column


def _with_decimal_mark(column: Column, usual: frozenset[DecimalMark]) -> Column:
    if column.kind is not Kind.NUMBER or column.numbers.doubtful is None:
        return column
    marks = column.numbers.proves or usual
    if len(marks) != 1:
        return replace(column, decimal_doubt=column.numbers.doubtful)
    (mark,) = marks
    return column if mark == column.decimal else replace(column, decimal=mark, known={})


def cut(cells: Cells, rows: slice) -> Cells:
    """Without the heading, a column often turns out to be all numbers or all texts."""
    numbers = None if cells.numbers is None else cells.numbers[rows]
    texts = None if cells.texts is None else cells.texts[rows]
    return Cells(
        None if numbers is None or np.isnan(numbers).all() else numbers,
        None if texts is None or texts.null_count == len(texts) else texts,
    )
