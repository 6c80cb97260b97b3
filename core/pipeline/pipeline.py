"""From a file and a Setup to an analysis: guess, apply, and redo only what a change touches."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from core import guess
from core.align import Roles
from core.decision import Decision
from core.outcome import Outcome, Sheet
from core.pipeline.details import Details
from core.pipeline.matching import matched
from core.pipeline.ranges import with_measures_apart, with_ranges
from core.pipeline.scoring import Scoring
from core.pipeline.stack_failures import naming_a_failure
from core.pipeline.stack_files import Files
from core.pipeline.stacking import Stacker
from core.problems import Problem, Question
from core.read.book import Book, open_book
from core.read.source import Source
from core.reading import cut_out, plain_table
from core.reshape import laid_out, unfold, with_borrowed, with_past_as_actuals
from core.setup import Setup
from core.steps import Steps
from core.table import Table, amounts


class Pipeline:
    """One open file. Use it from one thread at a time."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self._steps = Steps()
        self._stackers = Stacker(0, source), Stacker(1, source)
        self._details = Details()
        self._scoring = Scoring(self._steps)

    def run(self, setup: Setup) -> Outcome:
        """Raises a Problem only if the file cannot be opened at all."""
        book = self._book(0, self.source)
        outcome = Outcome(
            setup,
            self.source,
            [Sheet(self.source, Decision(setup.inputs[0].sheet or ""), book.sheets)],
        )
        try:
            survey = self._read_inputs(outcome)
            table = self._with_rivals(outcome, self._reshaped(outcome), survey)
            table = self._details.after_matching(
                outcome, table, self._tables(0, self.source, setup)
            )
            self._scoring.score(outcome, table)
        except Problem as problem:
            outcome.problem = problem.with_traceback(None)
            with suppress(Problem):  # the columns can be shown, whatever is wrong with the rest
                outcome.roles = outcome.roles or self._roles_in_the_sheet(outcome)
        return outcome

    def first_rows(self, setup: Setup) -> Table:
        """Something to look at while a large sheet is still being read."""
        book, input = self._book(0, self.source), setup.inputs[0]
        sheet = (
            guess.known_sheet(book, input.sheet)
            or self._survey(setup, [self.source]).spots[0].sheet
        )
        return guess.read_at(book.peek(sheet.value), guess.Region(), input)[1]

    def _read_inputs(self, outcome: Outcome) -> guess.Survey:
        """The likeliest table is read even if it must be asked about, so that it can be shown."""
        setup, apart = outcome.setup, outcome.setup.input(1)
        is_told = bool(apart.file or apart.sheet or apart.area)
        own = self._stackers[0].files(setup)
        try:
            theirs = self._stackers[1].files(setup)
            with _asked_of_input(1), naming_a_failure(theirs.title_of_lead, apart):
                book = self._book(1, theirs.lead)
            survey = self._survey(setup, [own.lead, theirs.lead] if is_told else [own.lead])
        except Problem:
            with suppress(Problem):  # the actuals can be shown, whatever is wrong with the rest
                self._read_first(outcome, self._survey(setup, [own.lead]).spots[0], own)
            raise
        self._read_first(outcome, survey.spots[0], own)
        # The user may have pointed out a table that has both.
        roles = self._roles_in_the_sheet(outcome) if setup.inputs[0].is_placed else None
        has_both = roles and roles.forecasts
        for spot in survey.spots[1:] if is_told or not has_both else ():
            outcome.sheets.append(Sheet(theirs.lead, spot.sheet, book.sheets))
            with _asked_of_input(1):
                self._read(outcome.sheets[1], spot, theirs, 1, setup)
        if survey.question is not None:
            raise survey.question
        return survey

    def _survey(self, setup: Setup, sources: list[Source]) -> guess.Survey:
        opens, spots = [], []
        for place, source in enumerate(sources):
            book, input = self._book(place, source), setup.input(place)
            with _asked_of_input(place):
                sheet = guess.known_sheet(book, input.sheet)
            opens.append(guess.Open(self._tables(place, source, setup), sheet))
            # One table in one sheet leaves nothing to rank, unless its other half may be elsewhere.
            if sheet and not input.like_sheets and (len(sources) > 1 or len(book.sheets) == 1):
                steps = self._steps.within(place)
                grid = steps.run(Book.read, book, sheet.value, input.separator, input.encoding)
                regions = steps.run(guess.regions_in, grid)
                if len(regions) == 1 or input.is_placed:
                    spots.append(guess.Spot(sheet, regions[0]))
        if len(spots) == len(sources):
            return guess.Survey(tuple(spots))
        first, apart = setup.inputs[0], opens[1] if len(opens) > 1 else None
        trials = self._steps.run(guess.ranked_trials, opens[0], apart, first.holds != "both")
        like_sheets = tuple(setup.input(place).takes_like_sheets for place in (0, 1))
        return self._steps.run(
            guess.choose, trials, tuple(opens), setup.chosen, first.is_placed, like_sheets
        )

    def _tables(self, place: int, source: Source, setup: Setup) -> guess.Tables:
        steps, input = self._steps.within(0 if source == self.source else place), setup.input(place)
        return steps.run(guess.Tables, self._book(place, source), input.separator, input.encoding)

    def _read_first(self, outcome: Outcome, spot: guess.Spot, files: Files) -> None:
        outcome.sheet.choice = spot.sheet
        self._read(outcome.sheet, spot, files, 0, outcome.setup)

    def _roles_in_the_sheet(self, outcome: Outcome) -> Roles | None:
        table = outcome.sheet.table
        return None if table is None else self._scoring.roles("sheet", table, outcome)

    def _read(self, sheet: Sheet, spot: guess.Spot, files: Files, place: int, setup: Setup) -> None:
        """Of a stack, only the table that is shown."""
        steps, input, stacker = self._steps.within(place), setup.input(place), self._stackers[place]
        book = self._book(place, sheet.source)
        sheet.stack = stacker.stack(files, book, spot, input)
        title, region = "", spot.region
        if sheet.stack is not None:
            shown = sheet.stack.to_show(sheet, input.shown_table)
            title = shown.title
            if not shown.is_at(sheet):
                book, steps = stacker.book(shown.source), steps.within("shown")
                sheet.source, sheet.choice = shown.source, Decision(shown.sheet)
                sheet.others, sheet.block = book.sheets, shown.block
                region = guess.Region.of_block(shown.block) if shown.block else region
        with naming_a_failure(title, input):
            own = input.of_one_table
            grid = sheet.grid = steps.run(Book.read, book, sheet.name, own.separator, own.encoding)
            sheet.reading = steps.run(
                guess.guess_reading, grid, own, setup.precedent, steps, region
            )
        sheet.body = steps.run(cut_out, grid, sheet.reading.extent.value)
        sheet.table = steps.run(plain_table, sheet.body, sheet.reading, place)

    def _reshaped(self, outcome: Outcome) -> Table:
        """Every input laid out plainly, and matched if there are two."""
        setup, steps = outcome.setup, self._steps
        plain = [each.table for each in outcome.sheets if each.table is not None]
        plain[-1] = with_ranges(plain[-1], setup, steps.within("ranges"), len(plain) == 1)
        is_stacked = outcome.sheets[-1].stack is not None
        layouts = guess.guess_layouts(plain, outcome.structure, setup, steps, is_stacked)
        tables: list[Table] = []
        for place, (sheet, layout) in enumerate(zip(outcome.sheets, layouts, strict=True)):
            sheet.reading = sheet.reading and replace(sheet.reading, layout=layout)
            if sheet.stack is None:
                duplicates = setup.matching.duplicates
                sheet.whole = laid_out(plain[place], layout, duplicates, steps.within(place))
            else:
                with _asked_of_input(place):
                    sheet.whole = self._stackers[place].table(outcome, plain[place], layout)
            tables.append(sheet.whole)
        if len(tables) == 1:
            table = self._with_own_actuals(outcome, tables[0])
        else:
            guess.check_numbered_periods(tables[0], tables[1], setup.input(1))
            actuals, forecasts = self._details.before_matching(
                outcome, tables, self._tables(0, self.source, setup)
            )
            table = matched(outcome, actuals, forecasts, steps)
        table = with_measures_apart(with_ranges(table, setup, steps), steps)
        outcome.pairs = guess.guess_pairs(table, setup, steps)
        return table if outcome.pairs is None else steps.run(unfold, table, outcome.pairs.value)

    def _with_own_actuals(self, outcome: Outcome, table: Table) -> Table:
        """Snapshots by themselves may have the actuals in their past periods."""
        stack = outcome.sheet.stack
        is_open = outcome.setup.inputs[0].layout in (None, "lags")
        if is_open and (past := self._steps.run(guess.guess_past_cells, table)):
            return self._steps.run(with_past_as_actuals, table, past)
        are_snapshots = stack and any(e.value.names_are == "snapshots" for e in stack.namings)
        if are_snapshots and len(amounts(table.columns)) == 1:
            raise Problem(
                "These snapshots have forecasts, but no actuals.",
                "Open them together with the file of actuals: drop both on the window at once.",
            )
        return table

    def _with_rivals(self, outcome: Outcome, table: Table, survey: guess.Survey) -> Table:
        if survey.winner is None or not survey.rivals:
            return table
        outcome.borrowing = self._steps.run(
            guess.guess_borrowing, table, outcome.structure, survey.winner, survey.rivals
        )
        return (
            self._steps.run(with_borrowed, table, outcome.borrowing) if outcome.borrowing else table
        )

    def _book(self, place: int, source: Source) -> Book:
        return self._steps.within(0 if source == self.source else place).run(open_book, source)


@contextmanager
def _asked_of_input(place: int) -> Iterator[None]:
    try:
        yield
    except Question as question:
        raise question.about_input(place) from None
