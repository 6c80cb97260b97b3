"""What the installed forecast-report must do, on any system."""

import csv
import io
import json
from collections.abc import Mapping
from math import isclose
from pathlib import Path
from subprocess import CompletedProcess

from openpyxl import load_workbook
from pptx import Presentation

from core.examples import EXAMPLES
from installer.product import VERSION
from installer.smoke.expecting import expect
from installer.smoke.installed import Installed
from installer.smoke.samples import (
    FORECAST_NAME,
    MAE_ACROSS_ZONES,
    SCORES,
    write_night_of_the_clock_change,
)


def check_report(program: Installed, samples: list[Path]) -> None:
    said = program.run_report("--version")
    expect(said.stdout.split()[-1:] == [VERSION], f"the version is {VERSION}", said)
    for sample in samples:
        expect_scores(program.run_report(sample), f"right scores from {sample.suffix}")
    _check_time_zones(program)
    _check_exports(program, samples[0])
    examples = [program.resources / "examples" / each.file_name for each in EXAMPLES]
    expect(all(map(Path.exists, examples)), "the examples are there")
    licences = " ".join(path.name for path in (program.resources / "licences").iterdir())
    expect(
        all(name in licences for name in ("Qt Core", "Python", "pyarrow", "Rust crates")),
        "the licences are there",
    )


def expect_scores(report: CompletedProcess[str], claim: str) -> None:
    forecast = json.loads(report.stdout)["forecasts"][0] if report.returncode == 0 else {}
    expect(forecast.get("name") == FORECAST_NAME and _are_right(forecast["metrics"]), claim, report)


def _are_right(scores: Mapping[str, str | float]) -> bool:
    return all(isclose(float(scores[key]), right) for key, right in SCORES.items())


def _check_time_zones(program: Installed) -> None:
    """Windows has no database of zones, so the bundle must bring one."""
    actuals, forecasts = write_night_of_the_clock_change(program.documents)
    done = program.run_report(
        actuals, "--forecast-file", forecasts, "--actuals-zone", "Europe/Berlin"
    )
    report = json.loads(done.stdout) if done.returncode == 0 else None
    found = report and (report["rows"]["scored"], report["forecasts"][0]["metrics"]["MAE"])
    expect(found == (6, MAE_ACROSS_ZONES), "hours match across the autumn clock change", done)


def _check_exports(program: Installed, sample: Path) -> None:
    def export(suffix: str) -> bytes:
        path = program.documents / f"Отчёт{suffix}"
        done = program.run_report(sample, "--out", path)
        expect(done.returncode == 0 and path.exists(), f"a {suffix} is exported", done)
        return path.read_bytes()

    scores = next(csv.DictReader(export(".csv").decode("utf-8-sig").splitlines()))
    expect(_are_right(scores), "it holds the right scores", scores)

    book = load_workbook(io.BytesIO(export(".xlsx")), data_only=True)
    values = {value for sheet in book for row in sheet.values for value in row}
    expect(SCORES["MAE"] in values, "it holds the right MAE", values)

    slides = Presentation(io.BytesIO(export(".pptx"))).slides
    has_a_chart = any(shape.has_chart for slide in slides for shape in slide.shapes)
    expect(has_a_chart, "they are slides with a chart")

    pdf = export(".pdf")
    expect(pdf.startswith(b"%PDF") and b"/FontFile" in pdf, "it is a PDF with text in it")
