"""The real window: how long each gesture takes, and its longest stall meanwhile: window.py FILE"""

import os
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QEventLoop, QItemSelection, QItemSelectionModel, QSettings, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.benchmarks.peers import FORECASTS
from ui.application import new_window
from ui.quick_imports import stop_source_scans
from ui.theme import STYLE_OPTION
from ui.worker import Worker


def is_painted(window):
    """All that is in view is up to date. Findings, and panels further down, may be yet to come."""
    if window.session.worker.busy or window.session.screen is None:
        return False
    workspace = window.workspace
    others = (each for each in window.findChildren(Worker) if each is not workspace.finisher)
    return (not workspace.page or workspace.page.is_filled) and not any(it.busy for it in others)


def measure(window, gesture, early=list):
    """Seconds until it is painted and until all is done, and the longest time without an answer."""
    loop, beats, painted = QEventLoop(), [time.perf_counter()], []

    def beat():
        if not painted and is_painted(window):
            QApplication.sendPostedEvents()  # which paints
            painted.append(time.perf_counter())
        beats.append(time.perf_counter())
        if early() or (not window.session.worker.busy and window.is_idle):
            loop.quit()

    timer = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer, timeout=beat)
    gesture()
    timer.start()
    loop.exec()
    timer.stop()
    QApplication.processEvents()
    beats.append(time.perf_counter())
    stall = max(later - earlier for earlier, later in pairwise(beats))
    return [*painted, beats[-1]][0] - beats[0], beats[-1] - beats[0], stall


def gestures(window, path, folder):
    session, first_rows = window.session, []
    session.first_rows.connect(first_rows.append)

    def rows():
        return window.workspace.rows.table

    def export(name):
        window.sharing._dialogs.to_save = lambda *_: folder / name
        window.sharing.export(Path(name).suffix)

    def sort_rows():
        rows().sort_by([each.title for each in rows().listing.fields].index("Absolute % error"))

    def groups():
        return window.workspace.page.panels[0].table

    def cancel(worker):
        worker.cancel()
        worker.start(lambda: None, lambda _: None)  # runs once the cancelled job has let go

    yield "Load the libraries, behind the first screen", session.warm_up
    yield (
        "Open: first rows",
        lambda: window.opener.open_file(path),
        lambda: first_rows,
    )
    yield "Cancel that", lambda: cancel(session.worker)
    yield "Open: results", lambda: window.opener.open_file(path)
    yield "Change the forecast", lambda: session.change(forecasts=(FORECASTS[1],))
    yield "Sort the rows", sort_rows
    yield "Unsort them", lambda: (sort_rows(), sort_rows())
    yield "Select all rows", lambda: rows().selectAll()
    yield "Scroll to the end", lambda: rows().scrollToBottom()
    yield (
        "Three forecasts, by item",
        lambda: session.change(forecasts=tuple(FORECASTS), by=("Item",)),
    )
    for page in ("errors", "over_time", "compare", "scorecard", "groups"):
        yield f"{page} tab", lambda page=page: session.change_view(page=page)
        yield (
            f"Change a forecast, on {page}",
            lambda: session.change(forecasts=session.setup.chosen.forecasts[::-1]),
        )
    session.change_view(page="over_time")
    measure(window, lambda: None)
    yield "Average over items, on over_time", lambda: session.change(average="items")
    yield "Undo that, on groups", lambda: (session.undo(), session.change_view(page="groups"))
    yield "Sort the groups", lambda: groups().sort_by(0)
    yield "Drill into a group", lambda: session.act(groups().listing.action(7))
    yield "Back to all groups", lambda: window.workspace.back_button.click()
    yield "Score from a date", lambda: session.change(since="2022-01-01")
    yield "Undo that", session.undo
    yield "Sum to item and quarter", lambda: session.change(level=("Item", "quarter"))
    yield "Undo that", session.undo
    yield "Add medians and MASE", lambda: session.change(metrics=("MAE", "MdAE", "MdAPE", "MASE"))
    yield from sheet_gestures(window)
    for name in ("scores.csv", "report.pdf", "report.xlsx"):
        yield f"Export {Path(name).suffix}", lambda name=name: export(name)
    saver, progress = window.sharing.saver, []
    saver.progressed.connect(lambda done: done > 0.3 and progress.append(done))
    yield "Export a third of the .xlsx", lambda: export("again.xlsx"), lambda: progress
    yield "Cancel that", lambda: cancel(saver)


def sheet_gestures(window):
    session, workspace = window.session, window.workspace

    def grid():
        return workspace.sheet.grid

    def press(*keys):
        for each in keys:
            QTest.keySequence(grid(), QKeySequence(each))

    def say(meaning, *keys):
        press(*keys)
        workspace.sheet.bar.meanings[meaning].trigger()

    def leave_out_the_worst(count):
        table = workspace.rows.table
        corners = table.cells.index(0, 0), table.cells.index(count - 1, 0)
        table.selectionModel().select(QItemSelection(*corners), QItemSelectionModel.Select)
        workspace.rows.leave_out.trigger()

    def sort_rows():
        table = workspace.rows.table
        table.sort_by([each.title for each in table.listing.fields].index("Absolute error"))

    yield (
        "Usual metrics, on Summary",
        lambda: (session.change(metrics=None), workspace.go_to_tab(0)),
    )
    yield "Sheet tab", workspace.toggle_sheet
    yield "Go to its last cell", lambda: press("Ctrl+End")
    yield "Select all cells", lambda: press("Ctrl+A")
    yield "Mark a column as the forecast", lambda: say("forecast", "Ctrl+End", "Ctrl+Space")
    yield "Leave out a row", lambda: say("leave_out", "Ctrl+End", "Up")
    yield "Undo that", session.undo
    to_the_actuals = ["Ctrl+Home", "Down", "Down", "Right", "Right", "Right"]
    yield (
        "Mark part of a column as the actuals",
        lambda: say("actual", *to_the_actuals, "Ctrl+Shift+Down"),
    )
    yield "Undo that", session.undo
    yield (
        "Leave out all rows but three",
        lambda: say("leave_out", *to_the_actuals, "Down", "Down", "Ctrl+Shift+Down"),
    )
    yield "Undo that", session.undo
    yield "Back to the results", workspace.toggle_sheet
    yield "Sort the rows", sort_rows
    yield "Leave out the 5,000 worst", lambda: leave_out_the_worst(5_000)
    yield "Sheet tab, with those marked", workspace.toggle_sheet
    yield "Undo that", lambda: (session.undo(), workspace.go_to_tab(0))


def main(path):
    if not os.environ.get("DISPLAY") and sys.platform == "linux":
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    stop_source_scans()
    application = QApplication(["benchmark", *STYLE_OPTION])
    with tempfile.TemporaryDirectory() as folder:
        window = new_window(
            application, QSettings(f"{folder}/settings.ini", QSettings.Format.IniFormat)
        )
        window.resize(1366, 706)
        window.show()
        measure(window, lambda: None)
        for name, *how in gestures(window, Path(path), Path(folder)):
            painted, done, stall = measure(window, *how)
            print(f"| {name} | {painted:.2f} s | {done:.2f} s | {stall:.3f} s |")
        window.close()


if __name__ == "__main__":
    main(sys.argv[1])
