"""The choices about how an input is read."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from core.formatting import sentence_case
from core.pointing import Selection
from core.present.choices.choice import ChipPart, Choice, Options, Situation
from core.setup import Setup
from core.table import Kind

_HEADING_ROWS_OFFERED = 200
_LAYOUTS = [
    ("Side by side", "plain"),
    ("Periods across", "across"),
    ("A scenario column", "scenario"),
    ("A pair per measure", "pairs"),
    ("A row for each", "rows"),
    ("A column per lag", "lags"),
]
_ENCODINGS = [
    ("UTF-8: Unicode", "utf-8"),
    ("UTF-16: Unicode", "utf-16"),
    ("Western European", "cp1252"),
    ("Central European", "cp1250"),
    ("Baltic", "cp1257"),
    ("Cyrillic", "cp1251"),
    ("Greek", "cp1253"),
    ("Turkish", "cp1254"),
    ("Western, old Mac", "mac-roman"),
    ("Western, DOS", "cp850"),
    ("Japanese", "cp932"),
    ("Chinese, simplified", "gb18030"),
    ("Chinese, traditional", "big5"),
    ("Korean", "cp949"),
]


def _headings_name(rows: tuple[int, ...]) -> str:
    name = Selection.of_rows(np.array(rows)).rows_name if rows else "no row"
    return sentence_case(name.replace(" to ", "–"))


def _heading_options(situation: Situation) -> Options:
    """A number is the main row, which its neighbours may join. A tuple is exactly those rows."""
    rows = sorted({*range(1, _HEADING_ROWS_OFFERED + 1), *_headings_in_force(situation)})
    options: list[tuple[str, Any]] = [("No row", 0), *((f"Row {row}", row) for row in rows)]
    if len(in_force := _headings_in_force(situation)) > 1:
        options.insert(1, (_headings_name(in_force), in_force))
    return options


def _headings_in_force(situation: Situation) -> tuple[int, ...]:
    if (reading := situation.sheet.reading) is not None:
        return reading.heading_rows.value
    input = situation.setup.input(situation.input)
    return input.header_rows or tuple(filter(None, [input.header_row]))


def _heading_option(situation: Situation) -> object:
    rows = _headings_in_force(situation)
    return rows if len(rows) > 1 else max(rows, default=0)


def _chosen_headings(situation: Situation) -> object:
    input = situation.setup.input(situation.input)
    is_chosen = input.header_row is not None or input.header_rows is not None
    return _heading_option(situation) if is_chosen else None


def _with_headings(setup: Setup, rows: int | tuple[int, ...] | None, input: int) -> Setup:
    if isinstance(rows, tuple):
        return setup
    own = replace(setup.input(input), header_row=rows, header_rows=None, landmark=None)
    return setup.with_input(input, own if rows is None else replace(own, area=None))


def _heading_chips(situation: Situation) -> Iterator[ChipPart]:
    if _chosen_headings(situation) is not None:
        yield f"Headings: {_headings_name(_headings_in_force(situation)).lower()}", lambda _: None


def _decimal_in_force(situation: Situation) -> str | None:
    table = situation.sheet.table
    numbers = table.of_kind(Kind.NUMBER) if table else []
    typed = (each for each in numbers if each.numbers.proves or each.numbers.doubtful)
    return next((each.decimal for each in typed), None)


def _date_order_in_force(situation: Situation) -> str | None:
    table = situation.sheet.table
    dates = table.of_kind(Kind.DATE) if table else []
    return next(filter(None, (each.dates.order for each in dates if each.dates)), None)


READING = (
    Choice(
        "header_row",
        "Headings",
        "reading",
        _heading_options,
        step="Change the headings",
        guess=_heading_option,
        current=_chosen_headings,
        setter=_with_headings,
        chips_for=_heading_chips,
        rereads=True,
    ),
    Choice(
        "layout",
        "Layout",
        "reading",
        _LAYOUTS,
        guess=lambda situation: situation.outcome.layout_of(situation.input),
        implies={"scenario": None},
        rereads=True,
    ),
    Choice(
        "visible_rows",
        "Hidden rows",
        "reading",
        [("Score them", False), ("Leave them out", True)],
        tip="Rows that a filter, or you, hid in the workbook.",
        is_needed=lambda situation: (
            situation.sheet.grid is not None and len(situation.sheet.grid.hidden_rows)
        ),
    ),
    Choice(
        "decimal",
        "Decimal mark",
        "reading",
        [("Point: 1,234.5", "."), ("Comma: 1.234,5", ",")],
        guess=_decimal_in_force,
    ),
    Choice(
        "dates",
        "Date order",
        "reading",
        [("Day first: 31/12", "day-first"), ("Month first: 12/31", "month-first")],
        guess=_date_order_in_force,
    ),
    Choice(
        "separator",
        "Separator",
        "reading",
        [("Comma", ","), ("Semicolon", ";"), ("Tab", "\t"), ("Bar", "|"), ("Space", " ")],
        guess=lambda situation: situation.sheet.grid and situation.sheet.grid.separator,
        rereads=True,
    ),
    Choice(
        "encoding",
        "Encoding",
        "reading",
        _ENCODINGS,
        tip="Change this if accented letters look wrong.",
        guess=lambda situation: (
            (situation.sheet.grid and (situation.sheet.grid.encoding or "").removesuffix("-sig"))
            or None
        ),
        rereads=True,
    ),
)
