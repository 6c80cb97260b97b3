"""An unexpected exception: write it to a log file, and say so calmly, once."""

import platform
import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from core import __version__
from ui.dialogs.base import Dialog
from ui.widgets.basics import button, label
from ui.worker import on_window_thread

_LARGEST_LOG = 1_000_000


class MishapDialog(Dialog):
    def __init__(self, log: Path, parent: QWidget) -> None:
        super().__init__("Forecast Check", parent)
        self.setMinimumWidth(480)
        url = QUrl.fromLocalFile(log)
        self.lay_out(
            label("Something went wrong in Forecast Check.", "headline", wrap=True),
            label(
                "Your file has not been changed, and you can carry on. If it happens again, the "
                "log will help whoever looks into it.",
                wrap=True,
            ),
            label(str(log), "small", wrap=True),
            extra=button("Open the log", lambda: QDesktopServices.openUrl(url)),
        )


def report_mishap(
    window: QWidget,
    log: Path,
    kind: type[BaseException],
    error: BaseException,
    trace: TracebackType | None,
) -> None:
    """For `sys.excepthook`. The exception's message is left out, since it can quote the data."""
    with suppress(OSError):
        log.parent.mkdir(parents=True, exist_ok=True)
        too_long = log.exists() and log.stat().st_size > _LARGEST_LOG
        with log.open("w" if too_long else "a", encoding="utf-8") as file:
            file.write(f"{datetime.now():%Y-%m-%d %H:%M:%S} {__version__} {platform.platform()}\n")
            file.writelines([*traceback.format_tb(trace), f"{kind.__name__}\n\n"])

    def tell() -> None:
        if not any(each.isVisible() for each in window.findChildren(MishapDialog)):
            MishapDialog(log, window).open()

    on_window_thread(tell)
