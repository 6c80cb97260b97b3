"""Whole readings are ranked: which sheet, which table in it, and how it is laid out."""

import io
from datetime import date, timedelta
from itertools import pairwise

import pytest
import xlsxwriter

from core.evaluate.review.variance import variance_of
from core.notices import Reason
from core.setup import Area
from tests.guess.files import (
    answered,
    calculated,
    opened,
    saved_as,
    scored,
    table_of,
    text_file,
    typed_in,
    workbook,
)

HIRED = [90, 110, 95, 105, 80, 120]
NEAR = [94, 104, 97, 97, 85, 115]
FAR = [80, 131, 110, 92, 99, 101]
OTHER = [41, 57, 38, 66, 52, 49]
PAIRS = list(zip(HIRED, NEAR, strict=True))
MONTHS = [f"2025-0{month}" for month in range(1, 7)]


def table(**columns):
    rows = zip(MONTHS, *columns.values(), strict=False)
    return [["Month", *(name.replace("_", " ") for name in columns)], *map(list, rows)]


def beside(*tables):
    return [[cell for row in rows for cell in [*row, ""]] for rows in zip(*tables, strict=True)]


def across(title, *rows):
    return [[title, *MONTHS], *rows]


def excel_forecast_sheet():
    rows = [
        ["Month", "Sales", "Forecast(Sales)", "Lower Confidence Bound"],
        *table(Sales=HIRED)[1:],
    ]
    rows[-1] += [120, 120]
    return [*rows, ["2025-07", "", 111, 90], ["2025-08", "", 113, 88]]


BOOKS = {
    "the history comes first": {
        "History": table(Kayaks=HIRED, Boats=OTHER),
        "Smoothing": table(Kayaks=HIRED, SES=NEAR),
    },
    "Excel's Forecast Sheet comes first": {
        "Sheet2": excel_forecast_sheet(),
        "Check": table(Sales=HIRED, SES=NEAR),
    },
    "a summary comes first": {
        "Overview": typed_in("Half,Actual,Plan,Variance/ H1,295,295,0/ H2,305,297,8"),
        "Data": table(Actual=HIRED, Plan=NEAR),
    },
    "an extract comes first": {
        "Largest": [table(Actual=HIRED, Plan=NEAR)[row] for row in (0, 6, 2, 4, 3)],
        "Data": table(Actual=HIRED, Plan=NEAR),
    },
    "the budget of another year": {
        "Budget 2024": table(Budget=FAR),
        "Budget 2025": table(Budget=NEAR),
        "Actuals 2025": table(Actual=HIRED),
    },
    "a sheet of variances": {
        "Variance": across("Line", ["Rent", -4, 6, -2, 8, -5, 5]),
        "Budget": across("Line", ["Rent", *NEAR]),
        "Actuals": across("Line", ["Rent", *HIRED]),
    },
    "training and test": {
        "Training": table(Actual=OTHER, Predicted=OTHER[::-1]),
        "Test": table(Actual=HIRED, Predicted=NEAR),
    },
}
SHEETS = {
    "blocks under titles": [
        ["BUDGET"],
        *across("Line", ["Rent", *NEAR]),
        [],
        ["ACTUAL"],
        *across("Line", ["Rent", *HIRED]),
    ],
    "blocks side by side, that do not line up": beside(
        table(Actual=HIRED), [table(Forecast=NEAR)[row] for row in (0, 4, 5, 6, 1, 2, 3)]
    ),
    "clock times across": [
        ["Demand 03/15/2025", *(f"0:{minute}0" for minute in range(6))],
        ["Hour-ahead forecast", *NEAR],
        ["Demand", *HIRED],
        ["Imports", *OTHER],
    ],
    "fiscal periods across": [
        ["Item", "Key figure", *(f"FY25 P0{period}" for period in range(1, 7))],
        ["A", "Actuals", *HIRED],
        ["A", "Consensus", *NEAR],
    ],
    "Chinese months across": [
        ["项目", "类型", *(f"{month}月" for month in range(1, 7)), "合计"],
        ["租金", "预算", *NEAR, 592],
        ["租金", "实际", *HIRED, 600],
    ],
    "dates under the scenarios, and balances between": [
        ["", *["Actual", "Budget"] * 6],
        ["", *[1500.25, ""] * 6],
        ["", *(month for month in MONTHS for _ in "ab")],
        ["Rent", *(figure for pair in PAIRS for figure in pair)],
    ],
    "each month over the middle of its columns": [
        ["", *(cell for month in MONTHS for cell in ("", month, ""))],
        ["Line", *["Actual", "Budget", "Var"] * 6],
        ["Rent", *(figure for a, f in PAIRS for figure in (a, f, a - f))],
    ],
    "on its side, with an error": [
        ["Week", *range(1, 7)],
        ["Kayaks", *HIRED],
        ["Smoothed", *NEAR],
        ["Error", *(a - f for a, f in PAIRS)],
    ],
    "R's row names": [
        ["week", "actual", "forecast"],
        *([row, row + 10, *pair] for row, pair in enumerate(PAIRS, 1)),
    ],
    "a regression's output below": [
        *table(Sales=HIRED, Forecast=NEAR),
        [],
        ["Intercept", 5.1, 0.11],
        ["Slope", 0.14, 0.01],
    ],
    "padding": [*table(Actual=HIRED, Forecast=NEAR), ["", 0, 0], ["", 0, 0]],
}


@pytest.mark.parametrize("name", BOOKS)
def test_the_right_sheet(name):
    outcome = opened(workbook(BOOKS[name]))
    assert scored(outcome) == PAIRS
    assert outcome.sheet.choice.why.endswith(".") and not outcome.sheet.choice.by_user


@pytest.mark.parametrize("name", SHEETS)
def test_the_right_table_and_layout(name):
    outcome = opened(text_file(SHEETS[name]))
    assert scored(outcome) == PAIRS
    reading = outcome.sheet.reading
    assert not (reading.extent.by_user or reading.heading_rows.by_user)


def test_a_sheet_for_each_method_makes_several_forecasts():
    sheets = {
        "Holt": table(Demand=HIRED, Forecast=FAR),
        "Winters": table(Demand=HIRED, Forecast=NEAR),
        "Chart data": table(Demand=HIRED, Forecast=NEAR),
    }
    file = workbook(sheets)
    outcome = opened(file)
    assert (outcome.rows.names, scored(outcome)) == (["Winters", "Holt"], PAIRS)
    saved = outcome.settled_setup().chosen
    assert scored(opened(file, actual=saved.actual, forecasts=saved.forecasts)) == PAIRS
    assert opened(file, sheet="Holt").rows.names == ["Forecast"]


@pytest.mark.parametrize("second", ["Forecast", "Winters"])
def test_a_block_for_each_method_makes_several_forecasts(second):
    rows = [["Holt"], *table(Demand=HIRED, Forecast=FAR), [], ["Winters"]]
    outcome = opened(text_file([*rows, *table(Demand=HIRED, **{second: NEAR})]))
    assert (outcome.rows.names, scored(outcome)) == (["Winters", "Holt"], PAIRS)


def test_a_title_for_each_item_becomes_its_label():
    rows = [["Rent"], ["Budget", *NEAR], ["Actual", *HIRED], ["Fuel"], ["Budget", *FAR]]
    outcome = opened(text_file(across("", *rows, ["Actual", *OTHER])), by=("Section",))
    assert scored(outcome) == [*PAIRS, *zip(OTHER, FAR, strict=True)]
    assert outcome.analysis.groups.names.to_pylist() == ["Rent", "Fuel"]


def test_equal_tables_are_asked_about():
    north, south = table(Actual=OTHER, Plan=FAR), table(Actual=HIRED, Plan=NEAR)
    for file in (workbook({"North": north, "South": south}), text_file(beside(south, north))):
        question = opened(file)
        assert question.sheet.table is not None
        assert PAIRS in [scored(answered(file, question, place)) for place in (0, 1)]


def test_named_columns_pick_their_sheet():
    file = workbook({"A": table(Actual=OTHER, Plan=FAR), "B": table(Actual=HIRED, Outlook=NEAR)})
    assert scored(opened(file, forecasts=("Outlook",))) == PAIRS


def test_forecasts_in_the_column_of_actuals_are_no_actuals():
    rows = table(Views=OTHER)
    for row in range(4, 7):
        rows[row][1:] = [("=FORECAST(1,B2:B4,B2:B4)", 50 + row), ("=TREND(B2:B4)", 51 + row)]
    assert (
        scored(opened(calculated({"One": rows, "Two": table(Seen=HIRED, Forecast=NEAR)}))) == PAIRS
    )


def test_excels_forecast_sheet_has_nothing_to_score_yet():
    problem = opened(workbook({"Data": table(Sales=HIRED), "New": excel_forecast_sheet()})).problem
    assert problem.headline == "There is nothing to score yet."
    assert "add them under “Sales” in rows 8 and 9" in problem.advice


def test_a_second_january_is_next_years():
    names = ["Jul", "Aug", "Sep", "Oct", "Nov", "Dec", "Jan", "Feb", "Mar", "Apr", "May", "Jun"]
    rows = [["Line", *names, *names[:6]], ["Actual", *HIRED * 3], ["Forecast", *NEAR * 3]]
    assert scored(opened(text_file(rows))) == PAIRS * 3


def test_a_label_that_happens_to_be_actual_is_no_scenario():
    lines = "Month,Cost type,Sales,Forecast/ Jan,Actual,100,101/ Jan,Standard,100,150/ "
    file = text_file(typed_in(lines + "Feb,Actual,110,111/ Feb,Standard,110,160"))
    assert len(scored(opened(file))) == 4


def test_the_owner_s_comparison_comes_before_a_ledger_and_before_an_extract():
    names = ["Rent", "Wages", "Power", "Travel", "Phone", "Post"]
    lines = [[name, *pair] for name, pair in zip(names, PAIRS, strict=True)]
    ledger = [[name, actual / 5] for name, actual, _ in lines for _ in range(5)]
    headings = ["Account", "Actual", "Budget"]
    sheets = {
        "Actuals": [["Account", "Amount"], *ledger],
        "Budget": [["Account", "Budget"], *(line[::2] for line in lines)],
        "Warnings": [headings, *lines[:2]],
        "Summary": [headings, *lines],
    }
    assert scored(opened(workbook(sheets))) == PAIRS


@pytest.mark.parametrize("summed", [lambda own: sum(own[:4]), lambda own: sum(own) / 1000])
def test_a_summary_to_date_or_in_thousands_gives_way_to_its_details(summed):
    teams = {"Sales": 1, "Legal": 2, "Stores": 3}
    rows = [
        [month, team, actual * size, plan * size]
        for team, size in teams.items()
        for month, (actual, plan) in zip(MONTHS, PAIRS, strict=True)
    ]
    summary = [[team, summed(HIRED) * size, summed(NEAR) * size] for team, size in teams.items()]
    sheets = {
        "Summary": [["Team", "Actual", "Budget"], *summary],
        "Raw data": [["Month", "Team", "Actual", "Budget"], *rows],
    }
    assert scored(opened(workbook(sheets))) == [tuple(row[2:]) for row in rows]


def test_an_overview_of_forecasts_holds_no_actuals():
    sheets = {
        "Forecast North": table(Forecast=NEAR),
        "Forecast South": table(Forecast=FAR),
        "Overview": table(North=NEAR, South=FAR),
    }
    assert opened(workbook(sheets)).problem is not None


def test_running_totals_beside_a_budget_are_not_its_forecast():
    def running(values):
        return [sum(values[: at + 1]) for at in range(len(values))]

    plans = {"Rent": NEAR, "Wages": FAR}
    budget = beside(
        across("Line", *([name, *own] for name, own in plans.items())),
        across("Line", *([name, *running(own)] for name, own in plans.items())),
    )
    budget[2][1] = ""  # so that the running totals cover more of the actuals
    sheets = {"Actual": across("Line", ["Rent", *HIRED], ["Wages", *OTHER]), "Budget": budget}
    expected = [*PAIRS, *zip(OTHER[1:], FAR[1:], strict=True)]
    assert sorted(scored(opened(workbook(sheets), unmatched="skip"))) == sorted(expected)


def test_actuals_that_many_methods_were_tried_on_outweigh_a_lone_example():
    sheets = {"Example": table(Demand=OTHER, Forecast=[each + 2 for each in OTHER])}
    for step in range(4):
        sheets[f"Method {'ABCD'[step]}"] = table(
            Demand=HIRED, Forecast=[e + 9 * step for e in NEAR]
        )
    assert scored(opened(workbook(sheets))) == PAIRS


def test_an_account_that_the_budget_puts_in_another_group_is_still_paired():
    rows = [["Account", "Group", "Month", "Type", "Value"]]
    for at, name in enumerate("ABCDEFGHIJKL"):
        for month in MONTHS[:2]:
            rows += [[name * 3, f"Group {at % 2}", month, "Actual", 101 + 7 * at]]
            rows += [[name * 3, f"Group {at % 2 if at else 1}", month, "Budget", 100 + 7 * at]]
    assert len(scored(opened(text_file(rows)))) == 24


def test_a_method_that_comes_out_as_the_naive_one_is_still_a_forecast():
    last = ["", *HIRED[:-1]]
    sheets = {
        "Naive": table(Actual=HIRED, Naive_forecast=last),
        "Smoothing": table(Actual=HIRED, Smoothing_forecast=last),
        "Average": table(Actual=HIRED, Moving_average=["", "", 100, 102.5, 100, 92.5]),
    }
    assert opened(workbook(sheets)).rows.names == ["Smoothing forecast", "Naive forecast"]


def test_a_borrowed_forecast_puts_the_actual_in_no_doubt():
    level = [each + 1.5 for each in NEAR]
    sheets = {
        "Decomposition": table(
            Sales=HIRED,
            CMA=level,
            Forecast=FAR,
            Error=[a - f for a, f in zip(HIRED, FAR, strict=True)],
        ),
        "Holt": table(Sales=HIRED, Forecast=NEAR),
    }
    assert scored(opened(workbook(sheets))) == PAIRS


def test_months_of_sales_and_then_of_forecasts_have_nothing_to_score():
    rows = [["Item", *MONTHS, "2025-07-forecast", "2025-08-forecast", "Forecast for the season"]]
    rows += [[name, *own, 101, 103, 204] for name, own in (("Tea", HIRED), ("Jam", FAR))]
    assert "nothing to score" in str(opened(text_file(rows)).problem)


def test_a_copy_of_the_data_that_feeds_a_chart_is_no_forecast():
    costs = [each * 0.95 for each in HIRED]
    sheets = {
        "Sales": table(Total=HIRED[:3], Cogs=costs),
        "Forecast chart": table(Total=HIRED[:3]),
        "Sheet3": excel_forecast_sheet(),
    }
    assert "nothing to score" in str(opened(workbook(sheets)).problem)


def test_a_rolling_forecast_s_actual_months_are_held_against_the_budget():
    rolling = [
        ["", *["Actual"] * 3, *["Forecast"] * 3],
        *across("Line", ["Rent", *HIRED], ["Fuel", *OTHER]),
    ]
    budget = across("Line", ["Rent", *NEAR], ["Fuel", *[50] * 6])
    outcome = opened(workbook({"Budget": budget, "Actuals": rolling}))
    assert sorted(scored(outcome)) == sorted([*PAIRS[:3], (41, 50), (57, 50), (38, 50)])


@pytest.mark.parametrize(("months", "is_scored"), [(1, True), (12, False)])
def test_one_budget_holds_for_each_month_unless_it_is_the_year_s(months, is_scored):
    rows = [
        ["Line", "Budget", *MONTHS],
        ["Rent", 100 * months, *HIRED],
        ["Fuel", 50 * months, *OTHER],
    ]
    outcome = opened(text_file(rows))
    if is_scored:
        assert scored(outcome) == [(each, 100) for each in HIRED] + [(each, 50) for each in OTHER]
    else:
        assert outcome.problem is not None


def test_workings_below_a_row_of_sums_are_no_years():
    rows = [
        ["Year", "Actual", "Trend forecast"],
        *([2010 + at, *pair] for at, pair in enumerate(PAIRS)),
    ]
    rows += [[], [12075, 600, 592], [], [-238.5, 119.6, 40.2]]
    assert scored(opened(workbook({"Trend": rows}))) == PAIRS


def test_the_months_numbers_may_stand_under_repeated_headings():
    rows = [["", *["Forecast", "Actual"] * 3], ["Item", 7, 7, 8, 8, 9, 9]]
    rows += [["Tea", 94, 90, 104, 110, 97, 95], ["Jam", 97, 105, 85, 80, 115, 120]]
    assert scored(opened(workbook({"Plan": rows}))) == PAIRS


def test_forecasts_that_start_from_the_last_actual_on_another_sheet_have_nothing_to_score():
    ahead = [["Month", "value"], [MONTHS[-1], HIRED[-1]], ["2025-07", 111], ["2025-08", 113]]
    outcome = opened(workbook({"forecasts": ahead, "series": table(value=HIRED)}))
    assert "nothing to score" in str(outcome.problem)


def test_a_forecast_sheet_with_a_numbered_timeline_is_not_matched_with_dated_sales():
    ahead = [["Timeline", "Values", "Forecast"], [1, 90], [2, 110], [3, 95, 95]]
    ahead += [[at, "", (f"=FORECAST(A{at + 1},B2:B4,A2:A4)", 99 + at)] for at in range(4, 7)]
    outcome = opened(calculated({"Sales": table(Total=HIRED), "Sheet2": ahead}))
    assert "nothing to score" in str(outcome.problem)


def test_the_owner_s_comparison_comes_before_a_short_ledger_too():
    names = ["Rent", "Wages", "Power", "Travel", "Phone", "Post"]
    lines = [[name, *pair] for name, pair in zip(names, PAIRS, strict=True)]
    ledger = [
        [f"{month}-{day:02}", name, actual + day + at]
        for at, month in enumerate(MONTHS)
        for day, (name, actual, _) in enumerate(lines, start=3)
    ]
    sheets = {
        "Dashboard": [["Account", "Actual", "Budget"], *lines],
        "Budget": [["Account", *MONTHS], *([name, *[plan] * 6] for name, _, plan in lines)],
        "Actual": [["Date", "Account", "Amount"], *ledger],
    }
    assert scored(opened(workbook(sheets))) == PAIRS


def test_a_method_s_workings_and_a_stale_copy_of_its_forecast_are_no_rivals():
    trend = [93.5 + 2.25 * at for at in range(6)]
    sheets = {
        "Data": table(Sales=HIRED),
        "Base model": table(Sales=HIRED, Deseasonalised_trend=trend),
        "Final": table(Sales=HIRED, Forecast=["", "", *NEAR[2:5], ""]),
        "Updating": [table(Sales=HIRED, Forecast=NEAR)[at] for at in (0, 3, 4, 5, 6)],
    }
    assert scored(opened(workbook(sheets))) == PAIRS[2:]


def test_a_sum_called_planning_is_a_total_where_the_columns_are_the_sides():
    rows = [
        ["Task", "Actual", "Plan"],
        ["Planning", ("=SUM(B3:B4)", 200), ("=SUM(C3:C4)", 198)],
        ["Meet", 90, 94],
        ["Write", 110, 104],
        ["Build", 95, 97],
    ]
    assert scored(opened(calculated({"Hours": rows}))) == PAIRS[:3]


def test_a_model_for_each_item_makes_one_forecast():
    rows = [["SKU", "Model", *MONTHS]]
    for item, model, forecast in (("A", "arima", NEAR), ("B", "holt", FAR)):
        rows += [[item, "actual", *HIRED], [item, model, *forecast]]
    outcome = opened(text_file(rows))
    assert outcome.rows.names == ["Forecast"]
    assert sorted(scored(outcome)) == sorted([*PAIRS, *zip(HIRED, FAR, strict=True)])
    assert scored(opened(text_file(rows), forecasts=("arima",))) == PAIRS


BLOCKS = """Housing,Budget,Actual,,Food,Budget,Actual/ Rent,900,920,,Groceries,310,345/ \
Power,80,71,,Lunches,60,44/ Water,30,33,,Total,370,389/ Total,1010,1024,,,,/ \
,,,,Pets,Budget,Actual/ ,,,,Vet,50,120/ ,,,,Toys,15,9/ ,,,,Total,65,129"""
LINES = [(920, 900), (71, 80), (33, 30), (345, 310), (44, 60), (120, 50), (9, 15)]


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_blocks_of_a_budget_side_by_side_are_scored_together(kind):
    outcome = opened(saved_as(kind, BLOCKS))
    assert scored(outcome) == LINES
    variance = variance_of(outcome.analysis, 0)
    assert list(zip(variance.actual, variance.forecast, strict=True)) == LINES


def test_one_block_can_be_shown_left_out_or_scored_alone():
    content = saved_as("xlsx", BLOCKS)
    shown = opened(content, shown_table="Columns E to G")
    assert shown.sheet.table.columns[0].name == "Food"
    assert scored(shown) == LINES
    assert scored(opened(content, skip_tables=("Columns A to C",))) == LINES[3:]
    assert scored(opened(content, area=Area(1, 0, 5, 2))) == LINES[:3]


def budget(title, *lines):
    sums = [sum(each[at] for each in lines) for at in (1, 2)]
    return [[title, "Budget", "Actual"], *map(list, lines), ["Total", *sums]]


def test_a_sheet_for_income_and_one_for_expenses_are_one_statement():
    income = budget("Source", ("Salary", 3000, 3100), ("Rent", 500, 450), ("Other", 40, 25))
    costs = budget(
        "Item", ("Food", 610, 655), ("Car", 220, 180), ("Gym", 35, 30), ("Other", 40, 25)
    )
    outcome = opened(workbook({"Income": income, "Expenses": costs}))
    assert [actual for actual, _ in scored(outcome)] == [3100, 450, 25, 655, 180, 30, 25]
    variance = variance_of(outcome.analysis, 0)
    bottom = variance.statement.bottom
    assert (variance.actual[bottom], variance.forecast[bottom]) == (3575 - 890, 3540 - 905)


def month_of(times, *more):
    return budget("Line", ("Rent", 900 * times, 920 * times), ("Food", 310, 300 + times), *more)


def test_a_sheet_for_each_month_is_stacked_and_totals_a_line_that_comes_later():
    june = month_of(1, ("Car", 90, 75), ("Gym", 35, 30))
    outcome = opened(workbook({"May": month_of(1, ("Car", 90, 99)), "June": june}))
    assert len(scored(outcome)) == 7
    variance = variance_of(outcome.analysis, 0)
    assert variance.actual[variance.statement.bottom] == 2 * 1221 + 99 + 75 + 30


def test_months_that_may_each_hold_the_year_to_date_are_asked_about():
    sheets = {"Jan": month_of(1, ("Car", 90, 99)), "Feb": month_of(2, ("Car", 180, 170))}
    assert "Which should be scored" in str(opened(workbook(sheets)).problem)


def test_an_average_that_takes_in_its_own_row_is_no_rival_of_a_forecast():
    averages = ["", *(sum(each) / 2 for each in pairwise(HIRED))]
    book = {"MA": table(Sales=HIRED, MA2=averages), "Plan": table(Sales=HIRED, Forecast=NEAR)}
    assert scored(opened(workbook(book))) == PAIRS


def test_models_that_are_sorted_into_kinds_are_compared_as_models():
    rows = [["Month", "Baseline", "Scenario", "y_true", "y_pred"]]
    models = (("naive", "simple", FAR), ("arima", "trend", NEAR), ("holt", "trend", FAR[::-1]))
    for model, kind, forecast in models:
        rows += [[m, model, kind, *own] for m, *own in zip(MONTHS, HIRED, forecast, strict=True)]
    outcome = opened(text_file(rows))
    assert (outcome.rows.names, scored(outcome)) == (["arima", "naive", "holt"], PAIRS)


def test_a_lone_heading_says_which_column_has_the_actuals():
    rows = [["Actual"], *([a, b + 0.25] for a, b in PAIRS)]
    assert scored(opened(workbook({"Sheet1": rows}))) == [(a, b + 0.25) for a, b in PAIRS]


def test_totals_are_scored_rather_than_the_unit_costs_behind_them():
    rows = [["", "", "Itemized cost", "", "Total cost", ""]]
    rows += [["Item", "Quantity", "Estimated", "Actual", "Estimated", "Actual"]]
    rows += [[f"Part {n}", n, f, a, n * f, n * a] for n, (a, f) in enumerate(PAIRS, 1)]
    assert scored(opened(text_file(rows))) == [(n * a, n * f) for n, (a, f) in enumerate(PAIRS, 1)]


NAMES = ["Ohio", "Utah", "Iowa", "Maine", "Texas", "Idaho"]
LISTED = [["State", "Actual", "Forecast"], *map(list, zip(NAMES, HIRED, NEAR, strict=True))]


@pytest.mark.parametrize(
    "below",
    [
        [["US", 607, 580]],
        [[], ["Grand total", "Actual", "Forecast"], ["", 1500, 1420]],
        [[], LISTED[0], LISTED[2], LISTED[5]],
    ],
    ids=["the whole, roughly", "a total under its own headings", "a filtered copy"],
)
def test_rows_below_a_list_that_are_not_part_of_it(below):
    assert scored(opened(workbook({"Sheet1": LISTED + below}))) == PAIRS


def test_a_country_among_countries_is_no_total():
    rows = [*LISTED, ["US", 607, 580], ["Canada", 9, 11]]
    assert len(scored(opened(text_file(rows)))) == 8


def test_a_word_in_a_long_description_makes_no_count_of_a_line():
    lines = "Line,Budget,Actual/ Fixed costs,9000,9400/ Labour costs,7000,6100/ Tiles for the wall \
(qty in square feet),22,33/ Paint,410,380"
    assert len(scored(opened(saved_as("csv", lines)))) == 4


def test_beside_a_plain_actual_the_question_is_about_the_forecast():
    problem = opened(text_file(table(Actual=HIRED, Tokyo=OTHER, Osaka=OTHER[::-1]))).problem
    assert problem.headline == "Which column holds the forecast?"


def test_sheets_whose_forecasts_have_no_telling_names_are_all_scored():
    methods = {"Alder": NEAR, "Birch": [each + 3 for each in NEAR], "Cedar": [*NEAR[:5], 111]}
    book = {name: table(Actual=HIRED, **{name: own}) for name, own in methods.items()}
    assert sorted(opened(workbook(book)).rows.names) == list(methods)


def test_a_line_that_adds_up_tables_of_another_sheet_is_data():
    both = [(f"=Rent[[#Totals],[{e}]]+Food[[#Totals],[{e}]]", 1500) for e in ("Actual", "Forecast")]
    file = calculated({"Sheet1": [*LISTED, ["Upkeep", *both]]})
    assert scored(opened(file)) == [*PAIRS, (1500, 1500)]


def test_statistics_under_the_same_headings_are_no_second_table():
    side = [["", "Actual", "Forecast"], ["Mean", 100, 98.7], ["Standard deviation", 14.5, 10.2]]
    side += [["Mean error", "", 1.3], *[["", "", ""]] * 3]
    file = workbook({"Sheet1": beside(table(Actual=HIRED, Forecast=NEAR), side)})
    assert scored(opened(file)) == PAIRS


def test_a_ledger_that_numbers_its_scenarios_asks_which_is_the_actual():
    ledger = [["Month", "ScenarioKey", "Amount"]]
    for key, figures in enumerate([HIRED, NEAR], 1):
        ledger += [[month, key, each] for month, each in zip(MONTHS, figures, strict=True)]
    file = workbook({"Scenarios": typed_in("ScenarioKey,Name/ 1,Actual/ 2,Plan"), "Facts": ledger})
    asked = opened(file)
    answers = range(len(asked.problem.answers))
    assert PAIRS in [scored(answered(file, asked, place)) for place in answers]


def test_the_averages_beside_a_method_are_no_rival_of_it():
    averages = [["Month", "Month average"], *zip(MONTHS, [95, 108, 99, 101, 88, 117], strict=True)]
    file = workbook(
        {
            "History": table(Sales=HIRED),
            "Holt": table(Sales=HIRED, Forecast=NEAR),
            "Regression": beside(table(Sales=HIRED, Forecast=FAR), [[""]] * 7, averages),
        }
    )
    assert opened(file).rows.names == ["Holt", "Regression"]


def test_a_block_of_ratios_is_no_part_of_the_budget():
    lines = """Housing,Budget,Actual,,Ratios,Budget,Actual/ Rent,900,920,,Cover,2.5,2.1/ \
Power,80,71,,Gearing,1.2,1.4/ Water,30,33,,Liquidity,3.1,2.8/ \
Phone,310,345,,,,/ Total,1320,1369,,,,"""
    file = saved_as("xlsx", lines)
    assert scored(answered(file, opened(file))) == LINES[:4]


def test_an_overview_that_repeats_the_total_of_an_excel_table_is_not_scored():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Overview", "Actual", "Forecast"])
        sheet.write(1, 0, "Living")
        for column, name, total in ((1, "Actual", 601), (2, "Forecast", 593)):
            sheet.write_formula(1, column, f"=Costs[[#Totals],[{name}]]", None, total)
        heads = [{"header": each} for each in LISTED[0]]
        sheet.add_table(2, 0, 8, 2, {"name": "Costs", "columns": heads, "data": LISTED[1:]})
    assert scored(opened(file.getvalue())) == PAIRS


def test_lines_that_end_in_a_separator_have_no_row_names():
    rows = [["Date", "Time", "Load", "Early forecast", "Late forecast", "Gas"]]
    for at in range(5_100):
        load = 60_000 + at * 7919 % 9_000
        day, clock = date(2025, 1, 1) + timedelta(at // 24), f"{at % 24:02}:00"
        rows += [[day, clock, load, load + 400 - at % 700, load + 150 - at % 311, at % 90, ""]]
    assert len(scored(opened(text_file(rows)))) == 5_100


def test_the_sum_of_a_sheet_s_tables_is_a_total_though_it_is_called_the_actual():
    file, heads = io.BytesIO(), ["Jan", "Feb", "Mar", "Year"]
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for top, name, own in ((0, "Rent", HIRED), (4, "Food", OTHER)):
            lines = [[f"{name} {at}", *own[at : at + 3], sum(own[at : at + 3])] for at in (0, 3)]
            columns = [{"header": each} for each in ["Line", *heads]]
            sheet.add_table(top, 0, top + 2, 4, {"name": name, "columns": columns, "data": lines})
        sheet.write(7, 0, "Monthly Actual Expenses")
        for at, month in enumerate(heads[:3]):
            formula = f"=Rent[[#Totals],[{month}]]+Food[[#Totals],[{month}]]"
            sheet.write_formula(7, at + 1, formula, None, 300 + at)
        sheet.write_formula(7, 4, "=SUM(B8:D8)", None, 903)
    table = table_of(file.getvalue(), area=Area(1, 0, 8, 4))
    assert table.row_numbers[table.reasons == Reason.TOTAL_ROW].tolist() == [8]


def test_blocks_whose_labels_stand_apart_from_their_figures_are_scored_together():
    lines = """Expenses,,,,,Income,,,/ ,,Planned,Actual,,,,Planned,Actual/ \
Totals,,1320,1369,,Totals,,110,164/ Rent,,900,920,,Bonus,,60,44/ Power,,80,71,,Interest,,50,120/ \
Water,,30,33,,,,,/ Food,,310,345,,,,,"""
    assert scored(opened(saved_as("xlsx", lines))) == LINES[:6]


def test_a_block_with_one_more_column_of_labels_is_part_of_the_budget():
    lines = """Housing,Budget,Actual,,Bills,Due,Budget,Actual/ \
Rent,900,920,,Phone,Early,310,345/ Power,80,71,,Gas,Late,60,44/ \
Water,30,33,,Loan,Late,50,120/ Total,1010,1024,,Total,,420,509"""
    assert scored(opened(saved_as("xlsx", lines))) == LINES[:6]


def test_a_burndown_above_its_tasks_is_what_is_scored():
    lines = """Days,0,1,2,3,4,5/ Actual Burndown,44,38,26,26,24,11/ \
Ideal Burndown,44,35.2,26.4,17.6,8.8,0.5/ / Task,Estimated Hours,Day 1,Day 2,Day 3,Day 4,Day 5/ \
Forms,3,1,2,0,0,0/ Tables,1,1,0,0,0,1/ Login,3,0,3,0,0,0/ Menu,2,0,2,0,2,0/ Tests,8,2,1,0,0,3"""
    assert [each for each, _ in scored(opened(saved_as("xlsx", lines)))] == [44, 38, 26, 26, 24, 11]


ITEMS = [("Rent", 900, 920), ("Power", 80, 71), ("Fuel", 130, 133), ("Tax", 310, 345)]
ITEMS += [("Films", 60, 44), ("Books", 50, 120)]
SPENT = [(actual, planned) for _, planned, actual in ITEMS]


@pytest.mark.parametrize(
    "other",
    [
        [("Home", 980, 991), ("Car", 440, 478), ("Fun", 110, 164)],
        [("North", 700, 633), ("South", 500, 650), ("West", 330, 350)],
    ],
)
def test_the_same_money_in_another_block_is_not_counted_twice(other):
    side = [*budget("Group", *other), *[["", "", ""]] * 3]
    assert scored(opened(workbook({"Sheet1": beside(budget("Item", *ITEMS), side)}))) == SPENT


@pytest.mark.parametrize(
    "names", [("UK (GBP)", "Japan (JPY)"), ("Costs", "Staffing"), ("Details", "Overview")]
)
def test_sheets_that_cannot_be_added_up_are_asked_about(names):
    other = [("Home", 980, 991), ("Car", 440, 478), ("Fun", 110, 164), ("Trips", 300, 350)]
    other = other if "Overview" in names else [(name, f + 7, a + 9) for name, f, a in other]
    file = workbook(dict(zip(names, (budget("Item", *ITEMS), budget("Item", *other)), strict=True)))
    assert scored(answered(file, opened(file))) == SPENT


def test_the_year_to_date_late_in_the_year_is_asked_about():
    months = {"Oct": 10, "Nov": 11, "Dec": 12}
    book = {
        month: budget("Item", *((name, planned * n, actual * n) for name, planned, actual in ITEMS))
        for month, n in months.items()
    }
    assert "Which should be scored?" in opened(workbook(book)).problem.headline


@pytest.mark.parametrize("are_sheets", [False, True])
def test_a_budget_that_balances_keeps_its_income(are_sheets):
    earned = [("Salary", 1200, 1290), ("Bonus", 300, 310), ("Interest", 30, 33)]
    parts = {"Income": budget("Income", *earned), "Expenses": budget("Expenses", *ITEMS)}
    if not are_sheets:
        parts = {"Sheet1": beside([*parts["Income"], *[["", "", ""]] * 3], parts["Expenses"])}
    assert sorted(scored(opened(workbook(parts)))) == sorted(
        [*SPENT, *((a, f) for _, f, a in earned)]
    )


@pytest.mark.parametrize(
    ("heading", "rival", "times"),
    [
        ("Budget to date", "Total budget", 1.4),
        ("Phased budget", "Total budget", 1.4),
        ("Store target", "Company total target", 4),
        ("Customer forecast", "Stat forecast", 1.2),
        ("Budget (based on last year)", "Prior year actual", 0.8),
        ("Target (PY +5%)", "Stretch target", 1.3),
        ("Budget", "Theoretical capacity", 1.2),
    ],
)
def test_the_budget_for_the_same_span_leads(heading, rival, times):
    columns = {heading: NEAR, "Actual": HIRED, rival: [round(each * times) for each in NEAR]}
    assert scored(opened(text_file(table(**columns)))) == PAIRS


def test_measures_that_count_the_same_thing_are_scored_together():
    rows = [["Month", "KPI", "Actual", "Target"]]
    for name, times in (("Online orders", 50), ("Phone orders", 1)):
        rows += [[m, name, a * times, f * times] for m, (a, f) in zip(MONTHS, PAIRS, strict=True)]
    assert not opened(text_file(rows)).analysis.unlike_units


def test_sheets_with_actuals_of_their_own_are_stacked_though_another_column_repeats():
    heading = ["Story", "Task", "Estimate", "Actual"]
    file = workbook(
        {
            "Anna": [heading, [5, "Design", 8, 3], [6, "Build", 5, 2], [7, "Test", 2, 4]],
            "Ben": [heading, [5, "Design", 7, 9], [6, "Build", 4, 6], [8, "Ship", 1, 3]],
            "Cem": [heading, [None, "Plan", 3, 8], [None, "Meet", 2, 1]],
        }
    )
    pairs = scored(opened(file, sheet="Anna", like_sheets=True))
    assert sorted(pairs) == [(1, 2), (2, 5), (3, 1), (3, 8), (4, 2), (6, 4), (8, 3), (9, 7)]


def monthly(actuals, forecasts):
    months = (f"2025-{month:02}" for month in range(1, len(actuals) + 1))
    return [["Month", "Actual", "Forecast"], *zip(months, actuals, forecasts, strict=True)]


@pytest.mark.parametrize("first", ["North", "Acme"])
def test_a_sheet_that_adds_up_the_others_is_not_counted_again(first):
    file = workbook(
        {
            "North": monthly([10, 14, 9], [12, 11, 10]),
            "South": monthly([21, 25, 33], [20, 28, 27]),
            "Acme": monthly([31, 39, 42], [32, 39, 37]),
        }
    )
    outcome = opened(file, sheet=first, like_sheets=True)
    assert [actual for actual, _ in scored(outcome)] == [10, 14, 9, 21, 25, 33]
    assert len(scored(opened(file, sheet=first, like_sheets=True, keep_totals=True))) == 9


def test_blocks_of_units_and_of_money_are_not_added_up():
    units, money = monthly([10, 14, 9], [12, 11, 10]), monthly([210, 250, 300], [200, 280, 270])
    outcome = opened(workbook({"Sales": [["Units"], *units, [], ["Revenue ($)"], *money]}))
    assert outcome.analysis.unlike_units


def test_subtotal_sheets_and_a_profit_are_left_out_but_not_the_revenue():
    uk, france = ([10, 14, 9], [12, 11, 10]), ([21, 25, 33], [20, 28, 27])
    sheets = {
        "UK": uk,
        "France": france,
        "Europe": ([31, 39, 42], [32, 39, 37]),
        "Revenue": ([500, 620, 710], [480, 650, 700]),
        "Costs": ([300, 410, 450], [310, 400, 470]),
        "Profit": ([200, 210, 260], [170, 250, 230]),
    }
    file = workbook({name: monthly(*figures) for name, figures in sheets.items()})
    actuals = [actual for actual, _ in scored(opened(file, sheet="UK", like_sheets=True))]
    assert actuals == [10, 14, 9, 21, 25, 33, 500, 620, 710, 300, 410, 450]


def test_a_test_set_beside_the_history_has_its_own_dates():
    history = [[f"2024-{month:02}", 90 + 3 * month] for month in range(1, 9)]
    tested = [["2025-01", 131, 124], ["2025-02", 99, 103], ["2025-03", 87, 96], *[[]] * 5]
    rows = [[*own, None, *theirs] for own, theirs in zip(history, tested, strict=True)]
    file = workbook({"Sales": [["Date", "Past", None, "Month", "Actual", "Forecast"], *rows]})
    outcome = opened(file, area=Area(1, 0, 9, 5))
    assert scored(outcome) == [(131, 124), (99, 103), (87, 96)]
    assert outcome.roles.time.name == "Month"


def test_an_empty_column_does_not_make_the_last_update_the_date():
    rows = [
        [f"2025-0{at}", None, 100 + at, 90 + 3 * at, f"2025-08-0{1 + at % 2}"] for at in range(1, 7)
    ]
    file = workbook({"Sales": [["Month", None, "Budget", "Actual", "Checked on"], *rows]})
    assert opened(file, area=Area(1, 0, 7, 4)).roles.time.name == "Month"


@pytest.mark.parametrize("words", [("Actual", "Forecast"), ("Closed", "Open")])
def test_every_stacked_sheet_has_its_blend_of_actuals_and_forecasts_read(words):
    def sheet(size):
        rows = ([f"2025-0{at}", size + at, size + 3 * at, words[at > 2]] for at in range(1, 5))
        return [["Month", "Budget", "Actual/Forecast", "Status"], *rows]

    file = workbook({"North": sheet(100), "South": sheet(200)})
    outcome = opened(file, sheet="North", like_sheets=True)
    assert scored(outcome) == [(103, 101), (106, 102), (203, 201), (206, 202)]
