"""A column's cells, and what they come to as numbers, labels or dates.

Nothing here changes once it is made. Each view is worked out on first use, from the cells and the
stated way of reading them alone, so every Column that shares the content gets the same answer.
"""

from dataclasses import field
from functools import lru_cache

import numpy as np
import pyarrow as pa

from core.arrays import Flags, Ints, freeze
from core.parse import DateStyle, Numbers, TypedDates, hours_in, read_numbers, split_dates
from core.read.grid import Cells
from core.records import on_first_use, record
from core.setup import DecimalMark
from core.table.calendar import Calendar, calendar_of_dates, calendar_of_numbers, calendar_of_texts
from core.table.cells import filled_cells
from core.table.labels import Labels, read_labels

SAMPLE_ROWS = 400


@record(eq=False)
class Content:
    cells: Cells
    size: int
    # Views that come ready-made with cells that the program itself put together.
    given_numbers: Numbers | None = None
    given_labels: Labels | None = None
    given_calendar: Calendar | None = None
    _numbers: dict[DecimalMark, Numbers] = field(default_factory=dict, init=False)
    _calendars: dict[object, Calendar] = field(default_factory=dict, init=False)

    @classmethod
    def of_labels(cls, labels: Labels, calendar: Calendar | None = None) -> "Content":
        blanks = labels.codes == labels.blank_code if labels.blank_code >= 0 else None
        codes = pa.array(labels.codes, pa.int32(), mask=blanks)
        texts = pa.DictionaryArray.from_arrays(codes, labels.names, safe=False)
        cells = Cells(None, pa.chunked_array([texts]))
        return cls(cells, len(labels.codes), given_labels=labels, given_calendar=calendar)

    @classmethod
    def of_numbers(cls, numbers: Numbers, unread_texts: pa.ChunkedArray | None = None) -> "Content":
        """`unread_texts` has what each of the unread cells says, in the order of their rows."""
        size, texts = len(numbers.values), None
        if unread_texts is not None and len(numbers.unread):
            places = np.full(size, -1, np.int32)
            places[numbers.unread] = np.arange(len(numbers.unread))
            texts = unread_texts.cast(pa.string()).take(pa.array(places, mask=places < 0))
        return cls(Cells(numbers.values, texts), size, given_numbers=numbers)

    @on_first_use
    def filled(self) -> Flags:
        filled = filled_cells(self.cells, self.size)
        freeze(filled)
        return _all_rows(self.size) if filled.all() else filled

    @on_first_use
    def labels(self) -> Labels:
        given = self.given_labels
        return read_labels(self.cells, self.size) if given is None else given

    @on_first_use
    def typed_dates(self) -> TypedDates:
        """Of each of the labels' names."""
        return split_dates(self.labels.names)

    @on_first_use
    def as_hours(self) -> "Content":
        """With lengths of time that are written as 1:30 turned into numbers."""
        hours = np.array(list(map(hours_in, self.labels.names.to_pylist())))[self.labels.codes]
        numbers = self.numbers(".")
        unread = numbers.unread[np.isnan(hours[numbers.unread])]
        values = np.where(np.isnan(hours), numbers.values, hours)
        texts = self.cells.texts and self.cells.texts.take(unread)
        return Content.of_numbers(Numbers(values, unread), texts)

    def numbers(self, mark: DecimalMark) -> Numbers:
        if self.given_numbers is not None:
            return self.given_numbers
        if mark not in self._numbers:
            # The mark matters only to a column with a cell that could be read in two ways.
            certain = (each for each in list(self._numbers.values()) if each.doubtful is None)
            self._numbers[mark] = next(certain, None) or read_numbers(self.cells, mark, self.size)
        return self._numbers[mark]

    def calendar(self, style: DateStyle | None, mark: DecimalMark | None) -> Calendar:
        """With no `style` these are no dates: numbers if there is a `mark`, or else texts."""
        if self.given_calendar is not None:
            return self.given_calendar
        if (key := (style, mark)) not in self._calendars:
            if style is not None and not style.serials:
                calendar = calendar_of_dates(self.labels, self.typed_dates, style)
            elif style is not None or mark is not None:
                values = self.numbers(mark or ".").values
                calendar = calendar_of_numbers(self.labels, values, serials=style is not None)
            else:
                calendar = calendar_of_texts(self.labels)
            self._calendars[key] = calendar
        return self._calendars[key]


@lru_cache(maxsize=1)
def _all_rows(size: int) -> Flags:
    """One array serves every column that has no blanks."""
    rows = np.ones(size, bool)
    freeze(rows)
    return rows


@lru_cache(maxsize=8)
def spread_rows(size: int) -> Ints:
    """A sample's rows: far apart, and not in step with any pattern that the rows repeat."""
    if size <= SAMPLE_ROWS:
        return np.arange(size)
    return np.unique(np.random.default_rng(0).integers(0, size, SAMPLE_ROWS))
