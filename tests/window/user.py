"""Works the real window as a person would: by clicking and typing."""

import re
from pathlib import Path

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QAction, QContextMenuEvent, QKeySequence, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from core.read.letters import column_index
from ui.dialogs.settings import SettingsDialog
from ui.results.panels import ChartPanel, ListingPanel, RemarksPanel
from ui.results.remarks import RemarkLabel

LEFT = Qt.MouseButton.LeftButton
NO_BUTTON = Qt.MouseButton.NoButton


class User:
    def __init__(self, window, qtbot, folder):
        self.window, self.qtbot, self.folder = window, qtbot, folder

    def wait(self):
        self.qtbot.waitUntil(lambda: self.window.is_idle, timeout=60_000)
        QApplication.processEvents()

    def write(self, text, name="data.csv"):
        path = self.folder / name
        path.write_text(text, encoding="utf-8")
        return path

    def open(self, file, name="data.csv"):
        path = file if isinstance(file, Path) else self.write(file, name)
        self.window.opener.open_file(path)
        self.wait()
        return path

    def open_example(self, place):
        self.click(self.window.welcome.example_buttons[place])

    def click(self, widget):
        assert widget.isVisible() and widget.isEnabled()
        QTest.mouseClick(widget, LEFT)
        self.wait()

    def choose(self, dropdown, text):
        dropdown = dropdown.dropdowns[-1] if hasattr(dropdown, "dropdowns") else dropdown
        assert dropdown.isVisible()
        place = dropdown.findText(text)
        assert place >= 0, [dropdown.itemText(each) for each in range(dropdown.count())]
        dropdown.setCurrentIndex(place)
        dropdown.activated.emit(place)
        self.wait()

    def add(self, dropdown_list, start):
        menu = dropdown_list.add_button.menu()
        menu.aboutToShow.emit()
        next(each for each in menu.actions() if each.text().startswith(start)).trigger()
        self.wait()

    def go_to(self, name):
        tabs = self.workspace.tabs
        place = self.tab_names.index(name)
        QTest.mouseClick(tabs, LEFT, pos=tabs.tabRect(place).center())
        self.wait()

    def follow(self, label):
        """Click the first link with this text."""
        for line in self.window.findChildren(RemarkLabel):
            labels = [link.label for link in line.remark.links] if line.remark else []
            if line.isVisible() and label in labels:
                line.linkActivated.emit(str(labels.index(label)))
                return self.wait()
        raise AssertionError(f"no link called {label}")

    def answer(self, start):
        self.click(next(b for b in self.answers if b.text().startswith(start)))

    def menu(self, text):
        actions = self.window.findChildren(QAction)
        action = next(each for each in actions if each.text().replace("&", "") == text)
        assert action.isEnabled()
        action.trigger()

    def press(self, keys):
        QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(keys))
        self.wait()

    def chip(self, start):
        return next(each for each in self.sidebar.chips.views if each.text.startswith(start))

    def settings(self):
        """Opens them, and gives their controls by field."""
        self.click(self.sidebar.settings_button)
        dialog = self.dialog(SettingsDialog)
        return {
            field: each for form in dialog.forms.values() for field, each in form.controls.items()
        }

    def close_settings(self):
        self.click(self.dialog(SettingsDialog).accept_button)
        self.come_back()

    def open_sheet(self):
        if not self.workspace.is_showing_sheet:
            self.click(self.workspace.toolbar.sheet_button)

    def set_reading(self, field, text):
        self.open_sheet()
        self.choose(self.sheet.reading.controls[field], text)

    def place_of(self, address):
        """The widget and the point of a cell such as "B2", a letter or a row's number."""
        grid = self.sheet.grid
        letters, digits = re.fullmatch(r"([A-Z]*)(\d*)", address).groups()
        row = int(digits) - 1 if digits else grid.rowAt(0)
        index = grid.cells.index(row, column_index(letters) if letters else grid.columnAt(0))
        grid.scrollTo(index)
        point = grid.visualRect(index).center()
        if not digits:
            return grid.letters.viewport(), QPoint(point.x(), 8)
        return (
            (grid.viewport(), point) if letters else (grid.numbers.viewport(), QPoint(8, point.y()))
        )

    def select(self, addresses):
        """Drags over each range, as in "B2:B7", "C" or "3:5", with Ctrl held after the first."""
        self.open_sheet()
        for place, address in enumerate(addresses.split(",")):
            held = Qt.KeyboardModifier.ControlModifier if place else Qt.KeyboardModifier.NoModifier
            first, _, last = address.partition(":")
            widget, point = self.place_of(first)
            QTest.mousePress(widget, LEFT, held, point)
            if last:
                widget, point = self.place_of(last)
                spot, kind = QPointF(point), QEvent.Type.MouseMove
                move = QMouseEvent(kind, spot, widget.mapToGlobal(spot), NO_BUTTON, LEFT, held)
                QApplication.sendEvent(widget, move)
            QTest.mouseRelease(widget, LEFT, held, point)

    def mark(self, addresses, title):
        """Select cells, and click a button above the sheet."""
        self.select(addresses)
        self.click(next(each for each in self.sheet.bar.buttons.values() if each.text() == title))

    def right_click(self, widget, point, *entries):
        """Then click the menu's entry that starts so, by way of any submenus."""
        QTest.mouseClick(widget, Qt.MouseButton.RightButton, pos=point)
        if QApplication.activePopupWidget() is None:
            reason = QContextMenuEvent.Reason.Mouse
            QApplication.sendEvent(
                widget, QContextMenuEvent(reason, point, widget.mapToGlobal(point))
            )
        self.pick_from_menu(*entries)

    def pick_from_menu(self, *entries):
        for start in entries:
            menu = QApplication.activePopupWidget()
            shown = [each for each in menu.actions() if each.isVisible() and each.isEnabled()]
            action = next(each for each in shown if each.text().startswith(start))
            QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
            if action.menu() is not None:
                self.qtbot.waitUntil(action.menu().isVisible)
        self.come_back()

    def with_file(self, path, gesture):
        """Do something that opens a file dialog, and type the path into it."""

        def fill_in():
            dialog = self.dialog(QFileDialog)
            dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
            dialog.accept()

        QTimer.singleShot(0, fill_in)
        gesture()
        self.come_back()

    def come_back(self):
        """With no window manager, nothing else makes the window active again after a dialog."""
        self.window.activateWindow()
        self.wait()

    def click_cell(self, table, row, column=0):
        place = table.visualRect(table.model().index(row, column)).center()
        QTest.mouseClick(table.viewport(), LEFT, pos=place)
        self.wait()

    def click_heading(self, table, title):
        column = self.table(table)[0].index(title)
        header = table.horizontalHeader()
        place = QPointF(header.sectionViewportPosition(column) + 20, 10).toPoint()
        QTest.mouseClick(header.viewport(), LEFT, pos=place)
        self.wait()

    def dialog(self, kind):
        return next(each for each in self.window.findChildren(kind) if each.isVisible())

    def panel(self, start):
        return next(p for p in self.workspace.page.panels if p.title.text().startswith(start))

    def table(self, view, most=50):
        """The headings, then each row, as the text on screen."""
        model = view.table.model() if isinstance(view, ListingPanel) else view.model()
        columns = range(model.columnCount())
        headings = [model.headerData(each, Qt.Orientation.Horizontal) for each in columns]
        rows = range(min(model.rowCount(), most))
        return [headings, *([model.index(r, c).data() for c in columns] for r in rows)]

    def column(self, view, title):
        headings, *rows = self.table(view)
        return [row[headings.index(title)] for row in rows]

    @property
    def workspace(self):
        assert self.window.showing is self.window.workspace
        return self.window.workspace

    @property
    def sidebar(self):
        return self.workspace.sidebar

    @property
    def sheet(self):
        assert self.workspace.is_showing_sheet
        return self.workspace.sheet

    @property
    def answers(self):
        return self.sheet.verdict.buttons

    @property
    def chips(self):
        return [each.text for each in self.sidebar.chips.views if each.isVisible()]

    @property
    def rows(self):
        return self.workspace.rows.table

    @property
    def tab_names(self):
        return [self.workspace.tabs.tabText(each) for each in range(self.workspace.tabs.count())]

    @property
    def headline(self):
        if (page := self.workspace.page) is not None:
            return page.headline.text()
        verdict = self.sheet.verdict
        return (verdict.summary if verdict.summary.isVisible() else verdict.headline).text()

    @property
    def figures(self):
        return {tile.key.text(): tile.figure.text() for tile in self.workspace.page.cards.tiles}

    @property
    def tally(self):
        return self.workspace.rows.tally.remark.text

    @property
    def charts(self):
        return [each for each in self.workspace.page.panels if isinstance(each, ChartPanel)]

    @property
    def remarks(self):
        panels = [each for each in self.workspace.page.panels if isinstance(each, RemarksPanel)]
        lines = [line for each in panels for line in each.findChildren(RemarkLabel)]
        return " ".join(line.remark.text for line in lines if line.isVisible())
