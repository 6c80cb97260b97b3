"""The command's options, each of which sets the Setup field of the same name."""

import argparse
from collections.abc import Callable
from dataclasses import fields, replace
from datetime import date
from pathlib import Path
from typing import Any, get_args

from core import __version__
from core.export.setup_file import LARGEST_COUNT, load_setup
from core.setup import DateOrder, Filter, Layout, Setup

_SINGULAR = {"forecasts": "--forecast", "focus": "--where"}


def option_for(field: str) -> str:
    return _SINGULAR.get(field, "--" + field.replace("_", "-"))


def parser() -> argparse.ArgumentParser:
    command = argparse.ArgumentParser(
        prog="forecast-report",
        description="Score the forecasts in a spreadsheet. Whatever is not given is guessed. "
        "COL is a heading or a column letter.",
        allow_abbrev=False,  # a new option must not break a scheduled command
    )
    command.add_argument("file", metavar="FILE", help="a spreadsheet, or a link to one")
    command.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    group = command.add_argument_group("how to read")

    def add(field: str, help: str, **how: Any) -> None:
        group.add_argument(option_for(field), dest=field, help=help, **how)

    column: dict[str, Any] = {"metavar": "COL"}
    columns = column | {"action": "append"}
    flag = {"action": "store_const", "const": True}
    marks = {"choices": (".", ","), "metavar": ". or ,"}
    orders = {"choices": get_args(DateOrder)}

    add("sheet", "the sheet with the actuals", metavar="NAME")
    add("header_row", "the row with the headings; 0 for none", type=_at_least(0), metavar="N")
    add("decimal", "the decimal mark", **marks)
    add("dates", "how to read 01/02/2025", **orders)
    add("separator", "of a text file: , ; | or tab", type=_separator, metavar="MARK")
    add("encoding", "of a text file, such as utf-8 or cp1252", metavar="NAME")
    add("keep_totals", "score total rows as if they were data", **flag)
    add("layout", "correct the guessed layout", choices=get_args(Layout))

    group = command.add_argument_group("columns")
    add("actual", "what happened", **column)
    add("forecasts", "a forecast (repeats)", **columns)
    add("time", 'the date or period; "" for none', **column)
    add("item", 'what identifies one series (repeats); "" for nothing', **columns)
    add("made", "when each forecast was made", **column)
    add("lag_column", "each forecast's lag", **column)
    add("weight", "a price or cost to multiply by", **column)
    add("same_units", "all pairs of columns are in one unit", **flag)

    group = command.add_argument_group("forecasts kept apart")
    add("forecast_file", "the file with the forecasts", type=_absolute, metavar="FILE")
    add("forecast_sheet", "the sheet with the forecasts", metavar="NAME")
    add("forecast_decimal", "their decimal mark, if it differs", **marks)
    add("forecast_dates", "their date order, if it differs", **orders)
    add("unmatched", "rows that are on one side only", choices=("skip", "zero"))
    add("duplicates", "rows with the same key", choices=("sum", "first"))

    group = command.add_argument_group("rows and groups")
    add("by", "group by a column, or by month, quarter or year (repeats)", **columns)
    add(
        "where",
        "keep rows with this value; COL!=VALUE drops them (repeats)",
        type=_condition,
        action="append",
        metavar="COL=VALUE",
    )
    add("since", "the first day to score", type=_day, metavar="YYYY-MM-DD")
    add("until", "the last day to score", type=_day, metavar="YYYY-MM-DD")
    add("lag", "score one lag", type=int, metavar="N")
    add("skip_closed", "leave out periods whose forecast is a copy of the actual", **flag)
    add("level", "sum to this level per period before scoring (repeats)", **columns)

    group = command.add_argument_group("metrics and the company's formula")
    add("metrics", "which metrics", type=_keys, metavar="KEY,KEY")
    add("season", "periods in a season, for MASE and RMSSE", type=_at_least(1), metavar="N")
    add("sign", "what an error is", choices=("actual-minus-forecast", "forecast-minus-actual"))
    add("percent_of", "what percentages are of", choices=("actual", "forecast"))
    add("average", "pool the rows, or average the items' scores", choices=("rows", "items"))
    add("blanks", "what a blank is", choices=("skip", "zero"))
    add("zero_actuals", "a zero actual in MAPE", choices=("skip", "absolute"))

    group = command.add_argument_group("files")
    add("setup", "start from these saved choices", type=Path, metavar="FILE")
    add("save_setup", "save the choices", type=Path, metavar="FILE")
    add("out", ".xlsx, .pdf or .csv; without it, JSON is printed", type=Path, metavar="PATH")
    return command


def setup_from(options: argparse.Namespace) -> Setup:
    """Options overrule the saved set-up. `--by ""` and the like empty a saved list."""
    given = {each.name: getattr(options, each.name, None) for each in fields(Setup)}
    if options.where:  # a group that was drilled into is a filter too
        given |= {"where": _filters(options.where), "focus": ()}
    changes: dict[str, Any] = {
        name: tuple(filter(None, value)) if isinstance(value, list) else value
        for name, value in given.items()
        if value is not None
    }
    return replace(load_setup(options.setup) if options.setup else Setup(), **changes)


def _filters(conditions: list[Filter]) -> list[Filter]:
    """Any of one column's values, and all of the columns."""
    merged: dict[tuple[str, bool], Filter] = {}
    for each in conditions:
        key = (" ".join(each.column.casefold().split()), each.exclude)
        earlier = merged[key].values if key in merged else ()
        merged[key] = replace(each, values=earlier + each.values)
    return list(merged.values())


def _condition(text: str) -> Filter:
    column, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError("write it as COL=VALUE")
    return Filter(column.removesuffix("!"), (value,), column.endswith("!"))


def _at_least(least: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) <= LARGEST_COUNT):
            raise argparse.ArgumentTypeError(f"it must be a whole number, {least} or more")
        return int(text)

    return whole_number


def _day(text: str) -> str:
    try:
        return date.fromisoformat(text).isoformat()
    except ValueError:
        raise argparse.ArgumentTypeError("write it as 2025-01-31") from None


def _keys(text: str) -> list[str]:
    return [key.strip() for key in text.split(",") if key.strip()]


def _separator(text: str) -> str:
    return "\t" if text in ("tab", r"\t") else text


def _absolute(text: str) -> str:
    return text and str(Path(text).absolute())
