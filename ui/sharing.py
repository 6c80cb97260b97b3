"""Take results out of the window: to the clipboard, or to a file."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from PySide6.QtCore import QBuffer, QMimeData, QObject, Signal
from PySide6.QtGui import QGuiApplication, QImageWriter

from core.export.files import free_name, written_atomically
from core.export.setup_file import setup_to_json
from core.formatting import count, quoted
from core.problems import Problem
from ui.exports import EXPORTERS
from ui.file_dialogs import FileDialogs
from ui.preferences import Preferences
from ui.session import Session
from ui.worker import Worker

if TYPE_CHECKING:
    from core.arrays import Ints
    from core.present.charts.parts import Chart
    from core.present.listing import Field

KINDS = {
    ".xlsx": "Excel workbook",
    ".pdf": "PDF report",
    ".pptx": "PowerPoint slides",
    ".csv": "Scores as CSV",
}
_REPORTS = (".pdf", ".pptx")


class Sharing(QObject):
    done = Signal(str)

    def __init__(self, session: Session, dialogs: FileDialogs, preferences: Preferences) -> None:
        super().__init__(session)
        self._session, self._dialogs, self._preferences = session, dialogs, preferences
        # Apart, so that copying a table does not cancel a long export.
        self.copier, self.saver = Worker(self), Worker(self)

    def copy_text(self, text: str) -> None:
        QGuiApplication.clipboard().setText(text)
        self.done.emit("Copied.")

    def copy_table(self, fields: Sequence["Field"], rows: "Ints") -> None:
        self._copy_table(lambda: (fields, rows))

    def copy_scores(self) -> None:
        if (screen := self._session.screen) is not None and screen.page is not None:
            self._copy_table(lambda: ((scores := screen.scores()).fields, scores.rows))

    def copy_chart(self, chart: "Chart") -> None:
        from ui.charts.picture import chart_image

        QGuiApplication.clipboard().setImage(chart_image(chart, self._about()))
        self.done.emit("Copied the chart.")

    def save_chart(self, chart: "Chart") -> None:
        from ui.charts.picture import chart_image

        image = chart_image(chart, self._about())

        def write(file: BinaryIO) -> None:
            buffer = QBuffer()
            QImageWriter(buffer, b"png").write(image)
            file.write(buffer.data().data())

        self._save("Picture", self._named(f"{chart.title}.png"), write)

    @property
    def last_report(self) -> Path | None:
        """The PDF or the slides that were last saved."""
        path = Path(self._preferences.text("last_report"))
        return path if path.suffix in _REPORTS else None

    def export(self, suffix: str, folder: Path | None = None) -> None:
        """Into a `folder`, it is saved without a question, under a name that is still free."""
        from core.present.pack import file_name

        screen = self._session.screen
        if screen is None or (analysis := screen.outcome.analysis) is None:
            return
        own_name = suffix in _REPORTS and (folder or analysis.setup.reporting.title)
        usual = self._named("check")
        path = self._save(
            KINDS[suffix],
            (file_name(analysis, usual) if own_name else usual) + suffix,
            lambda file: EXPORTERS[suffix](screen.outcome, analysis, screen.forecast, file),
            folder,
        )
        if path is not None and suffix in _REPORTS:
            self._preferences.store("last_report", str(path.with_suffix(suffix)))

    def export_again(self) -> None:
        if (last := self.last_report) is not None:
            self.export(last.suffix, last.parent)

    def save_setup(self) -> None:
        if (screen := self._session.screen) is not None:
            settled = screen.outcome.settled_setup
            self._save(
                "Saved set-up",
                self._named("set-up.json"),
                lambda file: file.write(setup_to_json(settled()).encode()),
            )

    def _copy_table(self, table: Callable[[], tuple[Sequence["Field"], "Ints"]]) -> None:
        from core.export.copied_table import clipboard_table

        def work() -> tuple[str, str, int]:
            fields, rows = table()
            return *clipboard_table(fields, rows), len(rows)

        def put(copied: tuple[str, str, int]) -> None:
            html, text, rows = copied
            content = QMimeData()
            content.setHtml(html)
            content.setText(text)
            QGuiApplication.clipboard().setMimeData(content)
            self.done.emit(f"Copied {count(rows, 'row')}.")

        self.copier.start(work, put)

    def _about(self) -> str:
        screen = self._session.screen
        return "" if screen is None else f"{screen.outcome.title}  ·  {screen.context}"

    def _named(self, ending: str) -> str:
        screen = self._session.screen
        return f"{Path(screen.outcome.sheet.source.name).stem} {ending}" if screen else ending

    def _save(
        self, kind: str, name: str, write: Callable[[BinaryIO], object], folder: Path | None = None
    ) -> Path | None:
        if (screen := self._session.screen) is None:
            return None
        if self.saver.busy:
            self.saver.failed.emit(
                Problem("Another file is still being saved.", "Wait for it, or cancel it.")
            )
            return None
        name = re.sub(r'[\\/:*?"<>|\x00-\x1f]', "-", name)
        wanted = folder / name if folder else self._dialogs.to_save(f"Save: {kind}", kind, name)
        if wanted is None:
            return None

        def work() -> str:
            path = free_name(wanted) if folder else wanted
            with written_atomically(path, screen.outcome.paths) as file:
                write(file)
            return f"Saved {quoted(path.name)}."

        self.saver.start(work, self.done.emit)
        return wanted
