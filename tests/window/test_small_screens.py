"""A laptop of 1366 x 768 at 150%, which leaves the window 910 x 460."""

import pytest
from PySide6.QtCore import QPoint

from tests.benchmarks.planner_exports import write_exports

LINES = [f"Cost of {thing} and of all that goes with it" for thing in "abcdefghijklmn"]
STATEMENT = "\n".join(
    [
        "Account,Budget,Actual",
        "Hire revenue,42000,39650",
        "Lesson revenue,12500,13900",
        "Total revenue,54500,53550",
        *(f"{name},{1000 + 37 * at},{1100 + 53 * at}" for at, name in enumerate(LINES)),
        "Total costs,17367,20223",
        "Net income,37133,33327",
    ]
)


@pytest.fixture
def planner(user):
    user.window.resize(910, 460)
    write_exports(folder := user.folder / "job", items=20, months=13)
    user.open(folder)
    user.answer("Count as zero")
    return user


def fits(table):
    return table.horizontalHeader().length() <= table.viewport().width()


@pytest.mark.parametrize("width", [880, 910, 1100, 1366])
def test_every_tab_stays_in_sight(planner, width):
    planner.window.resize(width, 460)
    planner.wait()
    tabs = planner.workspace.tabs
    assert tabs.count() == 6 and tabs.width() >= tabs.sizeHint().width()


def test_the_scorecard_has_room_for_its_sentence_and_its_figures(planner):
    planner.go_to("Scorecard")
    page, table = planner.workspace.page, planner.panel("Scorecard").table
    assert page.headline.width() > 550
    assert page.pickers.mapTo(page, QPoint()).y() > page.headline.mapTo(page, QPoint()).y()
    assert table.headings.on_two_lines
    assert planner.table(table)[0][3:5] == ["WAPE, 3 months", "Bias, 3 months"]
    planner.window.resize(1366, 706)
    planner.wait()
    assert fits(table) and not table.headings.on_two_lines


def test_a_long_statement_is_shown_whole(user):
    user.open(STATEMENT)
    user.go_to("Variance")
    table = user.panel("Actual against").table
    assert table.model().rowCount() == 19 and table.verticalScrollBar().maximum() == 0


def test_rows_that_were_added_up_are_not_said_to_be_left_out(planner):
    assert "added into other rows." in planner.tally and "earlier row" not in planner.tally
