"""Tables in a web page, as portals export them under the name .xls. Each table is a sheet."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from html.parser import HTMLParser
from typing import BinaryIO

from core.jobs import checkpoint
from core.problems import Problem
from core.read import limits
from core.read.assemble import Row, bands_of_rows
from core.read.decoding import Utf8Blocks
from core.read.reader import Bands, Reader, Request
from core.read.xml_stream import whole_tags

_FEED_CHARACTERS = 2**16


def reader(file: BinaryIO) -> Reader:
    limits.check_bytes(file.seek(0, os.SEEK_END), limits.MAX_WHOLE_BYTES)
    # Telling tables of data from those that only lay out the page would take a full parse.
    count = sum(block.lower().count(b"<table") for block in whole_tags(Utf8Blocks(file, None)))
    if not count:
        raise Problem(
            "This is a web page with no table in it.",
            "If it came from a link, you may need to sign in: download the file in your browser. "
            "If Excel saved it, save it again as an Excel workbook.",
        )
    names = [f"Table {number + 1}" for number in range(count)] if count > 1 else [""]
    return Reader(dict.fromkeys(names, True), partial(_bands, names))


def _bands(names: list[str], file: BinaryIO, request: Request) -> Bands:
    return bands_of_rows(_rows(file, request.encoding, names.index(request.sheet)))


def _rows(file: BinaryIO, encoding: str | None, wanted: int) -> Iterator[Row]:
    parser = _TableParser(wanted)
    for block in whole_tags(Utf8Blocks(file, encoding)):
        text = block.decode()
        for start in range(0, len(text), _FEED_CHARACTERS):
            checkpoint()
            parser.feed(text[start : start + _FEED_CHARACTERS])
            yield from parser.table.take_rows()
            if parser.finished:
                return
    parser.close()
    parser.table.end_row()
    yield from parser.table.take_rows()


@dataclass
class _Table:
    """Places cells as a browser does. A merged cell's text stands in its first cell."""

    rows: list[Row] = field(default_factory=list)
    row: Row | None = None
    number: int = 0
    column: int = 0
    cell: tuple[int, list[str]] | None = None
    spans: dict[int, tuple[int, int]] = field(default_factory=dict)  # column: last row, width

    def start_row(self) -> Row:
        self.end_row()
        self.number += 1
        self.column = 0
        self.row = (self.number, {})
        return self.row

    def start_cell(self, width: int, height: int) -> None:
        self.end_cell()
        if self.row is None:
            self.start_row()
        while (span := self.spans.get(self.column)) and span[0] >= self.number:
            self.column += span[1]
        if height > 1:
            self.spans[self.column] = (self.number + height - 1, width)
        self.cell = (self.column, [])
        self.column += width

    def end_cell(self) -> None:
        if self.cell and self.row:
            column, pieces = self.cell
            # Spacing in HTML is layout, not content.
            self.row[1][column] = " ".join("".join(pieces).split())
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
    def __init__(self, wanted: int) -> None:
        super().__init__()
        self.table = _Table()
        self.finished = False
        self._wanted = wanted
        self._seen = 0
        self._open: list[int] = []
        self._inside = False  # in the wanted table itself, not in one nested in it
        self._in_code = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "table":
            self._open.append(self._seen)
            self._inside = self._seen == self._wanted
            self._seen += 1
        elif tag in ("script", "style"):
            self._in_code = True
        elif not self._inside:
            return
        elif tag in ("td", "th"):
            given = dict(attrs)
            self.table.start_cell(_span(given.get("colspan")), _span(given.get("rowspan")))
        elif tag == "tr":
            self.table.start_row()
        elif tag in ("br", "p", "div"):
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        if tag in ("script", "style"):
            self._in_code = False
        elif tag == "table" and self._open:
            if self._open.pop() == self._wanted:
                self.table.end_row()
                self.finished = True
            self._inside = self._open[-1:] == [self._wanted]
        elif self._inside and tag in ("td", "th"):
            self.table.end_cell()
        elif self._inside and tag == "tr":
            self.table.end_row()

    def handle_data(self, data: str) -> None:
        if self._inside and self.table.cell and not self._in_code:
            self.table.cell[1].append(data)


def _span(text: str | None) -> int:
    return max(int(text), 1) if text and text.isdecimal() else 1
