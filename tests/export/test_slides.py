import io
import subprocess
import sys
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from pptx import Presentation

from core.comments import Comment
from core.examples import EXAMPLES
from core.export.slides.build import write_slides
from core.pipeline import Pipeline
from core.present.pack import pack_of
from core.subject import Subject
from tests.export.helpers import AWKWARD_LABELS, FIVE_ROWS, analysed, sales

# Budget profit 20. Sales fall by 50, to a loss of 30; rent saves 5, to a loss of 25.
STATEMENT = [
    ["Account", "Actual", "Budget"],
    ["Revenue", 150, 200],
    ["Rent expense", 45, 50],
    ["Wages expense", 130, 130],
    ["Net profit", -25, 20],
]


def slides_of(analysis, comments=()):
    file = io.BytesIO()
    write_slides(pack_of(analysis, "data.csv", analysis.showing, comments), file)
    return list(Presentation(file).slides)


def titles(slides):
    return [each.shapes.title.text for each in slides]


def charts(slides, name=""):
    shapes = (shape for each in slides for shape in each.shapes)
    return [each.chart for each in shapes if each.has_chart and name in each.name]


def tables(slides, name):
    shapes = (shape for each in slides for shape in each.shapes)
    found = (each.table for each in shapes if each.has_table and name in each.name)
    return [[[cell.text for cell in row.cells] for row in each.rows] for each in found]


def texts(slide):
    return [each.text_frame.text for each in slide.shapes if each.has_text_frame]


def sheet_behind(chart):
    return openpyxl.load_workbook(io.BytesIO(chart.part.chart_workbook.xlsx_part.blob)).active


def test_the_headline_is_the_title_and_the_scope_is_at_the_foot(tmp_path):
    cover, *slides = slides_of(analysed(tmp_path, FIVE_ROWS, title="May review"))
    assert cover.shapes.title.text == "May review"
    assert titles(slides)[0].startswith("On average the forecast missed by 1.2")
    scope = "Forecast against Actual · Scored: Jan 2025 to May 2025"
    assert all(scope in texts(each) for each in slides)


def test_a_chart_holds_the_figures_and_so_does_the_sheet_behind_it(tmp_path):
    (chart,) = charts(slides_of(analysed(tmp_path, FIVE_ROWS)), "Actual and forecast")
    assert [each.values for each in chart.series] == [(50, 52, 55, 51, 53), (49, 54, 54, 52, 52)]
    assert list(sheet_behind(chart).values)[:2] == [
        ("", "Actual", "Forecast"),
        ("Jan 2025", 50, 49),
    ]


def test_the_sheet_behind_a_scatter_is_where_the_chart_says(tmp_path):
    (chart,) = charts(slides_of(analysed(tmp_path, FIVE_ROWS)), "Actual against forecast")
    sheet = sheet_behind(chart)
    for series in chart.series:
        (cells,) = series._element.xpath("c:yVal//c:f/text()")
        found = [row[0].value for row in sheet[cells.partition("!")[2].replace("$", "")]]
        assert found == pytest.approx(series.values)


def test_a_stretched_scale_gives_its_figures_and_not_its_places(tmp_path):
    rows = [[f"{2023 + at // 12}-{at % 12 + 1:02}", 100, 90 + at % 3] for at in range(36)]
    rows[20][2] = 5_100
    (chart,) = charts(slides_of(analysed(tmp_path, [FIVE_ROWS[0], *rows])), "WAPE over time")
    assert chart.series[0].values == pytest.approx([abs(row[2] - 100) / 100 for row in rows])


def test_a_bridge_that_crosses_zero_stands_on_both_sides_of_it(tmp_path):
    slides = slides_of(analysed(tmp_path, STATEMENT))
    (chart,) = charts(slides, "Net profit: from")
    base, *parts, _ = (np.nan_to_num(np.array(each.values, float)) for each in chart.series)
    assert list(chart.plots[0].categories) == ["Budget", "Revenue", "Rent expense", "Actual"]
    assert base.tolist() == [0, 0, -25, 0]
    assert np.maximum(parts, 0).sum(axis=0).tolist() == [20, 20, 0, 0]
    assert np.minimum(parts, 0).sum(axis=0).tolist() == [0, -30, -5, -25]
    assert tables(slides, "Actual against")[0][-1][:4] == ["Net profit", "−25", "20", "−45"]


def test_labels_stay_text(tmp_path):
    labels = [*AWKWARD_LABELS[:7], "https://example.com", "{=A1}", "a\x01b"]
    rows = [[name, 10 + at, 12] for at, name in enumerate(labels)]
    analysis = analysed(tmp_path, [["Item", "Actual", "=Plan"], *rows], forecasts=("=Plan",))
    slides = slides_of(analysis)
    (chart,) = charts(slides, "The error of each row")
    assert list(chart.plots[0].categories)[:9] == labels[:9]
    for sheet in map(sheet_behind, charts(slides)):
        cells = [cell for row in sheet.rows for cell in row]
        assert all(each.data_type != "f" and each.hyperlink is None for each in cells)


def test_sections_can_be_left_out(tmp_path):
    every = titles(slides_of(analysed(tmp_path, FIVE_ROWS)))
    fewer = titles(slides_of(analysed(tmp_path, FIVE_ROWS, skip_sections=("sizes", "method"))))
    assert fewer == every[:2] != every


def test_a_long_table_loses_no_row_between_its_slides(tmp_path):
    rows = [[f"Shop {at}", 100 + at, 90 - each] for at in range(47) for each in range(2)]
    analysis = analysed(tmp_path, [["Shop", "Actual", "Forecast"], *rows], by=("Shop",))
    parts = tables(slides_of(analysis), "Scores for 47")
    assert len(parts) > 1
    assert [row[0] for each in parts for row in each[1:]] == [f"Shop {46 - at}" for at in range(47)]


def test_a_table_that_is_cut_short_keeps_its_total(tmp_path):
    rows = [[f"Expense {at}", 10 + at, 10] for at in range(210)]
    slides = slides_of(analysed(tmp_path, [["Account", "Actual", "Budget"], *rows]))
    (table,) = tables(slides, "Actual against")
    assert len(table) == 1 + 12 + 1 and table[-1][:3] == ["Total", "24,045", "2,100"]
    assert any("The first 12 of 210." in text for each in slides for text in texts(each))


def test_each_slide_names_the_periods_that_the_last_three_stand_for(tmp_path):
    slides = slides_of(analysed(tmp_path, sales(), last=3))
    assert all("Scored: Aug 2025 to Oct 2025" in " ".join(texts(each)) for each in slides)


def test_comments_are_beside_their_lines_and_listed_whole(tmp_path):
    note = "The order came late. " * 20
    comments = (
        Comment(Subject((("Family", "Tools"),), "2025-10"), "Timing", note),
        Comment(Subject((("Family", "Toys"),), "2025-09"), "", "Withdrawn"),
    )
    slides = slides_of(analysed(tmp_path, sales(), by=("Family",)), comments)
    beside = {row[0]: row[-1] for row in tables(slides, "Scorecard")[0]}
    assert beside["Tools"].startswith("Timing: The order") and not beside["Parts"].strip()
    assert any(note.strip() in text for each in slides for text in texts(each))
    gone = slides[titles(slides).index("1 comment on a line that is no longer in the file")]
    assert "Toys\nSep 2025 – Withdrawn" in texts(gone)


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda each: each.title)
def test_nothing_runs_off_a_slide_or_shares_an_id(example):
    for slide in slides_of(Pipeline(example.source).run(example.setup).analysis):
        ids = [each.shape_id for each in slide.shapes]
        assert len(ids) == len(set(ids))
        for shape in slide.shapes:
            assert shape.height > 0
            assert shape.top + shape.height <= 540 * 12_700
            assert shape.left + shape.width <= 960 * 12_700


def test_libreoffice_opens_what_the_command_writes(tmp_path):
    def run(*words):
        return subprocess.check_output(words, cwd=Path(__file__).parents[2], text=True, timeout=120)

    analysed(tmp_path, FIVE_ROWS)
    command = (sys.executable, "-c", "import main; main.report()", tmp_path / "data.csv")
    run(*command, "--title", "R&D <b>", "--out", tmp_path / "review.pptx")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    run("soffice", profile, "--convert-to", "pdf", "--outdir", tmp_path, tmp_path / "review.pptx")
    text = run("pdftotext", tmp_path / "review.pdf", "-")
    assert "R&D <b>" in text and "missed by 1.2" in text
