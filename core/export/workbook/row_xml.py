"""The rows of a long table as sheet XML, built a column at a time.

openpyxl makes an object of every cell, spools them through a temporary file, and cannot store a
formula's result. So it writes all of a long sheet but these rows.
"""

from collections.abc import Iterator, Sequence
from string import Formatter
from xml.sax.saxutils import escape

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from openpyxl.utils import get_column_letter

from core.arrays import Ints
from core.export.joining import Pieces, end_to_end, joined
from core.export.text import xml_texts
from core.export.workbook.columns import CellFormula, SheetColumn
from core.jobs import in_parallel
from core.records import record

_BATCH_BYTES = 8_000_000
# A cell without a reference follows the one before it. That makes a long sheet a quarter smaller.
_MOST_ROWS_WITH_REFERENCES = 100_000
_NUMBER_BYTES, _MARKUP_BYTES = 64, 110  # at most: a number's cell, and all but a cell's text


@record(eq=False)
class StreamedRows:
    columns: Sequence[SheetColumn]
    styles: Sequence[tuple[int, int]]  # each column's usual style, and that of its best cells
    rows: Ints
    first_row: int  # in the sheet

    @property
    def cells(self) -> int:
        return len(self.rows) * len(self.columns)

    @property
    def extent(self) -> str:
        return f"{get_column_letter(len(self.columns))}{self.first_row + len(self.rows) - 1}"

    @property
    def most_bytes_per_row(self) -> int:
        escaped = len("&amp;")
        return sum(
            (_MARKUP_BYTES if each.texts else _NUMBER_BYTES)
            + escaped * each.longest
            + 2 * len(each.formula.template if each.formula else "")
            for each in self.columns
        )

    def batches(self) -> Iterator[tuple[int, pa.Buffer]]:
        """Each is a count of cells, and their XML."""
        size = max(1, _BATCH_BYTES // self.most_bytes_per_row)
        best = [np.sort(np.fromiter(each.best, np.intp)) for each in self.columns]

        def batch(start: int) -> tuple[int, pa.Buffer]:
            rows = self.rows[start : start + size]
            return len(rows) * len(self.columns), self._xml(rows, self.first_row + start, best)

        return in_parallel(batch, range(0, len(self.rows), size))

    def _xml(self, rows: Ints, first_row: int, best: list[Ints]) -> pa.Buffer:
        numbers = _numerals(np.arange(first_row, first_row + len(rows)))
        pieces: Pieces = ['<row r="', numbers, '">']
        for place, column in enumerate(self.columns):
            style = _style(rows, best[place], *self.styles[place])
            if len(self.rows) <= _MOST_ROWS_WITH_REFERENCES:
                pieces += [f'<c r="{get_column_letter(place + 1)}', numbers, '" s="', style]
            else:
                pieces += ['<c s="', style]
            pieces += _content(column, rows, numbers)
        return end_to_end(joined([*pieces, "</row>"]))


def _style(rows: Ints, best: Ints, usual: int, marked: int) -> str | pa.Array:
    if not len(best):
        return str(usual)
    is_best = best.take(np.searchsorted(best, rows), mode="clip") == rows
    return _numerals(np.where(is_best, marked, usual))


def _content(column: SheetColumn, rows: Ints, row_numbers: pa.Array) -> Pieces:
    """The rest of each cell, from inside its opening tag."""
    formula = _formula(column.formula, rows, row_numbers) if column.formula else []
    ways: list[Pieces] = []
    if column.numbers is not None:
        values = column.numbers(rows)
        numerals = pa.array(values + 0.0, mask=~np.isfinite(values)).cast(pa.string())
        ways.append(['">', *formula, "<v>", numerals, "</v></c>"])
        if not numerals.null_count:
            return ways[0]
    if column.texts is not None:
        texts = xml_texts(column.texts(rows).cast(pa.string()))
        ways.append(_text(texts, formula))
        if len(ways) == 1 and not texts.null_count:
            return ways[0]
    ways.append(_text(column.missing, formula) if column.missing else ['">', *formula, "</c>"])
    return [pc.coalesce(*map(joined, ways))]


def _text(text: str | pa.Array, formula: Pieces) -> Pieces:
    if formula:
        return ['" t="str">', *formula, "<v>", text, "</v></c>"]
    return ['" t="inlineStr"><is><t xml:space="preserve">', text, "</t></is></c>"]


def _formula(formula: CellFormula, rows: Ints, row_numbers: pa.Array) -> Pieces:
    pieces: Pieces = ["<f>"]
    for fixed, name, _, _ in Formatter().parse(escape(formula.template)):
        pieces.append(fixed)
        if name:
            pieces.append(row_numbers if name == "row" else _numerals(formula.numbers[name][rows]))
    return [*pieces, "</f>"]


def _numerals(numbers: Ints) -> pa.Array:
    return pa.array(numbers).cast(pa.string())
