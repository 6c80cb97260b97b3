"""Excel binary workbooks: the parts of an xlsx, as numbered records instead of XML.

Calamine lays out the whole rectangle in use: one stray cell at BI1048576 costs it 2 GB, and it
aborts the process where that much is not to be had.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import BinaryIO

import numpy as np

from core.arrays import Ints
from core.read import arrow_arrays, date_cells, failures, limits
from core.read.excel.cell_values import CellValues
from core.read.grid import Grid
from core.read.reader import Bands, Reader, Request
from core.read.zip_package import Package
from core.records import record

MAIN_PART = "xl/workbook.bin"
_BAND_CELLS = 20_000

_ROW, _SHARED_STRING, _FORMAT, _STYLE, _END_OF_ROWS = 0, 19, 44, 47, 146
_SETTINGS, _SHEET, _CELL_STYLES = 153, 156, 617
# Records 1 to 7 are cells. 8 to 11 are the same with a formula, 12 to 18 without a column.
_BLANK, _PACKED_NUMBER, _ERROR, _TRUTH, _NUMBER, _TEXT, _SHARED, _RICH_TEXT = *range(1, 8), 62
_FORMULAS = {8: _TEXT, 9: _NUMBER, 10: _TRUTH, 11: _ERROR}
_WITH_COLUMN = {kind: kind for kind in (*range(1, 8), _RICH_TEXT)} | _FORMULAS
_IN_NEXT_COLUMN = {kind + 11: kind for kind in range(1, 8)}
_ERRORS = {0: "#NULL!", 7: "#DIV/0!", 15: "#VALUE!", 23: "#REF!", 29: "#NAME?", 36: "#NUM!"}

_Cell = tuple[int, int, int, float | str]  # row number, column, style, value


@record
class _Workbook:
    sheet_parts: dict[str, str]
    strings_part: str | None
    style_kinds: Ints
    from_1904: bool


def reader(package: Package) -> Reader:
    relations = package.relations(MAIN_PART)
    parts: dict[str, str] = {}
    visible: dict[str, bool] = {}
    from_1904 = False
    for kind, body in _records(package, MAIN_PART):
        if kind == _SETTINGS:
            from_1904 = bool(body[0] & 1)
        elif kind == _SHEET and _integer(body, 8) >= 0:
            role, part = relations[_text(body, 8)]
            if role == "worksheet":
                name = _text(body, 12 + 2 * _integer(body, 8))
                parts[name], visible[name] = part, _integer(body, 0) == 0
    present = {role: part for role, part in relations.values() if package.has(part)}
    style_kinds = _style_kinds(package, present.get("styles"))
    workbook = _Workbook(parts, present.get("sharedStrings"), style_kinds, from_1904)
    return Reader(visible, partial(_bands, workbook))


def _style_kinds(package: Package, part: str | None) -> Ints:
    codes: dict[int, str | None] = {}
    format_ids: list[int] = []
    for kind, body in _records(package, part):
        if kind == _FORMAT:
            codes[int.from_bytes(body[:2], "little")] = _text(body, 2)
        elif kind == _CELL_STYLES:
            format_ids = []  # those so far belong to named styles
        elif kind == _STYLE:
            format_ids.append(int.from_bytes(body[2:4], "little"))
    return date_cells.style_kinds(format_ids, codes)


def _bands(workbook: _Workbook, file: BinaryIO, request: Request) -> Bands:
    band: list[_Cell] = []
    for cell in _cells(Package(file), workbook, request.sheet):
        if len(band) >= _BAND_CELLS and cell[0] != band[-1][0]:
            yield partial(_grid, band, workbook)
            band = []
        band.append(cell)
        if len(band) > _BAND_CELLS + limits.MAX_COLUMNS:  # a row without end
            raise failures.damaged()
    if band:
        yield partial(_grid, band, workbook)


def _cells(package: Package, workbook: _Workbook, sheet: str) -> Iterator[_Cell]:
    strings = [
        _text(body, 1)
        for kind, body in _records(package, workbook.strings_part)
        if kind == _SHARED_STRING
    ]
    row = column = 0
    ended = False
    for type_id, body in _records(package, workbook.sheet_parts[sheet], report=True):
        if ended:
            continue  # only for the checksum, which is known at the end
        if kind := _WITH_COLUMN.get(type_id):
            column, body = _integer(body, 0), body[4:]
        elif kind := _IN_NEXT_COLUMN.get(type_id):
            column += 1
        elif type_id == _ROW:
            row, column = _integer(body, 0) + 1, -1
        else:
            ended = type_id == _END_OF_ROWS
        if kind and kind != _BLANK:
            yield row, column, _integer(body, 0) & 0xFFFFFF, _value(kind, body, strings)
    if not ended:
        raise failures.damaged()


def _value(kind: int, body: bytes, strings: list[str]) -> float | str:
    if kind == _NUMBER:
        return float(struct.unpack_from("<d", body, 4)[0])
    if kind == _PACKED_NUMBER:  # an integer or the top of a float, perhaps in hundredths
        bits = _integer(body, 4)
        number = bits >> 2 if bits & 2 else struct.unpack("<d", struct.pack("<4xi", bits & ~3))[0]
        return number / (100 if bits & 1 else 1)
    if kind == _SHARED:
        return strings[_integer(body, 4)]
    if kind == _TRUTH:
        return "TRUE" if body[4] else "FALSE"
    if kind == _ERROR:
        return _ERRORS.get(body[4], "#N/A")
    return _text(body, 5 if kind == _RICH_TEXT else 4)


def _grid(band: list[_Cell], workbook: _Workbook) -> Grid:
    rows, columns, styles, written = zip(*band, strict=True)
    texts = {place: value for place, value in enumerate(written) if isinstance(value, str)}
    values = CellValues(len(band))
    values.numbers[:] = [np.nan if isinstance(value, str) else value for value in written]
    values.set_texts(np.array([*texts]), arrow_arrays.strings([*texts.values()]))
    values.show_dates(np.array(styles), workbook.style_kinds, workbook.from_1904)
    return values.grid(np.array(rows), np.array(columns))


def _records(
    package: Package, part: str | None, *, report: bool = False
) -> Iterator[tuple[int, bytes]]:
    rest = b""
    for block in package.blocks(part, report=report) if part else ():
        data, done = rest + block, 0
        with suppress(IndexError):  # the block ends within a record's heading
            while True:
                kind, at = _variable_integer(data, done)
                size, at = _variable_integer(data, at)
                if at + size > len(data):
                    break
                done = at + size
                yield kind, data[at:done]
        rest = data[done:]
        limits.check_row_bytes(len(rest))


def _variable_integer(data: bytes, at: int) -> tuple[int, int]:
    """Seven bits a byte. Also gives the position after it."""
    value = 0
    for shift in (0, 7, 14, 21):
        byte = data[at]
        value, at = value | (byte & 127) << shift, at + 1
        if byte < 128:
            break
    return value, at


def _integer(body: bytes, at: int) -> int:
    return int(struct.unpack_from("<i", body, at)[0])


def _text(body: bytes, at: int) -> str:
    return body[at + 4 : at + 4 + 2 * _integer(body, at)].decode("utf-16-le", "replace")
