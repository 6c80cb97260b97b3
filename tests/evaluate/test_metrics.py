import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.evaluate.metrics import BY_KEY, METRICS
from core.evaluate.statistics import Ordered, gather
from core.evaluate.terms import Terms
from core.setup import Filter, Formula, Setup
from core.table.grouping import Grouping
from tests.evaluate import twins
from tests.reshape.sheets import AS_THEY_ARE, analyse, csv, score, seeded

# Quarters are exact in binary, so that flat data is flat for the twins too.
figures = st.sampled_from([0.0, 5.0]) | st.integers(-200, 2000).map(lambda each: each / 4)
formulas = st.fixed_dictionaries(
    {
        "sign": st.sampled_from(["actual-minus-forecast", "forecast-minus-actual"]),
        "percent_of": st.sampled_from(["actual", "forecast"]),
        "average": st.sampled_from(["rows", "items"]),
        "zero_actuals": st.sampled_from(["skip", "absolute"]),
        "season": st.integers(1, 3),
    }
)


@st.composite
def tables(draw):
    rows = []
    for item in ["Bolt", "Nut", "Washer"][: draw(st.integers(1, 3))]:
        history, length = draw(st.integers(0, 5)), draw(st.integers(1, 5))
        for period in range(1, history + length + 1):
            region = draw(st.sampled_from(["North", "South"]))
            forecast = draw(figures) if period > history else None
            rows.append(twins.Row(item, region, period, draw(figures), forecast))
    return draw(st.permutations(rows))


@seeded(150)
@given(tables(), formulas)
def test_every_metric_equals_its_twin_overall_and_by_group(rows, formula):
    lines = [(each.item, each.region, each.period, each.actual, each.forecast) for each in rows]
    sheet = csv([("Item", "Region", "Period", "Actual", "Forecast"), *lines])
    reading = {"header_row": 1, "keep_totals": True, "decimal": ".", "time": "Period"} | AS_THEY_ARE
    analysis = analyse(sheet, item=("Item",), by=("Region",), **reading, **formula)
    scored = [each for each in rows if each.forecast is not None]

    def check(found, among):
        expected = twins.metrics(among, rows, Setup().changed(**formula))
        assert found.to_dict() == pytest.approx(expected, nan_ok=True, abs=1e-9)

    check(analysis.scores(METRICS).by_metric().iloc[0], scored)
    by_region = analysis.scores(METRICS, by=analysis.groups.grouping).by_metric()
    for at, region in enumerate(analysis.groups.names.to_pylist()):
        check(by_region.iloc[at], [each for each in scored if each.region == region])


def test_sums_over_several_blocks_count_each_row_once():
    actual = np.tile([0.0, 10.0, 20.0], 50_000)
    groups = Grouping(np.arange(len(actual)) % 2, 2)
    need = ("mean", "absolute_percent_error")
    tally = gather([need], lambda rows: Terms(actual[rows], actual[rows] + 1, Formula()), groups)[
        need
    ]
    assert tally.values.tolist() == pytest.approx([7.5, 7.5])
    assert tally.rows.tolist() == [50_000, 50_000]


@pytest.mark.parametrize("count", [40_000, 130_000])
def test_sums_for_many_shuffled_groups_equal_their_twins(count):
    chance, need = np.random.default_rng(5), ("total", "absolute_percent_error")
    codes, actual = chance.integers(0, count, 170_000), chance.integers(0, 9, 170_000) * 1.0
    totals, rows = [0.0] * count, [0] * count
    for code, each in zip(codes.tolist(), actual.tolist(), strict=True):
        totals[code] += 100 / each if each else 0
        rows[code] += each != 0
    groups = Grouping(codes, count)
    tally = gather([need], lambda at: Terms(actual[at], actual[at] + 1, Formula()), groups)[need]
    assert np.allclose(tally.values, totals)
    assert tally.rows.tolist() == rows


def test_an_undefined_figure_says_why():
    analysis = analyse("Actual,Forecast\n0,1\n0,2")
    assert math.isnan(score(analysis, "WAPE"))
    assert analysis.why_undefined(BY_KEY["WAPE"]) == "every actual is zero"
    repeated = analyse("Month,Actual,Forecast\n2025-01,5,1\n2025-01,7,2\n2025-02,9,2")
    assert math.isnan(score(repeated, "MASE"))
    assert "more than once" in repeated.why_undefined(BY_KEY["MASE"])


@pytest.mark.parametrize(
    ("forecasts", "from_history", "mase"),
    [([None, None, 9, 20], True, 2 / 2), ([None, 5, 9, 20], False, 2 / 7)],
)
def test_history_gives_the_scale_only_when_it_is_long_enough(forecasts, from_history, mase):
    rows = zip(range(1, 5), [1, 3, 7, 22], forecasts, strict=True)
    analysis = analyse(csv([("Period", "Actual", "Forecast"), *rows]))
    assert analysis.series.scales.from_history.tolist() == [from_history]
    assert score(analysis, "MASE") == pytest.approx(mase)


def test_neither_lags_nor_filters_change_an_items_scale():
    sheet = """
        Family,Item,Month,Lag,Actual,Forecast
        F,X,2025-01,1,10,11
        F,X,2025-01,2,10,13
        F,X,2025-02,1,14,15
        F,X,2025-02,2,14,17
        F,Y,2025-01,1,90,95
        F,Y,2025-02,1,70,75"""
    only_x = (Filter("Item", ("X",)),)
    assert [each.name for each in analyse(sheet).series.item_columns] == ["Item"]
    assert score(analyse(sheet, where=only_x), "MASE") == 2 / 4
    assert score(analyse(sheet, where=only_x, lag=2, since="2025-02-01"), "MASE") == 3 / 4


@pytest.mark.parametrize("sizes", [[3, 4, 1], [40, 1, 2, 1, 3]])
def test_medians_of_groups_of_like_and_of_unlike_size(sizes):
    draw = np.random.default_rng(0)
    codes = draw.permutation(np.repeat(range(len(sizes)), sizes))
    values = np.where(draw.random(len(codes)) < 0.3, np.nan, draw.random(len(codes)))
    groups = [values[(codes == at) & ~np.isnan(values)].tolist() for at in range(len(sizes))]
    medians = Ordered.of(values, Grouping(codes, len(sizes))).quantile(0.5)
    assert medians.tolist() == pytest.approx(list(map(twins.median, groups)), nan_ok=True)
