"""A table of any length on a sheet of its own, and on further sheets if one cannot hold it."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from openpyxl.cell import Cell
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from core.arrays import Ints
from core.export.text import lines_needed, one_line, width_of
from core.export.workbook import looks
from core.export.workbook.columns import SheetColumn
from core.export.workbook.row_xml import StreamedRows
from core.export.workbook.streamed import StreamedWorkbook
from core.formatting import count, number
from core.jobs import checkpoint
from core.problems import Problem

_HEADER_ROW = 3
FIRST_ROW = _HEADER_ROW + 1
ROWS_PER_SHEET = 1_048_576 - _HEADER_ROW
_MOST_COLUMNS = 16_384
_ONE_LINE = 17
_NOTE_WIDTH, _SPARE_WIDTH = 90, 9
_PORTRAIT_WIDTH, _LANDSCAPE_WIDTH = 115, 230
_CELL = replace(looks.RULED, wrap=False)


def add_table(
    book: StreamedWorkbook,
    name: str,
    *,
    title: str,
    note: str,
    columns: Sequence[SheetColumn],
    rows: Ints,
    sortable: bool = True,
) -> None:
    if len(columns) > _MOST_COLUMNS:
        raise Problem(
            f"The workbook would need {count(len(columns), 'column')}, more than Excel allows.",
            "Choose fewer forecasts, or save the scores as CSV.",
        )
    widths = [_width(column) for column in columns]
    parts = math.ceil(len(rows) / ROWS_PER_SHEET)
    for part in range(parts):
        sheet = looks.new_sheet(
            book,
            f"{name} {part + 1}" if part else name,
            landscape=sum(widths) > _PORTRAIT_WIDTH,
            fit=sum(widths) <= _LANDSCAPE_WIDTH,
        )
        continued = (
            f"These {count(len(rows), 'row')} are more than a sheet holds: this is sheet "
            f"{number(part + 1)} of {number(parts)}. "
        )
        _head(sheet, one_line(title, 80), continued + note if parts > 1 else note, widths)
        _header(sheet, columns, widths)
        styles = [(_style(sheet, each, False), _style(sheet, each, True)) for each in columns]
        own_rows = rows[part * ROWS_PER_SHEET : (part + 1) * ROWS_PER_SHEET]
        body = book.bodies[sheet.title] = StreamedRows(columns, styles, own_rows, FIRST_ROW)
        if sortable:
            sheet.auto_filter.ref = f"A{_HEADER_ROW}:{body.extent}"


def _width(column: SheetColumn) -> float:
    """A long heading wraps between its words."""
    heading = one_line(column.title)
    longest_word = max(map(width_of, heading.split()), default=0)
    whole = width_of(heading)
    needed = min(whole if whole <= _ONE_LINE else max(longest_word, whole / 1.7), 30)
    return max(column.width, 1.1 * needed + 4)


def _head(sheet: Worksheet, title: str, note: str, widths: list[float]) -> None:
    edges = accumulate([*widths, *[_SPARE_WIDTH] * (_NOTE_WIDTH // _SPARE_WIDTH)])
    last, width = next(each for each in enumerate(edges, 1) if each[1] >= _NOTE_WIDTH)
    for row, text, look in ((1, title, looks.SECTION), (2, note, looks.NOTE)):
        looks.put(sheet, row, 1, text, look)
        sheet.merge_cells(start_row=row, end_row=row, start_column=1, end_column=last)
        lines = lines_needed(text, width * looks.BODY.size / look.size)
        sheet.row_dimensions[row].height = look.height(lines) + 2


def _header(sheet: Worksheet, columns: Sequence[SheetColumn], widths: list[float]) -> None:
    lines = 1
    for place, (column, width) in enumerate(zip(columns, widths, strict=True), 1):
        checkpoint()
        heading = one_line(column.title)
        look = replace(column.aligned(looks.HEADER), vertical="top")
        looks.put(sheet, _HEADER_ROW, place, heading, look)
        sheet.column_dimensions[get_column_letter(place)].width = width
        lines = max(lines, lines_needed(heading, width - 2))
    # Filter buttons sit at the foot of a heading, where they would cover its last letters.
    sheet.row_dimensions[_HEADER_ROW].height = looks.HEADER.height(lines) + 12
    sheet.freeze_panes = f"A{FIRST_ROW}"
    sheet.print_title_rows, sheet.print_title_cols = f"{_HEADER_ROW}:{_HEADER_ROW}", "A:A"


def _style(sheet: Worksheet, column: SheetColumn, best: bool) -> int:
    cell = Cell(sheet, 1, 1)
    column.look(_CELL, best).apply(cell)
    return int(cell.style_id)
