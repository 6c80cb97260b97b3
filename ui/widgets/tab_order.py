"""Make the Tab key follow what the eye sees, whatever order the widgets were made in."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QScrollArea, QSplitter, QWidget

from ui.lifetime import parts_of
from ui.widgets.flow import Flow


def chain_tabs(root: QWidget | None) -> None:
    for first, second in pairwise(_stops(root)):
        QWidget.setTabOrder(first, second)


def scroll_to(widget: QWidget | None) -> None:
    """Qt does so only when the focus comes from within the same scrolling area."""
    area = widget
    while widget is not None and area is not None:
        if isinstance(area := area.parentWidget(), QScrollArea):
            area.ensureWidgetVisible(widget)


def _stops(widget: QWidget | None) -> Iterator[QWidget]:
    if widget is None or not widget.isVisible():
        return
    if widget.focusPolicy().value & Qt.FocusPolicy.TabFocus.value:
        yield widget
    elif isinstance(widget, QScrollArea):
        yield from _stops(widget.widget())
    elif isinstance(widget, QSplitter):
        for place in range(widget.count()):
            yield from _stops(widget.widget(place))
    elif isinstance(widget, Flow):
        for part in widget.parts:
            yield from _stops(part)
    elif (layout := widget.layout()) is not None:
        yield from _stops_in(layout)


def _stops_in(layout: QLayout) -> Iterator[QWidget]:
    for part in parts_of(layout):
        yield from _stops_in(part) if isinstance(part, QLayout) else _stops(part)
