"""A sheet that reads like a page: sentences, short tables and charts, one under another."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from openpyxl.chart._chart import ChartBase
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker, TwoCellAnchor
from openpyxl.utils import get_column_letter

from core.arrays import Ints
from core.export.text import lines_needed, one_line
from core.export.workbook import looks
from core.export.workbook.columns import SheetColumn
from core.export.workbook.looks import Look
from core.export.workbook.streamed import StreamedWorkbook
from core.jobs import checkpoint
from core.present.blocks import Remarks
from core.present.listing import Listing

_LABEL_WIDTH, _FIGURE_WIDTH, _COMMENT_WIDTH = 26.0, 14.0, 44.0
_WIDEST_TEXT = 32.0
_PORTRAIT_COLUMNS = 7
_LONGEST_TEXT = 2000  # as much as a row can be made tall enough for


class PageSheet:
    def __init__(
        self,
        book: StreamedWorkbook,
        name: str,
        title: str,
        subtitle: str,
        columns: int = _PORTRAIT_COLUMNS,
    ) -> None:
        self.sheet = looks.new_sheet(book, name, landscape=columns > _PORTRAIT_COLUMNS)
        self.row = 0  # the last one written
        self._widths = (_LABEL_WIDTH, *[_FIGURE_WIDTH] * (columns - 1))
        for place, width in enumerate(self._widths, 1):
            self.sheet.column_dimensions[get_column_letter(place)].width = width
        self.paragraph(title, looks.TITLE)
        self.paragraph(subtitle, looks.NOTE)

    def paragraph(self, text: str, look: Look = looks.BODY, padding: float = 0) -> None:
        self._spanning([text], [look], padding)

    def headline(self, text: str) -> None:
        self.paragraph(text, looks.HEADLINE, padding=12)

    def section(self, title: str) -> None:
        self.paragraph(one_line(title), looks.SECTION, padding=14)

    def remarks(self, remarks: Remarks) -> None:
        if remarks.items:
            self.section(remarks.title)
        for each in remarks.items:
            self.paragraph(each.text, looks.WARNING if each.warning else looks.BODY)

    def definitions(self, title: str, pairs: Iterable[tuple[str, str]]) -> None:
        self.section(title)
        for pair in pairs:
            self._spanning(pair, [replace(looks.RULED, bold=True), looks.RULED])

    def listing(self, listing: Listing) -> None:
        """One too wide for the page goes on below, with its first column repeated.

        Comments stand to the right of the page, where their columns can be wide.
        """
        self.section(listing.title)
        first, *others = (SheetColumn.of_field(it) for it in listing.fields if not it.is_comment)
        comments = [SheetColumn.of_field(it) for it in listing.fields if it.is_comment]
        room = len(self._widths) - 1
        for start in range(0, len(others), room):
            self.row += bool(start)
            columns = [first, *others[start : start + room]]
            if comments and not start:
                columns += [SheetColumn("", 0)] * (len(self._widths) - len(columns))
                for each in comments:
                    columns.append(each)
                    self.widen(len(columns), _COMMENT_WIDTH)
                self.sheet.page_setup.orientation = "landscape"
            self.table(columns, listing.rows, listing.strong)
        if listing.caption:
            self.paragraph(listing.caption.text, looks.NOTE)

    def table(
        self, columns: Sequence[SheetColumn], rows: Ints, strong: frozenset[int] = frozenset()
    ) -> None:
        for place, column in enumerate(columns, 1):
            if column.numbers is not None:
                self.widen(place, column.width)
            elif 1 < place <= len(self._widths):
                self.widen(place, min(column.width, _WIDEST_TEXT))
        self.line(
            [one_line(each.title) for each in columns],
            [each.aligned(looks.HEADER) for each in columns],
        )
        for row, *cells in zip(rows.tolist(), *(each.cells(rows) for each in columns), strict=True):
            plain = replace(looks.RULED, bold=row in strong)
            self.line(cells, [each.look(plain, row in each.best) for each in columns])

    def widen(self, column: int, width: float) -> None:
        size = self.sheet.column_dimensions[get_column_letter(column)]
        size.width = max(size.width, width, _FIGURE_WIDTH)

    def chart(self, chart: ChartBase, height: float) -> None:
        """Puts the chart in one tall row, so that no page break cuts it and nothing is under it."""
        self.row += 2
        self.sheet.row_dimensions[self.row].height = height
        chart.anchor = TwoCellAnchor(
            _from=AnchorMarker(col=0, row=self.row - 1),
            to=AnchorMarker(col=len(self._widths) - 1, colOff=900_000, row=self.row - 1),
        )
        chart.anchor.to.rowOff = int(12_700 * (height - 2))  # EMU, from points
        self.sheet.add_chart(chart)

    def line(
        self,
        cells: Sequence[float | str],
        styles: Sequence[Look],
        widths: Sequence[float] = (),
        padding: float = 0,
    ) -> None:
        checkpoint()
        self.row += 1
        height = looks.BODY.height(1)
        for place, (value, look) in enumerate(zip(cells, styles, strict=True), 1):
            width = widths[place - 1] if widths else self._width(place)
            if isinstance(value, str):
                value = one_line(value, _LONGEST_TEXT)
                lines = lines_needed(value, (width - 2) * looks.BODY.size / look.size)
                height = max(height, look.height(lines))
            looks.put(self.sheet, self.row, place, value, look)
        self.sheet.row_dimensions[self.row].height = min(height + padding, looks.TALLEST_ROW)

    def _width(self, column: int) -> float:
        return float(self.sheet.column_dimensions[get_column_letter(column)].width)

    def _spanning(self, texts: Sequence[str], styles: Sequence[Look], padding: float = 0) -> None:
        """The last text takes the rest of the line."""
        last = len(texts) - 1
        self.line(texts, styles, [*self._widths[:last], sum(self._widths[last:])], padding)
        self.sheet.merge_cells(
            start_row=self.row,
            end_row=self.row,
            start_column=last + 1,
            end_column=len(self._widths),
        )
