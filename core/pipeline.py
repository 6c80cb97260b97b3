"""From a file and a Setup to an analysis, redoing only the steps that a change touches."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from core.evaluate.analysis import Analysis
from core.jobs import checkpoint
from core.prepare.align import align, check_something_is_scored
from core.prepare.choices import Choices, choose
from core.prepare.join import JOIN_CHOICES, join
from core.prepare.layouts import lay_out, names_fit, pair_up
from core.prepare.levels import summed_to_level
from core.prepare.rows import Rows
from core.problems import Problem
from core.read.book import Book, open_book
from core.read.grid import Grid
from core.read.source import Source
from core.setup import NONE, READING, Setup
from core.tidy.build import tidy
from core.tidy.column import Kind
from core.tidy.sheets import best_sheet, companion_sheet, named_sheet, summarise
from core.tidy.table import Table

Result = TypeVar("Result")


@dataclass(frozen=True, eq=False)
class Sheet:
    """A sheet as it was read."""

    source: Source
    name: str
    others: tuple[str, ...]  # every sheet of its file
    separator: str | None = None
    encoding: str | None = None
    table: Table | None = None


@dataclass(eq=False)
class Outcome:
    """As far as the work got. Whatever stopped it is the `problem`."""

    setup: Setup
    sheet: Sheet
    forecast_sheet: Sheet | None = None
    choices: Choices | None = None
    rows: Rows | None = None
    analysis: Analysis | None = None
    problem: Problem | None = None

    @property
    def title(self) -> str:
        """The files and sheets that the results are of, without their folders."""
        sheets = filter(None, (self.sheet, self.forecast_sheet))
        return " and ".join(
            each.source.name + (f" ({each.name.strip()})" if len(each.others) > 1 else "")
            for each in sheets
        )

    @property
    def paths(self) -> list[Path]:
        """The user's own files, which no export may replace."""
        sheets = filter(None, (self.sheet, self.forecast_sheet))
        return [sheet.source.path for sheet in sheets if sheet.source.path]

    def settled_setup(self) -> Setup:
        """With the guessed columns written in, so that next month's file cannot change them.

        The sheet, the heading row and the like stay guesses, since those do move from file to file.
        """
        choices = self.choices
        if choices is None or choices.actual is None or choices.missing:
            return self.setup
        names = {
            field: column.name
            for field in ("time", "made", "lag_column")
            if (column := getattr(choices, field))
        }
        forecasts = tuple(column.name for column in choices.forecasts)
        return replace(self.setup, actual=choices.actual.name, forecasts=forecasts, **names)


class Pipeline:
    """One open file. Use it from one thread at a time."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self._latest: dict[Hashable, tuple[Hashable, Any]] = {}

    def run(self, setup: Setup) -> Outcome:
        """Raises a Problem only if the file cannot be opened at all."""
        book = self._book("actuals", self.source)
        outcome = Outcome(setup, Sheet(self.source, setup.sheet or "", book.sheets))
        try:
            self._fill_in(outcome, book)
        except Problem as problem:
            outcome.problem = problem.with_traceback(None)
        return outcome

    def first_rows(self, setup: Setup) -> Table:
        """Something to look at while a large sheet is still being read."""
        book = self._book("actuals", self.source)
        return tidy(book.peek(self._sheet_name(book, setup.sheet, "sheet")), setup)

    def _fill_in(self, outcome: Outcome, book: Book) -> None:
        setup = outcome.setup
        outcome.sheet = replace(outcome.sheet, name=self._sheet_name(book, setup.sheet, "sheet"))
        outcome.sheet, plain = self._read("actuals", book, outcome.sheet, setup.only(*READING))
        outcome.choices = choose(plain, setup)
        has_forecasts = bool(outcome.choices.forecasts)
        apart = self._forecast_sheet(book, outcome.sheet.name, setup, has_forecasts)
        outcome.forecast_sheet = apart

        shaping = setup.only("layout", "duplicates")
        value_name = "Actual" if apart else "Value"
        table = self._step("layout", lay_out, plain, shaping, value_name)
        if apart is not None:
            outcome.forecast_sheet, other = self._read_forecasts(apart, setup)
            other = self._step(
                "forecast layout", lay_out, other, shaping.without("layout"), "Forecast"
            )
            plain = table = self._step("join", join, table, other, setup.only(*JOIN_CHOICES))
        paired = self._step("pairs", pair_up, table, setup.only("layout"))
        # Columns asked for by name show which shape of the table the user has in mind.
        shapes = (paired, table, plain) if setup.layout is None else (paired,)
        table = next((each for each in shapes if names_fit(each, setup)), paired)

        outcome.choices = choose(table, setup)
        outcome.rows, outcome.analysis = self._step("analysis", _analyse, table, setup)
        if outcome.analysis is None:
            check_something_is_scored(outcome.rows)

    def _step(self, name: Hashable, work: Callable[..., Result], *inputs: Hashable) -> Result:
        """Keeps each step's latest result, and lets go of it before making the next."""
        checkpoint()
        if name not in self._latest or self._latest[name][0] != inputs:
            self._latest.pop(name, None)
            self._latest[name] = (inputs, work(*inputs))
        return self._latest[name][1]  # type: ignore[no-any-return]

    def _book(self, side: str, source: Source) -> Book:
        side = "actuals" if source == self.source else side
        return self._step((side, "book"), open_book, source)

    def _sheet_name(self, book: Book, name: str | None, field: str) -> str:
        if name is not None:
            return named_sheet(book, name, field)
        return best_sheet(self._step((field, "sheets"), summarise, book), field != "sheet")

    def _forecast_sheet(
        self, book: Book, sheet: str, setup: Setup, has_forecasts: bool
    ) -> Sheet | None:
        if setup.forecast_file:
            source = Source.of_file(Path(setup.forecast_file))
            book = self._book("forecasts", source)
            name = self._sheet_name(book, setup.forecast_sheet or None, "forecast_sheet")
            return Sheet(source, name, book.sheets)
        if setup.forecast_sheet == NONE or (setup.forecast_sheet is None and has_forecasts):
            return None
        if setup.forecast_sheet is not None:
            return Sheet(
                self.source, named_sheet(book, setup.forecast_sheet, "forecast_sheet"), book.sheets
            )
        companion = companion_sheet(self._step(("sheet", "sheets"), summarise, book), sheet)
        return None if companion is None else Sheet(self.source, companion, book.sheets)

    def _read(self, side: str, book: Book, sheet: Sheet, reading: Setup) -> tuple[Sheet, Table]:
        grid: Grid = self._step(
            (side, "cells"), book.read, sheet.name, reading.separator, reading.encoding
        )
        table = self._step((side, "table"), tidy, grid, reading)
        return replace(sheet, separator=grid.separator, encoding=grid.encoding, table=table), table

    def _read_forecasts(self, sheet: Sheet, setup: Setup) -> tuple[Sheet, Table]:
        book = self._book("forecasts", sheet.source)
        reading = Setup(
            decimal=setup.forecast_decimal,
            dates=setup.forecast_dates,
            keep_totals=setup.keep_totals,
        )
        sheet, table = self._read("forecasts", book, sheet, reading)
        # An answer about the actuals settles the same doubt here, but overrules no evidence.
        doubts = {
            "decimal": any(column.decimal_doubt for column in table.columns),
            "dates": any(column.calendar.rival for column in table.of_kind(Kind.DATE)),
        }
        answers = {name: getattr(setup, name) for name, doubt in doubts.items() if doubt}
        if any(answers.values()):
            grid = self._latest["forecasts", "cells"][1]
            table = self._step("answered", tidy, grid, replace(reading, **answers))
        return replace(sheet, table=table), table


def _analyse(table: Table, setup: Setup) -> tuple[Rows, Analysis | None]:
    rows = align(choose(table, setup), setup)
    return rows, Analysis(summed_to_level(rows)) if len(rows) else None
