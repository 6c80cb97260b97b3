"""Sort a table's rows into data and the rest. What the user has marked overrules every guess."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from core.arrays import Flags, Ints
from core.decision import Decision, by_user
from core.guess.area.place import Place
from core.guess.rows.interruptions import rows_after_the_data
from core.guess.rows.listed_statement import find_worked_out_labels
from core.guess.rows.marks import marked_rows
from core.guess.rows.overfull import overfull_rows
from core.guess.rows.sections import guess_sections
from core.guess.rows.totals import WorkedOut, find_worked_out_rows
from core.guess.rows.wording import RowLabels
from core.notices import Reason
from core.read.grid import Grid
from core.reading import Body, Line, LineKind, RowSet, Sections, Term
from core.records import record
from core.setup import Input
from core.table import Reasons, Table, is_scored

_MARKED = {
    "data": Reason.SCORED,
    "total": Reason.TOTAL_ROW,
    "not data": Reason.NOT_DATA,
    "left out": Reason.LEFT_OUT_BY_YOU,
}
_WHY = {
    Reason.REPEATED_HEADER: "It repeats the headings.",
    Reason.ANOTHER_TABLE: "New headings start another table.",
    Reason.TOO_MANY_CELLS: "It has too many cells, so its figures are out of place.",
}
_MOST_LINES_RECORDED = 5_000


@record(eq=False)
class RowsGuess:
    sets: tuple[RowSet, ...]
    lines: tuple[Line, ...]
    sections: Decision[Sections] | None
    lost_marks: int = 0  # marked rows that are not there


def guess_rows(
    table: Table, interruptions: Reasons, body: Body, grid: Grid, place: Place, input: Input
) -> RowsGuess:
    reasons = interruptions.copy()
    overfull = overfull_rows(table, body.cell_counts, place.heading_cells)
    reasons[overfull & is_scored(reasons)] = Reason.TOO_MANY_CELLS
    guess = _guessed(replace(table, reasons=reasons), grid, place, bool(input.keep_totals))

    marked, lost = marked_rows(table, input.rows)
    every = np.concatenate([table.row_numbers[:0], *marked.values()])
    sets = [replace(each, numbers=_without(each.numbers, every)) for each in guess.sets]
    sets += [RowSet(numbers, by_user(_MARKED[kind])) for kind, numbers in marked.items()]
    if input.visible_rows:
        hidden = np.intersect1d(table.row_numbers, grid.hidden_rows)
        taken = np.concatenate([hidden[:0], *(each.numbers for each in sets)])
        sets.append(RowSet(np.setdiff1d(hidden, taken), by_user(Reason.HIDDEN_IN_THE_SHEET)))
    return RowsGuess(
        tuple(each for each in sets if len(each.numbers)),
        tuple(each for each in guess.lines if each.rows[0] not in marked.get("data", ())),
        guess.sections,
        lost,
    )


def _without(numbers: Ints, marked: Ints) -> Ints:
    return numbers[~np.isin(numbers, marked)] if len(marked) else numbers


def _guessed(table: Table, grid: Grid, place: Place, keep_totals: bool) -> RowsGuess:
    numbers, data = table.row_numbers, is_scored(table.reasons)
    sets = [
        RowSet(numbers[table.reasons == int(reason)], Decision(reason, why, (Reason.SCORED,)))
        for reason, why in _WHY.items()
        if not data.all()
    ]
    totals, lines = np.zeros(len(table), bool), list[Line]()
    by_reason: dict[tuple[str, Reason], list[Ints]] = {}
    for rows, how, terms in _worked_out(table, data, grid):
        reason = Reason.NOT_DATA if how.kind is LineKind.OTHER_QUANTITY else Reason.TOTAL_ROW
        by_reason.setdefault((how.why, reason), []).append(rows[~totals[rows]])
        totals[rows] = True
        if len(lines) < _MOST_LINES_RECORDED:
            lines.append(_line(numbers, rows, how, terms))
    for (why, reason), found in by_reason.items():
        is_kept = keep_totals and reason is Reason.TOTAL_ROW
        fates = (Reason.SCORED, reason) if is_kept else (reason, Reason.SCORED)
        sets.append(
            RowSet(numbers[np.sort(np.concatenate(found))], Decision(fates[0], why, fates[1:]))
        )

    rest = (
        [] if place.extent.by_user else rows_after_the_data(table, RowLabels(table, data), totals)
    )
    reasons = np.where(totals, np.int8(Reason.TOTAL_ROW), table.reasons)
    sections = guess_sections(replace(table, reasons=reasons), grid, place.heading_rows.value)
    if sections is not None:
        rest.append((sections[1], "It is the title of the rows below it."))
    for flagged, why in rest:
        sets.append(
            RowSet(numbers[flagged & ~totals], Decision(Reason.NOT_DATA, why, (Reason.SCORED,)))
        )
        totals |= flagged
    lines.sort(key=lambda each: each.rows)
    return RowsGuess(tuple(sets), tuple(lines), sections[0] if sections else None)


def _worked_out(
    table: Table, data: Flags, grid: Grid
) -> Iterator[tuple[Ints, WorkedOut, list[Ints]]]:
    """The rows of each line, how it is worked out, and the rows of each of its terms."""
    of_lines, by_label = find_worked_out_labels(table, data)
    listed = np.zeros_like(data)
    for line, how in by_label.items():
        listed[of_lines[line]] = True
        yield of_lines[line], how, [of_lines[term] for term in how.sum.terms]
    for row, how in find_worked_out_rows(table, data & ~listed, grid.structure).items():
        yield np.array([row]), how, list(how.sum.terms[:, None])


def _line(numbers: Ints, rows: Ints, how: WorkedOut, terms: list[Ints]) -> Line:
    signed = zip(terms, how.sum.signs.tolist(), strict=True)
    return Line(
        tuple(numbers[rows].tolist()),
        how.kind,
        tuple(Term(tuple(numbers[each].tolist()), sign) for each, sign in signed),
    )
