"""Write a reason and a note on one line. It stays open until they are safely in their file."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QComboBox, QMessageBox, QPlainTextEdit, QWidget

from core.comments import LONGEST_NOTE, LONGEST_REASON, Comment
from core.formatting import count, quoted, shortened
from core.present.comments import CommentForm
from core.problems import Problem
from ui.dialogs.base import Dialog
from ui.widgets.basics import announce, button, column, label, row

_MOST_IN_SIGHT = 4


class CommentDialog(Dialog):
    save_wanted = Signal(object)  # each changed Comment, with the one that it replaces

    def __init__(self, form: CommentForm, parent: QWidget) -> None:
        super().__init__("Comment", parent)
        self._names = [name for name, _ in form.comments]
        self._saved = [comment for _, comment in form.comments]
        self._drafts, self._place = list(self._saved), 0
        self.period, self.reason = QComboBox(), QComboBox(editable=True)
        self.period.addItems([shortened(each) for each in self._names])
        self.reason.addItems(form.reasons)
        self.reason.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.note = QPlainTextEdit(tabChangesFocus=True)
        self.note.setMinimumSize(480, 96)
        for name, each in (("Period", self.period), ("Reason", self.reason), ("Note", self.note)):
            each.setAccessibleName(name)
        self.others, self.trouble = label(look="small", wrap=True), label(look="warning", wrap=True)
        self.trouble.hide()
        self.delete_button = button("Delete", self._delete)
        choices = row(
            column(label("Period"), self.period, spacing=3),
            column(label("Reason: choose one, or type your own"), self.reason, spacing=3),
        )
        choices.setStretch(1, 1)
        self.lay_out(
            label(f"Comment on {quoted(form.line)}", "title"),
            choices,
            column(label("Note"), self.note, spacing=3),
            self.others,
            self.trouble,
            accept="Save",
            extra=self.delete_button,
        )
        self._show_draft()
        self.period.currentIndexChanged.connect(self._go_to)
        QShortcut(QKeySequence("Ctrl+Return"), self).activated.connect(self.accept)
        self.note.setFocus()

    def accept(self) -> None:
        changes = self._changes()
        if not changes:
            self.finish()
        elif any(
            len(it.note) > LONGEST_NOTE or len(it.reason) > LONGEST_REASON for it, _ in changes
        ):
            limits = f"A reason can have {LONGEST_REASON} characters, and a note {LONGEST_NOTE}."
            self.warn(Problem("That is too long for a report.", limits))
        elif deleted := sum(not new.text for new, _ in changes):
            self._ask(f"Delete {count(deleted, 'comment')}?", "Delete", self._save)
        else:
            self._save()

    def reject(self) -> None:
        if not self.accept_button.isEnabled():  # the file is being written
            return
        if any(new.text for new, _ in self._changes()):
            self._ask("What you have written has not been saved.", "Discard it", self.finish)
        else:
            super().reject()

    def finish(self) -> None:
        super().accept()

    def set_busy(self, is_busy: bool) -> None:
        for each in (self.accept_button, self.delete_button, self.period, self.reason):
            each.setEnabled(not is_busy)
        self.note.setReadOnly(is_busy)

    def warn(self, problem: Problem) -> None:
        self.trouble.setText(str(problem))
        self.trouble.show()
        announce(self, str(problem))

    def take_as_seen(self, found: Comment) -> None:
        """The user has now been shown this one, so saving may replace it."""
        self._saved = [found if each.key == found.key else each for each in self._saved]

    def _save(self) -> None:
        self.save_wanted.emit(self._changes())

    def _changes(self) -> list[tuple[Comment, Comment]]:
        self._keep_draft()
        return [
            (new, old) for new, old in zip(self._drafts, self._saved, strict=True) if new != old
        ]

    def _keep_draft(self) -> None:
        reason, note = self.reason.currentText().strip(), self.note.toPlainText().strip()
        self._drafts[self._place] = replace(self._drafts[self._place], reason=reason, note=note)

    def _go_to(self, place: int) -> None:
        self._keep_draft()
        self._place = place
        self._show_draft()

    def _show_draft(self) -> None:
        draft = self._drafts[self._place]
        self.reason.setEditText(draft.reason)
        self.note.setPlainText(draft.note)
        self.delete_button.setVisible(bool(self._saved[self._place].text))
        others = [
            f"{name} – {shortened(' '.join(each.text.split()), 200)}"
            for name, each in zip(self._names, self._drafts, strict=True)
            if each.text and each is not draft
        ]
        self.others.setText("\n".join(others[:_MOST_IN_SIGHT]))
        self.others.setVisible(bool(others))

    def _delete(self) -> None:
        def delete() -> None:
            self.reason.setEditText("")
            self.note.clear()
            self._save()

        self._ask("Delete this comment?", "Delete", delete)

    def _ask(self, question: str, action: str, act: Callable[[], None]) -> None:
        box = QMessageBox(QMessageBox.Icon.Question, "Comment", question, parent=self)
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.addButton(action, QMessageBox.ButtonRole.AcceptRole)
        box.setDefaultButton(box.addButton("Go back", QMessageBox.ButtonRole.RejectRole))
        box.accepted.connect(act)
        box.open()
