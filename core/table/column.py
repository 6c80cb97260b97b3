"""One column of a table: its content, how that is read, and what it is for."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from enum import Enum
from typing import Literal

import numpy as np
import pyarrow as pa

from core.arrays import Flags, Floats, Ints
from core.parse import DateStyle, Numbers, places_of
from core.read.grid import Cells
from core.read.letters import column_letter
from core.records import on_first_use, record
from core.setup import DecimalMark
from core.table.calendar import Calendar
from core.table.cells import take_cells, take_values, value_at
from core.table.content import SAMPLE_ROWS, Content, spread_rows
from core.table.labels import BLANK, Labels
from core.table.origin import Origin
from core.table.periods import Periods

BoundAt = float | Literal["lower", "upper"]  # a quantile, or an end of a range of unknown level
MEDIAN = 0.5


def ends_of_range(level: float) -> tuple[float, float]:
    """The quantiles between which `level` percent of the actuals should fall."""
    return round(MEDIAN - level / 200, 6), round(MEDIAN + level / 200, 6)


def mirrored(at: BoundAt) -> BoundAt:
    """The other end of the same range."""
    if isinstance(at, float):
        return round(1 - at, 6)
    return "upper" if at == "lower" else "lower"


class Kind(Enum):
    NUMBER = "number"
    DATE = "date"
    TEXT = "text"
    EMPTY = "empty"


class Use(Enum):
    """What a column is for. Which figures are the actual and the forecasts is settled later."""

    FIGURES = "figures"
    WORKED_OUT = "worked out"  # from other columns, as an error is
    PRICE = "price"  # describes an item, and is never summed
    LABEL = "label"
    PERIOD = "period"  # a label that names a stretch of time
    LAG = "lag"  # a label that says when a forecast was made, or how far ahead
    VERSION = "version"  # a label that says which plan or model a row belongs to
    REMARK = "remark"
    IGNORED = "ignored"


@record(eq=False)
class Bounds:
    """A forecast's bounds and quantiles. They go wherever its column's rows go."""

    columns: Mapping[BoundAt, "Column"]
    why: str  # they are taken for such
    has_point: bool = True  # if not, the column holds only their middle, which is never scored

    def mapped(self, change: Callable[["Column"], "Column"]) -> "Bounds":
        return replace(self, columns={at: change(each) for at, each in self.columns.items()})

    def turned_over(self) -> "Bounds":
        """For figures whose sign was reversed, which makes the lower bound the upper."""
        return replace(self, columns={mirrored(at): each for at, each in self.columns.items()})


@record(eq=False)
class Column:
    name: str
    content: Content
    kind: Kind
    use: Use
    index: int | None = None  # in the sheet; None for a column that the program made
    headings: tuple[str, ...] = ()  # one from each heading row
    decimal: DecimalMark = "."
    decimal_doubt: str | None = None  # a value that the file leaves open, such as 1.200
    dates: DateStyle | None = None
    stated_unit: str = ""  # by the heading
    origin: Origin | None = None
    made_from: tuple[str, ...] = ()  # the columns that were joined to make this one
    from_forecast_side: bool = False
    borrowed_from: str = ""  # the other table with the same actuals whose forecast this is
    is_forecast: bool = False  # whatever its name, since it was made from a column of forecasts
    bounds: Bounds | None = None
    is_detail: bool = False  # from a table of item details: it is never scored, and never says when

    @classmethod
    def of_labels(cls, name: str, labels: Labels) -> "Column":
        return cls(name, Content.of_labels(labels), Kind.TEXT, Use.LABEL)

    @classmethod
    def of_periods(cls, name: str, periods: Periods | Calendar) -> "Column":
        calendar = Calendar(periods) if isinstance(periods, Periods) else periods
        own = calendar.periods
        spellings = pa.array([*map(own.name, range(len(own))), BLANK], pa.string())
        has_blanks = own.codes.min(initial=0) < 0
        codes = np.where(own.codes < 0, len(own), own.codes) if has_blanks else own.codes
        labels = Labels(codes, spellings)
        return cls(name, Content.of_labels(labels, calendar), Kind.DATE, Use.PERIOD)

    @classmethod
    def of_values(cls, name: str, values: Floats, use: Use = Use.FIGURES) -> "Column":
        return cls(name, Content(Cells(values, None), len(values)), Kind.NUMBER, use)

    @property
    def letter(self) -> str:
        return "" if self.index is None else column_letter(self.index)

    @property
    def size(self) -> int:
        return self.content.size

    @property
    def cells(self) -> Cells:
        return self.content.cells

    @property
    def filled(self) -> Flags:
        return self.content.filled

    @property
    def numbers(self) -> Numbers:
        return self.content.numbers(self.decimal)

    @property
    def values(self) -> Floats:
        return self.numbers.values

    @property
    def labels(self) -> Labels:
        return self.content.labels

    @property
    def calendar(self) -> Calendar:
        return self.content.calendar(self.dates, self.decimal if self.kind is Kind.NUMBER else None)

    @property
    def periods(self) -> Periods:
        return self.calendar.periods

    @property
    def is_quantity(self) -> bool:
        """Numbers that measure something: not an ID, a year, a period number or a lag."""
        return self.use in (Use.FIGURES, Use.WORKED_OUT, Use.PRICE)

    @property
    def has_point(self) -> bool:
        return self.bounds is None or self.bounds.has_point

    @property
    def is_label(self) -> bool:
        """It says what a row is about."""
        return not self.is_quantity and self.use is not Use.IGNORED

    @on_first_use
    def sample(self) -> Floats:
        """Some of the values, spread over the whole column."""
        values = self.values[spread_rows(self.size)]
        values = values[~np.isnan(values)]
        return values if len(values) > 20 else self.values[~np.isnan(self.values)][:SAMPLE_ROWS]

    @on_first_use
    def places(self) -> int | None:
        """How many decimals the values are rounded to, if they are."""
        return places_of(self.sample)

    @property
    def whole_numbers(self) -> bool:
        return self.kind is Kind.NUMBER and self.places == 0

    @property
    def unit(self) -> str:
        """From the cells ("€") or else the heading ("Load [MW]")."""
        units = self.numbers.units
        return next(iter(units)) if len(units) == 1 else self.stated_unit

    def cell(self, row: int) -> float | str | None:
        """As the file has it or, for a sum, as it was worked out."""
        return value_at(self.cells, int(row))

    def label(self, row: int) -> str:
        return self.labels.name(self.labels.codes[row])

    def as_label(self) -> "Column":
        """For numbers that turn out to say what a row is, as an account's code does."""
        return replace(self, kind=Kind.TEXT, use=Use.LABEL) if self.is_quantity else self

    def with_values(self, values: Floats, unread: Ints, blamed: Ints) -> "Column":
        """With worked-out values. Each `unread` row shows the text of its `blamed` row.

        A value that changes loses its bounds, since those of a sum are not the sum of the bounds.
        """
        numbers = replace(self.numbers, values=values, unread=unread)
        texts = self.cells.texts and self.cells.texts.take(blamed)
        bounds = self.bounds
        if bounds is not None:
            kept = np.where(values == self.values, np.arange(self.size), -1)
            bounds = bounds.mapped(lambda each: each.take(kept))
        return replace(self, content=Content.of_numbers(numbers, texts), bounds=bounds)

    def in_unit(self, unit: str) -> "Column":
        """For values that have been converted, whatever their cells and their heading say."""
        numbers = replace(self.numbers, units=frozenset())
        return replace(self, content=replace(self.content, given_numbers=numbers), stated_unit=unit)

    def take(self, rows: Ints) -> "Column":
        """These rows, in this order, read as before; -1 gives a blank."""
        is_dated = self.dates is not None or self.content.given_calendar is not None
        # Worked out from fewer rows, the dates could seem to have another grain.
        calendar = self.calendar.take_or_blank(rows) if is_dated and not self.is_quantity else None
        if self.kind is Kind.NUMBER:
            cells = take_cells(self.cells, rows)
            content = Content(cells, len(rows), self._take_numbers(rows, cells), None, calendar)
        else:
            content = Content.of_labels(self.labels.take_or_blank(rows), calendar)
        origin = self.origin and self.origin.take(rows)
        bounds = self.bounds and self.bounds.mapped(lambda each: each.take(rows))
        return replace(self, content=content, origin=origin, bounds=bounds)

    def _take_numbers(self, rows: Ints, taken: Cells) -> Numbers:
        unread = self.numbers.unread
        if len(unread):
            unread = np.flatnonzero(np.isin(rows, unread, kind="table"))
        stored = taken.numbers if self.values is self.cells.numbers else None
        values = take_values(self.values, rows) if stored is None else stored
        return replace(self.numbers, values=values, unread=unread)
