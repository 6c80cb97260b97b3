"""A line for each file or sheet, and for each snapshot that is missing."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from core.formatting import count, quoted
from core.outcome import Outcome, Sheet, Stack, StackedTable
from core.problems import Answer
from core.records import record
from core.setup import Change, Input
from core.table import is_data


@record
class InputLine:
    title: str
    holds: str
    stands_for: str = ""
    rows: int | None = None
    note: str = ""
    is_warning: bool = False
    is_used: bool = True
    place: int | None = None  # of its input; None where it has no cells to show
    stacked_in: Input | None = None  # set where it can be left out, or given a date or a label

    def turned_on_or_off(self) -> Answer:
        assert self.stacked_in is not None and self.place is not None
        skipped = self.stacked_in.skip_tables
        if self.is_used:
            label, titles = "Leave out", (*skipped, self.title)
        else:
            label, titles = (
                "Use",
                tuple(each for each in skipped if not Input(skip_tables=(each,)).skips(self.title)),
            )
        return Answer.of(f"{label} {quoted(self.title)}", "skip_tables", titles, self.place)

    def standing_for(self, text: str) -> Answer:
        """No text goes back to what its name says."""
        assert self.stacked_in is not None and self.place is not None
        said = dict(self.stacked_in.stands_for) | {self.title: text.strip()}
        kept = tuple((title, each) for title, each in said.items() if each)
        return Answer.of(
            f"Say what {quoted(self.title)} stands for", "stands_for", kept, self.place
        )

    def shown(self) -> Answer:
        assert self.place is not None
        title = self.title if self.stacked_in else None
        return Answer(f"Show {quoted(self.title)}", (Change("shown_table", title, self.place),))


def input_lines(outcome: Outcome) -> tuple[InputLine, ...]:
    """The stacks come last, since they can be long."""
    lines: list[InputLine] = []
    stacked: list[InputLine] = []
    for place, sheet in enumerate(outcome.sheets):
        holds = part_name(outcome, place)
        if sheet.stack is None:
            lines.append(InputLine(sheet.title, holds, rows=_rows_of(sheet), place=place))
        else:
            stacked += _of_a_stack(sheet.stack, holds, place, outcome.setup.input(place))
    if (details := outcome.details) is not None:
        lines.append(InputLine(details.title, "Item details", rows=_rows_of(details)))
        if outcome.lookup is not None and (unlisted := len(outcome.lookup.unlisted)):
            lines[-1] = replace(lines[-1], note=f"Lacks {count(unlisted, 'item')}", is_warning=True)
    elif file := outcome.setup.item_details.details:
        lines.append(InputLine(Path(file).name, "Item details"))
    return (*lines, *stacked)


def part_name(outcome: Outcome, place: int) -> str:
    return ("Actuals", "Forecasts")[place] if len(outcome.sheets) > 1 else "Both"


def _of_a_stack(stack: Stack, holds: str, place: int, input: Input) -> Iterator[InputLine]:
    """A gap comes before the table that ends it."""
    times = Counter(each.stands_for for each in stack.used if each.stands_for)
    gaps = dict(stack.namings[0].value.gaps) if stack.namings else {}
    for table in stack.tables:
        at = stack.used.index(table) if not table.why_not else -1
        for gap in gaps.get(at, ()):
            yield InputLine("", holds, gap, note="Missing", is_warning=True, is_used=False)
        note = _note(table, stack, times)
        is_warning = bool(note) and not table.is_skipped
        line = InputLine(table.title, holds, table.stands_for, table.rows, note, is_warning)
        can_be_chosen = table.is_skipped or not (table.why_not and table.is_optional)
        yield replace(
            line,
            holds=holds if can_be_chosen else "Not used",
            is_used=not table.is_skipped and can_be_chosen,
            place=place if can_be_chosen else None,
            stacked_in=input if can_be_chosen else None,
        )


def _note(table: StackedTable, stack: Stack, times: Counter[str]) -> str:
    if table.why_not:
        return table.why_not
    if stack.namings:
        return ""
    if times[table.stands_for] > 1:
        return "Has the same date as another"
    return "Has no date" if times and not table.stands_for else ""


def _rows_of(sheet: Sheet) -> int | None:
    return None if sheet.table is None else int(is_data(sheet.table.reasons).sum())
