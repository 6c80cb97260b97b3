"""A sentence with links after it, and a row of dropdowns that change the view."""

import html
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QLabel, QWidget

from core.present.blocks import Picker, Remark
from ui import theme
from ui.lifetime import clear
from ui.widgets.basics import label, restyle, row
from ui.widgets.dropdown import Dropdown


class RemarkLabel(QLabel):
    acted = Signal(object)

    def __init__(self, look: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self.setMinimumWidth(1)
        self.remark: Remark | None = None
        self.look = look
        self.linkActivated.connect(self._follow)

    def say(self, remark: Remark | None) -> None:
        self.remark = remark
        if remark is None:
            self.hide()
            return
        style = f"color: {theme.current().accent}; text-decoration: none"
        labels = [html.escape(link.label).replace(" ", "&nbsp;") for link in remark.links]
        links = [f'<a href="{at}" style="{style}">{each}</a>' for at, each in enumerate(labels)]
        text = html.escape(remark.text).replace("\n", "<br>")
        self.setText(" ".join([text, " &nbsp;·&nbsp; ".join(links)]))
        self.setAccessibleName(remark.text)
        flags = Qt.TextInteractionFlag
        self.setTextInteractionFlags(
            flags.LinksAccessibleByMouse | flags.LinksAccessibleByKeyboard
            if links
            else flags.NoTextInteraction
        )
        restyle(self, "look", "warning" if remark.warning else self.look)
        if self.parentWidget() is not None:
            self.show()

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Tab lands on a link. Qt would stop on the sentence first, with nothing to show for it."""
        super().focusInEvent(event)
        is_forward = event.reason() == Qt.FocusReason.TabFocusReason
        is_by_key = is_forward or event.reason() == Qt.FocusReason.BacktabFocusReason
        if is_by_key and self.remark and self.remark.links and not self.hasSelectedText():
            self.focusNextPrevChild(is_forward)

    def _follow(self, place: str) -> None:
        if self.remark is not None:
            self.acted.emit(self.remark.links[int(place)].action)


class Pickers(QWidget):
    picked = Signal(str, object)  # a View field, and its value

    def __init__(self) -> None:
        super().__init__()
        self.dropdowns: dict[str, Dropdown] = {}
        self._parts: list[QWidget] = []
        self._box = row(spacing=6)
        self.setLayout(self._box)

    @property
    def natural_width(self) -> int:
        """Unlike the size hint, it counts dropdowns that are yet to be shown."""
        return sum(each.sizeHint().width() + self._box.spacing() for each in self._parts)

    def offer(self, pickers: Sequence[Picker]) -> None:
        if [each.field for each in pickers] != list(self.dropdowns):
            clear(self._box)
            self._parts = []
            self.dropdowns = {each.field: Dropdown(each.label, fit_text=True) for each in pickers}
            for picker, dropdown in zip(pickers, self.dropdowns.values(), strict=True):
                dropdown.chosen.connect(partial(self.picked.emit, picker.field))
                self._parts += [label(picker.label, "small"), dropdown]
            for each in self._parts:
                self._box.addWidget(each)
        for picker in pickers:
            self.dropdowns[picker.field].offer(picker.options, picker.current)
        self.setVisible(bool(pickers))
