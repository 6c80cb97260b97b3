"""Load NumPy, pandas and pyqtgraph. The first screen needs none, so they load behind it."""

from functools import cache, partial
from importlib import import_module
from types import ModuleType

from PySide6 import QtCore, QtGui, QtWidgets

from ui.lifetime import exempt_from_collection
from ui.worker import on_window_thread

# Its own import cannot be cut into steps, so whatever can be is loaded before it.
_PLAIN_NEEDS_OF_PYQTGRAPH = ("cProfile", "multiprocessing.connection", "xml.etree.ElementTree")
_QT_NEEDS_OF_PYQTGRAPH = ("PySide6.QtSvg", "PySide6.QtOpenGL", "PySide6.QtOpenGLWidgets")


@cache
def load_libraries() -> None:
    """For a Worker. Whatever makes a Qt class goes to the window's thread, in short steps.

    The window's thread reads PySide's records of classes without a lock, for any event, and can
    crash if another thread is adding one just then.
    """
    for name in ("core.pipeline", "core.present.screen", *_PLAIN_NEEDS_OF_PYQTGRAPH):
        import_module(name)
    for module in (QtCore, QtGui, QtWidgets):
        on_window_thread(partial(_make_classes, module))
    for name in (*_QT_NEEDS_OF_PYQTGRAPH, "pyqtgraph", "ui.results.workspace"):
        on_window_thread(partial(import_module, name))
    exempt_from_collection()


def _make_classes(module: ModuleType) -> None:
    """PySide makes each when it is first named. pyqtgraph would name them all in one long step."""
    for name in dir(module):
        getattr(module, name)
