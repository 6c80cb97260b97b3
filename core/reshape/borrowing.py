"""Add the forecasts of other tables that have the same actuals."""

from dataclasses import replace

from core.decision import Decision
from core.notices import Notice
from core.records import record
from core.table import Column, NewColumns, Origin, Table, Use


@record
class Borrowed:
    column: Column  # with a value for each of the borrowing table's rows
    name: str
    place: str  # its sheet, or its table's title


@record
class Borrowing:
    forecasts: tuple[Borrowed, ...]
    own_names: tuple[tuple[str, str], ...]  # the table's own forecasts, and their new names


def with_borrowed(table: Table, borrowing: Decision[Borrowing]) -> Table:
    """Each still answers to its heading. A borrowed value has no cell in this table's sheet."""
    names = dict(borrowing.value.own_names)
    new = NewColumns()
    for column in table.columns:
        if column.name in names:
            new.add(replace(column, headings=column.headings or (column.name,)), names[column.name])
        else:
            new.add(column)
    nowhere = Origin.nowhere(len(table))
    for each in borrowing.value.forecasts:
        column = replace(each.column, use=Use.FIGURES, index=None, origin=nowhere)
        column = replace(column, from_forecast_side=table.matched, borrowed_from=each.place)
        new.add(replace(column, is_forecast=True), each.name)
    notices = (*table.notices, Notice("rival-tables", borrowing.why))
    return replace(table, columns=tuple(new.columns), notices=notices)
