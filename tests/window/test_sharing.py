import csv
import json
import re
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.window.files import FIVE_ROWS, MARKETS

CONTROL = Qt.KeyboardModifier.ControlModifier


def pdf_text(path):
    return subprocess.check_output(["pdftotext", "-layout", path, "-"], encoding="utf-8")


def command(*arguments, env=None):
    run = [sys.executable, "-c", "import main; main.report()", *map(str, arguments)]
    return subprocess.check_output(run, cwd=Path(__file__).parents[2], encoding="utf-8", env=env)


def test_a_table_is_copied_with_one_value_in_each_cell(user):
    user.open(MARKETS.replace("Small", "=SUM(A1)"))
    user.choose(user.sidebar.by, "Market")
    user.click(user.panel("Scores").copy_button)
    content = QApplication.clipboard().mimeData()
    headings, large, small = (line.split("\t") for line in content.text().splitlines())
    assert (large[headings.index("MAE")], large[headings.index("MAPE")]) == ("75", "7.5%")
    assert small[0] == "'=SUM(A1)"
    assert content.html().count("<tr>") == 3


def test_control_c_copies_the_selected_cells(user):
    user.open(FIVE_ROWS)
    user.click_cell(user.rows, 0, 2)
    QTest.keyClick(user.rows, Qt.Key.Key_Down, Qt.KeyboardModifier.ShiftModifier)
    QTest.keyClick(user.rows, Qt.Key.Key_C, CONTROL)
    user.wait()
    assert QApplication.clipboard().text() == "Actual\n100\n200\n"


def test_a_chart_is_copied_and_saved_sharp_and_on_white_even_in_the_dark(user):
    user.open(FIVE_ROWS)
    user.menu("Dark")
    user.click(user.charts[0].copy_button)
    user.with_file(user.folder / "chart.png", user.charts[0].save)
    for image in (QApplication.clipboard().image(), QImage(user.folder / "chart.png")):
        assert image.width() >= 1800
        assert image.pixelColor(image.width() - 60, 150).name() == "#ffffff"


def test_the_window_and_every_output_agree(user):
    path = user.open(FIVE_ROWS)
    for menu, name in (
        ("Excel workbook…", "a.xlsx"),
        ("PDF report…", "a.pdf"),
        ("Scores as CSV…", "a.csv"),
    ):
        user.with_file(user.folder / name, lambda menu=menu: user.menu(menu))
    rmse = 150**0.5
    assert user.figures["RMSE"] == "12.2"
    assert json.loads(command(path))["forecasts"][0]["metrics"]["RMSE"] == pytest.approx(rmse)
    (scores,) = csv.DictReader((user.folder / "a.csv").read_text("utf-8-sig").splitlines())
    assert float(scores["RMSE"]) == pytest.approx(rmse)
    summary = openpyxl.load_workbook(user.folder / "a.xlsx", data_only=True).worksheets[0]
    assert pytest.approx(rmse) in [cell for row in summary.values for cell in row]
    text = pdf_text(user.folder / "a.pdf")
    assert re.search(r"10 +12\.2 +150 +8% +8\.3% +3\.3%", text)
    assert user.headline in " ".join(text.split())


def test_the_pdf_needs_no_display_and_keeps_any_text_as_text(tmp_path):
    data = tmp_path / "data.csv"
    data.write_text(
        MARKETS.replace("Small", "<b>R&D").replace("Large", "Москва") + "Total,,2006,2056\n",
        "utf-8",
    )
    command(data, "--by", "Market", "--out", tmp_path / "a.pdf", env={"HOME": str(tmp_path)})
    text = pdf_text(tmp_path / "a.pdf")
    assert "<b>R&D" in text and "Москва" in text and "Total row: 1 row (row 6)" in text
    assert 2 <= text.count("\f") <= 4
    assert b"/Subtype /Image" not in (tmp_path / "a.pdf").read_bytes()


def test_a_busy_pdf_keeps_to_four_pages_and_still_has_the_method(user):
    user.open_example(2)
    user.with_file(user.folder / "a.pdf", lambda: user.menu("PDF report…"))
    text = pdf_text(user.folder / "a.pdf")
    assert text.count("\f") <= 4 and "Leaderboard" in text and "What was scored" in text


def test_the_source_file_is_never_overwritten(user):
    path = user.open(FIVE_ROWS)
    user.with_file(path, lambda: user.menu("Scores as CSV…"))
    assert "being checked" in user.window.banner.headline.text()
    assert path.read_text() == FIVE_ROWS


def test_a_saved_set_up_works_on_next_months_file_and_asks_for_a_missing_column(user):
    user.open(FIVE_ROWS)
    user.choose(user.sidebar.forecasts, "Rival")
    saved = user.folder / "monthly.json"
    user.with_file(saved, lambda: user.menu("Save set-up for next time…"))

    user.open("Rival,Forecast,Actual,Date\n14,10,10,2025-04-01\n", "april.csv")
    user.with_file(saved, lambda: user.menu("Use a saved set-up…"))
    assert user.figures["MAE"] == "4"

    user.open("Date,Actual,Forecast,Model\n2025-05-01,10,10,17\n", "may.csv")
    user.with_file(saved, lambda: user.menu("Use a saved set-up…"))
    assert "“Rival”" in user.headline
    user.answer("Use “Model”")
    assert user.figures["MAE"] == "7"


def test_exports_lead_with_the_forecast_on_screen(user):
    user.open(FIVE_ROWS)
    user.add(user.sidebar.forecasts, "Rival")
    user.choose(user.workspace.toolbar.pickers.dropdowns["showing"], "Rival")
    for menu, name in (("Excel workbook…", "a.xlsx"), ("PDF report…", "a.pdf")):
        user.with_file(user.folder / name, lambda menu=menu: user.menu(menu))
    assert "“Rival” missed by 1 " in user.headline
    assert user.headline in " ".join(pdf_text(user.folder / "a.pdf").split())
    summary = openpyxl.load_workbook(user.folder / "a.xlsx").worksheets[0]
    assert user.headline in [cell for row in summary.values for cell in row]


def test_bars_in_the_trillions_are_drawn_in_a_picture(user):
    user.open("Actual,Forecast\n5e14,4e14\n5e14,4.5e14\n")
    user.click(user.charts[0].copy_button)
    image = QApplication.clipboard().image()
    across = [image.pixelColor(x, image.height() // 2) for x in range(0, image.width(), 10)]
    assert sum(each.blue() > each.red() + 80 for each in across) > 20
