"""The choices about bringing actuals and forecasts together, and about their calendars."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date, timedelta
from typing import Any, get_args

from core.parse import MONTHS, ZONES
from core.present.choices.choice import Choice, Options, Situation
from core.setup import NONE, NUMBERINGS, SpanName

_WAYS = [
    ("Add them up", "sum"),
    ("Take their average", "mean"),
    ("Keep the first", "first"),
    ("Keep the last", "last"),
]


def _guessed(field: str) -> Callable[[Situation], Any]:
    def in_force(situation: Situation) -> Any:
        match = situation.outcome.match
        decision = None if match is None else match.value.decisions.get(field)
        return None if decision is None else decision.value

    return in_force


def _of_the_calendar(field: str, title: str, options: Any, tip: str = "") -> Choice:
    """Out of sight, unless the match had to settle it."""
    guess = _guessed(field)
    return Choice(field, title, "series", options, tip=tip, guess=guess, is_needed=guess)


def _of_each_side() -> Iterator[Choice]:
    for side in ("actuals", "forecasts"):
        yield _of_the_calendar(
            f"{side}_span",
            f"Each date of the {side} is",
            [(f"A {each}", each) for each in get_args(SpanName)],
        )
        yield _of_the_calendar(
            f"{side}_mark",
            f"Dates of the {side} mark",
            [("The start of a period", "start"), ("The end of a period", "end")],
        )
        yield _of_the_calendar(
            f"{side}_zone",
            f"Time zone of the {side}",
            [("As written", NONE), *((name, zone) for zone, name in ZONES.items())],
        )


def _years_around(situation: Situation) -> Options:
    year = situation.setup.matching.first_year or _guessed("first_year")(situation)
    return [(str(each), each) for each in range(year - 5, year + 6)] if year else []


def _days_around(situation: Situation) -> Options:
    in_force = _guessed("first_day")(situation)
    if in_force is None:
        return []
    days = (date.fromisoformat(in_force) + timedelta(each) for each in range(-371, 372))
    return [(f"{day:%a} {day.day} {day:%b %Y}", day.isoformat()) for day in days]


def _spans_several_months(situation: Situation) -> bool:
    roles = situation.outcome.roles
    periods = roles.time.periods if roles and roles.time else None
    return periods is not None and periods.spans_quarters


def _is_matched(situation: Situation) -> bool:
    return situation.controls.matched


MATCHING = (
    Choice(
        "unmatched",
        "Rows on one side only",
        "scoring",
        [("Skip them", "skip"), ("Count as zero", "zero")],
        unset="Ask",
        is_needed=_is_matched,
    ),
    Choice(
        "duplicates",
        "Repeated rows",
        "scoring",
        _WAYS,
        tip="Also how days become months, or minutes become hours.",
        unset="Work it out, or ask",
        is_needed=_is_matched,
    ),
    Choice(
        "repeated_forecasts",
        "Repeated forecasts",
        "scoring",
        _WAYS,
        unset="As for other rows",
        is_needed=_guessed("repeated_forecasts"),
    ),
    Choice(
        "filter_first",
        "Filtered before matching",
        "scoring",
        lambda situation: [(each.column, each.column) for each in situation.setup.scope.where],
        "several",
        "The other side is about just the rows that these filters keep.",
        unset="Nothing",
        is_needed=lambda situation: False,
    ),
    replace(
        _of_the_calendar(
            "part_periods",
            "Incomplete periods",
            [("Leave them out", "skip"), ("Score them", "keep")],
        ),
        place="scoring",
    ),
    Choice(
        "fiscal_start",
        "The fiscal year begins in",
        "series",
        [(name, month) for month, name in enumerate(MONTHS, start=1)],
        tip="For fiscal periods, and for grouping by quarter and year.",
        chip="Fiscal year from {value}",
        unset="Work it out",
        is_needed=_spans_several_months,
    ),
    _of_the_calendar(
        "fiscal_named",
        "A fiscal year is named for",
        [("The year in which it ends", "end"), ("The year in which it starts", "start")],
    ),
    replace(
        _of_the_calendar("first_year", "Periods without a year begin in", _years_around),
        chip="{title} {plain}",
    ),
    _of_the_calendar(
        "numbered_as",
        "Numbered periods are",
        [(name, numbering) for numbering, name in NUMBERINGS.items()],
    ),
    replace(
        _of_the_calendar("first_day", "Period 1 begins on", _days_around), chip="{title} {plain}"
    ),
    Choice("first_day_of", "Year of period 1", "series", chip=None, is_needed=lambda at: False),
    _of_the_calendar(
        "long_year",
        "Year with 53 weeks",
        [
            ("None", 0),
            *(
                (f"The {each}", place)
                for place, each in enumerate(("first", "second", "third", "fourth", "fifth"), 1)
            ),
        ],
    ),
    _of_the_calendar(
        "week_numbers",
        "Weeks are numbered",
        [
            ("By the ISO standard", "iso"),
            ("From 1 January, starting on Sundays", "sunday"),
            ("From 1 January, starting on Mondays", "monday"),
        ],
    ),
    _of_the_calendar(
        "split_weeks",
        "A week in two periods",
        [("Is shared out by days", "days"), ("Goes where most of it is", "whole")],
    ),
    *_of_each_side(),
)
