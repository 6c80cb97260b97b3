"""Take the user's comments from their dialog to their file."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from core.comments import Comment, CommentChanges
from core.export.comments_file import CommentChanged, save_changes
from core.formatting import quoted
from core.problems import Problem
from core.subject import Subject, line_name
from ui.file_dialogs import FileDialogs
from ui.session import Session
from ui.worker import Worker

if TYPE_CHECKING:
    from ui.dialogs.comment import CommentDialog

# The same every month, so that choosing it again adds to the earlier comments.
_USUAL_NAME = "Forecast comments.json"


class Commenting(QObject):
    done = Signal(str)

    def __init__(self, window: QWidget, session: Session, dialogs: FileDialogs) -> None:
        super().__init__(window)
        self._window, self._session, self._dialogs = window, session, dialogs
        self._dialog: CommentDialog | None = None
        self._has_failed = False  # so the next try asks where to save, or nothing could be
        self._worker = Worker(self)
        self._worker.failed.connect(self._explain)

    def comment_on(self, subject: Subject) -> None:
        from ui.dialogs.comment import CommentDialog

        screen = self._session.screen
        if self._dialog is None and screen is not None and screen.commentary is not None:
            self._has_failed = False
            self._dialog = CommentDialog(screen.commentary.form(subject), self._window)
            self._dialog.save_wanted.connect(self._save)
            self._dialog.finished.connect(self._forget_dialog)
            self._dialog.open()

    def choose_file(self) -> None:
        if path := self._dialogs.to_open("Use comments from a file", "Comments (*.json)"):
            self._session.change(comments=str(path))

    def _save(self, changes: list[tuple[Comment, Comment]]) -> None:
        known = None if self._has_failed else self._session.setup.reporting.comments
        path = Path(known) if known else self._ask_where()
        if path is None or self._dialog is None:
            return

        self._dialog.set_busy(True)
        wanted = CommentChanges(path, tuple(changes))
        self._worker.start(partial(save_changes, wanted, may_create=not known), self._saved)

    def _ask_where(self) -> Path | None:
        title = "Where should your comments be kept?"
        return self._dialogs.to_save(title, "Comments", _USUAL_NAME, replaces=False)

    def _saved(self, saved: CommentChanges) -> None:
        if self._dialog is not None:
            self._dialog.finish()
        verb = "Comment on" if any(new.text for new, _ in saved.pairs) else "Delete the comment on"
        name = f"{verb} {line_name(saved.pairs[0][0].subject.labels)}"
        self._session.apply(lambda history, run: history.with_comments(name, saved))
        self.done.emit(f"Saved in {quoted(saved.path.name)}.")

    def _explain(self, problem: Problem) -> None:
        if self._dialog is None:
            return
        if isinstance(problem, CommentChanged):
            self._dialog.take_as_seen(problem.found)
        else:
            self._has_failed = True
            problem = Problem(problem.headline, "Save again to choose where to keep your comment.")
        self._dialog.set_busy(False)
        self._dialog.warn(problem)

    def _forget_dialog(self) -> None:
        self._dialog = None
