"""Undo and Redo. A step that was a comment is first saved to the comments' own file."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from core.comments import CommentChanges
from core.export.comments_file import CommentChanged, save_changes
from core.formatting import quoted, shortened
from core.problems import Problem
from core.subject import line_name
from ui.dialogs.base import Dialog
from ui.history import Step
from ui.session import Session
from ui.widgets.basics import button, label
from ui.worker import Worker


class UndoCommentDialog(Dialog):
    """Asks first, since someone who is undoing their choices may not expect to lose a comment."""

    kept = Signal()

    def __init__(self, changes: CommentChanges, parent: QWidget) -> None:
        super().__init__("Undo", parent)
        self.setMinimumWidth(440)
        lost = [old for _, old in changes.pairs if old.text]
        self.keep_button = button("Keep it", self._keep)
        self.lay_out(
            label(f"Undo your comment on {quoted(line_name(lost[0].subject.labels))}?", "title"),
            label(shortened(" · ".join(each.text for each in lost), 300), "muted", wrap=True),
            label("If you keep it, the next Undo goes on to the step before.", "small", wrap=True),
            accept="Undo it",
            extra=self.keep_button,
        )

    def _keep(self) -> None:
        self.reject()
        self.kept.emit()


class Undoing(QObject):
    failed = Signal(object)  # a Problem

    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self._window, self._session = window, session
        self._changes: CommentChanges | None = None  # the latest that were to be saved
        self._worker = Worker(self)
        self._worker.failed.connect(self._explain)

    def undo(self) -> None:
        changes = self._comments_of(self._session.history.past)
        if changes is None:
            self._session.undo()
        elif any(old.text for _, old in changes.pairs):
            dialog = UndoCommentDialog(changes, self._window)
            dialog.accepted.connect(partial(self._save, self._session.undo, changes))
            dialog.kept.connect(partial(self._pass_over, changes))
            dialog.open()
        else:
            self._save(self._session.undo, changes)

    def redo(self) -> None:
        if (changes := self._comments_of(self._session.history.future)) is None:
            self._session.redo()
        else:
            self._save(self._session.redo, changes)

    def _comments_of(self, steps: tuple[Step, ...]) -> CommentChanges | None:
        """Those of the nearest step. While edits wait, which step that is cannot be known."""
        if self._session.has_edits_waiting or self._worker.busy or not steps:
            return None
        return steps[-1].comments

    def _save(self, then: Callable[[CommentChanges], None], changes: CommentChanges) -> None:
        self._changes = changes
        self._worker.start(partial(save_changes, changes), then)

    def _pass_over(self, changes: CommentChanges) -> None:
        self._session.apply(lambda history, run: history.without(changes))

    def _explain(self, problem: Problem) -> None:
        if isinstance(problem, CommentChanged) and self._changes is not None:
            self._pass_over(self._changes)
            problem = Problem(problem.headline, "It has been left as it is.")
        self.failed.emit(problem)
