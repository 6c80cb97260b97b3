"""Sentences and tables that once puzzled or misled."""

import pytest

from core.present.screen import build_screen
from core.view import View
from tests.reshape.sheets import csv, run

THREE_ROWS = "Actual,Forecast\n112,105\n98,108\n121,115"
TWO_MEASURES = csv(
    [
        ("Month", "sales_actual", "sales_plan", "visits_actual", "visits_plan"),
        *((f"2024-0{at}", 100 + at, 110, 1000 + at, 800) for at in range(1, 7)),
    ]
)


def page(name, sheet, /, *apart, **choices):
    return build_screen(run(sheet, *apart, **choices), View(name)).page


def card(key):
    return page("summary", THREE_ROWS, metrics=(key,)).cards[0]


@pytest.mark.parametrize(
    ("key", "line"),
    [
        ("MSE", "Formula: average of e², where e = actual − forecast."),
        ("Accuracy", "Formula: 100 − WAPE, and never below 0."),
        (
            "MAPE",
            "Formula: average of 100 × |e| ÷ |A|, where A is the actual and e = actual − forecast. "
            "The bars mean “without its sign”.",
        ),
    ],
)
def test_a_formula_explains_only_the_signs_that_it_has(key, line):
    assert card(key).explanation.items[0].text == line


def test_the_working_has_the_digits_that_make_its_total():
    working = card("MAPE").working
    assert [working.fields[-1].text(row) for row in working.rows] == ["6.250%", "10.204%", "4.959%"]
    assert "adds up to 21.413" in working.caption.text


def test_the_scores_over_unlike_units_have_no_empty_columns():
    scores = build_screen(run(TWO_MEASURES), View()).scores()
    assert [each.title for each in scores.fields[1:]] == ["MAPE", "MPE", "MdAPE", "sMAPE"]


def test_compare_offers_to_show_where_each_forecast_wins():
    rows = [(shop, 10 + at, 12, 9 + 2 * at) for shop in ("North", "South") for at in range(4)]
    sheet = csv([("Shop", "Actual", "Forecast A", "Forecast B"), *rows])
    remarks = [it for row in page("compare", sheet).rows for it in getattr(row[0], "items", ())]
    (offer,) = (each for each in remarks if each.text.startswith("To see where"))
    assert [each.label for each in offer.links] == ["Shop"]


def test_what_changed_says_which_way_the_named_group_moved_it():
    """Of actuals of 100 each, A's miss rose by 30, and B's and C's fell by 25 and 20."""
    last = {"A": 140, "B": 105, "C": 110}
    before = {"A": 110, "B": 130, "C": 130}
    rows = [
        (f"2024-0{month}", shop, 100, (last if month == 4 else before)[shop])
        for month in range(1, 5)
        for shop in "ABC"
    ]
    shown = page("scorecard", csv([("Month", "Shop", "Actual", "Forecast"), *rows]))
    assert shown.rows[1][0].caption.text.endswith("“B” lowered it most, by 8.3 points.")


def test_a_question_marks_only_the_months_that_are_on_one_side():
    actuals = (
        "Item,Month,Actual\nA,Jan 2025,5\nA,Feb 2025,6\nA,Mar 2025,7\nB,Jan 2025,8\nB,Mar 2025,9"
    )
    forecasts = "Item,Jan 2025,Feb 2025,Mar 2025\nA,4,5,9\nB,7,7,11"
    (marked,) = build_screen(run(actuals, forecasts), View()).sheet.candidates
    assert tuple(marked.block) == (3, 2, 3, 2)  # C3


def test_above_the_sheet_the_headline_is_one_sentence():
    outcome = run("Actual,Model,Final\n100,110,101\n200,230,202\n", forecasts=("Model", "Final"))
    whole = build_screen(outcome, View()).page.headline
    assert whole == f"{build_screen(outcome, View(sheet=0)).page.headline} “Final” came closer."
