"""Excel 2003 XML spreadsheets, which portals often name .xls."""

import datetime as dt
from functools import partial
from typing import BinaryIO

from core.read import date_cells
from core.read.assemble import bands_of_rows
from core.read.grid import UNCALCULATED, Value
from core.read.markup.xml_stream import (
    ColumnStyles,
    EndOfSheet,
    SheetParser,
    attributes_of,
    from_tag,
    whole_tags,
)
from core.read.reader import Bands, Reader, Request
from core.read.text.decoding import Utf8Blocks
from core.regexes import regex

_SHEET = regex(rb"""<(?:\w+:)?Worksheet\s(?:[^>"']|"[^"]*"|'[^']*')*+>""")
_SHEET_OR_HIDDEN = regex(_SHEET.pattern + rb"|<(?:\w+:)?Visible>Sheet(?:Very)?Hidden")
_STYLE_OR_FORMAT = regex(rb"""<(?:\w+:)?(?:Style|NumberFormat)\s(?:[^>"]|"[^"]*")*+>""")
_DAY_OF_BARE_TIMES = "1899-12-31"


def reader(file: BinaryIO) -> Reader:
    visible: dict[str, bool] = {}
    duration_styles: set[str] = set()
    name = style = ""
    for xml in whole_tags(Utf8Blocks(file, None)):
        for found in () if visible else _STYLE_OR_FORMAT.findall(xml):
            given = _plain(attributes_of(found))
            style = given.get("ID", style)
            if date_cells.format_kind(given.get("Format", "")) == date_cells.DURATION:
                duration_styles.add(style)
        for found in _SHEET_OR_HIDDEN.findall(xml):
            is_sheet = found.endswith(b">")
            if is_sheet:
                name = _plain(attributes_of(found))["Name"]
            visible[name] = is_sheet
    return Reader(visible, partial(_bands, list(visible), duration_styles))


def _bands(names: list[str], duration_styles: set[str], file: BinaryIO, request: Request) -> Bands:
    xml = from_tag(Utf8Blocks(file, request.encoding), _SHEET, names.index(request.sheet))
    return bands_of_rows(_Parser(duration_styles).rows(xml))


def _plain(attributes: dict[str, str]) -> dict[str, str]:
    return {name.rpartition(":")[2]: value for name, value in attributes.items()}


class _Parser(SheetParser):
    def __init__(self, duration_styles: set[str]) -> None:
        super().__init__()
        self._duration_styles = duration_styles
        self._column_styles = ColumnStyles()
        self._row_style = self._style = ""
        self._in_comment = False
        self._row_number = self._rows_spanned = 0
        self._row: dict[int, Value] = {}
        self._column = self._next_column = 0
        self._type = ""

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        tag, given = tag.rpartition(":")[2], _plain(attributes)
        if tag == "Cell":
            self._column = int(given.get("Index", self._next_column + 1)) - 1
            self._next_column = self._column + 1 + int(given.get("MergeAcross", 0))
            self._style = given.get("StyleID", self._row_style)
            if "Formula" in given:
                self._row[self._column] = UNCALCULATED  # until its result follows
        elif tag == "Data" and not self._in_comment:
            self._type, self.text = given.get("Type", ""), []
        elif tag == "Row":
            self._row_number = int(given.get("Index", self._row_number + self._rows_spanned + 1))
            self._rows_spanned = int(given.get("Span", 0))
            self._row, self._next_column = {}, 0
            self._row_style = given.get("StyleID", "")
        elif tag == "Column":
            first = int(given["Index"]) - 1 if "Index" in given else None
            self._column_styles.add(given.get("StyleID", ""), 1 + int(given.get("Span", 0)), first)
        elif tag == "Comment":
            self._in_comment = True

    def end(self, tag: str) -> None:
        tag = tag.rpartition(":")[2]
        if tag == "Data" and self.text is not None:
            style = self._style or self._column_styles.of(self._column)
            read = _duration if style in self._duration_styles else _value
            self._row[self._column] = read(self._type, "".join(self.text))
            self.text = None
        elif tag == "Row":
            self.ready.append([(self._row_number, self._row)])
        elif tag == "Comment":
            self._in_comment = False
        elif tag == "Worksheet":
            raise EndOfSheet


def _duration(kind: str, text: str) -> Value:
    """36 hours are written as noon on 1 January 1900."""
    if kind == "DateTime":
        value: Value = date_cells.serial_of(dt.datetime.fromisoformat(text))
    else:
        value = _value(kind, text)
    return value if isinstance(value, str) else date_cells.serial_value(value, date_cells.DURATION)


def _value(kind: str, text: str) -> Value:
    if kind == "Number":
        try:
            return float(text)
        except ValueError:
            return text
    if kind == "DateTime":
        moment = date_cells.iso_text(text)
        return (
            "00:00:00"
            if moment == _DAY_OF_BARE_TIMES
            else moment.removeprefix(f"{_DAY_OF_BARE_TIMES} ")
        )
    if kind == "Boolean":
        return "TRUE" if text == "1" else "FALSE"
    return text
