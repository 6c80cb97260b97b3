"""Read the table of item details and add it to the rows, or offer one that the workbook has."""

from dataclasses import replace

from core import guess
from core.decision import Decision
from core.formatting import listed, quoted
from core.notices import Notice
from core.outcome import Outcome, Sheet
from core.problems import Answer, Problem, Question
from core.read.book import Book, open_book
from core.read.source import Source
from core.reading import cut_out, plain_table
from core.reshape import Lookup, with_details
from core.setup import Change, Input, Setup
from core.steps import Steps
from core.table import Table, label_columns

_WITHOUT = Answer("Do without them", (Change("details", None), Change("details_sheet", "")))


class Details:
    def __init__(self) -> None:
        self._steps = Steps()

    def before_matching(
        self, outcome: Outcome, sides: list[Table], own: guess.Tables
    ) -> list[Table]:
        """Sales by item meet a forecast by family only once each sale has its family."""
        if not outcome.setup.item_details.are_given:
            return sides
        details = self._read(outcome, sides[0], own)
        told = outcome.setup.item_details.details_match
        found = [
            self._steps.within(place).run(guess.guess_detailing, side, details, None)
            for place, side in enumerate(sides)
        ]
        if told or not (found[0] and found[1]):
            return sides
        sizes = [
            max(len(details[key].labels) for _, key in each.value.keys) for each in found if each
        ]
        if sizes[0] == sizes[1]:
            return sides
        finer = int(sizes[1] > sizes[0])
        return [
            self._added(outcome, side, details) if place == finer else side
            for place, side in enumerate(sides)
        ]

    def after_matching(self, outcome: Outcome, table: Table, own: guess.Tables) -> Table:
        told = outcome.setup.item_details
        if outcome.detailing is None and told.are_given:
            table = self._added(outcome, table, self._read(outcome, table, own))
        elif not told.are_given and told.details_sheet is None:
            table = self._with_offer(outcome, table, own)
        return table

    def _added(self, outcome: Outcome, table: Table, details: Table) -> Table:
        assert outcome.details is not None
        steps, told = self._steps, outcome.setup.item_details
        outcome.detailing = steps.run(guess.guess_detailing, table, details, told.details_match)
        if outcome.detailing is None:
            raise Question(
                f"No column of {quoted(outcome.details.title)} has the items that are scored.",
                f"Its columns are {listed([each.name for each in details.columns], most=8)}.",
                "details_match",
                (_WITHOUT,),
            )
        outcome.lookup = steps.run(Lookup, table, details, outcome.detailing.value)
        if told.details_repeats is None:
            guess.check_details_agree(outcome.lookup, _columns_in_use(outcome.setup))
        table = steps.run(with_details, outcome.lookup, told.details_repeats, outcome.details.title)
        outcome.price = price.name if (price := guess.price_among(table)) else None
        return table

    def _read(self, outcome: Outcome, table: Table, own: guess.Tables) -> Table:
        if outcome.details is not None and outcome.details.table is not None:
            return outcome.details.table
        steps, told = self._steps, outcome.setup.item_details
        source = Source.of_file(told.details) if told.details else outcome.source
        try:
            if source != outcome.source:
                own = steps.run(guess.Tables, steps.run(open_book, source), None, None)
            known = guess.known_sheet(own.book, told.details_sheet or None)
            sheets = (known.value,) if known else _spare_sheets(outcome, own.book)
            found = (
                None
                if len(own.book.sheets) == 1
                else steps.run(guess.details_in, own, sheets, table, True)
            )
            choice = known or Decision(found.sheet if found else own.book.sheets[0])
            sheet = outcome.details = Sheet(source, choice, own.book.sheets)
            sheet.grid = steps.run(Book.read, own.book, sheet.name)
            region = found.region if found else steps.run(guess.regions_in, sheet.grid)[0]
            sheet.reading = steps.run(
                guess.guess_reading, sheet.grid, Input(), outcome.setup.precedent, steps, region
            )
        except Problem as problem:
            headline = (
                f"The item details in {quoted(source.name)} were not read. {problem.headline}"
            )
            field = "details_sheet" if isinstance(problem, Question) else "details"
            raise Question(headline, problem.advice, field, (_WITHOUT,)) from None
        sheet.body = steps.run(cut_out, sheet.grid, sheet.reading.extent.value)
        sheet.table = steps.run(plain_table, sheet.body, sheet.reading)
        return sheet.table

    def _with_offer(self, outcome: Outcome, table: Table, own: guess.Tables) -> Table:
        sheets = _spare_sheets(outcome, own.book)
        if not sheets or not label_columns(table.columns):
            return table
        if (found := self._steps.run(guess.details_in, own, sheets, table, False)) is None:
            return table
        outcome.details_on_offer = found.sheet
        use = Answer.of(
            f"Use the item details on {quoted(found.sheet)}", "details_sheet", found.sheet
        )
        for name in _columns_in_use(outcome.setup):
            if table.find(name) is None and (column := found.table.find(name)):
                headline = f"{quoted(column.name)} is on the sheet {quoted(found.sheet)}."
                raise Question(headline, "It has a row for each item.", "details_sheet", (use,))
        added = listed([each.name for each in found.table.columns[1:] if not table.find(each.name)])
        text = f"The sheet {quoted(found.sheet)} has details of these items: {added}."
        return self._steps.run(_telling_of_offer, table, text, replace(use, label="Use them"))


def _telling_of_offer(table: Table, text: str, action: Answer) -> Table:
    return replace(table, notices=(*table.notices, Notice("details-offer", text, action=action)))


def _spare_sheets(outcome: Outcome, book: Book) -> tuple[str, ...]:
    stacked = (each for sheet in outcome.sheets if sheet.stack for each in sheet.stack.tables)
    used = {(each.source, each.name) for each in outcome.sheets}
    used |= {(each.source, each.sheet) for each in stacked}
    return tuple(each for each in book.sheets if (book.source, each) not in used)


def _columns_in_use(setup: Setup) -> list[str]:
    filtered = (each.column for each in (*setup.scope.where, *setup.scope.focus))
    named = (*setup.breakdown.by, *setup.breakdown.level, *filtered, setup.chosen.weight)
    return list(filter(None, named))
