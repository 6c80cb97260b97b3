"""Groupings that no column holds, stretches of time, and how far ahead a forecast was made."""

from datetime import datetime, timedelta

import pytest

from core.evaluate.telling_groups import most_telling_groups
from core.formatting import fixed, number
from core.present.charts.errors import Errors
from core.present.charts.histogram import histogram
from core.present.charts.parts import Chart
from core.present.findings.stated import stated_findings
from core.present.screen import build_screen
from core.present.stretch_ends import StretchEnds
from core.problems import Problem
from core.setup import Filter
from core.view import View
from tests.present.scenes import analysed, outcome, pairs, screen
from tests.reshape.sheets import analyse, by_group, csv, question, score

MONDAY = datetime(2025, 3, 3)
# The actual rises by 1 a day and by 10 an hour. The forecast is 8 short at 08:00, and else 1.
HOURLY = csv(
    [
        ("Time", "Actual", "Forecast"),
        *(
            (f"{MONDAY + timedelta(day, hours=hour):%Y-%m-%d %H:%M}", actual, actual - miss)
            for day in range(14)
            for hour in range(24)
            for actual, miss in [(500 + day + 10 * hour, 8 if hour == 8 else 1)]
        ),
    ]
)


def series(heading, periods):
    """The nth period misses by n."""
    lines = ((period, 100 + 2 * at, 100 + at) for at, period in enumerate(periods, 1))
    return csv([(heading, "Actual", "Forecast"), *lines])


WEEKS = series("Week", range(1, 21))
MONTHS = series("Month", [f"2025-{month:02}-01" for month in range(1, 13)])


def test_hours_and_weekdays_come_in_their_own_order():
    by_hour = by_group(analysed(HOURLY, by=("hour",)), "MAE")
    assert by_hour == {f"{hour:02}": 8 if hour == 8 else 1 for hour in range(24)}
    assert list(by_hour)[:2] == ["00", "01"]
    table = screen(HOURLY, "groups", by=("weekday",)).page.rows[1][0]
    assert [table.fields[0].text(row)[:2] for row in table.rows] == [
        *["Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"]
    ]


def test_groups_opens_on_the_hour_and_a_click_looks_inside_it():
    page = screen(HOURLY, "groups").page
    assert page.headline.startswith("WAPE was worst for 08:00 (1.4%)")  # 8 of 586.5
    click = page.rows[1][0].layers[0].action(8)
    assert score(analysed(HOURLY, focus=click.changes[0].value), "MAE") == 8


def test_every_hour_of_every_weekday_is_on_the_heat_map():
    chart = screen(HOURLY, "groups", by=("hour", "weekday")).page.rows[0][0]
    assert len(chart.layers[0].texts) == 24 * 7 and chart.named_rows == 7


def test_sizes_are_of_the_forecast_and_do_not_move_when_one_is_looked_into():
    sheet = pairs((1000 - size, size) for size in range(1, 102))
    chosen = {"actual": "Actual", "forecasts": ("Forecast",), "times": 1.0, "by": ("size",)}
    groups = analysed(sheet, **chosen).groups
    assert groups.names.to_pylist() == [
        "under 20",
        "20 to 40",
        "40 to 60",
        "60 to 80",
        "80 or more",
    ]
    assert groups.grouping.sizes.tolist() == [19, 20, 20, 20, 22]
    assert len(analysed(sheet, **chosen, focus=groups.filters(1)).rows) == 20


def test_a_column_called_size_is_not_mistaken_for_the_bands():
    sheet = "Size,Actual,Forecast\nS,10,11\nL,20,23\nS,12,11\n"
    assert by_group(analysed(sheet, by=("size",)), "MAE") == {"S": 1, "L": 3}


def test_months_have_no_hours():
    assert "no times of day" in question(MONTHS, by=("hour",)).headline
    assert question(MONTHS, where=(Filter("weekday", ("Monday",)),)).field == "where"


def test_the_largest_share_of_the_error_stands_beside_that_of_the_volume():
    sheet = "Shop,Actual,Forecast\nBig,450,453\nBig,450,447\nSmall,50,52\nSmall,50,48\n"
    headline = screen(sheet, "groups").page.headline
    assert headline == (
        "“Big” had the largest share of the error: 60%, on 90% of the volume. WAPE was worst for "
        "“Small” (4%) and best for “Big” (0.7%)."
    )


def time_chart(result, view):
    blocks = (block for row in build_screen(result, view).page.rows for block in row)
    return next(each for each in blocks if isinstance(each, Chart) and each.on_drag)


@pytest.mark.parametrize(
    ("sheet", "says"),
    [
        (WEEKS, "Week 3 to 5"),
        (MONTHS, "Mar 2025 to May 2025"),
        (
            series(
                "Month",
                [
                    "Jan",
                    "Feb",
                    "Mar",
                    "Apr",
                    "May",
                    "Jun",
                    "Jul",
                    "Aug",
                    "Sep",
                    "Oct",
                    "Nov",
                    "Dec",
                ],
            ),
            "Mar to May",
        ),
        (pairs((100 + 2 * at, 100 + at) for at in range(1, 21)), "Row 4 to 6"),
    ],
)
def test_a_stretch_that_is_dragged_over_can_be_scored_alone(sheet, says):
    result = outcome(sheet)
    whole = time_chart(result, View())
    x = whole.layers[0].x
    zoom = whole.on_drag((x[4] + x[5]) / 2, (x[1] + x[2]) / 2).zoom
    zoomed = time_chart(result, View(zoom=zoom))
    assert zoomed.layers[0].y.tolist() == [106, 108, 110]
    assert zoomed.caption.text.splitlines()[-1].startswith(f"{says}: 3 rows, MAE 4 ")
    alone = outcome(sheet, **{c.field: c.value for c in zoomed.caption.links[0].action.changes})
    assert (len(alone.analysis.rows), score(alone.analysis, "MAE")) == (3, 4)
    assert build_screen(alone, View(zoom=zoom)).view.zoom is None


def test_zooming_goes_from_days_down_to_single_hours():
    result = outcome(HOURLY)
    days = time_chart(result, View("over_time"))
    zoom = days.on_drag(days.layers[0].x[1] - 1, days.layers[0].x[1] + 1).zoom
    assert len(time_chart(result, View("over_time", zoom=zoom)).layers[0].x) == 24
    assert (
        "worst at 4 Mar 2025 08:00"
        in build_screen(result, View("over_time", zoom=zoom)).page.headline
    )


def test_a_period_with_few_rows_is_not_named_the_worst():
    lines = [
        (f"2025-0{month}-01", shop, 100, 100 + month) for month in (1, 2, 3) for shop in "ABCD"
    ]
    sheet = csv([("Month", "Shop", "Actual", "Forecast"), *lines, ("2025-04-01", "A", 100, 150)])
    assert screen(sheet, "over_time").page.headline == (
        "WAPE was best in Jan 2025 (1%) and worst in Mar 2025 (3%), leaving aside months with few "
        "rows."
    )


@pytest.mark.parametrize(
    ("first", "last", "ends"),
    [
        ("Jan 2025", "Dec 2025", (None, None)),
        ("", "Q2 2025", (None, "2025-06-30")),
        ("15/3/2025", "2025-04-02", ("2025-03-15", "2025-04-02")),
        ("March 2025", "2026", ("2025-03-01", None)),
    ],
)
def test_typed_dates_are_read_whole(first, last, ends):
    read = StretchEnds(analysed(MONTHS).rows.roles.time).read(first, last)
    assert (read.since, read.until) == ends


@pytest.mark.parametrize(
    ("sheet", "first", "last", "why"),
    [
        (MONTHS, "Jun 2025", "Feb 2025", "Put the earlier one first"),
        (MONTHS, "31 Feb 2025", "", "is not a date"),
        (MONTHS, "3/4/2025", "", "could be two dates"),
        (MONTHS, "2027", "", "run from Jan 2025 to Dec 2025"),
        (WEEKS, "12", "3", "Put the earlier one first"),
        (WEEKS, "spring", "", "has no period “spring”"),
    ],
)
def test_a_range_that_is_no_range_is_refused(sheet, first, last, why):
    with pytest.raises(Problem, match=why):
        StretchEnds(analysed(sheet).rows.roles.time).read(first, last)


def test_compare_asks_how_far_ahead_and_then_gives_a_verdict():
    asking = screen(WEEKS, "compare").page
    assert "%" not in asking.headline
    assert [link.action.changes[0].value for link in asking.rows[0][0].items[0].links][:3] == [
        1,
        2,
        3,
    ]
    # Weeks 7 to 20 miss by 13.5 on average, and the actual rises by 12 in six weeks.
    assert screen(WEEKS, "compare", ahead=6).page.headline == (
        "The forecast’s misses were 12.5% larger than from simply repeating the actual 6 periods "
        "before."
    )


def test_the_verdict_is_against_the_hardest_yardstick_that_knew_no_more():
    # Yesterday's actual is 1 short, and the forecast (23 + 8) / 24 short.
    for ahead in (12, 24):
        assert screen(HOURLY, "compare", ahead=ahead).page.headline == (
            "The forecast’s misses were 29.2% larger than from simply repeating the actual 1 day "
            "before."
        )


def test_a_lead_that_only_widens_is_not_called_beyond_luck():
    lines = ((at, 100 + at % 3, 96 - 2 * at, 95 - 3 * at) for at in range(1, 20))
    sheet = csv([("Day", "Actual", "Drift", "Trend"), *lines])
    headline = screen(sheet, "compare", forecasts=("Drift", "Trend")).page.headline
    assert headline.endswith("It was closer in 19 of 19 periods.")


def test_the_mean_of_equal_errors_is_on_the_chart():
    for miss in (0.4, 0.3, 0.7, 1.1):
        analysis = analysed(pairs((f"{at + miss:.1f}", at) for at in range(10, 50)))
        assert histogram(Errors.of(analysis, 0, "error")).layers[-1].name == f"Mean {miss}"


def test_scored_rows_come_first_with_their_errors_beside_them():
    notes = ",".join(f"Note {each}" for each in "abcdef")
    lines = (f"{at},p,q,r,s,t,u,{10 * at},{'' if at < 3 else 10 * at + 1}\n" for at in range(1, 6))
    rows = screen(f"Week,{notes},Actual,Forecast\n{''.join(lines)}").rows
    assert rows.rows.tolist() == [2, 3, 4, 0, 1]
    assert [each.title for each in rows.fields][4:7] == ["Actual", "Forecast", "Error"]


def test_the_lead_is_the_running_gap_between_the_two_best():
    sheet = "Week,Actual,Plan,Model\n1,10,11,14\n2,20,23,19\n3,30,29,35\n4,40,40,42\n"
    lead = screen(sheet, "compare", forecasts=("Model", "Plan")).page.rows[1][1]
    assert lead.layers[1].y.tolist() == [3, 1, 5, 7]
    assert "“Plan” missed by less than “Model”" in lead.caption.text


def test_a_half_is_rounded_as_a_spreadsheet_rounds_it():
    assert [number(each) for each in (3.125, -3.125, 2.675, 3.1249, 0)] == [
        "3.13",
        "−3.13",
        "2.68",
        "3.12",
        "0",
    ]
    assert (fixed(2.5, 0), fixed(1e14, 2)) == ("3", "100,000,000,000,000.00")


def test_there_is_no_groups_tab_where_no_label_splits_the_rows():
    lines = ((at, "Tea", "late" if at == 3 else "", 10 + at, 12) for at in range(1, 15))
    assert (
        "groups" not in screen(csv([("Week", "Item", "Flag", "Actual", "Forecast"), *lines])).pages
    )


def test_a_code_has_its_description_beside_it():
    items = (("A-100", "Ash oar, long", 1), ("B-200", "Brass cleat", 3))
    lines = (
        (f"2025-0{at}", code, f'"{name}"', 10 * at, 10 * at + miss)
        for at in (1, 2, 3)
        for code, name, miss in items
    )
    sheet = csv([("Month", "SKU", "Description", "Actual", "Forecast"), *lines])
    table = screen(sheet, "groups", by=("SKU",)).page.rows[0][0]
    assert [each.text(table.rows[0]) for each in table.fields[:2]] == ["B-200", "Brass cleat"]


def test_accounts_with_no_period_have_nothing_to_be_compared_with():
    sheet = "Account,Actual,Budget\nRent,100,90\nWages,400,420\nPower,50,45\nTravel,20,30\n"
    assert "compare" not in screen(sheet).pages


def test_a_shift_in_numbered_periods_can_be_scored_from_then_on():
    lines = ((at, 100 + (-1) ** at + at % 3 + 20 * (at >= 25), 101) for at in range(1, 49))
    sheet = csv([("Week", "Actual", "Forecast"), *lines])
    (change,) = screen(sheet).page.rows[0][0].items[1].links[0].action.changes
    assert (change.field, change.value) == ("since", "25")


@pytest.mark.parametrize("lines", [1, 2])
def test_a_label_of_the_order_lines_explains_nothing(lines):
    cells = [
        (f"Item {item}", f"2025-{month:02}", item * 7 + month * 3)
        for item in range(30)
        for month in range(1, 13)
    ]
    orders = [
        (item, month, f"Van {(mix + line) % 2}", 40 + mix % 9)
        for item, month, mix in cells
        for line in range(lines if mix % 7 == 0 else 1)
        if mix % 5
    ]
    analysis = analyse(
        csv([("Item", "Month", "Carrier", "Sold"), *orders]),
        csv([("Item", "Month", "Forecast"), *((item, month, 44) for item, month, _ in cells)]),
        unmatched="zero",
        duplicates="sum",
    )
    assert "Carrier" in analysis.rows.roles.label_names()
    assert not any("Carrier" in each.remark.text for each in stated_findings(analysis, 0))
    assert most_telling_groups(analysis, 0).title != "Carrier"
