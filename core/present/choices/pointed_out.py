"""The choices that are made by pointing at cells. They have chips, but no controls."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from core.formatting import count, listed, quoted
from core.pointing import Selection, marked_in
from core.present.choices.choice import ChipPart, Choice, Situation
from core.read.structure import Block
from core.setup import ColumnChoice, Input, RowMark

_OF_COLUMNS: dict[tuple[str, object], str] = {
    ("use", "figures"): "Figures",
    ("use", "price"): "Price",
    ("use", "label"): "Label",
    ("use", "ignored"): "Ignored",
    ("kind", "number"): "Read as numbers",
    ("kind", "date"): "Read as dates",
    ("kind", "text"): "Read as text",
    ("decimal", "."): "Decimal point",
    ("decimal", ","): "Decimal comma",
    ("fill_down", True): "Blanks filled from above",
    ("fill_down", False): "Blanks left blank",
}
_OF_ROWS = {"data": "Put back", "total": "Total", "not data": "Not data", "left out": "Left out"}


def _area_chips(situation: Situation) -> Iterator[ChipPart]:
    if situation.setup.input(situation.input).area is None:
        return
    name = "as you chose"
    if (reading := situation.sheet.reading) is not None:
        extent = reading.extent.value
        block = Block(extent.first_row, extent.columns[0], extent.last_row, extent.columns[-1])
        name = Selection((block,)).name
    yield f"Table: {name}", lambda _: None


def _column_chips(situation: Situation) -> Iterator[ChipPart]:
    """A chip for each thing that is said, naming the columns that it is said of."""
    said: dict[tuple[str, object], list[str]] = {}
    for choice in situation.setup.input(situation.input).columns:
        for aspect in ("series", "use", "kind", "decimal", "fill_down"):
            if (value := getattr(choice, aspect)) is not None:
                said.setdefault((aspect, value), []).append(quoted(choice.name))
    for (aspect, value), names in said.items():
        title = _OF_COLUMNS.get((aspect, value), f"{value} in")
        yield f"{title}: {listed(names, most=2)}", partial(_columns_without, aspect, value)


def _columns_without(aspect: str, value: object, columns: tuple[ColumnChoice, ...]) -> object:
    input = Input(columns=columns)
    for each in columns:
        if getattr(each, aspect) == value:
            input = input.with_column(each.name, **{aspect: None})
    return input.columns


def _row_chips(situation: Situation) -> Iterator[ChipPart]:
    marks, found = situation.setup.input(situation.input).rows, marked_in(situation.sheet)
    for kind in dict.fromkeys(each.kind for each in marks):
        if len(numbers := found.get(kind, ())):
            rows = Selection.of_rows(np.asarray(numbers)).rows_name
        else:
            rows = f"{count(sum(each.kind == kind for each in marks), 'row')} not in this file"
        yield f"{_OF_ROWS[kind]}: {rows}", partial(_marks_without, kind)


def _marks_without(kind: str, marks: tuple[RowMark, ...]) -> object:
    return tuple(each for each in marks if each.kind != kind)


POINTED_OUT = (
    Choice("area", "Table", "sheet", chips_for=_area_chips, rereads=True),
    Choice("scenario", "Scenario column", "sheet", rereads=True),
    Choice("columns", "Columns", "sheet", chips_for=_column_chips, rereads=True),
    Choice("rows", "Marked rows", "sheet", chips_for=_row_chips),
    Choice(
        "keep_totals",
        "Rows that look like totals",
        "chip",
        [("Score them", True), ("Leave them out", False)],
    ),
)
