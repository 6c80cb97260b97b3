import pytest

from core.setup import Filter
from tests.reshape.sheets import analyse, by_group, left_out, pairs, question, run

ACTUALS = "Item,Month,Actual\n007,2025-01,100\n007,2025-02,200\nb,2025-01,50\nb,2025-02,60"
FOUR = [(50, 40), (60, 70), (100, 110), (200, 180)]
FORECASTS = {
    "other spellings": "SKU,Date,Plan\nB ,2025-02-28,70\nB,2025-01-31,40\n7,2025-02-28,180\n"
    "7,2025-01-31,110",
    "months across": "Item,Feb-25,Jan-25,Total\nb,70,40,110\n007,180,110,290",
    "bare months": "Item,Jan,Feb\nb,40,70\n007,110,180",
    "year and month": "Item,Year,Month,Plan\nb,2025,1,40\nb,2025,2,70\n7,2025,1,110\n7,2025,2,180",
    "month numbers": "Item,Month,Plan\nb,1,40\nb,2,70\n7,1,110\n7,2,180",
    "day first": "Item,Date,Plan\nb,01/01/2025,40\nb,01/02/2025,70\n7,01/01/2025,110\n"
    "7,01/02/2025,180",
    "one version": "Item,Version,Jan-25,Feb-25\nb,Budget,40,70\n007,Budget,110,180",
}
LEDGER = """
    Item,Region,Date,Price,Actual
    X,North,2025-01-05,1,60
    X,South,2025-01-20,2,40
    X,West,2025-01-21,2,10
    Y,North,2025-01-25,3,45"""
PLAN = "Item,Month,Forecast\nX,Jan-25,120\nY,Jan-25,50"


@pytest.mark.parametrize("name", FORECASTS)
def test_the_sides_match_however_they_are_written(name):
    assert pairs(analyse(ACTUALS, FORECASTS[name])) == FOUR
    assert pairs(analyse(ACTUALS, FORECASTS[name], time="Month")) == FOUR


@pytest.mark.parametrize(
    ("actuals", "forecasts"),
    [
        ("Period,Actual\n1,10\n2,20", "Period,Plan\nP02,22\nP01,11"),
        ("Description,Jan,Feb\nRent,10,\nWages,20,", "Description,Jan,Feb\nWages,22,\nRent,11,"),
        (
            "GL,Month,Actual\n40,2025-01,10\n41,2025-01,20",
            "GL,Month,Plan\n41,2025-01,22\n40,2025-01,11",
        ),
        ("Year,Period,Actual\n2024,P3,10\n2025,P3,20", "Year,Period,Plan\n2025,P3,22\n2024,P3,11"),
        (
            "Date,Hour,Actual\n2025-01-13,1,10\n2025-01-13,2,20",
            "Date,Hour,Plan\n2025-01-13,2,22\n2025-01-13,1,11",
        ),
        ("Item,Source,Actual\nX,ERP,10\nY,ERP,20", "Item,Source,Plan\nY,Tool,22\nX,Tool,11"),
        ("ID,Item,Actual\n1,X,10\n2,Y,20", "ID,Item,Plan\n1,Y,22\n2,X,11"),
        ("Item,Price,Units\nX,3,10\nY,4,20", "Item,Price,Units\nY,4,22\nX,3,11"),
        ("Item,Cost\nX,10\nY,20", "Item,Cost\nY,22\nX,11"),
    ],
)
def test_the_right_keys_are_found(actuals, forecasts):
    assert pairs(analyse(actuals, forecasts)) == [(10, 11), (20, 22)]


def test_a_plan_for_a_few_items_is_matched_under_another_heading():
    actuals = "Item,Month,Actual\n" + "\n".join(f"{name},2025-01,10" for name in "ABCDE")
    analysis = analyse(actuals, "SKU,Month,Plan\nD,2025-01,11\nB,2025-01,12", unmatched="skip")
    assert pairs(analysis) == [(10, 11), (10, 12)]


def test_rows_are_never_matched_by_position():
    assert "no column in common" in str(run("Actual\n1\n2\n4", "Plan\n1\n2\n5").problem)


def test_either_sides_heading_names_a_key():
    analysis = analyse(ACTUALS, FORECASTS["other spellings"], by=("SKU",), time="Date")
    assert by_group(analysis, "MAE") == {"007": 15, "b": 10}


def test_only_keys_within_the_overlap_are_asked_about():
    later = "Item,Feb-25,Mar-25\nb,70,1\n007,180,2"
    assert left_out(analyse(ACTUALS, later)) == {"outside the shared periods": 4}
    other = later.replace("b,70", "c,70")
    assert question(ACTUALS, other).field == "unmatched"
    assert pairs(analyse(ACTUALS, other, unmatched="skip")) == [(200, 180)]
    assert pairs(analyse(ACTUALS, other, unmatched="zero")) == [(0, 70), (60, 0), (200, 180)]
    assert pairs(analyse(ACTUALS, other, where=(Filter("Item", ("007",)),))) == [(200, 180)]


def test_repeats_are_asked_about_and_never_multiplied():
    assert question(LEDGER, PLAN).field == "duplicates"
    summed = analyse(LEDGER, PLAN, duplicates="sum")
    assert pairs(summed) == [(45, 50), (110, 120)]
    assert left_out(summed) == {"added to an earlier row": 2}
    assert pairs(analyse(LEDGER, PLAN, duplicates="first")) == [(45, 50), (60, 120)]


def test_a_sum_keeps_its_worth():
    weighted = analyse(LEDGER, PLAN, duplicates="sum", weight="Price")
    assert weighted.rows.actual.tolist() == pytest.approx([160, 135])


def test_a_filter_that_the_forecasts_follow_comes_before_repeats_are_summed():
    choices = {"where": (Filter("Region", ("North", "South")),), "filter_first": ("Region",)}
    assert pairs(analyse(LEDGER, PLAN, duplicates="sum", **choices)) == [(45, 50), (100, 120)]


def test_a_column_of_costs_is_summed_when_it_is_the_only_figure():
    analysis = analyse("Item,Cost\nX,6\nX,4\nY,20", "Item,Cost\nY,22\nX,11", duplicates="sum")
    assert pairs(analysis) == [(10, 11), (20, 22)]


@pytest.mark.parametrize("names", [("v1", "v2"), ("Budget", "Forecast")])
def test_a_filter_picks_one_version_of_the_plan(names):
    plans = "Item,Version,Value\nX,{0},1\nX,{1},11\nY,{0},2\nY,{1},22".format(*names)
    analysis = analyse("Item,Actual\nX,10\nY,20", plans, where=(Filter("Version", names[1:]),))
    assert pairs(analysis) == [(10, 11), (20, 22)]


def test_unmatched_rows_take_their_items_family_and_either_sides_price():
    actuals = "Item,Family,Month,Price,Actual\nX,F,2025-01,2,10\nY,G,2025-02,3,20"
    forecasts = "Item,Month,Price,Plan\nX,2025-01,2,11\nX,2025-02,2,5\nZ,2025-02,4,1"
    analysis = analyse(actuals, forecasts, unmatched="zero", weight="Price", by=("Family",))
    assert by_group(analysis, "MAE") == {"F": 6, "G": 60, "(blank)": 4}


def test_models_in_the_second_file_are_rivals_unless_the_actuals_have_them_too():
    forecasts = (
        "Model,Month,Plan\nGolf,2025-01,11\nPolo,2025-01,12\nGolf,2025-02,21\nPolo,2025-02,24"
    )
    rivals = analyse("Month,Actual\n2025-01,10\n2025-02,20", forecasts, forecasts=("Golf", "Polo"))
    assert pairs(rivals) == [(10, 11, 12), (20, 21, 24)]
    cars = analyse("Car,Month,Actual\nPolo,2025-01,10\nGolf,2025-01,20", forecasts)
    assert pairs(cars) == [(10, 12), (20, 11)]


def test_two_columns_of_yes_and_no_are_no_key():
    analysis = analyse("Item,Promo,Actual\nX,Yes,10\nY,No,20", "Item,Seen,Plan\nX,No,11\nY,Yes,22")
    assert pairs(analysis) == [(10, 11), (20, 22)]


def test_an_actual_missing_from_the_chosen_version_is_unmatched():
    plans = "Item,Version,Value\nX,v1,1\nX,v2,11\nY,v1,2"
    choices = {"where": (Filter("Version", ("v2",)),), "unmatched": "zero"}
    assert pairs(analyse("Item,Actual\nX,10\nY,20", plans, **choices)) == [(10, 11), (20, 0)]


def test_items_as_columns_match_items_as_rows():
    wide = "Date,North,South,Total\n2025-01,10,20,30\n2025-02,30,40,70"
    long = (
        "Date,Region,Value\n2025-01,south,16\n2025-01,North,12\n2025-02,North,30\n2025-02,South,44"
    )
    assert pairs(analyse(wide, long)) == [(10, 12), (20, 16), (30, 30), (40, 44)]
    assert pairs(analyse(long, wide)) == [(12, 10), (16, 20), (30, 30), (44, 40)]


def test_an_items_average_price_does_not_depend_on_how_often_a_month_was_forecast():
    actuals = "Item,Month,Price,Actual\nX,2025-01,2,10\nX,2025-02,4,10\nY,2025-03,1,10"
    forecasts = """
        Item,Month,Lag,Plan
        X,2025-01,1,10
        X,2025-02,1,10
        X,2025-02,2,10
        X,2025-02,3,10
        X,2025-03,1,5
        Y,2025-03,1,10"""
    analysis = analyse(actuals, forecasts, unmatched="zero", weight="Price", lag=1)
    assert pairs(analysis)[0] == (0, 5 * 3)


@pytest.mark.parametrize("last_row", ["", "\nTotal,,486"])
def test_a_month_number_beside_the_date_does_not_pool_two_years(last_row):
    rows = (
        f"{year}-{month:02}-{day:02},{month},{10 * month + year - 2024}"
        for year in (2024, 2025)
        for month in (1, 2, 3)
        for day in (3, 17)
    )
    actuals = "Date,Month,Actual\n" + "\n".join(rows) + last_row
    assert question(actuals, "Month,Plan\n1,21\n2,41\n3,61").field == "first_year"
