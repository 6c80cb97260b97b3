import gc
import random
import re
import weakref

import pytest
from PySide6.QtCore import QCoreApplication, QEvent
from PySide6.QtWidgets import QApplication, QCheckBox, QLabel, QTableView

from core.pipeline import Pipeline
from core.present.screen import build_screen
from tests.window.files import FIVE_ROWS, MARKETS, long_file
from ui.results.remarks import RemarkLabel
from ui.widgets.dropdown import Dropdown

NEVER_SHOWN = re.compile(r"\b(nan|inf|None|Unnamed)\b|\de[+-]\d")


def pick(dropdown, place):
    dropdown.setCurrentIndex(place)
    dropdown.activated.emit(place)


def test_after_hundreds_of_quick_changes_the_last_one_is_shown(user):
    user.open(long_file(20_000))
    dropdown = user.sidebar.forecasts.dropdowns[0]
    for turn in range(301):
        pick(dropdown, dropdown.findText("Forecast" if turn % 2 else "Rival"))
        if turn % 7 == 0:
            QApplication.processEvents()
    user.wait()
    assert (dropdown.currentText(), user.figures["MAE"]) == ("Rival", "3")


def test_opening_a_file_while_another_loads(user):
    user.window.opener.open_file(user.write(long_file(200_000), "long.csv"))
    user.open(FIVE_ROWS, "short.csv")
    assert user.window.windowTitle().startswith("short.csv")
    assert user.figures["MAE"] == "10"


def test_quitting_during_a_load_shows_nothing_afterwards(user):
    user.window.opener.open_file(user.write(long_file(200_000)))
    user.window.close()
    QApplication.processEvents()
    assert user.window.session.screen is None


@pytest.mark.parametrize("kind", ["Excel workbook…", "PDF report…"])
def test_quitting_during_an_export_leaves_no_half_file(user, kind):
    user.open(long_file(50_000))
    out = user.folder / "out"
    out.mkdir()
    user.window.sharing.saver.progressed.connect(user.window.close)
    user.with_file(out / "report", lambda: user.menu(kind))
    assert list(out.iterdir()) == []


def test_a_file_that_vanishes_stays_on_screen(user):
    user.open(FIVE_ROWS).unlink()
    user.choose(user.sidebar.forecasts, "Rival")
    user.menu("Reload")
    user.wait()
    assert user.window.banner.isVisible()
    assert user.figures["MAE"] == "1"


def test_opening_one_file_after_another_keeps_none_of_the_old(user):
    tables = []
    for turn in range(6):
        user.open(MARKETS, f"{turn}.csv")
        for name in user.tab_names:
            user.go_to(name)
        tables.append(weakref.ref(user.window.session.screen.outcome.roles.table))
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    assert [table() is not None for table in tables] == [False] * 5 + [True]


def random_gesture(user, chance):
    def visible(kind):
        return [each for each in user.workspace.findChildren(kind) if each.isVisible()]

    roll, tabs = chance.random(), user.workspace.tabs
    links = [each for each in visible(RemarkLabel) if each.remark.links]
    if roll < 0.4:
        dropdown = chance.choice(visible(Dropdown))
        if dropdown.count() and dropdown.accessibleName() != "Forecasts are in":
            pick(dropdown, chance.randrange(min(dropdown.count(), 8)))
    elif roll < 0.45:
        user.workspace.toolbar.sheet_button.click()
    elif roll < 0.5:
        chance.choice([user.window.menus.undo, user.window.menus.redo]).trigger()
    elif roll < 0.65 and tabs.count():
        tabs.setCurrentIndex(chance.randrange(tabs.count()))
    elif roll < 0.72 and visible(QCheckBox):
        chance.choice(visible(QCheckBox)).click()
    elif roll < 0.8 and links:
        chance.choice(links).linkActivated.emit("0")
    elif roll < 0.92 and user.workspace.is_showing_sheet:
        user.select(chance.choice(["B", "C", "D", "3", "B2:B6", "C4", "A1", "D2:F5"]))
        chance.choice(list(user.sheet.bar.meanings.values())).trigger()
    elif roll < 0.92 and not visible(QTableView):
        user.workspace.rows.fold_button.click()
    elif roll < 0.92 and (table := chance.choice(visible(QTableView))).model().rowCount():
        table.sort_by(chance.randrange(table.model().columnCount()))
        table.clicked.emit(table.model().index(0, 0))
    elif user.workspace.page is None:
        user.menu("Reset all choices")
    elif user.charts:
        chance.choice(user.charts).size_button.click()


@pytest.mark.parametrize("example", [0, 1, 2])
def test_a_random_walk_over_the_controls(user, example):
    chance = random.Random(example)
    user.open_example(example)
    user.settings()
    session = user.window.session
    for _ in range(40):
        for _ in range(chance.choice((1, 1, 3))):
            random_gesture(user, chance)
        user.wait()
        screen = session.screen
        afresh = build_screen(
            Pipeline(screen.outcome.sheet.source).run(session.setup), session.view
        )
        assert user.headline == (afresh.page or afresh.problem).headline
        assert user.sidebar.actual.value == (afresh.controls.in_force.get("actual") or None)
        for label in user.window.findChildren(QLabel):
            assert not (label.isVisible() and NEVER_SHOWN.search(label.text())), label.text()
