"""Everything that cells can be said to be. The window's buttons, menus and keys come from here."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Literal

from core.pointing import columns, rows, tables
from core.pointing.apart import is_within_table
from core.pointing.figures import as_figures
from core.pointing.gesture import CannotPoint, Gesture, Run
from core.pointing.origins import same_sheet
from core.pointing.selection import Selection
from core.records import record
from core.setup import Change, MarkKind, Setup
from core.table import Kind

MeaningKey = str


@record
class Meaning:
    key: MeaningKey
    title: str
    named: str  # the step, as the Edit menu names it; {} is the selection
    apply: Callable[[Gesture], Setup]
    tip: str = ""
    shortcut: str = ""
    about: Literal["cells", "rows", "columns"] = "cells"

    def step_name(self, selection: Selection) -> str:
        if self.about == "rows" and selection.whole != "columns":
            return self.named.format(selection.rows_name)
        if self.about == "columns" and selection.whole != "rows":
            return self.named.format(selection.columns_name)
        return self.named.format(selection.name)


def _not_scored(kind: MarkKind, gesture: Gesture) -> Setup:
    """Whole columns, or their headings, are ignored. Other cells stand for their rows."""
    if _stands_for_columns(gesture):
        return columns.as_columns_for("ignored", gesture)
    return rows.as_rows_of_kind(kind, gesture)


def _put_back(gesture: Gesture) -> Setup:
    if _stands_for_columns(gesture):
        return columns.as_columns_for(None, gesture)
    return rows.put_back(gesture)


def _stands_for_columns(gesture: Gesture) -> bool:
    selection = gesture.selection
    in_headings = {selection.bounds.top, selection.bounds.bottom} <= set(gesture.heading_rows)
    return selection.whole == "columns" or (selection.whole is None and in_headings)


def _of_columns(key: str, title: str, named: str, apply: Callable[[Gesture], Setup]) -> Meaning:
    return Meaning(key, title, named, apply, about="columns")


_ALL = (
    Meaning(
        "actual",
        "Actuals",
        "Take the actuals from {}",
        partial(as_figures, "actual"),
        "What really happened: a column, a row or a block. Select part of a column to score "
        "just those rows.",
        "A",
    ),
    Meaning(
        "forecast",
        "Forecast",
        "Take the forecast from {}",
        partial(as_figures, "forecast"),
        "What was expected. Select several columns or rows to compare them.",
        "F",
    ),
    Meaning(
        "another_forecast",
        "Another forecast",
        "Add the forecast in {}",
        partial(as_figures, "another forecast"),
        "To compare with those that are chosen.",
        "Shift+F",
    ),
    Meaning(
        "dates",
        "Dates",
        "Take the dates from {}",
        columns.as_the_dates,
        "The dates or periods: a column, or a row above the figures.",
        "D",
    ),
    Meaning(
        "label",
        "Label",
        "Read {} as labels",
        partial(columns.as_columns_for, "label"),
        "A column that says what each row is about, to group and filter by.",
        "L",
        "columns",
    ),
    Meaning(
        "headings",
        "Headings",
        "Take the headings from {}",
        tables.as_the_headings,
        "The row or rows that name the columns.",
        "H",
    ),
    Meaning(
        "table",
        "Table",
        "Take the table from {}",
        tables.as_the_table,
        "Read only these cells. One cell stands for the block around it.",
        "T",
    ),
    Meaning(
        "total",
        "Total",
        "Mark {} as a total",
        partial(_not_scored, "total"),
        "A row or column that is worked out from others, and so is not scored.",
        "S",
        "rows",
    ),
    Meaning(
        "not_data",
        "Not data",
        "Mark {} as not data",
        partial(_not_scored, "not data"),
        "Rows or columns to pass over, such as notes.",
        "N",
        "rows",
    ),
    Meaning(
        "leave_out",
        "Leave out",
        "Leave out {}",
        rows.leave_out,
        "Real figures that should not count.",
        "Del",
        "rows",
    ),
    Meaning("put_back", "Put back", "Put back {}", _put_back, "Score it after all.", "P", "rows"),
    _of_columns(
        "figures", "Other figures", "Read {} as figures", partial(columns.as_columns_for, "figures")
    ),
    _of_columns(
        "weight",
        "A price or weight",
        "Weight by {}",
        partial(columns.as_the_column_for, "weight"),
    ),
    _of_columns(
        "made",
        "When the forecast was made",
        "Take when forecasts were made from {}",
        partial(columns.as_the_column_for, "made"),
    ),
    _of_columns(
        "lag",
        "How far ahead it was made (lag)",
        "Take the lag from {}",
        partial(columns.as_the_column_for, "lag_column"),
    ),
    _of_columns(
        "scenario",
        "Says which rows are actuals or forecasts",
        "Tell actuals from forecasts by {}",
        columns.as_the_scenario_column,
    ),
    _of_columns(
        "lower", "Lower bound", "Take the lower bound from {}", partial(columns.as_a_bound, "lower")
    ),
    _of_columns(
        "upper", "Upper bound", "Take the upper bound from {}", partial(columns.as_a_bound, "upper")
    ),
    _of_columns(
        "quantiles",
        "Says which quantile each row holds",
        "Take the quantiles from {}",
        columns.as_the_quantile_column,
    ),
    _of_columns("ignored", "Ignored", "Ignore {}", partial(columns.as_columns_for, "ignored")),
    *(
        _of_columns(
            kind.value,
            title,
            f"Read {{}} as {title.lower()}",
            partial(columns.as_columns_of_kind, kind),
        )
        for kind, title in ((Kind.NUMBER, "Numbers"), (Kind.DATE, "Dates"), (Kind.TEXT, "Text"))
    ),
    _of_columns(
        "fill_down",
        "Fill blanks from the cell above",
        "Fill the blanks in {} from above",
        partial(columns.with_carrying_down, True),
    ),
    _of_columns(
        "keep_blanks",
        "Leave blanks blank",
        "Leave the blanks in {} blank",
        partial(columns.with_carrying_down, False),
    ),
)
MEANINGS: dict[MeaningKey, Meaning] = {each.key: each for each in _ALL}


def point(selection: Selection, meaning: MeaningKey, setup: Setup, run: Run) -> Setup:
    """Raises CannotPoint. `run` is the pipeline's, which may be needed several times."""
    outcome = run(setup)
    if selection.input >= len(outcome.sheets) or outcome.sheets[selection.input].grid is None:
        raise CannotPoint("That sheet is no longer in use.")
    gesture = _in_its_own_table(Gesture(outcome, selection, run))
    return MEANINGS[meaning].apply(tables.with_table_settled(gesture))


def _in_its_own_table(gesture: Gesture) -> Gesture:
    """Where several inputs are tables on one sheet, cells belong to the one that they lie in."""
    stack, cells = gesture.sheet.stack, gesture.selection.bounds
    for each in stack.blocks if stack else ():
        if each.block and each.block.left <= cells.left <= cells.right <= each.block.right:
            shown = Change("shown_table", each.title, gesture.selection.input)
            return gesture.after(gesture.setup.applying(shown))
    if not is_within_table(gesture):
        for place, sheet in enumerate(gesture.outcome.sheets):
            other = replace(gesture, selection=replace(gesture.selection, input=place))
            if same_sheet(sheet, gesture.sheet) and is_within_table(other):
                return other
    return gesture
