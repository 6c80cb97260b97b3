"""Cells and headings, each drawn in one call rather than through a dozen questions to the model."""

import math

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from core.arrays import Floats
from core.formatting import shortened
from core.present.listing import Field, Listing
from ui import theme
from ui.tables.model import Index, ListingModel

PADDING = 8
_COLUMN, _LONGEST_TIP = 5, 110  # pixels
BEST_MARK = "★ "
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def bold(font: QFont) -> QFont:
    heavier = QFont(font)
    heavier.setWeight(QFont.Weight.DemiBold)
    return heavier


def paint_cell(
    painter: QPainter,
    box: QRect,
    field: Field,
    row: int,
    colours: theme.Theme,
    dimmed: bool = False,
    strong: bool = False,
) -> None:
    """Draw one cell, on the screen or in a PDF."""
    painter.save()
    _tint(painter, box, field, colours)
    painter.fillRect(box.x(), box.bottom(), box.width(), 1, colours.colour("grid"))
    if field.bar is not None:
        # Under the figure, so that its end never runs through the digits.
        length = round((box.width() - 2 * PADDING) * field.bar(row))
        bar = QRect(box.right() + 1 - PADDING - length, box.bottom() - 3, length, 3)
        painter.fillRect(bar, colours.colour("accent", 0.6))
    text, colour = field.text(row), "muted" if dimmed or field.tone == "gutter" else "ink"
    if strong:
        painter.setFont(bold(painter.font()))
    if row in field.best:
        painter.setFont(bold(painter.font()))
        text, colour = BEST_MARK + text, "accent"
    painter.setPen(colours.colour(colour, 0.8 if dimmed else 1))
    if field.columns is None:
        _write(painter, box, text, field)
    else:
        _draw_columns(painter, box, field.columns(row), colours)
    painter.restore()


def paint_heading(
    painter: QPainter,
    box: QRect,
    field: Field,
    colours: theme.Theme,
    arrow: str = "",
    with_tip: bool = False,
    on_two_lines: bool = False,
) -> None:
    painter.save()
    _tint(painter, box, field, colours)
    painter.fillRect(box.x(), box.bottom(), box.width(), 1, colours.colour("border"))
    font = painter.font()
    if with_tip:
        painter.setFont(theme.sized_font(11))
        painter.setPen(colours.colour("warning" if "unread" in field.tip else "muted"))
        _write(painter, box.adjusted(0, box.height() // 2, 0, -3), field.tip, field)
        box = box.adjusted(0, 3, 0, -box.height() // 2 + 2)
    painter.setFont(bold(font))
    painter.setPen(colours.colour("accent" if arrow else "ink"))
    if on_two_lines:
        upper, lower = _halves(field.title)
        middle = box.height() // 2
        _write(painter, box.adjusted(0, 3, 0, -middle), upper, field)
        _write(painter, box.adjusted(0, middle, 0, -3), arrow + lower, field)
    else:
        _write(painter, box, arrow + field.title, field)
    painter.restore()


def cells_width(listing: Listing, field: Field, rows: list[int], font: QFont) -> int:
    """The width that these sample rows need."""
    if field.columns is not None:
        return _COLUMN * max((len(field.columns(row)) for row in rows), default=0) + 2 * PADDING
    plain, heavy, widths = QFontMetrics(font), QFontMetrics(bold(font)), [0]
    for row in rows:
        text = field.text(row)[:80]
        if field.best:
            widths.append(heavy.horizontalAdvance(BEST_MARK + text))
        else:
            widths.append((heavy if row in listing.strong else plain).horizontalAdvance(text) + 4)
    return min(max(widths), 170 if field.is_comment else 360) + 2 * PADDING


def heading_width(field: Field, font: QFont, on_two_lines: bool = False) -> int:
    lines = _halves(field.title) if on_two_lines else (field.title,)
    widest = max(QFontMetrics(bold(font)).horizontalAdvance(each[:60]) for each in lines)
    return min(widest + 2, 360) + 2 * PADDING


def tip_width(field: Field) -> int:
    width = QFontMetrics(theme.sized_font(11)).horizontalAdvance(field.tip)
    return (min(width, _LONGEST_TIP) if field.tone == "added" else width) + 2 * PADDING


def _halves(title: str) -> tuple[str, str]:
    """Cut after a comma, or else at the space nearest the middle. One word is the lower half."""
    spaces = [at for at, each in enumerate(title) if each == " "]
    if not spaces:
        return "", title
    cut = min(spaces, key=lambda at: (title[at - 1] != ",", abs(2 * at - len(title))))
    return title[:cut], title[cut + 1 :]


def _draw_columns(painter: QPainter, box: QRect, heights: Floats, colours: theme.Theme) -> None:
    inner = QRectF(box.adjusted(PADDING, 4, -PADDING, -4))
    step = min(inner.width() / max(len(heights), 1), _COLUMN + 3)
    for place, share in enumerate(heights.tolist()):
        if not math.isnan(share):
            height = 2 + share * (inner.height() - 2)
            column = QRectF(inner.left() + place * step, inner.bottom() - height, step - 1, height)
            painter.fillRect(column, colours.colour("neutral"))


def _tint(painter: QPainter, box: QRect, field: Field, colours: theme.Theme) -> None:
    if field.tone == "actual":
        painter.fillRect(box, colours.colour("neutral", 0.16))
    elif isinstance(field.tone, int):
        painter.fillRect(box, colours.colour(field.tone, 0.11))
    elif field.tone == "added":
        painter.fillRect(box, colours.colour("mean", 0.05))


def _write(painter: QPainter, box: QRect, text: str, field: Field) -> None:
    inner = box.adjusted(PADDING, 0, -PADDING, 0)
    cut = Qt.TextElideMode.ElideRight if field.is_comment else Qt.TextElideMode.ElideMiddle
    text = painter.fontMetrics().elidedText(
        " ".join(shortened(text, 300).split()), cut, inner.width() + 1
    )
    painter.drawText(inner, _RIGHT if field.numeric else _LEFT, text)


class CellPainter(QStyledItemDelegate):
    def __init__(self, model: ListingModel, parent: QWidget) -> None:
        super().__init__(parent)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours, listing = theme.current(), self._model.listing
        row = int(self._model.rows[index.row()])
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, colours.colour("accent", 0.18))
        paint_cell(
            painter,
            option.rect,
            listing.fields[index.column()],
            row,
            colours,
            listing.dimmed(row),
            row in listing.strong,
        )
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.setPen(colours.colour("accent"))
            painter.drawRect(option.rect.adjusted(0, 0, -1, -1))


class Headings(QHeaderView):
    def __init__(self, model: ListingModel, with_tips: bool) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._model, self.with_tips = model, with_tips
        self.on_two_lines = False
        self.sorted_by: tuple[str, bool] | None = None  # a field's title, and whether descending
        self.setSectionsClickable(True)

    def sizeHint(self) -> QSize:
        return QSize(
            0, self.fontMetrics().height() + (24 if self.with_tips or self.on_two_lines else 12)
        )

    def paintSection(self, painter: QPainter, rect: QRect, logicalIndex: int) -> None:
        field, arrow = self._model.listing.fields[logicalIndex], ""
        if self.sorted_by is not None and self.sorted_by[0] == field.title:
            arrow = "↓ " if self.sorted_by[1] else "↑ "
        paint_heading(
            painter, rect, field, theme.current(), arrow, self.with_tips, self.on_two_lines
        )
