"""The workbook's Variance and Scorecard sheets."""

import io

import pytest

from core.comments import Comment
from core.export.workbook.build import write_workbook
from core.subject import Subject
from tests.export.helpers import analysed, opened, sales, under, workbook_bytes

# From a profit of 100 to a loss of 120, so that the first step crosses zero.
LOSS = [
    ["Account", "Budget", "Actual"],
    ["Product revenue", 1000, 800],
    ["Service revenue", 500, 520],
    ["Total revenue", 1500, 1320],
    ["Salaries", 1300, 1310],
    ["Rent", 100, 130],
    ["Total expenses", 1400, 1440],
    ["Net income", 100, -120],
]


def test_the_bridge_is_a_chart_whose_steps_start_where_the_last_one_ended(tmp_path):
    (chart,) = opened(workbook_bytes(analysed(tmp_path, LOSS)))["Variance"]._charts
    base, *painted = (
        {it.idx: float(it.v) for it in each.val.numRef.numCache.pt} for each in chart.series
    )
    assert chart.grouping == "stacked" and chart.series[0].spPr.noFill
    assert [each.v for each in chart.series[0].cat.strRef.strCache.pt] == [
        "Budget: 100",
        "Product revenue: −200",
        "Service revenue: +20",
        "Salaries: −10",
        "Rent: −30",
        "Actual: −120",
    ]
    assert list(base.values()) == [0, 0, -80, -80, -90, 0]
    parts = [sorted(each[at] for each in painted if at in each) for at in range(6)]
    assert parts == [[100], [-100, 100], [-20], [-10], [-30], [-120]]


def test_a_comment_stands_beside_its_line_in_a_wide_column(tmp_path):
    comments, file = (Comment(Subject((("Account", "Rent"),)), note="=new lease"),), io.BytesIO()
    write_workbook(analysed(tmp_path, LOSS), "data.csv", file, comments=comments)
    sheet = opened(file.getvalue())["Variance"]
    (rent,) = (each for each in under(sheet, "Actual against Budget") if each[:1] == ["Rent"])
    assert rent == ["Rent", 130, 100, 30, 0.3, "Unfavourable", "=new lease"]
    assert sheet.column_dimensions["G"].width > 40


@pytest.mark.parametrize(
    ("metric", "condition"), [("WAPE", "[<=0.20000000001]"), ("Accuracy", "[>=0.79999999999]")]
)
def test_the_scorecard_marks_its_figures_by_the_target(tmp_path, metric, condition):
    analysis = analysed(tmp_path, sales(), by=("Family",), target=20.0, scorecard=metric)
    sheet = opened(workbook_bytes(analysis))["Scorecard"]
    (total,) = (row for row in sheet.iter_rows() if row[0].value == "Total")
    assert total[1].number_format == f'{condition}#,##0.0%" ✓";#,##0.0%" ✗"'
    assert isinstance(total[1].value, float)
