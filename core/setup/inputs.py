"""What the user has said about how one sheet or file is read.

Places are kept in forms that still hold when next month's file has more rows.
"""

from dataclasses import replace
from functools import cached_property
from typing import Any, Literal

from core.formatting import folded
from core.records import record

DecimalMark = Literal[".", ","]
DateOrder = Literal["day-first", "month-first"]
LayoutName = Literal["plain", "across", "scenario", "pairs", "rows", "lags"]
# What tells stacked tables, or the versions of a forecast, apart.
NamesAre = Literal["snapshots", "rivals", "labels", "periods", "updates", "nothing"]
MarkKind = Literal["data", "total", "not data", "left out"]


@record
class Growth:
    """How a table that was pointed out ends, so that it can be found again when it is larger."""

    blocks: int | None = None  # of rows between blank ones; None: down to the end of the sheet
    spare_rows: int = 0  # at the end of the last block, which are no part of it
    spare_columns: int = 0  # that adjoin it on the right, likewise


@record
class Area:
    """The table's cells. Rows count from 1 and columns from 0; None is the edge of the sheet."""

    top: int
    left: int
    bottom: int | None = None
    right: int | None = None
    growth: Growth | None = None  # None: exactly these cells


@record
class Landmark:
    """A text at the top of the table. If it has moved up or down, so has the table."""

    row: int
    column: int
    text: str
    nth: int | None = None  # among the cells of its column that say the same; None: the nearest


@record
class RowKey:
    """A row, known by what its cells say rather than by its number."""

    cells: tuple[tuple[str, str], ...]  # each a column's name, and its text in this row
    nth: int = 0  # among the rows that say the same; -1 is the last


@record
class RowMark:
    kind: MarkKind
    key: RowKey | None = None
    number: int | None = None  # in the sheet, for want of a key
    was_last: bool = False  # a total that closed the table, whose label may be a sum too
    through: RowKey | None = None  # the last row, where the mark is on a long run of them
    length: int = 1  # of that run


@record
class ColumnChoice:
    name: str
    kind: Literal["number", "date", "text"] | None = None
    use: Literal["figures", "price", "label", "ignored"] | None = None
    decimal: DecimalMark | None = None
    fill_down: bool | None = None
    series: str | None = None  # where periods run across: "Actual", say, for each of its columns
    by_heading: bool = False  # "B" is then the column headed B, and never column B


@record
class Input:
    holds: Literal["both", "forecasts"] | None = None  # of the first input, None may be either
    file: str | None = None  # None: the file that is open
    sheet: str | None = None
    # Like tables are stacked below it. Any file may be a folder, or have a star in its name.
    more_files: tuple[str, ...] = ()
    more_sheets: tuple[str, ...] = ()
    like_sheets: bool | None = None  # all of the workbook's sheets that are like this one
    names_are: NamesAre | None = None
    stands_for: tuple[tuple[str, str], ...] = ()  # a table's title, and its date or its label
    skip_tables: tuple[str, ...] = ()
    shown_table: str | None = None  # the one whose cells are shown, and that the rest follow

    separator: str | None = None
    encoding: str | None = None

    area: Area | None = None
    header_row: int | None = None  # the main one, which its neighbours may join; 0: no headings
    header_rows: tuple[int, ...] | None = None  # exactly these
    landmark: Landmark | None = None  # where the rows above were counted from

    decimal: DecimalMark | None = None
    dates: DateOrder | None = None
    columns: tuple[ColumnChoice, ...] = ()

    keep_totals: bool | None = None  # None: as for the first input, or else no
    visible_rows: bool = False  # leave out those that the sheet hides
    rows: tuple[RowMark, ...] = ()

    layout: LayoutName | None = None
    scenario: str | None = None  # the column whose labels say what each value is

    @property
    def is_placed(self) -> bool:
        """Has the user said where in its sheet the table is?"""
        return (self.area, self.header_row, self.header_rows) != (None, None, None)

    @property
    def of_one_table(self) -> "Input":
        """Without what concerns only the stack, so that changing that reads nothing again."""
        return replace(self, more_files=(), stands_for=(), skip_tables=(), shown_table=None)

    @property
    def takes_like_sheets(self) -> bool | None:
        """A sheet that is named stands alone, unless the user says otherwise."""
        return False if self.like_sheets is None and self.sheet else self.like_sheets

    def skips(self, title: str) -> bool:
        return folded(title) in map(folded, self.skip_tables)

    def standing_for(self, title: str) -> str | None:
        said = {folded(name): text for name, text in self.stands_for}
        return said.get(folded(title)) or None

    def column(self, name: str, letter: str = "") -> ColumnChoice:
        """What was said of the column with this heading or, failing that, with this letter."""
        if by_name := self._by_name.get(folded(name)):
            return by_name
        by_letter = self._by_name.get(letter.lower())
        return by_letter if by_letter and not by_letter.by_heading else ColumnChoice(name)

    @cached_property
    def _by_name(self) -> dict[str, ColumnChoice]:
        return {folded(each.name): each for each in self.columns}

    def with_column(self, name: str, **choices: Any) -> "Input":
        before = self.column(name)
        after = replace(before, **choices)
        others = tuple(each for each in self.columns if each != before)
        says_nothing = after == ColumnChoice(after.name, by_heading=after.by_heading)
        return replace(self, columns=others if says_nothing else (*others, after))
