"""The cells that a question is about, and those that each of its answers stands for."""

from collections.abc import Iterator, Sequence

import numpy as np

from core.notices import Reason
from core.outcome import Outcome
from core.pointing import cells_of, input_of
from core.problems import Answer, Problem, Question
from core.read.structure import Block
from core.reading import resolved
from core.records import record
from core.setup import Area, Change
from core.table import Column, Table

_NAMING_COLUMNS = ("actual", "forecasts", "time", "made", "lag_column", "weight", "scenario")
_ABOUT_BOTH_SIDES = ("times", "signs", "missing", "same_units")
_MOST_ROWS = 200
_ONE_SIDED = (Reason.ONLY_IN_THE_ACTUALS, Reason.ONLY_IN_THE_FORECASTS)
BlockOfInput = tuple[int, Block]  # and the input that they are in


@record
class Candidate:
    input: int
    block: Block
    answer: int | None = None  # its place among the question's; None: they concern every answer


def candidates(outcome: Outcome, problem: Problem | None) -> tuple[Candidate, ...]:
    if not isinstance(problem, Question):
        return ()
    of_answers = [
        Candidate(*cells, place)
        for place, answer in enumerate(problem.answers)
        for change in _about_what_is_shown(outcome, answer)
        for cells in _cells_named(outcome, change)
    ]
    return tuple(of_answers or (Candidate(*cells) for cells in _cells_in_doubt(outcome, problem)))


def _about_what_is_shown(outcome: Outcome, answer: Answer) -> Sequence[Change]:
    """None of an answer that leads to another sheet, and only the place of one that has a table."""
    for change in answer.changes:
        is_shown = change.input < len(outcome.sheets)
        if change.field == "sheet" and not (
            is_shown and outcome.sheets[change.input].name == change.value
        ):
            return ()
    if places := [each for each in answer.changes if each.field == "area"]:
        return places
    return answer.changes


def _cells_named(outcome: Outcome, change: Change) -> Iterator[BlockOfInput]:
    value, roles = change.value, outcome.roles
    values = value if isinstance(value, tuple) else (value,)
    if change.field in _NAMING_COLUMNS and roles is not None:
        for name in values:
            if isinstance(name, str) and name and (column := roles.table.find(name)):
                yield from _of_column(outcome, column)
    elif change.input < len(outcome.sheets):
        grid = outcome.sheets[change.input].grid
        if change.field in ("header_row", "header_rows"):
            rows = [row for row in values if isinstance(row, int) and row]
            yield from (_of_row(outcome, change.input, row) for row in rows)
        elif change.field == "sheet" and roles is not None:
            for column in roles.compared:
                yield from _of_column(outcome, column)
        elif isinstance(value, Area) and grid is not None:
            area = resolved(grid, value)
            yield change.input, Block(area.top, area.left, area.bottom or 1, area.right or 0)


def _cells_in_doubt(outcome: Outcome, question: Question) -> Iterator[BlockOfInput]:
    # A row's number alone does not say which table of a stack it is in.
    alone = [place for place, sheet in enumerate(outcome.sheets) if sheet.stack is None]
    yield from (_of_row(outcome, *each) for each in question.rows if each[0] in alone)
    if (roles := outcome.roles) is None:
        return
    columns: list[Column] = []
    if question.field == "decimal":
        columns = [each for each in roles.compared if each.decimal_doubt][:1]
    elif question.field == "dates":
        columns = [each for each in (roles.time, roles.made) if each and each.calendar.rival][:1]
    elif question.field in _ABOUT_BOTH_SIDES:
        columns = list(roles.compared)
    elif question.field == "placeholder_zeros":
        columns = list(roles.compared[:1])
    elif question.field == "unmatched":
        for input, reason in enumerate(_ONE_SIDED):
            figures = next((each for each in roles.compared if input_of(each) == input), None)
            yield from _one_sided(outcome, roles.table, input, figures, reason)
    for column in columns:
        yield from _of_column(outcome, column)


def _one_sided(
    outcome: Outcome, table: Table, input: int, figures: Column | None, reason: Reason
) -> Iterator[BlockOfInput]:
    """Whole rows, but single cells where a row has several periods, of which the rest may match."""
    origin = figures and table.origin_of(figures)
    rows = origin.rows_shown if origin else table.row_numbers
    places = np.flatnonzero((table.reasons == int(reason)) & (rows > 0))[:_MOST_ROWS]
    if origin and len(places) and np.ptp(origin.columns[rows > 0]):
        cells = zip(rows[places].tolist(), origin.columns[places].tolist(), strict=True)
        for row, column in sorted(cells, key=sum):  # the first is brought into view
            yield input, Block(row, column, row, column)
    else:
        yield from (_of_row(outcome, input, row) for row in dict.fromkeys(rows[places].tolist()))


def _of_column(outcome: Outcome, column: Column) -> Iterator[BlockOfInput]:
    """Where its figures are scattered, the first row of them stands for all."""
    assert outcome.roles is not None
    input = input_of(column)
    reading = outcome.sheets[input].reading
    if column.index is not None and reading is not None:
        extent = reading.extent.value
        top = max(reading.heading_rows.value, default=extent.first_row)
        yield input, Block(top, column.index, extent.last_row, column.index)
    elif column.origin is not None and column.is_quantity:
        rows, columns = cells_of(outcome.roles.table, column)
        if len(rows):
            first = columns[rows == rows[0]]
            yield input, Block(int(rows[0]), int(first.min()), int(rows[0]), int(first.max()))


def _of_row(outcome: Outcome, input: int, row: int) -> BlockOfInput:
    sheet = outcome.sheets[input]
    columns = sheet.reading.extent.value.columns if sheet.reading else ()
    columns = columns or tuple(sheet.grid.columns if sheet.grid else ()) or (0,)
    return input, Block(row, columns[0], row, columns[-1])
