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


def test_two_sets_of_forecasts_are_not_added_up():
    rows = [[*row, "Anna" if row[3] else ""] for row in appended("")]
    rows += [[*key, "", 50, "Ben"] for key in KEYS]
    outcome = opened(text_file([[*HEADINGS, "Planner"], *rows]))
    assert outcome.problem or PAIRS[0][1] + 50 not in [each for _, each in scored(outcome)]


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
