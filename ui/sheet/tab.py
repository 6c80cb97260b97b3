"""The Sheet tab: one input's cells, what they came to, and the means to correct that."""

from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QMenu, QTabBar

from core.formatting import shortened
from core.present.choices.catalogue import Setting
from core.present.choices.choice import ANOTHER_FILE
from core.present.screen import Screen
from core.present.sheet.view import SheetView
from core.problems import Answer, Problem
from core.read.structure import Cell
from ui import edits
from ui.session import Session
from ui.sharing import Sharing
from ui.sheet.footer import SheetFooter
from ui.sheet.grid import SheetGrid
from ui.sheet.pointing_bar import PointingBar
from ui.sheet.verdict import Verdict
from ui.widgets.basics import button, column, frame, icon_button, no_shortcut, row, scrolling
from ui.widgets.settings_form import SettingsForm

_ROOM_FOR_THE_PANEL = 860
_TABS_AT_A_GLANCE = 4


class SheetTab(QFrame):
    forecast_file_wanted = Signal()

    def __init__(self, session: Session, sharing: Sharing) -> None:
        super().__init__()
        self._session, self._sharing = session, sharing
        self._wants_panel: bool | None = None  # None: if there is room
        self.grid, self.verdict, self.footer = SheetGrid(), Verdict(), SheetFooter()
        self.panel_button = button("How it is read", self._toggle_panel, "tool")
        self.panel_button.setCheckable(True)
        self.bar = PointingBar(self.grid, self.panel_button)
        self.reading = SettingsForm()
        area = scrolling(frame(column(self.reading, None, margins=(12, 10, 12, 10))))
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._panel = frame(column(area, margins=(1, 1, 0, 0)), "inspector")
        self._panel.setFixedWidth(224)
        self.inputs = QTabBar(drawBase=False, expanding=False, elideMode=Qt.TextElideMode.ElideNone)
        self.inputs.setAccessibleName("Inputs")
        self.inputs.setProperty("look", "inputs")
        self.inputs_button = icon_button("down", "List all inputs", self._list_inputs)
        self.inputs_menu = QMenu(self)
        inputs = row(self.inputs, self.inputs_button, margins=(8, 0, 14, 0))
        inputs.setStretch(0, 1)
        self._inputs_bar = frame(inputs, "inputs_bar")
        middle = row(column(self.grid, self._inputs_bar, spacing=0), self._panel, spacing=0)
        self.setLayout(box := column(self.verdict, self.bar, middle, self.footer, spacing=0))
        box.setStretch(2, 1)

        self.grid.selected.connect(self._show_selection)
        self.grid.hovered.connect(self._explain)
        self.grid.menu_wanted.connect(self._show_menu)
        self.grid.copy_asked.connect(self.copy)
        self.grid.edit_tried.connect(self._say_it_is_not_edited)
        self.bar.said.connect(self._point)
        self.reading.chosen.connect(self._choose)
        self.inputs.currentChanged.connect(self._show_input)
        self.verdict.answered.connect(self._answer)
        self.verdict.considered.connect(self.grid.mark_answer)
        self.verdict.file_wanted.connect(self.forecast_file_wanted)
        self.verdict.results_wanted.connect(self._leave)

    @property
    def sheet(self) -> SheetView | None:
        return self.grid.cells.sheet

    def show_screen(self, screen: Screen) -> None:
        sheet = screen.sheet
        assert sheet is not None
        self.verdict.show_screen(screen)
        self.bar.follow_theme()
        self.reading.show_settings(sheet.settings)
        self._show_inputs(sheet)
        self._place_panel(is_needed=any(each.is_asked_for for each in sheet.settings))
        self.grid.show_sheet(sheet)
        self.grid.mark_answer(None)
        if sheet.candidates and screen.view.sheet is None:
            self.grid.bring_into_view(sheet.candidates[0].block)
        self.footer.show_legend(sheet.legend)
        self._show_selection()

    def forget_file(self) -> None:
        self.grid.show_sheet(None)
        self.reading.show_settings(())

    def copy(self) -> None:
        if self.sheet is not None and (selection := self.grid.selection) is not None:
            self._sharing.copy_table(*self.sheet.to_copy(selection))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.verdict.most_height = max(self.height() // 3, 110)
        self.verdict.fit_height()
        self.bar.prompt.setVisible(self.width() >= _ROOM_FOR_THE_PANEL)
        self._place_panel()

    def _place_panel(self, is_needed: bool = False) -> None:
        has_room = self.width() >= _ROOM_FOR_THE_PANEL
        shown = (has_room or is_needed) if self._wants_panel is None else self._wants_panel
        self._panel.setVisible(shown)
        self.panel_button.setChecked(shown)

    def _toggle_panel(self) -> None:
        self._wants_panel = self.panel_button.isChecked()
        self._place_panel()

    def _show_inputs(self, sheet: SheetView) -> None:
        titles = [no_shortcut(shortened(each)) for each in sheet.inputs]
        self.inputs.blockSignals(True)
        if list(map(self.inputs.tabText, range(self.inputs.count()))) != titles:
            while self.inputs.count():
                self.inputs.removeTab(0)
            for title in titles:
                self.inputs.addTab(title)
        self.inputs.setCurrentIndex(sheet.input)
        self.inputs.blockSignals(False)
        self._inputs_bar.setVisible(len(titles) > 1)
        self.inputs_button.setVisible(len(titles) > _TABS_AT_A_GLANCE)

    def _list_inputs(self) -> None:
        self.inputs_menu.clear()
        for place in range(self.inputs.count()):
            self.inputs_menu.addAction(self.inputs.tabText(place), partial(self._show_input, place))
        self.inputs_menu.popup(self.inputs_button.mapToGlobal(QPoint()))

    def _show_input(self, place: int) -> None:
        self._session.change_view(sheet=place)

    def _show_selection(self) -> None:
        sheet = self.sheet
        in_force = sheet.column_state(self.grid.current.column) if sheet else set()
        self.bar.show_selection(self.grid.selection, in_force)
        self.footer.is_warning = False
        self._explain(None)

    def _explain(self, hovered: Cell | None) -> None:
        """Of the cell under the pointer or else the current one. A warning stays until a click."""
        cell = hovered or (self.grid.current if self.grid.blocks else None)
        if not self.footer.is_warning:
            self.footer.explain(self.sheet.explain(*cell) if self.sheet and cell else None)

    def _show_menu(self, place: QPoint) -> None:
        self._show_selection()
        self.bar.menu.popup(place)

    def _point(self, meaning: str) -> None:
        """The sheet stays in view, even if this settles the question that brought it up."""
        if (selection := self.grid.selection) is None:
            self.footer.warn(
                Problem("No cells are selected.", "Select some, then say what they are.")
            )
        else:
            in_view = 0 if meaning == "actual" else selection.input
            self._session.apply(edits.point(selection, meaning), sheet=in_view)
        self.grid.setFocus()

    def _choose(self, setting: Setting, value: object) -> None:
        if value != ANOTHER_FILE or setting.field != "file":
            self._session.apply(edits.choose(setting, value), sheet=setting.input)
        elif self.sheet is not None:
            self.reading.show_settings(self.sheet.settings)  # in case no file is chosen after all
            self.forecast_file_wanted.emit()

    def _answer(self, answer: Answer) -> None:
        self._session.apply(edits.answer(answer), sheet=None)

    def _leave(self) -> None:
        self._session.change_view(sheet=None)

    def _say_it_is_not_edited(self) -> None:
        advice = "To change a cell, do so in your spreadsheet program, save, and press F5 here."
        self.footer.warn(Problem("Your file is only read.", advice))
