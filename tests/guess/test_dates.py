import datetime as dt

import pytest

from tests.guess.files import opened, text_file, workbook


def dated(cells, heading="Date"):
    rows = [[cell, 10 + n * n, 11 + n] for n, cell in enumerate(cells)]
    return [[heading, "Actual", "Forecast"], *rows]


def period_names(outcome):
    periods = outcome.roles.time.periods
    return [periods.name(code) for code in periods.codes]


MONTHS = "Feb 2025|Mar 2025|Dec 2025"
DAYS = "3 Feb 2025|14 Mar 2025|15 Mar 2025"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2025-02-03|2025-03-14|2025-03-15", DAYS),
        ("25-01-30|25-01-31|25-02-01", "30 Jan 2025|31 Jan 2025|1 Feb 2025"),
        ("15/11/24|15/12/24|15/01/25", "Nov 2024|Dec 2024|Jan 2025"),
        ("03/02/2025|14/03/2025|15/03/2025", DAYS),
        ("2/3/25|3/14/25|3/15/25", DAYS),
        ("03.02.2025|14.03.2025|15.03.2025", DAYS),
        ("3-Feb-25|14-Mar-25|15-Mar-25", DAYS),
        ("February 3, 2025|March 14, 2025|March 15th, 2025", DAYS),
        ("Mon 3 Feb 2025|Fri 14 Mar 2025|Sat 15 Mar 2025", DAYS),
        ("3 de febrero de 2025|14 de marzo de 2025|15 de marzo de 2025", DAYS),
        ("3 lutego 2025|14 marca 2025|15 marca 2025", DAYS),
        ("20250203|20250314|20250315", DAYS),
        ("45691|45730|45731", DAYS),
        ("Feb-25|Mar-25|Dec-25", MONTHS),
        ("févr. 2025|mars 2025|déc. 2025", MONTHS),
        ("Feb 25|Mär 25|Dez 25", MONTHS),
        ("202502|202503|202512", MONTHS),
        ("2025M02|2025M03|2025M12", MONTHS),
        ("02.2025|03.2025|12.2025", MONTHS),
        ("2025.02|2025.03|2025.12", MONTHS),
        ("Feb|Mar|Nov", "Feb|Mar|Nov"),
        ("Q4 2024|2025-Q1|2Q25", "Q4 2024|Q1 2025|Q2 2025"),
        ("2025-W01|2025-W07|KW 8 2025", "30 Dec 2024|10 Feb 2025|17 Feb 2025"),
        ("2025-01-01T09:00Z|1/1/2025 1:30 PM", "1 Jan 2025 09:00|1 Jan 2025 13:30"),
        ("Spring|Summer|Autumn", "Spring|Summer|Autumn"),
    ],
)
def test_dates_as_typed(typed, meant):
    assert period_names(opened(text_file(dated(typed.split("|"))))) == meant.split("|")


@pytest.mark.parametrize(
    "typed",
    ["Jan|Feb|Mar|Apr|Nov", "Oct|Nov|Dec|Jan|Feb|Mar", "Sprint 9|Sprint 10|Launch", "9|10|11"],
)
def test_periods_keep_their_natural_order(typed):
    cells = typed.split("|")
    periods = opened(text_file(dated(cells, "Period"))).roles.time.periods
    assert periods.codes.tolist() == list(range(len(cells)))


def test_the_1904_system():
    days = [dt.date(2025, 2, 3), dt.date(2025, 3, 14), dt.date(2025, 3, 15)]
    assert period_names(opened(workbook({"S": dated(days)}, date_1904=True))) == DAYS.split("|")


def test_day_or_month_first_is_asked_only_where_the_order_differs():
    assert opened(text_file(dated(["01/02/2025", "01/03/2025", "01/04/2025"]))).problem is None
    file = text_file(dated(["01/02/2025", "02/01/2025", "02/04/2025"]))
    assert opened(file).problem.field == "dates"
    assert period_names(opened(file, dates="month-first"))[0] == "2 Jan 2025"


@pytest.mark.parametrize(
    ("lines", "meant"),
    [
        (
            "Year,Month,Actual,Plan\n2024,12,5,6\n2025,1,7,9\n2025,2,8,8",
            ["Dec 2024", "Jan 2025", "Feb 2025"],
        ),
        (
            "Date,Time,Actual,Plan\n2025-01-01,9:00,5,6\n2025-01-01,10:00,7,9",
            ["1 Jan 2025 09:00", "1 Jan 2025 10:00"],
        ),
    ],
)
def test_a_date_in_two_columns(lines, meant):
    assert period_names(opened(lines)) == meant


def test_the_question_shows_a_date_that_can_be_read_both_ways():
    cells = ["13/01/2025", "01/14/2025", "01/02/2025", "02/01/2025", "02/04/2025"]
    assert "01/02/2025" in opened(text_file(dated(cells))).problem.headline


@pytest.mark.parametrize("headings", ["Year,Month,Day", "YEAR,MO,DY", "Jahr,Monat,Tag"])
@pytest.mark.parametrize("months", [("1", "2"), ("Jan", "Feb")])
def test_a_year_a_month_and_a_day_make_one_date(headings, months):
    days = [(months[0], 30), (months[0], 31), (months[1], 1), (months[1], 2)]
    lines = [f"2024,{month},{day},{100 + at},99" for at, (month, day) in enumerate(days)]
    periods = opened("\n".join([f"{headings},Actual,Forecast", *lines])).roles.time.periods
    dates = periods.points[periods.codes].astype("datetime64[D]").astype(str).tolist()
    assert dates == ["2024-01-30", "2024-01-31", "2024-02-01", "2024-02-02"]


def test_days_of_the_week_are_no_part_of_the_date():
    lines = [f"2024,{month},{day},{90 + day},99" for month in (1, 2, 3) for day in range(1, 8)]
    outcome = opened("\n".join(["Year,Month,Day,Actual,Forecast", *lines]))
    assert outcome.roles.time.name == "Year + Month"
