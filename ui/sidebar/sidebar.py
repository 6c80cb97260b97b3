"""The everyday choices, and a chip for each other one that is in force."""

from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QWidget

from core.formatting import quoted
from core.present.advice import GUIDE_TITLE
from core.present.choices.catalogue import CHOICES, Chip, Setting
from core.present.inputs.overview import inputs_in_brief, offers
from core.present.screen import Screen
from core.problems import Question
from core.setup import NONE, Setup
from ui import edits
from ui.dialogs.filtering import FilterDialog
from ui.dialogs.guide import GuideDialog
from ui.session import Session
from ui.sidebar.chips import Chips
from ui.sidebar.offers import Offers
from ui.typing_in.panel import TypingPanel
from ui.widgets.basics import ElidedLabel, button, column, frame, row, scrolling
from ui.widgets.dropdown import Dropdown, DropdownList, named
from ui.widgets.settings_form import Labelled, mark_if_asked_for


class Sidebar(QFrame):
    settings_wanted = Signal()
    inputs_wanted = Signal()
    comments_file_wanted = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setProperty("look", "sidebar")
        self.setFixedWidth(248)
        self._session = session
        self.file_name, self.file_size = ElidedLabel(look="title"), ElidedLabel(look="small")
        self.sheet_name = ElidedLabel(look="small")
        self.actual, self.time = Dropdown(CHOICES["actual"].title), Dropdown(CHOICES["time"].title)
        self.forecasts = DropdownList(CHOICES["forecasts"].title)
        self.by = DropdownList(CHOICES["by"].title, "Nothing")
        self._controls: dict[str, Dropdown | DropdownList] = {
            "actual": self.actual,
            "forecasts": self.forecasts,
            "time": self.time,
            "by": self.by,
        }
        self._lines: dict[str, QWidget] = {
            field: Labelled(CHOICES[field].title, control, CHOICES[field].tip)
            for field, control in self._controls.items()
        }
        self.inputs_button = button("", self.inputs_wanted.emit, "link")
        self.inputs_button.setToolTip("See the files and sheets, and how they are matched")
        self._about_file = frame(
            column(
                column(
                    self.file_name,
                    self.sheet_name,
                    self.file_size,
                    row(self.inputs_button, None),
                    spacing=1,
                ),
                *self._lines.values(),
                spacing=9,
            )
        )
        self.typing, self.chips = TypingPanel(session), Chips()
        self.offers = Offers()
        self.filter_button = button("Filter rows…", self.edit_filters, "link")
        self.settings_button = button("Settings…", self.settings_wanted.emit, "link")
        links = column(row(self.filter_button, None), row(self.settings_button, None), spacing=4)
        self._content = column(
            self._about_file,
            self.typing,
            self.chips,
            self.offers,
            links,
            margins=(14, 12, 14, 8),
            spacing=12,
        )
        self._content.setStretchFactor(self.typing, 1000)
        self._content.addStretch(1)
        self.area = scrolling(frame(self._content))
        self.area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        guide = button(GUIDE_TITLE, lambda: GuideDialog(self).open(), "link")
        self._content.addLayout(row(guide, None))
        self.setLayout(column(self.area, margins=(0, 0, 1, 0)))
        self.actual.chosen.connect(self._set_actual)
        self.forecasts.chosen.connect(self._set_forecasts)
        self.time.chosen.connect(self._set_time)
        self.by.chosen.connect(self._set_groups)
        self.offers.taken.connect(session.act)
        self.chips.removed.connect(self._remove)
        self.chips.opened.connect(self._open)
        self.chips.chosen.connect(self._choose)

    def show_screen(self, screen: Screen) -> None:
        controls, sheet, setup = screen.controls, screen.outcome.sheet, screen.outcome.setup
        in_force, typed = controls.in_force, self._session.typed
        self._about_file.setVisible(typed is None)
        self.typing.show_rows(typed)
        self.file_name.setText(screen.outcome.source.name)
        self.sheet_name.setText(f"Sheet {quoted(sheet.name)}")
        self.sheet_name.setVisible(len(sheet.others) > 1 and sheet.stack is None)
        self.file_size.setText(controls.size)
        self.inputs_button.setText(inputs_in_brief(screen.outcome))
        self.inputs_button.setVisible(bool(self.inputs_button.text()))
        self.file_size.setVisible(not self.inputs_button.text())
        self.offers.show_offers(offers(screen.outcome, controls))
        self.actual.offer(named(controls.numbers), in_force.get("actual"))
        self.forecasts.offer(
            controls.numbers,
            in_force.get("forecasts", ()),
            controls.on_offer,
            controls.likely_forecasts,
        )
        self.time.offer([("None", NONE), *named(controls.dates)], in_force.get("time"))
        self.by.offer(controls.groupable, in_force.get("by", setup.breakdown.by))
        wanted = screen.problem.field if isinstance(screen.problem, Question) else None
        self._lines["time"].setVisible(bool(controls.dates))
        self._lines["by"].setVisible(bool(controls.groupable or setup.breakdown.by))
        for field, control in self._controls.items():
            mark_if_asked_for(control, field == wanted)
        self.chips.show_chips(screen.chips)
        self.filter_button.setVisible(bool(controls.groupable or in_force.get("time")))

    def edit_filters(self) -> None:
        screen = self._session.screen
        if screen is not None and screen.outcome.roles is not None:
            dialog = FilterDialog(screen.outcome.roles, self._session.setup, self)
            dialog.applied.connect(self._set_filters)
            dialog.open()

    def _set_filters(self, setup: Setup) -> None:
        scope = setup.scope
        self._session.change(where=scope.where, since=scope.since, until=scope.until)

    def _set_actual(self, actual: str) -> None:
        """The forecasts stay as they are shown, but picking one of them swaps the two."""
        before = self._in_force("actual")
        forecasts = tuple(
            before if each == actual and before else each for each in self.forecasts.value
        )
        self._session.change(actual=actual, forecasts=forecasts)

    def _set_forecasts(self, forecasts: tuple[str, ...]) -> None:
        """The actual stays as it is shown, but picking it as the only forecast swaps the two."""
        actual, before = self.actual.value, self._in_force("forecasts")
        if forecasts == (actual,) and before:
            actual = before[0]
        self._session.change(forecasts=forecasts, actual=actual)

    def _in_force(self, field: str) -> Any:
        screen = self._session.screen
        return screen and screen.controls.in_force.get(field)

    def _set_time(self, time: str) -> None:
        self._session.change(time=time)

    def _set_groups(self, by: tuple[str, ...]) -> None:
        """The first grouping that is chosen on the Summary opens the Groups tab."""
        session = self._session
        if by and not session.setup.breakdown.by and session.view.page == "summary":
            session.change_view(page="groups")
        session.change(by=by, focus=session.setup.scope.focus if by else ())

    def _remove(self, chip: Chip) -> None:
        self._session.apply(edits.remove(chip))

    def _choose(self, setting: Setting, value: object) -> None:
        self._session.apply(edits.choose(setting, value))

    def _open(self, chip: Chip) -> None:
        if chip.place == "filter":
            self.edit_filters()
        elif chip.place in ("inputs", "stack", "details") or chip.field in ("file", "match"):
            self.inputs_wanted.emit()
        elif chip.place == "comments":
            self.comments_file_wanted.emit()
        elif chip.place in ("sheet", "reading"):
            self._session.change_view(sheet=chip.input)
        else:
            self.settings_wanted.emit()
