"""A word of confirmation that floats over the window for a moment, and moves nothing."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLabel, QWidget

from ui.widgets.basics import announce


class Toast(QLabel):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window, textFormat=Qt.TextFormat.PlainText)
        self.setVisible(False)
        self.setProperty("look", "toast")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._timer = QTimer(self, singleShot=True, interval=2500)
        self._timer.timeout.connect(self.hide)

    def say(self, text: str) -> None:
        self.setText(text)
        self.adjustSize()
        self.move((self.window().width() - self.width()) // 2, self.window().height() - 70)
        self.show()
        self.raise_()
        self._timer.start()
        announce(self, text)
