"""Two sides on different calendars. Every forecast here is 3 above its period's true actual."""

from datetime import UTC, date, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest

from tests.reshape.sheets import analyse, by_group, csv, left_out, pairs, question, run

BERLIN, CHICAGO, LONDON = map(ZoneInfo, ("Europe/Berlin", "America/Chicago", "Europe/London"))
HOUR = timedelta(hours=1)


def days(first, last):
    first, last = date.fromisoformat(first), date.fromisoformat(last)
    return [first + timedelta(each) for each in range((last - first).days + 1)]


def sold(day):
    return 10 + day.toordinal() * 7 % 23


def daily(first, last):
    return csv([("Date", "Actual"), *((day, sold(day)) for day in days(first, last))])


def spans(first, weeks):
    """The first and last day of each period, and what was sold in it."""
    start = date.fromisoformat(first)
    for length in weeks:
        end = start + timedelta(7 * length - 1)
        yield start, end, sum(map(sold, days(str(start), str(end))))
        start = end + timedelta(1)


def in_month(year, month):
    return sum(sold(day) for day in days(f"{year}-01-01", f"{year}-12-31") if day.month == month)


def moments(first, count, step=HOUR):
    start = datetime.fromisoformat(first).replace(tzinfo=UTC)
    return [start + each * step for each in range(count)]


def load(moment):
    hours = int(moment.timestamp()) // 3600
    return 500 + 20 * abs(hours % 24 - 12) + hours * 37 % 41


def sheet(headings, rows):
    return csv([headings.split(","), *rows])


def assert_right(analysis, count):
    assert [round(forecast - actual, 6) for actual, forecast in pairs(analysis)] == [3] * count


def answered(first, second, label, **choices):
    """The analysis after the answer that begins with this label."""
    answer = next(
        e for e in question(first, second, **choices).answers if e.label.startswith(label)
    )
    return analyse(first, second, **choices | {each.field: each.value for each in answer.changes})


def notes(analysis):
    return " ".join(each.text for each in analysis.rows.source.table.notices)


@pytest.mark.parametrize("first", days("2025-01-05", "2025-01-11"))
@pytest.mark.parametrize("heading", ["Week starting", "W/E", "Week"])
def test_days_go_into_weeks_that_begin_on_any_day(first, heading):
    weeks = list(spans(str(first), [1] * 6))
    rows = [(end if heading == "W/E" else start, total + 3) for start, end, total in weeks]
    assert_right(analyse(daily(str(first), str(weeks[-1][1])), sheet(f"{heading},Plan", rows)), 6)


def test_sundays_that_nothing_explains_are_asked_about():
    plan = sheet("Week,Plan", [(end, total + 3) for _, end, total in spans("2025-01-06", [1] * 5)])
    sales = daily("2024-12-18", "2025-02-26")
    labels = [each.label for each in question(sales, plan).answers]
    assert labels == ["The start: 12 Jan 2025 to 18 Jan 2025", "The end: 6 Jan 2025 to 12 Jan 2025"]
    assert_right(answered(sales, plan, "The end"), 5)


@pytest.mark.parametrize(
    ("own", "theirs", "days_later"),
    [
        ("Week ending", "Week starting", 6),
        ("Week ending", "Week", 6),
        ("Week", "Week", 6),
        ("Week ending", "Week commencing", 4),  # a working week
        ("Week ending", "Week commencing", 5),  # from Sunday, against from Monday
    ],
)
def test_week_ending_meets_week_starting(own, theirs, days_later):
    weeks = list(spans("2025-01-06", [1] * 5))
    actuals = [(start + timedelta(days_later), total) for start, _, total in weeks]
    plan = [(start, total + 3) for start, _, total in weeks]
    assert_right(analyse(sheet(f"{own},Actual", actuals), sheet(f"{theirs},Plan", plan)), 5)


def test_weeks_with_the_same_dates_match_however_far_the_forecast_runs():
    weeks = list(spans("2025-01-05", [1] * 6))
    actuals = sheet("Week,Actual", [(start, total) for start, _, total in weeks[:-1]])
    plan = sheet("Week,Plan", [(start, total + 3) for start, _, total in weeks[1:]])
    assert_right(analyse(actuals, plan), 4)


def test_a_week_that_a_holiday_moved_is_still_its_week():
    weeks = list(spans("2025-04-07", [1] * 5))
    plan = [(start + timedelta(start.day == 21), total + 3) for start, _, total in weeks]
    assert_right(analyse(daily("2025-04-07", "2025-05-11"), sheet("Week,Plan", plan)), 5)


@pytest.mark.parametrize("cell", ["w/c {0:%d %b %Y}", "W/E {1:%d/%m/%Y}", "{0} - {1}"])
def test_cells_that_say_which_end_of_the_week_they_are(cell):
    plan = [
        (cell.format(start, end), total + 3) for start, end, total in spans("2025-01-08", [1] * 5)
    ]
    assert_right(analyse(daily("2025-01-01", "2025-02-20"), sheet("Week,Plan", plan)), 5)


def test_week_numbers_with_no_year_run_on_past_new_year():
    plan = [(f"Wk {start:%V}", total + 3) for start, _, total in spans("2024-12-16", [1] * 5)]
    assert_right(analyse(daily("2024-12-16", "2025-01-19"), sheet("Week,Plan", plan)), 5)


def test_lags_in_one_sheet_count_in_its_own_weeks():
    rows = [(start - timedelta(6), start, v, v + 3) for start, _, v in spans("2025-01-05", [1] * 4)]
    assert analyse(sheet("Snapshot,Week starting,Actual,Plan", rows)).rows.scored_lags == [1]


@pytest.mark.parametrize(("heading", "cell"), [("Period", "P{}"), ("Month", "2025-0{}")])
def test_days_that_name_their_own_period_are_matched_on_it(heading, cell):
    periods = list(enumerate(spans("2024-12-29", [4, 4, 5, 4, 4]), 1))
    sales = [
        (day, cell.format(at), sold(day))
        for at, (start, end, _) in periods
        for day in days(str(start), str(end))
    ]
    plan = sheet(f"{heading},Plan", [(cell.format(at), total + 3) for at, (*_, total) in periods])
    analysis = analyse(sheet(f"Date,{heading},Actual", sales[:-10]), plan, duplicates="sum")
    assert_right(analysis, 4)
    assert left_out(analysis)["incomplete period"] == 1


@pytest.mark.parametrize(("days_lacking", "scored"), [(0, 6), (2, 5), (7, 5)])
def test_a_five_week_period_is_not_over_after_four(days_lacking, scored):
    periods = list(enumerate(spans("2024-12-29", [4, 4, 5] * 2), 1))
    sales = [
        (day, f"P{at}", sold(day))
        for at, (start, end, _) in periods
        for day in days(str(start), str(end))
    ]
    plan = sheet("Period,Plan", [(f"P{at}", total + 3) for at, (*_, total) in periods])
    actuals = sheet("Date,Period,Actual", sales[: len(sales) - days_lacking])
    assert_right(analyse(actuals, plan, duplicates="sum"), scored)


def test_one_sheet_with_a_plan_on_the_first_day_of_each_week():
    plan = {start: total + 3 for start, _, total in spans("2025-01-05", [1] * 5)}
    span = days("2025-01-05", "2025-02-04")
    weekly = sheet("Date,Actual,Plan", [(day, sold(day), plan.get(day)) for day in span])
    assert_right(analyse(weekly), 4)
    for_the_day = [(day, sold(day), sold(day) + 3 if day in plan else None) for day in span]
    assert_right(analyse(sheet("Date,Actual,Plan", for_the_day)), 5)


def test_iso_week_53():
    weeks = list(spans("2020-12-14", [1] * 5))
    plan = [(f"{start:%G-W%V}", total + 3) for start, _, total in weeks]
    assert_right(analyse(daily("2020-12-14", "2021-01-17"), sheet("Week,Plan", plan)), 5)


def test_a_week_53_that_iso_lacks_is_not_the_next_years_first():
    weeks = [(2025, 51), (2025, 52), (2025, 53), (2026, 1), (2026, 2)]
    actuals = sheet("Year,Week,Actual", [(*week, 10 * at) for at, week in enumerate(weeks, 1)])
    plan = [(f"{year}-W{week:02}", 10 * at + 3) for at, (year, week) in enumerate(weeks, 1)]
    assert_right(analyse(actuals, sheet("Week,Plan", plan)), 5)


def test_weeks_that_are_numbered_from_new_year_against_days():
    sales = daily("2022-12-11", "2023-01-14")
    numbers = ["2022-W51", "2022-W52", "2022-W53", "2023-W01", "2023-W02"]
    totals = [total + 3 for _, _, total in spans("2022-12-11", [1] * 5)]
    assert_right(
        answered(sales, sheet("Week,Plan", zip(numbers, totals, strict=True)), "On Sun"), 5
    )


@pytest.mark.parametrize(
    "pattern", [[4, 4, 5] * 2, [4, 5, 4] * 2, [5, 4, 4] * 2, [4] * 14, [2] * 6]
)
@pytest.mark.parametrize("heading", ["Period start", "Period end", "Period"])
def test_periods_of_whole_weeks_are_those_that_the_dates_mark_off(pattern, heading):
    periods = list(spans("2024-12-29", pattern))
    rows = [(end if "end" in heading else start, total + 3) for start, end, total in periods]
    analysis = analyse(daily("2024-12-29", str(periods[-1][1])), sheet(f"{heading},Plan", rows))
    assert_right(analysis, len(pattern))


def test_weeks_fit_into_4_4_5_periods_and_lags_count_in_them():
    weekly = [(end, total) for _, end, total in spans("2024-09-29", [1] * 39)]
    periods = list(spans("2024-12-29", [4, 4, 5] * 2))
    plan = [
        (periods[at - lag][0], start, total + 3 * lag)
        for at, (start, _, total) in enumerate(periods)
        for lag in (0, 1)
        if at >= lag
    ]
    sides = sheet("Week ending,Actual", weekly), sheet("Snapshot,Period start,Plan", plan)
    analysis = analyse(*sides, lag=1, by=("month",))
    assert_right(analysis, 5)
    assert list(by_group(analysis, "MAE"))[:2] == ["Feb 2025", "Mar 2025"]


def test_weeks_are_shared_between_months_by_their_days():
    weekly = sheet(
        "Week starting,Actual", [(each[0], 70) for each in spans("2025-01-06", [1] * 14)]
    )
    plan = "Month,Plan\n2025-01,313\n2025-02,283\n2025-03,313\n2025-04,303"
    analysis = analyse(weekly, plan)
    assert pairs(analysis) == [pytest.approx((280, 283)), pytest.approx((310, 313))]
    assert "Jan 2025 and Apr 2025 are left out" in notes(analysis)
    assert pairs(analyse(weekly, plan, duplicates="mean")) == [(70, 283), (70, 313)]
    whole = analyse(weekly, plan, split_weeks="whole")
    assert pairs(whole) == [(280, 283), (280, 313)]  # January lacks the week from 30 December


def test_months_that_are_billed_from_the_26th():
    edges = [date(2025, month, 25) for month in range(1, 6)]
    plan = [
        (end, sum(map(sold, days(str(before + timedelta(1)), str(end)))) + 3)
        for before, end in pairwise(edges)
    ]
    assert_right(analyse(daily("2025-01-26", "2025-05-25"), sheet("Period ending,Plan", plan)), 4)


MONTHLY = sheet("Month,Plan", [(f"2025-0{each}", in_month(2025, each) + 3) for each in range(1, 5)])


def test_incomplete_first_and_last_months_are_left_out_with_the_reason():
    analysis = analyse(daily("2025-01-10", "2025-04-29"), MONTHLY)
    assert_right(analysis, 2)
    assert left_out(analysis)["incomplete period"] == 2
    assert "the actuals begin on 10 Jan 2025 and end on 29 Apr 2025" in notes(analysis)
    assert len(analyse(daily("2025-01-10", "2025-04-29"), MONTHLY, part_periods="keep").rows) == 4


@pytest.mark.parametrize(("last", "months"), [("2025-05-30", 5), ("2025-05-29", 4)])
def test_weekends_and_new_year_do_not_make_a_month_incomplete(last, months):
    working = [(day, 10) for day in days("2025-01-02", last) if day.weekday() < 5]
    plan = sheet("Month,Plan", [(f"2025-0{each}", 210) for each in range(1, 6)])
    assert len(analyse(sheet("Date,Actual", working), plan).rows) == months


def test_one_month_is_not_a_quarter():
    plan = "Quarter,Plan\nQ1 2025,300\nQ2 2025,300"
    assert "incomplete period" in str(run("Month,Actual\n2025-01,100", plan).problem)


def test_a_few_lines_that_are_dated_ahead_do_not_complete_a_month():
    lines = [(day, sold(day) / 20) for day in days("2025-01-01", "2025-03-10") for _ in range(20)]
    ahead = [("2025-03-31", 5), ("2025-04-30", 5)]
    analysis = analyse(sheet("Date,Actual", lines + ahead), MONTHLY, duplicates="sum")
    assert_right(analysis, 2)


def test_zeros_for_the_days_to_come_do_not_complete_a_month():
    to_come = csv((day, 0) for day in days("2025-04-11", "2025-04-30"))
    assert_right(analyse(f"{daily('2025-01-01', '2025-04-10')}\n{to_come}", MONTHLY), 3)


def test_each_snapshot_of_a_daily_plan_has_its_own_incomplete_months():
    actuals = sheet("Month,Actual", [(f"2025-0{each}", in_month(2025, each)) for each in (1, 2, 3)])
    plan = [
        (made, day, sold(day) + 3 * (day.day == 20))
        for made in ("2025-01-15", "2025-02-15")
        for day in days(made, "2025-03-31")
    ]
    analysis = analyse(actuals, sheet("Snapshot,Date,Plan", plan), duplicates="sum")
    assert_right(analysis, 3)
    assert analysis.rows.scored_lags == [1, 2]


def test_stock_takes_the_last_day_whatever_the_order_of_the_rows():
    stock = sheet(
        "Date,Actual", [(day, sold(day)) for day in days("2025-01-20", "2025-04-15")[::-1]]
    )
    ends = [date(2025, 1, 31), date(2025, 2, 28), date(2025, 3, 31), date(2025, 4, 30)]
    plan = sheet("Month,Plan", [(day, sold(day) + 3) for day in ends])
    assert question(stock, plan).answers[0].label == "Average each month"
    assert_right(answered(stock, plan, "Take its last day"), 3)


def test_one_date_is_asked_about_unless_its_heading_says_how_long_it_is():
    sales, total = daily("2025-01-01", "2025-01-31"), in_month(2025, 1) + 3
    assert_right(analyse(sales, f"Month,Plan\n2025-01-01,{total}", duplicates="sum"), 1)
    assert_right(answered(sales, f"Date,Plan\n2025-01-01,{total}", "All of", duplicates="sum"), 1)


def test_a_few_ledger_entries_months_apart_are_no_quarters():
    ledger = "Date,Actual\n2025-01-07,10\n2025-04-22,40"
    plan = "Month,Plan\n2025-01,13\n2025-02,5\n2025-03,5\n2025-04,43"
    assert_right(analyse(ledger, plan, unmatched="skip"), 2)


CALENDAR = [(year, month) for year in (2024, 2025) for month in range(1, 13)]
BY_MONTH = sheet("Month,Actual", [(f"{y}-{m:02}", in_month(y, m)) for y, m in CALENDAR])
FROM_JULY = [(at, date(y, m, 1), in_month(y, m) + 3) for at, (y, m) in enumerate(CALENDAR[6:18], 1)]


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        ("Fiscal year,Month", "2025,{day:%b}"),
        ("Year,Month", "2025,{day:%B}"),
        ("FY,Month", "FY25,{day:%b}"),
        ("Financial year,Month", "2024/25,{day:%b}"),
        ("Fiscal year,Month", "2025,{day.month}"),
        ("Month", "{day:%b} FY25"),
        ("Month", "FY2025 {day:%b}"),
    ],
)
def test_the_order_of_the_months_shows_the_fiscal_year(headings, cells):
    plan = [(cells.format(day=day), value) for _, day, value in FROM_JULY]
    assert_right(analyse(BY_MONTH, sheet(f"{headings},Plan", plan)), 12)


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        ("Fiscal year,Fiscal period", "2025,{}"),
        ("Fiscal year,Month", "2025,{}"),
        ("Fiscal year,Fiscal month", "2025,{}"),
        ("Year,Period", "2025,P{:02}"),
        ("FY,Period", "FY25,{}"),
        ("Period", "FY25 P{:02}"),
        ("Period", "P{} FY2025"),
        ("Period", "2025-P{:02}"),
        ("Fiscal year/period", "{:03}.2025"),
        ("Period", "{:03}.2025"),
        ("Period", "{:03}/2025"),
        ("Fiscal period", "2025{:03}"),
        ("Fiscal period", "2025{:02}"),
        ("Fiscal period", "2025-{:02}"),
    ],
)
def test_numbered_periods_need_the_start_of_the_fiscal_year(headings, cells):
    plan = sheet(f"{headings},Plan", [(cells.format(at), value) for at, _, value in FROM_JULY])
    assert "fiscal year" in question(BY_MONTH, plan).headline
    assert_right(answered(BY_MONTH, plan, "July"), 12)
    assert_right(analyse(BY_MONTH, plan, fiscal_start=7), 12)


def test_months_across_beside_a_fiscal_year():
    plan = [["Fiscal year", *(f"{day:%b}" for _, day, _ in FROM_JULY)]]
    plan += [[2025, *(value for *_, value in FROM_JULY)]]
    assert_right(analyse(BY_MONTH, csv(plan)), 12)


def test_periods_without_a_year():
    actuals = sheet("Month,Actual", [(day, value - 3) for _, day, value in FROM_JULY])
    plan = sheet("Period,Plan", [(f"P{at}", value) for at, _, value in FROM_JULY])
    assert_right(answered(actuals, plan, "July"), 12)
    months = [(f"{date(2024, m, 1):%b}", in_month(2024, m) + 3) for m in range(1, 13)]
    assert_right(answered(BY_MONTH, sheet("Month,Plan", months), "2024"), 12)


def test_two_sides_with_numbered_periods_need_no_calendar():
    actuals = [(f"{at:03}.2020", value - 3) for at, _, value in FROM_JULY]
    plan = [(f"FY20 P{at}", value) for at, _, value in FROM_JULY]
    assert_right(analyse(sheet("Period,Actual", actuals), sheet("Period,Plan", plan)), 12)


@pytest.mark.parametrize("name", ["Q{} FY25", "FY2025 Q{}", "FY25-Q{}"])
def test_fiscal_quarters(name):
    totals = [sum(value - 3 for _, _, value in FROM_JULY[at : at + 3]) for at in (0, 3, 6, 9)]
    plan = sheet("Quarter,Plan", [(name.format(at), v + 3) for at, v in enumerate(totals, 1)])
    assert question(BY_MONTH, plan).field == "fiscal_start"
    analysis = analyse(BY_MONTH, plan, fiscal_start=7, by=("quarter",))
    assert by_group(analysis, "MAE") == {f"Q{at} FY2025": 3 for at in (1, 2, 3, 4)}


@pytest.mark.parametrize("dates", [("2024-04-30", "2024-07-31"), ("2024-02-01", "2024-05-01")])
def test_quarters_that_are_dated_are_those_that_their_dates_mark(dates):
    totals = [sum(in_month(2024, m) for m in range(first, first + 3)) + 3 for first in (2, 5)]
    plan = sheet("Quarter,Plan", zip(dates, totals, strict=True))
    assert_right(analyse(BY_MONTH, plan, duplicates="sum"), 2)


def test_a_year_from_april_may_be_named_either_way():
    plan = [(2025, at, in_month(*month) + 3) for at, month in enumerate(CALENDAR[15:], 1)]
    plan = sheet("Fiscal year,Period,Plan", plan)
    assert_right(answered(BY_MONTH, plan, "It is Apr 2025", fiscal_start=4), 9)


def test_thirteen_periods_are_no_months():
    plan = sheet("Fiscal year,Period,Plan", [(2025, at, 100 + at) for at in range(1, 14)])
    asked = question(BY_MONTH, plan, fiscal_start=7)
    assert "Calendar months" not in [each.label for each in asked.answers]


@pytest.mark.parametrize(
    "cells", [[str(at) for at in range(1, 25)], [f"FY25 P{at}" for at in range(1, 14)]]
)
def test_a_fiscal_year_costs_numbered_periods_no_rows(cells):
    actuals = sheet("Period,Actual", [(cell, 10 + at * at) for at, cell in enumerate(cells)])
    plan = sheet("Period,Plan", [(cell, 13 + at * at) for at, cell in enumerate(cells)])
    assert_right(analyse(actuals, plan, fiscal_start=7), len(cells))


def test_quarters_and_years_follow_the_fiscal_year_in_one_sheet():
    one = sheet(
        "Month,Actual,Plan", [(f"{y}-{m:02}", 100 + m, 100 + m + y % 10) for y, m in CALENDAR]
    )
    years = by_group(analyse(one, by=("year",), fiscal_start=7), "MAE")
    assert years == {"FY2024": 4, "FY2025": 4.5, "FY2026": 5}
    quarters = by_group(analyse(one, by=("quarter",), fiscal_start=2, fiscal_named="start"), "MAE")
    assert quarters["Q4 FY2024"] == pytest.approx(13 / 3)
    assert pairs(analyse(one, level=("year",), fiscal_start=7))[-1] == (1278, 1332)


def test_fiscal_periods_in_one_sheet_go_in_their_order():
    months = [(2025, f"{day:%b}", value - 3, value) for _, day, value in FROM_JULY]
    periods = analyse(sheet("Fiscal year,Month,Actual,Plan", months)).rows.periods
    assert [periods.name(code) for code in periods.codes[[0, -1]]] == ["Jul 2024", "Jun 2025"]
    numbered = [(f"{m:03}.{y}", in_month(y, m), in_month(y, m) + 3) for y, m in CALENDAR]
    analysis = analyse(sheet("Fiscal year/period,Actual,Plan", numbered))
    assert analysis.rows.periods.codes.tolist() == list(range(24))
    assert_right(analysis, 24)


AUTUMN, SPRING = moments("2025-10-24T22:00", 73), moments("2025-03-28T23:00", 71)
CLOCKS = {
    "offset": ("Time", lambda t: t.astimezone(BERLIN).isoformat()),
    "another offset": ("Time", lambda t: t.astimezone(CHICAGO).isoformat(" ")),
    "letters": ("Time", lambda t: f"{t.astimezone(BERLIN):%Y-%m-%d %H:%M %Z}"),
    "bare": ("Time", lambda t: f"{t.astimezone(BERLIN):%d.%m.%Y %H:%M}"),
    "headed": ("MTU (CET/CEST)", lambda t: f"{t.astimezone(BERLIN):%d.%m.%Y %H:%M} - {t:%d.%m.%Y}"),
    "ending": ("Hour ending", lambda t: (t + HOUR).astimezone(BERLIN).isoformat()),
    "utc": ("Time", lambda t: f"{t:%Y-%m-%dT%H:%M:%SZ}"),
    "headed utc": ("Time (UTC)", lambda t: f"{t:%Y-%m-%d %H:%M}"),
}


def hourly(clock, name, times, extra=0):
    heading, written = CLOCKS[clock]
    return sheet(f"{heading},{name}", [(written(each), load(each) + extra) for each in times])


@pytest.mark.parametrize("times", [AUTUMN, SPRING])
@pytest.mark.parametrize(
    ("own", "theirs"),
    [
        *((each, "utc") for each in CLOCKS if each != "bare"),
        ("bare", "offset"),
        ("bare", "bare"),
        ("headed", "headed"),
        ("headed utc", "headed"),
        ("another offset", "letters"),
    ],
)
def test_times_match_across_clocks_and_their_changes(times, own, theirs):
    analysis = analyse(hourly(own, "Actual", times), hourly(theirs, "Plan", times, 3))
    assert_right(analysis, len(times))
    assert analysis.series.problem is None


def test_bare_local_times_against_utc_are_asked_about_with_the_best_fit_first():
    sides = hourly("bare", "Actual", AUTUMN[::-1]), hourly("utc", "Plan", AUTUMN, 3)
    assert question(*sides).answers[0].label == "Central European time"
    assert_right(answered(*sides, "Central European time"), 73)
    assert "not a time zone" in run(*sides, actuals_zone="Mars/Olympus").problem.headline


def test_the_repeated_hour_is_two_periods_in_one_sheet():
    rows = [(each.astimezone(BERLIN).isoformat(), load(each), load(each) + 3) for each in AUTUMN]
    analysis = analyse(sheet("Time,Actual,Plan", rows))
    assert analysis.series.problem is None
    names = [analysis.rows.periods.name(code) for code in (26, 27)]
    assert names == ["26 Oct 2025 02:00 UTC+02:00", "26 Oct 2025 02:00 UTC+01:00"]


@pytest.mark.parametrize("written", ["{:%Y-%m-%d}", "{:%Y-%m-%dT%H:%M:%S%z}"])
def test_hours_in_utc_go_into_local_days(written):
    totals = {}
    for each in AUTUMN:
        midnight = each.astimezone(BERLIN).replace(hour=0, fold=0)
        totals[midnight] = totals.get(midnight, 3) + load(each)
    plan = sheet("Day,Plan", [(written.format(day), total) for day, total in totals.items()])
    actuals = hourly("utc", "Actual", AUTUMN)
    is_bare = "z" not in written
    analysis = answered(actuals, plan, "Midnight in Central") if is_bare else analyse(actuals, plan)
    assert_right(analysis, 3)


def test_local_days_that_are_written_in_utc():
    starts = [datetime(2025, 1, day, tzinfo=BERLIN).astimezone(UTC) for day in range(13, 20)]
    actuals = sheet("Date,Actual", [(f"{t:%Y-%m-%dT%H:%MZ}", load(t)) for t in starts])
    plan = sheet("Date,Plan", [(t.astimezone(BERLIN).date(), load(t) + 3) for t in starts])
    assert_right(answered(actuals, plan, "Midnight in Central"), 7)


def test_year_month_and_day_in_three_columns():
    plan = [
        (day.year, day.month, day.day, sold(day) + 3) for day in days("2025-01-25", "2025-02-05")
    ]
    assert_right(analyse(daily("2025-01-25", "2025-02-05"), sheet("Year,Month,Day,Plan", plan)), 12)


def test_the_finest_column_beside_a_year_makes_the_date():
    plan = [(y, f"Q{(m + 2) // 3}", m, in_month(y, m) + 3) for y, m in CALENDAR]
    assert_right(analyse(BY_MONTH, sheet("Year,Quarter,Month,Plan", plan)), 24)
    plan = [(2024, q, sum(in_month(2024, 3 * q - at) for at in range(3)) + 3) for q in (1, 2, 3, 4)]
    assert_right(analyse(BY_MONTH, sheet("Year,Quarter,Plan", plan)), 4)


def test_bare_months_that_run_on_enter_the_next_year():
    rows = [(f"{date(y, m, 1):%b}", in_month(y, m), in_month(y, m) + 3) for y, m in CALENDAR]
    assert analyse(sheet("Month,Actual,Plan", rows)).rows.periods.codes.tolist() == list(range(24))
    by_item = [("AB"[at // 12], *row) for at, row in enumerate(rows)]
    assert len(analyse(sheet("Item,Month,Actual,Plan", by_item)).rows.periods) == 12


DAYS_OF_HOURS = moments("2025-06-14T00:00", 48)


@pytest.mark.parametrize(
    ("headings", "written"),
    [
        ("Date,Hour", lambda t: (t.date(), t.hour + 1)),
        ("Date,HE", lambda t: (t.date(), t.hour + 1)),
        ("Date,Hour Ending", lambda t: (t.date(), f"{t.hour + 1:02}:00")),
        ("Date,Hour", lambda t: (t.date(), f"{t.hour:02}:00 - {t.hour + 1:02}:00")),
        ("Interval end", lambda t: (f"{t + HOUR:%Y-%m-%d %H:%M}",)),
        ("Time", lambda t: (f"{t:%Y-%m-%d %H}:59",)),
    ],
)
@pytest.mark.parametrize(
    ("others", "other_way"),
    [("Time", lambda t: (f"{t:%Y-%m-%d %H:%M}",)), ("Date,Hour", lambda t: (t.date(), t.hour))],
)
def test_hours_that_are_numbered_or_named_for_their_end(headings, written, others, other_way):
    actuals = sheet(f"{headings},Actual", [(*written(t), load(t)) for t in DAYS_OF_HOURS])
    plan = sheet(f"{others},Plan", [(*other_way(t), load(t) + 3) for t in DAYS_OF_HOURS])
    assert_right(analyse(actuals, plan), 48)


def test_a_side_that_runs_from_one_to_midnight_is_asked_about():
    actuals = [(f"{t + HOUR:%Y-%m-%d %H:%M}", load(t)) for t in DAYS_OF_HOURS]
    plan = [(f"{t:%Y-%m-%d %H:%M}", load(t) + 3) for t in DAYS_OF_HOURS]
    assert_right(answered(sheet("Time,Actual", actuals), sheet("Time,Plan", plan), "The end"), 48)


def test_settlement_periods_count_on_through_the_long_day():
    halves, numbers, rows = moments("2025-10-24T23:00", 146, HOUR / 2), {}, []
    for each in halves:
        day = each.astimezone(LONDON).date()
        numbers[day] = numbers.get(day, 0) + 1
        rows.append((day, numbers[day], load(each)))
    actuals = sheet("Settlement Date,Settlement Period,Actual", rows)
    plan = hourly("utc", "Plan", halves, 3)
    assert_right(analyse(actuals, plan, actuals_zone="Europe/London"), 146)


@pytest.mark.parametrize("minutes_late", [0, 15])
def test_power_by_the_quarter_hour_is_asked_about_in_those_words(minutes_late):
    quarters = [
        (f"{t + timedelta(minutes=15 * at + minutes_late):%Y-%m-%d %H:%M}", load(t) + 2 * at - 3)
        for t in DAYS_OF_HOURS
        for at in range(4)
    ]
    plan = sheet("Time,Plan", [(f"{t:%Y-%m-%d %H:%M}", load(t) + 3) for t in DAYS_OF_HOURS])
    actuals = sheet("Time,Actual", quarters)
    asked = question(actuals, plan)
    assert asked.headline.startswith(
        "The actuals are by quarter hour, and the forecasts are by hour"
    )
    assert asked.answers[0].label == "Average each hour"
    assert_right(answered(actuals, plan, "Average"), 48)


def test_orders_at_any_moment_go_into_days():
    orders = [
        (f"{day} {9 + 3 * at:02}:{sold(day) + at}:07", sold(day))
        for day in days("2025-03-03", "2025-03-14")
        for at in range(3)
    ]
    plan = [(day, 3 * sold(day) + 3) for day in days("2025-03-03", "2025-03-14")]
    assert_right(analyse(sheet("Order time,Actual", orders), sheet("Date,Plan", plan)), 12)


def test_gas_days_run_from_six():
    times = moments("2025-06-14T06:00", 72)
    plan = [
        (f"{times[at]:%Y-%m-%d %H:%M}", sum(map(load, times[at : at + 24])) + 3)
        for at in (0, 24, 48)
    ]
    actuals = sheet("Time,Actual", [(f"{t:%Y-%m-%d %H:%M}", load(t)) for t in times])
    assert_right(analyse(actuals, sheet("Gas day,Plan", plan)), 3)


def test_a_month_that_is_not_over_is_left_out_of_a_ledger_with_its_budget():
    sales = [(day, "Actual", sold(day)) for day in days("2025-01-01", "2025-03-10")]
    budget = [(f"2025-0{each}-01", "Budget", in_month(2025, each) + 3) for each in range(1, 7)]
    assert_right(analyse(sheet("Date,Scenario,Value", sales + budget), duplicates="sum"), 2)
