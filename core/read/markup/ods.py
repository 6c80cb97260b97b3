"""OpenDocument spreadsheets. Blank rows and cells are counted, never expanded.

Calamine expands them: one stray cell at BI1048576 costs it 4 GB, and a further one is reported
as an unknown format. It also reads a formula that was never calculated as a blank.
"""

from collections.abc import Iterator
from functools import partial
from itertools import repeat
from typing import BinaryIO

from core.read import failures, limits
from core.read.assemble import bands_of_rows
from core.read.date_cells import clock_text, iso_text
from core.read.grid import UNCALCULATED, Hours, Value, is_error
from core.read.markup.ods_structure import CELL_TAGS, hidden_rows_of, structure_of
from core.read.markup.xml_stream import (
    ColumnStyles,
    EndOfSheet,
    SheetParser,
    attributes_of,
    from_tag,
    whole_tags,
)
from core.read.reader import Bands, Reader, Request
from core.read.zip_package import Package
from core.regexes import regex

_CONTENT = "content.xml"
_STYLES = "styles.xml"
_MANIFEST = "META-INF/manifest.xml"
_SHEET = regex(rb"""<table:table\s(?:[^>"']|"[^"]*"|'[^']*')*+>""")
_HIDDEN_STYLE = regex(
    rb'(<style:style\s[^>]*>)\s*<style:table-properties[^>]*table:display="false"'
)
_ELAPSED_FORMAT = regex(rb'<number:time-style\s[^>]*truncate-on-overflow="false"[^>]*>')
_FORMATTED_STYLE = regex(rb"<style:style\s[^>]*style:data-style-name=[^>]*>")
_DURATION = regex(r"(-?)P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?")
_SPACING = {"text:s": " ", "text:tab": "\t", "text:line-break": "\n"}
_LONGEST_SPACING = 1_000


def reader(package: Package) -> Reader:
    if _is_encrypted(package):
        raise failures.password()
    head = next(package.xml_blocks(_CONTENT), b"")
    if b"<office:text" in head or b"<office:presentation" in head:
        raise failures.not_a_spreadsheet("a text document or a presentation")
    hidden = {attributes_of(style)["style:name"] for style in _HIDDEN_STYLE.findall(head)}
    sheets = [
        attributes_of(tag)
        for xml in whole_tags(package.xml_blocks(_CONTENT))
        for tag in _SHEET.findall(xml)
    ]
    named = {sheet["table:name"]: sheet for sheet in sheets if "table:name" in sheet}
    visible = {name: sheet.get("table:style-name") not in hidden for name, sheet in named.items()}
    names = [sheet.get("table:name") for sheet in sheets]
    return Reader(
        visible,
        partial(_bands, names, _duration_styles(package, head)),
        lambda file, sheet: structure_of(_sheet_xml(names, file, sheet)),
        partial(_hidden_rows, names),
    )


def _duration_styles(package: Package, head: bytes) -> set[str]:
    """The cell styles whose hours run on past 24."""
    xml = head + (next(package.xml_blocks(_STYLES), b"") if package.has(_STYLES) else b"")
    formats = {attributes_of(tag)["style:name"] for tag in _ELAPSED_FORMAT.findall(xml)}
    styles = map(attributes_of, _FORMATTED_STYLE.findall(xml))
    return {style["style:name"] for style in styles if style["style:data-style-name"] in formats}


def _is_encrypted(package: Package) -> bool:
    return package.has(_MANIFEST) and any(
        tag == "encryption-data" for tag, _ in package.elements(_MANIFEST)
    )


def _bands(
    names: list[str | None], duration_styles: set[str], file: BinaryIO, request: Request
) -> Bands:
    xml = _sheet_xml(names, file, request.sheet, report=True)
    return bands_of_rows(_Parser(duration_styles).rows(xml))


def _hidden_rows(names: list[str | None], file: BinaryIO, sheet: str) -> list[int]:
    """Searching is far quicker than parsing, and most sheets hide nothing."""
    may_hide = any(b"table:visibility" in xml for xml in _sheet_xml(names, file, sheet))
    return hidden_rows_of(_sheet_xml(names, file, sheet)) if may_hide else []


def _sheet_xml(
    names: list[str | None], file: BinaryIO, sheet: str, report: bool = False
) -> Iterator[bytes]:
    return from_tag(Package(file).xml_blocks(_CONTENT, report=report), _SHEET, names.index(sheet))


class _Parser(SheetParser):
    def __init__(self, duration_styles: set[str]) -> None:
        super().__init__()
        self._duration_styles = duration_styles
        self._column_styles = ColumnStyles()
        self._cells_written = self._cells_filled = 0
        self._skipping = 0  # depth within a comment or a drawing, whose text is not the cell's
        self._row_number = 1
        self._row_repeats = 1
        self._rows_filled = 0
        self._row: dict[int, Value] = {}
        self._column = 0
        self._cell: dict[str, str] = {}
        self._lines: list[str] = []

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if self._skipping:
            self._skipping += 1
        elif tag in CELL_TAGS:
            self._cell, self._lines = attributes, []
        elif tag == "text:p":
            self.text = []
        elif tag == "table:table-row":
            self._row, self._column = {}, 0
            self._row_repeats = int(attributes.get("table:number-rows-repeated", 1))
        elif tag == "table:table-column":
            count = int(attributes.get("table:number-columns-repeated", 1))
            self._column_styles.add(attributes.get("table:default-cell-style-name", ""), count)
        elif tag in _SPACING:
            self.characters(_SPACING[tag] * min(int(attributes.get("text:c", 1)), _LONGEST_SPACING))
        elif tag == "office:annotation" or tag.startswith("draw:"):
            self._skipping = 1

    def end(self, tag: str) -> None:
        if self._skipping:
            self._skipping -= 1
        elif tag == "text:p":
            self._lines.append("".join(self.text or ()))
            self.text = None
        elif tag in CELL_TAGS:
            self._end_cell()
        elif tag == "table:table-row":
            self._end_row()
        elif tag == "table:table":
            raise EndOfSheet

    def _end_cell(self) -> None:
        first = self._column
        self._column += int(self._cell.get("table:number-columns-repeated", 1))
        value = _value(self._cell, self._lines)
        if type(value) is Hours and 0 <= value < 24:
            style = self._cell.get("table:style-name") or self._column_styles.of(first)
            value = value if style in self._duration_styles else clock_text(value * 3_600)
        if value != "":
            self._cells_written += 1
            limits.check_shape(1, self._column)
            for column in range(first, self._column):
                self._row[column] = value

    def _end_row(self) -> None:
        first = self._row_number
        self._row_number += self._row_repeats
        if self._row:
            self._rows_filled += self._row_repeats
            limits.check_shape(self._rows_filled, len(self._row))
            self._cells_filled += self._row_repeats * len(self._row)
            limits.check_spread(self._cells_filled, self._cells_written)
            self.ready.append(zip(range(first, self._row_number), repeat(self._row)))


def _value(cell: dict[str, str], lines: list[str]) -> Value:
    """Excel stores an error as the number 0, so only the text that is shown tells."""
    match cell.get("office:value-type"):
        case _ if cell.get("calcext:value-type") == "error" or (lines and is_error(lines[0])):
            return "\n".join(lines)
        case "float" | "percentage" | "currency" if "office:value" in cell:
            return float(cell["office:value"])
        case "date":
            return iso_text(cell["office:date-value"])
        case "time" if duration := _DURATION.fullmatch(cell["office:time-value"]):
            days, hours, minutes, seconds = (float(part or 0) for part in duration.groups()[1:])
            total = ((days * 24 + hours) * 60 + minutes) * 60 + seconds
            return Hours((-total if duration[1] else total) / 3_600)
        case "boolean":
            return cell["office:boolean-value"].upper()
        case None if "table:formula" in cell and not lines:
            return UNCALCULATED
        case _:
            return cell.get("office:string-value") or "\n".join(lines)
