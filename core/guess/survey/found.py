"""The tables in the first rows of a book's sheets, each read as if it were the one."""

from contextlib import suppress
from functools import cached_property

from core.decision import Decision
from core.guess.area.place import guess_place
from core.guess.area.regions import Region, regions_in
from core.guess.area.top_rows import title_above
from core.guess.name_dates import dates_in_names
from core.guess.reading import guess_reading
from core.guess.stack.names import family_of
from core.guess.vocabulary import Meaning, meaning_of
from core.problems import Problem
from core.read.book import Book
from core.read.grid import Grid
from core.reading import Reading, area_pointed_at, cut_out, plain_table
from core.records import record
from core.setup import Area, Input
from core.steps import Steps
from core.table import Table, is_data

SAMPLE_ROWS = 5_000
_MOST_SEARCHED = 40  # sheets
_LONG_SERIES = 6


@record(eq=False)
class Found:
    sheet: str
    region: Region
    grid: Grid  # the sample
    reading: Reading
    table: Table
    is_hidden: bool = False
    is_one_of_a_series: bool = False  # of sheets whose names differ only in their month or day

    @property
    def is_whole(self) -> bool:
        return len(self.grid.row_numbers) < SAMPLE_ROWS

    @cached_property
    def title(self) -> str:
        left = self.reading.extent.value.columns[0]
        return title_above(self.grid, self.reading.heading_rows.value, left)

    @cached_property
    def meaning(self) -> Meaning:
        """Of its sheet's name or, where that says nothing, of its title."""
        return meaning_of(self.title, self.sheet)

    @property
    def area(self) -> Area:
        extent, numbers = self.reading.extent.value, self.table.row_numbers
        top = min(self.reading.heading_rows.value, default=extent.first_row)
        left, right = extent.columns[0], extent.columns[-1]
        bottom = int(numbers[is_data(self.table.reasons)].max(initial=extent.first_row))
        if not self.is_whole and bottom >= numbers[-1]:
            return Area(top, left, None, right)
        return area_pointed_at(self.grid, top, left, bottom, right)


class Tables:
    """Those of one book. Each sheet is sampled when it is first asked for."""

    def __init__(
        self, book: Book, separator: str | None, encoding: str | None, rows: int = SAMPLE_ROWS
    ) -> None:
        self._rows = rows
        self.book, self._separator, self._encoding = book, separator, encoding
        self._by_sheet: dict[str, list[Found]] = {}

    @cached_property
    def to_search(self) -> tuple[str, ...]:
        """Of a long series of dated sheets, the middle one stands for all."""
        passed_over = {
            sheet
            for series in self._series
            if len(series) >= _LONG_SERIES
            for sheet in series
            if sheet != series[len(series) // 2]
        }
        return tuple(each for each in self.book.sheets if each not in passed_over)[:_MOST_SEARCHED]

    @cached_property
    def _series(self) -> list[list[str]]:
        families: dict[str | None, list[str]] = {}
        for sheet in self.book.sheets:
            families.setdefault(family_of(sheet), []).append(sheet)
        return [each for family, each in families.items() if family is not None and len(each) > 1]

    @cached_property
    def _in_series(self) -> set[str]:
        dated = (zip(each, dates_in_names(each), strict=True) for each in self._series)
        return {sheet for each in dated for sheet, date in each if date and date.grain != "year"}

    def in_sheet(self, sheet: str) -> list[Found]:
        if sheet not in self._by_sheet:
            self._by_sheet[sheet] = self._search(sheet)
        return self._by_sheet[sheet]

    def _search(self, sheet: str) -> list[Found]:
        found: dict[object, Found] = {}
        with suppress(Problem):  # reading the sheet that is chosen will report it
            grid = self.book.peek(sheet, self._separator, self._encoding, self._rows)
            for region in regions_in(grid):
                with suppress(Problem):
                    place = guess_place(grid, Input(), region)
                    key = place.heading_rows.value, place.extent.value, region.has_row_names
                    if key not in found:
                        is_hidden = sheet in self.book.hidden
                        found[key] = Found(
                            sheet,
                            region,
                            grid,
                            *read_at(grid, region, Input()),
                            is_hidden,
                            sheet in self._in_series,
                        )
        return list(found.values())


@record
class Open:
    """What is left to choose from, for one input."""

    tables: Tables
    sheet: Decision[str] | None  # if the user has named it, or there is no other

    @property
    def sheets(self) -> tuple[str, ...]:
        return (self.sheet.value,) if self.sheet else self.tables.to_search

    @property
    def found(self) -> list[Found]:
        return [found for sheet in self.sheets for found in self.tables.in_sheet(sheet)]


def read_at(grid: Grid, region: Region, input: Input) -> tuple[Reading, Table]:
    steps = Steps()
    reading = guess_reading(grid, input, Input(), steps, region)
    return reading, plain_table(steps.run(cut_out, grid, reading.extent.value), reading)
