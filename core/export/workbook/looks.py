"""Fonts, colours and print set-up."""

from typing import Literal

from openpyxl import Workbook
from openpyxl.cell import Cell
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from core.export.text import cell_text
from core.records import record

INK, MUTED, ACCENT, RULE = "1F2933", "5F6B7A", "1F4E79", "D9DEE5"
TALLEST_ROW = 409  # Excel's limit, in points


@record
class Look:
    size: float = 11
    bold: bool = False
    colour: str = INK
    fill: str = ""
    rule: str = ""  # the colour of a line under the cell
    align: Literal["left", "right"] = "left"
    vertical: Literal["top", "center", "bottom"] = "center"
    wrap: bool = True
    number_format: str = "General"

    def apply(self, cell: Cell) -> None:
        cell.font = Font("Calibri", sz=self.size, b=self.bold, color=self.colour, family=2)
        indent = int(self.align == "left")  # LibreOffice indents from the right unevenly
        cell.alignment = Alignment(self.align, self.vertical, wrap_text=self.wrap, indent=indent)
        cell.number_format = self.number_format
        if self.fill:
            cell.fill = PatternFill("solid", self.fill)
        if self.rule:
            cell.border = Border(bottom=Side("thin", self.rule))

    def height(self, lines: int) -> float:
        return min(1.35 * self.size * lines + 5, TALLEST_ROW)


TITLE = Look(18, bold=True, colour=ACCENT)
HEADLINE = Look(13, bold=True, fill="EAF1F8")
SECTION = Look(13, bold=True, colour=ACCENT, vertical="bottom")
BODY = Look()
WARNING = Look(fill="FFF4DB")
NOTE = Look(10, colour=MUTED, vertical="top")
HEADER = Look(bold=True, colour="FFFFFF", fill=ACCENT)
RULED = Look(rule=RULE)
BEST_FILL = "DFF2E3"


def put(sheet: Worksheet, row: int, column: int, value: float | str | None, look: Look) -> None:
    """Text is stored as text, whatever it looks like."""
    cell = sheet.cell(row, column)
    assert isinstance(cell, Cell)
    look.apply(cell)
    if isinstance(value, str):
        cell.value = cell_text(value) or None
        cell.data_type = "s"
    else:
        cell.value = value


def new_sheet(book: Workbook, name: str, landscape: bool = False, fit: bool = True) -> Worksheet:
    """With `fit`, it prints one page wide."""
    sheet: Worksheet = book.create_sheet(name)
    sheet.sheet_view.showGridLines = False
    sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=fit)
    sheet.page_setup.fitToHeight = 0
    sheet.page_setup.scale = None if fit else 70
    sheet.page_setup.orientation = "landscape" if landscape else "portrait"
    margins = sheet.page_margins
    margins.left = margins.right = margins.top = 0.55
    margins.bottom, margins.footer = 0.75, 0.35
    if (footer := sheet.oddFooter) is not None:  # an empty footer is false
        footer.left.text, footer.right.text = "Forecast Check: &A", "Page &P of &N"
    return sheet
