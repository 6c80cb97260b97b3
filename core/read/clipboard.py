"""What was copied or dragged, as a source of cells.

Plain text has each number rounded as the sheet shows it. Spreadsheet programs put the exact values
beside it, in another form.
"""

from contextlib import suppress

import numpy as np

from core.problems import Problem
from core.read.book import open_book
from core.read.markup.html_values import HAS_EXACT_VALUES
from core.read.source import Source
from core.read.text import typed_lists
from core.records import record


@record
class Copied:
    text: str
    html: str = ""
    excel_xml: bytes = b""  # Excel's "XML Spreadsheet"


def source_of(copied: Copied) -> Source:
    are_cells = "\t" in copied.text or bool(copied.excel_xml) or "<table" in copied.html.lower()
    shown = _with_tabs(copied.text) if are_cells else _typed(copied.text)
    html = copied.html if HAS_EXACT_VALUES.search(copied.html) else ""
    for markup in filter(None, (copied.excel_xml.decode(errors="replace"), html)):
        exact = Source.of_pasted(markup)
        # Rows that a filter hides must not come back with the exact values.
        with suppress(Problem):
            if _filled_rows(exact) == _filled_rows(shown):
                return exact
    return shown


def _typed(text: str) -> Source:
    if (rows := typed_lists.as_rows(text)) is not None:
        return _with_tabs("\n".join(map("\t".join, rows)))
    return _with_tabs(text) if typed_lists.is_one_column(text) else Source.of_pasted(text)


def _with_tabs(text: str) -> Source:
    return Source.of_pasted(f"sep=\t\n{text}")


def _filled_rows(source: Source) -> int:
    book = open_book(source)
    grid = book.read(book.sheets[0])
    filled = np.zeros(len(grid.row_numbers), np.bool_)
    for cells in grid.columns.values():
        if cells.numbers is not None:
            filled |= ~np.isnan(cells.numbers)
        if cells.texts is not None:
            filled |= cells.texts.is_valid().to_numpy()
    return int(filled.sum())
