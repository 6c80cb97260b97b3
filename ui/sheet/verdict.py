"""Above the sheet: the result as it now stands, or what is in its way, with the answers."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QPushButton, QScrollArea

from core.formatting import shortened
from core.present.screen import Screen
from core.problems import Problem, Question
from ui.widgets.basics import ElidedLabel, announce, button, column, frame, label, restyle, row
from ui.widgets.flow import Flow

_TAB = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)


class Verdict(QScrollArea):
    """As tall as its content, up to `most_height`, so that a long question leaves cells in view."""

    answered = Signal(object)  # an Answer
    considered = Signal(object)  # the place of the answer under the pointer or the focus, or None
    file_wanted = Signal()
    results_wanted = Signal()

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setProperty("look", "verdict")
        self.most_height = 200
        self._refit = QTimer(self, singleShot=True, interval=0)
        self._refit.timeout.connect(self.fit_height)
        self.headline, self.advice = (
            label(look="section", wrap=True),
            label(look="muted", wrap=True),
        )
        self.summary = ElidedLabel(look="section", cut=Qt.TextElideMode.ElideRight)
        self.tally = ElidedLabel(look="small", cut=Qt.TextElideMode.ElideRight)
        self.buttons: list[QPushButton] = []
        self._answers = Flow()
        self.results_button = button("See the results", self.results_wanted.emit)
        texts = column(self.summary, self.tally, self.headline, self.advice, spacing=1)
        top = row(texts, self.results_button, spacing=16)
        top.setStretch(0, 1)
        self._content = frame(column(top, self._answers, margins=(16, 7, 14, 8), spacing=6))
        self.setWidget(self._content)

    def show_screen(self, screen: Screen) -> None:
        """A result takes two lines whatever it says, so that the cells below it do not move."""
        problem = screen.problem
        restyle(self, "asking", problem is not None)
        for part in (self.summary, self.tally, self.results_button):
            part.setVisible(problem is None)
        self.headline.setVisible(problem is not None)
        self.advice.setVisible(problem is not None and _adds_something(problem))
        self.buttons = []
        if problem is None:
            self.summary.setText(screen.page.headline if screen.page else "")
            self.tally.setText(f"{screen.tally.text if screen.tally else ''}  {screen.context}.")
        else:
            if problem.headline != self.headline.text():
                announce(self, problem.headline)
            self.headline.setText(problem.headline)
            self.advice.setText(problem.advice)
        if isinstance(problem, Question):
            self._offer(problem)
        self._answers.set_parts(self.buttons)
        self._answers.setVisible(bool(self.buttons))
        self.fit_height()

    def fit_height(self) -> None:
        wanted = self._content.heightForWidth(self.viewport().width())
        wanted = self._content.sizeHint().height() if wanted < 0 else wanted
        self.setFixedHeight(min(wanted + 2, self.most_height))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self.widget():
            if event.type() == QEvent.Type.LayoutRequest:
                self.fit_height()
            elif event.type() == QEvent.Type.Resize:
                # Not at once, or the layout would be given this event's size after the newer one.
                self._refit.start()
            return super().eventFilter(watched, event)
        if not isinstance(watched, QPushButton):
            return super().eventFilter(watched, event)
        # The first answer has the focus from the start, when the cells of all must be marked.
        is_tabbed_to = (
            isinstance(event, QFocusEvent) and event.gotFocus() and event.reason() in _TAB
        )
        if event.type() == QEvent.Type.Enter or is_tabbed_to:
            self.considered.emit(watched.property("answer"))
        elif event.type() in (QEvent.Type.Leave, QEvent.Type.FocusOut):
            self.considered.emit(None)
        return False

    def _offer(self, question: Question) -> None:
        if question.field == "file":
            self.buttons.append(
                button("Choose the file with the forecasts…", self.file_wanted.emit)
            )
        for place, answer in enumerate(question.answers):
            self.buttons.append(
                own := button(shortened(answer.label, 60), partial(self.answered.emit, answer))
            )
            own.setProperty("answer", place)
            own.installEventFilter(self)


def _adds_something(problem: Problem) -> bool:
    """Advice that only lists the answers, for the command's sake, does not."""
    rest = problem.advice
    for answer in problem.answers if isinstance(problem, Question) else ():
        rest = rest.replace(answer.label, "")
    return bool(rest) and (rest == problem.advice or len(rest.split()) > 8)
