import pytest

from core import formatting
from core.present.advice import advice
from tests.present.scenes import analysed, pairs, screen

CALM = [(100 + row, 100 + row + (3 if row % 2 else -3)) for row in range(20)]


def advised(text, **choices):
    remarks = advice(analysed(text, **choices), 0)
    return " ".join(each.text for each in remarks.items) if remarks else ""


def blocks(page):
    return {block.title: block for row in page.rows for block in row}


def cells(listing):
    return [[field.text(row) for field in listing.fields] for row in listing.rows]


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (1e6, "1,000,000"),
        (1.5e-10, "0.00000000015"),
        (-0.0, "0"),
        (-1234.5678, "−1,235"),
        (float("nan"), "–"),
        (float("inf"), "–"),
    ],
)
def test_numbers_are_never_scientific_or_nan(value, text):
    assert formatting.number(value) == text


@pytest.mark.parametrize(
    ("rows", "sentence"),
    [
        ([(100, 90), (100, 110)], "missed by 10 (10%), and leaned neither high nor low."),
        ([(0.3, 0.1), (0.1, 0.3)], "missed by 0.2 (100%), and leaned neither high nor low."),
        ([(100, 103)], "missed by 3 (3%), and ran 3% too high overall."),
        ([("$100", "$90")], "missed by $10 (10%), and ran 10% too low overall."),
        ([(0, 2), (0, 4)], "missed by 3, and ran 3 too high overall."),
        ([(5, 5)], "was exactly right."),
    ],
)
def test_the_headline(rows, sentence):
    assert screen(pairs(rows)).page.headline == f"On average the forecast {sentence}"


def test_there_is_no_advice_where_none_applies():
    assert advised(pairs(CALM)) == ""


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ([*CALM, (0.1, 3)], "In row 22 the actual is so small"),
        ([*CALM, *[(-100, -103)] * 9], "The actuals change sign"),
        ([*CALM, (5000, 4900)], "One miss (row 22) makes up 98.2% of MSE"),  # 10,000 of 10,180
        ([(10, 30), (30, 10)] * 4, "50% of the misses, but 75% of MAPE"),
    ],
)
def test_advice_comes_from_the_data_and_has_one_verdict(rows, words):
    text = advised(pairs(rows))
    assert words in text and text.lower().count("go by") == 1


def test_a_few_returns_do_not_rule_out_percentages():
    assert advised(pairs([*CALM, (-10, -13)])) == ""


def test_a_freak_row_is_told_of_once():
    page = screen(pairs([*CALM, (1100, 110)])).page
    assert "One row decides the result" in blocks(page)
    assert "Which metric should I trust?" not in blocks(page)


def test_nothing_recommends_a_percentage_where_the_actuals_change_sign():
    text = "Market,Actual,Forecast\nA,10,14\nA,-12,-9\nB,500,490\nB,-450,-470\n"
    assert advised(text, by=("Market",)).endswith("Go by MAE.")
    rankings = blocks(screen(text, "groups", by=("Market",)).page)["Two rankings, best at the top"]
    assert "WAPE" not in rankings.caption.text


STEPS = (
    "Week,Lag,Actual,Model,Sales,Final\n1,1,100,100,100,100\n2,1,120,110,90,100\n3,1,80,90,90,90\n"
)


def test_steps_are_set_against_the_one_before_and_the_first():
    # The actuals add up to 300; the misses to 20, 40 and 30.
    page = screen(STEPS, "compare", forecasts=("Final", "Model", "Sales"), lag_column="").page
    assert cells(blocks(page)["Value added"]) == [
        ["Model", "6.7%", "–", "–", ""],
        ["Sales", "13.3%", "−6.7", "−6.7", "hurt"],
        ["Final", "10.0%", "3.3", "−3.3", "better, but still worse than the first"],
    ]


def test_value_added_starts_from_the_naive_forecast_where_the_lag_is_known():
    # On weeks 2 and 3 the actuals add up to 200; the misses to 60 (naive), 20 and 30.
    page = screen(STEPS, "compare", forecasts=("Model", "Final")).page
    assert cells(blocks(page)["Value added"]) == [
        ["Naive", "30.0%", "–", "–", ""],
        ["Model", "10.0%", "20.0", "20.0", "helped"],
        ["Final", "15.0%", "−5.0", "15.0", "hurt, but still better than the first"],
    ]


@pytest.mark.parametrize(
    ("names", "steps"),
    [
        ("ARIMA,ETS,Prophet", ""),
        ("Sales team,Statistical model,Budget", ""),
        ("Model A,Model B,Final", ""),
        ("Final sales forecast,Statistical sales forecast,Budget", "1 0"),
        ("Consensus,Planner override,Baseline", "2 1 0"),
        ("Step 2,Step 1,Step 10", "1 0 2"),
    ],
)
def test_only_forecasts_named_as_steps_are_steps(names, steps):
    analysis = analysed(f"Actual,{names}\n10,11,12,13\n", forecasts=tuple(names.split(",")))
    assert analysis.steps == [int(each) for each in steps.split()]


def test_group_tables_tie_to_the_sheet_and_keep_time_in_order():
    text = (
        "Month,Item,Actual,Forecast\n2025-03,X,10,30\n2025-02,X,5,4\n2025-01,X,7,9\n2025-01,Y,1,2\n"
    )
    table = blocks(screen(text, "groups", by=("Month",)).page)["Scores for 3 groups"]
    assert [each.title for each in table.fields[3:6]] == ["Actual", "Forecast", "Total error"]
    assert [(row[0], *row[3:6]) for row in cells(table)] == [
        ("2025-01", "8", "11", "−3"),
        ("2025-02", "5", "4", "1"),
        ("2025-03", "10", "30", "−20"),
    ]


def test_groups_opens_on_the_label_with_the_most_uneven_error():
    rows = [
        f"{shop},{kind},100,{120 if kind == 'Tea' else 101}"
        for shop in "AB"
        for kind in ("Tea", "Jam")
    ]
    page = screen("Shop,Kind,Actual,Forecast\n" + "\n".join(rows), "groups").page
    assert (
        page.headline == "“Tea” had the largest share of the error: 95.2%, on 50% of the volume."
    )  # 40 of 42


def test_groups_does_not_open_on_a_label_that_is_new_on_every_row():
    rows = [f"2025-{1 + at // 6:02}-{1 + at % 6:02},Note {at},100,{101 + at}" for at in range(12)]
    page = screen("Date,Text,Actual,Forecast\n" + "\n".join(rows), "groups").page
    assert page.headline == "WAPE was worst for “Feb 2025” (9.5%) and best for “Jan 2025” (3.5%)."


def test_the_working_has_every_row_and_a_running_tracking_signal():
    errors = [2, -1, 5, *[1] * 17]
    rows = [f"{week},{50 + error},50" for week, error in enumerate(errors, start=1)]
    text = "Week,Actual,Forecast\n" + "\n".join(reversed(rows))
    mad, msd, signal = screen(text, metrics=("mad", "MSD", "TS")).page.cards
    assert [(each.metric.key, each.footnote) for each in (mad, msd, signal)] == [
        ("MAE", "or MAD"),
        ("MSE", "or MSD"),
        ("TS", "forecast too low"),
    ]
    assert len(mad.working.rows) == 20
    so_far = [
        [field.cell(row) for field in signal.working.fields[-3:]] for row in signal.working.rows
    ]
    assert so_far[:3] == [[2, 2, 1], [1, 1.5, 1 / 1.5], [6, 8 / 3, 2.25]]


def test_large_figures_are_put_in_words_and_long_names_keep_their_ends():
    assert screen(pairs([(2_000_000, 1_520_000)])).page.cards[2].figure == "230\u00a0billion"
    assert formatting.number(2.16e24) == "2.16 × 10²⁴"
    assert (
        formatting.shortened("Forecast by the central department, version 12", 21)
        == "Forecast b…version 12"
    )


def test_averaged_items_are_explained_and_worked_item_by_item():
    text = "Item,Week,Actual,Forecast\nX,1,10,15\nY,1,1000,900\n"
    wape = screen(text, average="items").page.cards[4]
    assert wape.meaning.startswith("For the average item")
    assert "60% ÷ 2 = 30%" in wape.working.caption.text


@pytest.mark.parametrize(
    ("forecasts", "verdict"),
    [(("Model", "Final"), "came closer still."), (("Model",), "900% larger")],
)
def test_a_naive_forecast_is_in_the_headline_only_where_the_lag_is_known(forecasts, verdict):
    text = "Week,Lag,Actual,Model,Final\n1,1,100,110,120\n2,1,101,111,121\n3,1,102,112,122\n"
    assert verdict in screen(text, "compare", forecasts=forecasts).page.headline
    unknown = screen(text, "compare", forecasts=forecasts, lag_column="").page.headline
    assert "repeating" not in unknown


def test_a_missing_column_offers_a_replacement_or_to_do_without():
    text = "Market,Actual,Forecast,Model\nA,10,11,12\n"
    answers = screen(text, forecasts=("Forecast", "Plan")).problem.answers
    assert [each.changes[0].value for each in answers] == [("Forecast", "Model"), ("Forecast",)]
    assert [each.changes[0].value for each in screen(text, by=("Region",)).problem.answers] == [
        ("Market",),
        (),
    ]
