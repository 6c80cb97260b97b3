import threading

import pytest
from PySide6.QtCore import QCoreApplication, QLocale, QSettings, Qt
from PySide6.QtWidgets import QApplication

from core import formatting
from tests.window import ownership
from tests.window.user import User
from ui.application import new_window
from ui.lifetime import delete_discarded, discard
from ui.theme import STYLE_OPTION


@pytest.fixture(scope="session")
def qapp_args():
    return ["test", *STYLE_OPTION]


@pytest.fixture
def nothing_outlives_the_window(qapp):
    widgets_before = set(QApplication.allWidgets())
    with ownership.garbage_kept():
        yield
        collected = ownership.left_to_the_collector()
    assert collected == []
    # Qt keeps one tooltip, and deletes it on a timer.
    leaked = set(QApplication.allWidgets()) - widgets_before
    assert [each for each in leaked if not each.inherits("QTipLabel")] == []
    for thread in threading.enumerate():
        if thread.name.startswith("worker"):
            thread.join(10)
            assert not thread.is_alive()


@pytest.fixture
def start(qapp, qtbot, tmp_path, nothing_outlives_the_window):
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
    borrowed = ownership.borrowed_blindly()
    while windows:
        windows[-1].session.close_file()  # or typed numbers would keep it open
        windows[-1].close()
        discard(windows.pop())
    QApplication.clipboard().clear()
    QApplication.processEvents()
    delete_discarded()
    formatting.use_marks(".", ",")
    assert borrowed == []


@pytest.fixture
def user(start):
    return start()
