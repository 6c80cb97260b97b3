import gc
import threading

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QLocale, QSettings, Qt
from PySide6.QtWidgets import QApplication

from core import formatting
from tests.window.user import User
from ui.application import new_window


@pytest.fixture
def start(qapp, qtbot, tmp_path):
    """Starts the program; a second call is the next run, with the same settings."""
    QCoreApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    QLocale.setDefault(QLocale("en_GB"))
    windows = []

    def started():
        for window in windows:
            window.close()
        settings = QSettings(str(tmp_path / "settings.ini"), QSettings.Format.IniFormat)
        windows.append(window := new_window(qapp, settings))
        window.resize(1366, 706)
        window.show()
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
        return User(window, qtbot, tmp_path)

    yield started
    while windows:
        windows[-1].close()
        windows.pop().deleteLater()
    QApplication.clipboard().clear()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    formatting.use_marks(".", ",")
    assert not [each for each in threading.enumerate() if each.name.startswith("worker")]


@pytest.fixture
def user(start):
    return start()
