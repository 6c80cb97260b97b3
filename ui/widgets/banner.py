"""A strip across the top of the window, for news that must not interrupt."""

from collections.abc import Callable

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QFrame, QProgressBar

from ui.widgets.basics import (
    announce,
    button,
    column,
    icon_button,
    label,
    no_shortcut,
    restyle,
    row,
)
from ui.worker import Worker

_PATIENCE_MS = 300  # work that is done sooner shows no progress, which would only flicker


class Banner(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setVisible(False)
        self.headline, self.advice = label(look="title", wrap=True), label(wrap=True)
        self._act: Callable[[], object] = self.hide
        self.action = button("", self._on_action)
        texts = column(self.headline, self.advice, spacing=1)
        self.setLayout(
            box := row(
                texts,
                self.action,
                icon_button("close", "Dismiss", self.hide),
                margins=(16, 8, 10, 8),
            )
        )
        box.setStretch(0, 1)

    def warn(self, headline: str, advice: str = "") -> None:
        self._say("banner", headline, advice)

    def tell(self, headline: str, advice: str = "") -> None:
        self._say("news", headline, advice)

    def offer(self, headline: str, action: str, act: Callable[[], object]) -> None:
        self.tell(headline)
        self._act = act
        self.action.setText(no_shortcut(action))
        self.action.show()

    def withdraw_news(self) -> None:
        """Hide the banner, unless it shows a warning."""
        if self.property("look") == "news":
            self.hide()

    def _say(self, look: str, headline: str, advice: str = "") -> None:
        restyle(self, "look", look)
        self.headline.setText(headline)
        self.advice.setText(advice)
        self.advice.setVisible(bool(advice))
        self.action.hide()
        self.show()
        announce(self, f"{headline} {advice}")

    def _on_action(self) -> None:
        self.hide()
        self._act()


class Progress(QFrame):
    """Shows itself while a worker is busy for long enough to notice."""

    shown_changed = Signal(bool)

    def __init__(self, worker: Worker, cancel: Callable[[], object]) -> None:
        super().__init__()
        self.setVisible(False)
        self.setProperty("look", "news")
        self.text = label("Working…", "title")
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName("Progress")
        self.cancel_button = button("Cancel", cancel)
        self.setLayout(
            row(self.text, self.bar, self.cancel_button, margins=(16, 6, 10, 6), spacing=14)
        )
        self._timer = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._timer.timeout.connect(lambda: self.shown_changed.emit(True))
        self.shown_changed.connect(self.setVisible)
        worker.busy_changed.connect(self._on_busy)
        worker.progressed.connect(self._on_progress)

    def _on_busy(self, busy: bool) -> None:
        self.bar.setRange(0, 0)
        if not busy:
            self._timer.stop()
            self.shown_changed.emit(False)
        elif not self._timer.isActive():
            self._timer.start()

    def _on_progress(self, fraction: float) -> None:
        self.bar.setRange(0, 1000)
        self.bar.setValue(round(1000 * fraction))
