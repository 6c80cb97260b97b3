"""The formulas, merged cells, outline and hidden rows of an OpenDocument sheet."""

import re
from collections.abc import Iterable

from core.read import limits
from core.read.markup.xml_stream import EndOfSheet, SheetParser
from core.read.structure import MOST_ROWS, Block, Cell, Structure, WrittenFormula
from core.regexes import regex

CELL_TAGS = ("table:table-cell", "table:covered-table-cell")
_REFERENCE = regex(r"\[\$?([^\[\]]*?)\.([$\w]+)(?::[^\[\]]*?\.([$\w]+))?\]")
_LANGUAGE = regex(r"^\w*:?=")


def structure_of(xml: Iterable[bytes]) -> Structure:
    """`xml` starts at the sheet's own tag."""
    found = _Parser(MOST_ROWS).gather(xml)
    return Structure(found.formulas, tuple(found.merged), outline_levels=found.outline_levels)


def hidden_rows_of(xml: Iterable[bytes]) -> list[int]:
    return _Parser(limits.MAX_ROWS).gather(xml).hidden


class _Parser(SheetParser):
    def __init__(self, last_row: int) -> None:
        super().__init__()
        self.formulas: dict[Cell, WrittenFormula] = {}
        self.merged: list[Block] = []
        self.outline_levels: dict[int, int] = {}
        self.hidden: list[int] = []
        self._last_row = last_row
        self._row, self._next_row, self._column, self._level = 0, 1, 0, 0

    def gather(self, xml: Iterable[bytes]) -> "_Parser":
        list(self.rows(xml))
        return self

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "table:table-row-group":
            self._level += 1
        elif tag == "table:table-row":
            self._start_row(attributes)
        elif tag in CELL_TAGS and self._row <= MOST_ROWS:
            self._start_cell(attributes)

    def end(self, tag: str) -> None:
        if tag == "table:table-row-group":
            self._level -= 1
        elif tag == "table:table":
            raise EndOfSheet

    def _start_row(self, attributes: dict[str, str]) -> None:
        self._row, self._column = self._next_row, 0
        self._next_row += int(attributes.get("table:number-rows-repeated", 1))
        if self._row > self._last_row:
            raise EndOfSheet
        if self._level:
            self.outline_levels[self._row] = self._level
        if attributes.get("table:visibility", "visible") != "visible":
            self.hidden += range(self._row, min(self._next_row, self._last_row))

    def _start_cell(self, attributes: dict[str, str]) -> None:
        row, column = self._row, self._column
        self._column += int(attributes.get("table:number-columns-repeated", 1))
        if written := attributes.get("table:formula"):
            text = _REFERENCE.sub(_in_a1_style, _LANGUAGE.sub("", written)).replace(";", ",")
            self.formulas[Cell(row, column)] = WrittenFormula(text)
        height = int(attributes.get("table:number-rows-spanned", 1))
        width = int(attributes.get("table:number-columns-spanned", 1))
        if height * width > 1:
            self.merged.append(Block(row, column, row + height - 1, column + width - 1))


def _in_a1_style(reference: re.Match[str]) -> str:
    sheet, first, last = reference.groups()
    return (f"{sheet}!" if sheet else "") + first + (f":{last}" if last else "")
