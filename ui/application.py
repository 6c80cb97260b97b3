"""Start the program."""

import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QLocale, QSettings, QStandardPaths, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from core import __version__, formatting
from ui import theme
from ui.dialogs.unexpected_error import report_unexpected_error
from ui.lifetime import delete_discarded, discard
from ui.main_window import NAME, MainWindow
from ui.preferences import Preferences
from ui.problem_log import log_crashes


class Application(QApplication):
    file_dropped = Signal(object)  # on the icon, on macOS

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.file_dropped.emit(Path(event.file()))
        return super().event(event)


def new_window(application: QApplication, settings: QSettings) -> MainWindow:
    preferences, locale = Preferences(settings), QLocale()
    formatting.use_marks(locale.decimalPoint(), locale.groupSeparator())
    theme.use_font(application)
    theme.apply(application, preferences.appearance())
    window = MainWindow(preferences)
    settings.setParent(window)
    return window


def run(arguments: Sequence[str]) -> int:
    Application.setApplicationName(NAME)
    folder = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation)
    log = Path(folder) / "problems.log"
    log_crashes(log)
    application = Application([*arguments, *theme.STYLE_OPTION])
    application.setApplicationVersion(__version__)
    application.setDesktopFileName("forecast-check")
    settings = QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, NAME, "settings")
    window = new_window(application, settings)
    sys.excepthook = partial(report_unexpected_error, window, log)
    application.file_dropped.connect(window.opener.open_file)
    window.show()
    if files := [each for each in arguments[1:] if not each.startswith("-")]:
        window.opener.open_files(list(map(Path, files)))
    else:
        QTimer.singleShot(50, window.session.warm_up)
    status = application.exec()
    window.close()  # when the session ends, the loop can stop without it
    sys.excepthook = sys.__excepthook__
    discard(window)
    delete_discarded()
    return status
