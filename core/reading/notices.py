"""What a Reading did to the sheet, told beside the figures."""

from collections.abc import Iterator

import numpy as np

from core.formatting import count, quoted, sentence_case
from core.notices import Notice, Reason
from core.problems import Answer
from core.reading.reading import Reading, RowSet
from core.reading.statement import Line, LineKind
from core.table import Table, is_scored


def notices_of(reading: Reading, table: Table, place: int) -> tuple[Notice, ...]:
    guessed = [each for each in reading.rows if not each.fate.by_user]
    if totals := [each for each in guessed if each.are_totals]:  # one note, whatever the evidence
        numbers = np.sort(np.concatenate([each.numbers for each in totals]))
        guessed = [
            RowSet(numbers, totals[0].fate),
            *(each for each in guessed if each not in totals),
        ]
    asides = dict.fromkeys((each.code, each.why) for each in reading.asides)
    return (
        *(notice for rows in guessed for notice in _about_rows(rows, reading.lines, table, place)),
        *(Notice(code, why) for code, why in asides if code),
        *(
            Notice("filled-down", f"Blank cells in {quoted(each.name)} take the label above them.")
            for each in reading.columns
            if each.fill_down.value
        ),
        *(Notice("rebuilt-actual", each.why) for each in [reading.rebuilt_actual] if each),
        *_about_hidden_rows(reading, table, place),
        *_about_lost_marks(reading.lost_marks),
    )


def _about_rows(
    rows: RowSet, lines: tuple[Line, ...], table: Table, place: int
) -> Iterator[Notice]:
    positions = np.searchsorted(table.row_numbers, rows.numbers)
    one, reason = len(positions) == 1, rows.fate.value
    named, them = sentence_case(table.rows_named(positions)), "it" if one else "them"
    if reason is Reason.TOTAL_ROW:
        what = "is a total" if one else "are totals"
        if any(each.kind in (LineKind.DERIVED, LineKind.RATIO) for each in lines):
            what = f"{'is' if one else 'are'} worked out from other rows,"
        text = f"{named} {what} and {'was' if one else 'were'} left out."
        back = Answer.of(f"Put {them} back", "keep_totals", True, place)
        yield Notice("total-row", text, positions, back)
    elif rows.are_totals:
        text = f"{named} {'looks like a total' if one else 'look like totals'}, kept as data."
        out = Answer.of(f"Leave {them} out", "keep_totals", False, place)
        yield Notice("total-row", text, positions, out, warning=True)
    elif reason is Reason.ANOTHER_TABLE:
        text = f"Another table starts at row {rows.numbers[0]} and was left out."
        yield Notice("another-table", text, positions)
    elif reason is Reason.NOT_DATA and any(
        each.filled[positions].any() for each in table.columns if each.is_quantity
    ):
        text = f"{named} {'is' if one else 'are'} no part of the data, and not scored."
        if any(
            each.kind is LineKind.OTHER_QUANTITY and rows.numbers[0] in each.rows for each in lines
        ):
            what = "is a count, a price or a balance" if one else "are counts, prices or balances"
            text = (
                f"{named} {what} among amounts of money, and {'was' if one else 'were'} left out."
            )
        yield Notice("not-data", text, positions)
    elif reason is Reason.TOO_MANY_CELLS:
        text = (
            f"{named} {'has' if one else 'have'} more cells than there are headings, and "
            f"{'was' if one else 'were'} left out. A number or a name with a comma in it needs "
            "quotes around it."
        )
        yield Notice("too-many-cells", text, positions, warning=True)


def _about_hidden_rows(reading: Reading, table: Table, place: int) -> Iterator[Notice]:
    hidden = reading.hidden_rows.astype(table.row_numbers.dtype)  # or all the rows would be widened
    positions = np.searchsorted(table.row_numbers, hidden)
    reasons = table.reasons[positions]
    if len(scored := positions[is_scored(reasons)]):
        text = (
            f"{count(len(scored), 'row is', 'rows are')} hidden in the sheet, and still counted, "
            "as in Excel’s own AVERAGE."
        )
        action = Answer.of("Score only the visible rows", "visible_rows", True, place)
        yield Notice("hidden-rows", text, scored, action, warning=True)
    elif len(left := positions[reasons == int(Reason.HIDDEN_IN_THE_SHEET)]):
        text = f"{count(len(left), 'hidden row was', 'hidden rows were')} left out."
        yield Notice(
            "hidden-rows", text, left, Answer.of("Put them back", "visible_rows", False, place)
        )


def _about_lost_marks(lost: int) -> Iterator[Notice]:
    if lost:
        text = (
            f"{count(lost, 'row that you marked is', 'rows that you marked are')} not in this file."
        )
        yield Notice("lost-marks", text, warning=True)
