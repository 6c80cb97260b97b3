"""What a run of the pipeline came to. Only the pipeline fills it in, as far as its work gets."""

from dataclasses import replace
from itertools import chain
from pathlib import Path

from core.align import Roles, Rows
from core.decision import Decision
from core.evaluate.analysis import Analysis
from core.formatting import count, number
from core.problems import Answer, Problem, Question
from core.read.grid import Grid
from core.read.source import Source
from core.read.structure import NO_STRUCTURE, Structure
from core.reading import Body, BudgetBlock, Reading, table_as_written
from core.records import changeable
from core.reshape import Borrowing, Detailing, Lookup, Match, Naming, Unfolding
from core.setup import Input, LayoutName, Setup
from core.table import Table, marked_by_key


@changeable
class StackedTable:
    """One of an input's files or sheets."""

    source: Source
    sheet: str
    title: str
    text: str  # the title without the file's suffix
    why_not: str = ""  # it is not used
    is_optional: bool = False  # it merely lies in the folder, so nobody is asked if it will not do
    is_skipped: bool = False  # by the user
    rows: int | None = None
    stands_for: str = ""  # its date or its label
    block: BudgetBlock | None = None  # where a sheet has several
    as_read: tuple[Reading, Table] | None = None  # of a block, which is in view even if not shown

    @property
    def is_passed_over(self) -> bool:
        return bool(self.why_not) and not self.is_skipped

    def is_at(self, sheet: "Sheet") -> bool:
        return self.place == (sheet.source, sheet.name, sheet.block)

    @property
    def place(self) -> tuple[Source, str, BudgetBlock | None]:
        return self.source, self.sheet, self.block


@changeable
class Stack:
    tables: list[StackedTable]
    noun: str  # "file", "sheet", "block", or "table" for the sheets of several files
    namings: tuple[Decision[Naming], ...] = ()  # by the dates in their names, then by the words

    @property
    def used(self) -> list[StackedTable]:
        return [each for each in self.tables if not each.why_not]

    @property
    def blocks(self) -> list[StackedTable]:
        return [each for each in self.used if each.block]

    def to_show(self, found: "Sheet", title: str | None) -> StackedTable:
        """The one with this title, or else the one that was `found`, unless it is left out."""
        wanted = (each for each in self.used if each.title == title)
        own = (each for each in self.used if each.is_at(found))
        if (shown := next(chain(wanted, own, self.used), None)) is None:
            raise Question(
                f"Every {self.noun} is left out.",
                "At least one is needed.",
                "skip_tables",
                (Answer.of("Use them all", "skip_tables", ()),),
            )
        return shown


@changeable
class Sheet:
    """One input, as it was read. Of a stack, this is the table that the others follow."""

    source: Source
    choice: Decision[str]  # of the sheet
    others: tuple[str, ...]  # every sheet of its file
    grid: Grid | None = None
    reading: Reading | None = None
    body: Body | None = None
    table: Table | None = None  # before its layout is undone
    stack: Stack | None = None
    whole: Table | None = None  # laid out plainly, with the rest of its stack
    block: BudgetBlock | None = None  # of a stack of blocks, the one that is shown

    @property
    def name(self) -> str:
        return self.choice.value

    @property
    def title(self) -> str:
        """The file and the sheet, without the folder."""
        return (
            f"{self.source.name} ({self.name.strip()})"
            if len(self.others) > 1
            else self.source.name
        )

    @property
    def whole_title(self) -> str:
        if self.stack is None or len(used := self.stack.used) < 2:
            return self.title
        if self.stack.noun in ("sheet", "block"):
            return f"{self.source.name} ({count(len(used), self.stack.noun)})"
        folders = {each.source.path and each.source.path.parent for each in used}
        if len(folders) == 1 and (folder := folders.pop()):
            return f"{count(len(used), self.stack.noun)} in {folder.name}"
        return f"{used[0].title} and {number(len(used) - 1)} more"

    @property
    def as_written(self) -> Table | None:
        """The table in which the user's marks are looked for."""
        if self.body is None or self.reading is None:
            return None
        return table_as_written(self.body, self.reading.columns)


@changeable
class Outcome:
    setup: Setup
    source: Source  # the file that is open
    sheets: list[Sheet]  # by each input's place, guessed ones included
    match: Decision[Match] | None = None
    pairs: Decision[Unfolding] | None = None
    borrowing: Decision[Borrowing] | None = None  # forecasts from other tables with these actuals
    details: Sheet | None = None  # the table of item details
    detailing: Decision[Detailing] | None = None
    lookup: Lookup | None = None
    price: str | None = None  # among the details: what would put the errors in money
    details_on_offer: str | None = None  # a sheet that looks like one
    roles: Roles | None = None
    rows: Rows | None = None
    analysis: Analysis | None = None
    problem: Problem | None = None  # whatever stopped the work

    @property
    def sheet(self) -> Sheet:
        """The one with the actuals."""
        return self.sheets[0]

    @property
    def title(self) -> str:
        return " and ".join(each.whole_title for each in self.sheets)

    @property
    def structure(self) -> Structure:
        """One sheet's formulas say nothing of a stack's rows."""
        grid = self.sheet.grid
        return NO_STRUCTURE if grid is None or self.sheet.stack else grid.structure

    @property
    def paths(self) -> list[Path]:
        """The user's own files, which no export may replace."""
        sheets = [*self.sheets, *filter(None, [self.details])]
        stacked = (each for sheet in sheets if sheet.stack for each in sheet.stack.tables)
        own = (each.source for each in stacked if not (each.is_optional and each.why_not))
        sources = (self.source, *(each.source for each in sheets), *own)
        paths = [each.path for each in sources if each.path]
        if comments := self.setup.reporting.comments:
            paths.append(Path(comments))
        return list(dict.fromkeys(paths))

    def layout_of(self, place: int) -> LayoutName:
        """The one in force, by the name that would choose it."""
        reading, chosen = self.sheets[place].reading, self.setup.input(place).layout
        if reading is None or chosen is not None:
            return chosen or "plain"
        if reading.layout.has_series_in_rows:
            return "rows"
        if reading.layout.lags_across:
            return "lags"
        if reading.layout.periods_across:
            return "across"
        if reading.layout.scenarios:
            return "scenario"
        return "pairs" if reading.layout.items_across or self.pairs else "plain"

    def settled_setup(self) -> Setup:
        """With the guessed columns written in, so that next month's file cannot change them.

        The sheet, the heading row and the like stay guesses, since those do move from file to file.
        """
        inputs = (self._settled_input(*each) for each in enumerate(self.setup.inputs))
        setup, roles = replace(self.setup, inputs=tuple(inputs)), self.roles
        if roles is None or roles.actual is None or roles.missing:
            return setup
        names = {
            field: column.name
            for field in ("actual", "time", "made", "lag_column")
            if (column := getattr(roles, field))
        }
        return setup.changed(forecasts=tuple(column.name for column in roles.forecasts), **names)

    def _settled_input(self, place: int, input: Input) -> Input:
        if place == 0 and input.more_files and (own := self.source.path):
            input = replace(input, more_files=_with_file(input.more_files, own))
        table = self.sheets[place].as_written if place < len(self.sheets) else None
        if table is None:
            return input
        return replace(input, rows=tuple(marked_by_key(table, mark) for mark in input.rows))


def _with_file(files: tuple[str, ...], own: Path) -> tuple[str, ...]:
    """A list of the files beside the open one must still be whole when another is open."""
    return files if {str(own), str(own.parent)} & set(files) else (str(own), *files)
