"""Which part each cell of one input's table plays. Any one cell is looked up at once."""

from enum import Enum

import numpy as np
from numpy.typing import NDArray

from core.notices import Reason
from core.outcome import Outcome
from core.pointing import cell_at, input_of, is_reshaped
from core.read.structure import Block
from core.reading import Reading
from core.records import record
from core.table import BoundAt, Column, Table, Use

_HEADINGS_COMPARED = 40


class Part(Enum):
    HEADING = "heading"
    ACTUAL = "actual"
    FORECAST = "forecast"
    BOUND = "bound"
    DATE = "date"
    LABEL = "label"
    FIGURES = "figures"  # that are not scored
    TOTAL = "total"
    LEFT_OUT = "left_out"
    UNREAD = "unread"


PART_TITLES = {
    Part.HEADING: "Headings",
    Part.ACTUAL: "Actuals",
    Part.FORECAST: "Forecast",
    Part.BOUND: "Bounds",
    Part.DATE: "Dates",
    Part.LABEL: "Labels",
    Part.FIGURES: "Other figures",
    Part.TOTAL: "Totals",
    Part.LEFT_OUT: "Left out",
    Part.UNREAD: "Not read",
}
_OF_REASONS = {
    Reason.TOTAL_ROW: Part.TOTAL,
    Reason.REPEATED_HEADER: Part.HEADING,
    Reason.ANOTHER_TABLE: Part.UNREAD,
}


@record
class Placing:
    """What became of one cell."""

    part: Part
    reason: Reason = Reason.SCORED
    column: Column | None = None  # of the sheet's own table
    scored_as: Column | None = None  # the actual or the forecast that it went into


UNREAD = Placing(Part.UNREAD)


class TableParts:
    """Slow to make, so made on the worker. `title` names another block than the one shown."""

    def __init__(
        self, outcome: Outcome, input: int, reading: Reading, table: Table, title: str | None = None
    ) -> None:
        self._title = title
        self.outcome, self.input, self.reading, self.table = outcome, input, reading, table
        self.columns = {each.index: each for each in table.columns if each.index is not None}
        roles, extent = outcome.roles, reading.extent.value
        self.block = Block(
            min((*reading.heading_rows.value, extent.first_row)),
            extent.columns[0],
            extent.last_row,
            extent.columns[-1],
        )
        self._position_of = np.full(extent.last_row + 1, -1, np.int32)
        self._position_of[table.row_numbers] = np.arange(len(table))
        self._bounds = roles.bounds if roles else []
        # A median is a forecast before it is a bound, and the later of two prevails.
        scored = (
            [*self._bounds, *(each for each in roles.compared if each.has_point)] if roles else []
        )
        self._compared = [
            each for each in scored if input_of(each) == input and not each.borrowed_from
        ]
        self._dates = self._date_names()
        self._across = self._columns_across()
        self._row_of_periods = self._find_row_of_periods()
        self._reasons = table.reasons
        # By the sheet's column: for each row, the place in `_compared` of what it went into.
        self._went_into: dict[int, NDArray[np.int16]] = {}
        self._cell_reasons: dict[int, NDArray[np.int8]] = {}
        if roles is not None and is_reshaped(roles.table):
            self._trace_cells(roles.table.reasons if outcome.rows is None else outcome.rows.reasons)
        elif input == 0:
            self._reasons = table.reasons if outcome.rows is None else outcome.rows.reasons
            for place, column in enumerate(self._compared):
                if column.index is not None:
                    self._went_into[column.index] = np.broadcast_to(np.int16(place), len(table))
        self.column_parts = {index: self._part_of_column(index) for index in self.columns}
        self.parts_in_use = self._parts_in_use()

    def position(self, row: int) -> int:
        """In the table, of the row with this number; -1 if it has none."""
        return int(self._position_of[row]) if row < len(self._position_of) else -1

    def at(self, row: int, index: int) -> Placing:
        if (column := self.columns.get(index)) is None:
            return UNREAD
        if row in self.reading.heading_rows.value:
            is_period = row == self._row_of_periods and index in self._across
            return Placing(Part.DATE if is_period else Part.HEADING, column=column)
        if (position := self.position(row)) < 0:
            return UNREAD
        reason = Reason(self._cell_reasons.get(index, self._reasons)[position])
        place = int(self._went_into[index][position]) if index in self._went_into else -1
        scored_as = None if place < 0 else self._compared[place]
        if reason.is_from_the_reading:
            return Placing(_OF_REASONS.get(reason, Part.LEFT_OUT), reason, column, scored_as)
        part = self._own_part(column) if scored_as is None else self._part_of(scored_as)
        return Placing(part, reason, column, scored_as)

    def bound_of(self, scored: Column) -> tuple[Column, BoundAt]:
        """The forecast that it is a bound of, and which of them."""
        assert self.outcome.roles is not None
        places = [
            (each, at)
            for each in self.outcome.roles.forecasts
            if each.bounds
            for at in each.bounds.columns
        ]
        return places[self._bounds.index(scored)]

    def _part_of(self, scored: Column) -> Part:
        if scored in self._bounds:
            return Part.BOUND
        roles = self.outcome.roles
        return Part.ACTUAL if roles is not None and scored is roles.actual else Part.FORECAST

    def _own_part(self, column: Column) -> Part:
        if column.name in self._dates:
            return Part.DATE
        if column.use is Use.IGNORED:
            return Part.UNREAD
        return Part.LABEL if column.is_label else Part.FIGURES

    def _part_of_column(self, index: int) -> Part:
        """FIGURES where its rows play different parts."""
        if index not in self._went_into:
            return self._own_part(self.columns[index])
        places = np.flatnonzero(np.bincount(self._went_into[index] + 1)[1:])
        parts = {self._part_of(self._compared[place]) for place in places}
        return parts.pop() if len(parts) == 1 and not self._is_spread else Part.FIGURES

    @property
    def _is_spread(self) -> bool:
        return self.reading.layout.scenarios is not None

    def _trace_cells(self, reasons: NDArray[np.int8]) -> None:
        """A cell that serves several rows, as an actual does each lag, is scored if any is."""
        origins = [(at, each.origin) for at, each in enumerate(self._compared) if each.origin]
        is_here = {place: each.rows_in(self._title) > 0 for place, each in origins}
        used = [np.bincount(each.columns[is_here[place]]).nonzero()[0] for place, each in origins]
        indexes = np.unique(np.concatenate([np.empty(0, np.intp), *used]))
        slot_of = np.zeros(self.block.right + 1, np.intp)
        slot_of[indexes] = np.arange(len(indexes))
        went_into = np.full((len(indexes), len(self.table)), -1, np.int16)
        own_reasons = np.tile(self.table.reasons, (len(indexes), 1))
        for place, origin in origins:
            for some in (reasons != 0, reasons == 0):
                kept = np.flatnonzero(some & is_here[place])
                cells = slot_of[origin.columns[kept]], self._position_of[origin.rows[kept]]
                went_into[cells], own_reasons[cells] = place, reasons[kept]
        self._went_into = dict(zip(indexes.tolist(), went_into, strict=True))
        self._cell_reasons = dict(zip(indexes.tolist(), own_reasons, strict=True))

    def _date_names(self) -> set[str]:
        roles, match = self.outcome.roles, self.outcome.match
        names = set()
        if match is not None and (time := match.value.time) is not None:
            names = {time.forecasts if self.input else time.actuals}
        elif roles is not None and roles.time is not None:
            names = {roles.time.name, *roles.time.made_from}
        joined = (each.made_from for each in self.table.columns if each.name in names)
        return names.union(*joined)

    def _columns_across(self) -> set[int | None]:
        across = self.reading.layout.periods_across
        series = across.value.series if across else ()
        return {self.table[name].index for each in series for name in each.columns if name}

    def _find_row_of_periods(self) -> int | None:
        """Of the heading rows, the one that varies most over the columns that run across."""
        grid = self.outcome.sheets[self.input].grid
        indexes = sorted(each for each in self._across if each is not None)[:_HEADINGS_COMPARED]
        if grid is None or not indexes:
            return None
        return max(
            self.reading.heading_rows.value,
            key=lambda row: len({cell_at(grid, row, index) for index in indexes}),
            default=None,
        )

    def _parts_in_use(self) -> set[Part]:
        parts = {*self.column_parts.values(), *map(self._part_of, self._compared)}
        if self._went_into and not any(
            self._own_part(column) is Part.FIGURES
            and (index not in self._went_into or (self._went_into[index] < 0).any())
            for index, column in self.columns.items()
        ):
            parts.discard(Part.FIGURES)
        if self.reading.heading_rows.value:
            parts.add(Part.HEADING)
        if self._row_of_periods is not None:
            parts.add(Part.DATE)
        for reasons in (self._reasons, *self._cell_reasons.values()):
            for code in np.flatnonzero(np.bincount(reasons)).tolist():
                if Reason(code).is_from_the_reading:
                    parts.add(_OF_REASONS.get(Reason(code), Part.LEFT_OUT))
        return parts
