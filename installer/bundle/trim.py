"""What PyInstaller would collect but the program never loads, or must take from the system."""

import re
import sys
from collections.abc import Iterable
from pathlib import Path

from installer.bundle.sources import Entry

UNUSED_MODULES = (
    *("tkinter", "sqlite3", "curses", "readline", "setuptools", "pkg_resources", "distutils"),
    *("numpy.f2py", "numpy.distutils", "pandas.tests", "pandas.io.formats.style"),
    *("pyarrow.tests", "pyarrow.flight", "pyarrow._flight", "pyarrow.cuda", "pyarrow.substrait"),
    *("pyarrow._s3fs", "pyarrow._gcsfs", "pyarrow._azurefs", "pyarrow._hdfs"),
    *("pyqtgraph.examples", "pyqtgraph.opengl", "pyqtgraph.jupyter"),
    *("PySide6.QtNetwork", "PySide6.QtQml", "PySide6.QtQuick", "PySide6.QtDBus"),
)

_UNUSED_FILES = re.compile(
    r"""
    ^pyarrow/(include|includes|src|tests)/
    | ^pyarrow/.*\.(pyx|pxd|pxi|pyi|h|cc|lib)$
    | arrow_(python_)?(flight|s3|gcs|azure)
    | libarrow_python\w*\.(so|so\.\d+\.\d+\.\d+)$  # copies of libarrow_python.so.N
    | ^PySide6/(Qt/)?translations/
    | opengl32sw
    | Qt6?(Qml|Quick|Pdf|VirtualKeyboard|EglFS|EglFs|Network)
    """,
    re.VERBOSE,
)
_QT_PLUGIN = re.compile(r"^PySide6/(?:Qt/)?plugins/(.+)")
_USED_QT_PLUGINS = re.compile(
    r"""
    platforms/(lib)?q(windows|cocoa|xcb|wayland|offscreen)\.
    | (iconengines|imageformats)/(lib)?qsvg
    | platforminputcontexts/lib(compose|ibus)
    | platformthemes/libqxdgdesktopportal
    | wayland-shell-integration/libxdg-shell
    | wayland-decoration-client/
    """,
    re.VERBOSE,
)
# Part of Windows 10. Under wine these are stand-ins, which would break the program on Windows.
PART_OF_WINDOWS = re.compile(
    r"(ucrtbase|api-ms-win-.*|bcryptprimitives|icu(uc|dt|in)?\d*|mscms)\.dll", re.IGNORECASE
)


def trimmed(entries: Iterable[Entry]) -> list[Entry]:
    return [entry for entry in entries if _is_wanted(*entry)]


def _is_wanted(name: str, source: str, kind: str) -> bool:
    # A link is wanted if its target is.
    path = Path(source if kind == "SYMLINK" else name)
    if plugin := _QT_PLUGIN.match(path.as_posix()):
        return bool(_USED_QT_PLUGINS.match(plugin[1]))
    return not (
        _UNUSED_FILES.search(path.as_posix())
        or PART_OF_WINDOWS.fullmatch(path.name)
        or (kind == "BINARY" and _is_part_of_linux(Path(source)))
    )


def _is_part_of_linux(library: Path) -> bool:
    """The package depends on these instead, so that they get the system's security updates."""
    return (
        sys.platform == "linux"
        and library.parent.name == "x86_64-linux-gnu"
        and not library.name.startswith("libpython")
    )
