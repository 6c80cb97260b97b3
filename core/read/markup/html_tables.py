"""Tables in a web page, which portals often name .xls. Each is a sheet, largest first."""

import codecs
import os
import re
from collections.abc import Iterator
from dataclasses import field
from functools import partial
from html.parser import HTMLParser
from itertools import chain
from typing import BinaryIO

from core.jobs import checkpoint
from core.problems import Problem
from core.read import failures, limits
from core.read.assemble import Row, bands_of_rows
from core.read.markup.html_values import Attributes, ExactValues
from core.read.markup.xml_stream import from_tag, small_pieces, whole_tags
from core.read.reader import Bands, Reader, Request
from core.read.text.decoding import Utf8Blocks
from core.records import changeable
from core.regexes import regex

_TABLE = regex(rb"<table[\s>]", re.IGNORECASE)
_LONGEST_TAG = 2**20
_MOST_TABLES = 100


def reader(file: BinaryIO) -> Reader:
    limits.check_bytes(file.seek(0, os.SEEK_END), limits.MAX_WHOLE_BYTES)
    # The bytes up to the next table are measure enough, and need no parsing.
    sizes = [0]
    for html in whole_tags(Utf8Blocks(file, None)):
        continued, *started = map(len, _TABLE.split(html))
        sizes[-1] += continued
        sizes += started
    del sizes[0]
    if not sizes:
        raise Problem(
            "This is a web page with no table in it.",
            "If it came from a link, you may need to sign in: download the file in your browser. "
            "If Excel saved it, save it again as an Excel workbook.",
        )
    largest = sorted(range(len(sizes)), key=lambda place: -sizes[place])[:_MOST_TABLES]
    places = {f"Table {place + 1}" if len(sizes) > 1 else "": place for place in largest}
    return Reader(dict.fromkeys(places, True), partial(_bands, places))


def _bands(places: dict[str, int], file: BinaryIO, request: Request) -> Bands:
    blocks = iter(Utf8Blocks(file, request.encoding))
    head = next(blocks)
    exact = ExactValues(_TABLE.split(head, 1)[0].decode())
    html = from_tag(chain([head], blocks), _TABLE, places[request.sheet])
    return bands_of_rows(_rows(html, exact))


def _rows(html: Iterator[bytes], exact: ExactValues) -> Iterator[Row]:
    parser = _TableParser(exact)
    for text in codecs.iterdecode(small_pieces(html), "utf-8"):
        checkpoint()
        parser.feed(text)
        if len(parser.rawdata) > _LONGEST_TAG:  # it would be searched again with every piece
            raise failures.damaged()
        yield from parser.table.take_rows()
        if parser.finished:
            return
    parser.feed("</table>")  # `close` takes quadratic time on broken tags
    parser.table.end_row()
    yield from parser.table.take_rows()


@changeable
class _Table:
    """Places cells as a browser does. A merged cell's text stands in its first cell."""

    exact: ExactValues
    rows: list[Row] = field(default_factory=list)
    row: Row | None = None
    number: int = 0
    column: int = 0
    cell: tuple[int, list[str]] | None = None
    attributes: Attributes = field(default_factory=dict)  # of that cell
    cells_written: int = 0
    cells_spanned: int = 0
    spans: dict[int, tuple[int, int]] = field(default_factory=dict)  # column: last row, width

    def start_row(self) -> Row:
        self.end_row()
        self.number += 1
        self.column = 0
        self.row = (self.number, {})
        return self.row

    def start_cell(self, attributes: Attributes) -> None:
        self.end_cell()
        self.attributes = attributes
        width, height = _span(attributes.get("colspan")), _span(attributes.get("rowspan"))
        if self.row is None:
            self.start_row()
        while (span := self.spans.get(self.column)) and span[0] >= self.number:
            self.column += span[1]
            self.cells_spanned += 1
        self.cells_written += 1
        limits.check_spread(self.cells_spanned, self.cells_written)
        if height > 1:
            self.spans[self.column] = (self.number + height - 1, width)
        self.cell = (self.column, [])
        self.column += width

    def end_cell(self) -> None:
        if self.cell and self.row:
            column, pieces = self.cell
            # Spacing in HTML is layout, not content.
            shown = " ".join("".join(pieces).split())
            self.row[1][column] = (
                self.exact.value(self.attributes, shown) if self.attributes else shown
            )
        self.cell = None

    def end_row(self) -> None:
        self.end_cell()
        if self.row:
            self.rows.append(self.row)
        self.row = None

    def take_rows(self) -> list[Row]:
        rows, self.rows = self.rows, []
        return rows


class _TableParser(HTMLParser):
    def __init__(self, exact: ExactValues) -> None:
        super().__init__()
        self.table = _Table(exact)
        self.finished = False
        self._depth = 0
        self._in_code = False

    @property
    def _inside(self) -> bool:
        """In the first table itself, not in one nested in it or after it."""
        return self._depth == 1 and not self.finished

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "table":
            self._depth += 1
        elif tag in ("script", "style"):
            self._in_code = True
        elif not self._inside:
            return
        elif tag in ("td", "th"):
            self.table.start_cell(dict(attrs))
        elif tag == "tr":
            self.table.start_row()
        elif tag in ("br", "p", "div"):
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        if tag in ("script", "style"):
            self._in_code = False
        elif tag == "table":
            if self._inside:
                self.table.end_row()
                self.finished = True
            self._depth -= 1
        elif self._inside and tag in ("td", "th"):
            self.table.end_cell()
        elif self._inside and tag == "tr":
            self.table.end_row()

    def handle_data(self, data: str) -> None:
        if self._inside and self.table.cell and not self._in_code:
            self.table.cell[1].append(data)


def _span(text: str | None) -> int:
    return max(int(text), 1) if text and text.isdecimal() else 1
