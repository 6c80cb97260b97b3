"""Who owns Qt objects, and when they die.

Qt owns them and Python only borrows. Each has a parent, and dies with it or by `discard`: on the
window's thread, from the event loop, and never because Python collected it. What Qt would delete
without telling Python, such as a layout's items, is never borrowed at all.
"""

import gc
from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QTimer
from PySide6.QtWidgets import QGraphicsObject, QLayout, QWidget

_COLLECT_EVERY_MS = 700
_WORTH_COLLECTING = 2000  # new objects


def discard(thing: QObject) -> None:
    """Hide it now, and delete it with its children once the current event has been handled."""
    if isinstance(thing, QWidget | QGraphicsObject):
        thing.hide()
    thing.deleteLater()


def clear(layout: QLayout) -> None:
    """Discard every widget in a layout and in its inner layouts."""
    for part in parts_of(layout):
        if isinstance(part, QLayout):
            clear(part)
        discard(part)


def parts_of(layout: QLayout) -> list[QWidget | QLayout]:
    """The widgets and inner layouts of a layout that has been set on a widget, in order.

    Use this in place of `itemAt`. PySide's wrapper of a layout item outlives the item, and
    corrupts the heap when the next object at that address dies.
    """
    owner = layout.parentWidget()
    candidates = [*layout.children(), *(() if owner is None else owner.children())]
    places = {
        layout.indexOf(each): each for each in candidates if isinstance(each, QWidget | QLayout)
    }
    return [places[place] for place in sorted(places) if place >= 0]


def delete_discarded() -> None:
    """Delete them now. Call it once the event loop has ended, before the interpreter exits."""
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def post(call: Callable[[], object]) -> None:
    """From any thread: make the call on the window's, in order. No other thread touches a widget.

    It goes by way of the application, the one object that cannot die while a thread is using it.
    """
    if (application := QCoreApplication.instance()) is not None:
        QTimer.singleShot(0, application, call)


def collect_garbage_between_events(owner: QObject) -> QTimer:
    """Collect only on this timer. Python would do so on any thread, even within a call from Qt.

    No Qt object waits for this, but pyqtgraph's dead items are cycles that hold pixmaps and data.
    """
    gc.disable()
    timer = QTimer(owner, interval=_COLLECT_EVERY_MS)
    timer.timeout.connect(lambda: gc.collect() if gc.get_count()[0] > _WORTH_COLLECTING else None)
    return timer


def collect_garbage_soon() -> None:
    """Collect after this event, for garbage that is large but too few objects for the timer."""
    post(gc.collect)


def exempt_from_collection() -> None:
    """Exempt all that exists now, or each collection would walk through the libraries."""
    gc.freeze()
