import numpy as np
import pytest

from core.present.charts.boxes import Box
from core.present.charts.errors import Errors
from core.present.charts.histogram import histogram
from core.present.charts.parts import Bars, Line, Points, Tiles
from core.present.charts.scatter import scatter
from core.present.charts.timeline import Timeline, over_time
from core.present.charts.within import share_within
from tests.present.scenes import analysed, pairs, screen


def bars(chart):
    return [layer for layer in chart.layers if isinstance(layer, Bars)]


def test_wild_percentages_are_counted_rather_than_drawn():
    ordinary = [(100, 90 + row % 21) for row in range(960)]
    chart = histogram(Errors.of(analysed(pairs(ordinary + [(1, 51)] * 40)), 0, "percent_error"))
    assert chart.x.low > -15 and chart.x.high < 15
    assert sum(layer.top.sum() for layer in bars(chart)) == 960
    assert chart.caption.text == "40 rows (4%) off the chart, as far as −5,000%."
    assert list(chart.caption.links[0].action.positions()) == list(range(960, 1000))


@pytest.mark.parametrize("seed", range(8))
def test_each_bar_picks_exactly_the_rows_that_it_counts(seed):
    chance = np.random.default_rng(seed)
    size, scale = chance.choice([1, 5, 400]), 10.0 ** chance.integers(-4, 7)
    actual = (chance.normal(100, 20, size) * scale).round(seed % 3 + 4)
    analysis = analysed(
        pairs(zip(actual, actual + chance.standard_t(2, size) * scale, strict=True))
    )
    chart = histogram(Errors.of(analysis, 0, ("error", "absolute_error")[seed % 2]))
    picks = [
        (layer.top[at], layer.action(at).positions())
        for layer in bars(chart)
        for at in range(len(layer.top))
    ]
    assert all(height == len(rows) for height, rows in picks)
    beyond = chart.caption.links[0].action.positions() if chart.caption else []
    assert sorted([*np.concatenate([rows for _, rows in picks]), *beyond]) == list(range(size))


def test_ninety_percent_were_within():
    errors = Errors.of(analysed(pairs((100, 100 + miss) for miss in range(1, 21))), 0, "error")
    assert share_within([errors], [""]).caption.text == "90% of rows were within 18 of the actual."


def test_a_box_has_excels_quartiles_and_tukeys_whiskers():
    assert list(Box("", np.array([1.0, 2, 3, 4, 5, 6, 7, 100])).marks) == [1, 2.75, 4.5, 6.25, 7]


def test_extreme_percentages_do_not_flatten_the_boxes_and_are_named():
    rows = [f"{market},100,{95 + row % 11}" for market in "AB" for row in range(30)] + ["B,1,91"]
    page = screen("Market,Actual,Forecast\n" + "\n".join(rows), "groups", by=("Market",)).page
    chart = next(
        block for row in page.rows for block in row if block.title == "Spread of the % error"
    )
    assert chart.x.high < 10
    assert [text for _, text in chart.right.ticks(0)] == ["1 more, to 9,000%", ""]


def box_of(errors):
    page = screen(pairs((1000 + each, 1000) for each in errors), "errors").page
    return next(block for row in page.rows for block in row if block.title == "Box plot")


def test_a_box_of_five_rows_has_them_all_on_the_chart():
    chart = box_of([7, -10, 6, 5, 18])
    assert chart.x.low <= -10 and chart.x.high >= 18 and chart.right is None


def test_a_box_tells_of_extremes_on_both_sides():
    chart = box_of([*range(-20, 20), -300, 500])
    assert [text for _, text in chart.right.ticks(0)] == ["2 more, from −300 to 500"]


def test_long_series_are_thinned():
    actual = np.random.default_rng(0).normal(100, 20, 60_000).round(2)
    analysis = analysed(pairs(zip(actual, np.roll(actual, 1), strict=True)))
    line = over_time(Timeline.of(analysis), 0).layers[0]
    assert isinstance(line, Line) and len(line.x) == 250
    assert line.y[0] == pytest.approx(actual[:240].mean())
    points = scatter(analysis, 0).layers[0]
    assert isinstance(points, Points) and len(points.x) < 10_000


def test_pooled_lags_do_not_double_the_actuals_over_time():
    text = "Item,Month,Lag,Actual,Forecast\nX,2025-01,1,10,12\nX,2025-01,2,10,16\n"
    text += "Y,2025-01,1,5,5\nX,2025-02,1,20,18\n"
    actual, forecast = over_time(Timeline.of(analysed(text)), 0).layers
    assert (list(actual.y), list(forecast.y)) == ([15, 20], [19, 18])


def test_a_bar_covers_the_errors_that_it_counts_and_only_zero_is_exactly_right():
    chart = histogram(
        Errors.of(
            analysed(pairs([(100, 140), (100, 110), (100, 100), (200, 190), (200, 150)])),
            0,
            "error",
        )
    )
    tips = {
        layer.name: [layer.tip(at).split(" of ")[1] for at in range(len(layer.top))]
        for layer in bars(chart)
    }
    assert tips == {
        "Too high": ["−40 to −20", "−20 to 0"],
        "Too low": ["0 to 20", "40 to 60"],
        "Exactly right": ["0"],
    }


def first_chart(page):
    return next(block for row in page.rows for block in row if hasattr(block, "layers"))


def test_equal_errors_have_their_mean_on_the_chart():
    chart = histogram(Errors.of(analysed(pairs([(1.4, 1)] * 20)), 0, "error"))
    assert chart.layers[-1].name == "Mean 0.4" and chart.x.high > 0.4


def test_a_handful_of_rows_has_a_bar_for_each_in_time_order():
    chart = first_chart(screen("Week,Actual,Forecast\n3,10,14\n1,10,8\n2,10,11\n").page)
    assert {each.name: list(each.top) for each in bars(chart)} == {
        "Too high": [0, -1, -4],
        "Too low": [2, 0, 0],
    }
    assert list(bars(chart)[0].action(2).positions()) == [0]


@pytest.mark.parametrize("worst", [130, 5000])
def test_the_worst_period_is_on_the_chart_that_names_it(worst):
    rows = [f"{week},100,{worst if week == 7 else 102 + week % 3}" for week in range(1, 61)]
    page = screen("Week,Actual,Forecast\n" + "\n".join(rows), "over_time").page
    chart = first_chart(page)
    assert "worst in Week 7" in page.headline
    assert chart.layers[0].y.argmax() == 6 and chart.layers[0].y.max() <= chart.y.high
    assert np.median(chart.layers[0].y) > 0.08 * chart.y.high  # and the rest is not flattened


def test_among_many_forecasts_the_one_showing_stands_out():
    rows = "".join(f"{week},100,{week},102,103,104\n" for week in range(1, 14))
    page = screen(
        "Week,Actual,A,B,C,D\n" + rows, "over_time", forecasts=tuple("ABCD"), showing="C"
    ).page
    assert [each.faint for each in first_chart(page).layers[:4]] == [True, True, False, True]


def test_two_groupings_make_a_heat_map_with_time_across():
    text = "Month,Shop,Actual,Forecast\n2025-02,A,10,11\n2025-01,A,10,12\n2025-01,B,10,15\n"
    chart = first_chart(screen(text, "groups", by=("Month", "Shop")).page)
    (tiles,) = chart.layers
    assert isinstance(tiles, Tiles)
    assert [name for _, name in chart.x.ticks(9)] == ["2025-01", "2025-02"]
    assert [name for _, name in chart.y.ticks(9)] == ["B", "A"]
    places = zip(tiles.left + 0.5, 0.5 - tiles.top, strict=True)
    assert dict(zip(places, tiles.texts, strict=True)) == {
        (0, 0): "50%",
        (0, 1): "20%",
        (1, 1): "10%",
    }
