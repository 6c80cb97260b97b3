"""An actual and its forecast may stand on separate rows, as where two lists were appended."""

import numpy as np
import pytest

from core.notices import Reason
from tests.guess.files import opened, scored, text_file

HEADINGS = ["Month", "Item", "Actual", "Forecast"]
KEYS = [[f"2025-0{month}", item] for item in ("Bolt", "Nut") for month in range(1, 5)]
PAIRS = [(100 + 7 * at, 104 + 6 * at) for at in range(len(KEYS))]


def appended(filler):
    sold = [[*key, pair[0], filler] for key, pair in zip(KEYS, PAIRS, strict=True)]
    return sold + [[*key, filler, pair[1]] for key, pair in zip(KEYS, PAIRS, strict=True)]


@pytest.mark.parametrize("filler", ["", 0])
@pytest.mark.parametrize("order", [list, sorted, reversed])
def test_they_are_brought_together(filler, order):
    rows = order([list(map(str, each)) for each in appended(filler)])
    assert sorted(scored(opened(text_file([HEADINGS, *rows])))) == PAIRS


def test_order_lines_are_added_whatever_their_numbers():
    rows = [[*row, f"INV-{at}" if row[2] else ""] for at, row in enumerate(appended(0))]
    rows += [[*KEYS[0], 5, 0, "INV-90"]]
    pairs = scored(opened(text_file([[*HEADINGS, "Invoice"], *rows])))
    assert pairs == [(105, 104), *PAIRS[1:]]


def test_the_rows_can_be_scored_as_they_stand():
    assert len(scored(opened(text_file([HEADINGS, *appended(0)]), layout="plain"))) == 16


def test_two_sets_of_forecasts_are_asked_about():
    file = text_file([HEADINGS, *appended(""), *([*key, "", 50] for key in KEYS)])
    asked = opened(file)
    assert "“Forecast” is 104 and 50" in asked.problem.advice
    assert scored(opened(file, duplicates="first")) == PAIRS
    assert scored(opened(file, duplicates="last")) == [(actual, 50) for actual, _ in PAIRS]
    assert scored(opened(file, duplicates="mean")) == [(a, (f + 50) / 2) for a, f in PAIRS]


def test_each_of_two_forecasts_may_have_rows_of_its_own():
    rows = [[*row, 0] for row in appended(0)] + [[*key, 0, 0, 90] for key in KEYS]
    outcome = opened(text_file([[*HEADINGS, "Budget"], *rows]))
    assert (scored(outcome), outcome.rows.names) == (PAIRS, ["Forecast", "Budget"])


def test_who_entered_a_row_does_not_keep_it_apart():
    rows = [[*row, ("Ann", "Bob", "Bob")[at % 3]] for at, row in enumerate(appended(0))]
    assert scored(opened(text_file([[*HEADINGS, "Entered by"], *rows]))) == PAIRS


@pytest.mark.parametrize("filler", ["", 0])
def test_a_month_s_forecast_is_set_against_all_its_days(filler):
    days = np.arange("2025-01-01", "2025-04-01", dtype="datetime64[D]")
    rows = [[day, 10 + at % 2, filler] for at, day in enumerate(days)]
    rows += [[f"2025-0{month}-01", filler, 300 + month] for month in (1, 2, 3)]
    pairs = scored(opened(text_file([["Date", "Actual", "Budget"], *rows])))
    assert pairs == [(325, 301), (294, 302), (326, 303)]


def test_lines_that_only_a_description_tells_apart_stay_apart():
    lines = [("Home", "Rent", 900, 900), ("Home", "Repairs", 120, 0), ("Home", "Garden", 0, 50)]
    lines += [("Car", "Fuel", 90, 100), ("Car", "Tyres", 300, 0), ("Car", "Service", 0, 200)]
    lines += [("Fun", "Cinema", 0, 30), ("Fun", "Concert", 80, 0), ("Fun", "Books", 0, 20)]
    file = text_file([["Category", "Description", "Actual", "Budget"], *lines])
    assert scored(opened(file)) == [each[2:] for each in lines]


@pytest.mark.parametrize("seed", range(10))
def test_slow_sellers_without_names_keep_their_rows(seed):
    chance = np.random.default_rng(seed)
    sold, planned = chance.poisson(chance.uniform(0.2, 1.5), (2, 120))
    rows = [
        [f"2025-0{1 + at % 6}", *pair] for at, pair in enumerate(zip(sold, planned, strict=True))
    ]
    file = text_file([["Month", "Actual", "Forecast"], *rows])
    assert len(scored(opened(file, placeholder_zeros="keep"))) == 120


def test_a_filler_is_no_figure_but_a_row_of_zeros_is():
    rows = [*appended(0), ["2025-02", "Screw", 40, 0]]
    rows[2][2] = 0
    outcome = opened(text_file([HEADINGS, *rows]))
    assert scored(outcome) == [*PAIRS[:2], (0, 116), *PAIRS[3:]]
    assert outcome.rows.left_out()[Reason.NO_FORECAST] == 1


def test_a_forecast_that_misses_every_sale_keeps_its_zeros():
    sold = [0, 2, 0, 1, 0, 0, 3, 0, 1, 0, 2, 0, 0, 1, 0, 2]
    planned = [1, 0, 2, 0, 0, 1, 0, 2, 0, 1, 0, 0, 2, 0, 1, 0]
    rows = [["Week", "Actual", "Forecast"], *zip(range(1, 17), sold, planned, strict=True)]
    assert scored(opened(text_file(rows))) == list(zip(sold, planned, strict=True))


def test_costs_that_are_paid_a_month_late_stay_with_their_lines():
    rows = [["Month", "Line", "Actual", "Budget"]]
    for at, line in enumerate(["Audit", "Licences", "Insurance", "Rates", "Training", "Fair"], 1):
        rows += [[f"2025-0{at}", line, 0, 100 * at], [f"2025-0{at + 1}", line, 110 * at, 0]]
    assert scored(opened(text_file(rows))) == [tuple(each[2:]) for each in rows[1:]]


def test_one_item_s_forecast_is_never_set_against_another_s_actual():
    rows = [[*key, 0, 5] if key[1] == "Bolt" else [*key, 7, 0] for key in KEYS]
    outcome = opened(text_file([HEADINGS, *rows]), placeholder_zeros="keep")
    assert scored(outcome) == [(0, 5)] * 4 + [(7, 0)] * 4
