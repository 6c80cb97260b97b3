"""The actual and its forecasts are found by formulas, arithmetic and shape, as well as by words."""

import pytest

from tests.guess.files import answered, calculated, chosen, columns_file, opened, scored, text_file

HIRED = [90, 110, 95, 105, 80, 120, 131, 99, 87, 142]
NEAR = [94, 104, 97, 97, 85, 115, 124, 103, 96, 133]  # misses by 5.7 on average
FAR = [80, 131, 110, 92, 99, 101, 150, 84, 70, 119]  # by 18
MISSES = [actual - forecast for actual, forecast in zip(HIRED, NEAR, strict=True)]
MEANS = [None] * 3 + [sum(HIRED[at - 3 : at]) / 3 for at in range(3, 10)]


def times(values, factor):
    return [each and each * factor for each in values]


@pytest.mark.parametrize(
    ("actual", "forecast"),
    [
        ("Gerçekleşen", "Tahmin"),
        ("Data Aktual", "Hasil Peramalan"),
        ("Realisasi", "Anggaran"),
        ("Nhu cầu thực tế", "Dự báo"),
        ("实际销量", "预测销量"),
        ("売上実績", "売上予算"),
        ("Фактическое значение", "Прогнозное значение"),
        ("Выпуск", "Выравненные значения"),
        ("Ventas", "Valor ajustado"),
        ("Y", "Y'"),
        ("Customer", "Forcast"),
        ("Month Actual", "Month Budget"),
        ("Load", "Day-ahead"),
    ],
)
def test_words_of_many_languages_and_habits(actual, forecast):
    file = columns_file(**{forecast: NEAR, actual: HIRED})
    assert chosen(opened(file)) == (actual, [forecast])


def test_an_error_column_proves_the_pair():
    percents = [abs(miss) / actual for miss, actual in zip(MISSES, HIRED, strict=True)]
    outcome = opened(columns_file(Boats=FAR, Guess=NEAR, Kayaks=HIRED, e=MISSES, p=percents))
    assert chosen(outcome)[0] == "Kayaks" and outcome.rows.names[0] == "Guess"
    assert outcome.roles.decisions["actual"].why == "“e” is the difference between it and “Guess”."


def test_an_error_column_outweighs_a_heading():
    file = columns_file(Copper=HIRED, Forecast=NEAR, Error=MISSES, Actual_list=times(HIRED, 1.1))
    assert chosen(opened(file)) == ("Copper", ["Forecast"])


def test_a_profit_is_no_error():
    costs = times(NEAR, 0.8)
    profits = [sales - cost for sales, cost in zip(HIRED, costs, strict=True)]
    assert opened(columns_file(Sales=HIRED, Costs=costs, Profit=profits)).problem.field == "actual"


def test_a_moving_average_is_known_by_its_figures():
    assert chosen(opened(columns_file(Other=MEANS, Kayaks=HIRED))) == ("Kayaks", ["Other"])


def test_formulas_tell_the_forecast_from_its_level_and_trend():
    rows, level, trend = [["t", "D", "at", "bt", "Holt"], [0, "", 100, 2]], 100, 2
    for row, demand in enumerate(HIRED, start=3):
        forecast, earlier = level + trend, level
        level = 0.3 * demand + 0.7 * forecast
        trend = 0.2 * (level - earlier) + 0.8 * trend
        steps = [
            (f"=0.3*B{row}+0.7*E{row}", level),
            (f"=0.2*(C{row}-C{row - 1})+0.8*D{row - 1}", trend),
            (f"=C{row - 1}+D{row - 1}", forecast),
        ]
        rows.append([row - 2, demand, *steps])
    outcome = opened(calculated({"S": rows}))
    assert chosen(outcome) == ("D", ["Holt"])
    assert "worked out from earlier rows" in outcome.roles.decisions["forecasts"].why


def test_flags_and_prices_are_not_what_was_forecast():
    flags = [0, 1] * 5
    file = columns_file(Close=HIRED, Predicted=NEAR, True_label=flags, Predicted_label=flags[::-1])
    assert chosen(opened(file)) == ("Close", ["Predicted"])
    priced = {"Revenue_actual": times(HIRED, 7), "Revenue_forecast": times(NEAR, 7)}
    assert chosen(opened(columns_file(**priced, Actual=HIRED, Forecast=NEAR)))[0] == "Actual"


@pytest.mark.parametrize(
    "others",
    [
        {"YTD_actual": times(HIRED, 6), "YTD_budget": times(NEAR, 6)},
        {"Annual_budget": times(NEAR, 12)},
        {"Actual_last_year": FAR},
        {"Emissions": times(NEAR, 0.9)},
        {"Budget_lower": times(NEAR, 0.9), "High_budget": times(NEAR, 1.1), "P90": FAR},
        {"Trend": FAR, "Deseasonalised": times(HIRED, 1.01)},
    ],
    ids=lambda others: next(iter(others)),
)
def test_what_is_no_forecast_of_the_actual_is_not_taken(others):
    assert chosen(opened(columns_file(**others, Budget=NEAR, Actual=HIRED))) == (
        "Actual",
        ["Budget"],
    )


@pytest.mark.parametrize(
    ("forecasts", "order"),
    [
        ({"ARIMA": FAR, "ETS": NEAR}, ["ETS", "ARIMA"]),
        ({"Naive": NEAR, "ETS": FAR}, ["ETS", "Naive"]),
        ({"ARIMA": NEAR, "Forecast": FAR}, ["Forecast", "ARIMA"]),
        ({"Forecast": NEAR, "Final_forecast": FAR}, ["Final forecast", "Forecast"]),
        ({"ARIMA": FAR, "ETS": times(FAR, 1.1), "Zeta": NEAR}, ["Zeta", "ARIMA", "ETS"]),
        (
            {"Persistence": FAR, "Error_corrected_model": NEAR},
            ["Error corrected model", "Persistence"],
        ),
    ],
)
def test_every_forecast_is_taken_with_the_lead_first(forecasts, order):
    outcome = opened(columns_file(Actual=HIRED, **forecasts))
    assert chosen(outcome) == ("Actual", order)
    assert not outcome.roles.decisions["forecasts"].by_user


def test_a_forecast_that_would_cost_rows_is_offered_instead():
    file = columns_file(Demand=HIRED, MA3=MEANS, SES=FAR)
    outcome = opened(file)
    assert (outcome.rows.names, len(outcome.rows)) == (["SES"], 10)
    (offer,) = outcome.roles.notices
    both = opened(file, forecasts=offer.action.changes[0].value)
    assert (both.rows.names, len(both.rows)) == (["SES", "MA3"], 7)


def test_the_top_line_is_scored_and_the_other_measures_are_named():
    costs = {"COGS": times(FAR, 0.4), "Budget_COGS": times(NEAR, 0.41)}
    file = columns_file(**costs, Sales=HIRED, Budget_sales=NEAR)
    outcome = opened(file)
    assert chosen(outcome) == ("Sales", ["Budget sales"])
    assert "“COGS”" in outcome.roles.notices[0].text
    assert chosen(opened(file, actual="COGS")) == ("COGS", ["Budget COGS"])
    assert len(opened(file, layout="pairs").rows) == 20
    assert len(opened(file, actual="Actual", forecasts=("Budget",)).rows) == 20  # as once saved


def test_a_pair_for_each_region_is_in_one_unit():
    file = columns_file(North_plan=NEAR, North_actual=HIRED, South_plan=FAR, South_actual=NEAR)
    analysis = opened(file).analysis
    assert (len(analysis.rows), analysis.unlike_units) == (20, False)


def test_a_transformed_pair_is_no_second_measure():
    scaled = {"真实值_差分": times(FAR, 0.5), "预测值_差分": times(NEAR, 0.5)}
    file = columns_file(**scaled, 真实值=HIRED, 预测值=NEAR)
    assert chosen(opened(file)) == ("真实值", ["预测值"])


@pytest.mark.parametrize("heading", ["Model", "Recipe"])
def test_every_label_of_a_column_of_models_is_a_forecast(heading):
    rows = [
        [week, name, *pair]
        for name, forecast in (("With target", FAR), ("With oil", NEAR))
        for week, pair in enumerate(zip(HIRED, forecast, strict=True), 1)
    ]
    file = text_file([["Week", heading, "Actual", "Prediction"], *rows])
    assert chosen(opened(file)) == ("Actual", ["With oil", "With target"])


def test_years_are_known_under_any_heading():
    rows = [
        [kind, 2023 + at // 2, ["Ene", "Feb"][at % 2], figures[at]]
        for kind, figures in (("Venta", HIRED), ("Forecast", NEAR))
        for at in range(6)
    ]
    outcome = opened(text_file([["Scenario", "Mwaka", "Mes", "Und"], *rows]))
    assert scored(outcome) == list(zip(HIRED[:6], NEAR, strict=False))


def test_a_regression_gives_back_its_actuals():
    file = columns_file(Observation=range(1, 11), Predicted_sales=NEAR, Residuals=MISSES)
    assert scored(opened(file)) == list(zip(HIRED, NEAR, strict=True))


def test_two_bare_lists_take_one_answer():
    file = text_file(zip(HIRED, NEAR, strict=True))
    assert scored(answered(file, opened(file)))[0] == (90, 94)


def test_a_year_and_codes_are_not_offered_as_the_actual():
    file = columns_file(Year=range(2015, 2025), Plant=[7] * 10, Mass=HIRED, Rate=times(FAR, 1e-4))
    labels = [each.label for each in opened(file).problem.answers]
    assert not any("Year" in each or "Plant" in each for each in labels)


def test_a_launch_date_is_not_the_date():
    rows = [
        [item, f"2020-0{item}-15", f"2025-0{month}", 10 * item + month, 9]
        for item in range(1, 6)
        for month in (1, 2)
    ]
    file = text_file(
        [["Name", "Launch date", "Month", "Actual", "Plan"], *([f"I{r[0]}", *r[1:]] for r in rows)]
    )
    assert opened(file).roles.time.name == "Month"


def test_accounts_are_no_series_unless_the_user_says_so():
    file = columns_file(Account=["Rent", "Pay", "Fuel"], Budget=NEAR[:3], Actual=HIRED[:3])
    assert "not periods" in opened(file).analysis.series.problem
    assert opened(file, time="").analysis.series.problem is None
    assert opened(columns_file(Budget=NEAR, Actual=HIRED)).analysis.series.problem is None


def test_hours_and_minutes_are_scored_as_hours():
    outcome = opened("Task,Planned,Actual\nDig,1:30,2:00\nPour,26:00,25:15")
    assert (scored(outcome), outcome.analysis.unit) == ([(2, 1.5), (25.25, 26)], "h")


def test_the_rows_of_quantiles_are_not_pooled():
    file = "Week,quantile,Predicted,Observed\n1,0.1,5,9\n1,0.5,8,9\n1,0.9,14,9"
    assert scored(opened(file)) == [(9, 8)]


def test_the_plainest_of_several_like_headings_is_the_actual():
    closer = [each + 1 for each in NEAR]
    file = columns_file(
        load=HIRED,
        live_load=NEAR,
        baseline_load=FAR,
        fold=[1] * 10,
        wind=MISSES[::-1],
        full_load=closer,
    )
    actual, forecasts = chosen(opened(file))
    assert (actual, set(forecasts)) == ("load", {"live load", "baseline load", "full load"})


def test_a_measure_that_comes_near_zero_is_not_pooled_with_another_by_percentage():
    sun, expected = [0.2, 0.4, 60, 150, 90, 0.5], [9, 8, 70, 130, 95, 7]
    file = columns_file(
        Actual_demand=HIRED[:6], Predicted_demand=NEAR[:6], Actual_sun=sun, Predicted_sun=expected
    )
    assert chosen(opened(file)) == ("Actual demand", ["Predicted demand"])


def test_a_change_on_last_year_is_no_forecast_s_error():
    outcome = opened(columns_file(Actual=HIRED, Prior_year=NEAR, Variance=MISSES))
    assert outcome.problem.answers


def test_items_side_by_side_may_each_have_several_methods():
    columns = {}
    for factor, item in enumerate(("Tea", "Jam", "Rye"), start=1):
        for name, values in (("Actual", HIRED), ("ARIMA", FAR), ("ETS", NEAR)):
            columns[f"{name} {item}"] = values[factor:] + values[:factor]
    outcome = opened(columns_file(**columns))
    assert (outcome.rows.names, len(outcome.rows)) == (["ETS", "ARIMA"], 30)


def test_a_count_and_a_temperature_are_not_added_up_whatever_they_are_called():
    cold = [each / 10 - 10.05 for each in HIRED]
    file = columns_file(
        Palot=times(HIRED, 1),
        Palot_forecast=NEAR,
        Sää=cold,
        Sää_forecast=[each + 0.5 for each in cold],
    )
    assert scored(opened(file)) == list(zip(HIRED, NEAR, strict=True))


def test_a_model_with_dummy_variables_is_no_naive_one():
    file = columns_file(y_true=HIRED, y_pred_mlp=FAR, y_pred_month_dummy=NEAR)
    assert chosen(opened(file))[1][0] == "y pred month dummy"


def test_the_id_of_an_actual_is_no_figure():
    table = opened(columns_file(actual_id=FAR, actual=HIRED, budget=NEAR)).sheet.table
    assert not table["actual id"].is_quantity


def test_numbered_techniques_are_forecasts():
    file = columns_file(valor=HIRED, tecnica1=FAR, tecnica2=NEAR)
    assert chosen(opened(file)) == ("valor", ["tecnica2", "tecnica1"])


def test_a_budget_that_was_used_is_an_actual():
    file = columns_file(Budget_allocated=NEAR, Budget_used=HIRED)
    assert chosen(opened(file)) == ("Budget used", ["Budget allocated"])


def test_a_direction_is_not_scored_in_place_of_its_return():
    signs = [1 if each > 0 else -1 for each in MISSES]
    file = columns_file(
        actual_direction=signs,
        predicted_direction=signs[::-1],
        actual_log_return=times(MISSES, 0.01),
        predicted_log_return=[0] * 10,
    )
    assert chosen(opened(file))[0] == "actual log return"


def test_items_with_the_same_actuals_are_no_rival_models():
    file = columns_file(
        SKU=["D1"] * 10 + ["D2"] * 10,
        Week=[*range(1, 11)] * 2,
        Actual=HIRED * 2,
        Forecast=NEAR + FAR,
    )
    assert len(scored(opened(file))) == 20


def test_the_next_value_is_what_a_model_predicted():
    file = columns_file(Close=[100, *HIRED[:-1]], Next_close=HIRED, Predicted_close=NEAR)
    assert chosen(opened(file)) == ("Next close", ["Predicted close"])


@pytest.mark.parametrize("forecast", ["y~", "ŷ", "Ŷt"])
def test_a_fitted_y_is_a_forecast_under_any_mark(forecast):
    assert chosen(opened(columns_file(**{forecast: NEAR, "Output": HIRED}))) == (
        "Output",
        [forecast],
    )


def test_a_smoothing_constant_of_a_half_is_no_median():
    file = columns_file(
        **{
            "Demand": HIRED,
            "0.1": NEAR,
            "Error": MISSES,
            "0.5": FAR,
            "Error ": [a - f for a, f in zip(HIRED, FAR, strict=True)],
        }
    )
    assert chosen(opened(file)) == ("Demand", ["0.1", "0.5"])


def test_a_predicted_change_is_a_forecast_of_the_actual_one():
    file = columns_file(predicted_delta=MISSES[::-1], actual_delta=MISSES, days=FAR)
    assert chosen(opened(file)) == ("actual delta", ["predicted delta"])


def test_the_column_that_is_not_in_the_list_of_models_is_the_actual():
    models = {
        f"jósolt {name}": [each + at for each in FAR]
        for at, name in enumerate(("ARIMA", "ETS", "LSTM", "Zeta"))
    }
    assert chosen(opened(columns_file(Nézők=HIRED, **models)))[0] == "Nézők"


def test_copies_that_differ_in_their_last_binary_digit_are_closed_periods():
    copies = [HIRED[0], HIRED[1] + 2e-14, *HIRED[2:4]]
    file = columns_file(Week=range(1, 11), Actual=HIRED, Forecast=[*copies, *NEAR[4:]])
    assert scored(opened(file)) == list(zip(HIRED[4:], NEAR[4:], strict=True))


def test_what_is_simply_called_ytd_is_the_actual_of_a_budget():
    accounts = [f"Fund {letter}" for letter in "ABCDEFGHIJ"]
    last, month = times(FAR, 0.7), times(FAR, 0.1)
    file = columns_file(
        Account=accounts, Budget=times(NEAR, 2), YTD=HIRED, Last_YTD=last, May=month
    )
    assert chosen(opened(file)) == ("YTD", ["Budget"])


def test_an_unknown_method_may_cover_a_row_more_than_those_listed_with_it():
    actual, near, far = HIRED * 3, NEAR * 3, FAR * 3
    file = columns_file(
        actual=actual,
        kqz=near,
        persistence=["", *actual[:-1]],
        ar1=["", *far[1:]],
        historical_mean=[105.9] * 30,
    )
    assert chosen(opened(file)) == ("actual", ["kqz", "historical mean"])


def test_a_theoretical_curve_is_the_forecast_and_quarter_hours_are_the_time():
    hours = [at / 4 for at in range(10)]
    outcome = opened(columns_file(**{"Time/h": hours, "Theoretical power": NEAR, "Power": HIRED}))
    assert chosen(outcome) == ("Power", ["Theoretical power"])
    assert not outcome.sheet.table["Time/h"].is_quantity


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"Ist (h)": HIRED, "Plan (h)": NEAR}, ("Ist (h)", ["Plan (h)"])),
        ({"Actual no.": HIRED, "Plan no.": NEAR}, ("Actual no.", ["Plan no."])),
        ({"Orders": HIRED, "Order forecast": NEAR}, ("Orders", ["Order forecast"])),
        ({"Actual": HIRED, "Budget": FAR, "Budget LY": NEAR}, ("Actual", ["Budget"])),
        (
            {"Actual": HIRED, "Forecast": times(FAR, 1.01), "Production": times(NEAR, 1.01)},
            ("Actual", ["Forecast"]),
        ),
        (
            {
                "Revenue north": HIRED,
                "Staff cost": FAR,
                "Budget north": FAR[::-1],
                "Budget staff cost": NEAR,
            },
            ("Revenue north", ["Budget north"]),
        ),
        (
            {"Q1 total budget": FAR, "Q1 total actual": HIRED, "Q2 total budget": NEAR},
            ("Q1 total actual", ["Q1 total budget"]),
        ),
        (
            {"Fc temp C": NEAR, "Fc dew C": FAR, "St temp C": HIRED, "St dew C": FAR[1:] + FAR[:1]},
            ("St temp C", ["Fc temp C"]),
        ),
        ({"Realistic": NEAR, "Actual": HIRED}, ("Actual", ["Realistic"])),
        ({"Actual": HIRED, "Plan": NEAR, "Predecessor": FAR}, ("Actual", ["Plan"])),
        (
            {"Total budget": times(NEAR, 1.3), "Water budget": NEAR, "Spent budget": HIRED},
            ("Spent budget", ["Total budget"]),
        ),
        (
            {
                "Price": HIRED,
                "Seasonal anchor": FAR,
                "Residual": [own - theirs for own, theirs in zip(HIRED, FAR, strict=True)],
                "Predicted price": NEAR,
                "Error": MISSES,
            },
            ("Price", ["Predicted price"]),
        ),
    ],
)
def test_words_that_only_resemble_a_role(columns, expected):
    assert chosen(opened(columns_file(**columns))) == expected


def test_a_project_plan_is_scored_on_its_durations():
    starts, lengths = [1, 1, 2, 4, 4, 5, 6, 8, 9, 11], [1, 2, 9, 1, 3, 1, 2, 1, 2, 1]
    rows = zip(starts, lengths, [*starts[1:], 12], lengths[::-1], [1, 0.8] * 5, strict=True)
    file = text_file(
        [
            ["Pick a period on the right to highlight it in the chart.", *"    ", "Key"],
            ["Task", "Plan start", "Plan duration", "Actual start", "Actual duration", "% done"],
            *([f"Task {letter}", *row] for letter, row in zip("ABCDEFGHIJ", rows, strict=True)),
        ]
    )
    assert chosen(opened(file)) == ("Actual duration", ["Plan duration"])


@pytest.mark.parametrize(
    "columns",
    [
        {"xt-2": HIRED[:-2], "xt-1": HIRED[1:-1], "xt": HIRED[2:]},
        {"Y": HIRED, "X1": NEAR, "X2": FAR},
        {"GDP forecast": NEAR, "Forecast se": FAR},
        {"BE rubber lighter": HIRED, "AR rubber lighter box of 50": NEAR},
    ],
)
def test_a_table_without_a_forecast_and_its_actual_is_not_scored(columns):
    assert opened(columns_file(**columns)).problem is not None


def test_an_empty_column_of_actuals_is_named():
    problem = opened(columns_file(Year=range(2020, 2030), Forecast=NEAR, Actual=[""] * 10)).problem
    assert "“Actual” is empty" in problem.headline


def test_of_two_actuals_the_error_column_shows_which_one_was_used():
    booked = [*HIRED[:3], HIRED[3] + 30, *HIRED[4:8], HIRED[8] + 45, HIRED[9]]
    file = columns_file(Planned=NEAR, Actual=booked, Actual_cleaned=HIRED, Deviation=MISSES)
    assert chosen(opened(file)) == ("Actual cleaned", ["Planned"])


def test_the_correction_that_a_hybrid_adds_to_its_first_model_is_no_error():
    added = [near - far for near, far in zip(NEAR, FAR, strict=True)]
    file = columns_file(Actual=HIRED, Forecast=NEAR, SARIMA=FAR, Residual=added)
    assert chosen(opened(file)) == ("Actual", ["Forecast", "SARIMA"])


def test_a_column_that_is_mostly_zero_makes_no_error_column_of_another():
    rare = [0, 0, 0, 0, 3, 0, 0, 0, 0, 0] * 3
    file = columns_file(
        Minutes=FAR * 3,
        Idle=[0] * 29 + [200],
        Changes=[1 if at % 3 else 0 for at in range(29)] + [2],
        Stops=rare,
        Targeted_output=times(NEAR * 3, 10),
        Actual_output=times(HIRED * 3, 10),
    )
    assert chosen(opened(file)) == ("Actual output", ["Targeted output"])


def test_the_actual_that_is_named_just_as_its_forecast_beats_a_variant_of_it():
    file = columns_file(Hours_estimate=FAR, Hours_actual=HIRED, Own_hours_actual=[45, *HIRED[1:]])
    assert chosen(opened(file)) == ("Hours actual", ["Hours estimate"])


def test_what_remains_of_a_sprint_is_scored_though_it_adds_up_the_tasks():
    def summed(letter, value):
        return f"=SUM({letter}2:{letter}3)", value

    rows = [
        ["Task", "Day 1", "Day 2", "Day 3", "Day 4"],
        ["Design", 9, 5, 2, 1],
        ["Build", 11, 11, 7, 2],
        ["Ideal - remaining effort", 20, 15, 10, 5],
        ["Actual - remaining effort", *map(summed, "BCDE", (20, 16, 9, 3))],
    ]
    assert scored(opened(calculated({"Sprint": rows}))) == [(20, 20), (16, 15), (9, 10), (3, 5)]


@pytest.mark.parametrize("word", ["MTLF", "forecast"])
def test_every_zone_is_scored_whatever_its_forecast_is_called(word):
    columns = {"Hour": range(1, 11)}
    for zone, more in (("North", 0), ("South", 100), ("East", 250)):
        columns |= {f"{zone} {word}": [each + more for each in NEAR]}
        columns |= {f"{zone} actual load": [each + more for each in HIRED]}
    pairs = scored(opened(columns_file(**columns)))
    assert len(pairs) == 30
    assert sum(abs(actual - forecast) for actual, forecast in pairs) == 3 * sum(map(abs, MISSES))


def test_a_forecaster_who_joined_late_does_not_push_out_the_others():
    makers = {
        name: [actual + miss for actual, miss in zip(HIRED, MISSES[at:] + MISSES[:at], strict=True)]
        for at, name in enumerate(("Oak", "Yew", "Ash"), 1)
    }
    outcome = opened(columns_file(**makers, Fir=[None] * 4 + NEAR[4:], Actual=HIRED))
    assert sorted(chosen(outcome)[1]) == ["Ash", "Oak", "Yew"]
    assert len(scored(outcome)) == 10


def test_what_is_left_to_do_is_no_forecast_of_what_was_done():
    file = columns_file(Estimated_hours=FAR, Actual_hours=HIRED, Estimated_remaining_hours=NEAR)
    assert chosen(opened(file)) == ("Actual hours", ["Estimated hours"])


def test_the_budget_of_the_same_year_is_scored_however_close_next_year_s_is():
    file = columns_file(FY24_Adopted=FAR, FY24_Actual=HIRED, FY25_Proposed_Budget=NEAR)
    assert chosen(opened(file)) == ("FY24 Actual", ["FY24 Adopted"])


def test_a_budget_of_another_year_alone_is_asked_about():
    problem = opened(columns_file(FY24_Actual=HIRED, FY25_Budget=NEAR)).problem
    assert "“FY25 Budget” is for another year than “FY24 Actual”" in problem.advice


@pytest.mark.parametrize("other", ["Capacity", "Orders", "Invoiced", "2023"])
def test_another_figure_is_not_taken_for_a_forecast_just_because_it_is_close(other):
    question = opened(columns_file(**{"North actual": HIRED, f"North {other}": NEAR})).problem
    assert question.field == "forecasts"


def test_next_year_s_sales_are_not_the_outcome_of_this_year_s_target():
    file = columns_file(Sales_target=NEAR, Sales=HIRED, Next_year_sales=FAR)
    assert chosen(opened(file)) == ("Sales", ["Sales target"])


def test_an_actual_that_fits_the_estimate_far_better_is_offered_too():
    file = columns_file(
        Estimated_cost=NEAR, Actual_cost=times(HIRED, 0.88), Total_actual_cost=HIRED
    )
    assert chosen(answered(file, opened(file), 1)) == ("Total actual cost", ["Estimated cost"])


def test_hours_of_some_kind_are_figures_and_no_date():
    outcome = opened(columns_file(Admin_hours=FAR, **{"Est. hours": NEAR, "Act. hours": HIRED}))
    assert chosen(outcome) == ("Act. hours", ["Est. hours"])
    assert outcome.roles.time is None


MONTHS = [f"2025-{month:02}" for month in range(1, 11)]


def test_a_forecast_for_next_month_is_asked_about_and_then_held_against_that_month():
    file = columns_file(Month=MONTHS, Actual=HIRED, Next_month_forecast=NEAR)
    question = opened(file)
    assert scored(answered(file, question)) == list(zip(HIRED[1:], NEAR[:-1], strict=True))
    assert scored(answered(file, question, 1)) == list(zip(HIRED, NEAR, strict=True))


@pytest.mark.parametrize("words", ["Actual Forecast", "Closed Open", "A F", "Final Estimate"])
def test_a_column_of_actuals_that_runs_on_into_forecasts_is_held_against_the_budget(words):
    past, future = words.split()
    status = [past] * 6 + [future] * 4
    file = columns_file(Month=MONTHS, Budget=NEAR, **{"Actual/Forecast": HIRED}, Status=status)
    assert scored(opened(file)) == list(zip(HIRED[:6], NEAR[:6], strict=True))


def test_a_running_sum_that_stands_still_at_the_end_may_be_still_to_come():
    spent = [10, 22, 31, 45, 45, 58, 58, 58, 58, 58]
    file = columns_file(Month=MONTHS, Cumulative_budget=range(10, 110, 10), Cumulative_actual=spent)
    question = opened(file)
    assert [actual for actual, _ in scored(answered(file, question))] == spent[:6]
    assert [actual for actual, _ in scored(answered(file, question, 1))] == spent


def test_fiscal_years_in_two_digits_are_told_apart():
    file = columns_file(**{"Budget 24/25": FAR, "Actual 24/25": HIRED, "Budget 25/26": NEAR})
    assert chosen(opened(file)) == ("Actual 24/25", ["Budget 24/25"])


def test_an_actual_that_may_be_of_either_fiscal_year_is_asked_about():
    file = columns_file(**{"Budget 2024-25": FAR, "Actual 2025": HIRED, "Budget 2025-26": NEAR})
    assert chosen(answered(file, opened(file), 1)) == ("Actual 2025", ["Budget 2024-25"])


@pytest.mark.parametrize(
    ("planned", "taken", "figures"),
    [
        (("8 hrs", "2 hrs", "1 hr"), ("11 hrs", "2.5 hrs", "3 hrs"), [(11, 8), (2.5, 2), (3, 1)]),
        (("8h", "90 min", "1h"), ("11h 30m", "2h", "45 min"), [(11.5, 8), (2, 1.5), (0.75, 1)]),
        (("1 day", "3 days", "5 days"), ("2 days", "1 day", "6 days"), [(2, 1), (1, 3), (6, 5)]),
    ],
)
def test_lengths_of_time_may_be_typed_with_their_units(planned, taken, figures):
    file = columns_file(Task=("Design", "Build", "Test"), Baseline_work=planned, Actual_work=taken)
    assert scored(opened(file)) == figures


def test_a_copy_of_the_forecast_is_no_actual_whatever_it_is_called():
    file = columns_file(Projected=NEAR, Total_points=HIRED, y=NEAR, Diff=MISSES)
    assert chosen(opened(file)) == ("Total points", ["Projected"])


@pytest.mark.parametrize(("scale", "rows"), [(1, 7), (0.05, 10)])
def test_the_count_of_periods_ahead_below_the_actuals_is_left_out(scale, rows):
    actuals = [*times(HIRED[:7], scale), 1, 2, 3]
    file = columns_file(Month=MONTHS, Actual=actuals, Forecast=times(NEAR, scale))
    assert len(scored(opened(file))) == rows


def test_a_forecast_belongs_to_its_namesake_however_far_off_that_is():
    file = columns_file(
        True_load=HIRED, Predicted_load=FAR, True_profit=times(FAR[::-1], 9), Predicted_profit=NEAR
    )
    assert opened(file, actual="True load").rows.names == ["Predicted load"]


def test_the_pair_that_its_owner_has_measured_comes_before_the_revenue():
    file = columns_file(
        yhat=NEAR,
        Qty=HIRED,
        Revenue=times(FAR, 31),
        Forecast_revenue=times(NEAR[::-1], 31),
        Abs_error=list(map(abs, MISSES)),
    )
    assert chosen(opened(file)) == ("Qty", ["yhat"])


def test_revenue_comes_before_its_deseasonalised_form():
    season = [0.8, 1.25] * 5
    actual, forecast = ([e * by for e, by in zip(it, season, strict=True)] for it in (HIRED, NEAR))
    file = columns_file(
        Revenue=actual,
        Deseasonalized=HIRED,
        Predicted_deseasonalized=NEAR,
        Predicted_revenue=forecast,
        Abs_pct_error=[abs(100 * miss / own) for miss, own in zip(MISSES, HIRED, strict=True)],
    )
    assert chosen(opened(file)) == ("Revenue", ["Predicted revenue"])
