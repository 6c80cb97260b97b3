"""The version, and the licences of what the program is built with."""

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QLabel, QWidget

from core import __version__
from ui.dialogs.base import Dialog
from ui.widgets.basics import column, label, row


class AboutDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__("About Forecast Check", parent)
        icon = QLabel(pixmap=QIcon("icons:application.svg").pixmap(64))
        texts = column(
            label("Forecast Check", "headline"),
            label(f"Version {__version__}", "muted"),
            label("Your files are never changed, and nothing is sent anywhere."),
            spacing=3,
        )
        self.lay_out(row(icon, texts, spacing=14))
