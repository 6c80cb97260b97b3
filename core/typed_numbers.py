"""Numbers that are typed into the window, as a workbook: what is scored is what is saved."""

from collections.abc import Sequence
from io import BytesIO

import numpy as np
import pyarrow as pa

from core import formatting
from core.export.safe_text import printable
from core.jobs import checkpoint
from core.parse import is_number, is_placeholder, read_numbers
from core.read.book import open_book
from core.read.clipboard import Copied, source_of
from core.read.grid import Cells
from core.read.source import Source
from core.setup import NONE, Area, ColumnChoice, Comparing, DecimalMark, Input, Setup

TypedRows = tuple[tuple[str, str], ...]
NAME = "Typed numbers"
TITLES = ("Actual", "Forecast")
MOST_ROWS = 10_000
# Nothing is left to a guess: 10, 20 and 30 are three rows, and no total.
SETUP = Setup(
    (
        Input(
            "both",
            area=Area(1, 0),
            header_rows=(1,),
            columns=tuple(ColumnChoice(title, use="figures") for title in TITLES),
            keep_totals=True,
            layout="plain",
        ),
    ),
    comparing=Comparing(times=1.0, signs="keep", missing=(), placeholder_zeros="keep"),
).changed(actual=TITLES[0], forecasts=TITLES[1:], time=NONE, skip_closed=False)


def users_own_choices(setup: Setup) -> Setup:
    """Those that are worth remembering for the saved file, which is read like any other."""
    rows = setup.inputs[0].rows
    return Setup(history=setup.history, formula=setup.formula, metrics=setup.metrics).changed(
        rows=rows
    )


def workbook_of(rows: TypedRows) -> bytes:
    """A cell that is no number in the user's locale stays text, even one that starts with "="."""
    from openpyxl import Workbook  # slow to import, and most users never type
    from openpyxl.styles import Font

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = NAME
    for column, title in enumerate(TITLES, start=1):
        sheet.cell(1, column, title).font = Font(bold=True)
        sheet.column_dimensions["AB"[column - 1]].width = 14
        texts = [row[column - 1] for row in rows]
        for number, (text, value) in enumerate(zip(texts, _values(texts), strict=True), start=2):
            checkpoint()
            if not np.isnan(value):
                sheet.cell(number, column, value)
            elif text:
                sheet.cell(number, column, printable(text)).data_type = "s"
    book.save(file := BytesIO())
    return file.getvalue()


def source_of_typed(rows: TypedRows) -> Source:
    return Source(NAME, content=workbook_of(rows))


def pasted_cells(copied: Copied) -> list[list[str]] | None:
    """Rows of one or two numbers. None for anything more, which is opened as a sheet instead."""
    lines = copied.text.strip("\r\n").splitlines()
    if not copied.html and all(map(_is_one_number, lines)):
        rows = [[line.strip()] for line in lines]
    else:
        rows = _cells_of(source_of(copied))
    if rows and not any(map(_is_figure_or_gap, filter(None, rows[0]))) and any(rows[0]):
        titles = tuple(each.strip().capitalize().removesuffix("s") for each in rows.pop(0))
        if len(titles) > 1 and titles != TITLES:  # which is which is then for the guesses to say
            return None
    if 0 < len(rows) <= len(TITLES) < len(rows[0]):
        rows = [list(each) for each in zip(*rows, strict=True)]
    fits = 0 < len(rows) <= MOST_ROWS and len(rows[0]) <= len(TITLES)
    columns = zip(*rows, strict=True)
    return rows if fits and all(any(map(is_number, each)) for each in columns) else None


def _is_one_number(line: str) -> bool:
    """Where the decimal mark is a point, 10,12 is two numbers."""
    is_a_pair = _mark() == "." and line.count(",") == 1 and len(line.partition(",")[2]) < 3
    return not line.strip() or (is_number(line.strip()) and "\t" not in line and not is_a_pair)


def _is_figure_or_gap(text: str) -> bool:
    return is_number(text) or is_placeholder(text)


def _cells_of(source: Source) -> list[list[str]]:
    book = open_book(source)
    grid = book.read(book.sheets[0])
    if not len(grid.row_numbers) or grid.row_numbers[-1] > MOST_ROWS + 1:
        return []
    rows = [[""] * len(grid.columns) for _ in range(grid.row_numbers[-1])]
    for place, cells in enumerate(grid.columns.values()):
        texts = cells.texts.to_pylist() if cells.texts else [None] * len(grid.row_numbers)
        for at, (number, text) in enumerate(zip(grid.row_numbers, texts, strict=True)):
            stored = np.nan if cells.numbers is None else cells.numbers[at]
            rows[number - 1][place] = text or formatting.in_full(stored)
    return rows


def _values(texts: Sequence[str]) -> list[float]:
    cells = Cells(
        None, pa.chunked_array([pa.array([printable(each) or None for each in texts], pa.string())])
    )
    return list(read_numbers(cells, _mark(), len(texts)).values.tolist()) if texts else []


def _mark() -> DecimalMark:
    return "," if formatting.decimal_mark() == "," else "."
