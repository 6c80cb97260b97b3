"""Each part of a page as a piece that knows its height and can paint itself."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

from core.formatting import shortened
from core.present.blocks import Remarks
from core.present.charts.parts import Chart
from core.present.findings.stated import StatedFinding
from core.present.listing import Field, Listing, columns_in_parts
from core.present.page import Block, Card
from core.records import record
from ui.charts.picture import paint_chart
from ui.charts.view import natural_height
from ui.tables.painting import cells_width, heading_width, paint_cell, paint_heading
from ui.theme import LIGHT, print_font

GUTTER = 20
_MOST_TABLE_ROWS, _LINES_ON_A_PAGE, _FIRST_ROWS = 24, 36, 12
_TABLE_ROW, _ROW_GIVE = 20, 2
_CARD_HEIGHT = 62
_CHART_GIVE = 40
_TABLE_TYPE = (10, 9)  # sizes, tried in turn before a table is split
_TIGHTER = 3  # than the window's padding, on each side of a cell


@record
class Piece:
    height: float
    paint: Callable[[QPainter, QRectF], None]  # given its place
    give: float = 0  # how much shorter it can be drawn; it can also be twice that much taller


def gap(height: float) -> Piece:
    return Piece(height, lambda painter, box: None)


def text(words: str, width: float, font: QFont, colour: str = "ink") -> Piece:
    words = shortened(words, 700)
    flags = Qt.TextFlag.TextWordWrap
    needed = QFontMetricsF(font).boundingRect(QRectF(0, 0, width, 1e4), flags, words)
    flags = Qt.TextFlag.TextWrapAnywhere if needed.width() > width else flags

    def paint(painter: QPainter, box: QRectF) -> None:
        painter.setFont(font)
        painter.setPen(LIGHT.colour(colour))
        painter.drawText(box, flags | Qt.TextFlag.TextDontClip, words)

    return Piece(
        QFontMetricsF(font).boundingRect(QRectF(0, 0, width, 1e4), flags, words).height(), paint
    )


def stack(pieces: Sequence[Piece], spacing: float = 3) -> Piece:
    def paint(painter: QPainter, box: QRectF) -> None:
        top = box.top()
        for piece in pieces:
            own = piece.height + (box.height() - height) * piece.give / (give or 1)
            piece.paint(painter, QRectF(box.left(), top, box.width(), own))
            top += own + spacing

    height = sum(piece.height + spacing for piece in pieces) - spacing
    give = sum(piece.give for piece in pieces)
    return Piece(height, paint, give)


def side_by_side(blocks: Sequence[Block], width: float) -> list[Piece]:
    """One piece or, where the blocks need more than their share of the width, one for each."""
    if len(blocks) == 1 and isinstance(blocks[0], Listing):
        return [_piece(part, width) for part in _page_by_page(blocks[0])]
    each = (width - GUTTER * (len(blocks) - 1)) / len(blocks)
    tables = [block for block in blocks if isinstance(block, Listing)]
    # Charts with text on both sides would have no room left for their boxes in half a page.
    if all(isinstance(block, Chart) and block.right for block in blocks) or any(
        len(_columns(table, each)) > 1 for table in tables
    ):
        return [_piece(block, width) for block in blocks]
    return [_in_a_row([_piece(block, each) for block in blocks], each)]


def finding(stated: StatedFinding, width: float) -> Piece:
    remarks, chart = stated.blocks
    each = (width - GUTTER) / 2
    words = stack(
        [
            text(remarks.title, each, print_font(13, bold=True)),
            text(stated.remark.text, each, print_font(12)),
        ]
    )
    row = _in_a_row([words, _piece(chart, each)], each)

    def paint(painter: QPainter, box: QRectF) -> None:
        painter.fillRect(QRectF(box.left(), box.top(), box.width(), 0.7), LIGHT.colour("border"))

    return stack([Piece(3, paint), row])


def _in_a_row(pieces: Sequence[Piece], each: float) -> Piece:
    def paint(painter: QPainter, box: QRectF) -> None:
        for place, piece in enumerate(pieces):
            left = box.left() + place * (each + GUTTER)
            piece.paint(painter, QRectF(left, box.top(), each, box.height()))

    height = max(piece.height for piece in pieces)
    return Piece(height, paint, height - max(piece.height - piece.give for piece in pieces))


def cards(shown: Sequence[Card], width: float) -> Piece:
    across = min(len(shown), 6)
    each = (width + 6) / across

    def paint(painter: QPainter, box: QRectF) -> None:
        for place, card in enumerate(shown):
            line, column = divmod(place, across)
            tile = QRectF(
                box.left() + column * each,
                box.top() + line * (_CARD_HEIGHT + 6),
                each - 6,
                _CARD_HEIGHT,
            )
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(LIGHT.colour("window"))
            painter.drawRoundedRect(tile, 6, 6)
            for words, top, size, colour in (
                (f"{card.metric.key}  {card.footnote}", 7, 10, "muted"),
                (card.figure, 20, 19, "ink"),
                (card.subtitle, 44, 9, "muted"),
            ):
                _one_line(painter, tile.adjusted(8, top, -4, 0), words, size, colour)

    return Piece(-(-len(shown) // across) * (_CARD_HEIGHT + 6) - 6, paint)


def _one_line(painter: QPainter, box: QRectF, words: str, size: int, colour: str) -> None:
    """Shrinks to fit, since a figure must not lose digits."""
    fonts = (print_font(each, bold=size > 12) for each in range(size, 5, -1))
    painter.setFont(
        next(
            (font for font in fonts if QFontMetricsF(font).horizontalAdvance(words) <= box.width()),
            print_font(6),
        )
    )
    painter.setPen(LIGHT.colour(colour))
    painter.drawText(box, Qt.AlignmentFlag.AlignLeft, words)


def _piece(block: Block, width: float) -> Piece:
    if isinstance(block, Chart):
        height = (
            natural_height(block, width, 175)
            * (0.85 if block.named_rows > 4 and not block.small else 1)
            + 22
        )
        height += text(block.caption.text, width, print_font(10)).height + 4 if block.caption else 0
        give = height / 12 if block.named_rows or block.small else _CHART_GIVE
        return Piece(height, lambda painter, box: paint_chart(painter, box, block), give)
    title = [text(block.title, width, print_font(13, bold=True))] if block.title else []
    if isinstance(block, Remarks):
        return stack([*title, *(text(each.text, width, print_font(11)) for each in block.items)])
    printed = _printed(block)
    caption = text(printed.caption.text if printed.caption else "", width, print_font(10), "muted")
    return stack([*title, *_tables(printed, width), caption])


def _printed(listing: Listing) -> Listing:
    """A day's hours are printed whole."""
    return listing.cut_short(_MOST_TABLE_ROWS, _FIRST_ROWS)


def _page_by_page(listing: Listing) -> list[Listing]:
    """A statement that is longer than a page runs on, with its caption at the end."""
    if not listing.is_statement or len(_printed(listing).rows) <= _LINES_ON_A_PAGE:
        return [listing]
    parts = np.array_split(listing.rows, -(-len(listing.rows) // _LINES_ON_A_PAGE))
    return [
        replace(
            listing,
            title=f"{listing.title} ({number} of {len(parts)})",
            rows=rows,
            caption=listing.caption if number == len(parts) else None,
        )
        for number, rows in enumerate(parts, start=1)
    ]


def _columns(
    listing: Listing, width: float, size: int = _TABLE_TYPE[0]
) -> list[list[tuple[Field, float]]]:
    """Those that do not fit go into a further table, beside the rows' labels again."""
    font, rows = print_font(size), _printed(listing).rows.tolist()

    def needed(field: Field) -> float:
        widest = max(cells_width(listing, field, rows, font), heading_width(field, font))
        return min(widest - 2 * _TIGHTER, width / 2)

    columns = [(each, needed(each)) for each in listing.fields]
    widths, are_numeric = [needs for _, needs in columns], [it.numeric for it in listing.fields]
    return [[columns[at] for at in part] for part in columns_in_parts(widths, are_numeric, width)]


def _tables(listing: Listing, width: float) -> list[Piece]:
    size = min(_TABLE_TYPE, key=lambda each: len(_columns(listing, width, each)))
    parts, font = _columns(listing, width, size), print_font(size)

    def table(columns: list[tuple[Field, float]]) -> Piece:
        rows = listing.rows.tolist()
        if (last := columns[-1][0]).is_comment and not any(each.numeric for each, _ in columns):
            rows = [row for row in rows if last.text(row)][:_FIRST_ROWS]  # the comments alone
        spare = (width - sum(needs for _, needs in columns)) / len(columns)

        def paint(painter: QPainter, box: QRectF) -> None:
            painter.setFont(font)
            left, height = box.left(), int(box.height() - 2) // (len(rows) + 1)
            for field, needs in columns:
                own = QRectF(left, box.top(), needs + spare, height)
                cell = own.adjusted(-_TIGHTER, 0, _TIGHTER, 0).toAlignedRect()
                paint_heading(painter, cell, field, LIGHT)
                for line, row in enumerate(rows, start=1):
                    paint_cell(
                        painter,
                        cell.translated(0, line * height),
                        field,
                        row,
                        LIGHT,
                        strong=row in listing.strong,
                    )
                left += needs + spare

        return Piece((len(rows) + 1) * _TABLE_ROW + 2, paint, (len(rows) + 1) * _ROW_GIVE)

    return [table(columns) for columns in parts]
