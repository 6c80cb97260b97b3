"""An open file: the choices on the left, and the results with their rows, or the sheet."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QIcon, QResizeEvent
from PySide6.QtWidgets import QApplication, QFrame, QMenu, QSplitter, QStackedWidget, QTabBar

from core.formatting import shortened
from core.present.blocks import Action, ZoomTo
from core.present.screen import Screen
from core.subject import Subject
from core.view import PAGE_TITLES, PageName
from ui.dialogs.settings import SettingsDialog
from ui.lifetime import discard
from ui.results.busy_overlay import BusyOverlay
from ui.results.page_view import PageView
from ui.results.panels import Panel, PanelActions, RemarksPanel
from ui.results.remarks import Pickers
from ui.results.rows_pane import RowsPane
from ui.session import Session
from ui.sharing import Sharing
from ui.sheet.tab import SheetTab
from ui.sidebar.sidebar import Sidebar
from ui.widgets.basics import ElidedLabel, button, column, frame, label, no_shortcut, restyle, row
from ui.worker import Worker

_TOOLBAR_HEIGHT = 36
_ROOM_FOR_WORDS = 1000
_ROOM_FOR_ROWS = 600  # in a lower window they would push the charts out of sight
_ROOM_FOR_PICKERS = 1240  # in a narrower window they would push tabs out of sight


class Workspace(QFrame):
    forecast_file_wanted = Signal()
    comment_wanted = Signal(object)  # a Subject

    def __init__(self, session: Session, sharing: Sharing, export_menu: QMenu) -> None:
        super().__init__()
        self._session, self._sharing = session, sharing
        self._panel_actions = PanelActions(self._act, session.pick, sharing, self._ask_to_comment)
        self._pages: dict[PageName, PageView] = {}
        self.sidebar, self.rows = Sidebar(session), RowsPane(session, self._panel_actions)
        self.searcher = Worker(self)
        self._unsearched: Screen | None = None
        self._sheet: SheetTab | None = None
        self._wants_settings = self._was_sheet_chosen = False
        self.tabs = QTabBar(drawBase=False, expanding=False)
        self.tabs.setAccessibleName("Results")
        self.sheet_button = button("Sheet", self.toggle_sheet)
        self.sheet_button.setCheckable(True)
        self.sheet_button.setAccessibleName("Sheet")
        self.sheet_button.setProperty("look", "snug")
        self.sheet_button.setIcon(QIcon("icons:sheet.svg"))
        self.sheet_button.setToolTip("See how your sheet was read, and correct it (Ctrl+0)")
        self.copy_button, self.export_button = button("Copy"), button("Export", look="primary")
        self._copy_menu = QMenu(self)
        for each, menu in ((self.copy_button, self._copy_menu), (self.export_button, export_menu)):
            each.setMenu(menu)
            each.setProperty("has_menu", True)
        self.back_button = button("← All groups", session.show_all_groups, "link")
        self.focus_name = ElidedLabel(look="title")
        self._focus_bar = frame(
            row(self.back_button, self.focus_name, None, margins=(14, 3, 8, 3)), "news"
        )
        self._stack = QStackedWidget()
        self.splitter = QSplitter(Qt.Orientation.Vertical, handleWidth=1)
        self.splitter.addWidget(self._stack)
        self.splitter.setCollapsible(0, False)
        self.splitter.addWidget(self.rows)
        self.splitter.setSizes([4450, 2150])

        self.pickers = Pickers()
        self.pickers.picked.connect(self._panel_actions.pick)
        self._beside_tabs, self._below_tabs = row(self.pickers), row(None, margins=(16, 0, 14, 0))
        buttons = (self.sheet_button, self.copy_button, self.export_button)
        toolbar = row(self.tabs, None, self._beside_tabs, 4, *buttons, margins=(6, 5, 14, 0))
        toolbar.addStrut(_TOOLBAR_HEIGHT)  # the same with no tabs
        self._invitation = _invitation_to_type()
        self._main = QStackedWidget()
        self._main.addWidget(self.splitter)
        self._main.addWidget(self._invitation)
        results = frame(column(self._focus_bar, self._main, spacing=0))
        self.busy_overlay = BusyOverlay(results, session)
        self.setLayout(
            row(self.sidebar, column(toolbar, self._below_tabs, results, spacing=0), spacing=0)
        )

        self.tabs.currentChanged.connect(self.go_to_tab)
        self.tabs.tabBarClicked.connect(self._on_tab_clicked)
        self._copy_menu.aboutToShow.connect(self._list_copies)
        self.sidebar.settings_wanted.connect(self.open_settings)
        session.picked.connect(self.rows.show_pick)

    @property
    def sheet(self) -> SheetTab:
        """Made when it is first wanted, which for most files is never."""
        if self._sheet is None:
            self._sheet = SheetTab(self._session, self._sharing)
            self._sheet.forecast_file_wanted.connect(self.forecast_file_wanted)
            self._main.addWidget(self._sheet)
        return self._sheet

    @property
    def is_showing_sheet(self) -> bool:
        return self._main.currentWidget() is self._sheet

    @property
    def page(self) -> PageView | None:
        shown = self._stack.currentWidget() if self._main.currentWidget() is self.splitter else None
        return shown if isinstance(shown, PageView) else None

    def show_screen(self, screen: Screen) -> None:
        self._stop_searching()
        self.sidebar.show_screen(screen)
        self._show_toolbar(screen)
        focus = screen.outcome.setup.scope.focus
        self.focus_name.setText(
            "   ›   ".join(f"{each.column}: {', '.join(each.values)}" for each in focus)
        )
        self._focus_bar.setVisible(bool(focus))
        typed = self._session.typed
        if typed is not None and screen.problem and not any(map(all, typed)):
            self._main.setCurrentWidget(self._invitation)
        elif screen.sheet is not None:
            self._main.setCurrentWidget(self.sheet)
            self.sheet.show_screen(screen)
            if screen.view.sheet is not None and not self._was_sheet_chosen:
                self.sheet.grid.setFocus()
        elif screen.page is not None:
            if self.is_showing_sheet and self.sheet.isAncestorOf(
                QApplication.focusWidget() or self
            ):
                self.setFocus()  # or Qt would pick some small button
            self._main.setCurrentWidget(self.splitter)
            self.rows.show_screen(screen)
            self._page_view(screen.view.page).show_page(screen.page, screen.context)
            self._unsearched = screen
        self._was_sheet_chosen = screen.view.sheet is not None
        if self._wants_settings and screen.view.settings:
            self._wants_settings = False
            dialog = SettingsDialog(self._session, screen, self)
            dialog.finished.connect(self._on_settings_closed)
            dialog.open()

    def go_to_tab(self, place: int) -> None:
        if 0 <= place < self.tabs.count():
            self._session.change_view(page=self.tabs.tabData(place), sheet=None)

    def toggle_sheet(self) -> None:
        self._session.change_view(sheet=0 if self._session.view.sheet is None else None)

    def open_settings(self) -> None:
        """Ask for a Screen that has the settings. The dialog opens when it comes."""
        self._wants_settings = not self._session.view.settings or self._wants_settings
        self._session.change_view(settings=True)

    def resizeEvent(self, event: QResizeEvent) -> None:
        place = self._below_tabs if self.width() < _ROOM_FOR_PICKERS else self._beside_tabs
        if place.indexOf(self.pickers) < 0:
            place.insertWidget(0, self.pickers)
        self.rows.set_room(self.height() >= _ROOM_FOR_ROWS)
        is_narrow = self.width() < _ROOM_FOR_WORDS
        self.sheet_button.setText("" if is_narrow else "Sheet")
        for each in (self.copy_button, self.export_button, self.tabs):
            restyle(each, "narrow", is_narrow)

    def forget_file(self) -> None:
        """Drop the hidden tabs, whose last charts would keep all of the old file in memory."""
        self._stop_searching()
        for page in self._pages.values():
            self._stack.removeWidget(page)
            discard(page)
        self._pages.clear()
        self.rows.table.headings.sorted_by = None
        self.rows.show_screen(None)
        if self._sheet is not None:
            self._sheet.forget_file()

    def copy_focused(self) -> None:
        """Copy the table or chart that has the focus or, failing that, the scores."""
        widget = QApplication.focusWidget()
        while widget is not None and not isinstance(widget, Panel | RowsPane | SheetTab):
            widget = widget.parentWidget()
        if widget is None:
            self._copy_scores()
        else:
            widget.copy()

    def _act(self, action: Action) -> None:
        if isinstance(action, ZoomTo):
            self._session.change_view(zoom=action.zoom, grain=None)
        else:
            self._session.act(action)

    def _ask_to_comment(self, subject: Subject) -> None:
        self.comment_wanted.emit(subject)

    def _search_for_findings(self) -> None:
        """Only once the page is painted, which the search would slow."""
        screen, view = self._unsearched, self.page
        if screen and screen.page and screen.page.with_findings and view and view.is_complete:
            self._unsearched = None
            show = partial(view.show_page, context=screen.context)
            self.searcher.start(screen.page.with_findings, show)

    def _stop_searching(self) -> None:
        self._unsearched = None
        self.searcher.cancel()

    def _page_view(self, name: PageName) -> PageView:
        if name not in self._pages:
            self._pages[name] = PageView(self._panel_actions)
            self._pages[name].completed.connect(self._search_for_findings)
            self._stack.addWidget(self._pages[name])
        self._stack.setCurrentWidget(self._pages[name])
        return self._pages[name]

    def _show_toolbar(self, screen: Screen) -> None:
        self.pickers.offer(() if screen.sheet else screen.pickers)
        self.export_button.setEnabled(screen.page is not None)
        self.copy_button.setEnabled(screen.page is not None or self._session.typed is None)
        self.sheet_button.setChecked(screen.sheet is not None)
        self.sheet_button.setVisible(self._session.typed is None)
        if self.tabs.property("resting") != (screen.sheet is not None):
            restyle(self.tabs, "resting", screen.sheet is not None)
        self.tabs.blockSignals(True)
        if tuple(map(self.tabs.tabData, range(self.tabs.count()))) != screen.pages:
            while self.tabs.count():
                self.tabs.removeTab(0)
            for name in screen.pages:
                self.tabs.setTabData(self.tabs.addTab(PAGE_TITLES[name]), name)
        if screen.pages:
            self.tabs.setCurrentIndex(screen.pages.index(screen.view.page))
        self.tabs.blockSignals(False)

    def _on_tab_clicked(self, place: int) -> None:
        if self.is_showing_sheet and place == self.tabs.currentIndex():
            self.go_to_tab(place)

    def _on_settings_closed(self) -> None:
        if self._session.view.settings:
            self._session.change_view(settings=False)

    def _list_copies(self) -> None:
        menu, screen = self._copy_menu, self._session.screen
        menu.clear()
        if screen is not None and self.page is not None:
            menu.addAction(
                "The sentence",
                lambda: self._sharing.copy_text(screen.page.headline if screen.page else ""),
            )
            menu.addAction("The scores", self._copy_scores)
            for panel in self.page.panels:
                if not isinstance(panel, RemarksPanel):
                    menu.addAction(no_shortcut(shortened(panel.title.text())), panel.copy)
            menu.addAction("The rows", self.rows.copy)
        elif self.is_showing_sheet:
            menu.addAction("The selected cells", self.sheet.copy).setEnabled(
                bool(self.sheet.grid.blocks)
            )

    def _copy_scores(self) -> None:
        if (screen := self._session.screen) is not None and (scores := screen.scores) is not None:
            self._sharing.copy_table(scores.fields, scores.rows)


def _invitation_to_type() -> QFrame:
    lines = (
        label("Type an actual and its forecast on the left", "headline"),
        label(
            "The scores appear as you type. You can also paste columns from a spreadsheet.", "muted"
        ),
    )
    return frame(column(None, *(row(None, line, None) for line in lines), None, None, spacing=6))
