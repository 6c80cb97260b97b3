import os
import subprocess
import sys
from pathlib import Path

WATCHED_START = """
import os, sys, threading
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication
from ui.application import new_window

elsewhere = set()

class Watcher:
    def find_spec(name, path, target=None):
        if threading.current_thread() is not threading.main_thread():
            elsewhere.add(name.partition(".")[0])

def report():
    print(sorted(elsewhere & {"pandas", "pyqtgraph", "PySide6", "ui"}), flush=True)
    os._exit(0)

sys.meta_path.insert(0, Watcher)
application = QApplication(["test", "-platform", "offscreen"])
window = new_window(application, QSettings(sys.argv[1], QSettings.Format.IniFormat))
window.session.libraries_loaded.connect(report)
window.session.warm_up()
application.exec()
"""


def test_no_qt_class_is_made_off_the_window_s_thread(tmp_path):
    command = [sys.executable, "-c", WATCHED_START, tmp_path / "settings.ini"]
    printed = subprocess.check_output(command, cwd=Path(__file__).parents[2], text=True, timeout=90)
    assert printed == "['pandas']\n"


FIRST_SCREEN = """
import linecache, os, main, ui.session

def report(session):
    import pandas
    print(pandas.__file__ in linecache.cache, flush=True)
    os._exit(0)

ui.session.Session.warm_up = report
main.open_window()
"""


def test_the_libraries_are_loaded_without_their_source_being_read(tmp_path):
    folders = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(tmp_path))
    printed = subprocess.check_output(
        [sys.executable, "-c", FIRST_SCREEN],
        cwd=Path(__file__).parents[2],
        env=os.environ | folders | {"QT_QPA_PLATFORM": "offscreen"},
        text=True,
        timeout=90,
    )
    assert printed == "False\n"
