"""Labels, buttons and boxes in which the user's text always stays text."""

import html
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QIcon, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

Box = TypeVar("Box", bound=QBoxLayout)
LayoutPart = (
    QWidget | QLayout | int | None
)  # a number is a gap in pixels, and None one that stretches
Margins = tuple[int, int, int, int]


def label(text: str = "", look: str = "", wrap: bool = False) -> QLabel:
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    widget.setProperty("look", look)
    if wrap:
        widget.setMinimumWidth(1)  # one very long word must not widen the window
    return widget


class ElidedLabel(QLabel):
    """One line that is shortened rather than overflow; the tooltip has all of it."""

    def __init__(
        self, text: str = "", look: str = "", cut: Qt.TextElideMode = Qt.TextElideMode.ElideMiddle
    ) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self._cut = cut
        self.setProperty("look", look)
        self.setText(text)

    def minimumSizeHint(self) -> QSize:
        return QSize(10, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), self._cut, self.width() + 1)
        self.setToolTip("" if text == self.text() else plain_tip(self.text()))
        QPainter(self).drawText(self.rect(), self.alignment(), text)


class Button(QPushButton):
    """Enter presses it, as it does a link or a row. Qt's own answers only to Space."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not event.isAutoRepeat():
            self.click()
        else:
            super().keyPressEvent(event)


def button(text: str, on_click: Callable[[], object] | None = None, look: str = "") -> QPushButton:
    widget = Button(no_shortcut(text), autoDefault=False)
    widget.setProperty("look", look)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if look in ("link", "icon", "tile"):
        widget.setCursor(Qt.CursorShape.PointingHandCursor)
    if on_click is not None:
        widget.clicked.connect(lambda: on_click())
    return widget


def icon_button(icon: str, name: str, on_click: Callable[[], object]) -> QPushButton:
    widget = button("", on_click, "icon")
    widget.setIcon(QIcon(f"icons:{icon}.svg"))
    widget.setFixedSize(22, 22)
    widget.setAccessibleName(name)
    widget.setToolTip(name)
    return widget


class Tile(Button):
    """A button that is a small card of labels."""

    def __init__(
        self, *parts: LayoutPart, margins: Margins = (12, 8, 10, 8), spacing: int = 0
    ) -> None:
        super().__init__()
        self.setProperty("look", "tile")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._box = column(*parts, margins=margins, spacing=spacing)
        self.setLayout(self._box)

    def sizeHint(self) -> QSize:
        return self._box.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._box.minimumSize()


def row(*parts: LayoutPart, margins: Margins = (0, 0, 0, 0), spacing: int = 8) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, margins, spacing)


def column(*parts: LayoutPart, margins: Margins = (0, 0, 0, 0), spacing: int = 8) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, margins, spacing)


def frame(layout: QLayout, look: str = "") -> QFrame:
    widget = QFrame()
    widget.setProperty("look", look)
    widget.setLayout(layout)
    return widget


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Set a property and apply the style sheet again, which Qt does not do by itself."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)
        QApplication.sendEvent(widget, QEvent(QEvent.Type.StyleChange))


def announce(widget: QWidget, text: str) -> None:
    """Have a screen reader say this now."""
    from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent  # slow to make

    if QAccessible.isActive():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))


def no_shortcut(text: str) -> str:
    """Escape text for a button or a menu, where Qt takes "&" as the mark of a shortcut."""
    return text.replace("&", "&&")


def plain_tip(text: str) -> str:
    """Escape text for a tooltip, where Qt takes anything like "<b>" as markup."""
    keep_lines = "pre" if max(map(len, text.splitlines()), default=0) < 70 else "pre-wrap"
    return f"<div style='white-space: {keep_lines}'>{html.escape(text[:2000])}</div>"


def _filled(box: Box, parts: tuple[LayoutPart, ...], margins: Margins, spacing: int) -> Box:
    box.setContentsMargins(*margins)
    box.setSpacing(spacing)
    for part in parts:
        if part is None:
            box.addStretch(1)
        elif isinstance(part, int):
            box.addSpacing(part)
        elif isinstance(part, QLayout):
            box.addLayout(part)
        else:
            box.addWidget(part)
    return box
