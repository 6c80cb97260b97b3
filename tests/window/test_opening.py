import subprocess
import sys
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import openpyxl
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.window.files import FIVE_ROWS, FIVE_ROWS_FIGURES, MARKETS, long_file
from ui.dialogs.link import LinkDialog
from ui.dialogs.unexpected_error import UnexpectedErrorDialog, report_unexpected_error
from ui.widgets.dropdown import Dropdown


def test_a_file_opens_straight_to_results(user):
    user.with_file(user.write(FIVE_ROWS, "sales.csv"), user.window.welcome.open_button.click)
    assert user.window.windowTitle() == "sales.csv – Forecast Check"
    assert user.figures == FIVE_ROWS_FIGURES
    assert (
        user.headline
        == "On average the forecast missed by 10 (8.3%), and ran 3.3% too low overall."
    )
    assert user.tally == "All 5 rows scored."


def test_five_rows_show_nothing_that_they_do_not_need(user):
    user.open(FIVE_ROWS)
    assert user.tab_names == ["Summary", "Errors", "Compare"]
    sidebar = user.sidebar
    dropdowns = [each for each in user.window.findChildren(Dropdown) if each.isVisible()]
    assert dropdowns == [sidebar.actual, *sidebar.forecasts.dropdowns, sidebar.time]
    assert user.chips == [] and user.workspace.toolbar.sheet_button.isVisible()


def test_a_dropped_file_is_copied_never_moved(user):
    content = QMimeData()
    content.setUrls([QUrl.fromLocalFile(user.write(FIVE_ROWS))])
    either = Qt.DropAction.MoveAction | Qt.DropAction.CopyAction
    drop = QDropEvent(
        QPointF(9, 9), either, content, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier
    )
    user.window.dropEvent(drop)
    user.wait()
    assert drop.dropAction() == Qt.DropAction.CopyAction
    assert user.figures["MAE"] == "10"


def test_cells_pasted_from_excel(user):
    QApplication.clipboard().setText("Actual\tForecast\r\n10\t12\r\n20\t16\r\n")
    QTest.keyClick(user.window, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    user.wait()
    assert user.figures["MAE"] == "3"


def test_a_link(user):
    user.write(FIVE_ROWS)
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=user.folder))
    threading.Thread(target=server.handle_request, daemon=True).start()
    with server:
        user.menu("Open from link…")
        dialog = user.dialog(LinkDialog)
        QTest.keyClicks(dialog.address, f"http://127.0.0.1:{server.server_port}/data.csv")
        user.click(dialog.accept_button)
    assert user.figures["MAE"] == "10"


def test_an_unreadable_file_leaves_the_previous_one_open(user):
    user.open(FIVE_ROWS)
    user.open("", "export.csv")
    banner = user.window.banner
    assert banner.isVisible()
    assert "export.csv" in banner.headline.text() and "empty" in banner.headline.text()
    assert banner.advice.text()
    user.choose(user.sidebar.forecasts, "Rival")
    assert user.figures["MAE"] == "1"


def test_the_sheet_with_the_data_is_picked_and_another_can_be(user):
    book = openpyxl.Workbook()
    book.active.append(["Monthly review"])
    for name, forecast in (("North", 12), ("South", 17)):
        sheet = book.create_sheet(name)
        sheet.append(["Actual", "Forecast"])
        sheet.append([10, forecast])
    book.save(user.folder / "review.xlsx")
    user.open(user.folder / "review.xlsx")
    user.click(user.answers[0])
    assert (user.sidebar.sheet_name.text(), user.figures["MAE"]) == ("Sheet “North”", "2")
    user.set_reading("sheet", "South")
    user.go_to("Summary")
    assert user.figures["MAE"] == "7"


def test_a_recent_file_comes_back_with_its_choices(start):
    user = start()
    user.open(FIVE_ROWS)
    user.choose(user.sidebar.forecasts, "Rival")
    user = start()
    user.click(user.window.welcome.recent_buttons[0])
    assert user.figures["MAE"] == "1"


def test_a_changed_file_is_offered_for_reload_each_time(user):
    path = user.open(FIVE_ROWS)
    user.choose(user.sidebar.forecasts, "Rival")
    for extra, mae in (("2025-03-10,10,10,17\n", "2"), ("2025-03-10,10,10,23\n", "3")):
        user.write(FIVE_ROWS + extra, "draft.csv").replace(path)  # as Excel saves
        user.qtbot.waitUntil(user.window.banner.isVisible)
        user.click(user.window.banner.action)
        assert user.figures["MAE"] == mae


def test_cancel_goes_back_to_the_open_file(user):
    user.open(MARKETS)
    user.window.opener.open_file(user.write(long_file(200_000), "long.csv"))
    user.window.loading.progress.cancel_button.click()
    user.wait()
    user.choose(user.sidebar.time, "None")
    assert user.tally == "All 4 rows scored."


def test_a_large_file_shows_its_first_rows_early(user):
    path = user.write(long_file(150_000))
    with user.qtbot.waitSignal(user.window.session.first_rows, timeout=30_000) as first:
        user.window.opener.open_file(path)
    assert [field.text(0) for field in first.args[0].fields] == [
        "2",
        "Item 0",
        "0",
        "10",
        "9",
        "13",
    ]


def test_an_unexpected_exception_gets_one_calm_dialog_and_a_log_without_data(user):
    log, secret = user.folder / "logs" / "problems.log", "Acme's sales"
    for _ in range(3):
        try:
            raise KeyError(secret)
        except KeyError:
            report_unexpected_error(user.window, log, *sys.exc_info())
    assert len(user.window.findChildren(UnexpectedErrorDialog)) == 1
    assert log.read_text().count("\nKeyError\n") == 3
    assert secret not in log.read_text()


def test_the_first_screen_loads_no_heavy_library():
    heavy = {"numpy", "pandas", "pyqtgraph", "pptx"}
    code = f"import sys, ui.application; print({heavy} & set(sys.modules))"
    root = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True) == "set()\n"
