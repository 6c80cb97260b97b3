"""Guess how each column is read: its name, kind, decimal mark, style of dates and use."""

from dataclasses import replace

from core.decision import Decision
from core.guess.area.column_names import Headings, column_names
from core.guess.columns.date_styles import guess_date_style
from core.guess.columns.decimal_marks import guess_decimal_marks
from core.guess.columns.kinds import are_durations, guess_kind
from core.guess.columns.uses import figures_after_all, guess_use, unit_in
from core.jobs import checkpoint, in_parallel
from core.memory import give_back_freed_memory
from core.read.grid import Grid
from core.read.letters import column_letter
from core.reading import Body, ColumnReading, table_as_written
from core.setup import Input
from core.table import Column, Kind, Use

_HOURS = "h"
_SHORT, _LONG, _VERY_LONG = 5_000, 500_000, 2_000_000  # rows


def guess_columns(
    body: Body, headings: Headings, input: Input, precedent: Input, grid: Grid
) -> tuple[ColumnReading, ...]:
    kinds, columns, durations = [], [], set()
    for index, name in column_names(headings, list(body.contents)).items():
        content, choice = body.contents[index], input.column(name, column_letter(index))
        if are_durations(content, name, choice):
            content = content.as_hours
            durations.add(index)
        kind, likely_mark = guess_kind(content, name, headings.get(index, ()), choice)
        kinds.append(kind)
        columns.append(
            Column(
                name, content, kind.value, Use.LABEL, index, headings.get(index, ()), likely_mark
            )
        )
    # A long column spreads over the cores by itself, and a short one is not worth a thread.
    rows = len(body.row_numbers)
    list(in_parallel(_parse, columns) if _SHORT < rows <= _LONG else map(_parse, columns))
    if rows > _VERY_LONG:
        give_back_freed_memory()

    marks = guess_decimal_marks(columns, input, precedent, grid.separator)
    readings = []
    for column, kind, (mark, doubt) in zip(columns, kinds, marks, strict=True):
        checkpoint()
        column = replace(column, decimal=mark.value)
        dates = guess_date_style(column, input.dates, precedent.dates)
        if column.kind is Kind.DATE and dates is None:
            kind = Decision(Kind.TEXT, "Its cells look like dates, but name no real days.")
            column = replace(column, kind=Kind.TEXT)
        readings.append(
            ColumnReading(
                index=column.index or 0,
                name=column.name,
                headings=column.headings,
                kind=kind,
                use=guess_use(column, input.column(column.name, column.letter)),
                decimal=mark,
                decimal_doubt=doubt,
                dates=dates,
                unit=_HOURS
                if column.index in durations | grid.duration_columns
                else unit_in(column.name, column.letter),
                are_durations=column.index in durations,
            )
        )
    return _with_counts(tuple(readings), body)


def _with_counts(readings: tuple[ColumnReading, ...], body: Body) -> tuple[ColumnReading, ...]:
    counts = {each.name for each in figures_after_all(table_as_written(body, readings).columns)}
    use = Decision(Use.FIGURES, "Its numbers go up and down as the other side’s do.", (Use.LABEL,))
    return tuple(
        replace(each, use=use) if each.name in counts and not each.use.by_user else each
        for each in readings
    )


def _parse(column: Column) -> object:
    return column.numbers if column.kind is Kind.NUMBER else column.labels
