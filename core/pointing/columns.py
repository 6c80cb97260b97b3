"""Say what columns are, apart from the actuals and the forecasts: dates, labels, or not data."""

from typing import Literal

import numpy as np

from core.pointing.cells import first_figure, selected_rows
from core.pointing.gesture import CannotPoint, Gesture
from core.pointing.origins import columns_from
from core.pointing.selection import Selection
from core.pointing.tables import with_headings, with_table
from core.setup import NONE, Setup
from core.table import Column, Kind

_NAMING_ONE = (
    "actual",
    "time",
    "made",
    "lag_column",
    "weight",
    "lower",
    "upper",
    "quantile_column",
)


def as_the_dates(gesture: Gesture) -> Setup:
    if gesture.selection.runs_across and len(gesture.table_columns()) > 2:
        return _as_dates_across(gesture)
    gesture, columns = _selected_columns(gesture)
    unfit = [each for each in columns if not each.is_label]
    gesture = gesture.reread_columns(unfit, use="label")
    if len(columns) == 1:
        return as_the_column_for("time", gesture)
    names, table = {each.name for each in columns}, gesture.sheet.table
    for joined in table.columns if table else ():
        if set(joined.made_from) == names:
            return gesture.setup.changed(time=joined.name)
    raise CannotPoint(
        "These columns do not make one date.",
        "Select one column, a year and a month with or without a day, or a date and a time.",
    )


def _as_dates_across(gesture: Gesture) -> Setup:
    """The row joins those of the headings that are words, such as Actual and Budget."""
    rows = selected_rows(gesture.grid, gesture.selection).tolist()
    block = gesture.table_block
    if not rows or (block is not None and rows[-1] >= block.bottom):
        raise CannotPoint("Dates that run across must stand above the figures.")
    headings = gesture.heading_rows
    if not set(rows) <= set(headings):
        words = (row for row in headings if not _has_figures(gesture, row))
        gesture = with_headings(gesture, tuple(sorted({*words, *rows})))
    reading = gesture.sheet.reading
    if reading is None or reading.layout.periods_across is None:
        gesture = gesture.reread(layout="across")
    return gesture.setup.changed(time=None)


def _has_figures(gesture: Gesture, row: int) -> bool:
    return first_figure(gesture.grid, Selection.of_rows(np.array([row]))) is not None


def as_the_column_for(field: str, gesture: Gesture) -> Setup:
    """`field` is the Setup's: "time", "made", "lag_column" or "weight"."""
    gesture, column = _selected_column(gesture)
    if field == "weight":
        gesture = gesture.reread_columns([] if column.is_quantity else [column], use="price")
    elif not column.is_label:
        gesture = gesture.reread_columns([column], use="label")
    scored = columns_from(gesture.outcome, gesture.selection.input)[1]
    name = next((each.name for each in scored if each.index == column.index), column.name)
    setup = _without_roles(gesture.setup, [name])
    if field in ("made", "lag_column"):
        setup = setup.changed(made=NONE, lag_column=NONE, lag=None)
    return setup.changed(**{field: name})


def as_a_bound(end: Literal["lower", "upper"], gesture: Gesture) -> Setup:
    """Two columns that are selected together are both bounds, the smaller being the lower."""
    gesture, columns = _selected_columns(gesture)
    if len(columns) > 2 or any(each.kind is not Kind.NUMBER for each in columns):
        raise CannotPoint("A range has two columns of numbers.", "Select one of them, or both.")
    gesture = gesture.reread_columns(
        [each for each in columns if not each.is_quantity], use="figures"
    )
    names = [each.name for each in sorted(columns, key=lambda each: np.nansum(each.values))]
    setup = _without_roles(gesture.setup, names)
    if len(names) == 2:
        return setup.changed(lower=names[0], upper=names[1])
    other = "upper" if end == "lower" else "lower"
    kept = setup.value_of(other)
    return setup.changed(**{end: names[0], other: None if kept in (NONE, *names) else kept})


def as_the_quantile_column(gesture: Gesture) -> Setup:
    gesture, column = _selected_column(gesture)
    setup = _without_roles(gesture.setup, [column.name])
    return setup.changed(quantile_column=column.name, lower=None, upper=None)


def as_columns_for(use: Literal["figures", "label", "ignored"] | None, gesture: Gesture) -> Setup:
    """None: they are read, as whatever they are guessed to be."""
    if use == "ignored" and not gesture.table_columns():
        return gesture.setup
    gesture, columns = _selected_columns(gesture)
    names, roles = [each.name for each in columns], gesture.outcome.roles
    setup = _without_roles(gesture.setup, names) if use in ("label", "ignored") else gesture.setup
    if use == "label" and roles is not None and roles.time and roles.time.name in names:
        setup = setup.changed(time=NONE)
    if use == "ignored":
        setup = _without_groupings(setup, names)
    gesture = gesture.after(setup)
    if use in ("figures", None):
        return gesture.reread_columns(columns, use=use, kind=None).setup
    return gesture.reread_columns(columns, use=use).setup


def as_columns_of_kind(kind: Kind, gesture: Gesture) -> Setup:
    gesture, columns = _selected_columns(gesture)
    if kind is not Kind.NUMBER:
        gesture = gesture.after(_without_figures(gesture.setup, [each.name for each in columns]))
    gesture = gesture.reread_columns(columns, kind=kind.value, use=None)
    if any(each.kind is not kind for each in gesture.table_columns()):
        raise CannotPoint(f"The cells of {gesture.selection.columns_name} are not {kind.value}s.")
    return gesture.setup


def with_carrying_down(on: bool, gesture: Gesture) -> Setup:
    gesture, columns = _selected_columns(gesture)
    return gesture.reread_columns(columns, fill_down=on).setup


def as_the_scenario_column(gesture: Gesture) -> Setup:
    gesture, (column, *others) = _selected_columns(gesture)
    if others or column.kind is Kind.NUMBER:
        raise CannotPoint("Select one column of labels, such as Actual and Budget.")
    layout = "across" if gesture.input.layout == "across" else None
    return gesture.reread(scenario=column.name, layout=layout).setup


def _selected_column(gesture: Gesture) -> tuple[Gesture, Column]:
    gesture, (column, *others) = _selected_columns(gesture)
    if others:
        raise CannotPoint("Several columns are selected.", "Select just one.")
    return gesture, column


def _selected_columns(gesture: Gesture) -> tuple[Gesture, list[Column]]:
    """The table is widened to any that lie beside it."""
    selection, block = gesture.selection, gesture.table_block
    if selection.whole == "rows":
        raise CannotPoint("Whole rows are selected.", "Select a column, or a cell in it.")
    if block is None:
        raise CannotPoint("There is no table yet.", "First select the table, or the actuals.")
    indexes = selection.columns_among(gesture.grid.columns)
    if len(gesture.table_columns()) < len(indexes):
        wider = block._replace(
            left=min(block.left, indexes[0]), right=max(block.right, indexes[-1])
        )
        gesture = with_table(gesture, wider, gesture.heading_rows)
    if not (columns := gesture.table_columns()):
        raise CannotPoint(f"The table has nothing in {selection.columns_name}.")
    return gesture, columns


def _without_figures(setup: Setup, names: list[str]) -> Setup:
    forecasts = tuple(each for each in setup.chosen.forecasts if each not in names)
    actual = None if setup.chosen.actual in names else setup.chosen.actual
    return setup.changed(actual=actual, forecasts=forecasts)


def _without_roles(setup: Setup, names: list[str]) -> Setup:
    freed = {field: None for field in _NAMING_ONE if setup.value_of(field) in names}
    return _without_figures(setup, names).changed(**freed)


def _without_groupings(setup: Setup, names: list[str]) -> Setup:
    by, level = setup.breakdown.by, setup.breakdown.level
    return setup.changed(
        by=tuple(each for each in by if each not in names),
        level=tuple(each for each in level if each not in names),
    )
