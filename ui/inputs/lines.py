"""The list of files and sheets, in which each can be ticked, and its date or label typed."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractTableModel, QObject, Qt, Signal
from PySide6.QtWidgets import QTableView

from core.formatting import number
from core.present.inputs.lines import InputLine
from ui import theme
from ui.tables.model import ROOT, Index
from ui.widgets.basics import plain_tip

_TITLES = ("File or sheet", "Holds", "Stands for", "Rows", "Note")
_NAME, _HOLDS, _STANDS_FOR, _ROWS, _NOTE = range(len(_TITLES))
_WIDTHS = {_NAME: 200, _HOLDS: 92, _STANDS_FOR: 100, _ROWS: 76, _NOTE: 60}
_ROW_HEIGHT = 24
Role = Qt.ItemDataRole


class LinesModel(QAbstractTableModel):
    answered = Signal(object)  # an Answer

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.lines: Sequence[InputLine] = ()

    def show(self, lines: Sequence[InputLine]) -> None:
        """The selection and the scrolling stay, if there are as many lines as before."""
        if len(lines) == len(self.lines):
            self.lines = lines
            self.dataChanged.emit(self.index(0, 0), self.index(len(lines) - 1, _NOTE))
        else:
            self.beginResetModel()
            self.lines = lines
            self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.lines)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(_TITLES)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> object:
        if role == Role.TextAlignmentRole:
            return _alignment(section)
        return _TITLES[section] if role == Role.DisplayRole and section < len(_TITLES) else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        if index.isValid() and self.lines[index.row()].stacked_in is not None:
            if index.column() == _NAME:
                return flags | Qt.ItemFlag.ItemIsUserCheckable
            if index.column() == _STANDS_FOR:
                return flags | Qt.ItemFlag.ItemIsEditable
        return flags

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        line, column = self.lines[index.row()], index.column()
        rows = "" if line.rows is None else number(line.rows)
        text = (line.title, line.holds, line.stands_for, rows, line.note)[column]
        if role in (Role.DisplayRole, Role.EditRole):
            return text
        if role == Role.ToolTipRole:
            if column == _STANDS_FOR and line.stacked_in is not None:
                return "Double-click to type a date or a label."
            return plain_tip(text) if text and column in (_NAME, _NOTE) else None
        if role == Role.CheckStateRole and column == _NAME and line.stacked_in is not None:
            return Qt.CheckState.Checked if line.is_used else Qt.CheckState.Unchecked
        if role == Role.ForegroundRole and (line.is_warning or not line.is_used):
            return theme.current().colour("warning" if line.is_warning else "muted")
        return _alignment(column) if role == Role.TextAlignmentRole else None

    def setData(self, index: Index, value: object, role: int = Role.EditRole) -> bool:
        """The line changes once the results have."""
        line = self.lines[index.row()]
        if role == Role.CheckStateRole:
            self.answered.emit(line.turned_on_or_off())
        elif value != line.stands_for:
            self.answered.emit(line.standing_for(str(value)))
        return True


class LinesView(QTableView):
    def __init__(self) -> None:
        super().__init__(wordWrap=False, showGrid=False)
        self.setTabKeyNavigation(False)
        self.setProperty("look", "typing")
        self.setAccessibleName("Files and sheets")
        self.lines = LinesModel(self)
        self.setModel(self.lines)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(_ROW_HEIGHT)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setStretchLastSection(True)
        for column, width in _WIDTHS.items():
            self.setColumnWidth(column, width)

    @property
    def current(self) -> InputLine | None:
        index = self.currentIndex()
        return self.lines.lines[index.row()] if index.isValid() else None


def _alignment(column: int) -> Qt.AlignmentFlag:
    side = Qt.AlignmentFlag.AlignRight if column == _ROWS else Qt.AlignmentFlag.AlignLeft
    return side | Qt.AlignmentFlag.AlignVCenter
