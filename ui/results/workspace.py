"""An open file: the choices on the left, and the results with their rows, or the sheet."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractSlider,
    QApplication,
    QFrame,
    QMenu,
    QSplitter,
    QStackedWidget,
)

from core.formatting import shortened
from core.present.blocks import Action, ZoomTo
from core.present.screen import Screen
from core.setup import Filter
from core.subject import Subject
from core.view import PageName
from ui.dialogs.settings import SettingsDialog
from ui.lifetime import discard
from ui.results.busy_overlay import BusyOverlay
from ui.results.page_view import PageView
from ui.results.panels import Panel, PanelActions, RemarksPanel
from ui.results.rows_pane import RowsPane
from ui.results.toolbar import Toolbar
from ui.session import Session
from ui.sharing import Sharing
from ui.sheet.tab import SheetTab
from ui.sidebar.sidebar import Sidebar
from ui.widgets.basics import ElidedLabel, button, column, frame, label, no_shortcut, row
from ui.worker import Worker

_ROOM_FOR_ROWS = 600  # in a lower window they would push the charts out of sight
_SCROLLING: dict[int, QAbstractSlider.SliderAction] = {
    Qt.Key.Key_Up: QAbstractSlider.SliderAction.SliderSingleStepSub,
    Qt.Key.Key_Down: QAbstractSlider.SliderAction.SliderSingleStepAdd,
    Qt.Key.Key_PageUp: QAbstractSlider.SliderAction.SliderPageStepSub,
    Qt.Key.Key_PageDown: QAbstractSlider.SliderAction.SliderPageStepAdd,
    Qt.Key.Key_Home: QAbstractSlider.SliderAction.SliderToMinimum,
    Qt.Key.Key_End: QAbstractSlider.SliderAction.SliderToMaximum,
}


class Workspace(QFrame):
    forecast_file_wanted = Signal()
    comment_wanted = Signal(object)  # a Subject

    def __init__(self, session: Session, sharing: Sharing, export_menu: QMenu) -> None:
        super().__init__()
        self._session, self._sharing = session, sharing
        self._panel_actions = PanelActions(self._act, session.pick, sharing, self._ask_to_comment)
        self._pages: dict[PageName, PageView] = {}
        self.sidebar, self.rows = Sidebar(session), RowsPane(session, self._panel_actions)
        self.finisher = Worker(self)
        self._unfinished: Screen | None = None
        self._group_in_view: tuple[Filter, ...] = ()
        self._sheet: SheetTab | None = None
        self._wants_settings = self._was_sheet_chosen = False
        self.toolbar = Toolbar(export_menu)
        self.tabs = self.toolbar.tabs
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

        self._invitation = _invitation_to_type()
        self._main = QStackedWidget()
        self._main.addWidget(self.splitter)
        self._main.addWidget(self._invitation)
        results = frame(column(self._focus_bar, self._main, spacing=0))
        self.busy_overlay = BusyOverlay(results, session)
        self.setLayout(row(self.sidebar, column(self.toolbar, results, spacing=0), spacing=0))

        self.toolbar.pickers.picked.connect(self._panel_actions.pick)
        self.toolbar.sheet_button.clicked.connect(self.toggle_sheet)
        self.tabs.currentChanged.connect(self.go_to_tab)
        self.tabs.tabBarClicked.connect(self._on_tab_clicked)
        self.toolbar.copy_menu.aboutToShow.connect(self._list_copies)
        self.sidebar.settings_wanted.connect(self.open_settings)
        self.rows.table.sorter.busy_changed.connect(self._finish_the_page)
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
        self._stop_finishing()
        had_focus = QApplication.focusWidget()
        self.sidebar.show_screen(screen)
        self.toolbar.show_screen(screen, is_typed=self._session.typed is not None)
        focus = screen.outcome.setup.scope.focus
        self.focus_name.setText(
            "   ›   ".join(f"{each.column}: {', '.join(each.values)}" for each in focus)
        )
        self._focus_bar.setVisible(bool(focus))
        if focus != self._group_in_view:
            self._group_in_view = focus
            self._start_from_the_top()
        typed = self._session.typed
        if typed is not None and screen.problem and not any(map(all, typed)):
            self._main.setCurrentWidget(self._invitation)
        elif screen.sheet is not None:
            self._main.setCurrentWidget(self.sheet)
            self.sheet.show_screen(screen)
        elif screen.page is not None:
            self._main.setCurrentWidget(self.splitter)
            self.rows.show_screen(screen)
            self._page_view(screen.view.page).show_page(screen.page, screen.context)
            self._unfinished = screen
        if self.is_showing_sheet and screen.view.sheet is not None and not self._was_sheet_chosen:
            self.sheet.grid.setFocus()
        elif had_focus and self.isVisible() and not had_focus.isVisible():
            self.take_focus()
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
        self.rows.set_room(self.height() >= _ROOM_FOR_ROWS)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Keys that no control has a use for scroll the page."""
        if self.page is not None and event.key() in _SCROLLING:
            self.page.verticalScrollBar().triggerAction(_SCROLLING[event.key()])
        else:
            super().keyPressEvent(event)

    def take_focus(self) -> None:
        """Onto the first answer, or else the page. Qt would choose the dropdown of the actual."""
        if self.is_showing_sheet and self.sheet.verdict.buttons:
            self.sheet.verdict.buttons[0].setFocus()
        else:
            self.setFocus()

    def forget_file(self) -> None:
        """Drop the hidden tabs, whose last charts would keep all of the old file in memory."""
        self._stop_finishing()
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
            self._sharing.copy_scores()
        else:
            widget.copy()

    def _act(self, action: Action) -> None:
        if isinstance(action, ZoomTo):
            self._session.change_view(zoom=action.zoom, grain=None)
        else:
            self._session.act(action)

    def _ask_to_comment(self, subject: Subject) -> None:
        self.comment_wanted.emit(subject)

    def _finish_the_page(self) -> None:
        """Its slow parts, such as the findings, wait until the rest is painted."""
        screen, view = self._unfinished, self.page
        is_painted = view and view.is_complete and not self.rows.table.sorter.busy
        if screen and screen.page and screen.page.finish and view and is_painted:
            self._unfinished = None
            show = partial(view.show_page, context=screen.context)
            self.finisher.start(screen.page.finish, show)

    def _stop_finishing(self) -> None:
        self._unfinished = None
        self.finisher.cancel()

    def _start_from_the_top(self) -> None:
        if self._stack.isAncestorOf(QApplication.focusWidget() or self):
            self.setFocus()
        for page in self._pages.values():
            page.verticalScrollBar().setValue(0)

    def _page_view(self, name: PageName) -> PageView:
        if name not in self._pages:
            self._pages[name] = PageView(self._panel_actions)
            self._pages[name].completed.connect(self._finish_the_page)
            self._stack.addWidget(self._pages[name])
        self._stack.setCurrentWidget(self._pages[name])
        return self._pages[name]

    def _on_tab_clicked(self, place: int) -> None:
        if self.is_showing_sheet and place == self.tabs.currentIndex():
            self.go_to_tab(place)

    def _on_settings_closed(self) -> None:
        if self._session.view.settings:
            self._session.change_view(settings=False)

    def _list_copies(self) -> None:
        menu, screen = self.toolbar.copy_menu, self._session.screen
        menu.clear()
        if screen is not None and self.page is not None:
            menu.addAction(
                "The sentence",
                lambda: self._sharing.copy_text(screen.page.headline if screen.page else ""),
            )
            menu.addAction("The scores", self._sharing.copy_scores)
            for panel in self.page.panels:
                if not isinstance(panel, RemarksPanel):
                    menu.addAction(no_shortcut(shortened(panel.title.text())), panel.copy)
            menu.addAction("The rows", self.rows.copy)
        elif self.is_showing_sheet:
            menu.addAction("The selected cells", self.sheet.copy).setEnabled(
                bool(self.sheet.grid.blocks)
            )


def _invitation_to_type() -> QFrame:
    lines = (
        label("Type an actual and its forecast on the left", "headline"),
        label(
            "The scores appear as you type. You can also paste columns from a spreadsheet.", "muted"
        ),
    )
    return frame(column(None, *(row(None, line, None) for line in lines), None, None, spacing=6))
