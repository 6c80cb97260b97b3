"""A few of a sheet's rows, cell by cell, for the rules that look for its headings."""

import math
from functools import cached_property

from core.formatting import as_name
from core.guess.vocabulary import Role, role_of
from core.parse import is_placeholder, number_form, patterns_of
from core.read.grid import UNCALCULATED, Grid
from core.read.packing import unpacked
from core.records import record
from core.regexes import regex

_LONGEST_HEADING = 80
_FEWEST_ROWS, _MOST_ROWS = 120, 400
_MOST_COLUMNS = 200
_TITLE_ROWS = 3
_MOST_CELLS = 12_000
_IN_THOUSANDS = regex(r"\(?(?:[$€£]|[A-Z]{3})?\s?['’]?000\)?")  # a unit, not a zero


@record
class Row:
    position: int  # in the grid
    number: int  # in the sheet
    texts: dict[int, str]  # every filled cell, by column

    def between(self, left: int, right: int) -> "Row":
        texts = {index: text for index, text in self.texts.items() if left <= index <= right}
        return Row(self.position, self.number, texts)

    @cached_property
    def numbers(self) -> set[int]:
        cells = zip(self.texts.items(), patterns_of(self.texts.values()), strict=True)
        return {
            index
            for (index, text), pattern in cells
            if number_form(pattern) or text == UNCALCULATED
            if "000" not in text or not _IN_THOUSANDS.fullmatch(text)
        }

    @cached_property
    def words(self) -> dict[int, str]:
        return {
            index: text
            for index, text in self.texts.items()
            if index not in self.numbers and not text.startswith("#") and not is_placeholder(text)
        }

    @cached_property
    def roles(self) -> set[Role | None]:
        short = [text for text in self.words.values() if len(text) < _LONGEST_HEADING]
        return {role_of(text) for text in short} & {Role.ACTUAL, Role.FORECAST}


def first_rows_of(grid: Grid) -> list[Row]:
    """Those in which a table's headings are looked for: fewer, the wider the sheet is."""
    width = min(max(len(grid.columns), 1), _MOST_COLUMNS)
    return rows_between(grid, 0, min(max(_MOST_CELLS // width, _FEWEST_ROWS), _MOST_ROWS), width)


def title_above(grid: Grid, heading_rows: tuple[int, ...], left: int = 0) -> str:
    """The nearest text just above the headings, from this column on."""
    top = grid.position_of(min(heading_rows, default=0))
    above = rows_between(grid, max(top - _TITLE_ROWS, 0), top, _MOST_COLUMNS)
    for row in reversed(above):
        if places := [index for index in row.words if left - 1 <= index <= left + _TITLE_ROWS]:
            return row.words[min(places)]
    return ""


def rows_between(grid: Grid, start: int, stop: int, most_columns: int) -> list[Row]:
    stop = min(stop, len(grid.row_numbers))
    rows = [Row(at, int(grid.row_numbers[at]), {}) for at in range(start, stop)]
    for index, whole in list(grid.columns.items())[:most_columns]:
        cells = unpacked(whole.sliced(slice(start, stop)))
        if cells.texts is not None:
            for row, text in zip(rows, cells.texts.cast("string").to_pylist(), strict=False):
                if text and not text.isspace():
                    row.texts[index] = " ".join(text.split())
        if cells.numbers is not None:
            for row, value in zip(rows, cells.numbers.tolist(), strict=False):
                if not math.isnan(value):
                    row.texts[index] = as_name(value)
    return [row for row in rows if row.texts]
