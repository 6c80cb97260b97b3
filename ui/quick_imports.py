"""Take PySide's hook out of Python's imports."""

import builtins
from importlib import import_module


def stop_source_scans() -> None:
    """PySide reads the source of each module that is imported, for the sake of `__feature__`.

    Nothing here uses that, and it takes a third of the libraries' loading time and 40 MB.
    """
    import_module("PySide6.QtCore")
    builtins.__import__ = vars(builtins).get("__orig_import__", builtins.__import__)
