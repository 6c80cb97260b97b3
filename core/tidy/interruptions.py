"""Headings that turn up among the data: repeated on each page, or starting another table."""

import numpy as np

from core.arrays import Ints
from core.notices import Reason
from core.tidy import purposes
from core.tidy.column import Column
from core.tidy.table import Reasons

_MOST_CHECKED = 50_000


def find_interruptions(columns: list[Column], row_numbers: Ints) -> Reasons:
    reasons = np.zeros(len(row_numbers), np.int8)
    amounts = [column for column in columns if purposes.is_quantity(column)][:4]
    if not amounts:
        return reasons
    rows, worded = np.unique(
        np.concatenate([column.numbers.unread for column in amounts]), return_counts=True
    )
    for row in rows[worded >= min(2, len(amounts))][:_MOST_CHECKED].tolist():
        cells = [column.cell(row) for column in amounts]
        words = {
            column: " ".join(cell.split())
            for column, cell in zip(amounts, cells, strict=True)
            if isinstance(cell, str) and np.isnan(column.values[row]) and cell[0] != "#"
        }
        if words and all(_is_heading(text, column) for column, text in words.items()):
            reasons[row] = Reason.REPEATED_HEADER
        elif len(set(words.values())) > 1 and row and row_numbers[row] > row_numbers[row - 1] + 1:
            reasons[row:] = Reason.ANOTHER_TABLE
            break
        elif len(set(words.values())) > 1 and _follows_title(columns, row_numbers, row):
            reasons[row - 1 :] = Reason.ANOTHER_TABLE
            break
    return reasons


def _is_heading(text: str, column: Column) -> bool:
    return text.strip("()[]").casefold() in (
        each.strip("()").casefold() for each in column.headings
    )


def _follows_title(columns: list[Column], row_numbers: Ints, row: int) -> bool:
    if row < 2 or row_numbers[row - 1] == row_numbers[row - 2] + 1:
        return False
    return sum(bool(column.filled[row - 1]) for column in columns) == 1
