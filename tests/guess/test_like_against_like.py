"""What the file states is converted, stand-ins are left out, and the rest is asked about."""

import pytest

from tests.guess.files import answered, columns_file, opened, scored, workbook

ACTUAL, FORECAST = [100, 200, 150, 180], [110, 190, 160, 170]
PAIRS = list(zip(ACTUAL, FORECAST, strict=True))


def monthly(actual, forecast, names=("Actual", "Forecast"), **others):
    months = [f"{2024 + at // 12}-{at % 12 + 1:02}" for at in range(len(actual))]
    return columns_file(Month=months, **others, **dict(zip(names, (actual, forecast), strict=True)))


def reasons(outcome):
    return {reason.words: rows for reason, rows in outcome.rows.left_out().items()}


def test_months_still_to_come_are_left_out_and_can_be_put_back():
    file = monthly([*ACTUAL, 0, 0], [*FORECAST, 150, 150])
    assert (scored(opened(file)), reasons(opened(file))) == (PAIRS, {"still to come": 2})
    assert len(scored(opened(file, placeholder_zeros="keep"))) == 6


def test_a_zero_that_may_be_real_is_asked_about():
    file = monthly([*ACTUAL, 0], [*FORECAST, 150])
    assert scored(answered(file, opened(file))) == PAIRS
    assert scored(answered(file, opened(file), 1))[-1] == (0, 150)


@pytest.mark.parametrize(
    ("actual", "forecast"),
    [([3, 0, 0, 2, 0, 0], [1, 1, 1, 1, 1, 1]), ([100, 200, 150, 0, 0], [110, 190, 160, 4, 1])],
    ids=["as often before", "as was expected"],
)
def test_zeros_that_are_likely_enough_are_scored(actual, forecast):
    assert len(scored(opened(monthly(actual, forecast)))) == len(actual)


def test_a_forecast_that_starts_with_zero_has_none_yet():
    assert scored(opened(monthly([120, *ACTUAL], [0, *FORECAST]))) == PAIRS


def test_actuals_that_were_filled_in_from_the_forecast_are_still_to_come():
    file = monthly([*ACTUAL, 176.5], [*FORECAST, 176.5])
    assert scored(opened(file)) == PAIRS
    assert len(scored(opened(file, skip_closed=False))) == 5


def test_closed_periods_are_left_out_but_a_starting_value_stays():
    file = monthly([90, 95, 99, *ACTUAL], [90, 95, 99, *FORECAST])
    assert (scored(opened(file)), reasons(opened(file))) == (PAIRS, {"closed period": 3})
    assert len(scored(opened(file, skip_closed=False))) == 7
    assert len(scored(opened(monthly([90, *ACTUAL], [90, *FORECAST])))) == 5


def test_a_reforecast_does_not_lead_on_its_copies():
    first = [90, 95, 99]
    plan = [70, 75, 79, *FORECAST]
    file = monthly(
        [*first, *ACTUAL], [*first, 120, 180, 170, 160], ("Actual", "Outlook"), Plan=plan
    )
    assert opened(file).rows.names == ["Plan", "Outlook"]


@pytest.mark.parametrize("names", [("Actual (Wh)", "Forecast (kWh)"), ("Actual", "Budget ('000)")])
def test_stated_units_are_converted(names):
    outcome = opened(monthly([1000 * each for each in ACTUAL], FORECAST, names))
    assert scored(outcome)[0] == (100_000, 110_000)


@pytest.mark.parametrize("factor", [100, 1000])
def test_a_factor_that_nothing_states_is_asked_about(factor):
    file = monthly([factor * each for each in ACTUAL], FORECAST)
    assert scored(answered(file, opened(file)))[0] == (factor * 100, factor * 110)
    assert scored(answered(file, opened(file), 1))[0] == (factor * 100, 110)


def test_opposite_signs_are_asked_about():
    file = monthly([-each for each in ACTUAL], FORECAST)
    assert scored(answered(file, opened(file))) == PAIRS
    some = monthly([*ACTUAL, -100, -200, -150], [*FORECAST, 105, 195, 155])
    assert scored(answered(some, opened(some)))[-2:] == [(200, 195), (150, 155)]


def test_a_stand_in_for_a_missing_figure():
    assert scored(opened(monthly([*ACTUAL, -9999], [*FORECAST, 150]))) == PAIRS
    assert len(scored(opened(monthly([*ACTUAL, -9999], [*FORECAST, 150]), missing=()))) == 5
    file = monthly([*ACTUAL, 9999], [*FORECAST, 150])
    assert scored(answered(file, opened(file))) == PAIRS
    assert len(scored(opened(monthly([*ACTUAL, 99], [*FORECAST, 150])))) == 5


def test_currencies_are_not_added_up_unasked():
    file = monthly(ACTUAL, FORECAST, Currency=["EUR", "EUR", "EUR", "JPY"])
    assert scored(answered(file, opened(file))) == PAIRS[:3]
    assert scored(opened(file, same_units=True)) == PAIRS
    assert opened(monthly(["$100", "€200"], [110, 190])).problem.field == "same_units"
    assert opened(monthly(["$100", "$200"], ["€110", "€190"])).problem.field == "times"


@pytest.mark.parametrize(
    "status",
    [
        {"Status": ["Done", "Not started", "Done", "Done", "Done"]},
        {"Actual_start": ["2025-01-06", "", "2025-01-20", "2025-02-03", "2025-02-17"]},
    ],
)
def test_another_column_may_show_that_a_zero_is_still_to_come(status):
    tasks = ["Dig", "Roof", "Pour", "Frame", "Wire"]
    figures = {"Actual": [100, 0, *ACTUAL[1:]], "Plan": [110, 70, *FORECAST[1:]]}
    file = columns_file(Task=tasks, **status, **figures)
    assert (scored(opened(file)), reasons(opened(file))) == (PAIRS, {"still to come": 1})
    assert len(scored(opened(file, placeholder_zeros="keep"))) == 5


def test_a_forecast_that_ends_in_zeros_is_asked_about():
    file = monthly([*ACTUAL, 140, 160], [*FORECAST, 0, 0])
    assert scored(answered(file, opened(file))) == PAIRS
    assert scored(answered(file, opened(file), 1))[-1] == (160, 0)


def test_the_actuals_of_several_sellers_are_added_up_where_the_budget_is_of_their_sum():
    sales = [
        [store, name, 100 + 9 * at + 5 * place]
        for place, store in enumerate("XYZ")
        for at, name in enumerate(("Ann", "Bob", "Cy"))
    ]
    sheets = {
        "Actuals": [["Store", "Seller", "Actual"], *sales],
        "Budget": [["Store", "Budget"], ["X", 320], ["Y", 350], ["Z", 340]],
    }
    assert scored(opened(workbook(sheets))) == [(327, 320), (342, 350), (357, 340)]


@pytest.mark.parametrize(
    ("heading", "sizes", "are_apart"),
    [
        ("Metric", {"Revenue": 100, "Headcount": 1}, True),
        ("Indicator", {"Pressure": 10, "Humidity": 1}, True),
        ("metric_id", {1: 100, 2: 1}, True),
        ("Metric", {"Revenue": 100, "Interest cost": 1}, False),
        ("Category", {"Seat miles": 10**7, "Load": 1}, True),
        ("Category", {"Aircraft": 10**4, "Stamps": 1}, False),
        ("Product", {"Cars": 100, "Bikes": 1}, False),
    ],
)
def test_measures_that_a_column_lists_are_not_added_up(heading, sizes, are_apart):
    rows = [(name, at) for name in sizes for at in range(4)]
    file = columns_file(
        Month=[f"2025-0{at + 1}" for _, at in rows],
        **{heading: [name for name, _ in rows]},
        Actual=[ACTUAL[at] * sizes[name] for name, at in rows],
        Forecast=[FORECAST[at] * sizes[name] for name, at in rows],
    )
    outcome = opened(file)
    assert len(scored(outcome)) == 8
    assert outcome.analysis.unlike_units == are_apart
    assert not opened(file, same_units=True).analysis.unlike_units


def test_one_zero_after_many_large_amounts_is_still_to_come():
    outcome = opened(monthly([*ACTUAL * 2, 0], [*FORECAST * 2, 150]))
    assert (scored(outcome), reasons(outcome)) == (PAIRS * 2, {"still to come": 1})


def test_tasks_are_no_periods_whatever_their_heading():
    tasks = [f"Write the {each} in full" for each in ("plan", "tests", "code", "manual", "review")]
    file = columns_file(Time=tasks, Actual=[*ACTUAL, 0], Forecast=[*FORECAST, 150])
    assert scored(opened(file)) == [*PAIRS, (0, 150)]


@pytest.mark.parametrize(("last_day", "rows"), [([0] * 8, 22), ([0, 0, 0, 9, 8, 7, 0, 0], 32)])
def test_zeros_at_noon_are_still_to_come_and_those_of_the_night_are_not(last_day, rows):
    planned, made = [0, 0, 0, 400, 900, 500, 0, 0], [0, 0, 0, 380, 950, 470, 0, 0]
    actuals = made * 3 + last_day
    times = [f"2025-06-0{day} {hour:02}:00" for day in range(1, 5) for hour in range(0, 24, 3)]
    outcome = opened(columns_file(Time=times, Forecast=planned * 4, Actual=actuals))
    assert len(scored(outcome)) == rows
