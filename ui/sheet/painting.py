"""Draw the cells that are in view, all in one go: fills, lines, texts, and then outlines."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFont, QPainter, QPen
from PySide6.QtWidgets import QTableView

from core.present.sheet.parts import Part, Placing
from core.present.sheet.view import SheetView
from core.read.structure import Block
from core.records import record
from ui.sheet.colours import fill_of
from ui.tables.painting import bold
from ui.theme import Theme

PADDING = 6
_INDENT = 10
_RUNS_ON_FROM = 6  # columns to the left of the view, whose text may reach into it
_MARGIN = 4  # outlines that go out of view are cut this far beyond its edge


@record
class Outlines:
    selected: Sequence[Block]  # with rows from 1, like every block here
    current: Block | None
    answer: int | None  # the one that is pointed at, whose cells stand out


class SheetPainter:
    def __init__(self, painter: QPainter, view: QTableView, sheet: SheetView, theme: Theme) -> None:
        self._painter, self._view, self._sheet, self._theme = painter, view, sheet, theme
        self._port = port = view.viewport().rect()
        model = view.model()
        last_row, last_column = view.rowAt(port.bottom()), view.columnAt(port.right())
        self._seen = Block(
            max(view.rowAt(0), 0) + 1,
            max(view.columnAt(0), 0),
            model.rowCount() if last_row < 0 else last_row + 1,
            model.columnCount() - 1 if last_column < 0 else last_column,
        )
        top, left, bottom, right = self._seen
        self._rows = range(top, bottom + 1)
        self._columns = range(max(left - _RUNS_ON_FROM, 0), right + 1)
        self._tops = [view.rowViewportPosition(row - 1) for row in self._rows]
        self._tops.append(self._tops[-1] + view.rowHeight(bottom - 1))
        self._lefts = [view.columnViewportPosition(column) for column in self._columns]
        self._lefts.append(self._lefts[-1] + view.columnWidth(right))
        self._merged = [each for each in sheet.merged if self._is_in_view(each)]
        self._fonts = {
            "plain": view.font(),
            "bold": bold(view.font()),
            "struck": QFont(view.font()),
        }
        self._fonts["struck"].setStrikeOut(True)

    def paint(self, outlines: Outlines) -> None:
        placings = {
            (row, column): self._sheet.placing(row, column)
            for row in self._rows
            for column in self._columns
        }
        self._paint_lines()
        for (row, column), placing in placings.items():
            if placing.part is not Part.UNREAD:
                self._fill(self._box(Block(row, column, row, column)), placing)
        for row in self._rows:
            self._paint_texts(row, placings)
        for block in self._merged:
            self._paint_merged(block)
        self._paint_outlines(outlines)

    def _paint_lines(self) -> None:
        painter, colour = self._painter, self._theme.colour("border", 0.7)
        for top in self._tops[1:]:
            painter.fillRect(0, top - 1, self._lefts[-1], 1, colour)
        for left in self._lefts[1:]:
            painter.fillRect(left - 1, 0, 1, self._tops[-1], colour)

    def _fill(self, box: QRect, placing: Placing) -> None:
        is_faded = bool(placing.reason) and placing.part not in (Part.TOTAL, Part.LEFT_OUT)
        self._painter.fillRect(box, fill_of(placing.part, self._theme, is_faded))

    def _paint_texts(self, row: int, placings: dict[tuple[int, int], Placing]) -> None:
        """Words run on over blank cells to their right, as in a spreadsheet."""
        cells = [(column, *self._sheet.text(row, column)) for column in self._columns]
        filled = [each for each in cells if each[1]]
        merged_from = {(each.top, each.left) for each in self._merged}
        indent = _INDENT * self._sheet.grid.structure.indents.get(row, 0)
        for (column, text, is_number), (following, _, _) in pairwise(
            [*filled, (self._columns.stop, "", False)]
        ):
            if (row, column) in merged_from:
                continue
            box = self._box(Block(row, column, row, column if is_number else following - 1))
            if not is_number:
                box.adjust(indent, 0, 0, 0)
                indent = 0
                self._clear_lines(box, text, row, column, placings)
            side = Qt.AlignmentFlag.AlignRight if is_number else Qt.AlignmentFlag.AlignLeft
            self._write(box, text, side, placings[row, column])

    def _clear_lines(
        self, box: QRect, text: str, row: int, column: int, placings: dict[tuple[int, int], Placing]
    ) -> None:
        """Those that the words run over."""
        reach = box.left() + PADDING + self._view.fontMetrics().horizontalAdvance(text)
        for place in range(column + 1, self._columns.stop):
            left = self._lefts[place - self._columns.start]
            if left >= min(reach, box.right()):
                return
            line = QRect(left - 1, box.top(), 1, box.height() - 1)
            self._painter.fillRect(line, self._theme.colour("surface"))
            self._fill(line, placings[row, place])

    def _paint_merged(self, block: Block) -> None:
        box, placing = self._box(block), self._sheet.placing(block.top, block.left)
        self._painter.fillRect(box.adjusted(0, 0, -1, -1), self._theme.colour("surface"))
        self._fill(box.adjusted(0, 0, -1, -1), placing)
        text = self._sheet.text(block.top, block.left)[0]
        if self._port.contains(box):
            self._write(box, text, Qt.AlignmentFlag.AlignHCenter, placing)
        else:  # its middle may be out of view
            seen = (box & self._port).adjusted(
                0, 0, 0 if box.right() < self._port.right() else 999, 0
            )
            self._write(seen, text, Qt.AlignmentFlag.AlignLeft, placing)

    def _write(self, box: QRect, text: str, side: Qt.AlignmentFlag, placing: Placing) -> None:
        painter, part = self._painter, placing.part
        font = {Part.HEADING: "bold", Part.LEFT_OUT: "struck"}.get(part, "plain")
        painter.setFont(self._fonts[font])
        is_muted = part is Part.UNREAD or (placing.reason and part is not Part.TOTAL)
        painter.setPen(self._theme.colour("muted" if is_muted else "ink"))
        inner = box.adjusted(PADDING, 0, -PADDING, -1)
        shown = painter.fontMetrics().elidedText(
            text, Qt.TextElideMode.ElideRight, inner.width() + 1
        )
        painter.drawText(inner, side | Qt.AlignmentFlag.AlignVCenter, shown)

    def _paint_outlines(self, outlines: Outlines) -> None:
        theme = self._theme
        for table in self._sheet.tables:
            self._outline(table.block, QPen(theme.colour("neutral"), 1))
        for each in self._sheet.candidates:
            is_meant = outlines.answer is not None and each.answer == outlines.answer
            is_a_table = each.block.top < each.block.bottom and each.block.left < each.block.right
            if self._is_in_view(each.block) and (is_meant or not is_a_table):
                tint = theme.colour("too_high", 0.2 if is_meant else 0.1)
                self._painter.fillRect(self._box(each.block).adjusted(2, 2, -3, -3), tint)
            style = Qt.PenStyle.SolidLine if is_meant else Qt.PenStyle.DashLine
            self._outline(
                each.block,
                QPen(theme.colour("too_high"), 2 if is_meant or is_a_table else 1, style),
                inset=2,
            )
        for block in filter(self._is_in_view, outlines.selected):
            if block != outlines.current:
                self._painter.fillRect(self._box(block), theme.colour("accent", 0.1))
            self._outline(block, QPen(theme.colour("accent"), 2))
        if outlines.current is not None and self._view.hasFocus():
            self._outline(outlines.current, QPen(theme.colour("accent"), 1), inset=1)

    def _outline(self, block: Block, pen: QPen, inset: int = 0) -> None:
        if self._is_in_view(block):
            pen.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
            self._painter.setPen(pen)
            self._painter.drawRect(self._box(block).adjusted(inset, inset, -1 - inset, -1 - inset))

    def _is_in_view(self, block: Block) -> bool:
        top, left, bottom, right = self._seen
        return (
            block.top <= bottom
            and block.bottom >= top
            and block.left <= right
            and block.right >= left
        )

    def _box(self, block: Block) -> QRect:
        left = _edge(self._lefts, block.left - self._columns.start)
        right = _edge(self._lefts, block.right + 1 - self._columns.start)
        top = _edge(self._tops, block.top - self._rows.start)
        bottom = _edge(self._tops, block.bottom + 1 - self._rows.start)
        return QRect(left, top, right - left, bottom - top)


def _edge(edges: list[int], place: int) -> int:
    if place < 0:
        return edges[0] - _MARGIN
    return edges[place] if place < len(edges) else edges[-1] + _MARGIN
