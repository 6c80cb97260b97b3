"""Which columns the workbook's formulas work out from which, whatever the sheet's layout."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import field

import numpy as np

from core.arrays import Ints
from core.guess.roles.sample import Sample, Sampled
from core.parse import parse_formula
from core.read.structure import Block, Cell, Structure
from core.records import record
from core.table import Table

_FORMULAS_READ = 24  # of each column
_LARGEST_BLOCK = 40  # cells; of a larger one, only the corners are looked up
_FORECASTING_FUNCTIONS = frozenset(
    ("FORECAST", "FORECAST.LINEAR", "FORECAST.ETS", "TREND", "GROWTH")
)


@record
class Working:
    """What most of one column's formulas do."""

    # Each column that they draw on, and the latest of its rows: -1 is the one before their own.
    # None where that does not move with them, as when a line is fitted to all of the actuals.
    sources: dict[Sampled, int | None] = field(default_factory=dict)
    forecasts: bool = False  # they call one of Excel's forecasting functions
    sheets: frozenset[str] = frozenset()  # the others that they draw on


class Workings:
    def __init__(self, table: Table, sample: Sample, structure: Structure) -> None:
        self._by_column: dict[Sampled, Working] = {}
        self._values: dict[Cell, tuple[Sampled, int]] = {}
        self._cells: dict[Sampled, list[Cell]] = {}
        self._formulas = structure.formulas
        self._ancestries: dict[Sampled, dict[Sampled, int | None]] = {}
        if not structure.formulas or table.matched:
            return
        cells = self._cells = {each: _cells_of(table, sample, each) for each in sample.columns}
        for column, own in cells.items():
            self._values |= {cell: (column, row) for row, cell in enumerate(own)}
        for column, own in cells.items():
            if working := self._working(column, own, structure):
                self._by_column[column] = working

    def of(self, column: Sampled) -> Working | None:
        """None for a column that is typed in."""
        return self._by_column.get(column)

    def draws_on(self, column: Sampled, source: Sampled) -> bool:
        """Directly, or by way of other columns."""
        return source in self._ancestry(column)

    def is_recursive(self, column: Sampled) -> bool:
        """Is it worked out from another column and from its own earlier rows, as a level is?"""
        sources = self._ancestry(column)
        steps = (self.of(each) for each in (column, *sources))
        return bool(sources) and any(each and column in each.sources for each in steps)

    def is_smoothed(self, column: Sampled) -> bool:
        """Is it recursive, or worked out from a column that is?"""
        return any(map(self.is_recursive, (column, *self._ancestry(column))))

    def are_forecasts(self, column: Sampled, rows: Ints) -> bool:
        """Do most of these cells call a forecasting function?"""
        cells = (self._cells[column][row] for row in rows[:_FORMULAS_READ]) if self._cells else ()
        formulas = map(parse_formula, filter(None, map(self._formulas.get, cells)))
        calls = sum(bool(each.functions & _FORECASTING_FUNCTIONS) for each in formulas)
        return 2 * calls > min(len(rows), _FORMULAS_READ)

    def latest_row_used(self, column: Sampled, source: Sampled) -> int | None:
        return self._ancestry(column).get(source)

    def _ancestry(self, column: Sampled) -> dict[Sampled, int | None]:
        if column in self._ancestries:
            return self._ancestries[column]
        found = self._ancestries[column] = {}
        waiting: list[tuple[Sampled, int | None]] = [(column, 0)]
        for current, shift in waiting:
            working = self.of(current)
            for source, step in working.sources.items() if working else ():
                reach = None if shift is None or step is None else shift + step
                known = found.get(source)
                is_later = reach is not None and (known is None or known < reach <= 0)
                if source not in (column, current) and (source not in found or is_later):
                    found[source] = reach
                    waiting.append((source, reach))
        return found

    def _working(self, column: Sampled, cells: list[Cell], structure: Structure) -> Working | None:
        rows = column.rows[:: max(len(column.rows) // _FORMULAS_READ, 1)].tolist()
        written = {row: each for row in rows if (each := structure.formulas.get(cells[row]))}
        formulas = {row: parse_formula(each) for row, each in written.items()}
        forecasts = sum(bool(each.functions & _FORECASTING_FUNCTIONS) for each in formulas.values())
        if 2 * len(formulas) <= len(rows):
            return Working(forecasts=True) if forecasts > 1 else None
        reaches: dict[Sampled, Counter[int]] = {}
        for row, formula in formulas.items():
            latest: dict[Sampled, int] = {}
            for source, its_row in self._values_in(formula.references):
                latest[source] = max(its_row, latest.get(source, its_row))
            for source, its_row in latest.items():
                reaches.setdefault(source, Counter())[its_row - row] += 1
        sources = {
            source: _usual(steps, len(formulas))
            for source, steps in reaches.items()
            if 2 * steps.total() > len(formulas)
        }
        sheets = frozenset().union(*(each.sheets for each in formulas.values()))
        return Working(sources, 2 * forecasts > len(formulas), sheets)

    def _values_in(self, blocks: tuple[Block, ...]) -> Iterator[tuple[Sampled, int]]:
        for top, left, bottom, right in blocks:
            rows, columns = range(top, bottom + 1), range(left, right + 1)
            cells = [Cell(top, left), Cell(bottom, right)]
            if len(rows) * len(columns) <= _LARGEST_BLOCK:
                cells = [Cell(row, column) for row in rows for column in columns]
            yield from filter(None, map(self._values.get, cells))


def _cells_of(table: Table, sample: Sample, column: Sampled) -> list[Cell]:
    origin = table.origin_of(column.column)
    rows, columns = np.asarray(origin.rows)[sample.rows], origin.columns[sample.rows]
    return list(map(Cell, rows.tolist(), columns.tolist()))


def _usual(steps: Counter[int], formulas: int) -> int | None:
    ((step, times),) = steps.most_common(1)
    return step if 2 * times > formulas else None
