"""Load NumPy, pandas and pyqtgraph. The first screen needs none, so they load behind it."""

from functools import cache, partial
from importlib import import_module
from types import ModuleType

from PySide6 import QtCore, QtGui, QtWidgets

from ui.lifetime import exempt_from_collection
from ui.worker import on_window_thread


@cache
def load_libraries() -> None:
    """For a Worker. Whatever makes a Qt class goes to the window's thread, in short steps.

    The window's thread reads PySide's records of classes without a lock, for any event, and can
    crash if another thread is adding one just then.
    """
    import_module("core.pipeline")
    import_module("core.present.screen")
    for module in (QtCore, QtGui, QtWidgets):
        on_window_thread(partial(_make_classes, module))
    for name in ("pyqtgraph", "ui.results.workspace"):
        on_window_thread(partial(import_module, name))
    exempt_from_collection()


def _make_classes(module: ModuleType) -> None:
    """PySide makes each when it is first named. pyqtgraph would name them all in one long step."""
    for name in dir(module):
        getattr(module, name)
