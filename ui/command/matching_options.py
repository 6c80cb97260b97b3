"""The options about matching two sides, and about their calendars."""

from collections.abc import Callable
from typing import get_args

from core.setup import Duplicates, Edge, Numbering, SpanName, WeekNumbers


def add_repeats(add: Callable[..., None]) -> None:
    ways = get_args(Duplicates)
    add("duplicates", "rows with the same key, and days that go into months", choices=ways)
    add("repeated_forecasts", "the same, where the forecasts need another way", choices=ways)
    add(
        "filter_first",
        "apply --where on this column of one side before matching (repeats)",
        metavar="COL",
        action="append",
    )


def add_calendars(add: Callable[..., None]) -> None:
    add(
        "fiscal_start",
        "the month in which the fiscal year begins",
        type=int,
        choices=range(1, 13),
        metavar="MONTH",
    )
    add("fiscal_named", "FY2025 is the year that does this in 2025", choices=get_args(Edge))
    add(
        "first_year",
        "the year in which periods that state none begin",
        type=int,
        metavar="YEAR",
    )
    add("numbered_as", "what numbered periods are, against dates", choices=get_args(Numbering))
    add("first_day", "the day on which period 1 begins", metavar="YYYY-MM-DD")
    add("first_day_of", "ask again unless they begin in this year", type=int, metavar="YEAR")
    add("long_year", "which of their years has 53 weeks; 0 for none", type=int, metavar="N")
    add("week_numbers", "ISO weeks, or weeks from 1 January", choices=get_args(WeekNumbers))
    add("split_weeks", "share out a week that is in two months, or not", choices=("days", "whole"))
    add("part_periods", "periods that one side covers only in part", choices=("skip", "keep"))
    for side in ("actuals", "forecasts"):
        add(f"{side}_span", f"what each date of the {side} stands for", choices=get_args(SpanName))
        add(f"{side}_mark", "which end of its period each date is", choices=get_args(Edge))
        add(f"{side}_zone", "such as Europe/Paris or UTC+02:00", metavar="ZONE")
