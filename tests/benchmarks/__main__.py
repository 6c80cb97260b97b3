"""uv run --group benchmark python -m tests.benchmarks [PART ...]

Prints Markdown tables. Needs Linux or macOS, and about 3 GB under build/benchmark.
"""

import argparse
import csv
import math
import subprocess
import sys

from tests.benchmarks.peers import FORECASTS
from tests.benchmarks.timing import FOLDER, REPORT, ROOT, made, once, planner_exports, race

MILLION = 1_000_000
BY_ITEM = ["--by", "Item", *(word for name in FORECASTS for word in ("--forecast", name))]
SEVEN = [*BY_ITEM, "--metrics", "MAE,MSE,RMSE,MAPE,sMAPE,ME,WAPE"]
OURS, THEIRS = FOLDER / "ours.csv", FOLDER / "theirs.csv"
PEER = [sys.executable, "-m", "tests.benchmarks.peers"]

# Each shows a window, and leaves as soon as it has been painted.
_LEAVE = "paintEvent = lambda *_: __import__('os')._exit(0)"
BARE_WINDOW = f"""
from PySide6.QtWidgets import QApplication, QMainWindow
class Window(QMainWindow): {_LEAVE}
application, window = QApplication([]), Window()
window.resize(1366, 706)
window.show()
application.exec()
"""
FIRST_SCREEN = f"""
import main, ui.widgets.basics as basics
basics.Tile.{_LEAVE}
main.open_window()
"""


def heading(title, *columns):
    print(f"\n### {title}\n\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}")


def check_agreement(theirs):
    """With a script that has a column for each forecast and metric."""
    with OURS.open(encoding="utf-8-sig") as own, theirs.open() as other:
        first = next(csv.DictReader(own))
        twin = next(row for row in csv.DictReader(other) if row["Item"] == first["Item"])
    for key in SEVEN[-1].split(","):
        assert math.isclose(float(first[key]), float(twin[f"{first['Forecast']} {key}"])), key


def peers(repeats):
    scripts = {
        "polars-by-hand": "polars by hand",
        "duckdb": "DuckDB",
        "polars": "polars + utilsforecast",
    }
    heading(
        "Read, score and write; our speed beside each", "File", "forecast-report", *scripts.values()
    )
    for name, rows, writer, shuffled in (
        ("a.xlsx", MILLION, "write_xlsx", False),
        ("a.xlsx", MILLION, "write_xlsx", True),
        ("a.csv", 10 * MILLION, "write_csv", False),
        ("a.csv", 10 * MILLION, "write_csv", True),
        ("a.csv", 1000, "write_csv", False),
    ):
        path = made(name, rows, writer, shuffled)
        title = f"{rows:,}-row {path.suffix[1:]}, {'shuffled' if shuffled else 'sorted'}"
        # DuckDB would have to download an extension to read a workbook.
        hows = [each for each in scripts if each != "duckdb" or path.suffix == ".csv"]
        outs = {each: FOLDER / f"{each}.csv" for each in hows}
        ours, *theirs = race(
            [
                [*REPORT, path, *SEVEN, "--out", OURS],
                *([*PEER, each, path, outs[each]] for each in hows),
            ],
            repeats,
        )
        for how in {"polars-by-hand", "duckdb"} & outs.keys():
            check_agreement(outs[how])
        cells = {
            how: f"{each}: {each.seconds / ours.seconds:.1f}x"
            for how, each in zip(hows, theirs, strict=True)
        }
        print("|", " | ".join([title, str(ours), *(cells.get(each, "") for each in scripts)]), "|")


def slow_peers(repeats):
    heading("The pandas scripts, one run each", "Script", "1,000,000-row xlsx")
    for how in ("pandas-calamine", "pandas-openpyxl"):
        print(f"| {how} | {once([*PEER, how, made('a.xlsx', MILLION, 'write_xlsx'), THEIRS])} |")


def scoring(repeats):
    heading("Scoring alone: 1,000,000 rows, 20,000 items", "Rows", "Ours", "Peer", "Speed")
    for shuffled in (False, True):
        print(f"| {'shuffled' if shuffled else 'sorted'} | ", end="")
        run_module("scoring", made("a.csv", MILLION, shuffled=shuffled))


def start(repeats):
    heading("Start to a painted window", "Forecast Check", "A bare Qt window", "Ratio")
    ours, bare = race(
        [[sys.executable, "-c", code] for code in (FIRST_SCREEN, BARE_WINDOW)], 3 * repeats
    )
    print(f"| {ours} | {bare} | {ours.seconds / bare.seconds:.1f}x |")


def window(repeats):
    heading(
        "The window, on the shuffled 1,000,000-row xlsx",
        "Gesture",
        "Until painted",
        "Until all is done",
        "Longest stall",
    )
    run_module("window", made("a.xlsx", MILLION, "write_xlsx", shuffled=True))


def features(repeats):
    sizes = (MILLION // 10, MILLION)
    heading("Other kinds of file and output", "Work", *(f"{rows:,} rows" for rows in sizes))
    costs = {}
    for rows in sizes:
        clean, scores = made("a.csv", rows), [*SEVEN, "--out", OURS]
        apart = ["--forecast-file", made("forecasts.csv", rows, "write_forecasts_apart")]
        jobs = {
            "A clean CSV": [clean, *scores],
            "Decimal commas and currency text": [made("german.csv", rows, "write_german"), *scores],
            "A title, a total row and a note": [made("titled.csv", rows, "write_titled"), *scores],
            "300 columns, as many cells": [made("wide.csv", rows, "write_wide"), *scores],
            "Months across": [made("across.csv", rows, "write_across"), *scores],
            "Two files, matched": [
                made("actuals.csv", rows, "write_actuals_apart"),
                *apart,
                *scores,
            ],
            "All 17 metrics, with medians and MASE": [clean, *BY_ITEM, "--out", OURS],
            "All 17 metrics as JSON": [clean, *BY_ITEM],
            "PDF report, with box plots": [clean, *BY_ITEM, "--out", FOLDER / "ours.pdf"],
            "Excel workbook": [clean, *BY_ITEM, "--out", FOLDER / "ours.xlsx"],
        }
        timed = race([[*REPORT, *job] for job in jobs.values()], repeats)
        for name, cost in zip(jobs, timed, strict=True):
            costs.setdefault(name, []).append(f"{cost} ({cost.seconds / timed[0].seconds:.1f}x)")
    for name, cells in costs.items():
        print(f"| {name} | {' | '.join(cells)} |")


def quantiles(repeats):
    heading(
        "Nine quantiles, 1,000,000 rows", "Layout", "forecast-report", "polars by hand", "Speed"
    )
    columns, rows = (
        made(f"quantile-{each}.csv", MILLION, f"write_quantile_{each}")
        for each in ("columns", "rows")
    )
    job = ["--by", "Item", "--metrics", "MAE,Coverage,Width,Winkler,Pinball,WIS", "--out", OURS]
    in_rows, ours, theirs = race(
        [[*REPORT, rows, *job], [*REPORT, columns, *job], [*PEER, "quantiles", columns, THEIRS]],
        repeats,
    )
    with OURS.open(encoding="utf-8-sig") as own, THEIRS.open() as other:
        first = next(csv.DictReader(own))
        twin = next(row for row in csv.DictReader(other) if row["Item"] == first["Item"])
    assert math.isclose(float(first["WIS"]), float(twin["WIS"]))
    print(f"| A column for each | {ours} | {theirs} | {theirs.seconds / ours.seconds:.1f}x |")
    print(f"| A row for each | {in_rows} | | |")


def planner(repeats):
    heading(
        "24 snapshots of 5,000 items, 360,000 order lines and an item master",
        "Saved as",
        "forecast-report",
        "polars",
        "Speed",
    )
    choices = ["--lag", "1", "--weight", "Unit price", "--by", "Family", "--unmatched", "zero"]
    for suffix in (".csv", ".xlsx"):
        paths = planner_exports(suffix)
        ours, theirs = race(
            [
                [*REPORT, *paths, *choices, "--metrics", "WAPE", "--out", OURS],
                [sys.executable, "-m", "tests.benchmarks.planner_peer", *paths, THEIRS],
            ],
            repeats,
        )
        with OURS.open(encoding="utf-8-sig") as own, THEIRS.open() as other:
            scores = {row["Family"]: float(row["WAPE"]) for row in csv.DictReader(own)}
            for row in csv.DictReader(other):
                assert math.isclose(scores[row["Family"]], float(row["WAPE"])), row
        print(f"| {suffix[1:]} | {ours} | {theirs} | {theirs.seconds / ours.seconds:.1f}x |")


def run_module(name, path):
    sys.stdout.flush()
    # Through main, for the settings that it gives the process.
    code = f"import main, sys, tests.benchmarks.{name} as part; part.main(sys.argv[1])"
    subprocess.run([sys.executable, "-c", code, path], cwd=ROOT, check=True)


PARTS = {
    part.__name__: part
    for part in (peers, scoring, start, window, features, planner, quantiles, slow_peers)
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; all by default"
    )
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    for name in options.parts or PARTS:
        PARTS[name](options.repeats)
