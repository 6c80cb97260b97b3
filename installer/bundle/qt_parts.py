"""Which of Qt's modules each shipped library or plug-in comes from, for the notices inside it."""

import re

# By the name under which Qt files its notices: the title to show, and the files that it covers.
MODULES = {
    "qtcore": ("Qt Core", "Qt6?Core"),
    "qtgui": (
        "Qt GUI",
        "Qt6?(Gui|Widgets|OpenGL|OpenGLWidgets|XcbQpa)|q(windows|cocoa|xcb|offscreen)"
        "|(compose|ibus)platforminputcontextplugin|qxdgdesktopportal",
    ),
    "qtdbus": ("Qt D-Bus", "Qt6?DBus"),
    "qtsvg": ("Qt SVG", "Qt6?Svg|qsvg(icon)?"),
    "qttestlib": ("Qt Test", "Qt6?Test"),
    "qtwaylandcompositor": (
        "Qt Wayland",
        "Qt6?(WaylandClient|WlShellIntegration)|qwayland|xdg-shell|adwaita|bradient",
    ),
    "QtForPython": ("PySide6", "pyside6|shiboken6|Shiboken"),
}


def module_of(file_name: str) -> str | None:
    stem = file_name.removeprefix("lib").partition(".")[0]
    return next((key for key, (_, files) in MODULES.items() if re.fullmatch(files, stem)), None)
