"""Ask for a link to a file."""

from PySide6.QtWidgets import QLineEdit, QWidget

from ui.dialogs.base import Dialog
from ui.widgets.basics import label


class LinkDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__("Open from link", parent)
        self.address = QLineEdit(placeholderText="https://")
        self.address.setAccessibleName("Link")
        self.address.setMinimumWidth(460)
        note = label("The file is fetched into memory. No copy is kept.", "small")
        self.lay_out(
            label("Paste a link to a spreadsheet", "title"), self.address, note, accept="Open"
        )
