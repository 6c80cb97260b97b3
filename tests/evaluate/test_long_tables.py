"""Short cuts that only long tables take, and work that is kept from one choice to the next."""

import numpy as np
import pytest

from core.align import closed
from core.notices import Reason
from core.pipeline import Pipeline
from core.read.source import Source
from core.setup import Setup
from tests.reshape.sheets import csv, run, written

HEADINGS = ("Item", "Month", "Actual", "Forecast", "Rival")


def plan(closed_months):
    return [
        (f"Item {item}", f"2025-{month:02}", actual, forecast, actual + 7 + item % 3)
        for item in range(20)
        for month in range(1, 13)
        for actual in [100 + item * month]
        for forecast in [actual if month <= closed_months else actual + 1 + item % 5]
    ]


@pytest.mark.parametrize(("one_miss", "left_out"), [(False, 40), (True, 20)])
def test_a_sample_of_the_misses_does_not_change_which_months_are_closed(
    monkeypatch, one_miss, left_out
):
    monkeypatch.setattr(closed, "_ROWS_GLANCED_AT", 2)
    rows = plan(closed_months=2)
    if one_miss:
        rows[61] = (*rows[61][:3], 1, 1)  # February of the sixth item
    outcome = run(csv([HEADINGS, *rows]), forecasts=("Forecast",))
    assert outcome.rows.left_out() == {Reason.CLOSED_PERIOD: left_out}


def test_another_forecast_keeps_the_order_of_the_rows(tmp_path):
    path = written(tmp_path / "plan.csv", csv([HEADINGS, *reversed(plan(closed_months=0))]))
    pipeline = Pipeline(Source.of_file(path))
    first, second = (
        pipeline.run(Setup().changed(forecasts=(each,))).analysis.series for each in HEADINGS[3:]
    )
    assert second.chronology is first.chronology
    for each in (first, second):  # item 19 in December, in November and in January
        np.testing.assert_equal(each.earlier_actual(1, np.array([0, 1, 11])), [309, 290, np.nan])
