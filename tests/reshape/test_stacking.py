"""Several files or sheets as one input."""

import pytest

from core.export.setup_file import setup_from_json, setup_to_json
from core.pipeline import Pipeline
from core.problems import Problem
from core.read.source import Source
from tests.reshape.many_files import (
    ACTUALS,
    LEVELS,
    MASTER,
    MONTHS,
    answered,
    misses,
    notes,
    opened,
    plan,
    save,
    scored,
    snapshot,
    snapshots,
)
from tests.reshape.sheets import by_group, left_out, pairs


@pytest.mark.parametrize(
    "names",
    [
        ["fc_202501", "fc_202502", "fc_202503", "fc_202504"],
        ["DP Jan-25 v2", "DP Feb-25", "DP Mar-25 (1)", "DP Apr-25 final"],
        ["January", "February", "March", "April"],
        [f"İZMİR 2025-0{month}" for month in (1, 2, 3, 4)],
        ["plan 31.01.2025", "plan 28.02.2025", "plan 31.03.2025", "plan 30.04.2025"],
        ["20250106_export", "20250203_export", "20250303_export", "20250407_export"],
        ["2025-01/forecast", "2025-02/forecast", "2025-03/forecast", "2025-04/forecast"],
    ],
)
def test_snapshots_take_their_date_from_their_names(tmp_path, names):
    files = {f"plans/{name}.csv": snapshot(at) for at, name in enumerate(names)}
    assert misses(scored(tmp_path, {"Actuals.csv": ACTUALS, **files}, lag=2)) == [2] * 8


def test_bare_months_in_a_snapshot_take_their_year_from_its_name(tmp_path):
    bare = [each[:3] for each in MONTHS]
    files = {f"plans/Forecast {MONTHS[at]}.csv": snapshot(at, bare) for at in range(4)}
    assert misses(scored(tmp_path, {"Actuals.csv": ACTUALS, **files}, lag=1)) == [1] * 8


def test_months_ahead_count_from_the_name(tmp_path):
    files = {name: [("SKU", "M+1", "M+2"), *rows[1:]] for name, rows in snapshots().items()}
    assert misses(scored(tmp_path, {"Actuals.csv": ACTUALS, **files}, lag=2)) == [2] * 8


@pytest.mark.parametrize("count", [3, 4])
def test_a_sheet_for_each_snapshot(tmp_path, count):
    sheets = {"Actuals": ACTUALS, **{MONTHS[at]: snapshot(at) for at in range(count)}}
    assert misses(scored(tmp_path, {"book.xlsx": sheets}, lag=1)) == [1] * 2 * count


def test_a_gap_is_flagged(tmp_path):
    files = {"Actuals.csv": ACTUALS, **snapshots(made=(0, 1, 3))}
    assert "There is none for Mar 2025." in notes(scored(tmp_path, files, lag=1, unmatched="skip"))


def test_a_double_is_asked_about(tmp_path):
    again = [snapshot(1)[0], ("Oar", 125, 0), ("Sail", 1025, 0)]
    files = {"Actuals.csv": ACTUALS, **snapshots(), "plans/Forecast 2025-02 v2.csv": again}
    outcome = opened(tmp_path, files, lag=1)
    assert misses(answered(outcome, "Use “Forecast 2025-02 v2")) == [1] * 6 + [5] * 2
    assert misses(answered(outcome, "Use “Forecast 2025-02.csv")) == [1] * 8


def test_a_name_without_a_date_is_asked_about_and_can_be_given_one(tmp_path):
    files = {
        "Actuals.csv": ACTUALS,
        **snapshots(made=range(3)),
        "plans/Forecast new.csv": snapshot(3),
    }
    assert misses(answered(opened(tmp_path, files, lag=1), "Leave it out")) == [1] * 6
    told = (("Forecast new.csv", "April 2025"),)
    assert misses(scored(tmp_path, files, lag=1, forecast_stands_for=told)) == [1] * 8


@pytest.mark.parametrize("month", [2, 3])
def test_a_damaged_snapshot_is_named_and_can_be_left_out(tmp_path, month):
    save(tmp_path, {"Actuals.csv": ACTUALS, **snapshots()})
    (tmp_path / f"plans/Forecast 2025-0{month}.csv").write_bytes(b"PK\x03\x04 cut short")
    outcome = opened(tmp_path, {"Actuals.csv": ACTUALS, "plans/.x": ""}, lag=1, unmatched="skip")
    assert f"Forecast 2025-0{month}.csv" in outcome.problem.headline
    assert misses(answered(outcome, "Leave it out")) == [1] * 6


def test_a_stranger_in_the_folder_is_passed_over_and_named(tmp_path):
    files = {"Actuals.csv": ACTUALS, **snapshots(), "plans/Read me.txt": "Ask Sam.\nNot final."}
    analysis = scored(tmp_path, files, lag=1)
    assert misses(analysis) == [1] * 8
    assert "Not used from the folder: “Read me.txt”" in notes(analysis)


def test_files_that_differ_in_small_ways_are_still_alike(tmp_path):
    actuals = [
        (a if a == "SKU" else {"Oar": "007", "Sail": "008"}[a], *rest) for a, *rest in ACTUALS
    ]
    files = {
        "Actuals.csv": actuals,
        "plans/FC 2025-01.csv": "SKU;Month;Forecast\n007;01.02.2025;111,0\n008;01.02.2025;1.011,0",
        "plans/FC 2025-02.csv": "Plan of February\n\nmonth,sku,Fcst\n"
        "2025-03-31,7,121\n2025-03-31,8,1021",
        "plans/FC 2025-03.csv": "SKU;Month;Forecast\n"
        "007;Apr 2025;131\n008;Apr 2025;1.031\nTotal;;1.162",
    }
    analysis = scored(tmp_path, files)
    assert misses(analysis) == [1] * 6
    assert left_out(analysis)["total row"] == 1


def test_a_cell_is_addressed_with_its_file(tmp_path):
    rows = scored(tmp_path, {"Actuals.csv": ACTUALS, **snapshots()}, lag=2).rows
    assert rows.roles.forecasts[0].origin.address(rows.positions[-1]) == "Forecast 2025-04.csv!C3"


def test_a_saved_setup_picks_up_next_months_file_and_every_file_is_protected(tmp_path):
    outcome = opened(tmp_path, {"Actuals.csv": ACTUALS, **snapshots(made=range(3))}, lag=1)
    saved = setup_from_json(setup_to_json(outcome.settled_setup()))
    save(tmp_path, snapshots(made=[3]))
    later = Pipeline(Source.of_file(tmp_path / "Actuals.csv")).run(saved)
    assert misses(later.analysis) == [1] * 8
    assert set(later.paths) == set(tmp_path.rglob("*.csv"))


def test_budget_and_reforecasts_are_rivals(tmp_path):
    sheets = {"Actuals": ACTUALS, "Budget": plan(9), "3+9": plan(5), "6+6": plan(2)}
    sheets["Budget (old)"] = plan(70)
    analysis = scored(tmp_path, {"book.xlsx": sheets})
    found = {name: set(misses(analysis, at)) for at, name in enumerate(analysis.rows.names)}
    assert found == {"Budget": {9}, "3+9": {5}, "6+6": {2}}


def region(size, miss):
    return [
        ("Month", "Actual", "Forecast"),
        *((m, size + 7 * at, size + 7 * at + miss) for at, m in enumerate(MONTHS)),
    ]


REGIONS = {"North": region(100, 2), "South": region(200, 4), "West": region(300, 9)}


def test_regions_are_a_label_and_their_total_is_not_added(tmp_path):
    outcome = opened(tmp_path, {"book.xlsx": {**REGIONS, "Total": region(600, 15)}})
    together = answered(outcome, "All together")
    analysis = Pipeline(outcome.source).run(together.setup.changed(by=("Sheet",))).analysis
    assert by_group(analysis, "MAE") == {"North": 2, "South": 4, "West": 9}


def test_files_with_both_sides_are_stacked(tmp_path):
    files = {f"all/Sales {name}.csv": rows for name, rows in REGIONS.items()}
    assert by_group(scored(tmp_path, files, by=("File",)), "MAE") == {
        "North": 2,
        "South": 4,
        "West": 9,
    }


def test_names_that_the_actuals_have_as_labels_are_matched_on(tmp_path):
    actuals = [("Region", "Month", "Actual")]
    actuals += [
        (name, month, size) for name, rows in REGIONS.items() for month, size, _ in rows[1:]
    ]
    files = {f"plans/{name}.csv": [(m, f) for m, _, f in rows] for name, rows in REGIONS.items()}
    analysis = scored(tmp_path, {"Actuals.csv": actuals, **files}, by=("Region",))
    assert by_group(analysis, "MAE") == {"North": 2, "South": 4, "West": 9}


def test_parts_or_rivals_is_asked_where_nothing_shows_it(tmp_path):
    actuals = [("Month", "Actual"), *((month, 600 + 21 * at) for at, month in enumerate(MONTHS))]
    files = {f"plans/{name}.csv": [(m, f) for m, _, f in rows] for name, rows in REGIONS.items()}
    outcome = opened(tmp_path, {"Actuals.csv": actuals, **files}, duplicates="sum")
    assert misses(answered(outcome, "Parts of one")) == [15] * 6


def test_snapshots_for_each_region(tmp_path):
    files = {
        f"plans/{item} 2025-0{at + 1}.csv": [
            row[1:] for row in snapshot(at) if row[0] in ("SKU", item)
        ]
        for at in range(4)
        for item in LEVELS
    }
    assert misses(scored(tmp_path, {"Actuals.csv": ACTUALS, **files}, lag=2)) == [2] * 8


def test_sheets_without_dates_are_the_periods_that_they_are_named_for(tmp_path):
    sheets = {
        month: [("SKU", "Actual", "Forecast"), ("Oar", 10 + at, 12 + at), ("Sail", 50 - at, 51)]
        for at, month in enumerate(MONTHS)
    }
    analysis = answered(opened(tmp_path, {"book.xlsx": sheets}), "All together")
    assert len(analysis.rows) == 12
    assert [analysis.rows.periods.name(at) for at in range(6)] == MONTHS


def test_actuals_that_are_exported_afresh_each_month_count_once(tmp_path):
    files = {
        f"sales/Actuals 2025-0{last}.csv": [
            ACTUALS[0],
            *(e for e in ACTUALS[1:] if e[1] in MONTHS[:last]),
        ]
        for last in (4, 5, 6)
    }
    assert misses(scored(tmp_path, {**files, "Budget.csv": plan(3)})) == [3] * 12


def test_monthly_reports_with_both_sides_are_snapshots_with_the_latest_actuals(tmp_path):
    def report(made):
        rows = [
            (item, month, size if at < made else None, size + at - made if at >= made else None)
            for item, month, size in ACTUALS[1:]
            for at in [MONTHS.index(month)]
        ]
        return [("SKU", "Month", "Actual", "Forecast"), *rows]

    files = {f"reports/Report 2025-0{made + 1}.csv": report(made) for made in range(6)}
    assert misses(scored(tmp_path, files, lag=2)) == [2] * 6


@pytest.mark.parametrize("folder", ["", "all/"])
def test_actuals_snapshots_and_an_item_master_sort_themselves_out(tmp_path, folder):
    files = {"export_2.csv": MASTER, **snapshots("DP 2025-0{}.csv"), "export_1.csv": ACTUALS}
    files = {folder + name: rows for name, rows in files.items()}
    analysis = scored(tmp_path, files, lag=1, weight="Price", by=("Family",))
    assert by_group(analysis, "MAE") == {"Wood": 20, "Cloth": 3}


def test_a_folder_of_snapshots_is_found_inside_the_folder_that_was_opened(tmp_path):
    files = {
        "job/Actuals.csv": ACTUALS,
        "job/Item master.csv": MASTER,
        "job/Old/Actuals.csv": ACTUALS,
        **snapshots("job/Snapshots/DP 2025-0{}.csv"),
    }
    analysis = scored(tmp_path, files, lag=1, weight="Price", by=("Family",))
    assert by_group(analysis, "MAE") == {"Wood": 20, "Cloth": 3}


def test_inner_folders_are_left_alone_when_the_folder_has_its_own_forecasts(tmp_path):
    files = {
        "job/Check.csv": "Month,Actual,Forecast\n2025-01,10,12\n2025-02,20,17",
        **snapshots("job/Snapshots/DP 2025-0{}.csv"),
    }
    assert scored(tmp_path, files).rows.forecasts[0].point.tolist() == [12, 17]


def test_a_folder_with_several_files_of_each_side(tmp_path):
    halves = {
        f"all/Actuals {name}.csv": [ACTUALS[0], *ACTUALS[1 + at :: 2]]
        for at, name in enumerate("AB")
    }
    outcome = opened(
        tmp_path, {**halves, **snapshots("all/Forecast 2025-0{}.csv", range(3))}, lag=1
    )
    save(tmp_path, snapshots("all/Forecast 2025-0{}.csv", [3]))
    assert misses(Pipeline(outcome.source).run(outcome.setup).analysis) == [1] * 8


def test_files_that_could_be_either_side_are_not_guessed_at(tmp_path):
    with pytest.raises(Problem, match="Nothing shows which"):
        opened(tmp_path, {"a.csv": plan(0), "b.csv": plan(3)})
    assert "no actuals" in opened(tmp_path, snapshots()).problem.headline


@pytest.mark.parametrize(
    "name", ["FC250{}", "250{}14 plan", "plan_0{}2025", "plan 20250{}14093000"]
)
def test_bare_digits_are_read_as_the_rows_suggest(tmp_path, name):
    files = {"Actuals.csv": ACTUALS, **snapshots(f"plans/{name}.csv")}
    assert misses(scored(tmp_path, files, lag=2)) == [2] * 8


def test_numbered_snapshots_are_asked_about(tmp_path):
    outcome = opened(tmp_path, {"Actuals.csv": ACTUALS, **snapshots("plans/Plan {}.csv")}, lag=2)
    assert misses(answered(outcome, "Before its first period: Jan 2025")) == [2] * 8


def test_a_budget_beside_snapshots_serves_every_lag(tmp_path):
    files = {"Actuals.csv": ACTUALS, "Budget 2025.csv": plan(9), **snapshots()}
    analysis = scored(tmp_path, files, lag=2, forecasts=("Forecast", "Budget 2025"))
    assert (misses(analysis, 0), misses(analysis, 1)) == ([2] * 8, [9] * 8)


def test_snapshots_may_have_the_actuals_in_their_past_periods(tmp_path):
    def files(too_high):
        return {
            f"plans/Plan 2025-0{made + 1}.csv": [
                ("SKU", *MONTHS),
                *(
                    (e, *(n + 10 * at + too_high(at - made) for at in range(6)))
                    for e, n in LEVELS.items()
                ),
            ]
            for made in range(6)
        }

    closed = files(lambda lag: lag + 5 if lag >= 0 else 0)
    assert misses(scored(tmp_path, closed, lag=1)) == [6] * 8
    frozen = files(lambda lag: max(lag, 1))
    assert "no actuals" in opened(tmp_path, frozen).problem.headline


def test_actuals_and_a_budget_for_each_region(tmp_path):
    sheets = {f"Actual {name}": [each[:2] for each in rows] for name, rows in REGIONS.items()}
    sheets |= {f"Budget {name}": [each[::2] for each in rows] for name, rows in REGIONS.items()}
    together = answered(opened(tmp_path, {"book.xlsx": sheets}), "All together")
    assert misses(together) == [2] * 6 + [4] * 6 + [9] * 6


def test_the_same_forecast_in_money_is_no_rival(tmp_path):
    sheets = {"Actuals": ACTUALS, "Forecast units": plan(3), "Forecast value": plan(9000)}
    analysis = scored(tmp_path, {"book.xlsx": sheets})
    assert (len(analysis.rows.names), set(misses(analysis))) == (1, {3})


@pytest.mark.parametrize("name", ["Orders", "Data"])
def test_a_price_list_is_not_the_actuals_although_the_first_order_lines_match_nothing(
    tmp_path, name
):
    early = [("Oar", f"2024-03-{1 + at % 28:02}", 1 + at % 7) for at in range(5_000)]
    orders = [("SKU", "Date", "Qty"), *early, *((e[0], f"15 {e[1]}", e[2]) for e in ACTUALS[1:])]
    prices = [("SKU", "Family", "Unit price"), ("Oar", "Wood", 120), ("Sail", "Cloth", 990)]
    sheets = {**{MONTHS[at]: snapshot(at) for at in range(4)}, name: orders, "Items": prices}
    choices = {"lag": 1, "duplicates": "sum", "part_periods": "keep"}
    assert misses(scored(tmp_path, {"book.xlsx": sheets}, **choices)) == [1] * 8


def test_numbered_months_beside_a_snapshot_are_asked_about(tmp_path):
    files = {name: [("SKU", "M1", "M2"), *rows[1:]] for name, rows in snapshots().items()}
    outcome = opened(tmp_path, {"Actuals.csv": ACTUALS, **files}, lag=2)
    assert misses(answered(outcome, "Yes")) == [2] * 8


def test_several_runs_a_day_are_told_apart_by_their_times(tmp_path):
    hours = [(f"2025-03-02 {hour:02}:00", 500 + 7 * hour) for hour in range(24)]
    files = {
        f"runs/forecast_20250301_{run:02}00.csv": [
            ("Time", "Forecast"),
            *((t, n + run) for t, n in hours),
        ]
        for run in (6, 12)
    }
    analysis = scored(tmp_path, {"load.csv": [("Time", "Actual"), *hours], **files}, lag=15)
    assert pairs(analysis) == [(521, 533)]  # 03:00, from the run at noon


def test_a_wrong_separator_for_a_stack_is_a_problem_and_no_crash(tmp_path):
    files = {f"all/{name}.csv": rows for name, rows in REGIONS.items()}
    assert opened(tmp_path, files, separator="\t").problem is not None


def test_a_heading_that_an_older_setup_names_still_means_its_column(tmp_path):
    sheets = {"Actuals": ACTUALS, "Budget": plan(9, "Planned"), "Outlook": plan(5, "Planned")}
    sheets["Outlook"] = sheets["Outlook"][:7]  # so that the budget is the likelier
    assert misses(scored(tmp_path, {"book.xlsx": sheets}, forecasts=("Planned",))) == [9] * 12


def test_a_snapshot_whose_items_are_blank_is_named(tmp_path):
    blank = [snapshot(0)[0], *((None, *rest) for _, *rest in snapshot(0)[1:])]
    files = {"Actuals.csv": ACTUALS, **snapshots(), "plans/Forecast 2025-01.csv": blank}
    assert opened(tmp_path, files).problem.advice == "It has no “SKU”."
