"""The menu bar and its shortcuts."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from core.examples import EXAMPLES
from core.formatting import quoted, shortened
from core.view import PAGE_TITLES
from ui import theme
from ui.sharing import KINDS
from ui.widgets.basics import no_shortcut

if TYPE_CHECKING:
    from ui.main_window import MainWindow

Key = QKeySequence.StandardKey
_EXPORT_KEYS = {".xlsx": "Ctrl+E", ".pdf": "Ctrl+P", ".pptx": "Ctrl+Shift+P", ".csv": ""}


class Menus:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        self._need_file: list[QAction] = []
        self._need_results: list[QAction] = []
        self._not_while_typing: list[QAction] = []
        self.export = QMenu("&Export", window)
        bar = window.menuBar()
        self._fill_file(bar.addMenu("&File"))
        self._fill_edit(bar.addMenu("&Edit"))
        self._fill_view(bar.addMenu("&View"))
        self._fill_help(bar.addMenu("&Help"))

    def enable(self, has_file: bool, has_results: bool) -> None:
        session = self._window.session
        is_typing = session.typed is not None
        for actions, enabled in (
            (self._need_file, has_file),
            (self._need_results, has_results),
            (self._not_while_typing, has_file and not is_typing),
        ):
            for action in actions:
                action.setEnabled(enabled)
        self._save_numbers.setVisible(is_typing)
        self._save_numbers.setShortcut(QKeySequence(Key.Save if is_typing else ""))
        self._save_setup.setShortcut(QKeySequence("" if is_typing else Key.Save))
        # While work is under way, there may be a step that the screen does not show yet.
        history, is_busy = session.history, session.worker.busy
        for action, verb, steps in (
            (self.undo, "&Undo", history.past),
            (self.redo, "&Redo", history.future),
        ):
            name = (
                no_shortcut(shortened(" ".join(steps[-1].name.split()), 70))
                if steps and not is_busy
                else ""
            )
            action.setText(f"{verb} {name}".strip())
            action.setEnabled(has_file and (bool(steps) or is_busy))

    def _fill_file(self, menu: QMenu) -> None:
        window, opener, session = self._window, self._window.opener, self._window.session
        _add(menu, "&Open…", opener.browse, Key.Open)
        _add(menu, "Open &a folder…", opener.browse_for_folder)
        _add(menu, "Open from &link…", opener.ask_for_link, "Ctrl+L")
        _add(menu, "&Type in numbers", opener.start_typing, Key.New)
        recent = menu.addMenu("Open &recent")
        recent.aboutToShow.connect(partial(self._list_recent, recent))
        examples = menu.addMenu("Open an e&xample")
        for example in EXAMPLES:
            _add(examples, example.title, partial(opener.open_example, example))
        self._not_while_typing += [
            _add(menu, "Take &forecasts from another file…", opener.choose_forecast_file),
            _add(menu, "&Inputs…", window.show_inputs, "Ctrl+I"),
            _add(menu, "Reloa&d", session.reload, "F5"),
        ]
        menu.addSeparator()
        _add(menu, "&Use a saved set-up…", opener.choose_setup, "Ctrl+Shift+O")
        self._need_results.append(
            _add(menu, "Use co&mments from a file…", window.commenting.choose_file)
        )
        for suffix, kind in KINDS.items():
            self._need_results.append(
                _add(
                    self.export,
                    f"{kind}…",
                    partial(window.sharing.export, suffix),
                    _EXPORT_KEYS[suffix],
                )
            )
        self._again = _add(self.export, "", window.sharing.export_again)
        self._again.setVisible(False)
        self.export.aboutToShow.connect(self._offer_again)
        self.export.addSeparator()
        self._need_results += [
            self._again,
            _add(self.export, "&Title and sections of the report…", window.show_report_choices),
        ]
        self._save_setup = _add(
            self.export, "&Save set-up for next time…", window.sharing.save_setup
        )
        self._need_results.append(self._save_setup)
        self._save_numbers = _add(menu, "&Save the numbers…", window.unsaved.save)
        menu.addMenu(self.export)
        menu.addSeparator()
        self._need_file.append(_add(menu, "&Close file", opener.close_file, "Ctrl+W"))
        _add(menu, "&Quit", window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def _fill_edit(self, menu: QMenu) -> None:
        window = self._window
        self.undo = _add(menu, "&Undo", window.undoing.undo, Key.Undo)
        self.redo = _add(menu, "&Redo", window.undoing.redo)
        self.redo.setShortcuts([QKeySequence("Ctrl+Y"), QKeySequence("Ctrl+Shift+Z")])
        menu.addSeparator()
        self._need_file.append(
            _add(menu, "&Copy", lambda: window.workspace.copy_focused(), Key.Copy)
        )
        _add(menu, "&Paste cells", window.opener.paste, Key.Paste)
        menu.addSeparator()
        self._need_file += [
            _add(menu, "&Filter rows…", lambda: window.workspace.sidebar.edit_filters(), Key.Find),
            _add(menu, "&Settings…", lambda: window.workspace.open_settings(), "Ctrl+,"),
            _add(menu, "Reset &all choices", window.session.reset),
        ]

    def _fill_view(self, menu: QMenu) -> None:
        window, session = self._window, self._window.session
        for place in range(len(PAGE_TITLES)):
            action = QAction(window, shortcut=QKeySequence(f"Ctrl+{place + 1}"))
            action.triggered.connect(partial(self._go_to_tab, place))
            window.addAction(action)
            self._need_results.append(action)
        self._not_while_typing.append(
            _add(menu, "&Sheet", lambda: window.workspace.toggle_sheet(), "Ctrl+0")
        )
        self._need_results += [
            _add(menu, "&Next tab", partial(self._step_tab, 1), Key.NextChild),
            _add(menu, "&Previous tab", partial(self._step_tab, -1), "Ctrl+Shift+Tab"),
            _add(menu, "&Back to all groups", session.show_all_groups, Key.Back),
        ]
        menu.addSeparator()
        group = QActionGroup(menu)
        for appearance in theme.APPEARANCES:
            text = "&Match the system" if appearance == "System" else f"&{appearance}"
            action = _add(menu, text, partial(window.set_appearance, appearance))
            action.setCheckable(True)
            action.setChecked(appearance == window.preferences.appearance())
            group.addAction(action)

    def _fill_help(self, menu: QMenu) -> None:
        _add(menu, "&Which metric should I trust?", self._window.show_guide, "F1")
        about = _add(menu, "&About Forecast Check", self._window.show_about)
        about.setMenuRole(QAction.MenuRole.AboutRole)

    def _list_recent(self, menu: QMenu) -> None:
        menu.clear()
        paths = self._window.preferences.recent_files()
        for path in paths:
            _add(menu, no_shortcut(path.name), partial(self._window.opener.open_file, path))
        menu.addSeparator()
        _add(menu, "Clear this list", self._window.forget_recent).setEnabled(bool(paths))

    def _offer_again(self) -> None:
        last = self._window.sharing.last_report
        self._again.setVisible(last is not None)
        if last is not None:
            folder = no_shortcut(quoted(last.parent.name or last.anchor))
            self._again.setText(f"{KINDS[last.suffix]} again, in {folder}")

    def _go_to_tab(self, place: int, checked: bool = False) -> None:
        self._window.workspace.go_to_tab(place)

    def _step_tab(self, step: int) -> None:
        tabs = self._window.workspace.tabs
        self._go_to_tab((tabs.currentIndex() + step) % tabs.count())


def _add(menu: QMenu, text: str, work: Callable[[], object], keys: str | Key = "") -> QAction:
    action = menu.addAction(text)
    action.setShortcut(QKeySequence(keys))
    action.triggered.connect(lambda: work())
    return action
