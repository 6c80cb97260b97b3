"""The window: it shows the first screen, a file that is opening, or the open file."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDragLeaveEvent, QDropEvent, QIcon
from PySide6.QtWidgets import QApplication, QMainWindow, QStackedWidget, QWidget

from core.examples import EXAMPLES
from core.formatting import quoted
from core.problems import Problem
from ui import theme
from ui.commenting import Commenting
from ui.file_dialogs import FileDialogs
from ui.file_watcher import FileWatcher
from ui.lifetime import collect_garbage_between_events
from ui.loading import Loading
from ui.menus import Menus
from ui.opening import Opener
from ui.preferences import Preferences
from ui.session import Session
from ui.sharing import Sharing
from ui.typing_in.unsaved import UnsavedNumbers
from ui.undoing import Undoing
from ui.welcome import Welcome
from ui.widgets.banner import Banner, Progress
from ui.widgets.basics import column, frame
from ui.widgets.tab_order import chain_tabs, scroll_to
from ui.widgets.toast import Toast
from ui.worker import Worker

if TYPE_CHECKING:
    from core.present.screen import Screen
    from ui.results.workspace import Workspace

NAME = "Forecast Check"


class MainWindow(QMainWindow):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.setWindowTitle(NAME)
        self.setWindowIcon(QIcon("icons:application.svg"))
        self.setAcceptDrops(True)
        self.preferences, self.session = preferences, Session(self)
        dialogs = FileDialogs(self, preferences)
        self.unsaved = UnsavedNumbers(self, self.session, dialogs, preferences)
        self.opener = Opener(self, self.session, dialogs, preferences, self.unsaved)
        self.watcher = FileWatcher(self.session)
        self.sharing = Sharing(self.session, dialogs, preferences)
        self.commenting = Commenting(self, self.session, dialogs)
        self.undoing = Undoing(self, self.session)
        self.menus = Menus(self)
        self.welcome, self.loading, self.banner = Welcome(), Loading(self.session), Banner()
        self.saving = Progress(self.sharing.saver, self.sharing.saver.cancel)
        self.saving.text.setText("Saving…")
        self._stack = QStackedWidget()
        self._stack.addWidget(self.welcome)
        self._stack.addWidget(self.loading)
        self.setCentralWidget(frame(column(self.banner, self.saving, self._stack, spacing=0)))
        self.toast = Toast(self)
        self._is_slow = self._is_new_file = False
        self._connect()
        # Not before, since a collection would walk through all that they have made so far.
        self.session.libraries_loaded.connect(collect_garbage_between_events(self).start)
        self.setMinimumSize(880, 420)
        if not self.restoreGeometry(preferences.state("geometry")):
            self.resize(QSize(1366, 800).boundedTo(self.screen().availableSize() - QSize(0, 32)))
        self._show(None)

    @cached_property
    def workspace(self) -> "Workspace":
        from ui.results.workspace import Workspace  # slow to import, and loaded by now

        workspace = Workspace(self.session, self.sharing, self.menus.export)
        workspace.forecast_file_wanted.connect(self.opener.choose_forecast_file)
        workspace.comment_wanted.connect(self.commenting.comment_on)
        workspace.sidebar.comments_file_wanted.connect(self.commenting.choose_file)
        workspace.sidebar.inputs_wanted.connect(self.show_inputs)
        typing = workspace.sidebar.typing
        self.opener.pasted_while_typing.connect(typing.paste)
        typing.paste_wanted.connect(self.opener.paste)
        typing.sheet_pasted.connect(self.opener.open_cells)
        typing.save_wanted.connect(self.unsaved.save)
        typing.refused.connect(self._warn)
        state = self.preferences.state("splitter")
        if state.size() == workspace.splitter.saveState().size():  # Qt accepts one cut short
            workspace.splitter.restoreState(state)
        workspace.splitter.splitterMoved.connect(
            lambda: self.preferences.store("splitter", workspace.splitter.saveState())
        )
        self.session.replaced.connect(workspace.forget_file)
        self._stack.addWidget(workspace)
        return workspace

    @property
    def showing(self) -> QWidget | None:
        return self._stack.currentWidget()

    @property
    def is_idle(self) -> bool:
        page = None if self.session.screen is None else self.workspace.page
        return Worker.all_idle(self) and (page is None or page.is_complete)

    def set_appearance(self, appearance: str) -> None:
        self.preferences.store("appearance", appearance)
        self.restyle()

    def restyle(self) -> None:
        if isinstance(application := QApplication.instance(), QApplication):
            theme.apply(application, self.preferences.appearance())
        if self.session.screen is not None:  # charts take no notice of a new palette
            self.workspace.show_screen(self.session.screen)

    def show_inputs(self) -> None:
        from ui.inputs.dialog import InputsDialog

        dialog = InputsDialog(self.session, self)
        dialog.files_wanted.connect(self.opener.add_inputs)
        dialog.open()

    def show_report_choices(self) -> None:
        from ui.dialogs.report import ReportDialog

        ReportDialog(self.session, self).open()

    def show_guide(self) -> None:
        from ui.dialogs.guide import GuideDialog

        GuideDialog(self).open()

    def show_about(self) -> None:
        from ui.dialogs.about import AboutDialog

        AboutDialog(self).open()

    def forget_recent(self) -> None:
        self.preferences.forget_recent()
        self.welcome.show_recent([])

    def focusNextPrevChild(self, next: bool) -> bool:
        chain_tabs(self.centralWidget())
        has_moved = super().focusNextPrevChild(next)
        scroll_to(self.focusWidget())
        return has_moved

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            # Never a move, which would tell Excel or the file manager to delete the original.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self.welcome.highlight(True)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self.welcome.highlight(False)

    def dropEvent(self, event: QDropEvent) -> None:
        self.welcome.highlight(False)
        event.setDropAction(Qt.DropAction.CopyAction)
        event.setAccepted(self.opener.open_content(event.mimeData()))

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.unsaved.would_be_lost:
            event.ignore()
            self.unsaved.before_leaving(self._close_anyway)
            return
        self.preferences.store("geometry", self.saveGeometry())
        self.hide()
        Worker.close_all(self)

    def _close_anyway(self) -> None:
        self.session.close_file()
        self.close()

    def _connect(self) -> None:
        session, opener, welcome = self.session, self.opener, self.welcome
        welcome.browse.connect(opener.browse)
        welcome.paste.connect(opener.paste)
        welcome.type_in.connect(opener.start_typing)
        welcome.link.connect(opener.ask_for_link)
        welcome.example_chosen.connect(opener.open_example)
        welcome.recent_chosen.connect(opener.open_file)
        self.watcher.changed.connect(self._offer_reload)
        self.watcher.missing.connect(self._tell_of_missing)
        self.watcher.in_step.connect(self.banner.withdraw_news)
        session.libraries_loaded.connect(lambda: self.workspace.ensurePolished())
        session.replaced.connect(self._note_new_file)
        session.shown.connect(self._show)
        session.opening.connect(self.banner.hide)
        session.worker.failed.connect(self._warn)
        session.worker.busy_changed.connect(self._enable_menus)
        session.refused.connect(self._refuse)
        self.unsaved.saved.connect(self.toast.say)
        self.unsaved.worker.failed.connect(self._warn)
        self.loading.progress.shown_changed.connect(self._choose_page)
        self.sharing.done.connect(self.toast.say)
        self.commenting.done.connect(self.toast.say)
        self.undoing.failed.connect(self._warn)
        for signal in (opener.refused, self.sharing.saver.failed, self.sharing.copier.failed):
            signal.connect(self._warn)
        QApplication.styleHints().colorSchemeChanged.connect(self._follow_system)

    def _show(self, screen: "Screen | None") -> None:
        if screen is None:
            self.setWindowTitle(NAME)
            self.welcome.show_recent(self.preferences.recent_files())
            self.banner.hide()
        else:
            source = screen.outcome.source
            self.setWindowTitle(f"{source.name.replace('[*]', '[*][*]')} – {NAME}")
            self.workspace.show_screen(screen)
            if source.path is not None and all(source != each.source for each in EXAMPLES):
                self.preferences.remember(source.path, self.session.saved_setup)
        self._choose_page(False)
        if self._is_new_file and self.session.typed is not None:
            self.workspace.sidebar.typing.start()
        elif self._is_new_file and screen is not None:
            self.workspace.take_focus()
        self._is_new_file = False

    def _note_new_file(self) -> None:
        self._is_new_file = True

    def _choose_page(self, slow: bool) -> None:
        self._is_slow = slow
        if slow and self.session.is_opening:
            self._stack.setCurrentWidget(self.loading)
        else:
            self._stack.setCurrentWidget(self.workspace if self.session.screen else self.welcome)
        self._enable_menus()

    def _enable_menus(self) -> None:
        screen = self.session.screen
        self.menus.enable(
            screen is not None and self.showing is not self.loading,
            screen is not None and screen.page is not None and not self._is_slow,
        )

    def _refuse(self, problem: Problem) -> None:
        """Say why not: under the sheet if that is in view, since a banner would move its cells."""
        from core.pointing import CannotPoint

        if isinstance(problem, CannotPoint) and self.workspace.is_showing_sheet:
            self.workspace.sheet.footer.warn(problem)
        else:
            self._warn(problem)

    def _warn(self, problem: Problem) -> None:
        self.banner.warn(problem.headline, problem.advice)

    def _offer_reload(self, name: str) -> None:
        self.banner.offer(
            f"{quoted(name)} has changed on disk.",
            "Reload, keeping the choices",
            self.session.reload,
        )

    def _tell_of_missing(self, name: str) -> None:
        self.banner.tell(
            f"{quoted(name)} can no longer be found.", "These results are from when it was read."
        )

    def _follow_system(self) -> None:
        if self.preferences.appearance() == "System":
            self.restyle()
