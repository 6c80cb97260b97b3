"""Holds the open file, the choices with their history, and the view.

A gesture becomes an edit, which the worker applies before it builds the next Screen. Edits wait in
order until a Screen is shown, so that none is lost when a newer request cancels an older one.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal

from core.comments import CommentChanges
from core.formatting import quoted
from core.problems import Answer, Problem
from core.read.source import Source
from core.setup import Setup
from core.view import PAGES_WITH_GROUPS, View
from ui.history import Edit, History, State
from ui.libraries import load_libraries
from ui.lifetime import collect_garbage_soon
from ui.next_screen import Shown, WaitingEdit, first_shown, next_shown
from ui.open_file import OpenFile, Stamp
from ui.worker import Worker

if TYPE_CHECKING:
    from core.present.blocks import Action
    from core.present.screen import Screen
    from core.typed_numbers import TypedRows


class Session(QObject):
    libraries_loaded = Signal()
    shown = Signal(object)  # a Screen; None once the file is closed
    opening = Signal(str)  # the name of a file that has begun to open
    first_rows = Signal(object)  # a Listing, while it is still opening
    replaced = Signal()  # the open file has been closed, or has given way to another
    picked = Signal(object)  # a RowPick
    refused = Signal(object)  # a Problem: an edit could not be made, and the rest stands

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.worker = Worker(self)
        self.worker.failed.connect(self._go_back)
        # A failed read leaves its cells in the exception's traceback.
        self.worker.failed.connect(collect_garbage_soon)
        self.view = View()  # these two are as last asked for, and may be ahead of the screen
        self.typed: TypedRows | None = None
        self.is_opening = False
        self._shown: Shown | None = None
        self._waiting: list[WaitingEdit] = []

    @property
    def screen(self) -> "Screen | None":
        return self._shown.screen if self._shown else None

    @property
    def history(self) -> History:
        return self._shown.history if self._shown else History()

    @property
    def setup(self) -> Setup:
        """The one on screen."""
        return self.history.present.setup

    @property
    def has_edits_waiting(self) -> bool:
        """If so, `history` is about to change."""
        return bool(self._waiting)

    @property
    def saved_setup(self) -> str:
        return self._shown.saved_setup if self._shown else ""

    def warm_up(self) -> None:
        if not self.worker.busy and self.screen is None:
            self.worker.start(self._load_libraries, lambda _: None)

    def open(self, name: str, fetch: Callable[[], Source], setup: Callable[[], Setup]) -> None:
        """Open a file; the old one stays until it proves readable. The worker makes both calls."""
        self._open(name, lambda: (OpenFile(fetch), History(State(setup()))), [], View())

    def open_for_typing(self) -> None:
        def start() -> tuple[OpenFile, History]:
            file = OpenFile.for_typing()
            return file, History(State(file.start, ()))

        self._open("Typed numbers", start, [], View())

    def reload(self) -> None:
        if (shown := self._shown) is not None and self.typed is None:
            name, fetch = shown.file.name, shown.file.fetch
            self._open(name, lambda: (OpenFile(fetch), shown.history), self._waiting, self.view)

    def versions_shown(self) -> dict[Path, Stamp]:
        return self._shown.file.versions_read(self.setup) if self._shown else {}

    def close_file(self) -> None:
        self.cancel()
        self._shown = self.typed = None
        self.replaced.emit()
        self.shown.emit(None)

    def cancel(self) -> None:
        self._go_back()
        self.worker.cancel()

    def change_view(self, **aspects: Any) -> None:
        self.apply(None, **aspects)

    def change(self, **choices: Any) -> None:
        """Set these fields of the Setup, in one step that is named after the first."""
        from ui import edits  # needs NumPy, which the first screen does not

        self.apply(edits.change(choices))

    def pick(self, field: str, value: object) -> None:
        """Set the field of a dropdown on a page, which is the View's or else the Setup's."""
        change = self.change_view if hasattr(self.view, field) else self.change
        change(**{field: value})

    def use(self, setup: Setup, name: str) -> None:
        self.apply(lambda history, run: history.with_setup(name, setup))

    def use_with_files(self, setup: Setup, name: str) -> None:
        """Use a Setup whose files were just picked, reading again any that was read before."""
        was_read = self._shown is not None and self._shown.file.has_read_any_named_in(setup)
        self.use(setup, name)
        if was_read and not self.is_opening:
            self.reload()

    def reset(self) -> None:
        if self._shown is not None:
            start = self._shown.file.start.changed(comments=self.setup.reporting.comments)
            self.use(start, "Reset all choices")

    def act(self, action: "Action") -> None:
        """Do what a click on a link, a bar or a row asks for: change the Setup, or show rows."""
        from ui import edits

        if not isinstance(action, Answer):
            self.picked.emit(action)
            return
        if (
            first := action.changes[0]
        ).field == "focus" and self.view.page not in PAGES_WITH_GROUPS:
            self.view = replace(self.view, page="summary" if first.value else "groups")
        self.apply(edits.answer(action))

    def show_all_groups(self) -> None:
        self.act(Answer.of("", "focus", ()))

    def type_numbers(self, rows: "TypedRows", name: str, continues: bool) -> None:
        self.typed = rows
        self.apply(
            lambda history, run: history.then(name, replace(history.present, typed=rows), continues)
        )

    def undo(self, saved: CommentChanges | None = None) -> None:
        """A step that was a comment needs `saved`: see ui/undoing.py."""
        self.apply(lambda history, run: history.undone(saved))

    def redo(self, saved: CommentChanges | None = None) -> None:
        self.apply(lambda history, run: history.redone(saved))

    def apply(self, edit: Edit | None, **aspects: Any) -> None:
        """Queue the edit, change these aspects of the View, and ask for the next Screen."""
        if (shown := self._shown) is None or self.is_opening:
            return
        self.view = replace(self.view, **aspects)
        if edit is not None:
            self._waiting.append(WaitingEdit(edit))
        work = partial(next_shown, shown.file, shown.history, tuple(self._waiting), self.view)
        self.worker.start(work, self._show)

    def _open(
        self,
        name: str,
        start: Callable[[], tuple[OpenFile, History]],
        waiting: list[WaitingEdit],
        view: View,
    ) -> None:
        unshown = tuple(waiting)

        def work() -> Shown:
            self._load_libraries()
            try:
                file, history = start()
                # A problem with the first rows will be met again, and reported, by the full read.
                with suppress(Problem, OSError):
                    if (rows := file.first_rows(history.present.setup)) is not None:
                        self.worker.tell(self.first_rows.emit, rows)
                return first_shown(file, history, unshown, view)
            except Problem as cause:
                headline = f"{quoted(name)} was not opened. {cause.headline}"
                raise Problem(headline, cause.advice) from None

        self.is_opening = True
        self.opening.emit(name)
        self.worker.start(work, self._adopt)

    def _load_libraries(self) -> None:
        load_libraries()
        self.worker.tell(lambda _: self.libraries_loaded.emit(), None)

    def _adopt(self, shown: Shown) -> None:
        self.is_opening = False
        self.replaced.emit()
        self._show(shown)

    def _show(self, shown: Shown) -> None:
        self._shown, self._waiting = replace(shown, refusal=None), []
        self.view, self.typed = shown.screen.view, shown.history.present.typed
        self.shown.emit(shown.screen)
        if shown.refusal is not None:
            self.refused.emit(shown.refusal)

    def _go_back(self) -> None:
        """Drop the edits that wait, and show the last Screen again."""
        self.is_opening = False
        if self._shown is not None and (self._waiting or self.view != self._shown.screen.view):
            self._show(self._shown)
