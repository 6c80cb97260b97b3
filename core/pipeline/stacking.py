"""One input's files and sheets, each read like the one that leads, and made into one table."""

from dataclasses import replace

from core import guess
from core.decision import Decision
from core.jobs import checkpoint, in_parallel
from core.outcome import Outcome, Sheet, Stack, StackedTable
from core.pipeline.ranges import with_ranges
from core.pipeline.stack_failures import (
    check_all_can_be_used,
    naming_a_failure,
    noting_problems,
    telling_of_unused,
)
from core.pipeline.stack_files import Files, files_of, stack_of, stack_of_blocks
from core.problems import Problem
from core.read.book import Book, open_book
from core.read.source import Source
from core.reading import cut_out, plain_table
from core.reshape import (
    Layout,
    Naming,
    by_lag,
    laid_out,
    spread,
    stacked,
    with_naming,
    with_totals_left_out,
)
from core.setup import Input, Setup
from core.steps import Steps
from core.table import Table, is_data


class Stacker:
    """For the input in one place. A folder is listed once, so that its results hold together."""

    def __init__(self, place: int, opened: Source) -> None:
        self._place, self._opened = place, opened
        self._steps = Steps()
        self._of_files: dict[Source, Steps] = {}
        self._of_tables: dict[object, Steps] = {}
        self._books: dict[Source, Book] = {}
        self._region = guess.Region()  # where the lead's table is

    def files(self, setup: Setup) -> Files:
        input = setup.input(self._place)
        own = None if self._place and input.file else self._opened
        named = tuple(filter(None, (input.file if self._place else None, *input.more_files)))
        other = setup.input(1 - self._place)
        taken = (self._opened.path, other.file, *other.more_files, setup.item_details.details)
        return self._steps.run(files_of, own, named, taken, input.skip_tables)

    def stack(self, files: Files, book: Book, spot: guess.Spot, input: Input) -> Stack | None:
        """What is known before any is read. None where there is only the one table."""
        if spot.blocks and not files.are_several:
            self._books = {files.lead: book}
            return stack_of_blocks(files.lead, spot.sheet.value, spot.blocks, input)
        sheets = (spot.sheet.value, *(_sheet_named(book, each) for each in input.more_sheets))
        sheets = tuple(dict.fromkeys(spot.like or sheets))
        if len(sheets) == 1 and not files.are_several:
            return None
        kept = self._of_files = {each: self._of_files.get(each, Steps()) for each in files.sources}
        self._books, self._region = {files.lead: book}, spot.region
        failures: dict[Source, str] = {}

        def opened(source: Source) -> None:
            try:
                self._books[source] = kept[source].run(open_book, source)
            except Problem as problem:
                failures[source] = problem.headline

        others = [each for each in files.sources if each != files.lead]
        list(in_parallel(opened, others))
        found = {source: own.sheets for source, own in self._books.items()} | {files.lead: sheets}
        if to_choose_from := [each for each in others if len(found.get(each, ())) > 1]:
            text = Input(separator=input.separator, encoding=input.encoding)
            with naming_a_failure(files.title_of_lead, input):
                model = self._steps.run(guess.sample_at, book, spot, text.separator, text.encoding)

            def like_sheets(source: Source) -> tuple[str, ...]:
                own = self._books[source]
                return kept[source].run(guess.sheets_in_another, own, sheets, model, text)

            found.update(zip(to_choose_from, in_parallel(like_sheets, to_choose_from), strict=True))
        return stack_of(files, found, failures, input)

    def book(self, source: Source) -> Book:
        """Of one of the stack's files."""
        return self._books[source]

    def table(self, outcome: Outcome, lead: Table, layout: Layout) -> Table:
        """`lead` is the leading table, before its `layout` is undone."""
        sheet, setup, place = outcome.sheets[self._place], outcome.setup, self._place
        stack, input, steps = sheet.stack, setup.input(place), self._steps
        assert stack is not None
        is_apart = len(outcome.sheets) > 1
        holds = (guess.Role.FORECAST if place else guess.Role.ACTUAL) if is_apart else None
        keys = (each.place for each in stack.tables)
        self._of_tables = {key: self._of_tables.get(key, Steps()) for key in keys}
        for each in stack.tables:
            if each.is_optional and guess.is_of_the_other_side(each.text, holds):
                each.why_not = f"By its name, it holds no {'forecasts' if place else 'actuals'}."

        plain = self._read_all(sheet, lead, setup, is_apart)
        tables = self._laid_out(plain, sheet, layout, setup, is_apart)
        check_all_can_be_used(stack, input)
        used = list(tables)
        names = guess.Names(
            tuple(each.title for each in used),
            tuple(each.text for each in used),
            tuple(input.standing_for(each.title) for each in used),
            stack.noun,
            input.dates,
        )
        parts = tuple(tables.values())
        if not input.keep_totals:
            totals = steps.run(guess.guess_worked_out, parts, names.texts)
            parts = steps.run(with_totals_left_out, parts, totals, place)
        shown = next(at for at, each in enumerate(used) if each.is_at(sheet))
        stacking = steps.run(guess.guess_stacking, parts, names, shown)
        table = steps.run(stacked, parts, stacking)
        ahead = layout.lags_across.value.ahead if layout.lags_across else None
        undated = ahead if ahead and ahead.made is None else None
        actuals = outcome.sheet.whole if place else None
        whole = steps.run(guess.Stacked, table, parts, names, input, holds, actuals, undated)
        whole = steps.run(guess.with_dates_from_the_rows, whole)
        for each, date in zip(used, whole.names.dates, strict=True):
            each.rows = int(is_data(plain[each].reasons).sum())
            each.stands_for = date.name if date else ""
        table = self._named(whole, stack, used, setup)
        unused = tuple((each.title, each.why_not) for each in stack.tables if each.is_passed_over)
        return steps.run(telling_of_unused, table, unused)

    def _read_all(
        self, sheet: Sheet, lead: Table, setup: Setup, is_apart: bool
    ) -> dict[StackedTable, Table]:
        assert sheet.stack is not None

        def read(each: StackedTable) -> Table | None:
            with noting_problems(each):
                return lead if each.is_at(sheet) else self._read(each, sheet, setup, is_apart)
            return None

        wanted = [each for each in sheet.stack.tables if not each.why_not]
        tables = {}
        for done, (each, table) in enumerate(zip(wanted, in_parallel(read, wanted), strict=True)):
            checkpoint((done + 1) / len(wanted))
            if table is not None:
                tables[each] = table
        settled = self._steps.run(guess.with_one_decimal_mark, tuple(tables.values()))
        return dict(zip(tables, settled, strict=True))

    def _read(self, one: StackedTable, lead: Sheet, setup: Setup, is_apart: bool) -> Table:
        assert lead.grid is not None and lead.reading is not None
        steps, input = self._of_tables[one.place], setup.input(self._place).of_one_table
        book = self._books[one.source]
        text = Input(separator=input.separator, encoding=input.encoding)
        headings = lead.reading.heading_rows.value
        if one.block:
            grid, region = lead.grid, guess.Region.of_block(one.block)
        else:
            grid = steps.run(guess.read_like, book, one.sheet, text, lead.grid, headings)
            rows, region = steps.run(
                guess.where_to_look, grid, input, lead.grid, headings, self._region
            )
            input = replace(input, header_rows=rows)
        reading = steps.run(guess.guess_reading, grid, input, setup.precedent, steps, region)
        table = steps.run(
            plain_table, steps.run(cut_out, grid, reading.extent.value), reading, self._place
        )
        one.as_read = (reading, table) if one.block else None
        has_forecasts = self._place or not is_apart
        return with_ranges(table, setup, steps, not is_apart) if has_forecasts else table

    def _laid_out(
        self,
        plain: dict[StackedTable, Table],
        sheet: Sheet,
        layout: Layout,
        setup: Setup,
        is_apart: bool,
    ) -> dict[StackedTable, Table]:
        """Those that turn out like the lead."""
        lead = next(each for each in plain if each.is_at(sheet))

        def lay_out(one: StackedTable) -> Table | None:
            steps, own = self._of_tables[one.place], layout
            with noting_problems(one):
                if one is not lead:
                    own = guess.guess_layout_like(
                        plain[one], layout, self._place, is_apart, setup, steps
                    )
                return laid_out(
                    plain[one], own, setup.matching.duplicates, steps.within(self._place)
                )
            return None

        tables = dict(zip(plain, in_parallel(lay_out, plain), strict=True))
        if (model := tables[lead]) is None:
            raise Problem(lead.why_not)
        for each, table in tables.items():
            if table is not None:
                steps = self._of_tables[each.place]
                each.why_not = steps.run(guess.why_unlike, table, model, bool(self._place))
                if each.why_not and not guess.is_a_stranger(plain[each], plain[lead]):
                    each.is_optional = False
        return {each: table for each, table in tables.items() if table and not each.why_not}

    def _named(
        self, whole: guess.Stacked, stack: Stack, used: list[StackedTable], setup: Setup
    ) -> Table:
        """The dates in the names are added first, and then the words."""
        steps, table = self._steps, whole.table
        if dating := steps.run(guess.guess_dating, whole):
            _note(stack, used, dating)
            table = steps.within("dates").run(_with_naming, whole, dating)
            whole = steps.run(guess.Stacked.with_table, whole, table)
        if wording := steps.run(guess.guess_wording, whole, dating is not None):
            _note(stack, used, wording)
            table = steps.run(_with_naming, whole, wording)
            if wording.value.names_are == "rivals":
                rivals = steps.run(guess.rivals_in, table, wording.value)
                table = steps.run(spread, table, rivals, setup.matching.duplicates)
                # A budget beside snapshots serves each of their lags.
                if lags := steps.run(
                    guess.guess_lags_across, table, whole.input, None, True, False
                ):
                    table = steps.run(by_lag, table, lags.value)
        return table


def _with_naming(whole: guess.Stacked, naming: Decision[Naming]) -> Table:
    return with_naming(whole.table, whole.owners, naming)


def _note(stack: Stack, used: list[StackedTable], naming: Decision[Naming]) -> None:
    column = naming.value.column
    for place, each in enumerate(used):
        earlier = [each.stands_for] if stack.namings and each.stands_for else []
        each.stands_for = ", ".join([*earlier, *([column.label(place)] if column else [])])
    stack.namings += (naming,)


def _sheet_named(book: Book, name: str) -> str:
    found = guess.known_sheet(book, name)
    return found.value if found else name
