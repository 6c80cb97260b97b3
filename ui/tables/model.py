"""A Listing as Qt sees it. Nothing is copied: each cell is fetched as it comes into view."""

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from core.arrays import Ints
from core.present.listing import Listing
from ui.widgets.basics import plain_tip

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
NOTHING = Listing("", (), np.empty(0, np.intp))
_TEXT_ROLES = (int(Qt.ItemDataRole.DisplayRole), int(Qt.ItemDataRole.AccessibleTextRole))
_TIP_ROLE = int(Qt.ItemDataRole.ToolTipRole)


class ListingModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.listing = NOTHING
        self.rows: Ints = NOTHING.rows  # in the order shown

    def show(self, listing: Listing, rows: Ints) -> None:
        self.beginResetModel()
        self.listing, self.rows = listing, rows
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.listing.fields)

    def text(self, row: int, column: int) -> str:
        return self.listing.fields[column].text(int(self.rows[row]))

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role in _TEXT_ROLES:
            return self.text(index.row(), index.column())
        if role == _TIP_ROLE and len(text := self.text(index.row(), index.column())) > 20:
            return plain_tip(text)
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> str | None:
        if orientation != Qt.Orientation.Horizontal or section >= len(self.listing.fields):
            return None
        field = self.listing.fields[section]
        if role == _TIP_ROLE:
            return plain_tip(f"{field.title}\n{field.tip}".strip())
        return field.title if role in _TEXT_ROLES else None
