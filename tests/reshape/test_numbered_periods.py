"""Numbered periods against dates. Every forecast here is 3 above its period's true actual."""

from datetime import date, timedelta

import pytest

from tests.reshape.sheets import analyse, question, run
from tests.reshape.test_calendars import answered, assert_right, daily, days, sheet, sold, spans

JANUARY = days("2025-01-01", "2025-01-31")


def numbered(periods, cell="{}", heading="Period", first=1):
    rows = [(cell.format(at), total + 3) for at, (*_, total) in enumerate(periods, first)]
    return sheet(f"{heading},Plan", rows)


def dated(periods, heading="Date", by=0):
    return sheet(f"{heading},Actual", [(each[by], each[2]) for each in periods])


def labels(asked):
    return [each.label for each in asked.answers]


@pytest.mark.parametrize("cell", ["{}", "P{:02}", "Period {}"])
@pytest.mark.parametrize(("heading", "by"), [("Date", 0), ("Week ending", 1), ("Date", 1)])
@pytest.mark.parametrize("count", [10, 15, 52])
def test_weeks_by_date_are_not_assumed_to_be_months(cell, heading, by, count):
    weeks = [
        (*days, 100 + at * at % 17)
        for at, (*days, _) in enumerate(spans("2025-01-06", [1] * count))
    ]
    sides = dated(weeks, heading, by), numbered(weeks, cell)
    assert labels(question(*sides))[0] == "The same weeks as the actuals"
    assert_right(answered(*sides, "The same weeks"), count)


def test_the_actuals_can_be_the_side_that_is_numbered():
    actuals = sheet("Period,Actual", [(at, sold(day)) for at, day in enumerate(JANUARY[:10], 1)])
    plan = sheet("Date,Plan", [(day, sold(day) + 3) for day in JANUARY[:10]])
    assert_right(answered(actuals, plan, "The same days as the forecasts"), 10)


@pytest.mark.parametrize("count", [15, 8])
def test_the_same_days_pass_over_weekends(count):
    working = [(day, None, sold(day)) for day in JANUARY[5:24] if day.weekday() < 5]
    sides = dated(working), numbered(working[:count])
    assert_right(analyse(*sides, numbered_as="same", first_day="2025-01-06"), count)


def test_the_same_weeks_pass_over_a_closed_week():
    weeks = list(spans("2025-01-06", [1] * 10))
    del weeks[4]
    assert_right(answered(dated(weeks), numbered(weeks), "The same weeks"), 9)


def test_fewer_periods_than_dates_need_the_first_day():
    weeks = list(spans("2025-01-06", [1] * 10))
    sides = dated(weeks), numbered(weeks[6:])
    asked = question(*sides, numbered_as="same")
    assert labels(asked)[:2] == ["Mon 6 Jan 2025", "Mon 17 Feb 2025"]
    assert_right(answered(*sides, "Mon 17 Feb", numbered_as="same"), 4)


def test_days_go_into_numbered_weeks():
    sides = daily("2025-01-06", "2025-03-16"), numbered(spans("2025-01-06", [1] * 10))
    assert labels(question(*sides))[0] == "Weeks"
    assert_right(answered(*sides, "Mon 6 Jan", numbered_as="week"), 10)


@pytest.mark.parametrize(
    ("label", "kind", "weeks"),
    [
        ("4-4-5", "4-4-5", [4, 4, 5] * 4),
        ("4-5-4", "4-5-4", [4, 5, 4] * 4),
        ("5-4-4", "5-4-4", [5, 4, 4] * 4),
        ("Four weeks", "4-week", [4] * 13),
    ],
)
def test_days_go_into_periods_of_whole_weeks(label, kind, weeks):
    sides = daily("2025-02-02", "2026-01-31"), numbered(spans("2025-02-02", weeks), "FY25 P{:02}")
    assert any(each.startswith(label) for each in labels(question(*sides)))
    assert_right(answered(*sides, "Sun 2 Feb 2025", numbered_as=kind), len(weeks))


def test_a_period_of_whole_weeks_that_has_not_ended_is_left_out():
    sides = daily("2025-02-02", "2025-04-27"), numbered(spans("2025-02-02", [4, 4, 5] * 4))
    assert_right(analyse(*sides, numbered_as="4-4-5", first_day="2025-02-02"), 2)


def test_last_years_first_day_is_not_taken_for_this_years():
    actuals, weeks = daily("2025-02-02", "2026-05-02"), [4, 4, 5]
    first = question(actuals, numbered(spans("2025-02-02", weeks), "FY25 P{}"), numbered_as="4-4-5")
    saved = {each.field: each.value for each in first.answers[0].changes}
    plan = numbered(spans("2026-02-01", weeks), "FY26 P{}")
    assert question(actuals, plan, numbered_as="4-4-5", **saved).field == "first_day"
    assert_right(answered(actuals, plan, "Sun 1 Feb 2026", numbered_as="4-4-5", **saved), 3)


def test_a_year_of_53_weeks_moves_the_next():
    periods = list(spans("2023-01-29", [4, 5, 4] * 3 + [4, 5, 5] + [4, 5, 4]))
    rows = [(2023 + at // 12, at % 12 + 1, each[2] + 3) for at, each in enumerate(periods)]
    sides = daily("2023-01-29", "2024-05-04"), sheet("Fiscal year,Period,Plan", rows)
    told = {"numbered_as": "4-5-4", "first_day": "2023-01-29"}
    assert labels(question(*sides, **told)) == ["No: 52 weeks", "Yes: 2023"]
    assert_right(answered(*sides, "Yes: 2023", **told), 15)


@pytest.mark.parametrize("weeks", [[4, 4, 5] * 4, [4] * 13])
def test_the_other_side_can_mark_off_the_periods(weeks):
    periods = list(spans("2025-02-02", weeks))
    sides = dated(periods, "Period end", by=1), numbered(periods, "FY25 P{}")
    assert_right(answered(*sides, "The same periods"), len(weeks))


def test_more_than_twelve_months():
    months = [(date(2024 + at // 12, at % 12 + 1, 1), None, 100 + at * at % 17) for at in range(16)]
    assert_right(answered(dated(months), numbered(months), "The same months"), 16)


@pytest.mark.parametrize("heading", ["Period", "Quarter"])
def test_four_periods_against_twelve_months_may_be_quarters(heading):
    months = [(date(2024, at, 1), None, 100 + at * at % 17) for at in range(1, 13)]
    quarters = [(None, sum(each[2] for each in months[at : at + 3])) for at in (0, 3, 6, 9)]
    sides = dated(months), numbered(quarters, heading=heading)
    assert labels(question(*sides))[0] == "Quarters"
    assert_right(answered(*sides, "Mon 1 Jan 2024", numbered_as="quarter"), 4)


def test_a_textbooks_t_against_months():
    months = [(date(2024, at, 1), None, 100 + at * at % 17) for at in range(3, 11)]
    assert_right(answered(dated(months), numbered(months, heading="t"), "The same months"), 8)


def test_days_that_cover_whole_months_go_into_months_unasked():
    months = [
        (None, sum(sold(day + timedelta(ahead)) for day in JANUARY[:size]))
        for ahead, size in ((0, 31), (31, 28), (59, 31))
    ]
    assert_right(analyse(daily("2025-01-01", "2025-03-31"), numbered(months)), 3)


@pytest.mark.parametrize(
    ("last_day", "closed"),
    [("2024-12-29", 12), ("2024-12-31", 12), ("2024-06-12", 5), ("2024-03-31", 3)],
)
def test_days_from_monday_1_january_may_be_no_months(last_day, closed):
    sides = daily("2024-01-01", last_day), numbered(spans("2024-01-01", [4, 4, 5] * 4))
    assert question(*sides).field == "numbered_as"
    told = {"numbered_as": "4-4-5", "long_year": 0}
    assert_right(answered(*sides, "Mon 1 Jan 2024", **told), closed)


def test_days_that_stop_within_a_month_show_nothing():
    sides = daily("2025-01-01", "2025-06-12"), numbered(spans("2024-12-29", [4, 4, 5] * 4))
    assert question(*sides).field == "numbered_as"


def test_a_first_day_that_is_no_date():
    weeks = list(spans("2025-01-06", [1] * 10))
    outcome = run(dated(weeks), numbered(weeks), numbered_as="same", first_day="soon")
    assert outcome.problem.headline == "Period 1 cannot begin on soon."
