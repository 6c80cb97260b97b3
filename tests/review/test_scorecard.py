"""The planner's month, against hand calculations and plain loops."""

import json
import random

import pytest

from core.export.json_report import json_report
from core.present.pages.index import page_of, useful_pages
from core.setup import Filter
from core.view import View
from tests.export.helpers import FIVE_ROWS
from tests.guess.files import opened, text_file
from tests.review.test_variance import texts

HEADINGS = ["Month", "Family", "Item", "Price", "Actual", "Forecast"]


def plan(seed, months=14):
    """One item starts in the last month, one ends before it, and a further month is to come."""
    chance, rows = random.Random(seed), []
    for month in range(months + 1):
        for item in range(9):
            if (item == 7 and month < months - 1) or (item == 8 and month >= months - 1):
                continue
            size = 20 * (1 + item)
            actual = chance.randint(size, 2 * size) if month < months else ""
            when = f"{2024 + month // 12}-{month % 12 + 1:02}"
            rows.append(
                [
                    when,
                    "ABC"[item % 3] + " goods",
                    f"SKU{item}",
                    2.5 + item,
                    actual,
                    chance.randint(size, 2 * size),
                ]
            )
    return rows


def analysed(rows, headings=HEADINGS, **choices):
    outcome = opened(text_file([headings, *rows]), **choices)
    assert outcome.problem is None, outcome.problem
    return outcome.analysis


def shown(analysis):
    page = page_of(analysis, 0, View("scorecard"))
    return page, {each.title.split(",")[0]: each for row in page.rows for each in row}


def stretch(rows, length, back=0):
    months = sorted({row[0] for row in rows if row[4] != ""}, reverse=True)[back:][:length]
    return [row for row in rows if row[0] in months]


def missed(rows):
    return sum(abs(row[4] - row[5]) for row in rows)


def wape(rows, of=None):
    return 100 * missed(rows) / sum(row[4] for row in of or rows)


@pytest.mark.parametrize("seed", range(4))
def test_the_scorecard_is_the_same_whatever_stretch_is_scored(seed):
    rows = plan(seed)
    for last in (None, 3):
        table = shown(analysed(rows, last=last))[1]["Scorecard"]
        for line in table.rows.tolist():
            own = [row for row in rows if table.fields[0].text(line) in (row[1], "Total")]
            expected = [wape(stretch(own, length)) for length in (1, 3, 12)]
            assert [table.fields[at].cell(line) for at in (1, 3, 5)] == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(4))
def test_the_points_add_up_to_the_change(seed):
    rows = plan(seed)
    now, before = stretch(rows, 3), stretch(rows, 3, back=3)
    report = json.loads("".join(json_report(analysed(rows, last=3, by=("Family",)))))
    change = report["change"]
    assert (change["before"], change["now"]) == pytest.approx((wape(before), wape(now)))
    assert report["forecasts"][0]["metrics"]["WAPE"] == pytest.approx(wape(now))
    for group in change["groups"]:
        parts = [
            wape([row for row in each if row[1] == group["name"]], each) for each in (now, before)
        ]
        assert group["points"] == pytest.approx(parts[0] - parts[1])


def test_new_and_discontinued_items_stand_apart():
    rows = plan(1)
    chart = shown(analysed(rows))[1]["What changed"].plain
    points = {
        name: next(each.values[at] for each in chart.traces if each.values[at] == each.values[at])
        for at, name in enumerate(chart.categories)
    }
    now, before = stretch(rows, 1), stretch(rows, 1, back=1)
    assert points["1 new item"] == pytest.approx(
        wape([row for row in now if row[2] == "SKU7"], now)
    )
    assert points["1 discontinued item"] == pytest.approx(
        -wape([row for row in before if row[2] == "SKU8"], before)
    )
    assert sum(points.values()) == pytest.approx(wape(now) - wape(before))


def test_the_last_months_roll_forward():
    assert shown(analysed(plan(0), last=3))[0].pickers[0].current == 3
    assert [
        analysed(plan(0, months), last=2).rows.periods.name(months - 1) for months in (14, 15)
    ] == ["Feb 2025", "Mar 2025"]
    assert len(analysed(plan(0), last=2).rows) == 16


SMALL = [
    [f"2025-0{month}", "All", item, price, 100, forecast]
    for item, price, forecasts in (
        ("Nut", 0.5, (110, 80, 70, 60)),
        ("Saw", 20.5, (90, 90, 95, 104)),
    )
    for month, forecast in enumerate(forecasts, 1)
]


def test_the_worst_items_go_by_money_and_count_their_runs():
    for weight in (None, "Price"):
        table = shown(analysed(SMALL, weight=weight))[1]["Worst items"]
        assert texts(table) == [
            ["Saw", "100", "104", "−4", "−82", "1"],
            ["Nut", "100", "60", "40", "20", "3"],
        ]


def test_the_target_is_marked_in_text():
    page, tables = shown(analysed(SMALL, target=20.0, scorecard="Accuracy"))
    assert (
        page.headline == "Accuracy was 78% in Apr 2025, against 82.5% the month before. "
        "That misses the target of 80%."
    )
    assert [row[:2] for row in texts(tables["Scorecard"])] == [
        ["Nut", "60.0% ✗"],
        ["Saw", "96.0% ✓"],
        ["Total", "78.0% ✗"],
    ]


def test_an_items_history_ignores_the_dates_and_the_lag():
    rows = [
        [f"2025-0{made}", f"2025-0{made + lag}", item, 100 + made + lag, 10 * made + lag]
        for item in ("Nut", "Saw")
        for made in range(1, 5)
        for lag in (1, 2)
    ]
    analysis = analysed(
        rows,
        ["Snapshot", "Month", "Item", "Actual", "Forecast"],
        lag=1,
        last=1,
        focus=(Filter("Item", ("Nut",)),),
    )
    table = shown(analysis)[1]["What each snapshot forecast"]
    assert [each.title for each in table.fields[1:3]] == ["Feb 2025", "Mar 2025"]
    assert [row[1:] for row in reversed(texts(table))] == [
        ["11", "12", "", "", ""],
        ["", "21", "22", "", ""],
        ["", "", "31", "32", ""],
        ["", "", "", "41", "42"],
        ["102", "103", "104", "105", "106"],
    ]


@pytest.mark.parametrize(
    ("by", "best", "worst"),
    [("abc", "Class A", "Class C"), ("pattern", "“Smooth”", "“Intermittent”")],
)
def test_the_groups_tab_names_classes_of_item(by, best, worst):
    demand = {"steady": [100] * 8, "rare": [0, 0, 0, 10] * 2}  # they miss by 10 and by 5
    rows = [
        [f"2025-0{month}", item, each, 90 if item == "steady" else 5]
        for item, values in demand.items()
        for month, each in enumerate(values, 1)
    ]
    analysis = analysed(rows, ["Month", "Item", "Actual", "Forecast"], by=(by,))
    headline = page_of(analysis, 0, View("groups", metric="WAPE")).headline
    assert f"worst for {worst} (200%) and best for {best} (10%)" in headline


def test_classes_of_item():
    demand = {
        "steady": [100] * 8,  # 800, with 0% before it
        "wild": [1, 60, 1, 60, 1, 60, 1, 16],  # 200, with 74% before it
        "rare": [0, 0, 0, 20, 0, 0, 0, 20],  # 40, with 93% before it
        "lumpy": [1, 0, 0, 0, 0, 0, 34, 0],  # 35, with 97% before it
        "never": [0] * 8,
    }
    rows = [
        [f"2025-0{month}", item, each, 5]
        for item, values in demand.items()
        for month, each in enumerate(values, 1)
    ]
    found = {}
    for kind in ("abc", "pattern"):
        groups = analysed(
            rows,
            ["Month", "Item", "Actual", "Forecast"],
            by=("Item", kind),
            placeholder_zeros="keep",
        ).groups
        found[kind] = [name.split(" | ")[1] for name in groups.names.to_pylist()]
    assert found == {
        "abc": list("AABCC"),
        "pattern": ["Smooth", "Erratic", "Intermittent", "Lumpy", "No demand"],
    }


def test_value_added_by_override():
    rows = [
        [f"2025-0{month}", item, 100, 80, final]
        for month in range(1, 5)
        for item, final in (("Nut", 96), ("Saw", 76), ("Pin", 80))
    ]
    table = shown(
        analysed(rows, ["Month", "Item", "Actual", "Statistical forecast", "Final forecast"])
    )[1]["Value added by override"]
    assert [(row[0], row[-1]) for row in texts(table)] == [
        ("Raised by 10% to 50%", "16.0"),
        ("Unchanged", "0.0"),
        ("Cut by up to 10%", "−4.0"),
    ]


def test_five_rows_have_no_scorecard():
    assert useful_pages(analysed(FIVE_ROWS[1:], FIVE_ROWS[0])) == ("summary", "errors", "compare")


def test_measures_in_unlike_units_have_a_line_each():
    rows = [
        [f"2024-0{month}", shop, 100, 110, 1000, 800] for month in range(1, 5) for shop in "ABC"
    ]
    headings = ["Month", "Shop", "sales_actual", "sales_plan", "visits_actual", "visits_plan"]
    page, tables = shown(analysed(rows, headings))
    assert page.headline == "In Apr 2024, WAPE was 10% for “sales” and 20% for “visits”."
    assert tables["Scorecard"].caption.text.endswith("so there is no total.")
    assert sorted(row[:2] for row in map(tuple, texts(tables["Scorecard"]))) == [
        ("sales", "10.0%"),
        ("visits", "20.0%"),
    ]
