"""What a workbook says about the first rows of a sheet, beyond their values."""

from collections.abc import Mapping
from dataclasses import field
from typing import NamedTuple

from core.records import record

MOST_ROWS = 2_000  # of a sheet, for which this is gathered


class Cell(NamedTuple):
    row: int  # from 1
    column: int  # from 0


class Block(NamedTuple):
    """A rectangle of cells, with its edges."""

    top: int
    left: int
    bottom: int
    right: int


class WrittenFormula(NamedTuple):
    """In A1 style. One that was filled down or across is stored once, for its first cell."""

    text: str
    rows_moved: int = 0
    columns_moved: int = 0


@record(eq=False)
class Structure:
    formulas: Mapping[Cell, WrittenFormula] = field(default_factory=dict)
    merged: tuple[Block, ...] = ()
    tables: tuple[Block, ...] = ()  # Excel's own, with their headings
    indents: Mapping[int, int] = field(default_factory=dict)  # by row: of its first indented text
    outline_levels: Mapping[int, int] = field(default_factory=dict)  # by row


NO_STRUCTURE = Structure()
