"""Statements against their budgets. Every figure is worked out by hand."""

import json

import numpy as np
import pytest

from core.export.json_report import json_report
from core.present.charts.parts import Chart
from core.present.listing import Listing
from core.present.pages.index import page_of, useful_pages
from core.setup import Filter
from core.view import View
from tests.guess.files import opened, saved_as, text_file

STATEMENT = (
    "Account,Budget,Actual/ Ticket revenue,2000,1900/ Shop revenue,700,760/ Total revenue,2700,2660"
    "/ Cost of sales,900,985/ Gross profit,1800,1675/ Gross margin %,66.7%,63.0%/ Salaries,640,610"
    "/ Rent,210,210/ Total expenses,850,820/ Net income,950,855"
)
EFFECTS = {
    "Ticket revenue": -100,
    "Shop revenue": 60,
    "Cost of sales": -85,
    "Salaries": 30,
    "Rent": 0,
    "Net income": -95,
}


def analysed(lines, **choices):
    outcome = opened(saved_as("csv", lines), **choices)
    assert outcome.problem is None, outcome.problem
    return outcome.analysis


def report(lines, **choices):
    return json.loads("".join(json_report(analysed(lines, **choices))))


def effects(lines, **choices):
    return {each["name"]: each["effect"] for each in report(lines, **choices)["variance"]}


def blocks(analysis, kind):
    page = page_of(analysis, 0, View("variance"))
    return {each.title: each for row in page.rows for each in row if isinstance(each, kind)}


def texts(table):
    return [[field.text(row) for field in table.fields] for row in table.rows.tolist()]


def test_the_sheets_order_with_totals_and_ratios_in_place():
    found = effects(STATEMENT)
    assert list(found) == [each.split(",")[0].strip() for each in STATEMENT.split("/ ")[1:]]
    assert found.items() >= (EFFECTS | {"Total revenue": -40, "Total expenses": 30}).items()
    assert found["Gross margin %"] == pytest.approx(100 * (1675 / 2660 - 1800 / 2700))


def test_the_headline_is_the_bottom_line():
    assert (
        report(STATEMENT)["headline"]
        == "Net income was 855, which is 95 (10%) below “Budget”: unfavourable."
    )


def test_costs_below_zero_and_a_ledgers_signs():
    lines = "Line,Budget,Actual/ Sales,{}/ Materials,{}/ Wages,{}/ Operating profit,{}"
    in_brackets = lines.format("1000,1040", "(400),(435)", "(150),(140)", "450,465")
    ledger = lines.format("-1000,-1040", "400,435", "150,140", "-450,-465")
    expected = {"Sales": 40, "Materials": -35, "Wages": 10, "Operating profit": 15}
    assert effects(in_brackets) == effects(ledger) == expected


def test_an_overspend_is_unfavourable_and_gets_a_total():
    lines = "Department,Budget cost,Actual cost/ Sales,500,560/ Legal,300,280/ IT,200,215"
    assert effects(lines) == {"Sales": -60, "Legal": 20, "IT": -15, "Total": -55}


def test_a_column_says_which_are_income():
    lines = (
        "Type,Item,Budget,Actual/ Income,Salary,3000,3100/ Expense,Food,500,560/ Expense,Bus,90,70"
    )
    assert effects(lines) == {"Salary": 100, "Food": -60, "Bus": 20, "Income less costs": 60}


def test_where_nothing_shows_it_the_user_says_and_can_flip_a_line():
    lines = "Project,Budget,Actual/ Oak,500,560/ Elm,300,280"
    assert effects(lines) == {"Oak": None, "Elm": None, "Total": None}
    assert effects(lines, costs=("Oak", "Elm")) == {"Oak": -60, "Elm": 20, "Total": -40}
    analysis = analysed(lines, costs=("Oak", "Elm"))
    flipped = analysis.setup.applying(*blocks(analysis, Listing)[""].action(0).changes).review
    assert effects(lines, income=flipped.income, costs=flipped.costs)["Income less costs"] == 80


def test_spending_with_no_budget_is_in_the_total():
    lines = "Item,Budget cost,Actual cost/ Paint,500,560/ Tiles,300,280/ Repairs,,75"
    assert effects(lines) == {"Paint": -60, "Tiles": 20, "Repairs": -75, "Total": -115}


def test_a_total_that_does_not_tie_is_named():
    lines = "Item,Budget cost,Actual cost/ Paint,500,560/ Tiles,300,280/ Glue,45,61/ Total,845,840"
    table = blocks(analysed(lines), Listing)["Actual against Budget cost"]
    assert texts(table)[-1][:4] == ["Total", "901", "845", "56"]
    assert "“Total” as 840, but its parts make 901" in table.caption.text


def monthly(months):
    rows = (
        f"{month},{line},{budget},{budget + gap * at}"
        for at, month in enumerate(months, 1)
        for line, budget, gap in (("Revenue", 900, 10), ("Staff costs", 400, 3))
    )
    return "/ ".join(["Month,Account,Budget,Actual", *rows])


MONTHS = [str(each) for each in np.arange("2024-01", "2025-03", dtype="datetime64[M]")]


@pytest.mark.parametrize(
    ("months", "choices", "year", "gain"),
    [
        (MONTHS, {}, "Jan 2025 to Feb 2025", 7 * (13 + 14)),
        (MONTHS, {"fiscal_start": 12}, "Dec 2024 to Feb 2025", 7 * (12 + 13 + 14)),
        (MONTHS, {"last": 1}, "Jan 2025 to Feb 2025", 7 * (13 + 14)),
        (MONTHS[9:], {}, "Oct 2024 to Feb 2025", 7 * (1 + 2 + 3 + 4 + 5)),
    ],
)
def test_the_period_and_the_year_to_date(months, choices, year, gain):
    tables = blocks(analysed(monthly(months), **choices), Listing)
    assert texts(tables["Feb 2025"])[-1][3] == str(7 * len(months))
    assert texts(tables[f"Year to date: {year}"])[-1][3] == str(gain)


def test_only_what_is_beyond_both_limits_is_marked():
    table = blocks(analysed(STATEMENT, flag_amount=50.0, flag_percent=6.0), Listing)[
        "Actual against Budget"
    ]
    marked = [row[0] for row in texts(table) if "●" in row[-1]]
    assert marked == ["Shop revenue", "Cost of sales", "Gross profit", "Net income"]


def test_the_bridge_adds_up():
    (chart,) = blocks(analysed(STATEMENT), Chart).values()
    names, figures = ([text for _, text in each.ticks(0)] for each in (chart.y, chart.right))
    assert dict(zip(names, figures, strict=True)) == {
        "Budget": "950",
        "Ticket revenue": "−100",
        "Shop revenue": "+60",
        "Cost of sales": "−85",
        "Salaries": "+30",
        "Actual": "855",
    }


def test_a_filter_keeps_the_totals_to_its_rows():
    lines = (
        "Site,Item,Budget cost,Actual cost/ A,Paint,50,56/ A,Tiles,30,28/ B,Paint,70,79/ "
        "B,Tiles,10,13"
    )
    found = effects(lines, where=(Filter("Site", ("B",)),), line_column="Item")
    assert found == {"Paint": -9, "Tiles": -3, "Total": -12}


def test_other_files_have_no_such_tab():
    for lines in (
        "Month,Budget,Actual/ Jan,5,6/ Feb,7,6",
        "Shop,Forecast,Actual/ A,5,6/ B,7,9/ Total,12,15",
    ):
        assert "variance" not in useful_pages(analysed(lines))
    rivals = "Shop,Model,Budget,Actual/ A,5,9,6/ B,7,12,8/ C,20,15,22"
    both = {"forecasts": ("Model", "Budget")}
    assert [bool(effects(rivals, **both, showing=each)) for each in ("Model", "Budget")] == [
        False,
        True,
    ]
    assert report(STATEMENT, line_column="")["variance"] == []


def test_a_deeper_loss_is_below_the_budget_and_a_larger_cost_in_brackets_above_it():
    loss = (
        "Line,Budget,Actual/ Sales,100,90/ Materials,(400),(435)/ Rent,(50),(50)/ Net "
        "profit,-350,-395"
    )
    assert "45 (12.9%) below “Budget”: unfavourable" in report(loss)["headline"]
    costs = "Cost category,Budget,Actual/ Oak,(400),(435)/ Elm,(50),(48)"
    assert "33 (7.3%) above “Budget”: unfavourable" in report(costs)["headline"]


def test_projects_with_a_date_each_are_one_statement():
    lines = "Start,Project,Budget cost,Actual cost/ 2025-01-14,Oak,500,560/ 2025-03-20,Elm,300,280"
    (table,) = (each for title, each in blocks(analysed(lines), Listing).items() if title)
    assert [row[3] for row in texts(table)] == ["60", "−20", "40"]


@pytest.mark.parametrize(
    ("rival", "is_income"), [("Sales team", False), ("Revenue forecast", True)]
)
def test_whose_forecast_it_is_does_not_make_a_statement(rival, is_income):
    rows = [["Market", "Actual", rival, "Budget"], ["Spain", 10, 12, 11], ["Malta", 5, 4, 7]]
    analysis = opened(text_file(rows), forecasts=(rival, "Budget")).analysis
    assert ("variance" in useful_pages(analysis)) == is_income
    assert page_of(analysis, 0, View()).headline.startswith("On average") != is_income
