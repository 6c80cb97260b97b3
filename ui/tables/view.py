"""A sortable, searchable table of any length."""

from functools import partial

import numpy as np
from PySide6.QtCore import QItemSelectionModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QMenu, QTableView

from core.arrays import Ints
from core.present.listing import Field, Listing
from core.read.structure import Block
from core.subject import Subject
from ui.tables.model import NOTHING, ListingModel
from ui.tables.painting import CellPainter, Headings, cells_width, heading_width, tip_width
from ui.worker import Worker

_SORTED_AT_ONCE = 5_000  # rows; a longer table is sorted in the background
_CELLS_MEASURED = 400
_SORT_ARROW = 12  # pixels


def selected_blocks(view: QTableView) -> list[Block]:
    """The selected ranges, from row 0. Qt's own lists of cells and rows visit every one."""
    selection = view.selectionModel().selection()
    spans = map(selection.at, range(selection.count()))
    return [Block(each.top(), each.left(), each.bottom(), each.right()) for each in spans]


class ListingView(QTableView):
    acted = Signal(object)
    copy_asked = Signal()
    refitted = Signal()  # its `height_for` may have changed
    comment_asked = Signal(object)  # a Subject

    def __init__(self, with_tips: bool = False, fill_width: bool = True) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self.listing, self._search, self._fill_width = NOTHING, "", fill_width
        self._widths: list[int] = []
        self._tight_widths: list[int] = []  # with the headings on two lines
        self.cells = ListingModel(self)
        self.headings = Headings(self.cells, with_tips)
        self.sorter = Worker(self)
        self.setHorizontalHeader(self.headings)
        self.setModel(self.cells)
        self.setItemDelegate(CellPainter(self.cells, self))
        # With a shared selection model, the header looks at every row after Select All.
        self.headings.setSelectionModel(QItemSelectionModel(self.cells, self))
        self.headings.sectionPressed.disconnect()
        self.headings.sectionEntered.disconnect()
        self.headings.sectionClicked.connect(self.sort_by)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 9)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.clicked.connect(self._act_on)

    def show_listing(self, listing: Listing) -> None:
        """The sort carries over if its column does, and the place if the length is the same."""
        if len(listing.rows) != len(self.listing.rows):
            self.scrollToTop()
        self.listing = listing
        self.setAccessibleName(listing.title)
        keys = "Press S to sort by the current column."
        self.setAccessibleDescription(f"{keys} Press C to comment." if listing.subject else keys)
        self.viewport().setCursor(
            Qt.CursorShape.PointingHandCursor if listing.action else Qt.CursorShape.ArrowCursor
        )
        self.cells.show(listing, listing.rows)
        self._measure()
        self._arrange()

    def search(self, text: str) -> None:
        self._search = text
        self.scrollToTop()
        self._arrange()

    def sort_by(self, column: int) -> None:
        """Each call sorts one way, then the other way, then restores the first order."""
        field, before = self.listing.fields[column], self.headings.sorted_by
        if before is None or before[0] != field.title:
            self.headings.sorted_by = (field.title, field.by_size)
        else:
            self.headings.sorted_by = (
                (field.title, not field.by_size) if before[1] == field.by_size else None
            )
        self.scrollToTop()
        self._arrange()

    def selection(self) -> tuple[list[Field], Ints]:
        """The selected cells' columns and rows; everything, if at most one cell is selected."""
        fields, rows = self.cells.listing.fields, self.cells.rows
        columns, chosen = np.zeros(len(fields), bool), np.zeros(len(rows), bool)
        for top, left, bottom, right in selected_blocks(self):
            columns[left : right + 1] = chosen[top : bottom + 1] = True
        if columns.sum() * chosen.sum() <= 1:
            return list(fields), rows
        return [field for field, wanted in zip(fields, columns, strict=True) if wanted], rows[
            chosen
        ]

    def selected_rows(self) -> Ints:
        """The rows that have a selected cell, as places in the listing's own table."""
        chosen = np.zeros(len(self.cells.rows), bool)
        for block in selected_blocks(self):
            chosen[block.top : block.bottom + 1] = True
        return self.cells.rows[np.flatnonzero(chosen)]

    def height_for(self, rows: int) -> int:
        overflows = sum(self._widths_in_use) > self.viewport().width()
        bar = self.horizontalScrollBar().sizeHint().height() * overflows
        return (
            self.headings.sizeHint().height()
            + rows * self.verticalHeader().defaultSectionSize()
            + bar
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        current = self.currentIndex()
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy_asked.emit()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and current.isValid():
            self._act_on(current)
        elif event.text().lower() == "s" and current.isValid():
            self.sort_by(current.column())
        elif event.text().lower() == "c" and (subject := self._subject_at(current)):
            self.comment_asked.emit(subject)
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        subject = self._subject_at(self.indexAt(event.pos()) if by_mouse else self.currentIndex())
        if subject is None:
            super().contextMenuEvent(event)
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Comment…\tC").triggered.connect(lambda: self.comment_asked.emit(subject))
        menu.popup(event.globalPos())

    def keyboardSearch(self, search: str) -> None:
        """Do nothing, since Qt's search by typing would read every row."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._fill_width:
            self._fit_columns()

    def _arrange(self) -> None:
        listing, order = self.listing, self.headings.sorted_by
        titles = [field.title for field in listing.fields]
        field = titles.index(order[0]) if order and order[0] in titles else None
        search = self._search if listing.searchable else ""
        arranged = partial(listing.arranged, field, bool(order and order[1]), search)
        if (
            len(listing.rows) <= _SORTED_AT_ONCE and listing.rows.max(initial=0) <= _SORTED_AT_ONCE
        ) or (field is None and not search):
            self.sorter.cancel()
            self._show_rows(arranged())
        else:
            self.sorter.start(arranged, self._show_rows)

    def _show_rows(self, rows: Ints) -> None:
        if rows is not self.cells.rows:
            column, across = self.currentIndex().column(), self.horizontalScrollBar().value()
            top = max(self.rowAt(0), 0)
            self.cells.show(self.listing, rows)
            self._fit_columns()
            if column >= 0 and top < len(rows):
                self.setCurrentIndex(self.cells.index(top, column))
            self.horizontalScrollBar().setValue(across)
        self.headings.viewport().update()

    def _measure(self) -> None:
        fields, rows = self.listing.fields, self.listing.rows
        count = min(len(rows), max(2, _CELLS_MEASURED // max(len(fields), 1)))
        sample = rows[np.linspace(0, len(rows) - 1, count).astype(int)].tolist()
        self.ensurePolished()
        self._widths, self._tight_widths, font = [], [], self.font()
        for place, field in enumerate(fields):
            least = cells_width(
                self.listing, field, sample if place < _CELLS_MEASURED else [], font
            )
            if self.headings.with_tips:
                least = max(least, tip_width(field))
            self._widths.append(max(least, heading_width(field, font) + _SORT_ARROW))
            self._tight_widths.append(max(least, heading_width(field, font, on_two_lines=True)))
        self._fit_columns()

    @property
    def _widths_in_use(self) -> list[int]:
        is_tight = self._fill_width and sum(self._widths) > self.viewport().width()
        return self._tight_widths if is_tight else self._widths

    def _fit_columns(self) -> None:
        widths, fields = self._widths_in_use, self.cells.listing.fields
        wraps = widths is self._tight_widths and any(" " in each.title for each in fields)
        if wraps != self.headings.on_two_lines:
            self.headings.on_two_lines = wraps
            self.updateGeometries()
        spare = max(self.viewport().width() - sum(widths), 0) if self._fill_width else 0
        for column, width in enumerate(widths):
            self.setColumnWidth(column, width + spare // len(widths))
        self.refitted.emit()

    def _subject_at(self, index: QModelIndex) -> Subject | None:
        subject = self.cells.listing.subject
        return subject(int(self.cells.rows[index.row()])) if subject and index.isValid() else None

    def _act_on(self, index: QModelIndex) -> None:
        if (action := self.cells.listing.action) is not None:
            self.acted.emit(action(int(self.cells.rows[index.row()])))
