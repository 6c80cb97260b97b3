"""What every dialog has in common."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QPushButton, QWidget

from ui.widgets.basics import LayoutPart, button, column, row


class Dialog(QDialog):
    def __init__(self, title: str, parent: QWidget | None) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def fit(self, width: int, height: int) -> None:
        """Take this size, or as much of it as the screen allows."""
        self.resize(QSize(width, height).boundedTo(self.screen().availableSize() - QSize(20, 60)))

    def lay_out(
        self, *parts: LayoutPart, accept: str = "", extra: QPushButton | None = None
    ) -> None:
        """With `accept` there is a Cancel button too; without it, only Close."""
        self.accept_button = button(accept or "Close", self.accept, "primary")
        self.accept_button.setDefault(True)
        cancel = [button("Cancel", self.reject)] if accept else []
        buttons = row(*filter(None, [extra]), None, *cancel, self.accept_button)
        self.setLayout(column(*parts, buttons, margins=(20, 18, 20, 16), spacing=10))
