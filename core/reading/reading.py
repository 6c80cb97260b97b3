"""How one sheet is read, as plain values: each part with its reason and its runners-up."""

from collections.abc import Iterable
from dataclasses import field

import numpy as np

from core.arrays import Flags, Ints
from core.decision import Decision
from core.notices import Reason
from core.parse import DateStyle
from core.reading.statement import Line
from core.records import record
from core.reshape import Layout
from core.setup import Area, DecimalMark
from core.table import Kind, Use


@record
class Extent:
    """The table without its headings. Rows that are blank in all of its columns do not count."""

    first_row: int
    last_row: int
    columns: tuple[int, ...]


@record
class BudgetBlock:
    """One of several like tables that stand side by side in a sheet."""

    heading_row: int
    left: int
    right: int


@record
class Aside:
    """Cells near the table that are not read."""

    area: Area
    code: str  # of its notice; empty if it needs none
    why: str


@record
class ColumnReading:
    index: int
    name: str
    kind: Decision[Kind]
    use: Decision[Use]
    headings: tuple[str, ...] = ()
    decimal: Decision[DecimalMark] = Decision(".")
    decimal_doubt: str | None = None  # a value that the other mark would read differently
    dates: Decision[DateStyle] | None = None
    unit: str = ""
    fill_down: Decision[bool] = Decision(False)
    are_durations: bool = False  # its cells are lengths of time, such as 1:30, and count as hours


@record(eq=False)
class RowSet:
    """Rows that are not data or, with Reason.SCORED, that are although they might not have been."""

    numbers: Ints
    fate: Decision[Reason]

    @property
    def are_data(self) -> bool:
        """Even if the user has left them out, since their labels still hold for the rows below."""
        return self.fate.value in (
            Reason.SCORED,
            Reason.LEFT_OUT_BY_YOU,
            Reason.HIDDEN_IN_THE_SHEET,
        )

    @property
    def are_totals(self) -> bool:
        """Whether or not they are left out."""
        return Reason.TOTAL_ROW in (self.fate.value, *self.fate.runners_up)


@record
class JoinedDate:
    """Two columns that make one date, such as Year and Month."""

    outer: str
    inner: str
    joiner: str  # what goes between their cells
    dates: DateStyle | None  # None for numbered fiscal periods, which are no dates
    day: str | None = None  # a third column, with the day of that month


@record
class RebuiltActual:
    """Two columns that add up to the actual, which the table itself lacks."""

    forecast: str
    residual: str


@record
class Sections:
    """Blocks of rows whose titles become one more column of labels."""

    first_rows: tuple[int, ...]
    titles: tuple[str, ...]


@record(eq=False)
class Reading:
    extent: Decision[Extent]
    columns: tuple[ColumnReading, ...]
    heading_rows: Decision[tuple[int, ...]] = Decision(())
    rows: tuple[RowSet, ...] = ()  # no row is in two of them
    joined_date: Decision[JoinedDate] | None = None
    layout: Layout = Layout()
    asides: tuple[Aside, ...] = ()
    lost_marks: int = 0  # rows that the user once marked, and this file does not have
    lines: tuple[Line, ...] = ()  # the rows that are worked out from others, in the sheet's order
    sections: Decision[Sections] | None = None
    rebuilt_actual: Decision[RebuiltActual] | None = None
    hidden_rows: Ints = field(default_factory=lambda: np.empty(0, np.intp))  # scored or not


def data_and_totals(row_numbers: Ints, rows: Iterable[RowSet]) -> tuple[Flags, Flags]:
    """Which of a table's rows are plain data, and which are totals."""
    data, totals = np.ones(len(row_numbers), bool), np.zeros(len(row_numbers), bool)
    for each in rows:
        positions = np.searchsorted(row_numbers, each.numbers)
        data[positions], totals[positions] = each.are_data and not each.are_totals, each.are_totals
    return data, totals
