"""Every input, what they are matched on, and how their totals tie. Changes take effect at once."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QMenu, QWidget

from core.present.blocks import Action
from core.present.choices.catalogue import Setting
from core.present.choices.choice import ANOTHER_FILE
from core.present.inputs.overview import SECTIONS, Overview, overview
from core.present.screen import Screen
from ui import edits
from ui.dialogs.base import Dialog
from ui.inputs.lines import LinesView
from ui.lifetime import clear
from ui.results.remarks import RemarkLabel
from ui.session import Session
from ui.tables.view import ListingView
from ui.widgets.basics import button, column, frame, label, row, scrolling
from ui.widgets.settings_form import SettingsForm
from ui.worker import Worker

_PANEL_WIDTH = 272
_MOST_TOTALS = 7
_TO_ADD = {
    "actuals": "More files like the open one…",
    "forecasts": "Files of forecasts…",
    "folder": "A folder of forecasts…",
    "details": "A file of item details…",
}


class InputsDialog(Dialog):
    files_wanted = Signal(str)  # a key of _TO_ADD

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__("Inputs", parent)
        self._session, self._worker = session, Worker(self)
        self.list, self.totals = LinesView(), ListingView()
        self.totals.setProperty("look", "typing")
        self.totals.hide()
        self.forms = {key: SettingsForm() for key in SECTIONS}
        self._titles = {key: label(look="section") for key in SECTIONS}
        self._remarks = column(spacing=4)
        self.add_button = button("Add")
        self.add_button.setProperty("has_menu", True)
        self.add_button.setMenu(menu := QMenu(self))
        for key, text in _TO_ADD.items():
            menu.addAction(text, partial(self.files_wanted.emit, key))
        self.cells_button = button("Show its cells", self._show_cells)
        self.cells_button.setEnabled(False)

        parts = (part for key in SECTIONS for part in (self._titles[key], self.forms[key]))
        panel = scrolling(frame(column(*parts, None, margins=(0, 0, 4, 0))))
        panel.setFixedWidth(_PANEL_WIDTH)
        panel.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        buttons = row(self.add_button, self.cells_button, None)
        main = column(self.list, buttons, self._remarks, self.totals)
        main.setStretch(0, 1)
        self.lay_out(row(main, panel, spacing=16))
        self.fit(1060, 640)

        for form in self.forms.values():
            form.chosen.connect(self._choose)
        self.list.lines.answered.connect(session.act)
        self.list.selectionModel().currentChanged.connect(self._enable_buttons)
        session.shown.connect(self._follow)
        self._follow(session.screen)

    def _follow(self, screen: Screen | None) -> None:
        if screen is None:
            self.reject()
        else:
            self._worker.start(partial(overview, screen.outcome, screen.controls), self._show)

    def _show(self, shown: Overview) -> None:
        self.list.lines.show(shown.lines)
        for key, form in self.forms.items():
            title, settings = shown.sections.get(key, ("", ()))
            self._titles[key].setText(title)
            self._titles[key].setVisible(bool(title and settings))
            form.show_settings(settings)
            form.setVisible(bool(settings))
        clear(self._remarks)
        for remark in shown.remarks:
            self._remarks.addWidget(line := RemarkLabel())
            line.say(remark)
            line.acted.connect(self._act)
        self.totals.setVisible(shown.totals is not None)
        if shown.totals is not None:
            self.totals.show_listing(shown.totals)
            self.totals.setFixedHeight(
                self.totals.height_for(min(len(shown.totals.rows), _MOST_TOTALS)) + 2
            )
        self._enable_buttons()

    def _enable_buttons(self) -> None:
        line = self.list.current
        self.cells_button.setEnabled(line is not None and line.place is not None and line.is_used)

    def _choose(self, setting: Setting, value: object) -> None:
        if value == ANOTHER_FILE and setting.field == "details":
            self._follow(self._session.screen)  # in case no file is chosen after all
            self.files_wanted.emit("details")
        else:
            self._session.apply(edits.choose(setting, value))

    def _act(self, action: Action) -> None:
        self._session.act(action)
        self.accept()

    def _show_cells(self) -> None:
        if (line := self.list.current) is not None and line.place is not None:
            self._session.apply(edits.answer(line.shown()), sheet=line.place)
            self.accept()
