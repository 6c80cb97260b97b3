"""Zooming, enlarging, folding the rows away, and findings that follow the first results."""

import threading

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from core.present.pages import summary
from tests.present.test_exploring import MONTHS, WEEKS
from tests.present.test_findings import TYPO
from tests.window.user import LEFT
from ui.dialogs.filtering import FilterDialog


def point_at(panel, x):
    plot, axis = panel.plot.box.geometry(), panel.plot.chart.x
    across = plot.left() + plot.width() * (x - axis.low) / (axis.high - axis.low)
    return QPoint(round(across), round(plot.center().y()))


def drag(user, panel, start, end):
    view = panel.plot.viewport()
    QTest.mousePress(view, LEFT, pos=point_at(panel, start))
    QTest.mouseMove(view, point_at(panel, end))
    QTest.mouseRelease(view, LEFT, pos=point_at(panel, end))
    user.wait()


def test_drag_to_zoom_and_then_score_that_stretch(user):
    user.open(WEEKS)
    drag(user, user.panel("Actual and forecast"), 4.5, 9.5)
    assert user.panel("Actual and forecast").plot.chart.layers[0].x.tolist() == [5, 6, 7, 8, 9]
    assert user.figures["MAE"] == "10.5"
    user.follow("Zoom out")
    drag(user, user.panel("Actual and forecast"), 9.5, 4.5)
    user.follow("Score just this stretch")
    assert (user.figures["MAE"], user.chips) == ("7", ["From Week 5", "To Week 9"])
    user.press("Ctrl+Z")
    assert len(user.panel("Actual and forecast").plot.chart.layers[0].x) == 20


def test_an_enlarged_chart_follows_the_choices_until_escape(user):
    user.open(WEEKS)
    user.go_to("Over time")
    narrow = user.charts[0].width()
    user.click(user.charts[0].size_button)
    (enlarged,) = user.charts
    assert enlarged.width() > 1.9 * narrow
    user.choose(user.workspace.page.pickers.dropdowns["metric"], "MAE")
    drag(user, enlarged, 2.5, 5.5)
    assert enlarged.plot.chart.layers[0].y.tolist() == [3, 4, 5]
    QTest.keyClick(enlarged, Qt.Key.Key_Escape)
    user.wait()
    assert [each.title.text() for each in user.charts] == ["MAE over time", "Bias over time"]


def test_the_rows_fold_away_off_the_summary_until_they_are_wanted(user):
    user.open(WEEKS)
    pane, height = user.workspace.rows, user.workspace.rows.height()
    user.go_to("Over time")
    assert not user.rows.isVisible() and pane.tally.isVisible() and pane.height() < 50
    QTest.mouseClick(user.charts[1].plot.viewport(), LEFT, pos=point_at(user.charts[1], 20))
    user.wait()
    assert user.rows.isVisible() and user.column(user.rows, "Week") == ["20"]
    user.click(pane.fold_button)
    assert not user.rows.isVisible()
    user.go_to("Summary")
    assert user.rows.isVisible() and pane.height() == height


def test_a_low_window_keeps_its_room_for_the_results(user):
    user.window.resize(910, 470)
    user.open(WEEKS)
    assert not user.rows.isVisible()
    user.click(user.workspace.rows.fold_button)
    assert user.rows.isVisible()


def test_a_long_count_of_rows_is_not_cut_off_while_they_are_folded(user):
    user.window.resize(910, 470)
    user.open(f"{WEEKS}\n21,,5\n22,5,\n23,n/a,5\nTotal,1,1")
    tally = user.workspace.rows.tally
    user.qtbot.waitUntil(lambda: tally.height() >= tally.heightForWidth(tally.width()) > 25)


def test_numbered_periods_can_be_filtered(user):
    user.open(WEEKS)
    user.click(user.sidebar.filter_button)
    dialog = user.dialog(FilterDialog)
    assert (dialog.since.currentText(), dialog.until.currentText()) == ("1", "20")
    dialog.until.setCurrentIndex(2)
    user.click(dialog.accept_button)
    assert user.figures["MAE"] == "2"


def test_a_typed_date_stays_as_typed_and_a_reversed_range_is_not_taken(user):
    user.open(MONTHS)
    user.click(user.sidebar.filter_button)
    dialog = user.dialog(FilterDialog)
    for box, text in ((dialog.since, "2025-10-01"), (dialog.until, "30/4/2025")):
        box.lineEdit().selectAll()
        QTest.keyClicks(box, text)
        assert box.currentText() == text
    assert not dialog.accept_button.isEnabled() and "earlier" in dialog.understood.text()
    dialog.until.setEditText("30/11/2025")
    assert dialog.understood.text() == "2 months: Oct 2025 to Nov 2025."
    user.click(dialog.accept_button)
    assert (user.figures["MAE"], user.chips) == ("10.5", ["From Oct 2025", "To Nov 2025"])


def test_the_first_results_do_not_wait_for_the_findings(user, monkeypatch):
    may_search, search = threading.Event(), summary.stated_findings
    monkeypatch.setattr(summary, "MOST_ROWS_SEARCHED_AT_ONCE", 5)
    monkeypatch.setattr(summary, "stated_findings", lambda *of: may_search.wait(20) and search(*of))
    user.window.opener.open_file(user.write(TYPO))
    user.qtbot.waitUntil(lambda: user.window.session.screen is not None, timeout=15_000)
    assert user.figures["MAE"] and "Looking for" in user.workspace.page.context.text()
    may_search.set()
    user.wait()
    assert "alone makes" in user.remarks and "Looking for" not in user.workspace.page.context.text()


def test_findings_that_arrive_late_go_on_top_and_leave_the_other_panels_alone(user, monkeypatch):
    monkeypatch.setattr(summary, "MOST_ROWS_SEARCHED_AT_ONCE", 5)
    seen = []
    user.window.workspace.finisher.busy_changed.connect(
        lambda busy: busy and not seen and seen.extend(user.workspace.page.panels)
    )
    user.open(TYPO)
    panels = user.workspace.page.panels
    assert seen and panels[-len(seen) :] == seen and len(panels) > len(seen)
    tops = [each.mapTo(user.window, QPoint()).y() for each in panels]
    assert tops == sorted(tops) and user.workspace.page.updatesEnabled()


def test_the_lower_parts_of_a_long_table_s_page_follow_the_upper(user, monkeypatch):
    user.open_example(1)
    user.go_to("Compare")
    whole = [each.title.text() for each in user.workspace.page.panels]
    monkeypatch.setattr("core.present.page.MOST_ROWS_AT_ONCE", 5)
    user.go_to("Errors")
    user.go_to("Compare")
    assert len(user.window.session.screen.page.rows) == 3
    assert [each.title.text() for each in user.workspace.page.panels] == whole
    assert "Against naive forecasts" in whole
    scrolling = user.workspace.page.verticalScrollBar()
    scrolling.setValue(place := scrolling.maximum() - 50)
    user.follow("1 month")
    assert scrolling.value() == place
    user.panel("The actual and every").size_button.click()
    user.press("Ctrl+Z")
    assert user.workspace.page.enlarged.title.text() == "The actual and every forecast"
