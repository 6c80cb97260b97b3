"""The command's options, each of which sets the Setup field of the same name."""

import argparse
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, get_args

from core import __version__
from core.formatting import folded
from core.setup import (
    OF_FORECASTS,
    DateOrder,
    Filter,
    LayoutName,
    MarkKind,
    NamesAre,
    PlaceholderZeros,
    RowMark,
    SectionKey,
    Setup,
    Signs,
    with_flat_choices,
)
from ui.command import values
from ui.command.matching_options import add_calendars, add_repeats

KEEP_CLOSED = "--keep-closed"
_OTHER_NAMES = {
    "forecasts": "forecast",
    "costs": "cost",
    "focus": "where",
    "more_sheets": "sheet",
    "skip_tables": "skip",
    "skip_sections": "skip_section",
    "area": "range",
    "columns": "column",
    "scored_on": "rows",
    "rows": "keep_row",
}
_MARKS: dict[str, MarkKind] = {
    "keep_row": "data",
    "total_row": "total",
    "leave_out_row": "left out",
}
_NOT_CHOICES = ("file", "setup", "save_setup", "out")
_COLUMN: dict[str, Any] = {"metavar": "COL"}
_COLUMNS: dict[str, Any] = _COLUMN | {"action": "append"}
_FILE: dict[str, Any] = {"type": values.absolute, "metavar": "FILE"}
_FLAG: dict[str, Any] = {"action": "store_const", "const": True}


def option_for(field: str, input: int = 0) -> str:
    prefix = "--forecast-" if input else "--"
    return prefix + _OTHER_NAMES.get(field, field).replace("_", "-")


def parser() -> argparse.ArgumentParser:
    command = argparse.ArgumentParser(
        prog="forecast-report",
        description="Score the forecasts in a spreadsheet. Whatever is not given is guessed. "
        "COL is a heading or a column letter.",
        allow_abbrev=False,  # a new option must not break a scheduled command
    )
    command.add_argument(
        "file",
        nargs="+",
        metavar="FILE",
        help="a spreadsheet or a link to one; or several files and folders, which are sorted out",
    )
    command.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    group = command.add_argument_group("how to read")

    def add(field: str, help: str, input: int = 0, **how: Any) -> None:
        name = OF_FORECASTS + field if input else field
        group.add_argument(option_for(field, input), dest=name, help=help, **how)

    _add_reading(add)

    group = command.add_argument_group("columns")
    add("actual", "what happened", **_COLUMN)
    add("forecasts", "a forecast (repeats)", **_COLUMNS)
    add("showing", "the forecast that leads in a report", **_COLUMN)
    add("time", 'the date or period; "" for none', **_COLUMN)
    add("item", 'what identifies one series (repeats); "" for nothing', **_COLUMNS)
    add("made", "when each forecast was made", **_COLUMN)
    add("lag_column", "each forecast's lag", **_COLUMN)
    add("weight", "a price or cost to multiply by", **_COLUMN)
    add("same_units", "all rows and pairs of columns are in one unit", **_FLAG)

    group = command.add_argument_group("ranges and quantiles")
    add("lower", 'the lower bound; "" for no ranges', **_COLUMN)
    add("upper", "the upper bound", **_COLUMN)
    add("range_level", "the percentage that the bounds should hold", type=values.level, metavar="N")
    add("quantile_column", 'says which quantile each row holds; "" for none', **_COLUMN)
    add("main_range", "the level to show by group, of several", type=values.level, metavar="N")

    group = command.add_argument_group("like against like")
    add("times", "multiply the forecasts by this; 1 for as they are", type=values.real, metavar="N")
    add("signs", "where the sides have opposite signs", choices=get_args(Signs))
    add(
        "missing",
        'a number that stands for no figure (repeats); "" for none',
        type=values.reals,
        action="extend",
        metavar="N",
    )
    add(
        "placeholder_zeros",
        "zeros that end the actuals or begin a forecast",
        choices=get_args(PlaceholderZeros),
    )

    group = command.add_argument_group("forecasts kept apart")
    add("file", "a file or a folder with the forecasts (repeats)", 1, action="append", **_FILE)
    add("match", "match rows on this column; COL=COL if its name differs (repeats)", **_COLUMNS)
    add("unmatched", "rows that are on one side only", choices=("skip", "zero"))
    add_repeats(add)
    _add_reading(partial(add, input=1))

    group = command.add_argument_group("item details")
    add("details", "a file with a row for each item", **_FILE)
    add("details_sheet", 'its sheet, or one of FILE; "" for none', metavar="NAME")
    add("details_match", "the item's column; COL=COL if its name differs (repeats)", **_COLUMNS)
    add("details_repeats", "which counts, for an item listed twice", choices=("first", "last"))

    group = command.add_argument_group("calendars")
    add_calendars(add)

    group = command.add_argument_group("rows and groups")
    add(
        "by",
        "group by a column, or by month, quarter, year, hour, weekday or size (repeats)",
        **_COLUMNS,
    )
    add(
        "where",
        "keep rows with this value; COL!=VALUE drops them (repeats)",
        type=values.condition,
        action="append",
        metavar="COL=VALUE",
    )
    add(
        "since",
        "the first to score: 2025-01-31, 2025-01-31T08:00, or a period's number or name",
        metavar="WHEN",
    )
    add("until", "the last to score, likewise", metavar="WHEN")
    add(
        "scored_on",
        "the rows that all forecasts cover, or each one's own",
        choices=("shared", "own"),
    )
    add("lag", "score one lag", type=int, metavar="N")
    add("skip_closed", "leave out every period whose forecast is a copy of the actual", **_FLAG)
    group.add_argument(
        KEEP_CLOSED,
        dest="skip_closed",
        help="score a forecast's first periods even where they are such copies",
        action="store_const",
        const=False,
    )
    add("level", "sum to this level per period before scoring (repeats)", **_COLUMNS)

    group = command.add_argument_group("metrics and the company's formula")
    add("metrics", "which metrics", type=values.keys, metavar="KEY,KEY")
    add("season", "periods in a season, for MASE and RMSSE", type=values.at_least(1), metavar="N")
    add(
        "ahead",
        "how many periods ahead the forecasts were made",
        type=values.at_least(1),
        metavar="N",
    )
    add("sign", "what an error is", choices=("actual-minus-forecast", "forecast-minus-actual"))
    add("percent_of", "what percentages are of", choices=("actual", "forecast"))
    add("average", "pool the rows, or average the items' scores", choices=("rows", "items"))
    add("blanks", "what a blank is", choices=("skip", "zero"))
    add("zero_actuals", "a zero actual in MAPE", choices=("skip", "absolute"))

    group = command.add_argument_group("the monthly review")
    add("last", "score the last N complete periods", type=values.at_least(1), metavar="N")
    add("scorecard", "the scorecard's metric", choices=("WAPE", "Accuracy"))
    add("target", "the WAPE to stay within, in percent", type=values.real, metavar="N")
    add("line_column", 'names the lines of a statement; "" for no variance', **_COLUMN)
    add("income", "this line is income (repeats)", action="append", metavar="LINE")
    add("costs", "this line is a cost (repeats)", action="append", metavar="LINE")
    add("flag_amount", "mark variances beyond this amount", type=values.real, metavar="N")
    add("flag_percent", "and beyond this percentage", type=values.real, metavar="N")

    group = command.add_argument_group("the PDF and the slides")
    add("title", "their title", metavar="TEXT")
    sections = (*get_args(SectionKey), "")
    add("skip_sections", "leave a section out (repeats)", choices=sections, action="append")
    add("comments", 'a file of comments, for every other output too; "" for none', **_FILE)

    group = command.add_argument_group("files")
    add("setup", "start from these saved choices", type=Path, metavar="FILE")
    add("save_setup", "save the choices", type=Path, metavar="FILE")
    add("out", ".xlsx, .pdf, .pptx or .csv; without it, JSON is printed", type=Path, metavar="PATH")
    return command


def _add_reading(add: Callable[..., None]) -> None:
    """Each input has these."""
    rows: dict[str, Any] = {"type": values.row_numbers, "metavar": "N,N", "action": "extend"}
    add("sheet", "the sheet; several are stacked (repeats)", action="append", metavar="NAME")
    add("like_sheets", "stack all the sheets that are like it", **_FLAG)
    add("skip_tables", "leave out one of the stacked (repeats)", action="append", metavar="NAME")
    add(
        "stands_for",
        "the date or the label of a stacked file or sheet (repeats)",
        type=values.name_and_text,
        action="append",
        metavar="NAME=TEXT",
    )
    add("area", "the table's cells; B3:F has no last row", type=values.area, metavar="B3:F20")
    add("header_row", "the main row of headings; 0 for none", type=values.at_least(0), metavar="N")
    add("header_rows", "the rows of headings, and no others", **rows)
    add("decimal", "the decimal mark", choices=(".", ","), metavar=". or ,")
    add("dates", "how to read 01/02/2025", choices=get_args(DateOrder))
    add("separator", "of a text file: , ; | or tab", type=values.separator, metavar="MARK")
    add("encoding", "of a text file, such as utf-8 or cp1252", metavar="NAME")
    add(
        "columns",
        f"how to read one column (repeats): {', '.join(values.COLUMN_WORDS)}",
        type=values.column_choice,
        action="append",
        metavar="COL=WORD",
    )
    add("keep_totals", "score total rows as if they were data", **_FLAG)
    add("visible_rows", "leave out the rows that the sheet hides", **_FLAG)
    add("keep_row", "these rows are data", **rows)
    add("total_row", "these rows are totals", **rows)
    add("leave_out_row", "leave these rows out", **rows)
    add("layout", "correct the guessed layout", choices=get_args(LayoutName))
    add("scenario", "the column that says what each value is", **_COLUMN)
    add("names_are", "what tells stacked tables, or versions, apart", choices=get_args(NamesAre))


def setup_from(options: argparse.Namespace, setup: Setup) -> Setup:
    """Options overrule the saved set-up. `--by ""` and the like empty a saved list."""
    given = {
        name: tuple(each for each in value if each != "") if isinstance(value, list) else value
        for name, value in vars(options).items()
        if value is not None and name not in _NOT_CHOICES
    }
    if options.where:  # a group that was drilled into is a filter too
        given |= {"where": _filters(options.where), "focus": ()}
    for place, prefix in enumerate(("", OF_FORECASTS)):
        _split_off_the_first(given, prefix)
        _add_to_what_was_saved(given, setup, place, prefix)
    return with_flat_choices(setup, **given)


def _split_off_the_first(given: dict[str, Any], prefix: str) -> None:
    for first, more in (("file", "more_files"), ("sheet", "more_sheets")):
        if (names := given.get(prefix + first)) is not None:
            names = tuple(dict.fromkeys(names))
            given[prefix + first], given[prefix + more] = "".join(names[:1]), names[1:]
    if prefix + "sheet" in given:
        given.setdefault(prefix + "like_sheets", None)


def _add_to_what_was_saved(given: dict[str, Any], setup: Setup, place: int, prefix: str) -> None:
    """Marked rows and columns join the saved ones. Rows by number need no saved landmark."""
    input = setup.input(place)
    marks = {kind: given.pop(prefix + name, ()) for name, kind in _MARKS.items()}
    if new := [RowMark(kind, number=each) for kind, rows in marks.items() for each in rows]:
        given[prefix + "rows"] = (*input.rows, *new)
    if prefix + "columns" in given:
        for name, choice in given[prefix + "columns"]:
            input = input.with_column(name, **choice)
        given[prefix + "columns"] = input.columns
    if prefix + "stands_for" in given:
        said = dict(input.stands_for) | dict(given[prefix + "stands_for"])
        given[prefix + "stands_for"] = tuple(said.items())
    if prefix + "header_row" in given:
        given.setdefault(prefix + "header_rows", None)
    if any(prefix + name in given for name in ("area", "header_rows")):
        given[prefix + "landmark"] = None


def _filters(conditions: list[Filter]) -> tuple[Filter, ...]:
    """Any of one column's values, and all of the columns."""
    merged: dict[tuple[str, bool], Filter] = {}
    for each in conditions:
        key = (folded(each.column), each.exclude)
        earlier = merged[key].values if key in merged else ()
        merged[key] = replace(each, values=earlier + each.values)
    return tuple(merged.values())
