"""The sheets that hold the window's own tables: groups, lags, comparison, review and comments."""

import numpy as np

from core.evaluate.analysis import Analysis
from core.evaluate.groups import Groups
from core.export.workbook.charts import ChartMaker
from core.export.workbook.columns import SheetColumn
from core.export.workbook.page_sheet import PageSheet
from core.export.workbook.streamed import StreamedWorkbook
from core.export.workbook.table_sheet import add_table
from core.present.blocks import Remarks
from core.present.charts.categories import CategoryChart
from core.present.charts.parts import Chart
from core.present.comments import Commentary
from core.present.listing import Field, Listing, listing_of
from core.present.page import Page
from core.present.pages.compare import compare_page
from core.present.pages.index import page_of, useful_pages
from core.present.score_tables import group_table, lag_table
from core.problems import Answer
from core.view import PAGE_TITLES, PageName, View

_MOST_ROWS_ON_A_PAGE = 200


def add_groups(book: StreamedWorkbook, commentary: Commentary, groups: Groups) -> None:
    analysis = commentary.analysis
    table = group_table(analysis, groups, range(len(analysis.rows.names)))
    _add_listing(book, "Groups", commentary.on_listing(table, "workbook"))


def add_comments(book: StreamedWorkbook, commentary: Commentary) -> None:
    for each in commentary.listings():
        _add_listing(book, each.title, each)


def add_lags(book: StreamedWorkbook, analysis: Analysis) -> None:
    _add_listing(book, "Lags", lag_table(analysis, range(len(analysis.rows.names))))


def add_comparison(book: StreamedWorkbook, analysis: Analysis, subtitle: str) -> None:
    compared = compare_page(analysis, 0, View())
    blocks = [block for row in compared.rows for block in row]
    if not any(isinstance(block, Listing) for block in blocks):
        return
    page = PageSheet(book, "Comparison", "Comparison", subtitle)
    page.headline(compared.headline)
    add_blocks(book, page, compared)


def add_review(
    book: StreamedWorkbook, commentary: Commentary, subtitle: str, forecast: int, charts: ChartMaker
) -> None:
    analysis = commentary.analysis
    names: tuple[PageName, ...] = ("variance", "scorecard")
    for name in (each for each in names if each in useful_pages(analysis)):
        shown = commentary.on_page(page_of(analysis, forecast, View(name)), "workbook")
        blocks = [each for row in shown.rows for each in row if each.title]
        tables = (each for each in blocks if isinstance(each, Listing))
        columns = max(sum(not it.is_comment for it in each.fields) for each in tables)
        page = PageSheet(book, PAGE_TITLES[name], PAGE_TITLES[name], subtitle, columns)
        page.headline(shown.headline)
        for block in blocks:
            if isinstance(block, Listing) and len(block.rows) > _MOST_ROWS_ON_A_PAGE:
                _add_listing(book, f"{PAGE_TITLES[name]} rows", block)
            elif isinstance(block, Listing):
                page.listing(block)
            elif isinstance(block, Chart) and block.plain and block.plain.kind == "bars":
                page.listing(_as_a_table(block.plain))
            elif isinstance(block, Chart) and block.plain and block.plain.kind == "bridge":
                charts.draw(block.plain, page)


def _as_a_table(bars: CategoryChart) -> Listing:
    values = np.fmax.reduce([each.values for each in bars.traces])
    fields = [Field.of_texts("", bars.categories), Field.of_numbers(bars.value_label, values)]
    return listing_of(bars.title, fields, len(values), bars.caption.text if bars.caption else "")


def add_blocks(book: StreamedWorkbook, page: PageSheet, shown: Page) -> None:
    """A page's remarks and tables. A table of groups gets a sheet of its own."""
    for block in (each for row in shown.rows for each in row):
        if isinstance(block, Remarks) and block.title:  # untitled ones only offer a click
            page.remarks(block)
        elif isinstance(block, Listing):
            by_group = block.action is not None and isinstance(block.action(0), Answer)
            if by_group or len(block.rows) > _MOST_ROWS_ON_A_PAGE:
                _add_listing(book, block.title.partition(",")[0][:28], block)
            else:
                page.listing(block)


def _add_listing(book: StreamedWorkbook, name: str, listing: Listing) -> None:
    columns = [SheetColumn.of_field(each) for each in listing.fields]
    note = listing.caption.text if listing.caption else ""
    add_table(book, name, title=listing.title, note=note, columns=columns, rows=listing.rows)
