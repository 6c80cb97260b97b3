"""Retake the manual's pictures from the real window: uv run python docs/take_pictures.py"""

import sys
import tempfile
from pathlib import Path

from PySide6.QtCore import QEventLoop, QLocale, QSettings, QTimer
from PySide6.QtWidgets import QApplication, QDialog

from core.examples import EXAMPLES
from tests.benchmarks.planner_exports import write_exports
from ui.application import new_window
from ui.main_window import MainWindow
from ui.theme import STYLE_OPTION

PICTURES = Path(__file__).parent / "pictures"
UNTIDY = """Kayak hire: exponential smoothing

Week,Hired,Smoothed,Off by,,Alpha,0.3
1,90,94,-4
2,110,93,17
3,95,98,-3
4,105,97,8
5,80,99,-19
6,120,93,27
7,112,101,11
8,104,105,-1
Total,816,780,36

Source: the boathouse diary
"""
STATEMENT = """Account,Budget,Actual
Hire revenue,42000,39650
Lesson revenue,12500,13900
Total revenue,54500,53550
Cost of sales,18000,19120
Gross profit,36500,34430
Salaries,21000,20400
Rent,6000,6000
Net income,9500,8030
"""
TYPED = (("112", "105"), ("98", "108"), ("121", "115"), ("135", "130"), ("168", "150"))


def settle(window: MainWindow) -> None:
    calm = 0
    while calm < 3:
        loop = QEventLoop()
        QTimer.singleShot(40, loop.quit)
        loop.exec()
        calm = calm + 1 if window.is_idle else 0


def take(window: MainWindow, name: str, whole_page: bool = False) -> None:
    settle(window)
    size = window.size()
    if whole_page:
        window.resize(size.width(), size.height() + 550)
        window.workspace.splitter.setSizes([10_000, 1])
        settle(window)
    window.grab().save(str(PICTURES / f"{name}.png"))
    if whole_page:
        window.resize(size)
        window.workspace.splitter.setSizes([445, 235])


def main(folder: Path) -> None:
    QLocale.setDefault(QLocale("en_GB"))
    application = QApplication([*sys.argv, *STYLE_OPTION])
    window = new_window(
        application, QSettings(str(folder / "settings"), QSettings.Format.IniFormat)
    )
    window.set_appearance("Light")
    window.resize(1366, 720)
    window.show()
    session = window.session

    window.opener.open_example(EXAMPLES[0])
    take(window, "summary")
    window.opener.open_example(EXAMPLES[1])
    settle(window)
    session.change_view(page="groups")
    take(window, "groups", whole_page=True)

    window.opener.open_example(EXAMPLES[3])
    settle(window)
    session.change_view(page="ranges")
    take(window, "ranges")

    (untidy := folder / "Kayak hire.csv").write_text(UNTIDY)
    window.opener.open_file(untidy)
    settle(window)
    session.change_view(sheet=0)
    settle(window)
    grid = window.workspace.sheet.grid
    grid.setCurrentIndex(grid.cells.index(7, 1))
    window.workspace.sheet.bar.meanings["leave_out"].trigger()
    settle(window)
    grid.setCurrentIndex(grid.cells.index(11, 1))
    take(window, "sheet")
    session.open_for_typing()
    settle(window)
    session.type_numbers(TYPED, "Type", continues=False)
    take(window, "typing")
    session.close_file()

    window.opener.open_files(write_exports(folder))
    settle(window)
    session.change(unmatched="zero", lag=1, weight="Unit price", by=("Family",))
    session.change_view(page="groups")
    take(window, "planning-scorecard")
    session.change(last=3, target=50.0)
    session.change_view(page="scorecard")
    take(window, "scorecard")
    session.change(last=None)
    settle(window)
    window.show_inputs()
    settle(window)
    for dialog in window.findChildren(QDialog):
        dialog.grab().save(str(PICTURES / "planning-inputs.png"))
        dialog.accept()

    (statement := folder / "Boathouse accounts.csv").write_text(STATEMENT)
    window.opener.open_file(statement)
    settle(window)
    session.change(flag_amount=500.0, flag_percent=5.0)
    session.change_view(page="variance")
    take(window, "variance")

    window.set_appearance("Dark")
    window.opener.open_example(EXAMPLES[1])
    settle(window)
    session.change_view(page="compare")
    take(window, "compare")
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
