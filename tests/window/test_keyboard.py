"""Whole jobs, with no mouse."""

from PySide6.QtWidgets import QApplication

from tests.benchmarks.planner_exports import write_exports
from tests.window.files import FIVE_ROWS, FIVE_ROWS_FIGURES

LATE_STARTER = """Week,Actual,Forecast A,Forecast B,Moving average
1,10,11,12,
2,12,11,14,
3,11,13,9,
4,15,13,12,11
5,14,15,17,12.7
6,18,16,15,13.3
"""


def tab_to(user, start):
    for _ in range(80):
        widget = QApplication.focusWidget()
        if widget.accessibleName().startswith(start):
            assert not widget.visibleRegion().isEmpty()
            return widget
        user.press("Tab")
    raise AssertionError(f"Tab never reaches {start}")


def test_arrow_keys_scroll_a_file_that_has_just_opened_and_change_nothing(user):
    user.window.resize(910, 460)
    user.open(FIVE_ROWS)
    user.press("Down")
    assert user.figures == FIVE_ROWS_FIGURES
    assert user.workspace.page.verticalScrollBar().value() > 0


def test_enter_follows_the_link_that_tab_has_reached(user):
    user.open(LATE_STARTER)
    user.press(f"Ctrl+{user.tab_names.index('Compare') + 1}")
    tab_to(user, "Not scored")
    user.press("Return")
    assert len(user.column(user.panel("Leaderboard"), "Forecast")) == 3
    assert QApplication.focusWidget() is user.workspace


def test_from_a_planner_s_folder_to_the_history_of_the_worst_item(user):
    write_exports(folder := user.folder / "job", items=20, months=6)
    user.open(folder)
    assert QApplication.focusWidget() is user.answers[0]
    user.press("Tab")
    user.press("Return")
    tab_to(user, "Score lag 1")
    user.press("Return")
    user.press("Ctrl+6")
    scrolling = user.workspace.page.verticalScrollBar()
    tab_to(user, "Worst items")
    assert scrolling.value() > 0
    tab_to(user, "Target")  # round again, to the top of the page
    tab_to(user, "Worst items")
    user.press("Return")
    assert user.workspace.page.panels[0].title.text() == "Its whole history"
    assert scrolling.value() == 0
    assert {"Lag 1", "Rows on one side only: Count as zero"} <= set(user.chips)
