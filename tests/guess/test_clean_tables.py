"""A clean table never loses a row or gains a label, whatever its labels and figures look like."""

import random

import pytest

from core.table import BLANK
from tests.guess.files import opened, scored, text_file

NAMES = ["Nuts", "Bolts", "Figs", "Rye", "Pears", "Kiwis", "Olives", "Rice", "Oats", "Tea", "Jam"]
ODD_NAMES = ["Max", "Mae", "Media", "Total Tools", "Average Joe's", "All Stars", "Net curtains", ""]
FIGURES = {
    "small counts": lambda rng: rng.randint(0, 5),
    "round": lambda rng: 50 * rng.randint(1, 9),
    "whole": lambda rng: int(rng.lognormvariate(5, 1)) + 1,
    "cents": lambda rng: round(rng.lognormvariate(5, 1), 2),
}


def clean_table(rng):
    figure = rng.choice(list(FIGURES.values()))
    names = rng.sample(NAMES, rng.randint(2, len(NAMES)))
    for odd in rng.sample(ODD_NAMES, rng.randint(0, min(2, len(names) - 1))):
        names.insert(rng.randint(1, len(names)), odd)
    months = [f"2025-{month:02}" for month in range(1, rng.choice([1, 1, 3, 12]) + 1)]
    keys = [(name, month) for name in names for month in months]
    if rng.random() < 0.5:
        keys.sort(key=lambda key: key[1])
    filled = rng.choice([0.2, 0.5, 0.8, 1])
    rows = []
    for name, month in keys:
        actual = figure(rng)
        forecast = rng.choice([figure(rng), round(actual + (figure(rng) - figure(rng)) // 4, 2)])
        planner = rng.choice(["Ann", "Bob", "Cy", "Di"]) if rng.random() < filled else ""
        rows.append([name, month, planner, actual, abs(forecast)])
    labels = rng.sample([0, 2], rng.randint(1, 2)) + [1] * (len(months) > 1)
    columns = [*rng.sample(sorted({0, *labels}), len({0, *labels})), 3, 4]
    table = [["Product", "Month", "Planner", "Actual", "Forecast"], *rows]
    return [[row[each] for each in columns] for row in table]


def check(seed):
    headings, *rows = table = clean_table(random.Random(seed))
    # By definition, first rows that are exact are closed periods, whatever the chance of that.
    outcome = opened(text_file(table), skip_closed=False)
    assert scored(outcome) == [tuple(row[-2:]) for row in rows], seed
    for place, heading in enumerate(headings[:-2]):
        column = outcome.rows.table[heading]
        labels = [column.label(row) for row in range(len(rows))]
        assert labels == [row[place] or BLANK for row in rows], seed


@pytest.mark.parametrize("first_seed", range(0, 400, 100))
def test_every_row_is_scored_under_its_own_labels(first_seed):
    for seed in range(first_seed, first_seed + 100):
        check(seed)


LINES = [
    *("Rent", "Marketing", "Salaries", "Travel", "Sales", "Revenue", "Payroll", "Savings"),
    *("Overheads", "Income", "Operating costs", "Cost of sales", "Pension contribution", "Fuel"),
]


def test_a_budget_of_round_figures_loses_no_line_to_a_chance_sum():
    for seed in range(200):
        rng = random.Random(seed)
        step, most = rng.choice([1, 50, 500]), rng.choice([5, 9, 20])
        rows = []
        for name in rng.sample(LINES, rng.randint(4, len(LINES))):
            budget = rng.randint(2, most)
            rows.append([name, step * (budget + rng.choice([0, 0, 1, -1, 2])), step * budget])
        outcome = opened(text_file([["Line", "Actual", "Budget"], *rows]))
        assert scored(outcome) == [tuple(row[1:]) for row in rows], seed
