"""A method's workings, and a table's other measures, are not taken for its actual or forecast."""

import numpy as np
import pytest

from tests.guess.files import answered, calculated, chosen, columns_file, opened, scored, text_file

SOLD = np.array([90, 110, 95, 105, 80, 120, 131, 99, 87, 142, 128, 104, 93, 117])
NEAR = np.array([94, 104, 97, 97, 85, 115, 124, 103, 96, 133, 121, 110, 90, 119])
FAR = np.array([80, 131, 110, 92, 99, 101, 150, 84, 70, 119, 140, 90, 111, 100])
DAYS = [f"2025-01-{day:02}" for day in range(1, 15)]


def holt():
    levels, trends, forecasts = [90.0], [0.0], [None]
    for actual in SOLD[1:]:
        forecasts.append(levels[-1] + trends[-1])
        levels.append(0.6 * actual + 0.4 * forecasts[-1])
        trends.append(0.2 * (levels[-1] - levels[-2]) + 0.8 * trends[-1])
    return levels, trends, forecasts


def test_a_level_called_at_is_not_the_actual():
    levels, trends, forecasts = holt()
    file = columns_file(Jumlah=SOLD, at=levels, bt=trends, Peramalan=forecasts)
    assert chosen(opened(file)) == ("Jumlah", ["Peramalan"])


def test_a_column_among_the_workings_is_no_unknown_method():
    file = columns_file(Demand=SOLD, ARIMA=FAR, LSTM=FAR + 9, tt=SOLD / 50, atw=NEAR + 0.5)
    assert chosen(opened(file)) == ("Demand", ["LSTM", "ARIMA"])


def test_a_forecast_less_its_trend_is_no_error():
    trend = np.linspace(100, 112, 14)
    file = columns_file(trend=trend, additive_terms=FAR - trend, yhat=FAR, y=SOLD)
    assert chosen(opened(file)) == ("y", ["yhat"])


def test_a_centred_average_is_no_forecast():
    centred = [None, *np.convolve(SOLD, np.ones(3) / 3, "valid"), None]
    file = columns_file(Sales=SOLD, MA3=centred, Reseasonalized=FAR)
    assert chosen(opened(file)) == ("Sales", ["Reseasonalized"])


def test_the_top_line_leads_although_a_profit_is_in_proportion_to_it():
    columns = {"Actual_Revenue": SOLD * 10, "Budget_Revenue": NEAR * 10}
    outcome = opened(columns_file(**columns, Actual_EBITDA=SOLD * 7, Budget_EBITDA=NEAR * 7))
    assert chosen(outcome) == ("Actual Revenue", ["Budget Revenue"])
    assert not outcome.roles.on_offer


def test_a_level_comes_before_its_change():
    changes = {"actual_return": SOLD / 100 - 1, "predicted_return": NEAR / 100 - 1}
    file = columns_file(**changes, actual_price=SOLD, predicted_price=NEAR)
    assert chosen(opened(file)) == ("actual price", ["predicted price"])


def test_one_column_worked_out_from_another_is_not_enough():
    rows = [[sold, (f"=A{at}*1.02", sold * 1.02)] for at, sold in enumerate(SOLD.tolist(), start=2)]
    assert opened(calculated({"S": [["Weight", "Packed"], *rows]})).problem.field == "actual"


def test_a_setting_above_the_headings_is_no_part_of_them():
    rows = [["Smoothing parameter", "", 0.61991, "", "a"], ["t", "Demand", "Forecast"]]
    rows += [[at, *pair, "", at / 10] for at, pair in enumerate(zip(SOLD, NEAR, strict=True), 1)]
    assert chosen(opened(text_file(rows))) == ("Demand", ["Forecast"])


@pytest.mark.parametrize(
    ("actual", "forecast"),
    [("Data Asli", "Hasil Fuzzy"), ("FY23A", "FY23B"), ("Qobs", "Qsim"), ("ค่าจริง", "ค่าพยากรณ์")],
)
def test_more_ways_to_name_the_two(actual, forecast):
    file = columns_file(**{forecast: NEAR, actual: SOLD, "Visits": FAR * 90})
    assert chosen(opened(file)) == (actual, [forecast])


def test_a_model_that_ran_for_only_the_last_days_is_a_rival():
    rows = [[day, "v1", *pair] for day, *pair in zip(DAYS, SOLD, NEAR, strict=True)]
    rows += [[day, "v2", *pair] for day, *pair in zip(DAYS, SOLD, FAR, strict=True)][-4:]
    outcome = opened(text_file([["Day", "Model", "Actual", "Forecast"], *rows]))
    assert scored(outcome) == list(zip(SOLD, NEAR, strict=True))


def test_models_whose_rows_cannot_be_matched_are_asked_about():
    models = ["Ridge"] * 14 + ["Lasso"] * 14
    file = columns_file(Model=models, Actual=[*SOLD, *SOLD], Predicted=[*NEAR, *FAR])
    question = opened(file)
    place = [each.label for each in question.problem.answers].index("Only Ridge")
    assert scored(answered(file, question, place)) == list(zip(SOLD, NEAR, strict=True))
    assert len(scored(answered(file, question, -1))) == 28


def test_each_model_may_repeat_the_actuals():
    file = columns_file(ARIMA_actual=SOLD, ARIMA_pred=FAR, LSTM_actual=SOLD, LSTM_pred=NEAR)
    assert chosen(opened(file))[1] == ["LSTM pred", "ARIMA pred"]


def test_figures_in_a_second_currency_are_not_scored_twice():
    local = {"Actual_local": SOLD * 7, "Budget_local": NEAR * 7}
    file = columns_file(**local, Actual_USD=SOLD, Budget_USD=NEAR)
    assert scored(opened(file)) == list(zip(SOLD, NEAR, strict=True))


def test_an_item_s_demand_goes_with_its_forecast():
    file = columns_file(Figs_demand=SOLD, Figs_forecast=NEAR, Rye_demand=FAR, Rye_forecast=NEAR + 1)
    assert sorted(actual for actual, _ in scored(opened(file))) == sorted([*SOLD, *FAR])


def test_steps_beside_a_measured_forecast_are_no_forecasts():
    steps = {"Y-S": SOLD * 1.01, "T": FAR + 0.5, "T+S": NEAR + 0.5, "E": SOLD - NEAR - 0.5}
    assert chosen(opened(columns_file(Y=SOLD, **steps))) == ("Y", ["T+S"])


def test_the_weather_is_not_pooled_with_the_demand():
    weather = {"Temperature": FAR / 9, "Forecast_temperature": NEAR / 9}
    file = columns_file(**weather, Demand=SOLD, Forecast_demand=NEAR)
    assert chosen(opened(file)) == ("Demand", ["Forecast demand"])


@pytest.mark.parametrize(
    "columns",
    [
        {"Start": range(0, 70, 5), "End": range(5, 75, 5)},
        {"Sales": SOLD, "Stock": [None, *SOLD[:-1]]},
        {"Y": SOLD, "X2": FAR * 1.8},
        {"Test": SOLD, "Target": SOLD},
    ],
)
def test_a_table_without_a_forecast_is_not_scored(columns):
    assert opened(columns_file(**columns)).problem is not None


def test_forecasts_of_changes_may_be_far_smaller_than_they_are():
    changes = (SOLD - 104.5) / 100
    file = columns_file(Actual=changes, ARIMA=(FAR - 104.5) / 2000, LSTM=(NEAR - 104.5) / 200)
    assert chosen(opened(file)) == ("Actual", ["LSTM", "ARIMA"])


def test_years_among_the_headings():
    file = columns_file(Day=DAYS, **{"2025": SOLD, "2024": FAR, "Change": SOLD - FAR, "Plan": NEAR})
    assert opened(file).sheet.reading.heading_rows.value == (1,)


def test_a_forecast_of_zero_is_real_while_the_actuals_are_zero_too():
    file = columns_file(Day=DAYS, Actual=[0, 0, 0, 1, *SOLD[4:]], Forecast=[0] * 4 + [*NEAR[4:]])
    assert len(scored(opened(file))) == 14


def test_an_actual_may_be_a_balance_that_is_carried_forward():
    done, left, ideal = [0, 4, 15, 9, 12], [50, 46, 31, 22, 10], [50, 40, 30, 20, 11]
    rows = [["Day", "Ideal (h)", "Done (h)", "Real (h)"], [1, 50, 0, 50]]
    rows += [
        [at + 1, ideal[at], done[at], (f"=D{at + 1}-C{at + 2}", left[at])] for at in range(1, 5)
    ]
    assert chosen(opened(calculated({"Burndown": rows}))) == ("Real (h)", ["Ideal (h)"])


def test_the_terms_of_a_weighted_sum_are_no_rival_forecast():
    sold, near = SOLD.tolist(), NEAR.tolist()
    terms = [[at, each, (f"=B{at + 1}*0.2", each * 0.2)] for at, each in enumerate(sold, 1)]
    averages = [[at, each, near[at - 1] if at > 3 else ""] for at, each in enumerate(sold, 1)]
    headings = ["Month", "Demand", "Forecast"]
    file = calculated({"Average": [headings, *averages], "Weights": [headings, *terms]})
    assert opened(file).rows.forecasts[0].point.tolist() == near[3:]


def test_the_probability_output_of_a_regression_is_neither_a_forecast_nor_quantiles():
    percentiles = ((np.arange(len(SOLD)) + 0.5) / len(SOLD) * 100).round(4)
    sold, near = SOLD + 9 * np.arange(len(SOLD)), NEAR + 9 * np.arange(len(SOLD))
    file = columns_file(Actual=sold, Predicted_Y=near, Percentile=percentiles, Units=np.sort(sold))
    outcome = opened(file)
    assert chosen(outcome) == ("Actual", ["Predicted Y"])
    assert scored(outcome) == list(zip(sold, near, strict=True))


def test_one_exact_hit_that_is_listed_three_times_is_not_still_to_come():
    actual, forecast = [*SOLD[:-1], 117, 117, 117], [*NEAR[:-1], 117, 117, 117]
    file = columns_file(Day=[*DAYS, DAYS[-1], DAYS[-1]], Actual=actual, Forecast=forecast)
    assert scored(opened(file)) == list(zip(actual, forecast, strict=True))


def test_the_reading_at_the_time_of_a_prediction_does_not_lead():
    power = np.cumsum(np.random.default_rng(3).normal(0, 9, 46)).round(1) + 500
    now, later = power[:-6], power[6:]
    ridge, forest = (later + np.tile(miss, 10) for miss in ([70, -90, 55, 80], [-50, 60, 45, -70]))
    file = columns_file(Power=now, ridge_prediction=ridge, forest_prediction=forest, actual=later)
    assert chosen(opened(file)) == ("actual", ["forest prediction", "ridge prediction"])
