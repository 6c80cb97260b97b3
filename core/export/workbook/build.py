"""Put the workbook's sheets together, and write it."""

from typing import BinaryIO

from core.comments import Comments
from core.evaluate.analysis import Analysis
from core.export.text import one_line
from core.export.workbook.breakdowns import (
    add_comments,
    add_comparison,
    add_groups,
    add_lags,
    add_review,
)
from core.export.workbook.charts import DATA_SHEET, ChartMaker
from core.export.workbook.check import add_check
from core.export.workbook.page_sheet import PageSheet
from core.export.workbook.ranges import add_ranges
from core.export.workbook.scored_rows import add_scored_rows, has_formulas
from core.export.workbook.source_rows import add_left_out, add_rows_summed
from core.export.workbook.streamed import StreamedWorkbook
from core.export.workbook.summary import fill_summary
from core.jobs import checkpoint
from core.present.comments import Commentary

_LAYING_OUT = 0.15  # the share of the time that passes before any row is written


def write_workbook(
    analysis: Analysis, title: str, file: BinaryIO, forecast: int = 0, comments: Comments = ()
) -> None:
    """Every forecast is in the tables; the sentences describe this one."""
    book, rows = StreamedWorkbook(), analysis.rows
    book.properties.title, book.properties.creator = one_line(title), "Forecast Check"
    commentary = Commentary(analysis, comments)
    if analysis.has_point:
        _add_errors(book, commentary, title, forecast)
    if analysis.has_ranges:
        add_ranges(book, analysis, title, forecast)
    add_comments(book, commentary)
    if rows.before_summing:
        add_rows_summed(book, rows.source, analysis.setup.breakdown.level)
    if rows.source.left_out():
        add_left_out(book, rows.source)
    if DATA_SHEET in book.sheetnames:
        book.move_sheet(DATA_SHEET, len(book.sheetnames))
    book.write_to(file, lambda done: checkpoint(_LAYING_OUT + (1 - _LAYING_OUT) * done))


def _add_errors(book: StreamedWorkbook, commentary: Commentary, title: str, forecast: int) -> None:
    analysis = commentary.analysis
    summary, charts = PageSheet(book, "Summary", "Forecast Check", title), ChartMaker(book)
    fill_summary(summary, analysis, forecast, charts)
    checkpoint(_LAYING_OUT / 3)
    if analysis.groups:
        add_groups(book, commentary, analysis.groups)
    add_review(book, commentary, title, forecast, charts)
    add_comparison(book, analysis, title)
    if len(analysis.rows.scored_lags) > 1:
        add_lags(book, analysis)
    checkpoint(_LAYING_OUT * 2 / 3)
    letters = add_scored_rows(book, analysis)
    if has_formulas(analysis):
        add_check(book, analysis, letters)
