"""The choices about bringing actuals and forecasts together, and about their calendars."""

from typing import Literal

from core.records import record

Duplicates = Literal["sum", "mean", "first", "last"]
Edge = Literal["start", "end"]
SpanName = Literal["day", "week", "month", "quarter", "year"]
# Week 1 has the year's first Thursday, or else has 1 January and weeks begin on the named day.
WeekNumbers = Literal["iso", "sunday", "monday"]

# What a numbered period is. "same" is whatever the other side's periods are.
Numbering = Literal["same", "day", "week", "month", "quarter", "4-4-5", "4-5-4", "5-4-4", "4-week"]
NUMBERINGS: dict[Numbering, str] = {  # their names, the likeliest first
    "same": "The same as the other side's",
    "month": "Calendar months",
    "4-4-5": "4-4-5 weeks",
    "4-5-4": "4-5-4 weeks",
    "5-4-4": "5-4-4 weeks",
    "4-week": "Four weeks each",
    "week": "Weeks",
    "quarter": "Quarters",
    "day": "Days",
}


@record
class Matching:
    """How actuals and forecasts that stand in different rows are brought together."""

    match: tuple[str, ...] | None = None  # a column, or "Item=SKU" where the sides' names differ
    duplicates: Duplicates | None = None  # also how finer periods become coarser ones
    repeated_forecasts: Duplicates | None = None  # where the forecasts need another way
    filter_first: tuple[str, ...] = ()  # one side's columns, whose filters come before matching

    fiscal_start: int | None = None  # the month in which the fiscal year begins
    fiscal_named: Edge | None = None  # FY2025 is the one that starts, or ends, in 2025
    first_year: int | None = None  # of periods that state none
    numbered_as: Numbering | None = None  # where the other side has dates
    first_day: str | None = None  # of period 1, as in 2025-01-31
    first_day_of: int | None = None  # the year that this was said of, where the periods state one
    long_year: int | None = None  # which of those periods' years has 53 weeks, from 1; 0 for none
    week_numbers: WeekNumbers | None = None
    actuals_span: SpanName | None = None  # how long a period each date stands for
    forecasts_span: SpanName | None = None
    actuals_mark: Edge | None = None  # which end of its period each date is
    forecasts_mark: Edge | None = None
    actuals_zone: str | None = None  # of times that state none: "Europe/Paris", "UTC+02:00"
    forecasts_zone: str | None = None
    split_weeks: Literal["days", "whole"] | None = None  # those that lie in two months
    part_periods: Literal["skip", "keep"] | None = None  # those covered only in part
