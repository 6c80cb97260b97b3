"""The tabs, the dropdown of the forecast that is showing, and the buttons beside them."""

from PySide6.QtGui import QIcon, QResizeEvent
from PySide6.QtWidgets import QFrame, QMenu, QSizePolicy, QTabBar

from core.present.screen import Screen
from core.view import PAGE_TITLES
from ui.results.remarks import Pickers
from ui.widgets.basics import button, column, frame, restyle, row

_HEIGHT = 36
_ROOM_FOR_WORDS = 752
_MARGINS, _GAP = 24, 12


class Toolbar(QFrame):
    def __init__(self, export_menu: QMenu) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.tabs, self.pickers = QTabBar(drawBase=False, expanding=False), Pickers()
        self.tabs.setAccessibleName("Results")
        self.sheet_button = button("Sheet", look="snug")
        self.sheet_button.setCheckable(True)
        self.sheet_button.setAccessibleName("Sheet")
        self.sheet_button.setIcon(QIcon("icons:sheet.svg"))
        self.sheet_button.setToolTip("See how your sheet was read, and correct it (Ctrl+0)")
        self.copy_button, self.export_button = button("Copy"), button("Export", look="primary")
        self.copy_menu = QMenu(self)
        for each, menu in ((self.copy_button, self.copy_menu), (self.export_button, export_menu)):
            each.setMenu(menu)
            each.setProperty("has_menu", True)
        self._buttons = frame(row(self.sheet_button, self.copy_button, self.export_button))
        self._beside = row(self.pickers, self._buttons, spacing=_GAP)
        self._below = row(None, margins=(16, 0, 14, 0))
        first_line = row(self.tabs, None, self._beside, margins=(6, 5, 14, 0), spacing=0)
        first_line.addStrut(_HEIGHT)  # the same with no tabs
        self.setLayout(column(first_line, self._below, spacing=0))

    def show_screen(self, screen: Screen, is_typed: bool) -> None:
        self.pickers.offer(() if screen.sheet else screen.pickers)
        self.export_button.setEnabled(screen.page is not None)
        self.copy_button.setEnabled(screen.page is not None or not is_typed)
        self.sheet_button.setChecked(screen.sheet is not None)
        self.sheet_button.setVisible(not is_typed)
        restyle(self.tabs, "resting", screen.sheet is not None)
        self.tabs.blockSignals(True)
        if tuple(map(self.tabs.tabData, range(self.tabs.count()))) != screen.pages:
            while self.tabs.count():
                self.tabs.removeTab(0)
            for name in screen.pages:
                self.tabs.setTabData(self.tabs.addTab(PAGE_TITLES[name]), name)
            self.tabs.updateGeometry()  # Qt does not, while they are out of sight
        if screen.pages:
            self.tabs.setCurrentIndex(screen.pages.index(screen.view.page))
        self.tabs.blockSignals(False)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_narrow = self.width() < _ROOM_FOR_WORDS
        self.sheet_button.setText("" if is_narrow else "Sheet")
        for each in (self.copy_button, self.export_button, self.tabs):
            restyle(each, "narrow", is_narrow)
        self._fit()

    def _fit(self) -> None:
        """What would push a tab out of sight goes on a second line: first the dropdown."""
        taken = self.tabs.sizeHint().width() + self._buttons.sizeHint().width() + _MARGINS
        spare = self.width() - taken
        for part, fits, place in (
            (self.pickers, spare >= self.pickers.natural_width + _GAP, 0),
            (self._buttons, spare >= 0, -1),
        ):
            line = self._beside if fits else self._below
            if line.indexOf(part) < 0:
                line.insertWidget(place, part)
