import io
import json
import subprocess

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.export.json_report import json_report
from core.export.scores_csv import write_scores
from core.pipeline import Pipeline
from core.present.findings.stated import stated_findings
from core.present.pack import pack_of
from core.present.pages import summary
from core.present.screen import build_screen
from core.read.source import Source
from core.setup import Setup
from core.view import View
from tests.evaluate import made_up
from tests.export.helpers import opened, texts, workbook_bytes
from tests.present.scenes import analysed, outcome
from tests.present.test_any_data import NEVER_SHOWN, chart_texts
from ui.pdf.report import write_pdf

# The misses are 4, 4, 6, 950, 4, 3 and 5. Without the typo: 26 of 611.
WEEK = [(102, 98), (97, 101), (110, 104), (1050, 100), (99, 103), (108, 111), (95, 100)]
TYPO = "Day,Actual,Forecast\n" + "".join(
    f"2025-03-{3 + at:02},{a},{f}\n" for at, (a, f) in enumerate(WEEK)
)


def monthly(errors, heading="Month,Actual,Forecast"):
    rows = (
        f"{2024 + at // 12}-{at % 12 + 1:02},{100 + error},100\n" for at, error in enumerate(errors)
    )
    return f"{heading}\n{''.join(rows)}"


def in_json(analysis):
    return json.loads("".join(json_report(analysis)))["findings"]


def after_a_click(text, link):
    pipeline = Pipeline(Source("data.csv", content=text.encode()))
    return pipeline.run(Setup().applying(*link.action.changes)).analysis


def test_a_typo_is_named_and_one_click_leaves_it_out():
    analysis = analysed(TYPO)
    (entry,), (stated,) = in_json(analysis), stated_findings(analysis, 0)
    assert entry == {
        "kind": "freak",
        "rows": [5],
        "share": pytest.approx(100 * 950 / 976),
        "text": "Row 5 (6 Mar 2025) alone makes 97% of the error, with an actual of 1,050 against "
        "a forecast of 100. Without it the miss is 4.3% instead of 58.8%.",
    }
    leave_out, show = stated.remark.links
    assert list(show.action.positions()) == [3]
    mended = after_a_click(TYPO, leave_out)
    assert len(mended.rows) == 6 and in_json(mended) == []


@pytest.mark.parametrize("sign", ["actual-minus-forecast", "forecast-minus-actual"])
def test_a_lean_says_what_correcting_it_would_have_gained(sign):
    # The first six average 10. The last six miss by 66 in all, and by 10 once that is added.
    (lean,) = in_json(analysed(monthly([9, 12, 8, 11, 9, 11, 13, 9, 12, 9, 12, 11]), sign=sign))
    assert lean["text"] == (
        "The forecast ran 10.5 too low on average, and was too low in all 12 rows. Adding 10, as "
        "learned up to Jun 2024, would have cut the later misses by 85%."
    )


def test_a_shift_has_its_date_and_one_click_scores_from_then_on():
    text = monthly([1, -1] * 7 + [-21, -19] * 5)
    (entry,), (stated,) = in_json(analysed(text)), stated_findings(analysed(text), 0)
    assert entry["since"] == "2025-03-01"
    assert entry["text"] == (
        "From Mar 2025 on, the forecast ran 25% too high. Before that it ran neither high nor low."
    )
    assert len(after_a_click(text, stated.remark.links[0]).rows) == 10


def test_a_pocket_ties_to_the_sheet_and_one_click_looks_inside():
    table, where = made_up.with_fault(made_up.sound(1, "90 items, 18 months", "normal"), "pocket")
    text, south = table.to_csv(index=False), table["Region"] == "South"
    volume, miss = table["Actual"].abs(), (table["Actual"] - table["Forecast"]).abs()
    (entry,), (stated,) = in_json(analysed(text)), stated_findings(analysed(text), 0)
    assert entry["where"] == where
    assert entry["text"].startswith(
        f"The rows where Region is “South” are {volume[south].sum() / volume.sum():.0%} of the "
        f"volume, but {miss[south].sum() / miss.sum():.0%} of the error."
    )
    assert len(after_a_click(text, stated.remark.links[0]).rows) == south.sum()


def test_measures_in_unlike_units_are_searched_one_by_one():
    rows = "".join(
        f"{at + 1},{a},{f},{5000 + 300 * (-1) ** at},5000\n" for at, (a, f) in enumerate(WEEK)
    )
    (entry,) = in_json(analysed(f"Week,Actual tea,Forecast tea,Actual jam,Forecast jam\n{rows}"))
    assert entry["text"].startswith("“tea”: Row 5") and "97% of the error" in entry["text"]


def test_a_large_files_first_results_and_its_csv_do_not_wait(monkeypatch):
    monkeypatch.setattr(summary, "MOST_ROWS_SEARCHED_AT_ONCE", 5)
    result = outcome(TYPO)
    write_scores(result.analysis, io.BytesIO())
    first = build_screen(result, View()).page
    assert not result.analysis.findings
    assert first.finish().rows[1:] == first.rows
    page = build_screen(result, View()).page
    assert not page.finish and page.rows[0][0].title == "One row decides the result"


def test_findings_come_first_in_the_workbook():
    lines = texts(opened(workbook_bytes(analysed(TYPO)))["Summary"])
    assert lines[3:5] == ["What stands out", "One row decides the result"]


def test_the_pdf_leads_with_findings_and_has_the_lag_and_unit_on_every_page(qapp, tmp_path):
    table, _ = made_up.with_fault(made_up.sound(1, "90 items, 18 months", "normal"), "pocket")
    table = table.assign(Lag=3).rename(columns={"Actual": "Actual [kg]"})
    with (path := tmp_path / "report.pdf").open("wb") as file:
        write_pdf(pack_of(made_up.analysed(table, by=("Kind",)), "data.csv"), file)
    text = subprocess.run(
        ["pdftotext", "-layout", path, "-"], capture_output=True, encoding="utf-8"
    ).stdout
    pages = [" ".join(each.split()) for each in text.split("\f")[:-1]]
    assert pages[0].index("Much worse in one part") < pages[0].index("MAE")
    assert len(pages) > 1 and all("Unit: kg" in each and "Lag: 3" in each for each in pages)
    assert "…" not in text


DISTORTIONS = {
    "no actuals": lambda table, rows: table.assign(Actual=table["Actual"].mask(rows, 0)),
    "no forecasts": lambda table, rows: table.assign(Forecast=table["Forecast"].mask(rows, 0)),
    "exact": lambda table, rows: table.assign(
        Forecast=table["Forecast"].mask(rows, table["Actual"])
    ),
    "flat": lambda table, rows: table.assign(Forecast=5.0),
    "negative": lambda table, rows: table.assign(
        Actual=table["Actual"].mask(rows, -table["Actual"])
    ),
    "huge": lambda table, rows: table.assign(Actual=table["Actual"].mask(rows, 1e12)),
    "undated": lambda table, rows: (
        table.assign(Date=table["Date"].mask(rows)) if "Date" in table else table
    ),
    "lags": lambda table, rows: table.assign(Lag=np.where(rows, 1, 9)),
    "late": lambda table, rows: table.assign(Forecast=table["Actual"].shift(1)),
    "label": lambda table, rows: table.assign(Flag=np.where(rows, "Yes", "No")),
}


@settings(max_examples=120, derandomize=True, deadline=None)
@given(
    st.sampled_from(list(made_up.SIZES)),
    st.sampled_from(made_up.NOISES),
    st.lists(st.tuples(st.sampled_from(list(DISTORTIONS)), st.integers(0, 6)), max_size=3),
    st.sampled_from(
        [{}, {"percent_of": "forecast"}, {"time": ""}, {"forecasts": ("Forecast", "Rival")}]
    ),
)
def test_whatever_the_data_findings_are_few_and_well_spoken(size, noise, distortions, choices):
    table = made_up.sound(0, size, noise)
    table["Rival"], place = table["Forecast"][::-1].to_numpy(), np.arange(len(table))
    later = table["Date"].rank(pct=True) > 0.5 if "Date" in table else place % 2 == 0
    some = [
        place >= 0,
        place == 3,
        place % 7 == 0,
        place < len(table) / 3,
        later,
        ~later,
        place != 3,
    ]
    for name, which in distortions:
        table = DISTORTIONS[name](table, some[which])
    choices = {"actual": "Actual", "forecasts": ("Forecast",)} | choices
    if (analysis := analysed(table.to_csv(index=False), **choices)) is None:
        return
    found = stated_findings(analysis, 0)
    assert len(found) <= 5
    for each in found:
        assert 0 < each.finding.share <= 1 + 1e-9 and len(each.finding.positions())
        assert "–" not in each.remark.text  # which stands for a figure that is undefined
        for text in (each.remark.text, *chart_texts(each.blocks[1])):
            assert not NEVER_SHOWN.search(text), text
